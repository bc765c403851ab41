#include "results/row.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "options/field_flags.h"
#include "util/columns.h"
#include "util/intern.h"
#include "util/print.h"

const char *const state_names[] = {"",          "done",   "failed",  "skipped",
                                   "cancelled", "queued", "running", NULL};
const char *const quality_names[] = {"", "trusted", "noisy", NULL};
const char *const mode_names[] = {"", "latency", "inverse_throughput", "uops", NULL};

unsigned name_number(const char *const *names, const char *name)
{
    for (unsigned i = 0; names[i]; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    return 0;
}

struct row row_empty(void)
{
    return (struct row){.mnemonic = "",
                        .extension = "",
                        .latency = NO_FIGURE,
                        .throughput = NO_FIGURE,
                        .uops = NO_FIGURE,
                        .index = NO_NUMBER,
                        .class = NO_NUMBER,
                        .shard = {NO_NUMBER, NO_NUMBER, NO_NUMBER, NULL}};
}

struct row row_empty_form(const char *form)
{
    struct row row = row_empty();
    row.form = intern(form);
    row.state = STATE_DONE;
    return row;
}

struct row row_empty_job(void)
{
    struct row row = row_empty();
    row.job = xcalloc(1, sizeof *row.job);
    row.job->cycles = NO_FIGURE;
    return row;
}

struct row row_take(struct row *row)
{
    struct row taken = *row;
    *row = row_empty();
    return taken;
}

void row_free(struct row *row)
{
    if (row->job) {
        free(row->job->detail);
        free(row->job->hex);
        free(row->job->label);
        json_decref(row->job->request);
        json_decref(row->job->input);
    }
    free(row->job);
    free(row->ports.sets);
    free(row->pairs);
    free(row->resources);
    free(row->notes);
    *row = row_empty();
}

struct row *rows_add(struct rows *rows, struct row row)
{
    struct row *added = APPEND(rows->items, rows->count);
    *added = row;
    return added;
}

void rows_free(struct rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        row_free(&rows->items[i]);
    free(rows->items);
}

/* The daemon names request fields, where the user typed options. */
static const char *in_options(const char *message)
{
    AUTO_FREE char *reworded = message ? flags_in_text(message) : NULL;
    return intern(reworded);
}

#define SWAP(a, b)                 \
    ({                             \
        __typeof__(a) first = (a); \
        (a) = (b);                 \
        (b) = first;               \
    })

void row_add_job(struct row *row, enum mode mode, struct row *job)
{
    if (job->host.cpu || job->host.mapping)
        row->host = job->host;
    if (job->state != STATE_DONE) {
        row->state = STATE_FAILED;
        const char *detail = job->job->detail;
        row_add_note(row, intern_printf("failed: %s", in_options(detail ? detail : "")));
        return;
    }
    if (row->quality != QUALITY_NOISY)
        row->quality = job->quality;
    for (size_t i = 0; i < job->note_count; i++)
        row_add_note(row, job->notes[i]);
    struct figure *figure = mode == MODE_UOPS      ? &row->uops
                            : mode == MODE_LATENCY ? &row->latency
                                                   : &row->throughput;
    *figure = mode == MODE_UOPS ? job->uops : job->job->cycles;
    figure->unavailable = in_options(figure->unavailable);
    if (mode == MODE_LATENCY) {
        SWAP(row->pairs, job->pairs);
        SWAP(row->pair_count, job->pair_count);
    } else if (mode == MODE_UOPS) {
        SWAP(row->ports, job->ports);
        SWAP(row->resources, job->resources);
        SWAP(row->resource_count, job->resource_count);
        row->ports.unavailable = in_options(row->ports.unavailable);
        row->lists_resources = true;
    }
}

void row_add_note(struct row *row, const char *note)
{
    if (!row_has_note(row, note))
        *APPEND(row->notes, row->note_count) = intern(note);
}

bool row_has_note(const struct row *row, const char *note)
{
    for (size_t i = 0; i < row->note_count; i++)
        if (strcmp(row->notes[i], note) == 0)
            return true;
    return false;
}

const char *row_note(const struct row *row)
{
    AUTO_BUFFER struct buffer text = {0};
    for (size_t i = 0; i < row->note_count; i++)
        buffer_printf(&text, "%s%s", i ? "; " : "", row->notes[i]);
    return intern(text.data);
}

enum ending row_ending(const struct row *row)
{
    if (row->state == STATE_DONE && !row->quality) /* every measurement has one */
        return ENDING_PREDICTED;
    if (row->state == STATE_DONE || row->state == STATE_SKIPPED)
        return row->quality == QUALITY_NOISY ? ENDING_NOISY : ENDING_TRUSTED;
    bool was_cut_off = row->job && row->job->error == intern("shutting_down");
    return row->state == STATE_FAILED && !was_cut_off ? ENDING_FAILED : ENDING_CANCELLED;
}

const struct pair *row_find_pair(const struct row *row, const struct pair *pair)
{
    for (size_t i = 0; i < row->pair_count; i++)
        if (row->pairs[i].from == pair->from && row->pairs[i].to == pair->to)
            return &row->pairs[i];
    return NULL;
}

double row_resource_uops(const struct row *row, const char *name)
{
    for (size_t i = 0; i < row->resource_count; i++)
        if (strcmp(row->resources[i].name, name) == 0)
            return row->resources[i].uops.value;
    return NAN;
}

bool pair_passes_memory(const struct pair *pair)
{
    return strcmp(pair->from, "memory") == 0 || strcmp(pair->to, "memory") == 0;
}

bool figure_is_trusted(const struct figure *figure)
{
    return !isnan(figure->value) && figure->quality == QUALITY_TRUSTED;
}

double figure_low(const struct figure *figure)
{
    return isnan(figure->low) ? figure->value : figure->low;
}

double figure_high(const struct figure *figure)
{
    return isnan(figure->high) ? figure->value : figure->high;
}

bool ports_are_trusted(const struct ports *ports)
{
    return ports->name && ports->quality == QUALITY_TRUSTED && !ports->uncertain;
}

uint64_t port_bits(const char *letters)
{
    static const char known[] = PORT_LETTERS;
    uint64_t bits = 0;
    for (; letters && *letters; letters++) {
        const char *found = strchr(known, *letters);
        if (!found)
            return 0;
        bits |= UINT64_C(1) << (found - known);
    }
    return bits;
}

/* A hypervisor may give several generations one name, so the mapping counts too. */
const char *host_cpu_name(const struct host *host)
{
    if (!host->cpu || !*host->cpu)
        return NULL;
    AUTO_FREE char *name =
        xasprintf("%.120s (%.64s)", host->cpu, host->mapping ? host->mapping : "no mapping");
    text_make_printable(name);
    return intern(name);
}

json_t *rows_name_hosts(const struct rows *rows)
{
    json_t *names = json_array();
    for (size_t i = 0; i < rows->count; i++) {
        const struct host *host = &rows->items[i].host;
        const char *cpu = host_cpu_name(host), *microcode = host->microcode;
        if (cpu)
            names_add(names,
                      intern_printf("%s, microcode %s", cpu, microcode ? microcode : "unknown"));
    }
    return names;
}

void names_add(json_t *names, const char *name)
{
    size_t low = 0;
    for (size_t high = json_array_size(names); low < high;) {
        size_t middle = (low + high) / 2;
        int order = strcmp(cell_at(names, middle), name);
        if (order == 0)
            return;
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    json_array_insert_new(names, low, json_string(name));
}
