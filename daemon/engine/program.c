#include "engine/program.h"

#include "arch/layout.h"
#include "base/memory.h"
#include "base/text.h"
#include "engine/call_program.h"
#include "engine/native_program.h"
#include "engine/parameter_symbols.h"
#include "loop/native_code.h"
#include "snippet/translation.h"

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

static bool build_module(struct program *program, const struct request *request,
                         struct assembler *assembler, struct markers *markers,
                         struct notes *warnings, struct error *error)
{
    AUTO_SOURCE struct source_text text =
        request->assembly ? source_text_read(request->assembly) : (struct source_text){0};
    AUTO_SOURCE struct source_text setup =
        request->setup ? source_text_read(request->setup) : (struct source_text){0};
    AUTO_BUFFER struct buffer definitions = {0};
    if (!parameter_symbols_define(request, &text, &setup, &definitions, warnings, error))
        return false;
    struct assembly assembly = {request->assembly ? &text : NULL, request->setup ? &setup : NULL,
                                request->syntax, .definitions = definitions.data};
    program->setup_first_line = request->setup ? text.line_count + 1 : 0;
    if (!annotations_read(&text, &program->requested, error) ||
        !markers_read(&text, markers, error) || !check_unannotated(&setup, error))
        return false;
    if (assembly.snippet || assembly.setup) {
        if (!translation_assemble(assembler, &assembly, &program->module, warnings, error))
            return false;
        program->syntax = assembly.syntax;
    }
    if (request->kind == REQUEST_HEX &&
        !add_machine_code(&program->module, &request->machine_code, error))
        return false;
    return requested_state_merge(&program->requested, &request->requested, INVALID, error);
}

static bool choose_part(struct program *program, const struct request *request,
                        const struct markers *markers, struct error *error)
{
    flow_graph_build(&program->graph, &program->module);
    struct choice_query query = {&program->module, &program->graph, markers, request->region,
                                 request->loop_body == ANSWER_NO &&
                                     request_allows_native(request, &program->requested)};
    return choices_make(&program->choices, &query, &program->chosen, error);
}

static bool extract_setup(struct program *program, struct notes *warnings, struct error *error)
{
    struct extraction extraction = {.span = program->module.setup,
                                    .loop_body = ANSWER_NO,
                                    .keeps_operands = program->requested.code_address,
                                    .changes = &program->changes,
                                    .warnings = warnings};
    return snippet_extract(&program->setup, &program->module, &extraction, error) &&
           (program->setup.bytes.size <= MAX_SETUP_BYTES ||
            error_set(error, INVALID, "the set-up may have %d bytes of code", MAX_SETUP_BYTES));
}

static bool extract_code(struct program *program, const struct request *request,
                         struct notes *warnings, struct error *error)
{
    const struct module *module = &program->module;
    const struct choice *chosen = program->chosen;
    struct extraction extraction = {.span = chosen ? chosen->span : module->code[0],
                                    .loop_body = request->loop_body,
                                    .is_excerpt = chosen && chosen->kind != CHOICE_FUNCTION,
                                    .keeps_operands = program->requested.code_address,
                                    .changes = &program->changes,
                                    .warnings = warnings};
    if (chosen && chosen->kind == CHOICE_LOOP && request->loop_body == ANSWER_UNSTATED)
        extraction.loop_body = ANSWER_YES;
    return snippet_extract(&program->snippet, module, &extraction, error);
}

static bool check_code(const struct program *program, const struct request *request,
                       struct error *error)
{
    size_t size = program->snippet.bytes.size;
    if (program->state.cut_short)
        return error_set(error, INVALID, "the code ends in the middle of an instruction");
    if (request->unroll * size > MAX_UNROLLED_BYTES)
        return error_set(error, INVALID,
                         "%u copies of %zu bytes are over the limit of %d bytes; lower `unroll`",
                         request->unroll, size, MAX_UNROLLED_BYTES);
    bool has_fixups = program->snippet.fixup_count || program->setup.fixup_count;
    return !has_fixups || program->requested.code_address < IMAGE_ADDRESS ||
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

static void choose_state(struct program *program, const struct request *request)
{
    struct initial_state *state = &program->state;
    arch_choose_state(snippet_code(&program->snippet), snippet_code(&program->setup), state);
    state->keeps_denormals = request->keeps_denormals;
    requested_state_apply(&program->requested, state);
    if (request->repetition == REPETITION_DUPLICATE) /* it asks for the initial registers */
        return;
    /* Scratch is meant to stay in cache, but the user's own memory is not. */
    state->carried |=
        state->feeds_branches | (program->requested.region_count ? state->random_indices : 0);
}

bool program_prepare(struct program *program, const struct request *request,
                     struct assembler *assembler, struct notes *warnings, struct error *error)
{
    __attribute__((cleanup(markers_free))) struct markers markers = {0};
    if (!build_module(program, request, assembler, &markers, warnings, error) ||
        !choose_part(program, request, &markers, error) ||
        !extract_setup(program, warnings, error) ||
        !native_program_prepare(program, request, warnings, error))
        return false;
    if (program->native) {
        warn_of_state(&program->native->state, warnings);
        return true;
    }
    if (!extract_code(program, request, warnings, error))
        return false;
    choose_state(program, request);
    warn_of_state(&program->state, warnings);
    return check_code(program, request, error);
}

bool program_of_experiment(struct program *program, const struct experiment *experiment,
                           const struct request *request, struct error *error)
{
    buffer_append(&program->snippet.bytes, experiment->code.data, experiment->code.size);
    if (!requested_state_of_experiment(&program->requested, experiment, error))
        return false;
    choose_state(program, request);
    return check_code(program, request, error);
}

struct plan_input program_plan_input(const struct program *program, const struct request *request,
                                     bool straight)
{
    const struct module *module = &program->module;
    bool is_read = module->has_data || program->snippet.reads_module || program->setup.reads_module;
    struct plan_input input = {.code = snippet_code(&program->snippet),
                               .setup = snippet_code(&program->setup),
                               .state = &program->state,
                               .requested = &program->requested,
                               .module =
                                   module_code(module, (struct extent){0, module->bytes.size}),
                               .module_size = is_read ? module->size : 0,
                               .unroll = request->unroll,
                               .alignment = request->alignment,
                               .straight = straight};
    if (program->native)
        native_fill_plan_input(program->native, &input);
    return input;
}

void program_place_error(const struct program *program, struct error *error)
{
    if (program->setup_first_line && error->line >= program->setup_first_line)
        error_set(error, error->code, "setup, line %d: %s",
                  error->line - program->setup_first_line + 1, error->detail);
    while (program->setup_first_line && error->other_count &&
           error->others[error->other_count - 1].line >= program->setup_first_line)
        error->other_count--;
}

void program_drop_module(struct program *program)
{
    call_program_drop_file(program->call);
    native_free(TAKE(program->native));
    flow_graph_free(&program->graph);
    module_free(&program->module);
}

void program_free(struct program *program)
{
    snippet_free(&program->snippet);
    snippet_free(&program->setup);
    requested_state_free(&program->requested);
    choices_free(&program->choices);
    notes_free(&program->changes);
    call_program_free(TAKE(program->call));
    program_drop_module(program);
}
