#include "engine/comparison.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "engine/call_mismatch.h"
#include "engine/series.h"

enum {
    /* So that the two of a pair are close in time. */
    PAIR_PATIENCE_MS = 25
};

static bool check_comparable(const struct result *result, struct failure *failure)
{
    return !result->form || result->form->has_cycles ||
           error_set(&failure->error, "no_latency",
                     "%s has no latency to compare; use `mode` inverse_throughput",
                     result->form->name);
}

/* A side's cycles for the larger of the two amounts of work. */
static struct interval for_equal_work(struct interval cycles, const struct equal_work *work,
                                      unsigned side)
{
    double scale = fmax(work->amounts[0], work->amounts[1]) / work->amounts[side];
    return (struct interval){cycles.value * scale, cycles.low * scale, cycles.high * scale};
}

/* Each reading has a fresh runner, so what differs between processes shows in the interval. The
 * order alternates, so that neither side always comes first. */
static bool add_pair(const struct task sides[2], const struct equal_work *work, struct pairs *pairs,
                     struct reading best[2])
{
    AUTO_READING struct reading a = {0}, b = {0};
    struct reading *pair[] = {&a, &b};
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned side = (turn + pairs->count) % 2;
        if (!task_take_reading(&sides[side], PAIR_PATIENCE_MS, pair[side]) ||
            !check_comparable(&pair[side]->result, &sides[side].outcome->failure)) {
            reading_exchange(pair[side], &best[side]); /* for the code that failed */
            return false;
        }
    }
    pairs_add(pairs, for_equal_work(a.result.cycles, work, 0),
              for_equal_work(b.result.cycles, work, 1),
              a.result.doubt == DOUBT_NONE && b.result.doubt == DOUBT_NONE);
    for (int side = 0; side < 2; side++)
        reading_keep_best(&best[side], pair[side]);
    return true;
}

static bool is_upper_bound(const struct result *result)
{
    return result->form && result->form->upper_bound;
}

/* A side with an upper bound may be any amount faster, so it can only be found to be the faster. */
static void check_bounds(struct outcome *outcome, const struct reading best[2])
{
    bool a = is_upper_bound(&best[0].result), b = is_upper_bound(&best[1].result);
    enum comparison_verdict verdict = outcome->ratio.verdict;
    bool is_open = (a && verdict != VERDICT_A_FASTER) || (b && verdict != VERDICT_B_FASTER);
    if (is_open && !outcome->work.no_verdict.code)
        error_set(&outcome->work.no_verdict, "upper_bound",
                  "%s only an upper bound, so either side may be the faster",
                  a && b ? "each figure is"
                  : a    ? "A's figure is"
                         : "B's figure is");
}

/* A loop that starts its function has that as its label. */
static const char *function_of(const struct choice *choice)
{
    return choice->function ? choice->function : choice->name;
}

/* Where a side asked for its main loop, and got one in another function than the other side's: its
 * main loop in that function, if it has one. */
static const struct choice *find_counterpart(const struct task *task, const struct choice *other)
{
    const struct program *program = &task->outcome->program;
    const char *wanted = task->request->region;
    if (!wanted || strcmp(wanted, "main") != 0 || !other || !program->chosen ||
        strcmp(function_of(program->chosen), function_of(other)) == 0)
        return NULL;
    const struct choices *choices = &program->choices;
    for (const struct choice *loop = choices->items; loop < choices->items + choices->count; loop++)
        if (loop->is_main && strcmp(function_of(loop), function_of(other)) == 0)
            return loop;
    return NULL;
}

/* Two builds of one file may differ in which function has the main loop. One then follows the
 * other, and B does if it can. */
static bool prepare_sides(const struct task sides[2])
{
    if (!task_prepare(&sides[0]) || !task_prepare(&sides[1]))
        return false;
    for (int side = 1; side >= 0; side--) {
        const struct choice *loop =
            find_counterpart(&sides[side], sides[!side].outcome->program.chosen);
        if (loop)
            return task_prepare_loop(sides[side],
                                     loop - sides[side].outcome->program.choices.items + 1);
    }
    return true;
}

void comparison_measure(const struct task *task)
{
    const struct request *requests = task->request->sides;
    struct outcome *outcome = task->outcome;
    *outcome = (struct outcome){.sides = xcalloc(2, sizeof *outcome->sides)};
    struct task sides[] = {{task->measurer, task->mapping, &requests[0], &outcome->sides[0]},
                           {task->measurer, task->mapping, &requests[1], &outcome->sides[1]}};
    struct reading best[2] = {0};
    struct pairs pairs = {0};
    bool sound = prepare_sides(sides);
    if (sound)
        outcome->work =
            equal_work_find(requests, &outcome->sides[0].program, &outcome->sides[1].program);
    int64_t end = measurer_now_ns(task->measurer) +
                  (requests[0].budget_ms + requests[1].budget_ms) * NS_PER_MS;
    while (sound && pairs.trusted_count < ENOUGH_PAIRS &&
           (!pairs.count || measurer_now_ns(task->measurer) < end))
        sound = add_pair(sides, &outcome->work, &pairs, best);
    outcome->succeeded = sound;
    if (sound) {
        outcome->ratio = pairs_conclude(&pairs);
        check_bounds(outcome, best);
        outcome->is_checked = call_mismatches_find(
            &outcome->sides[0].program, &outcome->sides[1].program, &outcome->mismatches);
    }
    for (int side = 0; side < 2; side++) {
        task_finish(&sides[side], &best[side], sound);
        reading_free(&best[side]);
    }
}
