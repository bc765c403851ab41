#include "jobs/subject.h"

#include "arch/layout.h"
#include "base/memory.h"
#include "base/text.h"
#include "jobs/native_subject.h"
#include "loop/native_code.h"

enum {
    MAX_SETUP_BYTES = 16 * 1024
};

static const char INVALID[] = "invalid_code";

/* They would otherwise be ignored without a word. */
static bool check_unannotated(const struct source_text *setup, struct error *error)
{
    for (size_t i = 0; i < setup->comment_count; i++)
        if (text_starts_with(setup->comments[i].text, "LLVM-EXEGESIS-"))
            return error_set(error, "assembly_error",
                             "setup, line %d: annotations belong in the snippet",
                             setup->comments[i].line);
    return true;
}

static bool add_machine_code(struct module *module, const struct buffer *code, struct error *error)
{
    if (module->size > MAX_MODULE_BYTES)
        return error_set(error, INVALID,
                         "beside hex, the set-up's sections may hold %d bytes; use `memory`",
                         MAX_MODULE_BYTES);
    module_add_code(module, code->data, code->size);
    return true;
}

static bool build_module(struct subject *subject, const struct request *request,
                         struct assembler *assembler, struct markers *markers,
                         struct notes *warnings, struct error *error)
{
    AUTO_SOURCE struct source_text text =
        request->assembly ? source_text_read(request->assembly) : (struct source_text){0};
    AUTO_SOURCE struct source_text setup =
        request->setup ? source_text_read(request->setup) : (struct source_text){0};
    struct assembly assembly = {request->assembly ? &text : NULL, request->setup ? &setup : NULL,
                                request->syntax};
    subject->setup_first_line = request->setup ? text.line_count + 1 : 0;
    if (!annotations_read(&text, &subject->wishes, error) || !markers_read(&text, markers, error) ||
        !check_unannotated(&setup, error))
        return false;
    if (assembly.snippet || assembly.setup) {
        if (!assembler_run(assembler, &assembly, &subject->module, warnings, error))
            return false;
        subject->syntax = assembly.syntax;
    }
    if (!request->assembly && !add_machine_code(&subject->module, &request->machine_code, error))
        return false;
    return wishes_merge(&subject->wishes, &request->wishes, INVALID, error);
}

static bool choose_part(struct subject *subject, const struct request *request,
                        const struct markers *markers, struct error *error)
{
    flow_graph_build(&subject->graph, &subject->module);
    struct choice_query query = {&subject->module, &subject->graph, markers, request->region,
                                 request->loop_body == ANSWER_NO &&
                                     request_allows_native(request, &subject->wishes)};
    return choices_make(&subject->choices, &query, &subject->chosen, error);
}

static bool extract_setup(struct subject *subject, struct notes *warnings, struct error *error)
{
    struct extraction extraction = {.span = subject->module.setup,
                                    .loop_body = ANSWER_NO,
                                    .keeps_operands = subject->wishes.code_address,
                                    .changes = &subject->changes,
                                    .warnings = warnings};
    return snippet_extract(&subject->setup, &subject->module, &extraction, error) &&
           (subject->setup.bytes.size <= MAX_SETUP_BYTES ||
            error_set(error, INVALID, "the set-up may have %d bytes of code", MAX_SETUP_BYTES));
}

static bool extract_code(struct subject *subject, const struct request *request,
                         struct notes *warnings, struct error *error)
{
    const struct module *module = &subject->module;
    const struct choice *chosen = subject->chosen;
    struct extraction extraction = {.span = chosen ? chosen->span : module->code[0],
                                    .loop_body = request->loop_body,
                                    .is_excerpt = chosen && chosen->kind != CHOICE_FUNCTION,
                                    .keeps_operands = subject->wishes.code_address,
                                    .changes = &subject->changes,
                                    .warnings = warnings};
    if (chosen && chosen->kind == CHOICE_LOOP && request->loop_body == ANSWER_UNSTATED)
        extraction.loop_body = ANSWER_YES;
    return snippet_extract(&subject->snippet, module, &extraction, error);
}

static bool check_code(const struct subject *subject, const struct request *request,
                       struct error *error)
{
    size_t size = subject->snippet.bytes.size;
    if (subject->state.cut_short)
        return error_set(error, INVALID, "the code ends in the middle of an instruction");
    if (request->unroll * size > MAX_UNROLLED_BYTES)
        return error_set(error, INVALID,
                         "%u copies of %zu bytes are over the limit of %d bytes; lower `unroll`",
                         request->unroll, size, MAX_UNROLLED_BYTES);
    bool has_fixups = subject->snippet.fixup_count || subject->setup.fixup_count;
    return !has_fixups || subject->wishes.code_address < IMAGE_ADDRESS ||
           error_set(error, INVALID,
                     "code at SNIPPET-ADDRESS is too far from its data to reach it");
}

static void warn_of_state(const struct initial_state *state, struct notes *warnings)
{
    if (state->opaque)
        notes_add(warnings, "undecoded_bytes",
                  "some bytes are not instructions that uopd knows; they ran as given, but the "
                  "initial state was not chosen to suit them");
    if (state->spends_operand)
        notes_add(warnings, "operand_spent",
                  "a repeat count or gather mask is zero after the first pass, so that is what was "
                  "measured; set it again in the snippet");
}

static void choose_state(struct subject *subject, const struct request *request)
{
    struct initial_state *state = &subject->state;
    arch_choose_state(snippet_code(&subject->snippet), snippet_code(&subject->setup), state);
    state->keeps_denormals = request->keeps_denormals;
    wishes_apply(&subject->wishes, state);
    if (request->repetition == REPETITION_DUPLICATE) /* it asks for the initial registers */
        return;
    /* Scratch is meant to stay in cache, but the user's own memory is not. */
    state->carried |=
        state->feeds_branches | (subject->wishes.region_count ? state->random_indices : 0);
}

bool subject_prepare(struct subject *subject, const struct request *request,
                     struct assembler *assembler, struct notes *warnings, struct error *error)
{
    __attribute__((cleanup(markers_free))) struct markers markers = {0};
    if (!build_module(subject, request, assembler, &markers, warnings, error) ||
        !choose_part(subject, request, &markers, error) ||
        !extract_setup(subject, warnings, error) ||
        !native_subject_prepare(subject, request, warnings, error))
        return false;
    if (subject->native) {
        warn_of_state(&subject->native->state, warnings);
        return true;
    }
    if (!extract_code(subject, request, warnings, error))
        return false;
    choose_state(subject, request);
    warn_of_state(&subject->state, warnings);
    return check_code(subject, request, error);
}

bool subject_of_experiment(struct subject *subject, const struct experiment *experiment,
                           const struct request *request, struct error *error)
{
    buffer_append(&subject->snippet.bytes, experiment->code.data, experiment->code.size);
    for (size_t i = 0; i < experiment->register_count; i++)
        wishes_add_register(&subject->wishes, &experiment->registers[i]);
    struct memory_wish memory = {FORM_MEMORY_ADDRESS, FORM_MEMORY_BYTES,
                                 .pattern = experiment->fill};
    if (experiment->fill.size && !wishes_add_region(&subject->wishes, &memory, INVALID, error))
        return false;
    choose_state(subject, request);
    return check_code(subject, request, error);
}

struct recipe subject_recipe(const struct subject *subject, const struct request *request,
                             bool straight)
{
    const struct module *module = &subject->module;
    bool is_read = module->has_data || subject->snippet.reads_module || subject->setup.reads_module;
    struct recipe recipe = {.code = snippet_code(&subject->snippet),
                            .setup = snippet_code(&subject->setup),
                            .state = &subject->state,
                            .wishes = &subject->wishes,
                            .module = module_code(module, (struct extent){0, module->bytes.size}),
                            .module_size = is_read ? module->size : 0,
                            .unroll = request->unroll,
                            .alignment = request->alignment,
                            .straight = straight};
    if (subject->native)
        native_fill_recipe(subject->native, &recipe);
    return recipe;
}

void subject_place_error(const struct subject *subject, struct error *error)
{
    if (subject->setup_first_line && error->line >= subject->setup_first_line)
        error_set(error, error->code, "setup, line %d: %s",
                  error->line - subject->setup_first_line + 1, error->detail);
}

void subject_drop_module(struct subject *subject)
{
    native_free(TAKE(subject->native));
    flow_graph_free(&subject->graph);
    module_free(&subject->module);
}

void subject_free(struct subject *subject)
{
    snippet_free(&subject->snippet);
    snippet_free(&subject->setup);
    wishes_free(&subject->wishes);
    choices_free(&subject->choices);
    notes_free(&subject->changes);
    subject_drop_module(subject);
}
