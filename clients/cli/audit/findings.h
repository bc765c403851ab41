/* Compares one row with its prediction, figure by figure. */
#pragma once

#include "audit/audit.h"

struct audit_case {
    const struct row *row;
    const struct row *prediction; /* its job */
    enum mode mode;               /* of a form */
    const json_t *mapping;        /* that the row was measured under, if it has ports */
    const char *subject;          /* the form, or the block's code */
    const char *opcode;           /* of a form */
    const char **opcodes;         /* of a block */
    size_t opcode_count;
    const char *model;
};

/* Returns whether any figure could be compared. */
bool findings_add(struct audit *audit, const struct audit_case *item);
