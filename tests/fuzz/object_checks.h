/* What holds for any object file. */
#pragma once

#include "checks.h"
#include "native_checks.h"
#include "views/program_view.h"

static inline void check_span(const struct module *module, struct extent span, bool is_excerpt)
{
    REQUIRE(span.start < span.end && span.end <= module->bytes.size);
    struct program program = {0};
    struct notes warnings = {0};
    struct error error = {0};
    struct extraction extraction = {span, .is_excerpt = is_excerpt, .changes = &program.changes,
                                    .warnings = &warnings};
    const struct snippet *snippet = &program.snippet;
    if (snippet_extract(&program.snippet, module, &extraction, &error)) {
        REQUIRE(snippet->bytes.size >= 1 && snippet->bytes.size <= MAX_CODE_BYTES);
        for (size_t i = 0; i < snippet->fixup_count; i++)
            REQUIRE(snippet->fixups[i].field + sizeof(int32_t) <= snippet->bytes.size);
        arch_choose_state(snippet_code(snippet), (struct code){0}, &program.state);
        require_json(program_view(&program));
        require_json(initial_state_view(&program, &(struct request){0}));
        AUTO_LISTING struct listing listing = listing_of(&program.snippet);
        require_json(listing_view(&listing));
    } else {
        require_explained(&error);
    }
    notes_free(&warnings);
    program_free(&program);
}

static inline void check_choice(const struct module *module, const struct markers *markers,
                                const char *wanted)
{
    struct choices choices = {0};
    struct error error = {0};
    const struct choice *chosen;
    struct flow_graph graph = {0};
    flow_graph_build(&graph, module);
    struct choice_query query = {module, &graph, markers, wanted, false};
    if (choices_make(&choices, &query, &chosen, &error))
        check_span(module, chosen ? chosen->span : module->code[0], chosen);
    else
        require_explained(&error);
    require_json(choices_view(&choices));
    choices_free(&choices);
    flow_graph_free(&graph);
}

/* Returns whether the file could be linked. */
static inline bool check_object(const uint8_t *data, size_t size)
{
    struct marked_region regions[] = {{"first", 0, 2, false}, {"rest", 1, INT32_MAX, false}};
    struct module module = {0};
    struct error error = {0};
    bool linked = module_link(&module, data, size, &error);
    if (linked) {
        check_choice(&module, &(struct markers){0}, NULL);
        check_choice(&module, &(struct markers){0}, "1");
        check_choice(&module, &(struct markers){regions, COUNT_OF(regions)}, "rest");
        check_native(module, false);
    } else {
        require_explained(&error);
        module_free(&module);
    }
    return linked;
}
