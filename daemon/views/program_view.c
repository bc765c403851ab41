#include "views/program_view.h"

#include <math.h>
#include <string.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "request/state_fields.h"
#include "views/outcome_view.h"

static json_t *instruction_view(const struct listed_instruction *instruction)
{
    if (!instruction->length)
        return json_pack("{sn sn ss}", "offset", "hex", "text", instruction->text);
    return json_pack("{sI ss ss so* so}", "offset", (json_int_t)instruction->offset, "hex",
                     listed_hex(instruction).text, "text", instruction->text, "line",
                     instruction->line ? json_integer(instruction->line) : NULL, "executed",
                     isnan(instruction->executed) ? json_null()
                                                  : json_figure(instruction->executed));
}

json_t *listing_view(const struct listing *listing)
{
    json_t *view = json_array();
    for (size_t i = 0; i < listing->count; i++)
        json_array_append_new(view, instruction_view(&listing->items[i]));
    return view;
}

static void set_numbered(json_t *registers, const char *prefix, unsigned number, json_t *value)
{
    AUTO_FREE char *name = xasprintf("%s%u", prefix, number);
    json_object_set_new(registers, name, value);
}

/* Lanes are shown as they were given, and anything else as its bits. */
static json_t *given_view(const struct register_value *value, json_t *requested)
{
    const char *name;
    json_t *given;
    json_object_foreach (requested, name, given) {
        if (json_is_object(given) && strcasecmp(name, value->name) == 0)
            return json_incref(given);
    }
    AUTO_BUFFER struct buffer digits = {0};
    for (unsigned i = value->size; i-- > 0;)
        buffer_printf(&digits, "%02x", value->bytes[i]);
    const char *all = buffer_text(&digits), *first = all + strspn(all, "0");
    return json_sprintf("0x%s", *first ? first : "0");
}

static json_t *registers_view(const struct initial_state *state, json_t *requested)
{
    json_t *registers = json_object();
    uint32_t given[REGISTER_CLASSES] = {0};
    for (size_t i = 0; i < state->given_count; i++) {
        const struct register_value *value = &state->given[i];
        given[value->class] |= 1U << value->number;
        if (value->class != REGISTER_GENERAL)
            json_object_set_new(registers, value->name, given_view(value, requested));
    }
    for (unsigned number = 0; number < 32; number++) {
        uint32_t bit = 1U << number;
        if ((state->general_used | given[REGISTER_GENERAL]) & bit)
            json_object_set_new(registers, arch_general_name(number),
                                json_hex(state->general[number]));
        if (state->vector_used & ~given[REGISTER_VECTOR] & bit)
            set_numbered(registers, arch_vector_prefix(state->vector_bytes), number,
                         json_pack("{sf}", state->uses_doubles ? "f64" : "f32", 1.0));
        if (state->mask_vectors & ~given[REGISTER_VECTOR] & bit)
            set_numbered(registers, arch_vector_prefix(state->vector_bytes), number,
                         json_pack("{si}", "i32", -1));
        if (state->pointer_vectors & ~given[REGISTER_VECTOR] & bit)
            set_numbered(registers, arch_vector_prefix(state->vector_bytes), number,
                         json_pack("{sI}", "u64", (json_int_t)vector_pointer(number)));
        if (state->mask_used & ~given[REGISTER_MASK] & bit)
            set_numbered(registers, arch_mask_prefix, number, json_hex(UINT64_MAX));
        if (state->uses_x87 && number < X87_VALUES && ~given[REGISTER_X87] & bit)
            set_numbered(registers, "st", number, json_pack("{sf}", "f64", 1.0));
    }
    return registers;
}

json_t *initial_state_view(const struct program *program, const struct request *request)
{
    const struct initial_state *state = &program->state;
    json_t *rewound = json_array(), *memory = json_array();
    for (unsigned number = 0; number < COUNT_OF(state->general); number++)
        if (state->walking & ~state->carried & 1U << number)
            json_array_append_new(rewound, json_string(arch_general_name(number)));
    for (size_t i = 0; i < program->requested.region_count; i++)
        json_array_append_new(memory, state_fields_region_view(&program->requested.regions[i]));
    return json_pack("{so so so ss}", "registers",
                     program->call
                         ? json_object()
                         : registers_view(state, json_object_get(request->document, "registers")),
                     "rewound", rewound, "memory", memory, "denormals",
                     state->keeps_denormals ? "keep" : "flush");
}

static json_t *choice_view(const struct choices *choices, const struct choice *choice)
{
    static const char *const kinds[] = {
        [CHOICE_REGION] = "region", [CHOICE_LOOP] = "loop", [CHOICE_FUNCTION] = "function"};
    bool is_loop = choice->kind == CHOICE_LOOP;
    return json_pack("{si ss ss* ss so* so* sI so* so*}", "number",
                     (int)(choice - choices->items) + 1, "name", choice->name, "function",
                     choice->function, "kind", kinds[choice->kind], "first_line",
                     choice->first_line ? json_integer(choice->first_line) : NULL, "last_line",
                     choice->last_line ? json_integer(choice->last_line) : NULL, "instructions",
                     (json_int_t)choice->instruction_count, "main",
                     is_loop ? json_boolean(choice->is_main) : NULL, "depth",
                     is_loop ? json_integer(choice->depth) : NULL);
}

json_t *choices_view(const struct choices *choices)
{
    json_t *list = json_array();
    for (size_t i = 0; i < choices->count; i++)
        json_array_append_new(list, choice_view(choices, &choices->items[i]));
    return list;
}

json_t *program_view(const struct program *program)
{
    static const char *const syntaxes[] = {[SYNTAX_INTEL] = "intel",
                                           [SYNTAX_ATT] = "att",
                                           [SYNTAX_NASM] = "nasm",
                                           [SYNTAX_MASM] = "masm"};
    return json_pack(
        "{so ss? so? sb so? so?}", "changes", notes_view(&program->changes, "code", "detail"),
        "syntax", syntaxes[program->syntax], "region",
        program->chosen ? choice_view(&program->choices, program->chosen) : NULL, "loop_body",
        program->snippet.is_loop_body, "stride",
        program->streams.count ? json_integer((json_int_t)program->streams.strides[0]) : NULL,
        "trips",
        program->trips[1]
            ? json_pack("[II]", (json_int_t)program->trips[0], (json_int_t)program->trips[1])
            : NULL);
}
