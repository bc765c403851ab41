#include "snippet/nasm.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sandbox/tool.h"
#include "snippet/object_text.h"
#include "snippet/paste.h"
#include "snippet/statement.h"
#include "snippet/words.h"

enum {
    MAX_WARNINGS = 8
};

static const char FAILED[] = "assembly_error";

struct input {
    struct buffer text;
    int *lines; /* the user's number for each line of the text */
    size_t line_count;
};

static void input_free(struct input *input)
{
    buffer_free(&input->text);
    free(input->lines);
}

static void end_line(struct input *input, int number)
{
    buffer_append(&input->text, "\n", 1);
    *APPEND(input->lines, input->line_count) = number;
}

static void mark_line(struct input *input, const char *start, int number)
{
    buffer_printf(&input->text, NASM_OWN_PREFIX LINE_SYMBOL_PREFIX "%d:", number);
    end_line(input, number);
    if (statement_likeness(start) != SURELY_ASSEMBLY)
        return;
    buffer_printf(&input->text, NASM_OWN_PREFIX LANDING_SYMBOL_PREFIX "%d_0:", number);
    end_line(input, number);
}

/* Each reads ".equiv NAME, VALUE;". */
static void write_definitions(struct input *input, const char *definitions)
{
    for (const char *at = definitions; (at = strstr(at, ".equiv "));) {
        const char *name = past_name(at), *value = past_name(name) + 1;
        at = strchrnul(value, ';');
        buffer_printf(&input->text, "$%.*s equ %.*s", name_length(name), name, (int)(at - value),
                      value);
        end_line(input, 0);
    }
}

/* Inside a macro or a repeat, a label would be defined many times. */
static void write_input(struct input *input, const char *text)
{
    int number = 1, depth = 0;
    bool continues = false;
    for (const char *line = text; *line; line = line_after(line), number++) {
        const char *start = past_blanks(line), *end = strchr(line, '\n');
        if (depth <= 0 && !continues && start < end)
            mark_line(input, start, number);
        if (*start == '%')
            depth += name_is(start + 1, "macro imacro rmacro irmacro rep") -
                     name_is(start + 1, "endmacro endm endrep");
        buffer_append(&input->text, line, end - line);
        end_line(input, number);
        continues = end > line && end[-1] == '\\';
    }
}

/* Complaints read "FILE:LINE: kind: message", or lack the line. */
static int line_of(const char *complaint, const struct input *input)
{
    size_t number = strtoul(strchr(complaint, ':') + 1, NULL, 10);
    return number >= 1 && number <= input->line_count ? input->lines[number - 1] : 0;
}

static bool read_complaints(char *complaints, const struct input *input, struct notes *warnings,
                            struct error *error)
{
    int errors = 0;
    for (char *rest = complaints, *complaint; (complaint = strsep(&rest, "\n"));) {
        const char *kind = strstr(complaint, ": warning: ");
        if (kind && warnings->count < MAX_WARNINGS)
            notes_add(warnings, "assembler_warning", "line %d: %s", line_of(complaint, input),
                      kind + strlen(": warning: "));
        if (kind ||
            !((kind = strstr(complaint, ": error: ")) || (kind = strstr(complaint, ": fatal: "))))
            continue;
        const char *message = strchr(kind + 1, ':') + 2;
        /* One message for all, or it would tell which of the server's files exist. */
        if (strstr(message, "include file") || strstr(message, "`incbin'"))
            message =
                "the assembler can read no files; paste in what %include or incbin would give";
        error_add(error, !errors++, FAILED, line_of(complaint, input), message);
    }
    return !errors;
}

static bool run(const struct input *input, struct tool_output *output, struct error *error)
{
    static const char *const arguments[] = {"nasm",           "-felf64",       "-o",
                                            TOOL_OUTPUT_PATH, TOOL_INPUT_PATH, NULL};
    static const struct tool_limits limits = {
        .memory_bytes = 128 << 20, .cpu_seconds = 1, .output_bytes = 8 << 20};
    struct tool *tool = tool_open(arguments, limits, error);
    if (!tool)
        return strcmp(error->code, "tool_missing") == 0 &&
               error_set(error, error->code,
                         "%s; install the package nasm there, or write the "
                         "code for GNU as, where # starts a comment",
                         error->detail);
    struct tool_call call = {arguments, input->text.data, -1, .input_is_file = true};
    int status = tool_run_as(tool, &call, output);
    tool_close(tool);
    return status == 0 ||
           error_set(error, "internal_error", "cannot run nasm: %s", strerror(-status));
}

bool nasm_translate(const char *text, const char *definitions, struct buffer *out,
                    struct notes *warnings, struct error *error)
{
    __attribute__((cleanup(input_free))) struct input input = {0};
    __attribute__((cleanup(tool_output_free))) struct tool_output output = {0};
    write_definitions(&input, definitions ? definitions : "");
    write_input(&input, text);
    if (!run(&input, &output, error) ||
        !read_complaints(output.complaints.data, &input, warnings, error))
        return false;
    if (output.wait_status)
        return error_set(error, FAILED,
                         "the snippet is too large: nasm ran out of time, memory or room");
    return object_text_write(output.file.data, output.file.size, out, error);
}
