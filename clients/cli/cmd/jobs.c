/* uop jobs */
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "cmd/shared_options.h"
#include "render/comparison_text.h"
#include "render/probe_text.h"
#include "render/result.h"
#include "render/verification_text.h"
#include "util/datetime.h"
#include "util/figures.h"
#include "util/print.h"
#include "util/words.h"

enum {
    PAGE_ENTRIES = 100
};

static struct {
    const char *label, *user, *state, *since, *until;
    int limit;
} filters = {.limit = 20};

/* The daemon lists jobs and batches apart, each newest first, a page at a time. */
struct pager {
    const char *name; /* of its route, and of the list in a page */
    json_t *page;
    size_t next;
};

static void add_filter(struct buffer *query, const char *name, const char *value)
{
    AUTO_FREE char *escaped = value ? client_path("", value, "") : NULL;
    if (escaped)
        buffer_printf(query, "&%s=%s", name, escaped);
}

static bool add_time_filter(struct buffer *query, const char *name, const char *value)
{
    AUTO_FREE char *time = value ? datetime_parse(value, strcmp(name, "until") == 0) : NULL;
    add_filter(query, name, time);
    if (value && !time)
        log_error("--%s takes an age such as 2h or 7d, or a time such as 2025-03-31, 14:30 or "
                  "'2025-03-31 14:30', not \"%s\"",
                  name, value);
    return time || !value;
}

static bool write_query(struct buffer *query)
{
    int limit = filters.limit;
    buffer_printf(query, "limit=%d", limit && limit < PAGE_ENTRIES ? limit + 1 : PAGE_ENTRIES);
    add_filter(query, "label", filters.label);
    add_filter(query, "user", filters.user);
    AUTO_FREE char *state = to_lower(xstrdup(filters.state ? filters.state : ""));
    add_filter(query, "state", filters.state ? text_trim(state) : NULL);
    return add_time_filter(query, "since", filters.since) &&
           add_time_filter(query, "until", filters.until);
}

static json_t *head_of(const struct pager *pager)
{
    return json_array_get(json_object_get(pager->page, pager->name), pager->next);
}

/* Turns the page at need. Returns false after saying why it could not. */
static bool refill(struct client *client, struct pager *pager)
{
    while (!head_of(pager) && text_starts_with(json_text(pager->page, "next", ""), "/")) {
        AUTO_JSON json_t *read = pager->page;
        pager->page = client_get(client, json_text(read, "next", ""));
        pager->next = 0;
    }
    return pager->page;
}

static struct pager *newer_of(struct pager *a, struct pager *b)
{
    if (!head_of(a) || !head_of(b))
        return head_of(a) ? a : b;
    return strcmp(json_text(head_of(a), "created", ""), json_text(head_of(b), "created", "")) >= 0
               ? a
               : b;
}

static char *describe_outcome(const json_t *entry)
{
    const json_t *result = json_object_get(entry, "result");
    const json_t *ratio = json_object_get(result, "ratio");
    const json_t *cycles = json_object_get(result, "cycles");
    const char *noisy = strcmp(json_text(result, "quality", ""), "noisy") == 0 ? ", noisy" : "";
    const char *unit = json_object_get(result, "model") ? "predicted" : "cycles";
    const char *kind = json_text(entry, "kind", "");
    double value = number_in(cycles, "value");
    if (json_object_get(entry, "total"))
        return xasprintf("%.0f/%.0f items", number_in(entry, "finished"),
                         number_in(entry, "total"));
    if (result && strcmp(kind, "probe") == 0)
        return summarise_probe(result);
    if (result && strcmp(kind, "verification") == 0)
        return summarise_verification(result);
    if (result && strcmp(kind, "learning") == 0)
        return xasprintf("%.0f forms", number_in(result, "forms"));
    if (ratio && !ratio_words(result))
        return xstrdup("no verdict");
    if (ratio)
        return xasprintf("B/A %s%.3f%s%s", ratio_words(result), number_in(ratio, "value"),
                         work_words(result), noisy);
    if (cycles)
        return xasprintf("%s%.*f %s%s%s", bound_words(result), decimals_for(value), value, unit,
                         unit_words(result), noisy);
    return xstrdup(json_text(json_object_get(entry, "error"), "code", ""));
}

/* Its label, or else its code, or else its kind. */
static const char *title_of(const json_t *entry)
{
    const json_t *request = json_object_get(entry, "request");
    if (json_object_get(request, "a"))
        request = json_object_get(request, "a");
    const char *title = json_text(entry, "label", NULL);
    for (const char *const *key =
             (const char *[]){"label", "instruction", "call", "asm", "hex", "source", NULL};
         !title && *key; key++)
        title = json_text(request, *key, NULL);
    return title ? title + strspn(title, " \t\r\n") : json_text(entry, "kind", "");
}

#define ROW "%-32s  %-19s  %-8s  %-9s  %-26s  %.40s"

static void print_entry(const json_t *entry)
{
    AUTO_FREE char *created = datetime_show(json_text(entry, "created", ""));
    AUTO_FREE char *outcome = describe_outcome(entry);
    print_line(ROW, json_text(entry, "id", ""), created, json_text(entry, "user", ""),
               json_text(entry, "state", ""), outcome, title_of(entry));
}

/* Prints the entries, or with --json collects them. */
static enum exit_status list_entries(struct client *client, struct pager pagers[2],
                                     json_t *document)
{
    for (int count = 0; refill(client, &pagers[0]) && refill(client, &pagers[1]); count++) {
        struct pager *newer = newer_of(&pagers[0], &pagers[1]);
        json_t *entry = head_of(newer);
        if (entry && filters.limit && count == filters.limit) {
            log_info("there are more; --limit 0 lists all");
            return EXIT_DONE;
        }
        if (!entry && !count && !output_options.json)
            log_info("no jobs were found");
        if (!entry || ferror(stdout))
            return EXIT_DONE;
        if (!count && !output_options.json)
            print_line(ROW, "id", "created", "user", "state", "result", "label or code");
        if (output_options.json)
            json_append_under(document, "jobs", entry);
        else
            print_entry(entry);
        newer->next++;
    }
    return EXIT_NO_DAEMON;
}

static enum exit_status run_jobs(struct client *client, char **operands)
{
    (void)operands;
    AUTO_BUFFER struct buffer query = {0};
    if (!write_query(&query))
        return EXIT_USAGE;
    struct pager pagers[] = {{.name = "jobs"}, {.name = "batches"}};
    for (size_t i = 0; i < COUNT_OF(pagers); i++)
        pagers[i].page =
            json_pack("{so}", "next", json_sprintf("/v1/%s?%s", pagers[i].name, query.data));
    AUTO_JSON json_t *document = json_pack("{s[]}", "jobs");
    enum exit_status status = list_entries(client, pagers, document);
    if (status == EXIT_DONE && output_options.json)
        print_json(document);
    json_decref(pagers[0].page);
    json_decref(pagers[1].page);
    return status;
}

const struct command jobs_command = {
    .name = "jobs",
    .summary = "list stored jobs and batches",
    .usage = "Usage: uop jobs [OPTION]...\n"
             "List jobs and batches, newest first. Only administrators see those of other users.\n",
    .examples = "Example: uop jobs --label nightly --since 2d\n",
    .options = OPTIONS(
        {"--label TEXT", "list only those with this label", set_text, .target = &filters.label},
        {"--user USER", "list only those of this user", set_text, .target = &filters.user},
        {"--state queued|running|done|failed|cancelled", "list only those in this state", set_text,
         .target = &filters.state},
        {"--since WHEN", "start at an age (30m, 2h, 7d), or at a local date, time or both",
         set_text, .target = &filters.since},
        {"--until WHEN", "end at an age, a date or a time", set_text, .target = &filters.until},
        {"--limit N", "list at most N, or all for 0 (default: 20)", set_count,
         .target = &filters.limit}),
    .daemon = SHARED_DAEMON,
    .run = run_jobs,
};
