#include "views/procedure_view.h"

#include "mapping/document.h"
#include "views/outcome_view.h"

static json_t *curve_view(const struct part_result *part)
{
    json_t *points = json_array();
    for (size_t i = 0; i < part->curve.count; i++) {
        const struct point *point = &part->curve.points[i];
        json_array_append_new(
            points, json_pack("[io]", (int)point->fillers, json_figure(point_cycles(point))));
    }
    return json_pack("{so so?}", "points", points, "step",
                     part->step.top ? json_pack("[ii]", (int)part->step.foot, (int)part->step.top)
                                    : NULL);
}

static json_t *reason_view(const struct part_result *part)
{
    if (part->verdict == PART_SELDOM_QUIET)
        return json_string(
            "the core was seldom quiet, and a busy SMT sibling takes half of it; try "
            "again, or raise `budget_ms`");
    if (part->verdict == PART_NO_STEP)
        return json_string("no clear step was seen");
    return json_sprintf("it has at least %u entries, but the registers or the reorder buffer ran "
                        "out before it did",
                        part->step.foot);
}

static void add_part(json_t *view, const char *name, const struct part_result *part, bool is_width)
{
    if (!is_width)
        json_object_set_new(json_object_get(view, "curves"), name, curve_view(part));
    if (part->verdict != PART_FOUND) {
        json_object_set_new(view, name, json_null());
        json_array_append_new(json_object_get(view, "unavailable"),
                              json_pack("{ss so}", "what", name, "reason", reason_view(part)));
        return;
    }
    json_object_set_new(json_object_get(view, "pipeline"), name, json_integer(part->size));
    json_object_set_new(view, name,
                        json_pack("{si si si ss so*}", "value", part->size, "low", part->low,
                                  "high", part->high, "source", "timer", "sustained",
                                  is_width ? json_figure(part->sustained) : NULL));
}

json_t *probe_view(const struct outcome *outcome, unsigned parts)
{
    json_t *view = json_pack("{s{} s[] so s{} so}", "pipeline", "unavailable", "warnings",
                             notes_view(&outcome->warnings, "code", "detail"), "curves",
                             "calibration", calibration_document(&outcome->calibration));
    for (enum part part = 0; part < PART_COUNT; part++)
        if (parts & 1U << part)
            add_part(view, part_names[part], &outcome->parts[part], part == PART_WIDTH);
    return view;
}

json_t *verification_view(const struct outcome *outcome)
{
    static const char *const verdicts[] = {"ok", "unsure", "wrong", "uncounted", "unchecked"};
    json_t *findings = json_array();
    for (size_t i = 0; i < outcome->check_count; i++) {
        const struct counter_check *check = &outcome->checks[i];
        json_array_append_new(
            findings, json_pack("{ss ss ss? ss ss}", "mapping", outcome->origin.mapping, "counter",
                                check->counter, "check", check->snippet, "verdict",
                                verdicts[check->verdict], "detail", check->detail));
    }
    return json_pack("{so}", "findings", findings);
}

json_t *learning_view(const struct learnt_model *learnt)
{
    return json_pack("{ss si si si si ss}", "name", learnt->name, "forms", (int)learnt->form_count,
                     "classes", (int)learnt->class_count, "experiments", learnt->experiments,
                     "seconds", learnt->seconds, "text", learnt->text.data);
}
