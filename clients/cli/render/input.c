#include "render/input.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "render/choices.h"
#include "util/print.h"
#include "util/words.h"

enum {
    MAX_SNIPPET_BYTES = 2 << 20
};

enum exit_status input_read_file(struct input *input, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    input->name = is_stdin ? "standard input" : path;
    input->path = is_stdin ? NULL : path;
    input->kind = is_stdin ? CODE_ASSEMBLY : code_kind_of(path);
    if (input->kind == CODE_OBJECT || input->kind == CODE_LIBRARY)
        return EXIT_DONE;
    AUTO_CLOSE int fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    int status = fd < 0 ? -errno : buffer_read(&input->text, fd, MAX_SNIPPET_BYTES);
    if (text_starts_with(buffer_text(&input->text), ELFMAG))
        return usage_error("%s is a binary; save it as a file, and give its path", input->name);
    if (status == -EFBIG)
        return usage_error("%s is over the limit of %d bytes", input->name, MAX_SNIPPET_BYTES);
    if (status < 0)
        return usage_error("cannot read %s: %s", input->name, strerror(-status));
    return input->text.size ? EXIT_DONE : usage_error("%s holds no snippet", input->name);
}

/* An instruction with operands has a space, and one without has no dot or slash. */
static bool names_file(const char *word)
{
    bool spaced = strpbrk(word, " \t\n;");
    return strcmp(word, "-") == 0 || (strpbrk(word, "./") && (!spaced || access(word, F_OK) == 0));
}

enum exit_status input_read_word(struct input *input, const char *word, const char *name)
{
    if (names_file(word))
        return input_read_file(input, word);
    input->name = name;
    buffer_printf(&input->text, "%s", word);
    return EXIT_DONE;
}

json_t *input_string(const struct buffer *text)
{
    size_t mark = text_bom_length(buffer_text(text));
    AUTO_BUFFER struct buffer copy = {0};
    buffer_append(&copy, buffer_text(text) + mark, text->size - mark);
    if (strlen(copy.data) < copy.size || !is_utf8(copy.data))
        text_make_comments_plain(copy.data, copy.size);
    return strlen(copy.data) < copy.size ? NULL : json_string(copy.data);
}

static json_t *fields_of_code(const struct input *input, struct request_options *options)
{
    if (input->kind != CODE_ASSEMBLY)
        return code_fields(input->kind, input->path, &input->text, options);
    if (!input->text.size && json_object_get(options->fields, "call")) /* the host's function */
        return json_object();
    if (json_object_get(options->fields, "language") ||
        (!input->path && json_object_get(options->fields, "compiler")))
        return code_fields(CODE_C, input->path, &input->text, options);
    json_t *fields = json_pack("{so}", options->hex ? "hex" : "asm", input_string(&input->text));
    if (!fields)
        log_error("%s is not UTF-8 text; save it as that", input->name);
    return fields;
}

json_t *input_request(const struct input *input, struct request_options *options, const char *mode)
{
    json_t *request = fields_of_code(input, options);
    if (request) {
        json_object_set_new(request, "mode", json_string(mode));
        json_object_update(request, options->fields);
    }
    return request;
}

static void quote_line(const struct buffer *input, int line)
{
    const char *text = buffer_text(input), *end = text + input->size;
    for (int number = 1; number < line && text < end; text++)
        number += *text == '\n' || (*text == '\r' && text[1] != '\n');
    AUTO_FREE char *quoted = xasprintf("%.*s", (int)strcspn(text, "\r\n"), text);
    print_line_to(stderr, "%6d | %.200s", line, text_trim(quoted));
}

static void print_refusal_to_guess(const json_t *error, const struct input *input)
{
    const json_t *choices = json_object_get(error, "choices");
    const char *kind = json_text(json_array_get(choices, 0), "kind", "region");
    const char *detail = json_text(error, "detail", "");
    log_error("%s: %.*s", input->name, (int)strcspn(detail, ";"), detail);
    print_choices(stderr, choices);
    const char *option = strcmp(kind, "loop") == 0 ? "--loop" : "--region";
    if (json_array_size(choices) && json_object_get(error, "side"))
        fprintf(stderr, "Pick A's and then B's, by number or name, as in: %s 1 %s 2\n", option,
                option);
    else if (json_array_size(choices))
        fprintf(stderr, "Pick one by its number or name, as in: %s 1\n", option);
}

static void print_other_errors(const json_t *others, const struct input *input)
{
    for (size_t i = 0; i < json_array_size(others); i++) {
        const json_t *other = json_array_get(others, i);
        int line = (int)number_in(other, "line");
        log_error("%s, line %d: %s", input->name, line, json_text(other, "detail", ""));
        if (input->text.size)
            quote_line(&input->text, line);
    }
}

void print_failure(const json_t *error, const struct input *input)
{
    if (json_object_get(error, "choices")) {
        print_refusal_to_guess(error, input);
        return;
    }
    int line = (int)number_in(error, "line");
    AUTO_BUFFER struct buffer message = {0};
    if (line)
        buffer_printf(&message, "%s, line %d: ", input->name, line);
    else if (json_object_get(error, "offset"))
        buffer_printf(&message, "offset %d: ", (int)number_in(error, "offset"));
    buffer_printf(&message, "%s [%s", json_text(error, "detail", ""), json_text(error, "code", ""));
    if (json_object_get(error, "signal"))
        buffer_printf(&message, ", %s", json_text(error, "signal", ""));
    if (json_object_get(error, "address"))
        buffer_printf(&message, " at %s", json_text(error, "address", ""));
    log_error("%s]", message.data);
    if (line && input->text.size)
        quote_line(&input->text, line);
    print_other_errors(json_object_get(error, "others"), input);
}
