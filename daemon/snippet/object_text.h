/* An x86-64 object from nasm, written out for GNU as. The set-up can then be assembled with it, and
 * use its labels. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* A label that starts so does not end the scope of NASM's local labels. Ours lose it here. */
#define NASM_OWN_PREFIX "..@"

/* Appends statements in AT&T syntax, without a line end. The object is not trusted. */
bool object_text_write(const void *file, size_t size, struct buffer *out, struct error *error);
