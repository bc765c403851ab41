#include "snippet/other_systems.h"

#include <stdlib.h>

#include "snippet/words.h"

enum section {
    SECTION_CODE,
    SECTION_DATA,
    SECTION_ZEROS,
    SECTION_UNUSED, /* for debuggers, unwinders and linkers */
};

struct translator {
    struct buffer *out;
    bool is_macos;
    enum section section;
    bool in_table; /* a switch table that lay among the code */
};

static const char IGNORED[] =
    ".macosx_version_min .build_version .subsections_via_symbols .private_extern .weak* "
    ".no_dead_strip .alt_entry .linker_option .globl .file .loc .cfi_* .def .scl .type .endef "
    ".data_region .end_data_region .seh_* .cv_* .linkonce .ident .addrsig* @feat.00";

/* Where macOS has a label such as LBB0_2, Linux has .LBB0_2. Symbols from C start with `_`. */
static const char *copy_name(const struct translator *translator, const char *at)
{
    int length = name_length(at);
    const char *dot = translator->is_macos && *at == 'L' ? "." : "";
    const char *quote =
        !translator->is_macos && name_is(at, "__*") && memchr(at, '@', length) ? "\"" : "";
    buffer_printf(translator->out, "%s%s%.*s%s", quote, dot, length, at, quote);
    return at + length;
}

static void copy_rest(const struct translator *translator, const char *at)
{
    while (*at != '\n') {
        if (*at != '$' && name_length(at)) {
            at = copy_name(translator, at);
            continue;
        }
        const char *next = *at == '"' ? source_skip_quoted(at) : at + 1;
        buffer_append(translator->out, at, next - at);
        at = next;
    }
}

static enum section section_named(const char *name)
{
    const char *second = past_name(name) + (*past_name(name) == ',');
    if (name_is(name, ".text*") || name_is(second, "__text") ||
        find_name(name, "pure_instructions"))
        return SECTION_CODE;
    if (name_is(name, "__DWARF __LD __LLVM .debug* .xdata* .pdata* .drectve .gcc_except_table* "
                      ".seh_handlerdata") ||
        name_is(second, "__gcc_except_tab __eh_frame"))
        return SECTION_UNUSED;
    return name_is(name, ".bss*") ? SECTION_ZEROS : SECTION_DATA;
}

static void enter(struct translator *translator, enum section section)
{
    static const char *const directives[] = {".text", ".data", ".bss", ""};
    translator->section = section;
    buffer_printf(translator->out, "%s", directives[section]);
}

static const char *past_symbol(const char *at)
{
    return *at == '"' ? source_skip_quoted(at) : at + name_length(at);
}

static void copy_symbol(const struct translator *translator, const char *at)
{
    if (*at == '"')
        buffer_append(translator->out, at, past_symbol(at) - at);
    else
        copy_name(translator, at);
}

static const char *next_operand(const char *at)
{
    at = past_blanks(past_symbol(at));
    return past_blanks(at + (*at == ','));
}

/* Takes "NAME, SIZE". No variable needs more alignment than a cache line for its speed. */
static void reserve_zeros(const struct translator *translator, const char *name)
{
    buffer_printf(translator->out, ".pushsection .bss; .balign 64; ");
    copy_symbol(translator, name);
    buffer_printf(translator->out, ": .zero %llu; .popsection",
                  strtoull(next_operand(name), NULL, 0));
}

/* An entry of a switch table is a symbol such as L4_0_set_6, for block 6 in table 0 of function 4.
 * GNU as takes the difference between two sections only where it is used. */
static bool translate_table_entry(const struct translator *translator, const char *start)
{
    const char *name = name_is(start, ".long .set") ? past_name(start) : start;
    if (!translator->is_macos || *name != 'L' || !isdigit((unsigned char)name[1]))
        return false;
    const char *set = memmem(name, name_length(name), "_set_", strlen("_set_"));
    if (set && name_is(start, ".long"))
        buffer_printf(translator->out, ".long .LBB%lu_%lu-.LJTI%.*s", strtoul(name + 1, NULL, 10),
                      strtoul(set + strlen("_set_"), NULL, 10), (int)(set - name - 1), name + 1);
    return set;
}

static void declare_function(const struct translator *translator, const char *start)
{
    bool is_local = *start == (translator->is_macos ? 'L' : '.') || isdigit((unsigned char)*start);
    if (translator->section != SECTION_CODE || *past_symbol(start) != ':' || is_local)
        return;
    buffer_printf(translator->out, ".type ");
    copy_symbol(translator, start);
    buffer_printf(translator->out, ", STT_FUNC; ");
}

/* Among the code, its entries would be taken for instructions. */
static void move_table(struct translator *translator, const char *start)
{
    bool is_table = (translator->section == SECTION_CODE && name_is(start, ".LJTI* LJTI*")) ||
                    (translator->in_table && name_is(start, ".long .quad"));
    if (is_table != translator->in_table)
        buffer_printf(translator->out, is_table ? ".data; .balign 8; " : ".text; ");
    translator->in_table = is_table;
}

static void translate_line(struct translator *translator, const char *start)
{
    move_table(translator, start);
    const char *operand = past_name(start);
    if (name_is(start, ".section .text .data .bss .seh_handlerdata")) {
        enter(translator, section_named(name_is(start, ".section") ? operand : start));
    } else if (name_is(start, ".zerofill")) {
        reserve_zeros(translator, next_operand(next_operand(operand)));
    } else if (name_is(start, ".comm .lcomm")) {
        reserve_zeros(translator, operand);
    } else if (translator->section != SECTION_UNUSED && !name_is(start, IGNORED) &&
               !(name_is(start, ".set") && name_is(operand, "@feat.00")) &&
               !translate_table_entry(translator, start)) {
        declare_function(translator, start);
        copy_rest(translator, start);
    }
}

static bool is_thread_local(const char *line)
{
    size_t length = strcspn(line, "\n");
    return *line != '.' && (memmem(line, length, "@TLVP", strlen("@TLVP")) ||
                            memmem(line, length, "@SECREL32", strlen("@SECREL32")));
}

bool other_system_translate(const char *text, enum dialect dialect, struct buffer *out,
                            struct error *error)
{
    struct translator translator = {out, dialect == DIALECT_MACOS, .section = SECTION_CODE};
    int number = 1;
    for (const char *line = text; *line; line = line_after(line), number++) {
        if (is_thread_local(past_blanks(line)))
            return error_set_at(error, "assembly_error", number,
                                "this thread-local variable needs its own system's loader; make it "
                                "an ordinary variable, or compile for Linux");
        translate_line(&translator, past_blanks(line));
        buffer_append(out, "\n", 1);
    }
    return true;
}
