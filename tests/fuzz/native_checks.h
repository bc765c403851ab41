/* What holds for any code that is to run as compiled. Its image is built, but nothing runs. */
#pragma once

#include "checks.h"
#include "engine/native_program.h"
#include "loop/native_code.h"
#include "measure/report.h"
#include "views/program_view.h"

static inline void check_image(const struct program *program, const struct request *request)
{
    struct plan_input input = program_plan_input(program, request, true);
    struct plan plan = {.page_size = 4096};
    AUTO_BUFFER struct buffer image = {0};
    REQUIRE(input.passes > 0 && input.counter_count <= MAX_COUNTERS);
    for (size_t run = 0; run < COUNT_OF(input.runs); run++)
        REQUIRE(input.runs[run].entry < input.prepared.size &&
                input.runs[run].exit < input.prepared.size);
    plan_build(&plan, &image, &input);
}

/* The second way is the one that a fault in the first would lead to. */
static inline void check_ways(struct program *program, const struct request *request)
{
    struct error error = {0};
    struct notes warnings = {0};
    int ways = 0;
    do {
        native_build_counted(program->native);
        check_image(program, request);
        native_build_timed(program->native, 16);
        check_image(program, request);
        program_describe_native(program, &warnings);
        require_json(program_view(program));
        require_json(initial_state_view(program, request));
        AUTO_LISTING struct listing listing = listing_of(&program->snippet);
        require_json(listing_view(&listing));
    } while (++ways < 2 && native_find_strategy(program->native, (struct code){0}, &error));
    notes_free(&warnings);
}

/* Takes the module over. Returns whether its main loop, or that loop's function, could be built. */
static inline bool check_native(struct module module, bool wants_call)
{
    __attribute__((cleanup(program_free))) struct program program = {.module = module};
    struct request request = {.loop_body = wants_call ? ANSWER_NO : ANSWER_UNSTATED};
    struct error error = {0};
    struct notes warnings = {0};
    flow_graph_build(&program.graph, &program.module);
    struct choice_query query = {&program.module, &program.graph, &(struct markers){0}, "main",
                                 wants_call};
    bool is_sound = choices_make(&program.choices, &query, &program.chosen, &error) &&
                    native_program_prepare(&program, &request, &warnings, &error);
    if (!is_sound)
        require_explained(&error);
    else if (program.native)
        check_ways(&program, &request);
    notes_free(&warnings);
    return is_sound && program.native;
}

static inline bool check_machine_code(const uint8_t *data, size_t size, bool wants_call)
{
    struct module module = {0};
    if (size)
        module_add_code(&module, data, size);
    return check_native(module, wants_call);
}
