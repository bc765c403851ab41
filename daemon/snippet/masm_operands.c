#include "snippet/masm_operands.h"

#include "snippet/words.h"

void masm_write_name(struct buffer *out, const char *name, int length)
{
    bool is_plain = true;
    for (int i = 0; i < length; i++)
        is_plain &= isalnum((unsigned char)name[i]) || strchr("_.", name[i]);
    buffer_printf(out, is_plain ? "%.*s" : "\"%.*s\"", length, name);
}

/* The suffix `r` marks the bits of a float. Leading zeros do not make a number octal. */
static void write_number(struct buffer *out, const char *at, int length)
{
    int suffix = tolower((unsigned char)at[length - 1]);
    if (suffix == 'h' || suffix == 'r') {
        buffer_printf(out, "0x%.*s", length - 1, at);
    } else if (suffix == 'b' && length > 2 && (int)strspn(at, "01") == length - 1) {
        buffer_printf(out, "0b%.*s", length - 1, at);
    } else {
        for (; *at == '0' && isdigit((unsigned char)at[1]); at++)
            length--;
        buffer_append(out, at, length);
    }
}

/* Returns what follows the word. */
static const char *write_word(struct buffer *out, const char *at)
{
    int length = name_length(at);
    if (isdigit((unsigned char)*at))
        write_number(out, at, length);
    else if (name_is(at, "@b @f"))
        buffer_printf(out, MASM_ANONYMOUS_LABEL "%c", tolower((unsigned char)at[1]));
    else if (name_is(at, "$ ?"))
        buffer_printf(out, *at == '$' ? "." : "0");
    else if (name_is(at, "flat") && at[length] == ':')
        length++;
    else if (!name_is(at, "short imagerel"))
        masm_write_name(out, at, length);
    return at + length;
}

/* In an expression, 'ab' is the number 0x6162. */
static const char *write_characters(struct buffer *out, const char *at)
{
    const char *end = past_quoted(at);
    buffer_printf(out, "0x0");
    for (at++; at < end - 1; at++)
        buffer_printf(out, "%02x", (unsigned char)*at);
    return end;
}

void masm_write_expression(struct buffer *out, const char *at, const char *end)
{
    while (at < end) {
        if (name_length(at))
            at = write_word(out, at);
        else if (*at == '\'' || *at == '"')
            at = write_characters(out, at);
        else
            buffer_append(out, at++, 1);
    }
}

/* The comma or the line end that follows. */
static const char *end_of_operand(const char *at)
{
    for (int depth = 0; *at != '\n' && (*at != ',' || depth > 0);) {
        depth += (*at == '(') - (*at == ')');
        at = *at == '\'' || *at == '"' ? past_quoted(at) : at + 1;
    }
    return at;
}

/* MASM reaches a variable relative to RIP, unless a register is added. */
static void write_operand(struct buffer *out, const char *at, const char *end, bool is_lea)
{
    bool has_offset = is_lea && name_is(at, "offset");
    bool has_size = name_is(past_name(at), "ptr bcst");
    const char *address = has_size ? past_name(past_name(at)) : has_offset ? past_name(at) : at;
    bool has_segment = name_is(address, "fs gs ds") && *past_name(address) == ':';
    if (!(has_size || has_offset) || has_segment || memchr(at, '[', end - at)) {
        masm_write_expression(out, at, end);
        return;
    }
    buffer_printf(out, "%.*s[rip + ", has_size ? (int)(address - at) : 0, at);
    masm_write_expression(out, address, end);
    buffer_printf(out, "]");
}

void masm_write_instruction(struct buffer *out, const char *start)
{
    const char *at = past_name(name_is(start, "lock") ? past_name(start) : start);
    const char *end = strchr(at, '\n');
    if (name_is(start, "ret") && name_is(at, "0")) {
        buffer_printf(out, "ret");
    } else if (name_is(start, "lea") && find_name(at, "__ImageBase")) {
        /* The listing adds this base to addresses that are whole here. The length is the same. */
        buffer_printf(out, "mov %.*s, 0", name_length(at), at);
    } else if (name_is(start, "call jmp") && memchr(at, '(', end - at) &&
               !memchr(at, '[', end - at)) { /* a demangled name */
        buffer_append(out, start, at - start);
        masm_write_name(out, at, length_without_blanks(at, end));
    } else {
        start += name_is(start, "rex_jmp") ? strlen("rex_") : 0;
        buffer_append(out, start, at - start);
        for (const char *next; at < end; at = past_blanks(next + (*next == ','))) {
            write_operand(out, at, next = end_of_operand(at), name_is(start, "lea"));
            buffer_printf(out, *next == ',' ? ", " : " ");
        }
    }
}

static int value_bytes(const char *directive)
{
    if (name_is(directive, "db byte sbyte"))
        return 1;
    if (name_is(directive, "dw word sword"))
        return 2;
    return name_is(directive, "dd dword sdword real4") ? 4 : 8;
}

/* A quote stands for itself where it is doubled. */
static void write_string(struct buffer *out, const char *at, const char *end)
{
    for (char quote = *at++; at < end && (*at != quote || *++at == quote); at++)
        buffer_printf(out, ".byte %u; ", (unsigned char)*at);
}

static void write_value(struct buffer *out, const char *directive, const char *at, const char *end)
{
    if (strchr("'\"", *at) && value_bytes(directive) == 1) {
        write_string(out, at, end);
        return;
    }
    static const char *const integers[] = {
        [1] = ".byte", [2] = ".short", [4] = ".long", [8] = ".quad"};
    int bytes = value_bytes(directive);
    bool is_float = bytes >= 4 && at < end && memchr(at, '.', end - at) &&
                    isdigit((unsigned char)at[*at == '-']);
    buffer_printf(out, "%s ", !is_float ? integers[bytes] : bytes == 4 ? ".float" : ".double");
    masm_write_expression(out, at, end);
    buffer_printf(out, "; ");
}

/* Takes "COUNT DUP (VALUE, ...)". */
static void write_repeat(struct buffer *out, const char *directive, const char *at, const char *end)
{
    const char *value = past_blanks(past_name(past_name(at)) + 1);
    const char *last = at + length_without_blanks(at, end) - 1;
    bool is_zero = name_is(value, "? 0") && past_name(value) == last;
    buffer_printf(out, is_zero ? ".fill " : ".rept ");
    write_word(out, at);
    if (is_zero) { /* a large repeat is slow */
        buffer_printf(out, ", %d; ", value_bytes(directive));
        return;
    }
    buffer_printf(out, "; ");
    write_value(out, directive, value, last);
    buffer_printf(out, ".endr; ");
}

void masm_write_data(struct buffer *out, const char *directive)
{
    for (const char *at = past_name(directive), *end; *at != '\n';
         at = past_blanks(end + (*end == ','))) {
        end = end_of_operand(at);
        bool repeats = name_is(past_name(at), "dup") && *past_name(past_name(at)) == '(';
        (repeats ? write_repeat : write_value)(out, directive, at, end);
    }
}

void masm_write_common(struct buffer *out, const char *name)
{
    const char *type = past_name(name) + (*past_name(name) == ':'), *count = past_name(type);
    buffer_printf(out, ".pushsection .bss; .balign 64; ");
    masm_write_name(out, name, name_length(name));
    buffer_printf(out, ": .zero %d%s", value_bytes(type), *count == ':' ? " * " : "");
    masm_write_expression(out, count + (*count == ':'), strchr(count, '\n'));
    buffer_printf(out, "; .popsection");
}
