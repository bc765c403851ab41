#include "predict/regions.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "predict/mca_report.h"
#include "predict/models.h"
#include "predict/scan.h"

enum {
    MARKER_LINES = 2,
    PROBE_LINES = MARKER_LINES + 1,
};

static const char UNSUPPORTED[] = "unsupported_instruction";
static const char *const probes[] = {
    [ARCH_X86_64] = "movq (%rdi), %rax", [ARCH_AARCH64] = "ldr x0, [x1]"};

struct run {
    struct llvm *llvm;
    const struct regions_plan *plan;
    struct blocks blocks;
    struct tool_output output;
    size_t reported; /* the blocks before this one are dealt with */
    struct error error;
};

static size_t lines_of(const struct run *run, const struct block *block)
{
    return block->listing.count * (run->plan->copies ? run->plan->copies(block) : 1);
}

static const char *model_of(const struct run *run)
{
    return run->blocks.items[0]->scenario->mapping->llvm_model;
}

static void write_input(const struct run *run, struct buffer *input)
{
    buffer_printf(input, "# LLVM-MCA-BEGIN probe\n%s\n# LLVM-MCA-END\n",
                  probes[run->blocks.items[0]->scenario->architecture]);
    for (size_t i = 0; i < run->blocks.count; i++) {
        const struct block *block = run->blocks.items[i];
        buffer_printf(input, "# LLVM-MCA-BEGIN %zu\n", i);
        for (size_t line = 0; line < lines_of(run, block); line++)
            buffer_printf(input, "%s\n", block->llvm[line % block->listing.count].text);
        buffer_printf(input, "# LLVM-MCA-END\n");
    }
}

static void refuse_instruction(const struct run *run, struct block *block, size_t number)
{
    const struct listed_instruction *listed = &block->listing.items[number];
    error_set_at(&block->error, UNSUPPORTED, listed->line,
                 "LLVM %s's model of %s does not cover `%s` (%s); choose a cpu that has it",
                 run->llvm->version, model_of(run), listed->text, block->llvm[number].opcode);
}

/* Some versions drop a line that they cannot parse, and go on. Returns whether there was one. */
static bool blame_unparsed(struct run *run)
{
    bool found = false;
    int line;
    for (const char *at = buffer_text(&run->output.complaints);
         (at = llvm_find_complaint(at, &line));) {
        size_t first = PROBE_LINES + MARKER_LINES;
        for (size_t i = 0; !strncmp(at, "error", strlen("error")) && i < run->blocks.count; i++) {
            struct block *block = run->blocks.items[i];
            if ((size_t)line >= first && line - first < lines_of(run, block)) {
                refuse_instruction(run, block, (line - first) % block->listing.count);
                found = true;
            }
            first += lines_of(run, block) + MARKER_LINES;
        }
    }
    return found;
}

static bool is_same_statement(const char *ours, const char *line)
{
    for (;; ours++, line++) {
        ours += strspn(ours, " ");
        line += strspn(line, " \t");
        if (!*ours || *ours != *line)
            return !*ours && *line == '\n';
    }
}

static const char *opcode_of(const struct block *block, const char *statement)
{
    for (size_t i = 0; i < block->listing.count; i++)
        if (is_same_statement(block->llvm[i].text, statement))
            return block->llvm[i].opcode;
    return NULL;
}

static void refuse_opcode(const struct run *run, struct block *block, const char *opcode)
{
    for (size_t i = 0; i < block->listing.count && !block->error.code; i++)
        if (strcmp(block->llvm[i].opcode, opcode) == 0)
            refuse_instruction(run, block, i);
}

/* llvm-mca stops at the first instruction that the model lacks. Every block with that opcode fails
 * now, since each would cost another run. Returns whether there was one. */
static bool blame_unmodelled(struct run *run)
{
    static const char mark[] = "note: instruction:";
    const char *note = strstr(buffer_text(&run->output.complaints), mark);
    const char *culprit =
        note ? opcode_of(run->blocks.items[run->reported], note + strlen(mark)) : NULL;
    for (size_t i = run->reported; culprit && i < run->blocks.count; i++)
        refuse_opcode(run, run->blocks.items[i], culprit);
    return culprit;
}

/* Returns false unless the region with this number is next. */
static bool read_next(char **rest, size_t number, struct simulation *simulation)
{
    char heading[64];
    snprintf(heading, sizeof heading, "[%zu] Code Region", number);
    const char *start = scan_find(*rest, heading);
    if (!start)
        return false;
    snprintf(heading, sizeof heading, "[%zu] Code Region", number + 1);
    const char *end = scan_find(start, heading);
    AUTO_FREE char *text = end ? xstrndup(start, end - start) : xstrdup(start);
    *rest = end ? (char *)end - 1 : NULL;
    *simulation = mca_report_read(text);
    return true;
}

static bool is_whole(const struct run *run, const struct block *block, struct totals totals)
{
    return totals.passes > 0 && totals.instructions == totals.passes * (double)lines_of(run, block);
}

static void take_reports(struct run *run)
{
    char *rest = run->output.printed.data;
    AUTO_SIMULATION struct simulation probe = {0};
    read_next(&rest, 0, &probe);
    for (; run->reported < run->blocks.count; run->reported++) {
        struct block *block = run->blocks.items[run->reported];
        AUTO_SIMULATION struct simulation simulation = {0};
        if (!read_next(&rest, run->reported + 1, &simulation))
            return;
        if (is_whole(run, block, simulation.totals))
            run->plan->take(block, &simulation, &probe);
        else
            error_set(&block->error, UNSUPPORTED,
                      "llvm-mca does not read this code as the instructions that it is; it may "
                      "have an unusual prefix");
    }
}

/* Returns false, with an error, where it cannot tell which block is at fault. */
static bool try_run(struct run *run)
{
    AUTO_BUFFER struct buffer input = {0};
    write_input(run, &input);
    if (!llvm_run(run->llvm, LLVM_MCA, run->plan->options, input.data, &run->output, &run->error))
        return false;
    const char *complaints = buffer_text(&run->output.complaints);
    if (models_complaint_is_of_cpu(complaints))
        return error_set(&run->error, "no_model",
                         "LLVM %s has no model of %s; install a newer llvm, or choose another cpu",
                         run->llvm->version, model_of(run));
    if (blame_unparsed(run))
        return true;
    take_reports(run);
    return run->reported == run->blocks.count || blame_unmodelled(run) ||
           error_set(&run->error, "model_error", "llvm-mca failed: %s", complaints);
}

static struct blocks part_of(struct blocks blocks, size_t from, size_t end)
{
    return (struct blocks){blocks.items + from, end - from};
}

// NOLINTNEXTLINE(misc-no-recursion): each call has fewer blocks
void regions_run(struct llvm *llvm, const struct regions_plan *plan, struct blocks blocks)
{
    AUTO_BLOCKS struct blocks sound = {0};
    for (size_t i = 0; i < blocks.count; i++)
        if (!blocks.items[i]->error.code)
            blocks_add(&sound, blocks.items[i]);
    if (!sound.count)
        return;
    struct run run = {llvm, plan, sound, .reported = 0};
    bool is_clear = try_run(&run);
    tool_output_free(&run.output);
    struct blocks rest = part_of(sound, run.reported, sound.count);
    if (is_clear) {
        regions_run(llvm, plan, rest);
    } else if (rest.count == 1 || strcmp(run.error.code, "no_model") == 0 ||
               strcmp(run.error.code, "interrupted") == 0) {
        blocks_fail(rest, &run.error);
    } else {
        regions_run(llvm, plan, part_of(rest, 0, rest.count / 2));
        regions_run(llvm, plan, part_of(rest, rest.count / 2, rest.count));
    }
}
