#include "snippet/dump.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/dialect.h"
#include "base/text.h"

static const char HEX[] = "0123456789abcdefABCDEF", BLANK[] = " \t";
static const char FAILED[] = "assembly_error";
static const char GDB_HEADING[] = "Dump of assembler code for function ";

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, BLANK);
}

/* Past gdb's mark of the current instruction, or perf's percentages. */
static const char *skip_margin(const char *line)
{
    const char *at = skip_blanks(line);
    size_t figures = strspn(at, "0123456789. \t");
    if (isdigit((unsigned char)*at) && at[figures] == ':' && memchr(at, '.', figures))
        return skip_blanks(at + figures + 1);
    return text_starts_with(at, "=>") ? skip_blanks(at + 2) : at;
}

static const char *skip_radix(const char *at)
{
    return text_starts_with(at, "0x") ? at + 2 : at;
}

static const char *find_in_line(const char *line, const char *wanted)
{
    return memmem(line, strcspn(line, "\n"), wanted, strlen(wanted));
}

/* Past the lines that `objdump --visualize-jumps` draws. */
static const char *skip_arrows(const char *at)
{
    for (;;) {
        at = skip_blanks(at);
        size_t length = strspn(at, "|/\\,'+->X");
        if (!isblank((unsigned char)at[length]))
            return at;
        at += length;
    }
}

/* What follows "ADDRESS:" or gdb's "0xADDRESS <+4>:", or NULL. */
static const char *after_address(const char *line)
{
    const char *start = skip_margin(line), *at = skip_radix(start);
    const char *end = at + strspn(at, HEX);
    if (end > at && at > start && text_starts_with(end, " <") && find_in_line(end, ">:"))
        for (end++; *end != '\n' && !(end[-1] == '>' && *end == ':' && end[1] != ':');)
            end++;
    return end > at && *end == ':' ? skip_arrows(end + 1) : NULL;
}

/* The digits of a byte, or of a word as Arm's are shown; 0 if neither starts here. */
static size_t unit_at(const char *at)
{
    size_t digits = strspn(at, HEX);
    return (digits == 2 || digits == 8) && isspace((unsigned char)at[digits]) ? digits : 0;
}

/* The start of the address in "ADDRESS <name>", or NULL. */
static const char *named_address(const char *line)
{
    const char *bracket = find_in_line(line, " <"), *at = bracket;
    while (at && at > line && isxdigit((unsigned char)at[-1]))
        at--;
    return at != bracket && (isalpha((unsigned char)bracket[2]) || strchr("_.", bracket[2])) ? at
                                                                                             : NULL;
}

/* Such as "1a:", which the assembler would not take. */
static bool is_no_label(const char *line)
{
    const char *at = skip_margin(line);
    size_t digits = strspn(at, "0123456789");
    return digits && (at[digits] != ':' || at != skip_blanks(line));
}

struct dump dump_recognise(const char *text)
{
    bool has_address = false, has_bytes = false, has_sign = false, has_headings = false;
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        const char *rest = after_address(line);
        has_address |= rest != NULL;
        has_bytes |= rest && unit_at(rest);
        has_sign |= named_address(line) || (rest && is_no_label(line));
        has_headings |=
            !rest && (named_address(line) || find_in_line(line, "Dump of assembler code"));
    }
    enum dump_kind kind = has_address && has_sign ? DUMP_OF_TEXT : DUMP_NONE;
    return (struct dump){has_bytes ? DUMP_OF_BYTES : kind, .has_headings = has_headings};
}

/* Among bytes, a line such as "bad:" or "1: dec ecx" is the source that `objdump -S` shows. */
static bool is_given_as_text(const struct dump *dump, const char *line, const char *rest)
{
    bool may_be_source = dump->has_headings || !isdigit((unsigned char)*skip_margin(line));
    return !unit_at(rest) && (dump->kind == DUMP_OF_TEXT || !may_be_source);
}

const char *dump_instruction_text(const struct dump *dump, const char *line)
{
    const char *at = after_address(line);
    if (!at || *at == '\n' || text_starts_with(at, "file format"))
        return NULL;
    if (!unit_at(at) && !is_given_as_text(dump, line, at))
        return NULL;
    for (size_t digits; (digits = unit_at(at));)
        at += digits + (at[digits] == ' ');
    return skip_blanks(at);
}

bool dump_is_heading(const char *line)
{
    return text_starts_with(skip_blanks(line), "Disassembly of section") ||
           find_in_line(line, "Dump of assembler code") ||
           (!after_address(line) && named_address(line) && find_in_line(line, ">:"));
}

static void append_label(const struct dump *dump, const char *address, struct buffer *out)
{
    address = skip_radix(address);
    address += strspn(address, "0");
    buffer_printf(out, ADDRESS_LABEL_PREFIX "%d_%.*s", dump->section, (int)strspn(address, HEX),
                  address);
}

/* Where there are no symbols, a jump shows only its address. */
static const char *bare_target(const char *text)
{
    const char *operand = skip_blanks(text + strcspn(text, " \t\n"));
    return *text == 'j' && text_starts_with(operand, "0x") ? operand + 2 : NULL;
}

/* `llvm-objdump --symbolize-operands` numbers the targets in each function, as in <L0>. */
static bool is_numbered_target(const char *at)
{
    return text_starts_with(at, "<L") && at[2 + strspn(at + 2, "0123456789")] == '>' &&
           at[2] != '>';
}

/* Takes "<name>". A variable keeps its plain name, which a warning will show. */
static void append_symbolized(const struct dump *dump, const char *at, bool is_variable,
                              struct buffer *out)
{
    const char *end = memrchr(at, '>', strcspn(at, "\"\\\n"));
    buffer_printf(out, "\"");
    if (!is_variable)
        buffer_printf(out, ADDRESS_LABEL_PREFIX "%d_", is_numbered_target(at) ? dump->headings : 0);
    buffer_printf(out, "%.*s\"", end ? (int)(end - at - 1) : 0, at + 1);
}

/* An operand relative to RIP is left empty, and its name ends the line. */
static const char *find_empty_operand(const char *text, const char *name)
{
    const char *at = text + strcspn(text, " \t<");
    for (; at < name; at++)
        if (*at == ',' && strchr(" \t", at[-1]))
            break;
    return at;
}

static void translate_symbolized(const struct dump *dump, const char *text, struct buffer *out)
{
    const char *name = strchr(text, '<'), *gap = find_empty_operand(text, name);
    bool is_intel = find_in_line(text, " ptr ") || text_starts_with(text, "lea\t");
    bool is_branch = *text == 'j' || text_starts_with(text, "call") || !arch_has_dialects;
    bool is_memory = !is_branch || is_intel || find_in_line(text, "* ");
    buffer_printf(out, "%.*s%s", (int)(gap - text), text, is_intel ? "[rip + " : "");
    append_symbolized(dump, name, is_memory, out);
    buffer_printf(out, "%s%.*s",
                  is_intel    ? "]"
                  : is_memory ? "(%rip)"
                              : "",
                  (int)(name - gap), gap);
}

static void translate_text(const struct dump *dump, const char *address, const char *rest,
                           struct buffer *out)
{
    append_label(dump, address, out);
    buffer_printf(out, ": ");
    /* Long NOPs repeat this prefix, which the assembler will not do by name. */
    for (; text_starts_with(rest, "data16 "); rest += strlen("data16 "))
        buffer_printf(out, ".byte 0x66; ");
    const char *target = named_address(rest) ? named_address(rest) : bare_target(rest);
    const char *bracket = find_in_line(rest, "<");
    if (bracket && find_in_line(bracket, ">") &&
        (!target || find_empty_operand(rest, bracket) < bracket)) {
        translate_symbolized(dump, rest, out);
        return;
    }
    if (!target) {
        buffer_append(out, rest, strcspn(rest, "\n"));
        return;
    }
    bool prefixed = target - rest >= 2 && text_starts_with(target - 2, "0x");
    buffer_append(out, rest, target - rest - (prefixed ? 2 : 0));
    append_label(dump, target, out);
}

/* Names may repeat, as those of static functions do. */
static void translate_heading(struct dump *dump, const char *line, struct buffer *out)
{
    const char *name = find_in_line(line, GDB_HEADING), *address = named_address(line);
    const char *end = strchr(line, '\n');
    while (end > line && isblank((unsigned char)end[-1]))
        end--;
    if (name) {
        name += strlen(GDB_HEADING);
    } else if (address && text_starts_with(end - 2, ">:")) {
        name = strchr(address, '<') + 1;
        end--;
    }
    if (!name || name >= end - 1)
        return;
    size_t length = MIN((size_t)(end - 1 - name), strcspn(name, "\"\\\n"));
    buffer_printf(out, "\"" HEADING_LABEL_PREFIX "%d %.*s\":", dump->headings++, (int)length, name);
    if (dump->kind == DUMP_OF_TEXT)
        buffer_printf(out, " .set \"" ADDRESS_LABEL_PREFIX "0_%.*s\", .", (int)length, name);
    dump->address = 0;
}

static bool translate_other(struct dump *dump, const char *line, struct buffer *out,
                            struct error *error)
{
    const char *start = skip_blanks(line);
    if (is_numbered_target(start)) {
        append_symbolized(dump, start, false, out);
        buffer_printf(out, " = .");
        return true;
    }
    bool starts_section = text_starts_with(start, "Disassembly of section");
    dump->section += starts_section;
    translate_heading(dump, line, out);
    return dump->has_headings || starts_section || text_starts_with(start, "...") ||
           text_starts_with(start, "End of assembler dump") ||
           error_set(error, FAILED,
                     "this line has no address, though the rest is a disassembly; remove it, or "
                     "remove the addresses and bytes from the rest");
}

/* gdb's `disassemble /m` sorts instructions by their source lines. */
static bool check_order(struct dump *dump, const char *address, struct error *error)
{
    uint64_t previous = dump->address;
    dump->address = text_starts_with(address, "0x") ? strtoull(address, NULL, 16) : previous;
    return dump->address >= previous ||
           error_set(error, FAILED,
                     "this address is out of order; use gdb's 'disassemble /s', not /m");
}

bool dump_translate_line(struct dump *dump, const char *line, struct buffer *out,
                         struct error *error)
{
    const char *at = after_address(line), *address = skip_margin(line);
    if (!at)
        return translate_other(dump, line, out, error);
    if (text_starts_with(at, "R_") || text_starts_with(at, "file format"))
        return true;
    if (is_given_as_text(dump, line, at))
        translate_text(dump, address, at, out);
    /* The bytes are one space apart, and further from the text. */
    for (size_t digits; (digits = unit_at(at)); at += digits + (at[digits] == ' '))
        buffer_printf(out, "%s 0x%.*s; ", digits == 2 ? ".byte" : ".long", (int)digits, at);
    return check_order(dump, address, error);
}
