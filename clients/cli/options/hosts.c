#include "options/hosts.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "config.h"
#include "util/lines.h"
#include "util/tempfile.h"
#include "util/words.h"

enum {
    MAX_FILE_BYTES = 1 << 20,
    QUOTED_SEMICOLON = '\n', /* stands in for one, since inih would take it for a comment */
};

struct hosts_file {
    const char *path;
    struct lines lines;
    json_t *hosts, *host; /* by name, and the one being read */
    int host_line, error_line;
    const char *error;
    bool holds_token;
};

/* Keeps the first error. No message quotes the file, since any part of it may be a token. */
static void require(struct hosts_file *file, bool condition, int line, const char *detail)
{
    if (!condition && !file->error) {
        file->error = detail;
        file->error_line = line;
    }
}

static const char *home(void)
{
    const char *folder = getenv("HOME");
    return folder ? folder : "";
}

static char *file_path(void)
{
    const char *folder = getenv("XDG_CONFIG_HOME");
    return folder && *folder == '/' ? xasprintf("%s/uop/hosts", folder)
                                    : xasprintf("%s/.config/uop/hosts", home());
}

/* A comment starts a line, or follows white space outside quotes. inih knows no quotes. */
static char *without_comment(char *line)
{
    char quote = 0;
    for (char *at = line; *at; at++) {
        bool starts_word = at == line || isblank((unsigned char)at[-1]);
        if (quote) {
            quote = *at == quote ? '\0' : quote;
            *at = *at == ';' ? (char)QUOTED_SEMICOLON : *at;
        } else if (strchr("\"'", *at) && (starts_word || at[-1] == '=')) {
            quote = *at;
        } else if (strchr("#;", *at) && starts_word) {
            *at = '\0';
            break;
        }
    }
    return text_trim(line);
}

static void end_host(struct hosts_file *file)
{
    require(file, !file->host || json_object_get(file->host, "address"), file->host_line,
            "this host has no address; add address = ...");
    require(file,
            !json_object_get(file->host, "token") || !json_object_get(file->host, "token-file"),
            file->host_line, "give this host token or token-file, not both");
}

/* inih does not report a heading, so it would hide an empty or a repeated host. */
static void begin_host(struct hosts_file *file, const char *heading)
{
    end_host(file);
    AUTO_FREE char *inside = xstrndup(heading + 1, strcspn(heading + 1, "]"));
    bool is_closed = strlen(inside) + 2 == strlen(heading);
    const char *name = to_lower(text_trim(inside));
    int line = file->host_line = file->lines.number;
    require(file, is_closed && is_word(name, "._-"), line,
            "write a name as [skx], of letters, digits and . _ -");
    require(file, !json_object_get(file->hosts, name), line, "an earlier host has this name");
    json_object_set_new_nocheck(file->hosts, name, file->host = json_object());
}

/* Gives inih each line without its indentation, which it would take for a continued value. */
static char *read_line(char *line, int size, void *data)
{
    struct hosts_file *file = data;
    char *text = file->error ? NULL : lines_next(&file->lines);
    if (!text)
        return NULL;
    text = without_comment(text);
    if (*text == '[')
        begin_host(file, text);
    require(file, snprintf(line, (size_t)size, "%s", text) < size, file->lines.number,
            "the line is too long");
    return line;
}

/* A path is taken from the file's folder, wherever the command runs. */
static json_t *resolve_value(const struct hosts_file *file, const char *key, const char *value)
{
    bool is_path = strcmp(key, "token-file") == 0 || strcmp(key, "ca-cert") == 0 ||
                   (strcmp(key, "address") == 0 && !strstr(value, "://"));
    if (!is_path || *value == '/')
        return json_string(value);
    if (text_starts_with(value, "~/"))
        return json_sprintf("%s%s", home(), value + 1);
    return json_sprintf("%.*s/%s", (int)(strrchr(file->path, '/') - file->path), file->path, value);
}

static int add_setting(void *data, const char *section, const char *name, const char *text)
{
    (void)section;
    struct hosts_file *file = data;
    size_t length = strlen(text);
    size_t quotes = length > 1 && strchr("\"'", *text) && text[length - 1] == *text;
    AUTO_FREE char *key = to_lower(replace_all(xstrdup(name), '_', '-'));
    AUTO_FREE char *value =
        replace_all(xstrndup(text + quotes, length - 2 * quotes), QUOTED_SEMICOLON, ';');
    int line = file->lines.number;
    require(file, is_one_of(key, "address", "token", "token-file", "ca-cert", "ssh-program"), line,
            "the keys are address, token, token-file, ca-cert and ssh-program");
    require(file, file->host, line, "put a host's name, such as [skx], before its settings");
    require(file, !json_object_get(file->host, key), line, "this host has this key already");
    require(file, *value, line, "the value is missing");
    require(file, strcmp(key, "address") != 0 || strchr(value, '/'), line,
            "an address is a socket's path, https://HOST:PORT or ssh://HOST");
    require(file, json_object_set_new(file->host, key, resolve_value(file, key, value)) == 0, line,
            "it is not UTF-8 text; save it as that");
    file->holds_token |= strcmp(key, "token") == 0;
    return true;
}

static void parse(struct hosts_file *file)
{
#if HAVE_DECL_INI_MAX_LINE
    ini_max_line = 2 * PATH_MAX;
#endif
    int bad_line = ini_parse_stream(read_line, file, add_setting, file);
    if (bad_line && bad_line < file->lines.number) /* inih reads on after it */
        file->error = NULL;
    require(file, !bad_line, bad_line, "write [NAME], or KEY = VALUE");
    require(file, !file->lines.error, file->lines.number + 1, file->lines.error);
    end_host(file);
    lines_free(&file->lines);
}

/* The hosts by name. A missing file names none. */
static json_t *load(const char *path)
{
    AUTO_FILE FILE *stream = fopen(path, "re");
    AUTO_JSON json_t *hosts = json_object();
    struct hosts_file file = {.path = path, .lines.file = stream, .hosts = hosts};
    struct stat status;
    if (!stream && (errno == ENOENT || errno == ENOTDIR))
        return TAKE(hosts);
    if (!stream || fstat(fileno(stream), &status) < 0) {
        log_error("cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    if (status.st_size > MAX_FILE_BYTES) {
        log_error("%s is over the limit of 1 MiB", path);
        return NULL;
    }
    parse(&file);
    if (file.error)
        log_error("%s, line %d: %s", path, file.error_line, file.error);
    else if (file.holds_token && status.st_mode & (S_IRWXG | S_IRWXO))
        log_error("%s holds a token, and is open to other users; run chmod 600 on it", path);
    else
        return TAKE(hosts);
    return NULL;
}

static void refuse_name(const char *word, const char *path, json_t *hosts)
{
    struct suggestion suggestion = {.word = word};
    const char *name;
    json_t *host;
    json_object_foreach (hosts, name, host) {
        suggestion_offer(&suggestion, name);
    }
    if (suggestion.best)
        log_error("%s names no host %s; did you mean %s?", path, word, suggestion.best);
    else
        log_error("there is no socket %s; for another machine, give ssh://HOST or "
                  "https://HOST:PORT, or name it in %s",
                  word, path);
}

json_t *hosts_look_up(const char *word)
{
    AUTO_FREE char *path = file_path(), *name = to_lower(xstrdup(word));
    AUTO_JSON json_t *hosts = strchr(word, '/') ? json_object() : load(path);
    if (!hosts || json_object_get(hosts, name))
        return json_incref(json_object_get(hosts, name));
    if (strchr(word, '/') || access(word, F_OK) == 0)
        return json_pack("{so}", "address", json_string_nocheck(word));
    refuse_name(word, path, hosts);
    return NULL;
}

const char *hosts_given(const struct connection_options *options)
{
    const char *given = options->host ? options->host : getenv("UOP_HOST");
    return given && *given ? given : DEFAULT_SOCKET;
}

/* A socket's path may hold a comma. */
bool hosts_are_several(const struct connection_options *options)
{
    const char *given = hosts_given(options);
    return !options->local && strchr(given, ',') && access(given, F_OK) < 0;
}
