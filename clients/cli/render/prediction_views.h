/* The parts of a prediction, drawn. A long list is cut short unless `whole`. */
#pragma once

#include <stdbool.h>

#include "base/json.h"

void draw_sensitivity(const json_t *prediction, bool whole);
void draw_instructions(const json_t *prediction, bool whole);
void draw_pressure(const json_t *prediction, bool whole);
void draw_bottleneck(const json_t *prediction, bool whole);
void draw_timeline(const json_t *prediction, bool whole);
void draw_front_end(const json_t *prediction, bool whole);
void draw_stalls(const json_t *prediction, bool whole);
void draw_queues(const json_t *prediction, bool whole);
void draw_rates(const json_t *prediction, bool whole);
void draw_registers(const json_t *prediction, bool whole);

/* A stored prediction may name no engine. */
static inline bool is_from_llvm(const json_t *prediction)
{
    return json_text(json_object_get(prediction, "model"), "llvm_version", NULL);
}

static inline bool is_loop(const json_t *prediction)
{
    return json_is_true(json_object_get(prediction, "loop_body"));
}

/* The text of the instruction that a step of the chain or a row of the timeline names. */
static inline const char *instruction_named(const json_t *prediction, const json_t *row)
{
    size_t place = json_integer_value(json_object_get(row, "instruction"));
    return json_text(json_array_get(json_object_get(prediction, "listing"), place), "text", "");
}
