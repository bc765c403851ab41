#include "options/headers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "util/status.h"
#include "util/words.h"

enum {
    MAX_HEADERS = 256,
    MAX_TOTAL_BYTES = 3 << 20,
};

struct gathering {
    const char *root; /* the source's folder, with a slash at its end */
    const json_t *flags;
    json_t *names; /* by real path */
    json_t *files; /* texts by name */
    size_t bytes;
};

/* A file, here and on the daemon. */
struct place {
    const char *path, *name;
};

static char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return xstrndup(path, slash ? slash + 1 - path : 0);
}

static char *real_file(const char *folder, const char *name)
{
    AUTO_FREE char *path = xasprintf("%s/%s", *folder ? folder : ".", name);
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) ? realpath(path, NULL) : NULL;
}

static char *search_flags(const json_t *flags, const char *name)
{
    char *found = NULL;
    for (size_t i = 0; !found && i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        const char *folder = !text_starts_with(flag, "-I") ? NULL
                             : flag[2]                     ? flag + 2
                                       : json_string_value(json_array_get(flags, i + 1));
        if (folder && !text_starts_with(folder, "/usr/"))
            found = real_file(folder, name);
    }
    return found;
}

/* The opening quote or bracket of the name in an #include line, or NULL. */
static const char *included_name(const char *line)
{
    line += strspn(line, " \t");
    if (*line++ != '#')
        return NULL;
    line += strspn(line, " \t");
    if (!text_starts_with(line, "include"))
        return NULL;
    line += strlen("include");
    line += strspn(line, " \t");
    bool is_closed = *line && line[1 + strcspn(line + 1, "\">\n")] == (*line == '<' ? '>' : '"');
    return (*line == '"' || *line == '<') && is_closed && line[1] != '/' ? line : NULL;
}

static json_t *read_text(struct gathering *gathering, struct place place,
                         const struct buffer *text);

/* Gives the header's name on the daemon, or NULL after saying why not. */
static const char *add_header(struct gathering *gathering, const char *path)
{
    size_t count = json_object_size(gathering->names);
    if (json_object_get(gathering->names, path))
        return json_text(gathering->names, path, NULL);
    AUTO_FREE char *name = text_starts_with(path, gathering->root)
                               ? xstrdup(path + strlen(gathering->root))
                               : xasprintf("outside-%zu%s", count, strrchr(path, '/'));
    AUTO_BUFFER struct buffer text = {0};
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    int status = fd < 0 ? -errno : buffer_read(&text, fd, MAX_TOTAL_BYTES);
    gathering->bytes += text.size;
    if (status == -EFBIG || gathering->bytes > MAX_TOTAL_BYTES || count == MAX_HEADERS)
        log_error("with %s, the source is over the limit of %d headers or %d bytes; send an object "
                  "file",
                  path, MAX_HEADERS, MAX_TOTAL_BYTES);
    else if (status < 0)
        log_error("cannot read %s: %s", path, strerror(-status));
    else if (json_object_set_new(gathering->names, path, json_string(name)) < 0)
        log_error("the name of %s is not UTF-8", path);
    else if (json_object_set_new(gathering->files, name,
                                 read_text(gathering, (struct place){path, name}, &text)) == 0)
        return json_text(gathering->names, path, NULL);
    return NULL;
}

/* Appends `spelt`, which is a name with its quotes or brackets, or what must stand for it. */
static bool follow(struct gathering *gathering, struct place from, const char *spelt,
                   struct buffer *out)
{
    AUTO_FREE char *wanted = xstrndup(spelt + 1, strlen(spelt) - 2);
    AUTO_FREE char *here = folder_of(from.path), *there = folder_of(from.name);
    AUTO_FREE char *path =
        (*spelt == '"' ? real_file(here, wanted) : NULL) ?: search_flags(gathering->flags, wanted);
    const char *name = path ? add_header(gathering, path) : NULL;
    if (!name) {
        buffer_printf(out, "%s", spelt);
        return !path;
    }
    buffer_printf(out, "\"");
    bool is_beneath = text_starts_with(name, there);
    for (const char *at = there; !is_beneath && (at = strchr(at, '/')); at++)
        buffer_printf(out, "../");
    buffer_printf(out, "%s\"", name + (is_beneath ? strlen(there) : 0));
    return true;
}

/* Old files have Latin-1 in their comments. */
static json_t *as_json(struct buffer *text, const char *path)
{
    if (!is_utf8(buffer_text(text)))
        text_make_comments_plain(text->data, text->size);
    json_t *string = json_string(buffer_text(text));
    if (!string)
        log_error("%s is not UTF-8 text; save it as that", path);
    return string;
}

static json_t *read_text(struct gathering *gathering, struct place place, const struct buffer *text)
{
    const char *at = buffer_text(text);
    if (strlen(at) < text->size) {
        log_error("%s is not UTF-8 text; save it as that", place.path);
        return NULL;
    }
    AUTO_BUFFER struct buffer out = {0};
    for (at += text_bom_length(at); *at;) {
        const char *name = included_name(at);
        if (name) {
            AUTO_FREE char *spelt = xstrndup(name, strcspn(name + 1, "\">") + 2);
            buffer_append(&out, at, name - at);
            if (!follow(gathering, place, spelt, &out))
                return NULL;
            at = name + strlen(spelt);
        }
        size_t length = strcspn(at, "\n");
        length += at[length] != '\0';
        buffer_append(&out, at, length);
        at += length;
    }
    return as_json(&out, place.path);
}

json_t *source_with_headers(const char *path, const struct buffer *text, const json_t *flags)
{
    struct place place = {path ? path : "the source", ""};
    AUTO_FREE char *folder = folder_of(place.path);
    AUTO_FREE char *real = realpath(*folder ? folder : ".", NULL);
    AUTO_FREE char *root = xasprintf("%s/", real ? real : "/");
    AUTO_JSON json_t *names = json_object(), *files = json_object();
    struct gathering gathering = {root, flags, names, files, text->size};
    json_t *source = read_text(&gathering, place, text);
    return json_pack("{so sO*}", "source", source, "files", json_object_size(files) ? files : NULL);
}
