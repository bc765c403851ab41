#include "loop/trip_count.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* A loop of fewer trips than this is made longer, since its start and its end still show. */
    AMPLE_TRIPS = 64,
    /* Long trips need not be so many, and more of them would leave the data that were meant. */
    AMPLE_STEPS = 2000,
    /* Limits for a count that the code or the user has fixed. Beyond them it is shortened. */
    MAX_FIXED_STEPS = 3000000,
    MAX_SCRATCH_BYTES = 960 * 1024,
    NUDGE = 3 * 5 * 256, /* survives a shift, or a division by the size of an element */
    NUDGE_RATIO = 60,
};

struct solver {
    struct emulator *emulator;
    const struct arguments *arguments;
};

static void run_with(const struct solver *solver, const struct assignment *assignment,
                     uint32_t trips, bool ignores_exits, struct dry_run *run)
{
    struct dry_run_options options = {solver->arguments, assignment, assignment != NULL, trips,
                                      .ignores_exits = ignores_exits};
    emulator_run(solver->emulator, &options, run);
}

static const struct exit_test *test_at(const struct dry_run *run, uint32_t offset)
{
    for (unsigned i = 0; i < run->exit_count; i++)
        if (run->exits[i].offset == offset)
            return &run->exits[i];
    return NULL;
}

/* The gap between the compared values is taken to be linear in the place's content. So one nudge
 * gives its slope, and with that the content which closes the gap in the last trip. */
static bool solve(const struct solver *solver, const struct exit_test *test, struct place place,
                  struct assignment *assignment)
{
    uint64_t original = emulator_read_at_header(solver->emulator, solver->arguments, place);
    /* A large nudge may lead a counter out of its array. */
    for (int64_t nudge = place.bytes < 4 ? 1 : NUDGE; nudge; nudge /= NUDGE_RATIO) {
        struct dry_run run;
        *assignment = (struct assignment){place, low_bytes(original + nudge, place.bytes)};
        run_with(solver, assignment, test->trip, true, &run);
        const struct exit_test *nudged = test_at(&run, test->offset);
        if (!nudged || nudged->trip != test->trip || nudged->condition.gap == test->condition.gap)
            continue;
        __int128 slope = (__int128)nudged->condition.gap - test->condition.gap;
        assignment->value = low_bytes(
            original - (uint64_t)((__int128)test->condition.gap * nudge / slope), place.bytes);
        return true;
    }
    return false;
}

static bool ends_near(const struct solver *solver, struct trip_count *count, uint32_t wanted)
{
    struct dry_run run;
    uint32_t slack = 2 + wanted / 16;
    run_with(solver, count->assignments, wanted + slack + 1, false, &run);
    count->trips = run.trips;
    return run.ending == ENDING_LEFT && run.trips + slack >= wanted && run.trips > 1;
}

static bool is_element(const struct dry_run *earlier, const struct exit_test *test, int origin)
{
    const struct exit_test *before = test_at(earlier, test->offset);
    struct place place = test->condition.origins[origin];
    return place.kind == PLACE_MEMORY &&
           (!before || !place_equals(before->condition.origins[origin], place));
}

/* A bound is the best to change, since a counter may be an index too. The data are the last, and
 * what they are compared with is left alone: another element might match it. */
static int rank_of(const struct dry_run *earlier, const struct exit_test *test, int origin)
{
    if (is_element(earlier, test, origin))
        return 2;
    return is_element(earlier, test, !origin) ? -1 : !test->is_invariant[origin];
}

static bool find_count(const struct solver *solver, uint32_t wanted, struct trip_count *count)
{
    struct dry_run run, earlier;
    run_with(solver, NULL, wanted, true, &run);
    run_with(solver, NULL, 1, true, &earlier);
    count->assignment_count = 1;
    for (int rank = 0; rank < 3 && run.ending == ENDING_ENOUGH; rank++) {
        for (const struct exit_test *test = run.exits; test < run.exits + run.exit_count; test++) {
            for (int origin = 0; origin < 2 && test->condition.has_gap; origin++) {
                struct place place = test->condition.origins[origin];
                if (place.kind && rank_of(&earlier, test, origin) == rank &&
                    solve(solver, test, place, count->assignments) &&
                    ends_near(solver, count, wanted))
                    return true;
            }
        }
    }
    return false;
}

/* The trips of a loop whose count owes nothing to uopd's choices; else 0. */
static uint64_t fixed_trips(const struct dry_run *run)
{
    uint64_t fewest = 0;
    for (const struct exit_test *test = run->exits; test < run->exits + run->exit_count; test++) {
        int64_t gap = test->condition.gap, step = test->step;
        if (inputs_with_roles(&run->inputs, test->condition.sources,
                              ~(ROLE_BIT(GIVEN) | ROLE_BIT(POINTER))) ||
            !test->condition.has_gap || test->condition.is_guessed || !step ||
            test->steady_steps < 2 || gap == INT64_MIN || gap / step < 0)
            continue;
        uint64_t trips = test->trip + gap / step;
        fewest = fewest ? MIN(fewest, trips) : trips;
    }
    return fewest;
}

/* Only memory can make a long run differ from a short one. */
static bool is_worth_running_whole(const struct dry_run *run, uint64_t trips)
{
    uint64_t limit = MAX_FIXED_STEPS / (run->loop_steps / run->trips + 1);
    for (unsigned i = 0; i < run->streams.count; i++)
        if (scratch_area_of(run->streams.addresses[i]) < SCRATCH_AREAS)
            limit = MIN(limit, MAX_SCRATCH_BYTES / run->streams.widest);
    return run->streams.count && trips > run->trips && trips <= limit;
}

/* What one run sets in memory, the other must put back. */
static void undo_other(const struct solver *solver, struct trip_count *count,
                       const struct trip_count *other)
{
    struct place place = other->assignments[0].place;
    if (!other->assignment_count ||
        (count->assignment_count && place_equals(count->assignments[0].place, place)))
        return;
    if (place.kind == PLACE_MEMORY)
        count->assignments[count->assignment_count++] = (struct assignment){
            place, emulator_read_at_header(solver->emulator, solver->arguments, place)};
}

/* For a loop that has ended by itself. If it could run much longer, but no value makes it, a few
 * trips will not do: another method must keep it going. */
static bool lengthen_or_keep(const struct solver *solver, const struct dry_run *natural,
                             struct trip_count *longer)
{
    struct dry_run run = {0};
    if (natural->trips < AMPLE_TRIPS &&
        (natural->trips < STEADY_TRIPS || natural->loop_steps < AMPLE_STEPS))
        run_with(solver, NULL, 0, true, &run);
    bool could_go_on = run.ending == ENDING_ENOUGH && run.trips >= 2 * natural->trips;
    if (could_go_on && find_count(solver, run.trips - 1, longer))
        return true;
    *longer = (struct trip_count){.trips = natural->trips};
    return natural->trips >= (could_go_on ? STEADY_TRIPS : FEWEST_TRIPS);
}

static bool find_longer(const struct solver *solver, const struct dry_run *run,
                        struct trip_count *longer)
{
    if (run->ending == ENDING_LEFT)
        return lengthen_or_keep(solver, run, longer);
    uint64_t fixed = fixed_trips(run);
    if (!is_worth_running_whole(run, fixed))
        return find_count(solver, MAX(run->trips - 1, FEWEST_TRIPS), longer);
    *longer = (struct trip_count){.trips = fixed};
    return true;
}

bool trip_counts_find(struct emulator *emulator, const struct finding *finding,
                      struct trip_count counts[2])
{
    struct solver solver = {emulator, &finding->arguments};
    const struct dry_run *run = &finding->run;
    struct trip_count longer = {0}, shorter = {0};
    if (!find_longer(&solver, run, &longer))
        return false;
    uint32_t cached = run->ending == ENDING_LEFT ? longer.trips : MIN(longer.trips, run->trips);
    if (!find_count(&solver, MAX(cached / 4, MIN(cached / 2, AMPLE_TRIPS / 2)), &shorter) ||
        shorter.trips >= longer.trips)
        return false;
    counts[0] = shorter;
    counts[1] = longer;
    undo_other(&solver, &counts[0], &longer);
    undo_other(&solver, &counts[1], &shorter);
    return true;
}
