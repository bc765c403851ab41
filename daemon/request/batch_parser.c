#include "request/batch_parser.h"

#include <string.h>

#include "base/buffer.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "request/nul_bytes.h"
#include "request/sweep.h"

/* A value's text. Past the limit on a request, only its size is kept. */
struct span {
    struct buffer text;
    size_t size;
    int line; /* where it starts, from 1 */
};

struct cursor {
    struct batch_parser *parser;
    FILE *file;
    int next; /* the character ahead, or EOF */
    int line;
    struct span span; /* the last one taken */
    item_visitor *visit;
    void *context;
    struct error *error;
};

json_t *request_text_parse(const char *text, size_t size, int first_line, struct error *error)
{
    json_error_t fault;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_t *document = json_loadb(text, size, flags, &fault);
    if (document)
        return document;
    if (json_error_code(&fault) == json_error_null_character) {
        json_error_t later;
        AUTO_JSON json_t *lenient = json_loadb(text, size, flags | JSON_ALLOW_NUL, &later);
        if (lenient && nul_bytes_clear(lenient))
            return TAKE(lenient);
        fault = lenient ? fault : later;
    }
    int line = first_line + fault.line - 1;
    enum json_error_code code = json_error_code(&fault);
    error_set(error, code == json_error_duplicate_key ? "duplicate_field" : "invalid_json",
              "line %d: %s", line,
              code == json_error_null_character
                  ? "a string holds \\u0000, outside a comment in assembly"
                  : json_fault_text(&fault));
    return NULL;
}

static json_t *parse_span(const struct span *span, const char *what, size_t limit,
                          struct error *error)
{
    if (span->size <= limit)
        return request_text_parse(buffer_text(&span->text), span->size, span->line, error);
    error_set(error, "too_large", "line %d: %s may be up to %zu bytes long", span->line, what,
              limit);
    return NULL;
}

json_t *batch_item_complete(json_t *item, json_t *defaults)
{
    json_t *whole = json_copy(item), *fallback;
    const char *name;
    json_object_foreach (defaults, name, fallback) {
        const json_t *own = json_object_get(whole, name);
        if (json_is_object(whole) && (!own || json_is_null(own)))
            json_object_set(whole, name, fallback);
    }
    return whole;
}

json_t *batch_item_restore(const char *item, const char *defaults)
{
    AUTO_JSON json_t *own = item ? json_loads(item, JSON_DECODE_ANY, NULL) : NULL;
    AUTO_JSON json_t *shared = defaults ? json_loads(defaults, 0, NULL) : NULL;
    return own ? batch_item_complete(own, shared) : json_null();
}

static bool is_at(const struct cursor *cursor, const char *set)
{
    return cursor->next > 0 && strchr(set, cursor->next);
}

static void advance(struct cursor *cursor)
{
    cursor->line += cursor->next == '\n';
    cursor->next = getc_unlocked(cursor->file);
}

static void skip_space(struct cursor *cursor)
{
    while (is_at(cursor, " \t\r\n"))
        advance(cursor);
}

static bool accept_mark(struct cursor *cursor, char mark)
{
    skip_space(cursor);
    bool found = cursor->next == mark;
    if (found)
        advance(cursor);
    return found;
}

static bool expected(const struct cursor *cursor, const char *what)
{
    return error_set(cursor->error, "invalid_json", "line %d: %s expected", cursor->line, what);
}

static void start_span(struct cursor *cursor)
{
    skip_space(cursor);
    cursor->span.size = cursor->span.text.size = 0;
    cursor->span.line = cursor->line;
}

static void take_character(struct cursor *cursor)
{
    if (cursor->span.size++ < MAX_REQUEST_BYTES)
        *(char *)buffer_extend(&cursor->span.text, 1) = (char)cursor->next;
    advance(cursor);
}

/* Finds the end of a value by its quotes and brackets alone; jansson judges the inside later. */
static bool take_value(struct cursor *cursor)
{
    start_span(cursor);
    size_t depth = 0;
    for (bool quoted = false, escaped = false; cursor->next != EOF; take_character(cursor)) {
        int character = cursor->next;
        if (quoted) {
            quoted = escaped || character != '"';
            escaped = !escaped && character == '\\';
        } else if (depth == 0 && is_at(cursor, ",:]}")) {
            break;
        } else {
            quoted = character == '"';
            depth +=
                (character == '[' || character == '{') - (character == ']' || character == '}');
        }
    }
    return cursor->span.size || expected(cursor, "a value");
}

static bool add_item(struct cursor *cursor)
{
    struct batch_parser *parser = cursor->parser;
    if (!cursor->visit)
        return parser->count++ < parser->most_items ||
               error_set(cursor->error, "too_large", "a batch may have up to %zu items",
                         parser->most_items);
    struct error fault;
    AUTO_JSON json_t *item = parse_span(&cursor->span, "an item", MAX_REQUEST_BYTES, &fault);
    return cursor->visit(cursor->context, item, &fault);
}

static bool read_items(struct cursor *cursor)
{
    if (!accept_mark(cursor, '['))
        return error_set(cursor->error, "invalid_field", "items must be a list of requests");
    if (accept_mark(cursor, ']'))
        return true;
    do {
        if (!take_value(cursor) || !add_item(cursor))
            return false;
    } while (accept_mark(cursor, ','));
    return accept_mark(cursor, ']') || expected(cursor, "',' or ']'");
}

static bool read_defaults(struct cursor *cursor)
{
    if (!take_value(cursor))
        return false;
    AUTO_JSON json_t *defaults =
        parse_span(&cursor->span, "defaults", MAX_REQUEST_BYTES, cursor->error);
    if (!defaults)
        return false;
    cursor->parser->defaults_size = cursor->span.size;
    return json_is_null(defaults) || json_object_update(cursor->parser->defaults, defaults) == 0 ||
           error_set(cursor->error, "invalid_field", "defaults must be a JSON object");
}

static bool read_sweep(struct cursor *cursor)
{
    json_decref(TAKE(cursor->parser->sweep));
    if (take_value(cursor))
        cursor->parser->sweep =
            parse_span(&cursor->span, "a sweep", MAX_REQUEST_BYTES, cursor->error);
    return cursor->parser->sweep;
}

/* `seen` collects the names so far. */
static bool read_member(struct cursor *cursor, json_t *seen)
{
    if (!take_value(cursor))
        return false;
    AUTO_JSON json_t *key = parse_span(&cursor->span, "a name", MAX_DEFAULTS_BYTES, cursor->error);
    const char *name = json_string_value(key);
    if (!name || !accept_mark(cursor, ':'))
        return expected(cursor, "a name and ':'");
    if (json_object_get(seen, name))
        return error_set(cursor->error, "duplicate_field", "%s is given twice", name);
    json_object_set_new(seen, name, json_true());
    if (strcmp(name, "items") == 0)
        return read_items(cursor);
    if (strcmp(name, "defaults") == 0)
        return read_defaults(cursor);
    if (strcmp(name, "sweep") == 0)
        return read_sweep(cursor);
    return error_set(
        cursor->error, "unknown_field",
        "unknown field \"%.100s\"; a batch has defaults and items or a sweep, or is JSON "
        "Lines with Content-Type application/x-ndjson",
        name);
}

static bool read_members(struct cursor *cursor, json_t *seen)
{
    if (!accept_mark(cursor, '{'))
        return expected(cursor, "an object");
    if (!accept_mark(cursor, '}')) {
        do {
            if (!read_member(cursor, seen))
                return false;
        } while (accept_mark(cursor, ','));
        if (!accept_mark(cursor, '}'))
            return expected(cursor, "',' or '}'");
    }
    skip_space(cursor);
    return cursor->next == EOF || expected(cursor, "nothing more");
}

static bool read_document(struct cursor *cursor)
{
    AUTO_JSON json_t *seen = json_object();
    return read_members(cursor, seen) && (json_object_get(seen, "items") || cursor->parser->sweep ||
                                          error_set(cursor->error, "invalid_field",
                                                    "give items, a list of requests, or a sweep"));
}

/* Told by its start alone: were broken defaults taken for an item, the rest would run without. */
static bool holds_defaults(const char *line)
{
    const char *name = line[0] == '{' ? line + 1 + strspn(line + 1, " \t\r") : "";
    return text_starts_with(name, "\"defaults\"") || text_starts_with(name, "\"sweep\"");
}

static bool read_first_line(const struct cursor *outer)
{
    if (outer->span.size > MAX_REQUEST_BYTES)
        return error_set(outer->error, "too_large", "line %d: defaults may be up to %d bytes long",
                         outer->span.line, MAX_REQUEST_BYTES);
    struct cursor line = *outer;
    line.span = (struct span){0};
    line.line = outer->span.line;
    line.file = fmemopen(outer->span.text.data, outer->span.text.size, "r");
    if (!line.file)
        return error_set(outer->error, "internal_error", "out of memory");
    line.next = getc_unlocked(line.file);
    AUTO_JSON json_t *seen = json_object();
    bool sound = read_members(&line, seen);
    fclose(line.file);
    buffer_free(&line.span.text);
    return sound;
}

static bool read_line(struct cursor *cursor, bool is_first)
{
    if (!holds_defaults(buffer_text(&cursor->span.text)))
        return add_item(cursor);
    if (is_first)
        return read_first_line(cursor);
    return error_set(cursor->error, "invalid_field",
                     "line %d: defaults must come once, and only comments that start with # may "
                     "stand above them",
                     cursor->span.line);
}

static bool read_lines(struct cursor *cursor)
{
    bool is_first = true;
    for (start_span(cursor); cursor->next != EOF; start_span(cursor)) {
        bool is_comment = cursor->next == '#';
        while (cursor->next != EOF && cursor->next != '\n')
            take_character(cursor);
        if (!is_comment && !read_line(cursor, is_first))
            return false;
        is_first &= is_comment;
    }
    return true;
}

static bool walk_sweep(const struct batch_parser *parser, item_visitor *visit, void *context)
{
    for (size_t i = 0; i < parser->count; i++) {
        AUTO_JSON json_t *item = sweep_item(parser->sweep, parser->defaults, i);
        if (!visit(context, item, NULL))
            return false;
    }
    return true;
}

bool batch_parser_walk(struct batch_parser *parser, item_visitor *visit, void *context,
                       struct error *error)
{
    if (parser->sweep)
        return walk_sweep(parser, visit, context);
    FILE *file = parser->file;
    char mark[sizeof "\ufeff"] = "";
    rewind(file);
    if (fread(mark, 1, sizeof mark - 1, file) == 0 || !text_bom_length(mark))
        rewind(file);
    struct cursor cursor = {parser, file, getc_unlocked(file), 1, {}, visit, context, error};
    bool sound = parser->form == BATCH_LINES ? read_lines(&cursor) : read_document(&cursor);
    buffer_free(&cursor.span.text);
    return ferror(file) ? error_set(error, "storage_failed", "cannot read the batch back") : sound;
}

static bool count_sweep(struct batch_parser *parser, struct error *error)
{
    if (parser->count)
        return error_set(error, "invalid_field", "give items or a sweep, not both");
    if (!sweep_count(parser->sweep, parser->most_items, &parser->count, error))
        return false;
    return parser->defaults_size <= MAX_DEFAULTS_BYTES ||
           parser->count <= MAX_BATCH_BYTES / parser->defaults_size ||
           error_set(error, "too_large",
                     "with %zu bytes of defaults, a sweep may have up to %zu items",
                     parser->defaults_size, MAX_BATCH_BYTES / parser->defaults_size);
}

bool batch_parser_scan(struct batch_parser *parser, struct error *error)
{
    parser->defaults = json_object();
    parser->count = 0;
    if (!batch_parser_walk(parser, NULL, NULL, error))
        return false;
    if (parser->sweep)
        return count_sweep(parser, error);
    return parser->defaults_size <= MAX_DEFAULTS_BYTES ||
           error_set(error, "too_large", "defaults may be up to %d bytes long, except in a sweep",
                     MAX_DEFAULTS_BYTES);
}
