/* How a core's time is shared, with simulated streams of runs on a simulated clock. */
#include "helpers.h"

#include <sys/param.h>

#include "base/clock.h"
#include "worker/core_share.h"

enum {
    STEP_US = 100,
    FOR_EVER_US = 1000 * 1000 * 1000,
};

/* A thread of the server, which sends one run after another. */
struct stream {
    struct claim claim; /* first, so that a claim leads to its stream */
    uint64_t user;
    enum run_class class;
    int64_t run_us, gap_us, next_us;
    uint32_t memory_bytes;

    bool has_claim;
    int64_t left_us, waiting_since_us;
    int64_t core_us, longest_wait_us, runs, pauses;
};

static void send_run(struct core_share *share, struct stream *stream, int64_t now_us)
{
    stream->claim = (struct claim){stream->class, .memory_bytes = stream->memory_bytes};
    core_share_add(share, &stream->claim, stream->user, 1000 * now_us);
    stream->has_claim = true;
    stream->left_us = stream->run_us;
    stream->waiting_since_us = now_us;
}

/* As a worker does, it looks for new runs only between slices. Returns the time that passed. */
static int64_t run_slice(struct core_share *share, int64_t now_us)
{
    struct stream *before = (struct stream *)share->running;
    struct stream *stream = (struct stream *)core_share_choose(share, 1000 * now_us);
    if (!stream)
        return STEP_US;
    if (before && before != stream)
        before->pauses++;
    int64_t slice_us = MIN(stream->left_us, SLICE_MS * 1000), end_us = now_us + slice_us;
    stream->longest_wait_us = MAX(stream->longest_wait_us, now_us - stream->waiting_since_us);
    stream->waiting_since_us = end_us;
    stream->core_us += slice_us;
    if ((stream->left_us -= slice_us) == 0) {
        core_share_remove(share, &stream->claim, 1000 * end_us);
        stream->has_claim = false;
        stream->next_us = end_us + stream->gap_us;
        stream->runs++;
    }
    return slice_us;
}

static void simulate(struct stream *streams, size_t count, int64_t seconds)
{
    static struct core_share share;
    core_share_init(&share);
    int64_t now_us = 0;
    for (; now_us < seconds * 1000 * 1000; now_us += run_slice(&share, now_us))
        for (struct stream *stream = streams; stream < streams + count; stream++)
            if (!stream->has_claim && stream->next_us <= now_us)
                send_run(&share, stream, now_us);
    for (struct stream *stream = streams; stream < streams + count; stream++)
        if (stream->has_claim)
            stream->longest_wait_us =
                MAX(stream->longest_wait_us, now_us - stream->waiting_since_us);
}

#define SIMULATE(streams, seconds) simulate(streams, COUNT_OF(streams), seconds)
#define JOBS(who, ...)                         \
    {                                          \
        .user = (who), RUN_OF_JOB, __VA_ARGS__ \
    }
#define ITEMS(who)                                               \
    {                                                            \
        .user = (who), RUN_OF_ITEM, .run_us = 700, .gap_us = 300 \
    }

static int64_t percent_of(int64_t us, int64_t seconds)
{
    return us / seconds / 10000;
}

static void a_batch_gets_half_beside_jobs_of_any_length(void **state)
{
    (void)state;
    for (int64_t run_us = 500; run_us < FOR_EVER_US; run_us *= 3) {
        struct stream streams[] = {JOBS(1, run_us, .gap_us = 1000), ITEMS(2), ITEMS(2), ITEMS(2)};
        SIMULATE(streams, 10);
        assert_true(percent_of(streams[1].core_us + streams[2].core_us + streams[3].core_us, 10) >=
                    48);
        assert_true(streams[1].longest_wait_us <= 100 * 1000);
        if (run_us > 10000)
            assert_true(percent_of(streams[0].core_us, 10) >= 45);
    }
}

static void many_threads_win_no_more_than_one(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, FOR_EVER_US), JOBS(1, FOR_EVER_US), JOBS(1, 30000), ITEMS(1),
                               JOBS(2, FOR_EVER_US), JOBS(3, 200000)};
    SIMULATE(streams, 10);
    assert_in_range(percent_of(streams[4].core_us, 10), 32, 34);
    assert_in_range(percent_of(streams[5].core_us, 10), 32, 34);
}

/* The gaps are the stream's own time: it makes half as many runs as it would alone. */
static void a_stream_with_gaps_is_not_slowed_by_more_than_its_share(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, FOR_EVER_US), ITEMS(2)};
    SIMULATE(streams, 10);
    assert_in_range(streams[1].runs, 4800, 5200);
    assert_in_range(percent_of(streams[0].core_us, 10), 48, 52);
}

static void a_light_user_waits_for_one_slice(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, FOR_EVER_US), ITEMS(2), ITEMS(2),
                               JOBS(3, 2000, 200 * 1000, .next_us = 1000 * 1000)};
    SIMULATE(streams, 10);
    assert_true(streams[3].runs > 40);
    assert_true(streams[3].longest_wait_us <= SLICE_MS * 1000);
}

static void a_single_job_goes_ahead_of_its_users_batch(void **state)
{
    (void)state;
    struct stream streams[] = {ITEMS(1), ITEMS(1), ITEMS(1), JOBS(1, 1000, .gap_us = 5000)};
    SIMULATE(streams, 60);
    assert_int_equal(streams[3].longest_wait_us, 0);
}

static void none_of_a_users_work_starves_the_rest(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, 1000), JOBS(1, 1000),        ITEMS(1),
                               ITEMS(1),      JOBS(1, FOR_EVER_US), JOBS(1, FOR_EVER_US)};
    SIMULATE(streams, 30);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        assert_in_range(percent_of(streams[i].core_us, 30), 12, 22);
}

static void a_latecomer_is_owed_no_past_time(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, FOR_EVER_US), JOBS(2, FOR_EVER_US, .next_us = 5000 * 1000)};
    SIMULATE(streams, 10);
    assert_in_range(percent_of(streams[1].core_us, 10), 24, 26);
    assert_true(streams[0].longest_wait_us <= 150 * 1000);
    assert_true(streams[0].pauses < 100);
}

static void large_runs_take_turns_at_memory_and_hold_up_no_small_one(void **state)
{
    (void)state;
    struct stream streams[] = {JOBS(1, FOR_EVER_US, .memory_bytes = 1 << 30),
                               JOBS(2, 1000, .memory_bytes = 1 << 30),
                               JOBS(3, FOR_EVER_US, .memory_bytes = 1 << 20)};
    SIMULATE(streams, 10);
    assert_int_equal(streams[1].core_us, 0);
    assert_in_range(percent_of(streams[2].core_us, 10), 48, 52);
}

static void smaller_runs_do_not_keep_a_large_one_from_memory(void **state)
{
    (void)state;
    struct stream one_user[] = {
        JOBS(1, 300000, .memory_bytes = 400 << 20), JOBS(1, 470000, .memory_bytes = 400 << 20),
        JOBS(1, 710000, .memory_bytes = 400 << 20), JOBS(2, 100000, .memory_bytes = 1 << 30)};
    SIMULATE(one_user, 20);
    assert_in_range(one_user[3].longest_wait_us, 0, 2000000);
    struct stream two_users[] = {JOBS(1, 300000, .memory_bytes = 600 << 20),
                                 JOBS(2, 470000, .memory_bytes = 600 << 20),
                                 JOBS(3, 100000, .memory_bytes = 1 << 30)};
    SIMULATE(two_users, 20);
    for (size_t i = 0; i < COUNT_OF(two_users); i++)
        assert_in_range(two_users[i].longest_wait_us, 0, 2000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gets_half_beside_jobs_of_any_length),
        cmocka_unit_test(many_threads_win_no_more_than_one),
        cmocka_unit_test(a_stream_with_gaps_is_not_slowed_by_more_than_its_share),
        cmocka_unit_test(a_light_user_waits_for_one_slice),
        cmocka_unit_test(a_single_job_goes_ahead_of_its_users_batch),
        cmocka_unit_test(none_of_a_users_work_starves_the_rest),
        cmocka_unit_test(a_latecomer_is_owed_no_past_time),
        cmocka_unit_test(large_runs_take_turns_at_memory_and_hold_up_no_small_one),
        cmocka_unit_test(smaller_runs_do_not_keep_a_large_one_from_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
