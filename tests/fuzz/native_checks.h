/* What holds for any code that is to run as compiled. Its image is built, but nothing runs. */
#pragma once

#include "checks.h"
#include "jobs/native_subject.h"
#include "jobs/subject_view.h"
#include "loop/native_code.h"
#include "measure/report.h"

static inline void check_image(const struct subject *subject, const struct request *request)
{
    struct recipe recipe = subject_recipe(subject, request, true);
    struct plan plan = {.page_size = 4096};
    AUTO_BUFFER struct buffer image = {0};
    REQUIRE(recipe.passes > 0 && recipe.counter_count <= MAX_COUNTERS);
    for (size_t run = 0; run < COUNT_OF(recipe.runs); run++)
        REQUIRE(recipe.runs[run].entry < recipe.prepared.size &&
                recipe.runs[run].exit < recipe.prepared.size);
    plan_build(&plan, &image, &recipe);
}

/* The second way is the one that a fault in the first would lead to. */
static inline void check_ways(struct subject *subject, const struct request *request)
{
    struct error error = {0};
    struct notes warnings = {0};
    int ways = 0;
    do {
        native_build_counted(subject->native);
        check_image(subject, request);
        native_build_timed(subject->native, 16);
        check_image(subject, request);
        subject_describe_native(subject, &warnings);
        require_json(subject_view(subject, request));
    } while (++ways < 2 && native_find_way(subject->native, (struct code){0}, &error));
    notes_free(&warnings);
}

/* Takes the module over. Returns whether its main loop, or that loop's function, could be built. */
static inline bool check_native(struct module module, bool wants_call)
{
    __attribute__((cleanup(subject_free))) struct subject subject = {.module = module};
    struct request request = {.loop_body = wants_call ? ANSWER_NO : ANSWER_UNSTATED};
    struct error error = {0};
    struct notes warnings = {0};
    flow_graph_build(&subject.graph, &subject.module);
    struct choice_query query = {&subject.module, &subject.graph, &(struct markers){0}, "main",
                                 wants_call};
    bool is_sound = choices_make(&subject.choices, &query, &subject.chosen, &error) &&
                    native_subject_prepare(&subject, &request, &warnings, &error);
    if (!is_sound)
        require_explained(&error);
    else if (subject.native)
        check_ways(&subject, &request);
    notes_free(&warnings);
    return is_sound && subject.native;
}

static inline bool check_machine_code(const uint8_t *data, size_t size, bool wants_call)
{
    struct module module = {0};
    if (size)
        module_add_code(&module, data, size);
    return check_native(module, wants_call);
}
