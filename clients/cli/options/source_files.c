#include "options/source_files.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "options/headers.h"

enum {
    MAX_OBJECT_MIB = 256
};

static bool has_ending(const char *path, const char *const *endings)
{
    while (*endings && !text_ends_with(path, *endings))
        endings++;
    return *endings;
}

static bool is_binary(const char *path)
{
    char magic[SELFMAG];
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    return read(fd, magic, SELFMAG) == SELFMAG &&
           (memcmp(magic, ELFMAG, SELFMAG) == 0 ||
            has_ending(path, (const char *[]){".o", ".a", ".so", ".obj", ".dll", ".dylib", NULL}));
}

enum code_kind code_kind_of(const char *path)
{
    if (has_ending(path, (const char *[]){".c", ".h", NULL}))
        return CODE_C;
    if (has_ending(path,
                   (const char *[]){".cc", ".cpp", ".cxx", ".c++", ".C", ".hpp", ".hh", NULL}))
        return CODE_CPP;
    struct stat file;
    if (stat(path, &file) == 0)
        return S_ISREG(file.st_mode) && is_binary(path) ? CODE_OBJECT : CODE_ASSEMBLY;
    bool is_library = text_starts_with(path, "lib") && !strchr(path, '/') &&
                      (text_ends_with(path, ".so") || strstr(path, ".so."));
    return is_library ? CODE_LIBRARY : CODE_ASSEMBLY;
}

static json_t *object_fields(const char *path, struct uploads *uploads)
{
    struct stat file;
    if (stat(path, &file) == 0 && file.st_size > (off_t)MAX_OBJECT_MIB << 20) {
        log_error("%s is over the limit of %d MiB; strip it", path, MAX_OBJECT_MIB);
        return NULL;
    }
    const struct upload *upload = uploads_add(uploads, path, 0);
    return upload ? json_pack("{s{ss}}", "object", "file", upload->hash) : NULL;
}

json_t *code_fields(enum code_kind kind, const char *path, const struct buffer *text,
                    struct request_options *options)
{
    if (kind == CODE_OBJECT)
        return object_fields(path, &options->uploads);
    if (kind == CODE_LIBRARY)
        return json_pack("{s{so}}", "object", "library", json_printable(path));
    AUTO_JSON json_t *flags = json_array();
    json_array_extend(flags, json_object_get(options->fields, "flags"));
    json_array_extend(flags, json_object_get(options->second_fields, "flags"));
    json_t *fields = source_with_headers(path, text, flags);
    if (fields && kind == CODE_CPP && !json_object_get(options->fields, "language"))
        json_object_set_new(fields, "language", json_string("c++"));
    return fields;
}

/* Splits at spaces that are outside quotes, as a shell does. NULL if the text is malformed. */
static json_t *split_words(const char *text)
{
    AUTO_JSON json_t *words = json_array();
    for (const char *at = text; *(at += strspn(at, " \t\r\n"));) {
        AUTO_BUFFER struct buffer word = {0};
        char quote = 0;
        for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
            if (quote ? *at == quote : *at == '"' || *at == '\'') {
                quote = (char)(quote ? 0 : *at);
                continue;
            }
            at += *at == '\\' && quote != '\'' && at[1];
            buffer_append(&word, at, 1);
        }
        if (quote || json_array_append_new(words, json_string(buffer_text(&word))) < 0)
            return NULL;
    }
    return TAKE(words);
}

/* What is left out is null, so that B gets the default and not A's. */
bool set_compiler_fields(const struct given_option *option)
{
    const struct request_options *request = option->target;
    if (json_object_get(request->second_fields, "compiler"))
        return refuse("give --cc once, or for 'uop compare' twice");
    AUTO_JSON json_t *words = split_words(option->value);
    const char *first = json_string_value(json_array_get(words, 0));
    if (!first)
        return refuse("--cc takes a compiler, its flags or both, such as 'gcc -O3'");
    json_t *fields =
        json_object_get(request->fields, "compiler") ? request->second_fields : request->fields;
    json_object_set_new(fields, "compiler", *first == '-' ? json_null() : json_string(first));
    if (*first != '-')
        json_array_remove(words, 0);
    json_object_set(fields, "flags", json_array_size(words) ? words : json_null());
    return true;
}
