#include "snippet/masm.h"

#include "snippet/masm_operands.h"
#include "snippet/words.h"

struct translator {
    struct buffer *out;
    bool in_code, is_unused;
    bool in_table; /* data that lie in a segment of code, and have been moved out of it */
    bool in_bytes; /* the last line showed only the first bytes of an instruction */
    bool has_left; /* the last instruction does not lead to the next line */
};

static const char DATA[] =
    "db dw dd dq byte word dword qword sbyte sword sdword sqword real4 real8";
static const char IGNORED[] = "include includelib public extrn extern title end .pushreg .setframe "
                              ".allocstack .savereg .savexmm128 .endprolog";

static void enter(struct translator *translator, const char *segment)
{
    translator->in_code = name_is(segment, ".code _text* text*");
    translator->is_unused = name_is(segment, "pdata xdata* voltbl rtc$* crt$*");
    translator->in_table = false;
    buffer_printf(translator->out, "%s",
                  translator->in_code               ? ".text"
                  : name_is(segment, ".data? _bss") ? ".bss; .balign 64"
                                                    : ".data; .balign 64");
}

static void move_data(struct translator *translator, bool is_table)
{
    if (translator->in_code && translator->in_table != is_table)
        buffer_printf(translator->out, is_table ? ".data; " : ".text; ");
    translator->in_table = translator->in_code && is_table;
}

/* Compiler Explorer shows demangled names, which have blanks. */
static void write_label(struct translator *translator, const char *name, const char *end)
{
    masm_write_name(translator->out, name, length_without_blanks(name, end));
    buffer_printf(translator->out, ": ");
}

static void start_function(struct translator *translator, const char *name, const char *end)
{
    move_data(translator, false);
    buffer_printf(translator->out, ".type ");
    masm_write_name(translator->out, name, length_without_blanks(name, end));
    buffer_printf(translator->out, ", STT_FUNC; ");
    write_label(translator, name, end);
}

/* The directive of a line of data, or NULL. `DWORD PTR` is none. */
static const char *find_data(const char *start)
{
    const char *directive = name_is(start, DATA) ? start : past_name(start);
    if (!name_is(directive, DATA))
        directive = find_name(start, "db dw dd dq");
    bool is_size = directive && (name_is(past_name(directive), "ptr bcst") ||
                                 strchr("[,\n", *past_name(directive)));
    return is_size ? NULL : directive;
}

/* A listing leaves out the alignment of its vector constants. */
static void translate_data(struct translator *translator, const char *start, const char *directive)
{
    if (directive > start) {
        bool was_in_code = translator->in_code && !translator->in_table;
        move_data(translator, true);
        if (was_in_code || name_is(start, "__real@* __xmm@* __ymm@* __zmm@*"))
            buffer_printf(translator->out, ".balign 64; ");
        write_label(translator, start, directive);
    }
    masm_write_data(translator->out, directive);
}

static void translate_instruction(struct translator *translator, const char *start)
{
    const char *operand = past_name(start);
    move_data(translator, false);
    if (name_is(start, "npad")) {
        buffer_printf(translator->out, ".nops ");
        masm_write_expression(translator->out, operand, strchr(operand, '\n'));
        return;
    }
    translator->has_left = name_is(start, "ret jmp int ud2");
    masm_write_instruction(translator->out, start);
}

/* Returns what follows it. A switch table follows its function, under a label like any other. */
static const char *translate_label(struct translator *translator, const char *start)
{
    const char *end = start + name_length(start);
    if (end == start || *end != ':')
        return start;
    const char *rest = past_blanks(end + strspn(end, ":"));
    const char *next = rest + strspn(rest, " \t\n");
    move_data(translator, translator->has_left && name_is(next, "db dw dd dq"));
    if (name_is(start, "@@"))
        buffer_printf(translator->out, MASM_ANONYMOUS_LABEL ": ");
    else
        write_label(translator, start, end);
    return rest;
}

static void translate_statement(struct translator *translator, const char *start)
{
    struct buffer *out = translator->out;
    const char *second = past_name(start), *end = strchr(start, '\n'), *directive;
    if (*second == '=' || name_is(second, "equ")) {
        buffer_printf(out, ".set ");
        masm_write_name(out, start, name_length(start));
        buffer_printf(out, ", ");
        masm_write_expression(out, *second == '=' ? second + 1 : past_name(second), end);
    } else if (name_is(start, "align org")) {
        buffer_printf(out, name_is(start, "org") ? ".org " : ".balign ");
        masm_write_expression(out, second, end);
    } else if (name_is(start, "comm")) {
        masm_write_common(out, second);
    } else if ((directive = find_data(start))) {
        translate_data(translator, start, directive);
    } else if (start < end) {
        translate_instruction(translator, start);
    }
}

/* Returns false for what would need MASM itself. */
static bool translate_line(struct translator *translator, const char *start)
{
    const char *second = past_name(start), *proc = find_name(start, "proc");
    if (name_is(second, "segment") || name_is(start, ".code .data .data? .const")) {
        enter(translator, start);
        return true;
    }
    translator->is_unused &= !name_is(second, "ends");
    if (translator->is_unused || name_is(start, IGNORED) || find_name(start, "endp ends"))
        return true;
    if (proc) {
        start_function(translator, start, proc);
        for (proc = past_name(proc); name_is(proc, "frame public private export near");)
            proc = past_name(proc);
        return *proc == '\n';
    }
    if (name_is(second, "macro struct textequ") ||
        (name_is(start, "if ifdef ifndef rept repeat for while invoke local .if .while .radix") &&
         *second != ':'))
        return false;
    translate_statement(translator, translate_label(translator, start));
    return true;
}

/* /FAc puts an offset and bytes before each instruction. Those bytes are yet to be linked. */
static const char *past_machine_code(struct translator *translator, const char *line)
{
    static const char hex[] = "0123456789abcdef";
    const char *at = past_blanks(line);
    bool has_offset = at == line + 2 && strspn(at, hex) == 5 && at[5] == '\t';
    if (!has_offset && !translator->in_bytes)
        return at;
    for (at = has_offset ? past_name(at) : at; strspn(at, hex) == 2 && name_length(at) == 2;)
        at = past_name(at);
    translator->in_bytes = *at == '\n';
    return at;
}

bool masm_translate(const char *text, struct buffer *out, struct error *error)
{
    struct translator translator = {out, .in_code = true};
    int number = 1;
    for (const char *line = text; *line; line = line_after(line), number++) {
        if (!translate_line(&translator, past_machine_code(&translator, line)))
            return error_set_at(error, "assembly_error", number,
                                "uopd does not expand macros, conditions, structures or the "
                                "parameters of a PROC; assemble the file, and send what 'objdump "
                                "-d' prints");
        buffer_append(out, "\n", 1);
    }
    return true;
}
