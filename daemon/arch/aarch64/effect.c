#include "arch/aarch64/effect.h"

#include <stdio.h>
#include <stdlib.h>

#include "arch/aarch64/a64.h"
#include "arch/aarch64/decoded.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    MAX_OPERANDS = 4
};

/* Registers are masks, which are 0 for any that is not a general one. */
struct operands {
    uint32_t plain[MAX_OPERANDS]; /* those before any address, in order */
    unsigned count;
    uint32_t base, index, stride;
    uint64_t immediate; /* its magnitude */
    bool shifted, writes_back;
    bool has_floats, has_doubles;
};

enum place {
    BEFORE_ADDRESS,
    IN_ADDRESS,
    AFTER_ADDRESS,
};

static bool is_any(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}

#define IS_ANY(word, ...) is_any(word, (const char *[]){__VA_ARGS__, NULL})

/* Records a use of the register, if `name` is one. Returns its bit if it is general, else 0. */
static uint32_t note_register(const char *name, struct initial_state *state)
{
    struct register_value value = {0};
    snprintf(value.name, sizeof value.name, "%.7s", name);
    if (*name == 'z')
        value.name[0] = 'v';
    if (!arch_find_register(&value))
        return 0;
    uint32_t bit = 1U << value.number, general = value.class == REGISTER_GENERAL ? bit : 0;
    state->general_used |= general;
    state->vector_used |= value.class == REGISTER_VECTOR ? bit : 0;
    return general;
}

/* A lane's type is the letter of d0, v0.2d or v0.d[1]. */
static void note_lanes(const char *token, struct operands *operands)
{
    const char *dot = strchr(token, '.');
    bool numbered = token[1] >= '0' && token[1] <= '9';
    char type = dot ? dot[1 + strspn(dot + 1, "0123456789")] : token[0];
    operands->has_floats |= numbered && type == 's';
    operands->has_doubles |= numbered && type == 'd';
}

static void note_token(char *token, enum place place, struct operands *operands,
                       struct initial_state *state)
{
    if (IS_ANY(token, "lsl", "lsr", "asr", "sxtw", "uxtw")) {
        operands->shifted = true;
        return;
    }
    if (*token == '#') {
        uint64_t number = strtoull(token + 1 + (token[1] == '-'), NULL, 0);
        operands->immediate = operands->shifted ? operands->immediate << number % 64 : number;
        return;
    }
    note_lanes(token, operands);
    token[strcspn(token, ".")] = '\0';
    uint32_t bit = note_register(token, state);
    if (place == AFTER_ADDRESS)
        operands->stride |= bit;
    else if (place == IN_ADDRESS)
        *(operands->base ? &operands->index : &operands->base) |= bit;
    else if (operands->count < MAX_OPERANDS)
        operands->plain[operands->count++] = bit;
}

/* Reads the text, which names every register; Capstone's lists of operands miss some. */
static struct operands read_operands(const char *text, struct initial_state *state)
{
    struct operands operands = {0};
    enum place place = BEFORE_ADDRESS;
    for (const char *at = text; *at;) {
        char token[24];
        size_t length = strcspn(at, " ,[]{}!/");
        snprintf(token, sizeof token, "%.*s", (int)length, at);
        if (length) {
            note_token(token, place, &operands, state);
        } else if (*at == '[' && (at == text || at[-1] == ' ')) { /* not a lane, as in v0.s[1] */
            place = IN_ADDRESS;
        } else if (*at == ']' && place == IN_ADDRESS) {
            place = AFTER_ADDRESS;
            operands.writes_back = at[1] != '\0';
        }
        at += length ? length : 1;
    }
    return operands;
}

static uint32_t plain_from(const struct operands *operands, unsigned first)
{
    uint32_t mask = 0;
    for (unsigned i = first; i < operands->count; i++)
        mask |= operands->plain[i];
    return mask;
}

static void add_effect(struct analysis *analysis, struct effect effect)
{
    *APPEND(analysis->effects, analysis->count) = effect;
}

static void add_step(struct analysis *analysis, uint32_t moved, uint32_t addend, uint64_t step)
{
    add_effect(analysis, (struct effect){.read = moved | addend,
                                         .written = moved,
                                         .copied = moved,
                                         .addend = addend,
                                         .step = step});
}

static void note_access(const char *mnemonic, const struct operands *operands,
                        struct analysis *analysis)
{
    struct effect effect = {operands->base, operands->index,
                            .loads = text_starts_with(mnemonic, "ld"),
                            .stores = text_starts_with(mnemonic, "st")};
    if (effect.loads)
        effect.written = plain_from(operands, 0);
    else if (text_starts_with(mnemonic, "stx") || text_starts_with(mnemonic, "stlx"))
        effect.written = operands->plain[0]; /* whether it succeeded */
    add_effect(analysis, effect);
    if (operands->writes_back)
        add_step(analysis, operands->base, operands->stride, operands->immediate);
}

static struct effect computation(const char *mnemonic, const struct operands *operands)
{
    const uint32_t *plain = operands->plain;
    struct effect effect = {.read = plain_from(operands, 1), .written = plain[0]};
    if (IS_ANY(mnemonic, "add", "adds", "sub", "subs")) {
        /* In `add x0, x1, x0` the pointer is the second. */
        bool swapped = *mnemonic == 'a' && plain[2] == plain[0] && !operands->shifted;
        effect.copied = plain[swapped ? 2 : 1];
        effect.addend = plain[swapped ? 1 : 2];
        effect.step = operands->immediate;
    } else if (IS_ANY(mnemonic, "madd", "msub", "smaddl", "umaddl")) {
        effect.copied = plain[3];
        effect.addend = plain[1] | plain[2];
    } else if (IS_ANY(mnemonic, "mov", "csel", "and", "lsl", "sxtw", "sbfiz", "ubfiz")) {
        effect.copied = effect.read;
    } else if (IS_ANY(mnemonic, "movk", "bfi", "bfxil")) {
        effect.read |= effect.written;
    }
    effect.scrambles = IS_ANY(mnemonic, "mul", "madd", "umulh", "eor", "ror");
    return effect;
}

static void note_known(const cs_insn *decoded, struct initial_state *state,
                       struct analysis *analysis)
{
    const char *mnemonic = decoded->mnemonic;
    struct operands operands = read_operands(decoded->op_str, state);
    if (*mnemonic == 'f' && strcmp(mnemonic, "fmov") != 0) { /* which moves anything */
        analysis->has_floats |= operands.has_floats;
        analysis->has_doubles |= operands.has_doubles;
    }
    if (operands.base)
        note_access(mnemonic, &operands, analysis);
    else if (IS_ANY(mnemonic, "dc", "ic"))
        add_effect(analysis, (struct effect){.base = plain_from(&operands, 0),
                                             .stores = text_starts_with(decoded->op_str, "zva")});
    else if (!IS_ANY(mnemonic, "cmp", "cmn", "tst", "ccmp", "ccmn", "cbz", "cbnz", "tbz", "tbnz",
                     "br", "blr", "ret"))
        add_effect(analysis, computation(mnemonic, &operands));
}

/* A64 keeps register numbers in four fields, of which two may name an even and odd pair. So even an
 * unknown instruction shows which registers it cannot touch. */
static void note_unknown(uint32_t word, struct initial_state *state)
{
    uint32_t rd = word & 31, rn = word >> 5 & 31, ra = word >> 10 & 31, rm = word >> 16 & 31;
    uint32_t named = 1U << rd | 1U << (rd | 1) | 1U << rn | 1U << ra | 1U << rm | 1U << (rm | 1);
    state->general_used |= named;
    state->vector_used |= named;
    state->opaque = true;
}

static bool is_scalable(uint32_t word)
{
    return (word >> 25 & 0xf) == 2;
}

/* The little that the bits tell of addresses: enough for atomics and for a compiler's SVE loops. */
static void guess_effect(uint32_t word, struct analysis *analysis)
{
    uint32_t rd = 1U << (word & 31), rn = 1U << (word >> 5 & 31), rm = 1U << (word >> 16 & 31);
    bool is_access = is_scalable(word) ? word >> 31 : (word & 0x0a000000) == 0x08000000;
    bool has_index = (word & 0xbe00e000) == 0xa4004000; /* as ld1w and st1w may */
    if (is_access)
        add_effect(analysis, (struct effect){rn, .index = has_index ? rm : 0});
    else if ((word & 0xff30f800) == 0x0430e000) /* incw and the like */
        add_step(analysis, rd, 0, 0);
}

static void note_scalable(uint32_t word, struct initial_state *state, struct analysis *analysis)
{
    state->vector_bytes = A64_SCALABLE_BYTES;
    state->mask_used = (1U << A64_PREDICATES) - 1;
    bool is_floating = word >> 25 == 0x32;
    analysis->has_floats |= is_floating && (word >> 22 & 3) == 2;
    analysis->has_doubles |= is_floating && (word >> 22 & 3) == 3;
}

struct analysis analyse_effects(struct code code, struct initial_state *state)
{
    struct analysis analysis = {0};
    AUTO_DECODER struct decoder decoder = decoder_open();
    for (size_t offset = 0; offset + A64_WORD_BYTES <= code.size; offset += A64_WORD_BYTES) {
        const cs_insn *decoded = decode_at(&decoder, code, offset);
        uint32_t word = word_at(code, offset);
        if (decoded) {
            note_known(decoded, state, &analysis);
        } else {
            note_unknown(word, state);
            guess_effect(word, &analysis);
        }
        if (is_scalable(word))
            note_scalable(word, state, &analysis);
    }
    return analysis;
}
