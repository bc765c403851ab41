/* Takes an audit's rows from one of uopd's models, which holds measurements too. */
#include <string.h>

#include "audit/audit.h"
#include "base/form_pattern.h"
#include "base/memory.h"
#include "model/source.h"
#include "util/figures.h"
#include "util/intern.h"
#include "util/print.h"
#include "llvm/opcodes.h"

/* A slower form's slots were not timed. */
static const double SLOWEST_WITH_SLOTS = 12;

static struct figure learnt(double value)
{
    return (struct figure){value, NAN, NAN, intern("model"), .quality = QUALITY_TRUSTED};
}

static bool has_vectors(const char *form)
{
    return strstr(form, " mm") || strstr(form, "xmm") || strstr(form, "ymm") ||
           strstr(form, "zmm") || *form == 'k';
}

/* Between two kinds of register a chain needs a way back, so the model has only an estimate. */
static bool is_exact(const char *form, const char *from, const char *to)
{
    if (!has_vectors(form))
        return true;
    return !strstr(form, " r") && !strstr(form, " k") && text_starts_with(from, "op") &&
           text_starts_with(to, "op");
}

static void add_pair(struct row *row, const char *from, const char *to, double cycles, double load)
{
    bool loads = strcmp(from, "memory") == 0 && strcmp(to, "memory") != 0;
    struct pair pair = {intern(loads ? "base" : from), intern(to), learnt(cycles + loads * load)};
    pair.cycles.upper_bound = !is_exact(row->form, from, to);
    *APPEND(row->pairs, row->pair_count) = pair;
}

/* With one latency for all pairs, LLVM's operands tell which there are. */
static void add_latencies(struct row *row, const json_t *class, const json_t *named, double load)
{
    const json_t *pairs = json_object_get(class, "latencies"),
                 *reads = json_object_get(named, "reads");
    size_t i;
    json_t *item;
    json_array_foreach (pairs, i, item)
        add_pair(row, json_text(item, "from", ""), json_text(item, "to", ""),
                 number_in(item, "cycles"), load);
    if (json_is_array(pairs) || json_text(class, "store", NULL) ||
        json_array_size(json_object_get(named, "operands")) <= json_array_size(reads))
        return;
    json_array_foreach (reads, i, item)
        if (json_is_string(item) && strcmp(json_string_value(item), "address") != 0)
            add_pair(row, json_string_value(item), "op1", number_in(class, "latency"), load);
    if (json_text(class, "load", NULL))
        add_pair(row, "memory", "op1", number_in(class, "latency"), load);
}

static struct row row_of(const json_t *model, const char *form, const json_t *class,
                         const json_t *named)
{
    struct row row = row_empty_form(form);
    row.quality = QUALITY_TRUSTED;
    row.host.mapping = intern(json_text(model, "name", ""));
    row.host.cpu = intern(json_text(json_object_get(model, "learnt"), "cpu", "a CPU"));
    row.throughput = learnt(number_in(class, "throughput"));
    if (row.throughput.value < SLOWEST_WITH_SLOTS)
        row.uops = learnt(number_in(class, "slots"));
    const json_t *memory = json_object_get(json_object_get(model, "parameters"), "memory");
    /* LLVM says apart from its tables which moves are eliminated. */
    if (!json_is_true(json_object_get(class, "eliminated")))
        add_latencies(&row, class, named, number_in(memory, "load_latency"));
    return row;
}

static bool is_chosen(const char *form, const json_t *listed, char **patterns)
{
    AUTO_FREE char *mnemonic = xstrndup(form, strcspn(form, " "));
    bool matches = !*patterns;
    for (; *patterns && !matches; patterns++) {
        struct form_pattern pattern = form_pattern_read(*patterns);
        matches =
            form_pattern_matches(&pattern, form, mnemonic, json_text(listed, "extension", ""));
    }
    return matches;
}

enum exit_status audit_read_model(struct audit *audit, const char *name, char **patterns)
{
    enum exit_status status;
    AUTO_JSON json_t *model = model_fetch(audit->client, name, &status);
    const json_t *known = model ? opcodes_fetch(audit->client) : NULL;
    if (!known)
        return model ? EXIT_NO_DAEMON : status;
    AUTO_JSON json_t *classes = model_classes_by_form(model);
    const char *form;
    json_t *class;
    json_object_foreach (classes, form, class) {
        const json_t *named = opcodes_find(known, form);
        if (!is_chosen(form, json_object_get(known, form), patterns))
            continue;
        audit->total++;
        if (!named)
            tally(audit->left_out, "without an opcode of their own", 1);
        else if (json_is_true(json_object_get(class, "uncertain")))
            tally(audit->left_out, "uncertain", 1);
        else
            rows_add(&audit->rows, row_of(model, form, class, named));
    }
    return EXIT_DONE;
}
