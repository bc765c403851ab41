/* A mapping's events, as llvm-exegesis wants them. */
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "util/columns.h"
#include "util/print.h"
#include "llvm/sched_model.h"
#include "llvm/tablegen.h"

/* As a string's content. The caller frees it. */
static char *event_text(const json_t *counter)
{
    char *text = joined(counter, "event", " + ");
    text_make_printable(text);
    for (char *at = text; (at = strpbrk(at, "\"\\"));)
        *at = '?';
    return text;
}

static void write_counter(FILE *file, const char *field, const json_t *counter)
{
    AUTO_FREE char *events = event_text(counter);
    if (*events)
        fprintf(file, "  let %s = PfmCounter<\"%s\">;\n", field, events);
}

static void add_item(struct buffer *list, const char *class, const char *key, const json_t *counter)
{
    AUTO_FREE char *events = event_text(counter);
    if (*events)
        buffer_printf(list, "%s    %s<%s, \"%s\">", list->size ? ",\n" : "", class, key, events);
}

static bool has_resource(const json_t *model, const char *name)
{
    const json_t *ports = json_object_get(model, "ports");
    for (size_t i = 0; i < json_array_size(ports); i++)
        if (strcmp(cell_at(ports, i), name) == 0)
            return true;
    return json_object_get(json_object_get(model, "port_sets"), name);
}

/* Those that count ports which the model has under the mapping's names. */
static void write_issue_counters(FILE *file, const struct sched_model *sched, const json_t *mapping)
{
    const json_t *ports = json_object_get(mapping, "ports");
    AUTO_BUFFER struct buffer list = {0};
    const char *resource;
    json_t *letters;
    json_object_foreach (json_object_get(ports, "counted_by"), resource, letters) {
        AUTO_FREE char *name =
            xasprintf("%s%s", json_text(ports, "prefix", ""), json_string_value(letters));
        AUTO_FREE char *key = xasprintf("\"%s\"", sched_resource_name(sched, name));
        if (has_resource(sched->model, name))
            add_item(&list, "PfmIssueCounter", key,
                     json_object_get(json_object_get(mapping, "resources"), resource));
    }
    if (list.size)
        fprintf(file, "  let IssueCounters = [\n%s\n  ];\n", list.data);
}

static void write_validation_counters(FILE *file, const json_t *mapping)
{
    static const char *const events[][2] = {{"l1d_misses", "L1DCacheLoadMiss"},
                                            {"l1i_misses", "L1ICacheLoadMiss"},
                                            {"dtlb_misses", "DataTLBLoadMiss"},
                                            {"itlb_misses", "InstructionTLBLoadMiss"},
                                            {"branch_misses", "BranchPredictionMiss"}};
    AUTO_BUFFER struct buffer list = {0};
    add_item(&list, "PfmValidationCounter", "InstructionRetired",
             json_object_get(mapping, "instructions"));
    for (size_t i = 0; i < COUNT_OF(events); i++)
        add_item(&list, "PfmValidationCounter", events[i][1],
                 json_object_get(json_object_get(mapping, "validation"), events[i][0]));
    if (list.size)
        fprintf(file, "  let ValidationCounters = [\n%s\n  ];\n", list.data);
}

void pfm_counters_write(FILE *file, const struct sched_model *sched, const json_t *mapping)
{
    tablegen_comment(file,
                     "For X86PfmCounters.td, from uopd's mapping of %s. Test the events with "
                     "`uop mapping verify`.",
                     json_text(mapping, "name", ""));
    fprintf(file, "def %sPfmCounters : ProcPfmCounters {\n", sched->prefix);
    write_counter(file, "CycleCounter", json_object_get(mapping, "cycles"));
    write_counter(file, "UopsCounter", json_object_get(mapping, "uops"));
    write_issue_counters(file, sched, mapping);
    write_validation_counters(file, mapping);
    fputs("}\n", file);
    tablegen_statement(file, "def : PfmCountersBinding<\"%s\", %sPfmCounters>;",
                       json_text(sched->model, "name", ""), sched->prefix);
}
