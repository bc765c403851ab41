/* The pieces of TableGen that a model and a patch for one share. */
#pragma once

#include <stdio.h>

#include "base/json.h"

/* Wraps it, so that it stays a comment whatever the text holds. */
void tablegen_comment(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Writes one statement, wrapped between words. */
void tablegen_statement(FILE *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Letters and digits, with a capital first. The caller frees it. */
char *tablegen_name(const char *text);

/* `resources` has the cycles by name. */
void tablegen_write_res(FILE *file, const char *name, json_t *resources, int latency, int uops);

/* Binds the opcodes, with the twins that LLVM has of some. `operands` are a write and its reads. */
void tablegen_inst_rw(FILE *file, const char *operands, const json_t *opcodes);

/* Appends ", NAME" for each number of cycles, where NAME is PREFIXReadAdvanceN or ReadDefault. */
struct buffer;
void tablegen_add_reads(struct buffer *operands, const char *prefix, const json_t *advances);
/* Defines those, for a list of such lists. */
void tablegen_define_reads(FILE *file, const char *prefix, const json_t *lists);
