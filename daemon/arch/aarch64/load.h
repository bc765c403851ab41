/* Code that gives the registers their initial state. */
#pragma once

#include "arch/state.h"
#include "base/buffer.h"

/* Sets every register, sp too. Values go in `image`. */
void emit_load_state(struct buffer *out, struct buffer *image, const struct initial_state *state);

/* These keep the state's restored vectors in the harness page, whose address `page` holds. */
void emit_save_vectors(struct buffer *out, const struct initial_state *state, unsigned page);
void emit_reload_vectors(struct buffer *out, const struct initial_state *state, unsigned page);
