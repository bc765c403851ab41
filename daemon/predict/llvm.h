/* The installed llvm-mca and llvm-mc, confined. One thread uses each `struct llvm`. */
#pragma once

#include <sys/types.h>

#include "arch/identity.h"
#include "base/json.h"
#include "sandbox/tool.h"

enum llvm_program {
    LLVM_MCA,
    LLVM_MC,
    LLVM_PROGRAMS,
};

/* Start with only `interrupt` set. */
struct llvm {
    int interrupt; /* once it is readable, runs end at once */
    struct tool *tools[LLVM_PROGRAMS];
    char *paths[LLVM_PROGRAMS];
    const char *commands[LLVM_PROGRAMS][2];
    ino_t inode; /* of llvm-mca, so that an upgrade is noticed */
    char version[32];
    char host_cpu[64];      /* what LLVM takes this host for; empty if it cannot tell */
    json_t *register_names; /* by number, once they are needed */
};

/* Fails with "llvm_missing", naming the package. */
bool llvm_check_installed(struct error *error);

/* Opens the newest version in the first folder of PATH that has one, unless that is open. */
bool llvm_open(struct llvm *llvm, struct error *error);
void llvm_close(struct llvm *llvm);

#define AUTO_OUTPUT __attribute__((cleanup(tool_output_free)))

/* `options` are separated by spaces. Fails if the program did not end by itself: with
 * "interrupted", "model_limit" or "model_error". Free the output either way. */
bool llvm_run(struct llvm *llvm, enum llvm_program program, const char *options, const char *input,
              struct tool_output *output, struct error *error);

/* The first complaint about a line of the input, or NULL. The next lies beyond the result. */
const char *llvm_find_complaint(const char *complaints, int *line);

static inline const char *llvm_triple(enum architecture architecture)
{
    return architecture == ARCH_X86_64 ? "x86_64-unknown-linux-gnu" : "aarch64-unknown-linux-gnu";
}
