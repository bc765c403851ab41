/* uop jobs */
#include <string.h>
#include <sys/param.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "cmd/commands.h"
#include "render/comparison_text.h"
#include "render/result.h"
#include "util/datetime.h"
#include "util/figures.h"
#include "util/print.h"

enum {
    PAGE_ENTRIES = 100
};

/* The daemon lists jobs and batches apart, each newest first, a page at a time. */
struct listing {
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
    AUTO_FREE char *moment = value ? datetime_parse(value, strcmp(name, "until") == 0) : NULL;
    add_filter(query, name, moment);
    if (value && !moment)
        log_error("--%s takes an age such as 2h or 7d, or a time such as 2025-03-31, 14:30 or "
                  "'2025-03-31 14:30', not \"%s\"",
                  name, value);
    return moment || !value;
}

static bool write_query(const struct arguments *arguments, struct buffer *query)
{
    int limit = arguments->limit;
    buffer_printf(query, "limit=%d", limit && limit < PAGE_ENTRIES ? limit + 1 : PAGE_ENTRIES);
    add_filter(query, "label", json_text(arguments->fields, "label", NULL));
    add_filter(query, "user", arguments->user);
    AUTO_FREE char *state = to_lower(xstrdup(arguments->state ? arguments->state : ""));
    add_filter(query, "state", arguments->state ? text_trim(state) : NULL);
    return add_time_filter(query, "since", arguments->since) &&
           add_time_filter(query, "until", arguments->until);
}

static json_t *head_of(const struct listing *listing)
{
    return json_array_get(json_object_get(listing->page, listing->name), listing->next);
}

/* Turns the page at need. Returns false after saying why it could not. */
static bool refill(struct client *client, struct listing *listing)
{
    while (!head_of(listing) && text_starts_with(json_text(listing->page, "next", ""), "/")) {
        AUTO_JSON json_t *read = listing->page;
        listing->page = client_get(client, json_text(read, "next", ""));
        listing->next = 0;
    }
    return listing->page;
}

static struct listing *newer_of(struct listing *a, struct listing *b)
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
    double value = number_in(cycles, "value");
    if (json_object_get(entry, "total"))
        return xasprintf("%.0f/%.0f items", number_in(entry, "finished"),
                         number_in(entry, "total"));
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

/* Its label, or else its code. */
static const char *title_of(const json_t *entry)
{
    const json_t *request = json_object_get(entry, "request");
    if (json_object_get(request, "a"))
        request = json_object_get(request, "a");
    const char *title = json_text(entry, "label", NULL);
    for (const char *const *key = (const char *[]){"label", "instruction", "asm", "hex", NULL};
         !title && *key; key++)
        title = json_text(request, *key, NULL);
    return title ? title + strspn(title, " \t\r\n") : "";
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
static enum exit_status walk(struct client *client, struct listing listings[2], json_t *document)
{
    const struct arguments *arguments = client->arguments;
    for (int count = 0; refill(client, &listings[0]) && refill(client, &listings[1]); count++) {
        struct listing *newer = newer_of(&listings[0], &listings[1]);
        json_t *entry = head_of(newer);
        if (entry && arguments->limit && count == arguments->limit) {
            log_info("there are more; --limit 0 lists all");
            return EXIT_DONE;
        }
        if (!entry && !count && !arguments->json)
            log_info("no jobs were found");
        if (!entry || ferror(stdout))
            return EXIT_DONE;
        if (!count && !arguments->json)
            print_line(ROW, "id", "created", "user", "state", "result", "label or code");
        if (arguments->json)
            json_append_under(document, "jobs", entry);
        else
            print_entry(entry);
        newer->next++;
    }
    return EXIT_NO_DAEMON;
}

enum exit_status command_jobs(struct client *client, char **operands)
{
    (void)operands;
    AUTO_BUFFER struct buffer query = {0};
    if (!write_query(client->arguments, &query))
        return EXIT_USAGE;
    struct listing listings[] = {{.name = "jobs"}, {.name = "batches"}};
    for (size_t i = 0; i < COUNT_OF(listings); i++)
        listings[i].page =
            json_pack("{so}", "next", json_sprintf("/v1/%s?%s", listings[i].name, query.data));
    AUTO_JSON json_t *document = json_pack("{s[]}", "jobs");
    enum exit_status status = walk(client, listings, document);
    if (status == EXIT_DONE && client->arguments->json)
        print_json(document);
    json_decref(listings[0].page);
    json_decref(listings[1].page);
    return status;
}
