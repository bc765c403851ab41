/* MASM's names, numbers and operands, as GNU as writes them. */
#pragma once

#include "base/buffer.h"

/* For `@@`, which `@B` and `@F` refer to. */
#define MASM_ANONYMOUS_LABEL "434343"

void masm_write_name(struct buffer *out, const char *name, int length);
void masm_write_expression(struct buffer *out, const char *at, const char *end);

/* Both take the rest of a line, from its mnemonic or from its directive such as DD. */
void masm_write_instruction(struct buffer *out, const char *start);
void masm_write_data(struct buffer *out, const char *directive);

/* Takes the operand of COMM, which is "NAME:TYPE" or "NAME:TYPE:COUNT". */
void masm_write_common(struct buffer *out, const char *name);
