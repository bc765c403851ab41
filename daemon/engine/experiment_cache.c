#include "engine/experiment_cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "engine/retry.h"

bool run_can_improve(const struct cached_run *run)
{
    return run->reading.result.doubt != DOUBT_NONE && run->inherent_doubts < MAX_INHERENT_DOUBTS;
}

static struct cached_run *find_run(const struct experiment_cache *cache, const struct buffer *code,
                                   enum purpose purpose)
{
    for (struct cached_run *run = cache->items; run < cache->items + cache->count; run++) {
        const struct buffer *its = &run->reading.program->snippet.bytes;
        if (run->purpose == purpose && its->size == code->size &&
            memcmp(its->data, code->data, code->size) == 0)
            return run;
    }
    return NULL;
}

static void divide(struct interval *interval, unsigned copies)
{
    *interval = (struct interval){interval->value / copies, interval->low / copies,
                                  interval->high / copies};
}

static bool attempt(const struct experiment_cache *cache, const struct experiment *experiment,
                    enum purpose purpose, struct reading *reading)
{
    struct run_options options = cache->options;
    struct request plain = {.budget_ms = options.request->budget_ms,
                            .wants_uops = purpose == PURPOSE_PORTS};
    if (purpose != PURPOSE_FORM) {
        options.request = &plain;
        options.straight = false;
    }
    int64_t left_ms = (cache->end_ns - measurer_now_ns(cache->measurer)) / NS_PER_MS;
    options.patience_ms = MIN(options.patience_ms, MAX(left_ms, 1));
    options.program = reading->program = xcalloc(1, sizeof *reading->program);
    if (!program_of_experiment(reading->program, experiment, options.request,
                               &cache->failure->error) ||
        !run_measure(cache->measurer, &options, reading, cache->failure))
        return false;
    divide(&reading->result.cycles, experiment->copies);
    for (size_t i = 0; i < reading->result.figure_count; i++)
        divide(&reading->result.figures[i].interval, experiment->copies);
    return true;
}

static bool improve(struct experiment_cache *cache, struct cached_run *run,
                    const struct experiment *experiment)
{
    AUTO_READING struct reading reading = {0};
    bool sound = attempt(cache, experiment, run->purpose, &reading);
    enum doubt doubt = reading.result.doubt;
    run->inherent_doubts += doubt != DOUBT_NONE && doubt != DOUBT_DISTURBED;
    (sound ? reading_keep_best : reading_exchange)(&run->reading, &reading);
    if (!sound)
        cache->failed = (int)(run - cache->items);
    return sound;
}

static void read_port_counters(const struct mapping *mapping, const struct result *result,
                               struct timing *timing)
{
    for (size_t i = 0; mapping && i < mapping->ports.counter_count; i++) {
        for (size_t j = 0; j < result->figure_count; j++) {
            const struct figure *figure = &result->figures[j];
            if (figure->measured && !strcmp(figure->name, mapping->ports.counters[i].resource)) {
                timing->counted |= 1U << i;
                timing->port_uops[i] = figure->interval.value;
            }
        }
    }
}

static bool time_experiment(void *context, const struct experiment *experiment,
                            enum purpose purpose, struct timing *timing)
{
    struct experiment_cache *cache = context;
    struct cached_run *run = find_run(cache, &experiment->code, purpose);
    bool is_due =
        !run || (run_can_improve(run) && measurer_now_ns(cache->measurer) < cache->end_ns);
    if (!run) {
        run = APPEND(cache->items, cache->count);
        *run = (struct cached_run){.purpose = purpose, .copies = experiment->copies};
    }
    if (is_due && !improve(cache, run, experiment))
        return false;
    const struct result *result = &run->reading.result;
    *timing =
        (struct timing){result->cycles, result->doubt == DOUBT_NONE, .run = run - cache->items};
    read_port_counters(cache->options.mapping, result, timing);
    return true;
}

/* One that another attempt can mend comes first. */
static void note_doubt(void *context, unsigned run)
{
    struct experiment_cache *cache = context;
    cache->ports_disturbed |= cache->items[run].purpose == PURPOSE_PORTS &&
                              cache->items[run].reading.result.doubt == DOUBT_DISTURBED;
    if (cache->doubted < 0 || !run_can_improve(&cache->items[cache->doubted]))
        cache->doubted = (int)run;
}

struct experiment_timer experiment_cache_timer(struct experiment_cache *cache)
{
    return (struct experiment_timer){time_experiment, note_doubt, cache, &cache->measurer->costs};
}

void experiment_cache_free(struct experiment_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++)
        reading_free(&cache->items[i].reading);
    free(cache->items);
}
