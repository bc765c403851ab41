/* The initial state that a user asks for, in a request or in annotations. Start with {0}. */
#pragma once

#include "arch/forms.h"
#include "arch/state.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/sha256.h"
#include "snippet/random_fill.h"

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

struct requested_region {
    uint64_t address, size;
    struct buffer pattern; /* repeated; empty for the other kinds of fill */
    bool chain;            /* each cache line points to another, in one random cycle */
    bool is_string;        /* its last byte is 0, whatever the fill */
    unsigned sharing;      /* regions with the same number, unless 0, share their pages */
    struct random_fill random;
    struct file_fill file;
};

struct requested_state {
    struct register_value *registers; /* a later one overrides an earlier */
    size_t register_count;
    struct requested_region *regions;
    size_t region_count;
    uint64_t code_address; /* 0 for the usual */
    bool has_loop_register;
    unsigned loop_register;
};

/* Looks a register up by name, in any letter case. `code` is for the error. */
bool requested_state_name_register(struct register_value *value, const char *name, const char *code,
                                   struct error *error);

void requested_state_add_register(struct requested_state *requested,
                                  const struct register_value *value);

/* Copies the region, unless it cannot be mapped. */
bool requested_state_add_region(struct requested_state *requested,
                                const struct requested_region *region, const char *code,
                                struct error *error);

/* Adds the registers and the memory that generated code needs. */
bool requested_state_of_experiment(struct requested_state *requested,
                                   const struct experiment *experiment, struct error *error);

/* Adds the registers and regions of `more`. */
bool requested_state_merge(struct requested_state *requested, const struct requested_state *more,
                           const char *code, struct error *error);

/* Overrides what was chosen. The state then borrows from the requested state. */
void requested_state_apply(const struct requested_state *requested, struct initial_state *state);

/* Gives a region's initial bytes from `offset` on. A chain's lines are linked in order, not as the
 * runner links them. */
void requested_region_read(const struct requested_region *region, uint64_t offset, void *out,
                           size_t size);

/* Gives the descriptors of the regions that have a file, in order, and returns their number. */
uint32_t requested_state_list_files(const struct requested_state *requested, int fds[MAX_REGIONS]);

/* For the state whose files were opened, not for its copies. */
void requested_state_close_files(struct requested_state *requested);
void requested_state_free(struct requested_state *requested);

/* Reads hex digits, with or without "0x", as a little-endian number of as many bytes as it has
 * pairs of digits. Returns the number of digits, or 0 if it is not hex. */
size_t requested_state_read_hex(const char *text, struct buffer *bytes);

/* Sets a register to such a number, zero-extended. Returns false if it does not fit. */
bool requested_state_fit(struct register_value *value, const struct buffer *bytes);
