/* The order in which work runs, and how it is retried, on a real store and scripted outcomes. */
#include "helpers.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "queue/history.h"

enum {
    BUDGET_MS = 1000,
    CORE = 1,
    POOLS = 2,
    SLOTS = 8,
};

static struct {
    char path[32];
    int folder;
    struct quotas quotas;
    struct store *store;
    struct queue *queue;
    int64_t current_items[POOLS * SLOTS];
    struct slot_pool pools[POOLS];
    struct slot slots[POOLS * SLOTS]; /* those of the two cores alternate */
    uint64_t spent_ms;
    bool keeps_buffers;
    struct error error;
} shared;

static void open_queue(void)
{
    shared.store = store_open(shared.folder, shared.path, &shared.error);
    assert_non_null(shared.store);
    shared.queue = queue_open(shared.store, &shared.quotas, shared.pools, POOLS, &shared.error);
    assert_non_null(shared.queue);
    queue_note_crash(shared.queue, shared.current_items, COUNT_OF(shared.current_items));
    for (size_t i = 0; i < COUNT_OF(shared.slots); i++)
        shared.slots[i] = (struct slot){&shared.pools[i % POOLS], eventfd(0, EFD_NONBLOCK),
                                        .current_item = &shared.current_items[i]};
}

static void close_queue(void)
{
    queue_free(shared.queue);
    store_close(shared.store);
    for (size_t i = 0; i < COUNT_OF(shared.slots); i++)
        close(shared.slots[i].interrupt);
}

static int set_up(void **state)
{
    (void)state;
    shared = (typeof(shared)){"/tmp/uopd-queue-XXXXXX", .quotas = DEFAULT_QUOTAS};
    shared.folder = open(mkdtemp(shared.path), O_DIRECTORY | O_CLOEXEC);
    for (int i = 0; i < POOLS; i++)
        shared.pools[i] =
            (struct slot_pool){CORE + i, .limits = {SLOTS, .reserved = 2, .jobs_per_user = 2,
                                                    .items_per_user = 4, .items_per_batch = 3}};
    open_queue();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    close_queue();
    unlinkat(shared.folder, "uopd.db", 0);
    close(shared.folder);
    return rmdir(shared.path);
}

static struct submission add(const char *name, enum submission_kind kind, size_t count,
                             int core_of_first)
{
    struct user user = {0};
    snprintf(user.name, sizeof user.name, "%s", name);
    struct submission submission = submission_new(kind, &user);
    AUTO_FREE struct new_item *items = xcalloc(count, sizeof *items);
    for (size_t i = 0; i < count; i++)
        items[i] = (struct new_item){i ? ANY_CORE : core_of_first, "{}", NULL};
    struct arrival arrival = {.items = items, .count = count};
    assert_true(queue_admit(shared.queue, &submission, &arrival, &shared.error));
    return submission;
}

static struct submission add_batch(const char *user, size_t count)
{
    return add(user, SUBMISSION_BATCH, count, ANY_CORE);
}

static struct submission add_job(const char *user)
{
    return add(user, SUBMISSION_MEASUREMENT, 1, ANY_CORE);
}

static struct item_counts counts_of(const struct submission *submission)
{
    struct submission now;
    store_begin(shared.store);
    assert_true(job_store_find(shared.store, submission->id, &now));
    assert_true(store_end(shared.store, &shared.error));
    return now.counts;
}

static struct attempt take(struct slot *slot, bool quiet)
{
    struct attempt attempt;
    slot->pool->is_noisy = !quiet;
    assert_true(queue_take(shared.queue, slot, &attempt));
    job_store_free_item(&(struct item){.request = attempt.item.request, attempt.item.defaults});
    return attempt;
}

static struct result result_with(enum doubt doubt, uint32_t clean_rounds)
{
    return (struct result){
        .doubt = doubt, .clean_rounds = clean_rounds, .passes = 1, .rounds = 500};
}

/* What is stored for the attempt is the number of its clean rounds. */
static bool record(const struct attempt *attempt, struct result result)
{
    struct outcome outcome = {.succeeded = true, .result = result};
    AUTO_FREE char *body = xasprintf("{\"clean\": %u}", result.clean_rounds);
    shared.spent_ms += retry_patience_ms(&attempt->item.retry, BUDGET_MS);
    bool ended = queue_record(shared.queue, shared.slots, attempt, BUDGET_MS, &outcome, body);
    assert_true(shared.keeps_buffers || queue_flush(shared.queue, &shared.error));
    return ended;
}

/* Makes one attempt, and gives the index of the item that got it. */
static size_t attempt(bool quiet, struct result result)
{
    struct attempt made = take(shared.slots, quiet);
    record(&made, result);
    return item_index(made.item.number);
}

/* Gives the time that all attempts took. */
static uint64_t run_to_end(enum doubt doubt)
{
    while (queue_load(shared.queue).batches)
        attempt(doubt != DOUBT_DISTURBED, result_with(doubt, 0));
    return shared.spent_ms;
}

/* The initials of the users who are served next. */
static void assert_turns(const char *expected)
{
    char served[32] = "";
    for (size_t i = 0; expected[i]; i++) {
        struct attempt made = take(shared.slots, true);
        served[i] = made.submission.user[0];
        assert_true(record(&made, result_with(DOUBT_NONE, 16)));
    }
    assert_string_equal(served, expected);
}

static void a_disturbed_item_waits_behind_others_until_the_core_is_quiet(void **state)
{
    (void)state;
    struct submission batch = add_batch("a", 3);
    assert_int_equal(attempt(true, result_with(DOUBT_DISTURBED, 0)), 0);
    assert_int_equal(attempt(false, result_with(DOUBT_NONE, 16)), 1);
    assert_int_equal(counts_of(&batch).ready, 0);
    assert_int_equal(counts_of(&batch).retrying, 1);
    assert_int_equal(attempt(true, result_with(DOUBT_NONE, 16)), 0);
    assert_int_equal(counts_of(&batch).ready, 2);
    assert_int_equal(counts_of(&batch).retrying + counts_of(&batch).noisy, 0);
}

static void retries_spend_the_budget_and_no_more(void **state)
{
    (void)state;
    struct submission batch = add_batch("a", 1);
    assert_int_equal(run_to_end(DOUBT_DISTURBED), BUDGET_MS);
    AUTO_JSON json_t *job = history_job(shared.store, shared.queue, &batch, 0, &shared.error);
    assert_in_range(json_integer_value(json_object_get(job, "attempts")), 8, 20);
    assert_int_equal(counts_of(&batch).noisy, 1);
}

static void a_doubt_about_the_snippet_gets_no_retry(void **state)
{
    (void)state;
    add_batch("a", 1);
    assert_int_equal(run_to_end(DOUBT_NOT_LINEAR), FIRST_PATIENCE_MS);
}

static void a_host_that_is_never_quiet_costs_a_small_part_of_each_budget(void **state)
{
    (void)state;
    add_batch("a", 10000);
    assert_in_range(run_to_end(DOUBT_DISTURBED), 10 * 10000, 40 * 10000);
}

static void a_long_spell_spoils_no_result(void **state)
{
    (void)state;
    struct submission batch = add_batch("a", 2000);
    while (shared.spent_ms < 2000 * FIRST_PATIENCE_MS + 20000)
        attempt(false, result_with(DOUBT_DISTURBED, 0));
    run_to_end(DOUBT_NONE);
    assert_int_equal(counts_of(&batch).noisy, 0);
}

static void a_slow_snippet_gets_the_time_for_enough_rounds(void **state)
{
    (void)state;
    add_batch("a", 1);
    struct result slow = result_with(DOUBT_DISTURBED, 1);
    slow.rounds = 1;
    attempt(true, slow);
    struct attempt next = take(shared.slots, true);
    assert_true(retry_patience_ms(&next.item.retry, BUDGET_MS) >=
                2 * ENOUGH_CLEAN_ROUNDS * FIRST_PATIENCE_MS);
}

static void cancelling_keeps_the_best_attempt(void **state)
{
    (void)state;
    struct submission batch = add_batch("a", 1);
    attempt(false, result_with(DOUBT_DISTURBED, 2));
    attempt(false, result_with(DOUBT_DISTURBED, 9));
    attempt(false, result_with(DOUBT_DISTURBED, 5));
    assert_true(queue_cancel(shared.queue, &batch, WHOLE_SUBMISSION, &shared.error));
    AUTO_JSON json_t *job = history_job(shared.store, shared.queue, &batch, 0, &shared.error);
    assert_int_equal(json_integer_value(json_object_get(json_object_get(job, "result"), "clean")),
                     9);
    assert_int_equal(counts_of(&batch).noisy, 1);
    assert_int_equal(queue_load(shared.queue).items, 0);
}

static void a_result_that_comes_after_cancelling_is_dropped(void **state)
{
    (void)state;
    struct submission job = add_job("a");
    struct attempt made = take(shared.slots, true);
    assert_true(queue_cancel(shared.queue, &job, 0, &shared.error));
    assert_int_equal(eventfd_read(shared.slots[0].interrupt, &(eventfd_t){0}), 0);
    assert_false(record(&made, result_with(DOUBT_NONE, 16)));
    assert_int_equal(counts_of(&job).cancelled, 1);
}

static void an_item_for_one_core_holds_up_no_other(void **state)
{
    (void)state;
    add("a", SUBMISSION_BATCH, 2, CORE + 1);
    assert_int_equal(item_index(take(&shared.slots[0], true).item.number), 1);
    assert_int_equal(item_index(take(&shared.slots[1], true).item.number), 0);
}

static void two_cores_never_hold_one_item(void **state)
{
    (void)state;
    add_batch("a", 2);
    assert_int_equal(item_index(take(&shared.slots[0], true).item.number), 0);
    assert_int_equal(item_index(take(&shared.slots[1], true).item.number), 1);
}

static void a_job_gets_the_next_slot_behind_a_large_batch(void **state)
{
    (void)state;
    shared.pools[1].is_secondary = true;
    add_batch("a", 10000);
    attempt(true, result_with(DOUBT_NONE, 16));
    struct submission theirs = add_job("b"), own = add_job("a");
    attempt(true, result_with(DOUBT_NONE, 16));
    attempt(true, result_with(DOUBT_NONE, 16));
    assert_int_equal(counts_of(&theirs).finished + counts_of(&own).finished, 2);
}

static void users_take_turns_with_jobs(void **state)
{
    (void)state;
    for (const char *user = "aaaabbc"; *user; user++)
        add_job((char[]){*user, 0});
    assert_turns("abcabaa");
}

static void batches_take_turns_by_user_not_by_number(void **state)
{
    (void)state;
    for (int i = 0; i < 5; i++)
        add_batch("s", 10);
    add_batch("q", 20);
    assert_turns("sqsqsqsq");
}

/* The initials of the users who get the next slots of a core, which they keep. */
static void assert_holders(int pool, const char *expected)
{
    struct slot *slot = &shared.slots[pool];
    char holders[SLOTS + 1] = "";
    for (size_t i = 0; expected[i]; i++) {
        while (*slot->current_item)
            slot += POOLS;
        holders[i] = take(slot, true).submission.user[0];
    }
    assert_string_equal(holders, expected);
}

static void slots_are_left_for_other_users_and_for_single_jobs(void **state)
{
    (void)state;
    shared.pools[1].is_secondary = true;
    add_batch("a", 100);
    add_batch("a", 100);
    assert_holders(0, "aaaa");
    add_batch("b", 100);
    assert_holders(0, "bb");
    add_batch("c", 100);
    assert_holders(0, "c");
    struct submission job = add_job("a");
    assert_int_equal(take(&shared.slots[POOLS * (SLOTS - 1)], true).submission.number, job.number);
}

static void a_job_goes_to_the_core_with_less_work(void **state)
{
    (void)state;
    add("a", SUBMISSION_BATCH, 1, CORE);
    assert_holders(0, "a");
    add_job("b");
    add("c", SUBMISSION_MEASUREMENT, 1, CORE);
    assert_holders(0, "c");
    assert_holders(1, "b");
}

static void a_batch_leaves_a_core_to_a_user_who_has_no_other(void **state)
{
    (void)state;
    add_job("a");
    assert_holders(0, "a");
    add_batch("b", 100);
    assert_holders(1, "b");
    add("c", SUBMISSION_BATCH, 1, CORE);
    add("d", SUBMISSION_BATCH, 1, CORE);
    assert_holders(0, "cd");
}

static void items_of_a_crash_run_one_at_a_time(void **state)
{
    (void)state;
    add_batch("a", 3);
    assert_holders(0, "aa");
    close_queue();
    open_queue();
    assert_int_equal(item_index(take(&shared.slots[0], true).item.number), 0);
    assert_int_equal(item_index(take(&shared.slots[1], true).item.number), 2);
}

static void outcomes_share_a_commit_and_none_is_measured_twice(void **state)
{
    (void)state;
    shared.keeps_buffers = true;
    struct submission batch = add_batch("a", BUFFERED_ATTEMPTS + 2);
    for (size_t i = 0; i < batch.counts.total; i++) {
        assert_int_equal(counts_of(&batch).finished, i < BUFFERED_ATTEMPTS ? 0 : BUFFERED_ATTEMPTS);
        assert_int_equal(attempt(true, result_with(DOUBT_NONE, 16)), i);
    }
    assert_int_equal(counts_of(&batch).ready, batch.counts.total);
}

static void cancelling_keeps_the_buffered_outcomes(void **state)
{
    (void)state;
    shared.keeps_buffers = true;
    struct submission batch = add_batch("a", 3);
    attempt(true, result_with(DOUBT_NONE, 16));
    assert_true(queue_cancel(shared.queue, &batch, WHOLE_SUBMISSION, &shared.error));
    assert_int_equal(counts_of(&batch).cancelled, 2);
}

static void a_restart_takes_up_work_and_counts_the_crash(void **state)
{
    (void)state;
    struct submission batch = add_batch("a", 3);
    attempt(true, result_with(DOUBT_NONE, 16));
    take(shared.slots, true);
    close_queue();
    open_queue();
    struct attempt again = take(shared.slots, true);
    assert_int_equal(item_index(again.item.number), 1);
    assert_int_equal(again.item.crashes, 1);
    assert_int_equal(counts_of(&batch).finished, 1);
}

/* The first pool is a performance core's, and the second an efficiency core's. */
static void make_hybrid(void)
{
    shared.pools[0].type = CORE_TYPE_PERFORMANCE;
    shared.pools[1].type = CORE_TYPE_EFFICIENCY;
    shared.pools[1].is_secondary = true;
}

static struct submission add_typed_job(enum core_type type)
{
    return add("a", SUBMISSION_MEASUREMENT, 1, lane_of_type(type));
}

static void a_core_passes_over_the_items_of_another_type(void **state)
{
    (void)state;
    make_hybrid();
    struct submission big = add_typed_job(CORE_TYPE_PERFORMANCE);
    struct submission small = add_typed_job(CORE_TYPE_EFFICIENCY);
    assert_int_equal(take(&shared.slots[1], true).submission.number, small.number);
    queue_put_back(shared.queue, &shared.slots[1]);
    assert_true(queue_cancel(shared.queue, &big, WHOLE_SUBMISSION, &shared.error));
    big = add_typed_job(CORE_TYPE_PERFORMANCE);
    assert_int_equal(take(&shared.slots[0], true).submission.number, big.number);
}

/* The released version stored ANY_CORE on a hybrid CPU too. */
static void an_item_without_a_type_goes_to_the_default_one(void **state)
{
    (void)state;
    make_hybrid();
    struct submission old = add_job("a");
    struct submission small = add_typed_job(CORE_TYPE_EFFICIENCY);
    assert_int_equal(take(&shared.slots[1], true).submission.number, small.number);
    assert_int_equal(take(&shared.slots[0], true).submission.number, old.number);
}

static void an_item_whose_type_has_gone_is_taken_with_its_lane(void **state)
{
    (void)state;
    make_hybrid();
    add_typed_job(CORE_TYPE_LOW_POWER);
    assert_int_equal(type_of_lane(take(&shared.slots[1], true).item.lane), CORE_TYPE_LOW_POWER);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_disturbed_item_waits_behind_others_until_the_core_is_quiet),
        TEST(retries_spend_the_budget_and_no_more),
        TEST(a_doubt_about_the_snippet_gets_no_retry),
        TEST(a_host_that_is_never_quiet_costs_a_small_part_of_each_budget),
        TEST(a_long_spell_spoils_no_result),
        TEST(a_slow_snippet_gets_the_time_for_enough_rounds),
        TEST(cancelling_keeps_the_best_attempt),
        TEST(a_result_that_comes_after_cancelling_is_dropped),
        TEST(an_item_for_one_core_holds_up_no_other),
        TEST(a_core_passes_over_the_items_of_another_type),
        TEST(an_item_without_a_type_goes_to_the_default_one),
        TEST(an_item_whose_type_has_gone_is_taken_with_its_lane),
        TEST(two_cores_never_hold_one_item),
        TEST(a_job_gets_the_next_slot_behind_a_large_batch),
        TEST(users_take_turns_with_jobs),
        TEST(batches_take_turns_by_user_not_by_number),
        TEST(slots_are_left_for_other_users_and_for_single_jobs),
        TEST(a_job_goes_to_the_core_with_less_work),
        TEST(a_batch_leaves_a_core_to_a_user_who_has_no_other),
        TEST(items_of_a_crash_run_one_at_a_time),
        TEST(outcomes_share_a_commit_and_none_is_measured_twice),
        TEST(cancelling_keeps_the_buffered_outcomes),
        TEST(a_restart_takes_up_work_and_counts_the_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
