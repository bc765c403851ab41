#include "snippet/assembler.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "sandbox/tool.h"
#include "snippet/dump.h"
#include "snippet/paste.h"
#include "snippet/semicolons.h"
#include "snippet/snippet.h"
#include "snippet/transcript.h"

static const char FAILED[] = "assembly_error";
static const struct tool_limits limits = {
    .memory_bytes = 128 << 20, .cpu_seconds = 1, .output_bytes = 8 << 20};

struct assembler {
    struct tool *tool; /* NULL if there is an obstacle */
    struct error obstacle;
};

struct assembler *assembler_open(void)
{
    static const char *const arguments[] = {"as", arch_assembler_option, "--keep-locals",
                                            "-o", TOOL_OUTPUT_PATH,      NULL};
    struct assembler *assembler = xcalloc(1, sizeof *assembler);
    struct error *obstacle = &assembler->obstacle;
    assembler->tool = tool_open(arguments, limits, obstacle);
    if (!assembler->tool && strcmp(obstacle->code, "tool_missing") == 0)
        error_set(obstacle, obstacle->code, "%s; install binutils, or send `hex`",
                  obstacle->detail);
    return assembler;
}

void assembler_close(struct assembler *assembler)
{
    if (assembler)
        tool_close(assembler->tool);
    free(assembler);
}

const struct error *assembler_obstacle(const struct assembler *assembler)
{
    return assembler->tool ? NULL : &assembler->obstacle;
}

void assembler_prepare(struct assembler *assembler)
{
    if (assembler->tool)
        tool_prepare(assembler->tool);
}

static bool too_large(const char *cause, struct error *error)
{
    return error_set(error, FAILED, "the snippet is too large: %s (code may be up to %d bytes)",
                     cause, MAX_CODE_BYTES);
}

static bool check_run(struct tool_output *output, int last_line, struct notes *warnings,
                      struct error *error)
{
    int status = output->wait_status, signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const char *complaints = buffer_text(&output->complaints);
    if (status && (strstr(complaints, "out of memory") || strstr(complaints, "memory exhausted")))
        return too_large("the assembler ran out of memory", error);
    if (!transcript_read_complaints(output->complaints.data, last_line, warnings, error))
        return false;
    if (signal == SIGKILL || signal == SIGXCPU)
        return too_large("the assembler ran out of time", error);
    if (signal == SIGXFSZ)
        return too_large("the assembler wrote too much", error);
    if (signal)
        return error_set(error, FAILED, "the assembler crashed: %s", strsignal(signal));
    return status == 0 || error_set(error, FAILED, "the assembler failed: %s", complaints);
}

static enum syntax choose_syntax(const char *text, enum syntax stated)
{
    enum syntax guessed = arch_guess_syntax(text);
    bool has_choice = guessed != SYNTAX_UNSTATED;
    return has_choice && stated != SYNTAX_UNSTATED ? stated : guessed;
}

/* What is added shares a line with the text, so that lines keep their numbers. */
static bool write_input(struct assembly *assembly, enum dump_kind dump, struct buffer *input,
                        struct notes *warnings, struct error *error)
{
    const struct source_text *snippet = assembly->snippet, *setup = assembly->setup;
    int lines = snippet ? snippet->line_count : 0;
    enum syntax stated = assembly->syntax;
    assembly->syntax = SYNTAX_UNSTATED;
    if (assembly->definitions)
        buffer_printf(input, "%s", assembly->definitions);
    if (snippet && assembly->is_prepared) {
        buffer_printf(input, "%s", snippet->text);
    } else if (snippet) {
        AUTO_BUFFER struct buffer body = {0};
        if (!paste_translate(snippet, 1, ".text", &body, error))
            return false;
        /* The C source in a dump says nothing of its syntax. */
        assembly->syntax = choose_syntax(dump == DUMP_OF_TEXT ? body.data : snippet->text, stated);
        if (assembly->syntax == SYNTAX_INTEL && dump == DUMP_NONE)
            semicolons_check(snippet, "", warnings);
        buffer_printf(input, "%s%s%s", arch_syntax_preamble(assembly->syntax), body.data,
                      arch_postamble(snippet->text, warnings));
    }
    if (!setup)
        return true;
    if (choose_syntax(setup->text, stated) == SYNTAX_INTEL)
        semicolons_check(setup, "setup, ", warnings);
    buffer_printf(input, "%s.section " SETUP_SECTION ",\"ax\"; ",
                  arch_syntax_preamble(choose_syntax(setup->text, stated)));
    if (!paste_translate(setup, lines + 1, SETUP_SECTION, input, error)) {
        error->line += lines;
        return false;
    }
    struct notes untimed = {0};
    buffer_printf(input, "%s", arch_postamble(setup->text, &untimed));
    notes_free(&untimed);
    return true;
}

static bool defines_macro(const struct source_text *source)
{
    return source && strcasestr(source->text, ".macro");
}

/* What looks like an instruction may be a macro that gives data. */
static bool check_placement(const struct assembly *assembly, const struct module *module,
                            struct notes *warnings, struct error *error)
{
    static const char detail[] =
        "this is in a section of data, where instructions do not run; put .text before it";
    if (!module->misplaced_line)
        return true;
    if (!module->code_count ||
        !(defines_macro(assembly->snippet) || defines_macro(assembly->setup)))
        return error_set_at(error, FAILED, module->misplaced_line, "%s", detail);
    notes_add(warnings, "assembler_warning", "line %d: %s, unless it is a macro for data",
              module->misplaced_line, detail);
    return true;
}

bool assembler_run(struct assembler *assembler, struct assembly *assembly, struct module *module,
                   struct notes *warnings, struct error *error)
{
    if (!assembler->tool) {
        *error = assembler->obstacle;
        return false;
    }
    AUTO_BUFFER struct buffer input = {0};
    enum dump_kind dump = assembly->snippet && !assembly->is_prepared
                              ? dump_recognise(assembly->snippet->text).kind
                              : DUMP_NONE;
    if (!write_input(assembly, dump, &input, warnings, error))
        return false;
    buffer_printf(&input, "\n");
    __attribute__((cleanup(tool_output_free))) struct tool_output output;
    int status = tool_run(assembler->tool, input.data, &output);
    if (status < 0)
        return error_set(error, "internal_error", "cannot run the assembler: %s",
                         strerror(-status));
    int last_line = (assembly->snippet ? assembly->snippet->line_count : 0) +
                    (assembly->setup ? assembly->setup->line_count : 0);
    module->is_dump = dump != DUMP_NONE;
    return check_run(&output, last_line, warnings, error) &&
           module_link(module, output.file.data, output.file.size, error) &&
           check_placement(assembly, module, warnings, error);
}
