/* Code that gives the registers their initial state. */
#pragma once

#include "arch/state.h"
#include "base/buffer.h"

/* Needs a stack, and leaves the snippet's. Values go in `image`. */
void emit_load_state(struct buffer *out, struct buffer *image, const struct initial_state *state);

/* For the state's `restored_vectors`. Both keep the general registers and the flags. */
void emit_save_vectors(struct buffer *out, const struct initial_state *state);
void emit_reload_vectors(struct buffer *out, const struct initial_state *state);

/* Puts back what compiled code expects of the vector unit. */
void emit_restore_vectors(struct buffer *out);
