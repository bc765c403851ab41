/* The initial state that a user asks for, in a request or in annotations. Start with {0}. */
#pragma once

#include "arch/state.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/sha256.h"
#include "measure/random_fill.h"

enum {
    MAX_REGIONS = 32,
    /* Of all regions; the image has room for it. No request's lanes come to as much. */
    MAX_PATTERN_BYTES = 5 << 20,
    MAX_MEMORY_BYTES = 1 << 30,
    MAX_SHARED_BYTES = 64 << 20,
    CHAIN_STRIDE = 64,
};

/* A stored file, which repeats. Whoever opens it sets all but the hash, and closes it. */
struct file_fill {
    char hash[SHA256_TEXT_SIZE]; /* empty if the region has another fill */
    int fd;
    const uint8_t *bytes; /* mapped; NULL until it is open */
    uint64_t size;        /* at most the region's */
};

struct memory_wish {
    uint64_t address, size;
    struct buffer pattern; /* repeated; empty for the other kinds of fill */
    bool chain;            /* each cache line points to another, in one random cycle */
    unsigned sharing;      /* regions with the same number, unless 0, share their pages */
    struct random_fill random;
    struct file_fill file;
};

struct wishes {
    struct register_value *registers; /* a later one overrides an earlier */
    size_t register_count;
    struct memory_wish *regions;
    size_t region_count;
    uint64_t code_address; /* 0 for the usual */
    bool has_loop_register;
    unsigned loop_register;
};

/* Looks a register up by name, in any letter case. `code` is for the error. */
bool wishes_name_register(struct register_value *value, const char *name, const char *code,
                          struct error *error);

void wishes_add_register(struct wishes *wishes, const struct register_value *value);

/* Copies the region, unless it cannot be mapped. */
bool wishes_add_region(struct wishes *wishes, const struct memory_wish *region, const char *code,
                       struct error *error);

/* Adds the registers and regions of `more`. */
bool wishes_merge(struct wishes *wishes, const struct wishes *more, const char *code,
                  struct error *error);

/* Overrides what was chosen. The state then borrows from the wishes. */
void wishes_apply(const struct wishes *wishes, struct initial_state *state);

/* Gives a region's initial bytes from `offset` on. A chain's lines are linked in order, not as the
 * runner links them. */
void wishes_read_memory(const struct memory_wish *region, uint64_t offset, void *out, size_t size);

/* Gives the descriptors of the regions that have a file, in order, and returns their number. */
uint32_t wishes_list_files(const struct wishes *wishes, int fds[MAX_REGIONS]);

void wishes_free(struct wishes *wishes);

/* Reads hex digits, with or without "0x", as a little-endian number of as many bytes as it has
 * pairs of digits. Returns the number of digits, or 0 if it is not hex. */
size_t wishes_read_hex(const char *text, struct buffer *bytes);

/* Sets a register to such a number, zero-extended. Returns false if it does not fit. */
bool wishes_fit(struct register_value *value, const struct buffer *bytes);
