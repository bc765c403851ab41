#include "snippet/paste.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arch/emit.h"
#include "base/memory.h"
#include "base/text.h"
#include "snippet/dump.h"
#include "snippet/stray_lines.h"

/* Whether code runs into a line from above. */
enum approach {
    APPROACH_UNSURE, /* at the start, or after a call that may never return */
    APPROACH_OPEN,
    APPROACH_CLOSED,
};

struct translator {
    struct buffer *out;
    const char *code_section;
    struct dump dump;
    bool names_sections; /* the text says for itself what is code and what is data */
    bool has_function;
    enum approach approach;
    bool in_data, ended;
    bool changed_section; /* since the last instruction */
    int line, landings;
    int depth; /* of macro definitions and repeats, where a symbol would be defined many times */
    struct error *error;
};

static bool is_word(const char *at, const char *word)
{
    if ((*at | 0x20) != (*word | 0x20)) /* each line is tried against dozens of words */
        return false;
    size_t length = strlen(word);
    return strncasecmp(at, word, length) == 0 && !isalnum((unsigned char)at[length]) &&
           at[length] != '_';
}

static bool is_any(const char *at, const char *const *words)
{
    while (*words && !is_word(at, *words))
        words++;
    return *words;
}

#define IS_ANY(at, ...) is_any(at, (const char *[]){__VA_ARGS__, NULL})

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static const char *next_line(const char *at)
{
    return strchr(at, '\n') + 1;
}

static size_t trimmed_length(const char *start)
{
    size_t length = strcspn(start, "\n");
    while (length && isblank((unsigned char)start[length - 1]))
        length--;
    return length;
}

static bool any_line_starts(const char *text, const char *const *words)
{
    for (const char *line = text; *line; line = next_line(line))
        if (is_any(skip_blanks(line), words))
            return true;
    return false;
}

#define ANY_LINE_STARTS(text, ...) any_line_starts(text, (const char *[]){__VA_ARGS__, NULL})

static bool is_data(const char *start)
{
    return IS_ANY(start, ".byte", ".short", ".value", ".hword", ".word", ".long", ".quad", ".xword",
                  ".zero", ".string", ".ascii", ".asciz", ".base64");
}

static bool is_lone_label(const char *start)
{
    size_t length = trimmed_length(start);
    return length && start[length - 1] == ':';
}

static enum approach approach_after(const char *start)
{
    if (IS_ANY(start, "ret", "retq", "jmp", "jmpq", "notrack", "ud2", "br") ||
        text_starts_with(start, ".Lfunc_end") || text_starts_with(start, ".LFE"))
        return APPROACH_CLOSED;
    return IS_ANY(start, "call", "callq", "bl") ? APPROACH_UNSURE : APPROACH_OPEN;
}

/* The section for a label that only data follows, up to the next label; else NULL. */
static const char *section_of_variable(const char *label, enum approach approach)
{
    const char *section = NULL, *at = next_line(label);
    /* Instructions are often given as bytes. */
    if (approach == APPROACH_OPEN ||
        (approach == APPROACH_UNSURE && is_word(at + strspn(at, " \t\n"), ".byte")))
        return NULL;
    for (; is_data(at += strspn(at, " \t\n")); at = next_line(at))
        section = !section && is_word(at, ".zero") ? ".bss" : ".data";
    return !*at || is_lone_label(at) ? section : NULL;
}

/* Compiler Explorer hides section directives, which leaves constants, variables and jump tables
 * among the code. Bytes that the code can run into stay there. */
static void separate_data(struct translator *translator, const char *start, size_t length)
{
    bool is_label = memchr(start, ':', length) && !is_data(start);
    const char *section = NULL;
    if (is_label && (text_starts_with(start, ".LC") || text_starts_with(start, ".L.str")))
        section = ".data";
    else if (translator->has_function && is_lone_label(start))
        section = section_of_variable(start, translator->approach);
    if (translator->in_data && (is_label || *start != '.')) {
        buffer_printf(translator->out, ".popsection; ");
        translator->in_data = false;
    }
    if (section) {
        buffer_printf(translator->out, ".pushsection %s; .balign 64; ", section);
        translator->in_data = true;
    }
    translator->approach = translator->in_data ? APPROACH_CLOSED : approach_after(start);
}

static bool holds_any(const char *start, size_t length, const char *characters)
{
    while (*characters && !memchr(start, *characters, length))
        characters++;
    return *characters;
}

/* Tells `area(shape const&)` and `vtable for shape` from operands and expressions. */
static bool is_demangled(const char *name, size_t length)
{
    const char *bracket = memchr(name, '(', length);
    if (text_starts_with(name, "(anonymous namespace)::"))
        return !holds_any(name, length, "\"");
    if (!(isalpha((unsigned char)*name) || *name == '_') || holds_any(name, length, "\";%") ||
        IS_ANY(name, "qword", "offset"))
        return false;
    return (bracket && (!strchr(" \t+-*/", bracket[-1]) || memmem(name, length, "operator", 8))) ||
           (holds_any(name, length, "<") && memmem(name, length, "::", 2)) ||
           (IS_ANY(name, "vtable", "typeinfo", "guard", "VTT") && memmem(name, length, " for ", 5));
}

/* It also demangles: `area(shape const&):` and `call area(shape const&)` need quotes. */
static bool quote_demangled(const char *start, size_t length, struct buffer *out)
{
    size_t word = strcspn(start, " \t\n");
    const char *operand = skip_blanks(start + word);
    size_t rest = word < length ? start + length - operand : 0;
    bool takes_name = *start == 'j' || IS_ANY(start, "call", "callq", "bl", "b", ".quad", ".xword");
    if (start[length - 1] == ':' && is_demangled(start, length - 1))
        buffer_printf(out, "\"%.*s\":", (int)length - 1, start);
    else if (takes_name && start[word - 1] != ':' && rest && is_demangled(operand, rest))
        buffer_printf(out, "%.*s \"%.*s\"", (int)word, start, (int)rest, operand);
    else
        return false;
    return true;
}

/* nanoBench's `|n` is one NOP of n bytes. Returns what follows, or NULL. */
static const char *expand_nop(struct translator *translator, const char *at)
{
    char *end;
    unsigned long size = strtoul(at + 1, &end, 10);
    AUTO_BUFFER struct buffer nop = {0};
    if (size == 0 || size > MAX_INSTRUCTION_BYTES || !arch_emit_nop(&nop, size)) {
        error_set(translator->error, "assembly_error", "there is no NOP of %lu bytes", size);
        return NULL;
    }
    for (size_t i = 0; i < nop.size; i++)
        buffer_printf(translator->out, "%s%u", i ? "," : ".byte ", (uint8_t)nop.data[i]);
    return end;
}

/* The assembler takes capitals, but not in `JNZ 1B` or `NOPREFIX`. Returns the length of such a
 * statement, or 0. */
static size_t needs_lower_case(const char *at)
{
    if (*at != 'J' && !text_starts_with(at, ".INTEL_SYNTAX") &&
        !text_starts_with(at, ".ATT_SYNTAX"))
        return 0;
    if (*at == '.')
        return strcspn(at, ";\n");
    const char *label = skip_blanks(at + strspn(at, "ABCEGJLMNOPRSXZ"));
    size_t digits = strspn(label, "0123456789");
    bool is_local = digits && isblank((unsigned char)label[-1]) && IS_ANY(label + digits, "B", "F");
    return is_local ? label + digits + 1 - at : 0;
}

/* Handles what can only start a statement, and returns how far that went, or NULL. */
static const char *start_statement(struct translator *translator, const char *at, int *repeats)
{
    size_t digits = strspn(at, "0123456789");
    if (digits && text_starts_with(at + digits, "*|")) { /* nanoBench's `n*|x|` */
        buffer_printf(translator->out, ".rept %.*s; ", (int)digits, at);
        ++*repeats;
        return at + digits + 2;
    }
    if (at[0] == '|' && isdigit((unsigned char)at[1]))
        return expand_nop(translator, at);
    if (is_word(at, ".text") && strchr(";\n", *skip_blanks(at + strlen(".text")))) {
        buffer_printf(translator->out, ".section %s", translator->code_section);
        return at + strlen(".text");
    }
    size_t lowered = needs_lower_case(at);
    for (size_t i = 0; i < lowered; i++)
        buffer_printf(translator->out, "%c", tolower((unsigned char)at[i]));
    translator->depth += IS_ANY(at, ".macro", ".rept", ".irp", ".irpc");
    translator->depth -= IS_ANY(at, ".endm", ".endr");
    return at + lowered;
}

/* NASM writes `dword [rbx]`, which GNU as would take for [rbx + 4]. */
static bool lacks_ptr(const struct buffer *out)
{
    static const char *const sizes[] = {"byte",  "word",    "dword",   "qword",   "tbyte",
                                        "oword", "xmmword", "ymmword", "zmmword", NULL};
    const char *end = out->data + out->size;
    while (end > out->data && isblank((unsigned char)end[-1]))
        end--;
    while (end > out->data && (isalnum((unsigned char)end[-1]) || end[-1] == '_' || end[-1] == '.'))
        end--;
    return out->size && is_any(end, sizes);
}

/* Past the name that starts at `at`, and any blanks. */
static const char *skip_name(const char *at)
{
    return skip_blanks(*at == '"' ? source_skip_quoted(at) : at + strcspn(at, " \t\n:;=,"));
}

/* Only the assembler knows which sections hold code, so it is asked where instructions land. */
static void mark_landing(struct translator *translator, const char *statement)
{
    const char *at = skip_blanks(statement);
    while (*skip_name(at) == ':')
        at = skip_blanks(skip_name(at) + 1);
    translator->changed_section |=
        IS_ANY(at, ".data", ".bss", ".section", ".pushsection", ".popsection", ".previous");
    bool is_instruction =
        (isalnum((unsigned char)*at) || *at == '{' || *at == '|') && *skip_name(at) != '=';
    if (!translator->changed_section || !is_instruction)
        return;
    buffer_printf(translator->out, ".set " LANDING_SYMBOL_PREFIX "%d_%d, .; ", translator->line,
                  translator->landings++);
    translator->changed_section = translator->depth > 0; /* a macro may never be used */
}

static bool copy_statements(struct translator *translator, const char *at)
{
    int repeats = 0;
    mark_landing(translator, at);
    for (bool starting = true; *at != '\n';) {
        const char *next = starting ? start_statement(translator, at, &repeats) : at;
        if (!next)
            return false;
        if (next == at && *at == '|' && repeats) {
            buffer_printf(translator->out, "; .endr; ");
            repeats--;
            next++;
        } else if (next == at && text_starts_with(at, "::") && isalpha((unsigned char)at[2])) {
            buffer_printf(translator->out, ".."); /* a demangled variable */
            next += 2;
        } else if (next == at) {
            if (*at == '[' && lacks_ptr(translator->out))
                buffer_printf(translator->out, " ptr ");
            next = *at == '"' || *at == '\'' ? source_skip_quoted(at) : at + 1;
            buffer_append(translator->out, at, next - at);
            starting = *at == ';' || *at == ':' || (starting && isblank((unsigned char)*at));
            if (*at == ';')
                mark_landing(translator, next);
        }
        at = next;
    }
    return !repeats || error_set(translator->error, "assembly_error", "n*|...| lacks its last |");
}

static bool translate_line(struct translator *translator, const char *line)
{
    const char *start = skip_blanks(line);
    size_t length = trimmed_length(start);
    bool is_dump = translator->dump.kind != DUMP_NONE;
    /* The assembler would stop at .end, and never see the set-up. */
    translator->ended |= length == strlen(".end") && is_word(start, ".end");
    if (length == 0 || translator->ended ||
        IS_ANY(start, ".addrsig", ".addrsig_sym")) /* clang's own */
        return true;
    if (!translator->names_sections && !is_dump)
        separate_data(translator, start, length);
    /* A symbol before .macro would name the macro, and one before .else would hide it. */
    if (translator->depth <= 0 && !IS_ANY(start, ".macro", ".else", ".elseif", ".endif") &&
        !text_starts_with(start, ".if"))
        buffer_printf(translator->out, LINE_SYMBOL_PREFIX "%d: ", translator->line);
    if (is_dump)
        return dump_translate_line(&translator->dump, line, translator->out, translator->error);
    return quote_demangled(start, length, translator->out) || copy_statements(translator, start);
}

/* It draws an arrow before each branch, and leaves out addresses and parts of instructions. */
static bool check_not_from_browser(const char *text, struct error *error)
{
    static const char margin[] = " \t.:0123456789abcdef";
    int number = 1;
    for (const char *line = text; *line; line = next_line(line), number++) {
        const char *at = line + strspn(line, margin);
        if (text_starts_with(at, "│"))
            at += strlen("│") + strspn(at + strlen("│"), margin);
        if (text_starts_with(at, "↑ ") || text_starts_with(at, "↓ "))
            return error_set_at(error, "assembly_error", number,
                                "perf's browser shortens the code; give what 'perf annotate "
                                "--stdio' prints");
    }
    return true;
}

bool paste_translate(const struct source_text *source, int first_line, const char *code_section,
                     struct buffer *out, struct error *error)
{
    const char *text = source->text;
    if (!check_not_from_browser(text, error))
        return false;
    struct translator translator = {
        .out = out,
        .code_section = code_section,
        .dump = dump_recognise(text),
        .names_sections = ANY_LINE_STARTS(text, ".section", ".text", ".data", ".pushsection"),
        .has_function = ANY_LINE_STARTS(text, "ret", "retq"),
        .error = error};
    if (translator.dump.kind == DUMP_NONE && ANY_LINE_STARTS(text, "Disassembly of section"))
        return error_set_at(error, "assembly_error", 1,
                            "this disassembly lacks its column of addresses; give what plain "
                            "'objdump -d' prints");
    if (translator.dump.kind != DUMP_NONE && !stray_lines_check(&translator.dump, text, error))
        return false;
    int number = 0;
    for (const char *line = text; *line; line = next_line(line), number++) {
        translator.line = first_line + number;
        if (!translate_line(&translator, line)) {
            error->line = number + 1;
            return false;
        }
        buffer_append(out, "\n", 1);
    }
    if (translator.in_data)
        buffer_printf(out, ".popsection; ");
    return true;
}
