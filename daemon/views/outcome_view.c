#include "views/outcome_view.h"

#include <string.h>

#include "config.h"
#include "views/call_view.h"
#include "views/form_view.h"
#include "views/procedure_view.h"
#include "views/program_view.h"

json_t *notes_view(const struct notes *notes, const char *name_key, const char *detail_key)
{
    json_t *list = json_array();
    for (size_t i = 0; i < notes->count; i++)
        json_array_append_new(list, json_pack("{ss ss}", name_key, notes->items[i].name, detail_key,
                                              notes->items[i].detail));
    return list;
}

json_t *interval_view(struct interval interval, bool counted)
{
    return json_pack("{so so so ss}", "value", json_figure(interval.value), "low",
                     json_figure(interval.low), "high", json_figure(interval.high), "source",
                     counted ? "counter" : "timer");
}

static json_t *origin_view(const struct origin *origin, const struct machine *machine)
{
    return json_pack("{ss si ss? ss? ss? ss? ss ss}", "cpu", origin->identity.name, "core",
                     origin->core, "core_type", core_type_name(origin->identity.core_type),
                     "mapping", origin->mapping, "mapping_hash",
                     origin->mapping ? origin->mapping_hash : NULL, "microcode",
                     machine->microcode[0] ? machine->microcode : NULL, "kernel", machine->kernel,
                     "version", PACKAGE_VERSION);
}

static void add_figure(json_t *view, const struct figure *figure)
{
    static const char *const holders[] = {[FIGURE_RESOURCE] = "resources",
                                          [FIGURE_GROUP] = "resources",
                                          [FIGURE_VALIDATION] = "validation",
                                          [FIGURE_EVENT] = "events"};
    const char *holder = holders[figure->kind];
    json_object_set_new(holder ? json_object_get(view, holder) : view, figure->name,
                        figure->measured ? interval_view(figure->interval, true) : json_null());
    if (figure->kind == FIGURE_GROUP)
        json_array_append_new(json_object_get(view, "resource_groups"), json_string(figure->name));
}

static json_t *sampling_view(const struct result *result, const struct machine *machine)
{
    return json_pack(
        "{si sI si so}", "passes", (int)result->passes, "rounds", (json_int_t)result->rounds,
        "clean_rounds", (int)result->clean_rounds, "core_ghz",
        result->passes
            ? json_figure(machine->timer.ticks_per_second / result->ticks_per_cycle / 1e9)
            : json_null());
}

static json_t *scatter_view(const struct scatter *scatter)
{
    if (!scatter->count)
        return json_null();
    json_t *view = json_pack("{s[] s[]}", "clean", "disturbed");
    for (uint32_t i = 0; i < scatter->count; i++)
        json_array_append_new(json_object_get(view, i < scatter->clean ? "clean" : "disturbed"),
                              json_figure(scatter->cycles[i]));
    return view;
}

static json_t *modes_view(const struct result *result)
{
    json_t *list = result->mode_count ? json_array() : json_null();
    for (const struct mode *mode = result->modes; mode < result->modes + result->mode_count; mode++)
        json_array_append_new(list,
                              json_pack("{so so ss}", "cycles", json_figure(mode->cycles), "share",
                                        json_figure(mode->share), "cause", mode->cause));
    return list;
}

static json_t *per_element_view(const struct result *result, double elements)
{
    if (!elements || (result->form && !result->form->has_cycles))
        return json_null();
    struct interval cycles = result->cycles;
    return interval_view(
        (struct interval){cycles.value / elements, cycles.low / elements, cycles.high / elements},
        result->cycles_counted);
}

/* At the clock rate that the core had meanwhile. */
static json_t *nanoseconds_view(const struct result *result, const struct machine *machine)
{
    double scale = 1e9 * result->ticks_per_cycle / machine->timer.ticks_per_second;
    struct interval cycles = result->cycles;
    return interval_view(
        (struct interval){cycles.value * scale, cycles.low * scale, cycles.high * scale},
        result->cycles_counted);
}

static json_t *result_view(const struct outcome *outcome, const struct request *request,
                           const struct machine *machine)
{
    const struct result *result = &outcome->result;
    json_t *view = json_pack("{so ss sn sn s{} s[] s{} s{}}", "cycles",
                             interval_view(result->cycles, result->cycles_counted), "quality",
                             result->doubt == DOUBT_NONE ? "trusted" : "noisy", "instructions",
                             "uops", "resources", "resource_groups", "events", "validation");
    for (size_t i = 0; i < result->figure_count; i++)
        add_figure(view, &result->figures[i]);
    json_object_set_new(view, "cycles_per_element", per_element_view(result, request->elements));
    json_object_set_new(view, "modes", modes_view(result));
    json_object_set_new(view, "timed_cycles",
                        result->timed_cycles.high ? interval_view(result->timed_cycles, false)
                                                  : json_null());
    if (request->wants_samples)
        json_object_set_new(view, "samples", scatter_view(&result->scatter));
    json_object_set_new(view, "unavailable", notes_view(&result->unavailable, "what", "reason"));
    json_object_set_new(view, "warnings", notes_view(&outcome->warnings, "code", "detail"));
    AUTO_LISTING struct listing listing = listing_of(&outcome->program.snippet);
    json_object_set_new(view, "listing", listing_view(&listing));
    json_object_update_new(view, program_view(&outcome->program));
    json_object_set_new(view, "initial_state", initial_state_view(&outcome->program, request));
    AUTO_JSON json_t *method =
        json_pack("{ss si so so}", "repetition",
                  outcome->program.is_native ? "native"
                  : result->straight         ? "duplicate"
                                             : "loop",
                  "unroll", (int)result->unroll, "sampling", sampling_view(result, machine), "host",
                  origin_view(&outcome->origin, machine));
    json_object_update(view, method);
    if (request->kind == REQUEST_SOURCE)
        json_object_set_new(view, "language", json_string(request->source.is_cpp ? "c++" : "c"));
    if (outcome->program.call) {
        json_object_update_new(view, call_view(outcome->program.call, result));
        json_object_set_new(view, "nanoseconds", nanoseconds_view(result, machine));
    }
    if (result->form)
        form_view_add(view, result);
    return view;
}

json_t *error_view(const struct error *error)
{
    json_t *others = error->other_count ? json_array() : NULL;
    for (int i = 0; i < error->other_count; i++)
        json_array_append_new(others, json_pack("{si ss}", "line", error->others[i].line, "detail",
                                                error->others[i].detail));
    return json_pack("{ss ss so* so*}", "code", error->code, "detail", error->detail, "line",
                     error->line ? json_integer(error->line) : NULL, "others", others);
}

static json_t *failure_view(const struct outcome *outcome, const struct machine *machine)
{
    const struct failure *failure = &outcome->failure;
    json_t *view = error_view(&failure->error);
    if (failure->signal && sigabbrev_np(failure->signal))
        json_object_set_new(view, "signal", json_sprintf("SIG%s", sigabbrev_np(failure->signal)));
    if (failure->has_address)
        json_object_set_new(view, "address", json_hex(failure->address));
    if (failure->offset >= 0) {
        struct instruction instruction;
        arch_decode(snippet_code(&outcome->program.snippet), failure->offset, &instruction);
        json_object_set_new(view, "offset", json_integer(failure->offset));
        json_object_set_new(view, "instruction", json_string(instruction.text));
    }
    if (outcome->program.choices.offered)
        json_object_set_new(view, "choices", choices_view(&outcome->program.choices));
    json_object_set_new(view, "host", origin_view(&outcome->origin, machine));
    return view;
}

static json_t *comparison_view(const struct outcome *outcome, const struct request *request,
                               const struct machine *machine)
{
    static const char *const verdicts[] = {[VERDICT_SAME] = "same",
                                           [VERDICT_A_FASTER] = "a_faster",
                                           [VERDICT_B_FASTER] = "b_faster",
                                           [VERDICT_UNSURE] = "unsure"};
    static const char *const units[] = {
        [WORK_ELEMENT] = "element", [WORK_BYTE] = "byte", [WORK_PASS] = "pass"};
    const struct outcome *a = &outcome->sides[0], *b = &outcome->sides[1];
    const struct ratio *ratio = &outcome->ratio;
    const struct error *no_verdict = &outcome->work.no_verdict;
    return json_pack(
        "{so ss? ss? so? so* ss si so so so}", "ratio",
        interval_view(ratio->b_over_a, a->result.cycles_counted), "per", units[outcome->work.unit],
        "verdict", no_verdict->code ? NULL : verdicts[ratio->verdict], "no_verdict",
        no_verdict->code ? error_view(no_verdict) : NULL, "mismatches",
        outcome->is_checked ? notes_view(&outcome->mismatches, "what", "detail") : NULL, "quality",
        ratio->trusted ? "trusted" : "noisy", "pairs", (int)ratio->pairs, "a",
        result_view(a, &request->sides[0], machine), "b",
        result_view(b, &request->sides[1], machine), "host", origin_view(&a->origin, machine));
}

json_t *outcome_view(const struct outcome *outcome, const struct request *request,
                     const struct machine *machine)
{
    if (outcome->succeeded && request_is_procedure(request)) {
        json_t *view = outcome->parts    ? probe_view(outcome, request->parts)
                       : outcome->learnt ? learning_view(outcome->learnt)
                                         : verification_view(outcome);
        json_object_set_new(view, "host", origin_view(&outcome->origin, machine));
        return view;
    }
    if (outcome->succeeded)
        return (outcome->sides ? comparison_view : result_view)(outcome, request, machine);
    if (!outcome->sides)
        return failure_view(outcome, machine);
    bool of_a = outcome->sides[0].failure.error.code;
    json_t *view = failure_view(&outcome->sides[!of_a], machine);
    json_object_set_new(view, "side", json_string(of_a ? "a" : "b"));
    return view;
}
