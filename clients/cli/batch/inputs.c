#include "batch/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "batch/bhive_csv.h"
#include "render/input.h"
#include "results/output.h"
#include "results/reader.h"
#include "util/tempfile.h"
#include "util/words.h"

enum {
    MAX_LIST_BYTES = 1 << 30,
    MAX_SOURCE_BYTES = 2 << 20,
};

/* A file of an item a line, while it is read. */
struct list {
    struct input_reader *inputs;
    const char *name;
    struct lines lines;
    int row_line; /* where the latest item starts */
    struct bhive_layout layout;
};

static char *printable(const char *name)
{
    char *copy = xstrdup(name);
    text_make_printable(copy);
    return copy;
}

static bool read_text(const char *path, struct buffer *text, struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    int status = fd < 0 ? -errno : buffer_read(text, fd, MAX_SOURCE_BYTES);
    if (status == -EFBIG)
        return error_set(error, "too_large", "it is over the limit of %d bytes", MAX_SOURCE_BYTES);
    return status == 0 || error_set(error, "unreadable_file", "%s", strerror(-status));
}

static bool read_source(struct input_reader *inputs, const char *path)
{
    if (output_would_replace(inputs->output, path))
        return false;
    AUTO_FREE char *name = printable(path);
    if (!is_utf8(basename(path)))
        log_warning("the name of %s is not UTF-8, so its label has '?' for those bytes", name);
    AUTO_JSON json_t *origin = json_pack("{ss}", "file", name);
    AUTO_BUFFER struct buffer text = {0};
    struct error error;
    if (read_text(path, &text, &error)) {
        AUTO_JSON json_t *request =
            json_pack("{so ss}", "asm", input_string(&text), "label", basename(name));
        if (request)
            return request_spool_add(inputs->spool, request, origin);
        error_set(&error, "unreadable_file", "it is not UTF-8 text; save it as that");
    }
    return request_spool_add_failure(inputs->spool, basename(name), &error, origin);
}

static bool read_compiled(struct input_reader *inputs, const char *path)
{
    struct input input = {0};
    bool is_read =
        !output_would_replace(inputs->output, path) && input_read_file(&input, path) == EXIT_DONE;
    AUTO_JSON json_t *request =
        is_read ? code_fields(input.kind, path, &input.text, inputs->options) : NULL;
    buffer_free(&input.text);
    if (!request)
        return false;
    json_object_set_new(request, "label", json_printable(basename(path)));
    AUTO_JSON json_t *origin = json_pack("{so}", "file", json_printable(path));
    return request_spool_add(inputs->spool, request, origin);
}

static bool is_source(const char *name)
{
    return text_ends_with(name, ".s") || text_ends_with(name, ".S") || text_ends_with(name, ".asm");
}

/* Hidden files are editors' locks and other systems' metadata. */
static int is_listed(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && is_source(entry->d_name);
}

static bool read_folder(struct input_reader *inputs, const char *path)
{
    AUTO_FREE struct dirent **names = NULL;
    int count = scandir(path, &names, is_listed, alphasort);
    if (count < 0)
        log_error("cannot read %s: %s", path, strerror(errno));
    else if (count == 0)
        log_error("%s holds no .s or .asm files", path);
    bool fine = count > 0;
    for (int i = 0; i < count; i++) {
        AUTO_FREE char *file =
            xasprintf("%s%s%s", path, text_ends_with(path, "/") ? "" : "/", names[i]->d_name);
        fine = fine && read_source(inputs, file);
        free(names[i]);
    }
    return fine;
}

static json_t *line_origin(const struct list *list, double published)
{
    return json_pack("{ss si so*}", "file", list->name, "line", list->row_line, "published",
                     isnan(published) ? NULL : json_real(published));
}

static bool add_bad_line(struct list *list, const char *code, const char *detail)
{
    struct error error;
    error_set(&error, code, "line %d: %s", list->row_line, detail);
    AUTO_JSON json_t *origin = line_origin(list, NAN);
    return request_spool_add_failure(list->inputs->spool, NULL, &error, origin);
}

static bool holds_defaults(const char *text)
{
    return *text == '{' && text_starts_with(text + 1 + strspn(text + 1, " \t"), "\"defaults\"");
}

/* Options override a file's defaults, and an item's own fields both. */
static bool read_defaults(struct list *list, const char *text)
{
    struct input_reader *inputs = list->inputs;
    if (inputs->spool->shard.total_items || inputs->has_defaults) {
        log_error("%s, line %d: defaults must come once, and only comments that start with # may "
                  "stand above them",
                  list->name, list->row_line);
        return false;
    }
    json_error_t json_error;
    AUTO_JSON json_t *document =
        json_loads(text, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &json_error);
    json_t *defaults = json_object_get(document, "defaults");
    inputs->has_defaults = json_is_object(defaults) && json_object_size(document) == 1;
    if (inputs->has_defaults)
        json_object_update_missing(inputs->spool->defaults, defaults);
    else
        log_error("%s, line %d: %s", list->name, list->row_line,
                  document ? "give {\"defaults\": {...}} alone, then an item a line"
                           : json_fault_text(&json_error));
    return inputs->has_defaults;
}

static bool read_json_line(struct list *list, char *line)
{
    line = text_trim(line);
    if (holds_defaults(line))
        return read_defaults(list, line);
    json_error_t json_error;
    AUTO_JSON json_t *request =
        json_loads(line, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &json_error);
    if (!request) {
        bool repeats = json_error_code(&json_error) == json_error_duplicate_key;
        return add_bad_line(list, repeats ? "duplicate_field" : "invalid_json",
                            json_fault_text(&json_error));
    }
    AUTO_JSON json_t *origin = line_origin(list, NAN);
    return request_spool_add(list->inputs->spool, request, origin);
}

static bool read_block(struct list *list, char *line)
{
    struct block block;
    struct error error;
    if (!bhive_read_line(&list->layout, csv_complete_row(&list->lines, line), &block, &error))
        return add_bad_line(list, error.code, error.detail);
    if (!block.hex)
        return true;
    AUTO_JSON json_t *request = json_pack("{ss ss*}", "hex", block.hex, "label", block.label);
    AUTO_JSON json_t *origin = line_origin(list, block.published);
    return request_spool_add(list->inputs->spool, request, origin);
}

static bool read_lines(struct list *list)
{
    bool (*read_line)(struct list *, char *) = NULL;
    if (text_ends_with(list->name, ".jsonl") || text_ends_with(list->name, ".ndjson"))
        read_line = read_json_line;
    for (char *line; list->lines.end <= MAX_LIST_BYTES && (line = lines_next(&list->lines));) {
        char first = line[strspn(line, " \t\f\v")];
        if (!first || first == '#')
            continue;
        if (!read_line)
            read_line = first == '{' ? read_json_line : read_block;
        list->row_line = list->lines.number;
        if (!read_line(list, line))
            return false;
    }
    if (list->lines.end > MAX_LIST_BYTES)
        list->lines.error = "it is over the limit of 1 GiB";
    if (list->lines.error)
        log_error("cannot read %s: %s", list->name, list->lines.error);
    return !list->lines.error;
}

static bool read_list(struct input_reader *inputs, const char *path)
{
    bool is_input = strcmp(path, "-") == 0;
    if (output_would_replace(inputs->output, path))
        return false;
    AUTO_FREE char *name = printable(is_input ? "standard input" : path);
    AUTO_FILE FILE *file = is_input ? NULL : reader_open_file(path);
    if (!is_input && !file)
        return false;
    struct list list = {.inputs = inputs, .name = name, .lines.file = is_input ? stdin : file};
    size_t items_before = inputs->spool->shard.total_items;
    bool fine = read_lines(&list);
    lines_free(&list.lines);
    if (fine && list.layout.has_header && inputs->spool->shard.total_items == items_before) {
        log_error("%s holds no items, as a CSV of hex; assembly goes in a .s file", name);
        return false;
    }
    return fine;
}

bool inputs_read(struct input_reader *inputs, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return read_folder(inputs, path);
    if (inputs->options && code_kind_of(path) != CODE_ASSEMBLY)
        return read_compiled(inputs, path);
    return is_source(path) ? read_source(inputs, path) : read_list(inputs, path);
}
