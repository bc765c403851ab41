/* A shared library or program, laid out as it will lie in a runner. The file is not trusted. */
#pragma once

#include <gelf.h>

#include "arch/code.h"
#include "base/buffer.h"
#include "base/error.h"
#include "measure/call_plan.h"

/* Start with {0}, which stands for no file: only the host's libraries. */
struct executable {
    struct buffer file;
    Elf *elf;
    uint64_t bias;         /* added to the file's addresses */
    uint64_t start;        /* the address of the payload's first byte */
    struct buffer payload; /* the memory, and once it is finished the tables */
    struct buffer bindings, names;
    struct call_plan plan; /* as far as the file decides it */
    bool needs_cxx_library;
};

/* Takes the file over. Fails with "invalid_object". Free the executable either way. */
bool executable_load(struct executable *executable, struct buffer *file, struct error *error);

/* Gives a binding's `name`. */
uint32_t executable_add_name(struct executable *executable, const char *name);

/* Appends the tables to the payload. */
void executable_finish(struct executable *executable);

/* The segment that holds all of a range, or NULL. */
const struct segment *executable_segment(const struct executable *executable, uint64_t address,
                                         uint64_t size);
/* Up to `size` bytes of the file's memory; none if the address is outside it. */
struct code executable_bytes(const struct executable *executable, uint64_t address, uint64_t size);

/* The undefined symbol that was given an address, or NULL. */
const char *executable_missing_symbol(const struct executable *executable, uint64_t address);

/* A text of the dynamic section, such as DT_SONAME's; `skipped` of that tag come first. Or NULL. */
const char *elf_dynamic_text(Elf *elf, int64_t tag, unsigned skipped);

void executable_free(struct executable *executable);
