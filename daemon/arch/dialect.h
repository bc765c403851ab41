/* How this architecture's assembly text is written, and how GNU as is told so. */
#pragma once

#include <stdbool.h>

#include "base/notes.h"

enum syntax {
    SYNTAX_UNSTATED,
    SYNTAX_INTEL,
    SYNTAX_ATT,
    SYNTAX_NASM,
    SYNTAX_MASM,
};

/* Tells the syntax from text without comments; SYNTAX_UNSTATED where there is only one. */
enum syntax arch_guess_syntax(const char *text);

/* Statements that select the syntax. They hold no line end, so line numbers stay the user's. */
const char *arch_syntax_preamble(enum syntax syntax);

/* Statements that must follow the text for it to run, if any, with no line end. A warning then
 * names the change. */
const char *arch_postamble(const char *text, struct notes *warnings);

/* Whether a comment that runs to the end of the line starts at `text`. */
bool arch_starts_comment(const char *text);

/* An extended regular expression for the names that mean a register or a keyword in an operand. */
extern const char arch_reserved_words[];

/* Whether NASM, MASM and the compilers of other systems are read for this architecture. */
extern const bool arch_has_dialects;

/* One option for the assembler's command line. */
extern const char arch_assembler_option[];
