/* Machine code that is ready to be copied, with the way back to the user's lines. */
#pragma once

#include "base/notes.h"
#include "snippet/module.h"

enum {
    MAX_CODE_BYTES = 64 * 1024,
    MAX_TEXT_BYTES = 2 << 20,
};

/* Instructions that run equally often. */
struct snippet_part {
    struct extent span;
    int counter;     /* when blocks are counted; or NO_COUNTER */
    double executed; /* in a pass; NAN until it is known */
};

/* Start with {0}. */
struct snippet {
    struct buffer bytes;
    struct fixup *fixups;
    size_t fixup_count;
    struct landmark *lines; /* by offset; none for hex */
    size_t line_count;
    struct snippet_part *parts; /* if there are any, only they can run */
    size_t part_count;
    struct landmark *outside_targets; /* by the offset of the branch or call to each */
    size_t outside_target_count;
    bool is_loop_body;
    bool reads_module;
};

enum answer {
    ANSWER_UNSTATED,
    ANSWER_YES,
    ANSWER_NO,
};

struct extraction {
    struct extent span;
    enum answer loop_body;
    bool is_excerpt;       /* of more code, which its branches may lead to */
    bool keeps_operands;   /* the code has an address of its own, so relative ones mean that */
    struct notes *changes; /* each change to the bytes */
    struct notes *warnings;
};

/* Copies code out of a module, and adjusts what cannot run as it is. Fails with "assembly_error"
 * or, for code without lines, "invalid_code". Free the snippet either way. */
bool snippet_extract(struct snippet *snippet, const struct module *module,
                     const struct extraction *extraction, struct error *error);

/* The same for code that will run in the module, and so needs no adjusting. The snippet has its
 * parts already, by offsets in the module, and they become its own. */
bool snippet_quote(struct snippet *snippet, const struct module *module,
                   const struct extraction *extraction, struct error *error);

static inline struct code snippet_code(const struct snippet *snippet)
{
    return (struct code){(const uint8_t *)snippet->bytes.data, snippet->bytes.size, snippet->fixups,
                         snippet->fixup_count};
}

/* The line that gave the byte at `offset`, or 0. */
int snippet_line_at(const struct snippet *snippet, size_t offset);
void snippet_free(struct snippet *snippet);
