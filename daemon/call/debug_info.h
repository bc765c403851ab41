/* What a file's DWARF says of its functions and lines. A file may have none. */
#pragma once

#include <elfutils/libdw.h>

#include "call/call.h"
#include "call/executable.h"

/* Start with {0}. It borrows the executable. */
struct debug_info {
    Dwarf *dwarf;
    uint64_t bias;
    Dwarf_Die unit; /* the last that was asked for */
    bool has_unit;
};

/* A function's type, for type_read. Start with {0}, which is an unknown one. */
struct signature {
    Dwarf_Die function, parameters[MAX_CALL_ARGUMENTS];
    unsigned parameter_count;
    bool is_known, is_variadic;
};

void debug_info_open(struct debug_info *info, const struct executable *executable);
void debug_info_close(struct debug_info *info);

struct signature debug_info_signature(struct debug_info *info, uint64_t function,
                                      const char *symbol);

/* The line in the source file that was compiled, or 0. For code that was inlined from a header, it
 * is the line that used it. */
int debug_info_line(struct debug_info *info, uint64_t address);
