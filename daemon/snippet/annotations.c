#include "snippet/annotations.h"

#include <stdlib.h>
#include <string.h>

#include "arch/layout.h"
#include "base/memory.h"
#include "base/text.h"

static const char FAILED[] = "assembly_error";

enum {
    MAX_WORDS = 4,
    MAX_MARKERS = 256,
    PAGE = 4096,
};

struct definition {
    char *name;
    struct requested_region memory;
};

struct reader {
    struct requested_state *requested;
    struct definition *definitions;
    size_t definition_count;
    struct error *error;
};

static bool not_hex(const struct reader *reader, const char *word)
{
    return error_set(reader->error, FAILED, "\"%.40s\" is not a hex number", word);
}

/* As in llvm-exegesis, `ff` in a vector register is all ones, and `0ff` is 255. */
static void extend_sign(struct register_value *value, size_t digits)
{
    size_t bits = 4 * digits;
    if (bits >= 8 * value->size || !(value->bytes[(bits - 1) / 8] >> (bits - 1) % 8 & 1))
        return;
    for (; bits < 8 * value->size; bits++)
        value->bytes[bits / 8] |= 1 << bits % 8;
}

/* State that LLVM counts among the registers, and that is clear at entry. */
static bool starts_clear(const char *name)
{
    static const char *const names[] = {"DF", "FPSW", "SSP"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasecmp(name, names[i]) == 0)
            return true;
    return false;
}

static bool define_register(struct reader *reader, char **words)
{
    struct register_value value;
    AUTO_BUFFER struct buffer bytes = {0};
    if (starts_clear(words[0]))
        return !words[1][strspn(words[1], "0")] ||
               error_set(reader->error, FAILED, "%s starts as 0; change it in `setup`", words[0]);
    if (!requested_state_name_register(&value, words[0], FAILED, reader->error))
        return false;
    size_t digits = requested_state_read_hex(words[1], &bytes);
    if (!digits)
        return not_hex(reader, words[1]);
    if (!requested_state_fit(&value, &bytes))
        return error_set(reader->error, FAILED, "%.40s does not fit %s", words[1], value.name);
    if (value.class == REGISTER_VECTOR)
        extend_sign(&value, digits);
    requested_state_add_register(reader->requested, &value);
    return true;
}

/* Every register has a value at entry already, and rdi points to scratch. */
static bool declare_live(struct reader *reader, char **words)
{
    return starts_clear(words[0]) || requested_state_name_register(&(struct register_value){0},
                                                                   words[0], FAILED, reader->error);
}

static bool choose_loop_register(struct reader *reader, char **words)
{
    struct register_value value;
    if (!requested_state_name_register(&value, words[0], FAILED, reader->error))
        return false;
    reader->requested->has_loop_register = true;
    reader->requested->loop_register = value.number;
    return value.class == REGISTER_GENERAL ||
           error_set(reader->error, FAILED, "the loop counts in a general register");
}

static struct definition *find_definition(const struct reader *reader, const char *name)
{
    for (size_t i = 0; i < reader->definition_count; i++)
        if (strcmp(reader->definitions[i].name, name) == 0)
            return &reader->definitions[i];
    return NULL;
}

static bool define_memory(struct reader *reader, char **words)
{
    if (reader->definition_count == MAX_REGIONS || find_definition(reader, words[0]))
        return error_set(reader->error, FAILED,
                         "%.40s is defined twice, or is one of over %d definitions", words[0],
                         MAX_REGIONS);
    struct definition *definition = APPEND(reader->definitions, reader->definition_count);
    definition->name = xstrdup(words[0]);
    definition->memory.sharing = reader->definition_count;
    if (!text_to_number(words[1], &definition->memory.size))
        return error_set(reader->error, FAILED, "\"%.40s\" is not a size", words[1]);
    return requested_state_read_hex(words[2], &definition->memory.pattern) ||
           not_hex(reader, words[2]);
}

static bool map_memory(struct reader *reader, char **words)
{
    struct definition *definition = find_definition(reader, words[0]);
    if (!definition)
        return error_set(reader->error, FAILED, "no MEM-DEF above defines %.40s", words[0]);
    if (!text_to_number(words[1], &definition->memory.address) || definition->memory.address % PAGE)
        return error_set(reader->error, FAILED, "\"%.40s\" is not a multiple of %d", words[1],
                         PAGE);
    return requested_state_add_region(reader->requested, &definition->memory, FAILED,
                                      reader->error);
}

static bool place_code(struct reader *reader, char **words)
{
    AUTO_FREE char *prefixed =
        xasprintf("%s%s", strncasecmp(words[0], "0x", 2) ? "0x" : "", words[0]);
    uint64_t *address = &reader->requested->code_address;
    return (text_to_number(prefixed, address) && *address && *address % PAGE == 0 &&
            *address < HIGHEST_MAPPED_ADDRESS) ||
           error_set(reader->error, FAILED, "\"%.40s\" is not the hex address of a page", words[0]);
}

static const struct annotation {
    const char *name, *operands;
    size_t operand_count;
    bool (*apply)(struct reader *, char **);
} annotations[] = {
    {"DEFREG", "REGISTER HEX", 2, define_register},
    {"LIVEIN", "REGISTER", 1, declare_live},
    {"MEM-DEF", "NAME SIZE HEX", 3, define_memory},
    {"MEM-MAP", "NAME ADDRESS", 2, map_memory},
    {"SNIPPET-ADDRESS", "HEX", 1, place_code},
    {"LOOP-REGISTER", "REGISTER", 1, choose_loop_register},
};

/* Prose may start like an annotation, as "llvm-exegesis-22 gives 3" does, but not in capitals. */
static bool read_annotation(struct reader *reader, const char *text, bool may_be_prose)
{
    AUTO_FREE char *copy = xstrdup(text);
    char *words[MAX_WORDS + 1] = {""}, *rest;
    size_t count = 0;
    for (char *word = strtok_r(copy, " \t", &rest); word && count <= MAX_WORDS;
         word = strtok_r(NULL, " \t", &rest))
        words[count++] = word;
    struct suggestion suggestion = {.word = words[0]};
    for (size_t i = 0; i < COUNT_OF(annotations); i++) {
        const struct annotation *known = &annotations[i];
        if (strcasecmp(words[0], known->name) != 0)
            suggestion_offer(&suggestion, known->name);
        else if (count == known->operand_count + 1)
            return known->apply(reader, words + 1);
        else
            return error_set(reader->error, FAILED, "write LLVM-EXEGESIS-%s %s", known->name,
                             known->operands);
    }
    if (may_be_prose && !suggestion.best)
        return true;
    return error_set(reader->error, FAILED, "unknown annotation LLVM-EXEGESIS-%.40s%s%s", words[0],
                     suggestion.best ? "; the nearest is " : "",
                     suggestion.best ? suggestion.best : "");
}

/* What follows the prefix, in any letter case, or NULL. */
static const char *after(const char *text, const char *prefix)
{
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool read_comment(struct reader *reader, const char *comment)
{
    const char *text = after(comment, "LLVM-EXEGESIS-");
    if (text)
        return read_annotation(reader, text, !text_starts_with(comment, "LLVM-EXEGESIS-"));
    text = after(comment, "LLVM-EXEGESIS");
    text = text ? text : after(comment, "LLVM_EXEGESIS");
    for (size_t i = 0; text && i < COUNT_OF(annotations); i++)
        if (text_starts_with(text + strspn(text, " \t_-:"), annotations[i].name))
            return error_set(reader->error, FAILED, "write LLVM-EXEGESIS-%s, with hyphens",
                             annotations[i].name);
    return true;
}

bool annotations_read(const struct source_text *source, struct requested_state *requested,
                      struct error *error)
{
    struct reader reader = {.requested = requested, .error = error};
    bool sound = true;
    for (size_t i = 0; sound && i < source->comment_count; i++) {
        sound = read_comment(&reader, source->comments[i].text);
        if (!sound)
            error->line = source->comments[i].line;
    }
    for (size_t i = 0; i < reader.definition_count; i++) {
        free(reader.definitions[i].name);
        buffer_free(&reader.definitions[i].memory.pattern);
    }
    free(reader.definitions);
    return sound;
}

/* The comments that mark a region for one tool. */
struct marker_words {
    const char *begin, *end;
    bool is_osaca; /* its regions have no names, and must be closed */
};

/* Regions may overlap. An end with no name closes the latest that is open. */
static bool close_region(struct markers *markers, const struct marker_words *words,
                         const char *name, int line, struct error *error)
{
    for (size_t i = markers->count; i-- > 0;) {
        struct marked_region *region = &markers->items[i];
        if (region->last_line == INT32_MAX && region->is_osaca == words->is_osaca &&
            (!*name || strcmp(region->name, name) == 0)) {
            region->last_line = line;
            return true;
        }
    }
    return error_set_at(error, FAILED, line, "no %s%s%.40s is open here", words->begin,
                        *name ? " " : "", name);
}

static bool read_marker(struct markers *markers, const struct marker_words *words,
                        const struct comment *comment, struct error *error)
{
    const char *begun = after(comment->text, words->begin);
    const char *rest = begun ? begun : after(comment->text, words->end);
    if (!rest)
        return true;
    const char *name = words->is_osaca ? "" : rest + strspn(rest, " \t");
    if (!begun)
        return close_region(markers, words, name, comment->line, error);
    if (markers->count == MAX_MARKERS)
        return error_set_at(error, FAILED, comment->line, "there may be up to %d regions",
                            MAX_MARKERS);
    *APPEND(markers->items, markers->count) =
        (struct marked_region){xstrdup(name), comment->line, INT32_MAX, words->is_osaca};
    return true;
}

/* llvm-mca's come first, so that other marks never change their numbers. */
bool markers_read(const struct source_text *source, struct markers *markers, struct error *error)
{
    static const struct marker_words tools[] = {{"LLVM-MCA-BEGIN", "LLVM-MCA-END", false},
                                                {"OSACA-BEGIN", "OSACA-END", true}};
    for (size_t tool = 0; tool < COUNT_OF(tools); tool++)
        for (size_t i = 0; i < source->comment_count; i++)
            if (!read_marker(markers, &tools[tool], &source->comments[i], error))
                return false;
    for (size_t i = 0; i < markers->count; i++)
        if (markers->items[i].is_osaca && markers->items[i].last_line == INT32_MAX)
            return error_set_at(error, FAILED, markers->items[i].first_line,
                                "no OSACA-END closes this region");
    return true;
}

void markers_free(struct markers *markers)
{
    for (size_t i = 0; i < markers->count; i++)
        free(markers->items[i].name);
    free(markers->items);
}
