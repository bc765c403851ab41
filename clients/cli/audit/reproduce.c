/* The shell command that repeats a measurement. */
#include <string.h>

#include "audit/audit.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "util/print.h"

static bool is_printable(char letter)
{
    return letter >= ' ' && letter <= '~';
}

static bool is_all_printable(const char *text)
{
    while (is_printable(*text))
        text++;
    return !*text;
}

/* With `for_printf`, as its %b reads it. */
static void add_quoted(struct buffer *line, const char *text, bool for_printf)
{
    buffer_printf(line, "'");
    for (; *text; text++) {
        if (*text == '\'')
            buffer_printf(line, "'\\''");
        else if (for_printf && strchr("\\\n\t", *text))
            buffer_printf(line, "\\%c", *text == '\n' ? 'n' : *text == '\t' ? 't' : '\\');
        else if (!is_printable(*text))
            buffer_printf(line, "\\0%03o", (unsigned char)*text);
        else
            buffer_append(line, text, 1);
    }
    buffer_printf(line, "'");
}

static void add_word(struct buffer *line, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:,@";
    buffer_printf(line, " ");
    if (*word && !word[strspn(word, plain)]) {
        buffer_printf(line, "%s", word);
    } else if (is_all_printable(word)) {
        add_quoted(line, word, false);
    } else {
        buffer_printf(line, "\"$(printf %%b ");
        add_quoted(line, word, true);
        buffer_printf(line, ")\"");
    }
}

static void add_option(struct buffer *line, const char *name, const char *value)
{
    if (value) {
        buffer_printf(line, " --%s", name);
        add_word(line, value);
    }
}

static void add_daemon(struct buffer *line, const struct connection_options *options)
{
    add_option(line, "host", options->host);
    add_option(line, "token-file", options->token_file);
    add_option(line, "ca-cert", options->ca_cert);
    if (options->local)
        add_word(line, "--local");
    for (size_t i = 0; i < options->daemon_option_count; i++)
        add_word(line, options->daemon_options[i]);
}

static void add_model(struct buffer *line, const json_t *fields)
{
    add_word(line, "--predict");
    add_option(line, "engine", json_text(fields, "engine", NULL));
    add_option(line, "cpu", json_text(fields, "cpu", NULL));
    if (json_is_true(json_object_get(fields, "aliasing")))
        add_word(line, "--aliasing");
    const char *name;
    json_t *size;
    json_object_foreach (json_object_get(fields, "pipeline"), name, size) {
        AUTO_FREE char *setting = xasprintf("%s=%lld", name, (long long)json_integer_value(size));
        add_option(line, "pipeline", setting);
    }
}

/* The fields that bear on the result, but for the code and its state. */
static void add_settings(struct buffer *line, const json_t *request)
{
    static const char *const options[][2] = {
        {"syntax", "syntax"},      {"region", "region"},       {"loop_body", "loop-body"},
        {"setup", "setup"},        {"denormals", "denormals"}, {"repetition", "repetition"},
        {"unroll", "unroll"},      {"align", "align"},         {"core", "core"},
        {"core_type", "core-type"}};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const json_t *value = json_object_get(request, options[i][0]);
        AUTO_FREE char *text = json_is_null(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY);
        add_option(line, options[i][1], json_is_string(value) ? json_string_value(value) : text);
    }
}

static void add_code(struct buffer *line, const struct job_fields *job)
{
    const json_t *request = job->request, *input = job->input;
    const char *text = json_text(request, "asm", NULL), *file = json_text(input, "file", NULL);
    if (text && file && !json_object_get(input, "line")) {
        add_option(line, "file", file);
        return;
    }
    if (!text)
        add_word(line, "--hex");
    const char *code = text ? text : json_text(request, "hex", job->hex);
    if (*code == '-')
        add_word(line, "--");
    add_word(line, code);
}

/* For `parameters`, and since not all that `registers` and `memory` can say is an option. */
static void pipe_request(struct buffer *line, const json_t *request, const char *mode)
{
    static const char *const of_model[] = {"predict", "cpu", "pipeline", "aliasing", "timeline"};
    AUTO_JSON json_t *own = json_copy((json_t *)request);
    for (size_t i = 0; i < COUNT_OF(of_model); i++)
        json_object_del(own, of_model[i]);
    json_object_set_new(own, "mode", json_string(mode));
    AUTO_FREE char *text = json_dumps(own, JSON_COMPACT | JSON_ENSURE_ASCII);
    buffer_printf(line, "printf '%%s\\n'");
    add_word(line, text);
    buffer_printf(line, " | ");
}

char *reproduce(const struct audit *audit, const struct row *row, enum mode asked)
{
    const json_t *request = row->form ? NULL : row->job->request;
    const char *form = row->form, *mode = asked ? mode_names[asked] : NULL;
    bool has_state = json_object_size(json_object_get(request, "registers")) ||
                     json_object_size(json_object_get(request, "parameters")) ||
                     json_array_size(json_object_get(request, "memory"));
    AUTO_BUFFER struct buffer line = {0};
    if (has_state)
        pipe_request(&line, request, mode);
    buffer_printf(&line, "uop %s", has_state ? "batch" : "measure");
    add_daemon(&line, audit->client->options);
    add_model(&line, audit->model_fields);
    if (form) {
        add_settings(&line, audit->measure_fields);
        add_option(&line, "mode", mode);
        add_option(&line, "instruction", form);
    } else if (!has_state) {
        add_settings(&line, request);
        add_option(&line, "mode", mode);
        add_code(&line, row->job);
    }
    return xstrdup(buffer_text(&line));
}
