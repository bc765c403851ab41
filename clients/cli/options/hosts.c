#include "options/hosts.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/lines.h"
#include "util/tempfile.h"

enum {
    MAX_FILE_BYTES = 1 << 20
};

static const char *const keys[] = {"address", "token", "token-file", "ca-cert", "ssh-program"};

struct reading {
    const char *path;
    struct lines lines;
    json_t *hosts;
    json_t *host; /* the one being read */
    int host_line;
    bool holds_token;
};

/* No message quotes the file, since any part of it may be a misplaced token. */
static bool fault(const struct reading *reading, int line, const char *detail)
{
    log_error("%s, line %d: %s", reading->path, line, detail);
    return false;
}

static bool fault_here(const struct reading *reading, const char *detail)
{
    return fault(reading, reading->lines.number, detail);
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

static char *lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = isascii(*at) ? (char)tolower(*at) : *at;
    return text;
}

static bool is_name(const char *word)
{
    for (const char *at = word; *at; at++)
        if (!(isascii(*at) && isalnum(*at)) && !strchr("._-", *at))
            return false;
    return *word;
}

/* A comment starts a line, or follows white space outside quotes. */
static char *without_comment(char *line)
{
    char quote = 0;
    for (char *at = line; *at; at++) {
        bool starts_word = at == line || isblank((unsigned char)at[-1]);
        if (quote) {
            quote = *at == quote ? '\0' : quote;
        } else if (strchr("\"'", *at) && (starts_word || at[-1] == '=')) {
            quote = *at;
        } else if (strchr("#;", *at) && starts_word) {
            *at = '\0';
            break;
        }
    }
    return text_trim(line);
}

static char *without_quotes(char *value)
{
    size_t length = strlen(value);
    if (length < 2 || !strchr("\"'", *value) || value[length - 1] != *value)
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

static bool end_host(const struct reading *reading)
{
    const json_t *host = reading->host;
    if (host && !json_object_get(host, "address"))
        return fault(reading, reading->host_line, "this host has no address; add address = ...");
    if (json_object_get(host, "token") && json_object_get(host, "token-file"))
        return fault(reading, reading->host_line, "give this host token or token-file, not both");
    return true;
}

static bool begin_host(struct reading *reading, char *line)
{
    if (!end_host(reading))
        return false;
    bool is_closed = text_ends_with(line, "]");
    line[strlen(line) - 1] = '\0';
    const char *name = is_closed ? lower(text_trim(line + 1)) : "";
    if (!is_name(name))
        return fault_here(reading, "write a name as [skx], of letters, digits and . _ -");
    if (json_object_get(reading->hosts, name))
        return fault_here(reading, "an earlier host has this name");
    reading->host = json_object();
    reading->host_line = reading->lines.number;
    return json_object_set_new(reading->hosts, name, reading->host) == 0;
}

static const char *find_key(char *word)
{
    for (char *underscore; (underscore = strchr(word, '_'));)
        *underscore = '-';
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcasecmp(word, keys[i]) == 0)
            return keys[i];
    return NULL;
}

/* A path is taken from the file's folder, wherever the command runs. */
static json_t *read_value(const struct reading *reading, const char *key, const char *value)
{
    bool is_path = strcmp(key, "token-file") == 0 || strcmp(key, "ca-cert") == 0 ||
                   (strcmp(key, "address") == 0 && !strstr(value, "://"));
    if (!is_path || *value == '/')
        return json_string(value);
    if (text_starts_with(value, "~/"))
        return json_sprintf("%s%s", home(), value + 1);
    int folder_length = (int)(strrchr(reading->path, '/') - reading->path);
    return json_sprintf("%.*s/%s", folder_length, reading->path, value);
}

static bool read_setting(struct reading *reading, char *line)
{
    const char *key = find_key(text_trim(strsep(&line, "=")));
    if (!line)
        return fault_here(reading, "write [NAME], or KEY = VALUE");
    if (!key)
        return fault_here(reading,
                          "the keys are address, token, token-file, ca-cert and ssh-program");
    if (!reading->host)
        return fault_here(reading, "put a host's name, such as [skx], before its settings");
    if (json_object_get(reading->host, key))
        return fault_here(reading, "this host has this key already");
    const char *value = without_quotes(text_trim(line));
    if (!*value)
        return fault_here(reading, "the value is missing");
    if (strcmp(key, "address") == 0 && !strchr(value, '/'))
        return fault_here(reading,
                          "an address is a socket's path, https://HOST:PORT or ssh://HOST");
    reading->holds_token |= strcmp(key, "token") == 0;
    return json_object_set_new(reading->host, key, read_value(reading, key, value)) == 0 ||
           fault_here(reading, "it is not UTF-8 text; save it as that");
}

static bool read_hosts(struct reading *reading)
{
    for (char *line; (line = lines_next(&reading->lines));) {
        line = without_comment(line);
        if (*line && !(*line == '[' ? begin_host : read_setting)(reading, line))
            return false;
    }
    if (reading->lines.fault)
        return fault(reading, reading->lines.number + 1, reading->lines.fault);
    return end_host(reading);
}

/* By name. A missing file names none. */
static json_t *load(const char *path)
{
    AUTO_FILE FILE *file = fopen(path, "re");
    struct stat status;
    if (!file && (errno == ENOENT || errno == ENOTDIR))
        return json_object();
    if (!file || fstat(fileno(file), &status) < 0) {
        log_error("cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    if (status.st_size > MAX_FILE_BYTES) {
        log_error("%s is over the limit of 1 MiB", path);
        return NULL;
    }
    AUTO_JSON json_t *hosts = json_object();
    struct reading reading = {.path = path, .lines.file = file, .hosts = hosts};
    bool is_sound = read_hosts(&reading);
    buffer_free(&reading.lines.text);
    if (is_sound && reading.holds_token && status.st_mode & (S_IRWXG | S_IRWXO)) {
        log_error("%s holds a token, and is open to other users; run chmod 600 on it", path);
        return NULL;
    }
    return is_sound ? TAKE(hosts) : NULL;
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
    AUTO_FREE char *path = file_path(), *name = lower(xstrdup(word));
    AUTO_JSON json_t *hosts = strchr(word, '/') ? json_object() : load(path);
    if (!hosts || json_object_get(hosts, name))
        return json_incref(json_object_get(hosts, name));
    if (strchr(word, '/') || access(word, F_OK) == 0)
        return json_pack("{so}", "address", json_string_nocheck(word));
    refuse_name(word, path, hosts);
    return NULL;
}

const char *hosts_given(const struct arguments *arguments)
{
    const char *given = arguments->host ? arguments->host : getenv("UOP_HOST");
    return given && *given ? given : DEFAULT_SOCKET;
}

/* A socket's path may hold a comma. */
bool hosts_are_several(const struct arguments *arguments)
{
    const char *given = hosts_given(arguments);
    return !arguments->local && strchr(given, ',') && access(given, F_OK) < 0;
}
