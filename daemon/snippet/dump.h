/* Disassembly, as objdump, gdb and `perf annotate --stdio` print it.
 * Lines have no comments, and end in a line end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* Labels for addresses start with this. */
#define ADDRESS_LABEL_PREFIX ".Lat_"
/* Those for headings have this, a serial number, a space and the function's name. */
#define HEADING_LABEL_PREFIX ".Lheading_"

enum dump_kind {
    DUMP_NONE,
    DUMP_OF_TEXT,
    DUMP_OF_BYTES,
};

struct dump {
    enum dump_kind kind;
    bool has_headings; /* so it may also show source lines and file names */
    int section;       /* how many have begun: in an object file, each has the same addresses */
    int headings;
    uint64_t address; /* the latest of gdb's under this heading */
};

struct dump dump_recognise(const char *text);

/* What a line shows after its address and bytes, or NULL if it lists no instruction. */
const char *dump_instruction_text(const struct dump *dump, const char *line);

/* Whether the line is objdump's or gdb's heading of a function or a section. */
bool dump_is_heading(const char *line);

/* Appends the line as assembly: its bytes if the dump shows them, since text can encode in several
 * ways; else its text, with labels for addresses. A heading gives a label. No line end is added.
 * Fails with "assembly_error" for a line that has no place in the dump. */
bool dump_translate_line(struct dump *dump, const char *line, struct buffer *out,
                         struct error *error);
