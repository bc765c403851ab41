#include "snippet/dialects.h"

#include <stdlib.h>

#include "arch/dialect.h"
#include "base/memory.h"
#include "snippet/dump.h"
#include "snippet/statement.h"
#include "snippet/words.h"

const char *dialect_name(enum dialect dialect)
{
    static const char *const names[] = {"GNU assembly", "assembly for macOS",
                                        "assembly for Windows", "MASM", "NASM"};
    return names[dialect];
}

/* NASM's strings in backquotes have escapes. */
static const char *find_comment(const char *at)
{
    while (*at != ';' && *at != '\n')
        at = *at == '`' ? source_skip_quoted(at) : strchr("\"'", *at) ? past_quoted(at) : at + 1;
    return at;
}

char *dialect_without_comments(const struct source_text *source)
{
    char *text = xstrdup(source->with_comments);
    for (char *line = text; *line; line = strchr(line, '\n') + 1) {
        /* Regions are marked so, whatever the dialect. */
        size_t kept = *past_blanks(line) == '#' ? 0 : find_comment(line) - line;
        memset(line + kept, ' ', strcspn(line + kept, "\n"));
    }
    return text;
}

static bool any_line(const char *text, bool (*shows_sign)(const char *start))
{
    for (const char *line = text; *line; line = line_after(line))
        if (shows_sign(past_blanks(line)))
            return true;
    return false;
}

static bool line_holds(const char *line, const char *wanted)
{
    return memmem(line, strcspn(line, "\n"), wanted, strlen(wanted));
}

static bool is_for_macos(const char *start)
{
    return name_is(start, ".macosx_version_min .build_version .subsections_via_symbols") ||
           (name_is(start, ".section .zerofill") && name_is(past_name(start), "__TEXT __DATA"));
}

static bool is_for_windows(const char *start)
{
    return name_is(start, ".def .seh_* .cv_*") ||
           (name_is(start, ".section") && name_is(past_name(start), ".rdata*")) ||
           (name_is(start, "__real@* __xmm@* __ymm@*") && start[name_length(start)] == ':');
}

static bool is_gnu_directive(const char *start)
{
    return name_is(start, ".intel_syntax .att_syntax .section .globl .p2align .byte .long .quad "
                          ".rept .macro .set .type .cfi_*");
}

static bool is_masm(const char *start)
{
    return name_is(start, ".code includelib extrn npad") || find_name(start, "$LL* $LN*") ||
           (find_name(start, "proc endp") ?: start) > start;
}

static bool is_nasm(const char *start)
{
    static const char data[] = "times db dw dd dq do dy resb resw resd resq equ";
    const char *second = past_name(start);
    second = *second == ':' ? past_blanks(second + 1) : second;
    if (*start == '%')
        return name_is(start + 1, "define xdefine assign macro imacro rep if* use include");
    return name_is(start + (*start == '['), "section segment global bits default align struc") ||
           name_is(start, data) || name_is(second, data) || line_holds(start, "[rel ");
}

static bool has_suffixed_hex(const char *at)
{
    for (; *at != '\n'; at += name_length(at) ?: 1) {
        int digits = (int)strspn(at, "0123456789abcdefABCDEF");
        if (isdigit((unsigned char)*at) && name_length(at) == digits + 1 &&
            tolower((unsigned char)at[digits]) == 'h')
            return true;
    }
    return false;
}

static bool has_ptr(const char *start)
{
    return find_name(start, "ptr");
}

static bool has_percent(const char *start)
{
    return line_holds(start, "%");
}

/* A mistake in `a; b` or in `a ; add rax, rxb` must not turn the second into a comment. */
static bool semicolons_start_comments(const char *text)
{
    bool has_any = false;
    for (const char *line = text; *line; line = line_after(line)) {
        const char *mark = find_comment(line);
        if (*mark != ';' || *past_blanks(mark + 1) == '\n')
            continue;
        bool is_alone = mark == past_blanks(line);
        if (!is_alone &&
            (!isblank((unsigned char)mark[-1]) || statement_likeness(mark + 1) == SURELY_ASSEMBLY))
            return false;
        has_any = true;
    }
    return has_any;
}

static void warn_of_comments(const char *text, struct notes *warnings)
{
    int number = 1;
    for (const char *line = text; *line; line = line_after(line), number++) {
        const char *mark = find_comment(line);
        if (*mark == ';' && statement_likeness(mark + 1) != UNLIKE_ASSEMBLY) {
            notes_add(warnings, "semicolon_comments",
                      "line %d: `;' was read as the start of a comment, since what follows one "
                      "does not assemble; set `syntax` to have no warning",
                      number);
            return;
        }
    }
}

enum dialect dialect_recognise(const struct source_text *source, struct notes *warnings)
{
    const char *text = source->text;
    if (any_line(text, is_for_macos))
        return DIALECT_MACOS;
    if (any_line(text, is_for_windows))
        return DIALECT_WINDOWS;
    struct dump dump = dump_recognise(text);
    if (any_line(text, is_gnu_directive) || (dump.kind != DUMP_NONE && dump.has_headings))
        return DIALECT_GNU;
    AUTO_FREE char *code = dialect_without_comments(source);
    if (any_line(code, is_masm))
        return DIALECT_MASM;
    bool has_comments = semicolons_start_comments(text);
    bool has_separators = !has_comments && strchr(text, ';');
    bool is_either = dump.kind == DUMP_NONE && !any_line(code, has_percent) &&
                     (has_comments || (!has_separators && any_line(code, has_suffixed_hex)));
    if (!any_line(code, is_nasm)) {
        if (!is_either)
            return DIALECT_GNU;
        warn_of_comments(text, warnings);
    }
    return any_line(code, has_ptr) ? DIALECT_MASM : DIALECT_NASM;
}

static enum syntax syntax_of_line(const char *line)
{
    AUTO_FREE char *copy = xstrndup(line, strcspn(line, "\n"));
    if (arch_guess_syntax(copy) == SYNTAX_ATT)
        return SYNTAX_ATT;
    bool is_intel = *statement_start(line) != '.' && strpbrk(copy, ",[") &&
                    statement_likeness(line) == SURELY_ASSEMBLY;
    return is_intel ? SYNTAX_INTEL : SYNTAX_UNSTATED;
}

void dialect_explain_mixture(const struct source_text *source, struct error *error)
{
    int counts[SYNTAX_ATT + 1] = {0}, firsts[SYNTAX_ATT + 1] = {0}, number = 1;
    bool failed_at_intel = false;
    for (const char *line = source->text; *line; line = line_after(line), number++) {
        enum syntax syntax = syntax_of_line(line);
        firsts[syntax] = counts[syntax]++ ? firsts[syntax] : number;
        failed_at_intel |= number == error->line && syntax == SYNTAX_INTEL;
    }
    if (!failed_at_intel || !counts[SYNTAX_ATT] || strcasestr(source->text, "_syntax") ||
        dump_recognise(source->text).kind != DUMP_NONE)
        return;
    if (counts[SYNTAX_ATT] <= counts[SYNTAX_INTEL])
        error_set_at(error, error->code, firsts[SYNTAX_ATT],
                     "this line has AT&T's $ or %%, but line %d is in Intel syntax; use one syntax",
                     error->line);
    else
        error_set_at(error, error->code, error->line,
                     "this line is in Intel syntax, but line %d has AT&T's $ or %%; use one syntax",
                     firsts[SYNTAX_ATT]);
}

void dialect_explain_semicolon(const struct source_text *source, struct error *error)
{
    const char *line = source->text;
    for (int number = 1; number < error->line; number++)
        line = line_after(line);
    const char *mark = error->line ? find_comment(line) : "";
    if (*mark == ';' && (mark == line || isblank((unsigned char)mark[-1])) &&
        arch_guess_syntax(source->text) == SYNTAX_INTEL &&
        !any_line(source->text, is_gnu_directive))
        error_set_at(error, error->code, error->line,
                     "%s; if `;' starts a comment here, set `syntax` to nasm or masm",
                     error->detail);
}

static bool is_go(const char *start)
{
    return line_holds(start, "(SB)") || line_holds(start, "(FP)");
}

static bool is_llvm_ir(const char *start)
{
    return (name_is(start, "define declare") && line_holds(start, " @")) ||
           (*start == '%' && *past_name(start + 1) == '=');
}

static bool is_ptx(const char *start)
{
    return name_is(start, ".target") && name_is(past_name(start), "sm_*");
}

static bool is_webassembly(const char *start)
{
    return name_is(start + (*start == '('), "local.get .functype");
}

static bool is_c(const char *start)
{
    return name_is(start, "void int long float double unsigned char static size_t uint*") &&
           isalpha((unsigned char)past_name(start)[strspn(past_name(start), "* ")]) &&
           line_holds(start, "(") && !is_masm(start) &&
           (line_holds(start, "{") || *past_blanks(line_after(start)) == '{');
}

static bool is_32_bit(const char *start)
{
    start += *start == '[';
    return name_is(start, ".model") ||
           (name_is(start, "bits") && name_is(past_name(start), "16 32"));
}

static bool is_apple_arm(const char *start)
{
    return name_is(start, ".loh") || line_holds(start, "@PAGE") ||
           (name_is(start, ".globl") && line_holds(start, "; -- Begin function"));
}

bool dialect_explain_unsupported(const struct source_text *source, struct error *error)
{
    static const struct {
        bool (*shows_sign)(const char *start);
        const char *advice;
    } languages[] = {
        {is_go, "Go's assembly, which uopd does not read; build the program, and send what "
                "'objdump -d --disassemble=FUNCTION' prints for it"},
        {is_llvm_ir, "LLVM IR, not assembly; send what 'llc -O2' or 'clang -O2 -S' makes of it"},
        {is_ptx, "PTX, which runs on a GPU; uopd measures only code for the host's CPU"},
        {is_webassembly, "WebAssembly, which no CPU runs; send the machine code that your runtime "
                         "compiles it to"},
        {is_c, "C or C++, not assembly; send it as 'source', or give uop a .c or .cpp file"},
        {is_32_bit, "16-bit or 32-bit code, and uopd runs only 64-bit code; build it for x86-64"},
        {is_apple_arm, "Apple's AArch64 assembly, which uopd does not read; compile with "
                       "--target=aarch64-linux-gnu, and send that to an AArch64 host"}};
    struct dump dump = dump_recognise(source->text);
    if (dump.kind != DUMP_NONE && dump.has_headings) /* it may show source in any language */
        return false;
    int number = 1;
    for (const char *line = source->text; *line; line = line_after(line), number++)
        for (size_t i = 0; i < COUNT_OF(languages); i++)
            if (*past_blanks(line) != ';' && languages[i].shows_sign(past_blanks(line)))
                return !error_set_at(error, "assembly_error", number, "this is %s",
                                     languages[i].advice);
    return false;
}
