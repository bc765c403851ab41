#include "views/program_view.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "request/state_fields.h"
#include "snippet/counted.h"
#include "views/outcome_view.h"

/* The address that stands in for an outside symbol would mean nothing to the user. */
static json_t *text_view(const struct snippet *snippet, size_t offset, const char *text)
{
    const struct landmark *target =
        landmark_before(snippet->outside_targets, snippet->outside_target_count, offset);
    const char *last_blank = strrchr(text, ' ');
    if (!target || target->offset != offset || !last_blank)
        return json_string(text);
    return json_sprintf("%.*s %s", (int)(last_blank - text), text, target->name);
}

static json_t *instruction_view(const struct snippet *snippet, size_t offset,
                                const struct instruction *instruction, double executed)
{
    char hex[2 * MAX_INSTRUCTION_BYTES + 1] = "";
    for (size_t i = 0; i < instruction->length; i++)
        snprintf(hex + 2 * i, 3, "%02x", snippet_code(snippet).bytes[offset + i]);
    int line = snippet_line_at(snippet, offset);
    return json_pack("{sI ss so so* so}", "offset", (json_int_t)offset, "hex", hex, "text",
                     text_view(snippet, offset, instruction->text), "line",
                     line ? json_integer(line) : NULL, "executed",
                     isnan(executed) ? json_null() : json_figure(executed));
}

static void list_part(json_t *listing, const struct snippet *snippet, struct snippet_part part)
{
    struct instruction instruction;
    for (size_t offset = part.span.start; offset < part.span.end; offset += instruction.length) {
        arch_decode(snippet_code(snippet), offset, &instruction);
        json_array_append_new(listing,
                              instruction_view(snippet, offset, &instruction, part.executed));
    }
}

json_t *listing_view(const struct snippet *snippet)
{
    json_t *listing = json_array();
    for (size_t i = 0; i < snippet->part_count; i++)
        list_part(listing, snippet, snippet->parts[i]);
    if (!snippet->part_count)
        list_part(listing, snippet,
                  (struct snippet_part){
                      {0, snippet->bytes.size}, NO_COUNTER, snippet_can_skip(snippet) ? NAN : 1});
    return listing;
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

static json_t *state_view(const struct program *program, const struct request *request)
{
    const struct initial_state *state = &program->state;
    json_t *rewound = json_array(), *memory = json_array();
    for (unsigned number = 0; number < COUNT_OF(state->general); number++)
        if (state->walking & ~state->carried & 1U << number)
            json_array_append_new(rewound, json_string(arch_general_name(number)));
    for (size_t i = 0; i < program->requested.region_count; i++)
        json_array_append_new(memory, state_fields_region_view(&program->requested.regions[i]));
    return json_pack("{so so so ss}", "registers",
                     registers_view(state, json_object_get(request->document, "registers")),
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

json_t *program_view(const struct program *program, const struct request *request)
{
    static const char *const syntaxes[] = {[SYNTAX_INTEL] = "intel", [SYNTAX_ATT] = "att"};
    return json_pack(
        "{so so ss? so? sb so? so? so}", "listing", listing_view(&program->snippet), "changes",
        notes_view(&program->changes, "code", "detail"), "syntax", syntaxes[program->syntax],
        "region", program->chosen ? choice_view(&program->choices, program->chosen) : NULL,
        "loop_body", program->snippet.is_loop_body, "stride",
        program->streams.count ? json_integer((json_int_t)program->streams.strides[0]) : NULL,
        "trips",
        program->trips[1]
            ? json_pack("[II]", (json_int_t)program->trips[0], (json_int_t)program->trips[1])
            : NULL,
        "initial_state", state_view(program, request));
}
