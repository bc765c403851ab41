#include "request/source_fields.h"

#include <gnutls/gnutls.h>
#include <string.h>

#include "compile/object_file.h"
#include "snippet/snippet.h"

enum {
    MAX_PATH_BYTES = 200,
    MAX_FLAG_BYTES = 1024,
};

static const char INVALID[] = "invalid_field";

static json_t *given(const json_t *document, const char *name)
{
    json_t *value = json_object_get(document, name);
    return json_is_null(value) ? NULL : value;
}

/* So that it names a file within the compiler's folder, and no file has two names. */
static bool is_plain_path(const char *path)
{
    AUTO_FREE char *enclosed = xasprintf("/%s/", path);
    return strlen(path) <= MAX_PATH_BYTES && !strstr(enclosed, "//") && !strstr(enclosed, "/./") &&
           !strstr(enclosed, "/../") && !strstr(path, MAIN_SOURCE_NAME);
}

static bool check_files(json_t *files, struct error *error)
{
    if (!json_is_object(files))
        return error_set(error, INVALID, "`files` must be such as {\"util.h\": \"...\"}");
    if (json_object_size(files) > MAX_HEADER_FILES)
        return error_set(error, "too_large", "`files` may hold up to %d files", MAX_HEADER_FILES);
    const char *path;
    json_t *text;
    json_object_foreach (files, path, text) {
        if (!is_plain_path(path))
            return error_set(error, INVALID,
                             "\"%.100s\" in `files` must be a relative path of up to %d bytes, "
                             "without . or .. as a part",
                             path, MAX_PATH_BYTES);
        if (!json_is_string(text))
            return error_set(error, INVALID, "\"%.100s\" in `files` must be a string", path);
    }
    return true;
}

static bool check_flags(const json_t *flags, struct error *error)
{
    if (json_array_size(flags) > MAX_FLAGS)
        return error_set(error, "too_large", "`flags` may hold up to %d flags", MAX_FLAGS);
    bool valid = json_is_array(flags);
    for (size_t i = 0; valid && i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        valid = flag && *flag && strlen(flag) <= MAX_FLAG_BYTES && !strpbrk(flag, "\r\n");
    }
    return valid || error_set(error, INVALID,
                              "`flags` must be a list such as [\"-O3\", \"-ffast-math\"], each on "
                              "one line of up to %d bytes",
                              MAX_FLAG_BYTES);
}

static bool read_source(json_t *document, struct source_code *source, struct error *error)
{
    const json_t *text = given(document, "source"), *compiler = given(document, "compiler");
    const char *language = given(document, "language") ? json_text(document, "language", "") : "c";
    *source = (struct source_code){json_string_value(text), strcmp(language, "c++") == 0,
                                   json_string_value(compiler), given(document, "files"),
                                   given(document, "flags")};
    if (text && !source->text)
        return error_set(error, INVALID, "`source` must be a string");
    if (json_string_length(text) > MAX_TEXT_BYTES)
        return error_set(error, "too_large", "`source` may be up to %d bytes long", MAX_TEXT_BYTES);
    if (!source->is_cpp && strcmp(language, "c") != 0)
        return error_set(error, INVALID, "`language` must be \"c\" or \"c++\"");
    if (compiler && !source->compiler)
        return error_set(error, INVALID, "`compiler` must be a name such as \"gcc\"");
    return (!source->files || check_files(source->files, error)) &&
           (!source->flags || check_flags(source->flags, error));
}

static bool read_base64(const json_t *value, struct object_file *object, struct error *error)
{
    gnutls_datum_t text = {(unsigned char *)json_string_value(value), json_string_length(value)};
    gnutls_datum_t bytes = {0};
    if (!text.size || gnutls_base64_decode2(&text, &bytes) < 0)
        return error_set(error, INVALID, "`object` is not base64");
    buffer_append(&object->sent, bytes.data, bytes.size);
    gnutls_free(bytes.data);
    return object_file_use_sent(object, error);
}

static bool read_object(const json_t *value, struct object_file *object, struct error *error)
{
    if (json_is_string(value))
        return read_base64(value, object, error);
    object->library = json_text(value, "library", NULL);
    if (json_object_size(value) != 1 ||
        !(object->library || sha256_read(json_text(value, "file", ""), object->hash)))
        return error_set(error, INVALID,
                         "`object` must be base64, {\"file\": SHA-256} or {\"library\": name}");
    return !object->library || object_file_open_library(object, error);
}

/* A batch's defaults may give the source's other fields to items that have no use for them, so
 * those are checked but allowed without it. */
bool source_fields_read(json_t *document, struct source_code *source, struct object_file *object,
                        struct error *error)
{
    const json_t *file = given(document, "object");
    return read_source(document, source, error) && (!file || read_object(file, object, error));
}
