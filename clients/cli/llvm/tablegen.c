#include "llvm/tablegen.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "util/columns.h"
#include "util/print.h"

enum {
    WIDTH = 80,
    CONTINUATION = 4,
};

void tablegen_comment(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    size_t column = 0;
    for (char *rest, *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (!column || column + 1 + strlen(word) > WIDTH)
            column = (size_t)fprintf(file, "%s//", column ? "\n" : "") - (column > 0);
        column += (size_t)fprintf(file, " %s", word);
    }
    fputs(column ? "\n" : "//\n", file);
}

void tablegen_statement(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    AUTO_FREE char *text = format_printable(format, arguments);
    va_end(arguments);
    print_wrapped(file, "", text, CONTINUATION, WIDTH);
}

char *tablegen_name(const char *text)
{
    struct buffer name = {0};
    buffer_printf(&name, "%s", isalpha((unsigned char)*text) ? "" : "X");
    for (bool starts_word = true; *text; text++) {
        if (isalnum((unsigned char)*text))
            buffer_printf(&name, "%c", starts_word ? toupper(*text) : *text);
        starts_word = !isalnum((unsigned char)*text);
    }
    return name.data;
}

void tablegen_write_res(FILE *file, const char *name, json_t *resources, int latency, int uops)
{
    AUTO_BUFFER struct buffer names = {0}, cycles = {0};
    bool has_long_use = false;
    const char *resource;
    json_t *count;
    json_object_foreach (resources, resource, count) {
        buffer_printf(&names, "%s%s", names.size ? ", " : "", resource);
        buffer_printf(&cycles, "%s%.0f", cycles.size ? ", " : "", json_number_value(count));
        has_long_use |= json_number_value(count) != 1;
    }
    tablegen_statement(file, "def %s : SchedWriteRes<[%s]> {", name, buffer_text(&names));
    fprintf(file, "  let Latency = %d;\n", latency);
    if (has_long_use)
        fprintf(file, "  let ReleaseAtCycles = [%s];\n", cycles.data);
    if (uops != 1)
        fprintf(file, "  let NumMicroOps = %d;\n", uops);
    fputs("}\n", file);
}

static bool has_two_encodings(const char *opcode)
{
    static const char *const patterns[] = {"@(ADC|ADD|AND|CMP|MOV|OR|SBB|SUB|XOR)@(8|16|32|64)rr",
                                           "?(V)MOV@(AP|UP|DQ)*rr"};
    return !fnmatch(patterns[0], opcode, FNM_EXTMATCH) ||
           !fnmatch(patterns[1], opcode, FNM_EXTMATCH);
}

/* The disassembler gives only one of the twins: of the other encoding, or for an intrinsic. */
static bool add_pattern(struct buffer *patterns, const char *opcode)
{
    const char *mark = strstr(opcode, "_Int") ?: strstr(opcode, "_REV");
    if ((!mark || mark[strlen("_Int")]) && !has_two_encodings(opcode))
        return false;
    buffer_printf(patterns, "%s\"%.*s(%s)?$\"", patterns->size ? ", " : "",
                  (int)(mark ? (size_t)(mark - opcode) : strlen(opcode)), opcode,
                  mark ? mark : "_REV");
    return true;
}

void tablegen_inst_rw(FILE *file, const char *operands, const json_t *opcodes)
{
    AUTO_BUFFER struct buffer names = {0}, patterns = {0};
    for (size_t i = 0; i < json_array_size(opcodes); i++)
        if (!add_pattern(&patterns, cell_at(opcodes, i)))
            buffer_printf(&names, "%s%s", names.size ? ", " : "", cell_at(opcodes, i));
    if (names.size)
        tablegen_statement(file, "def : InstRW<[%s], (instrs %s)>;", operands, names.data);
    if (patterns.size)
        tablegen_statement(file, "def : InstRW<[%s], (instregex %s)>;", operands, patterns.data);
}

void tablegen_add_reads(struct buffer *operands, const char *prefix, const json_t *advances)
{
    size_t i;
    json_t *cycles;
    json_array_foreach (advances, i, cycles)
        if (json_number_value(cycles))
            buffer_printf(operands, ", %sReadAdvance%.0f", prefix, json_number_value(cycles));
        else
            buffer_printf(operands, ", ReadDefault");
}

/* The least that is above `floor`, or infinity. */
static double next_advance(const json_t *lists, double floor)
{
    double least = INFINITY;
    size_t i, j;
    json_t *advances, *cycles;
    json_array_foreach (lists, i, advances)
        json_array_foreach (advances, j, cycles)
            if (json_number_value(cycles) > floor)
                least = fmin(least, json_number_value(cycles));
    return least;
}

void tablegen_define_reads(FILE *file, const char *prefix, const json_t *lists)
{
    for (json_int_t cycles = 0; isfinite(next_advance(lists, (double)cycles));) {
        cycles = (json_int_t)next_advance(lists, (double)cycles);
        fprintf(file, "def %sReadAdvance%lld : SchedReadAdvance<%lld>;\n", prefix, cycles, cycles);
    }
}
