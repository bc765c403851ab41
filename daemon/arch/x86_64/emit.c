/* The timed loops that the runner calls. */
#include "arch/emit.h"

#include <string.h>

#include "arch/rewrite.h"
#include "arch/x86_64/encode.h"
#include "arch/x86_64/load.h"

enum {
    TRAP = 0xcc
};

/* Runs the statement that follows for each general register in the mask. */
#define FOR_EACH_REGISTER(number, mask)              \
    for (int(number) = 0; (number) < 16; (number)++) \
        if ((mask)&1U << (number))

static ZydisEncoderOperand general(int number)
{
    return numbered(ZYDIS_REGCLASS_GPR64, number);
}

/* Leaves the timer in rax, after everything before has finished. */
static void read_timer(struct buffer *out)
{
    EMIT_BARE(out, LFENCE);
    EMIT_BARE(out, RDTSC);
    EMIT(out, SHL, NAMED(RDX), immediate(32));
    EMIT(out, OR, NAMED(RAX), NAMED(RDX));
}

/* The same into a slot, with every register and flag kept. */
static void start_timer(struct buffer *out)
{
    EMIT(out, MOV, slot(SLOT_BORROWED, 8), NAMED(RAX));
    EMIT(out, MOV, slot(SLOT_BORROWED + 8, 8), NAMED(RDX));
    EMIT_BARE(out, MFENCE); /* the set-up's stores are not the snippet's */
    EMIT_BARE(out, LFENCE);
    EMIT_BARE(out, RDTSC);
    EMIT(out, MOV, slot(SLOT_START, 4), NAMED(EAX));
    EMIT(out, MOV, slot(SLOT_START + 4, 4), NAMED(EDX));
    EMIT(out, MOV, NAMED(RAX), slot(SLOT_BORROWED, 8));
    EMIT(out, MOV, NAMED(RDX), slot(SLOT_BORROWED + 8, 8));
    EMIT_BARE(out, LFENCE);
}

static const ZydisRegister callee_saved[] = {ZYDIS_REGISTER_RBX, ZYDIS_REGISTER_RBP,
                                             ZYDIS_REGISTER_R12, ZYDIS_REGISTER_R13,
                                             ZYDIS_REGISTER_R14, ZYDIS_REGISTER_R15};

static void emit_enter(struct buffer *out, struct buffer *image, const struct initial_state *state)
{
    for (size_t i = 0; i < COUNT_OF(callee_saved); i++)
        EMIT(out, PUSH, reg(callee_saved[i]));
    EMIT_BARE(out, PUSHFQ);
    EMIT(out, MOV, slot(SLOT_STACK, 8), NAMED(RSP));
    EMIT(out, MOV, slot(SLOT_TRIPS, 8), NAMED(RDI));
    emit_load_state(out, image, state);
}

static void emit_start(struct buffer *out, const struct initial_state *state, uint32_t rewound)
{
    FOR_EACH_REGISTER (number, state->carried) {
        EMIT(out, CMP, slot(SLOT_CARRIED + 8 * number, 8), immediate(0));
        EMIT(out, CMOVNZ, general(number), slot(SLOT_CARRIED + 8 * number, 8));
    }
    FOR_EACH_REGISTER (number, rewound)
        EMIT(out, MOV, slot(SLOT_REWOUND + 8 * number, 8), general(number));
    emit_save_vectors(out, state);
    if (state->loop_register != NO_REGISTER)
        EMIT(out, MOV, general(state->loop_register), slot(SLOT_TRIPS, 8));
    start_timer(out);
}

/* `dec` keeps the carry flag, and a conditional move waits for the value that it replaces: so the
 * snippet's dependency chains go on from one trip to the next. */
static void emit_end_trip(struct buffer *out, const struct initial_state *state, uint32_t rewound,
                          bool straight)
{
    if (straight)
        EMIT_BARE(out, LFENCE);
    emit_reload_vectors(out, state);
    EMIT(out, DEC,
         state->loop_register == NO_REGISTER ? slot(SLOT_TRIPS, 8) : general(state->loop_register));
    FOR_EACH_REGISTER (number, rewound)
        EMIT(out, CMOVNZ, general(number), slot(SLOT_REWOUND + 8 * number, 8));
    if (straight)
        EMIT_BARE(out, LFENCE);
}

void arch_emit_restore(struct buffer *image, const struct initial_state *state, uint32_t mask)
{
    emit_reload_vectors(image, state);
    FOR_EACH_REGISTER (number, mask)
        EMIT(image, MOV, general(number), slot(SLOT_REWOUND + 8 * number, 8));
}

static void emit_leave(struct buffer *out, const struct initial_state *state)
{
    FOR_EACH_REGISTER (number, state->carried)
        EMIT(out, MOV, slot(SLOT_CARRIED + 8 * number, 8), general(number));
    read_timer(out);
    EMIT(out, MOV, NAMED(RSP), slot(SLOT_STACK, 8));
    EMIT_BARE(out, POPFQ); /* the snippet may have set the direction or alignment flag */
    EMIT(out, SUB, NAMED(RAX), slot(SLOT_START, 8));
    emit_restore_vectors(out);
    for (size_t i = COUNT_OF(callee_saved); i-- > 0;)
        EMIT(out, POP, reg(callee_saved[i]));
    EMIT_BARE(out, RET);
}

void arch_build_harness(struct harness *harness, struct buffer *image,
                        const struct initial_state *state, struct arrangement arrangement)
{
    *harness = (struct harness){.arrangement = arrangement};
    uint32_t rewound =
        (arrangement.straight ? state->general_used : state->walking) & ~state->carried;
    emit_enter(&harness->enter, image, state);
    emit_start(&harness->start, state, rewound);
    emit_end_trip(&harness->end_trip, state, rewound, arrangement.straight);
    emit_leave(&harness->leave, state);
}

/* Always the long form of `jnz`, so that loops of any size end alike. */
static void jump_back_unless_zero(struct buffer *image, size_t target)
{
    buffer_append(image, "\x0f\x85", 2);
    int32_t distance = (int32_t)target - (int32_t)(image->size + sizeof distance);
    buffer_append(image, &distance, sizeof distance);
}

struct timed_loop arch_emit_loop(struct buffer *image, const struct harness *harness,
                                 struct code code, uint32_t copies)
{
    const struct arrangement *arrangement = &harness->arrangement;
    size_t lead = harness->enter.size + arrangement->setup.size + harness->start.size;
    size_t padding = -(image->size + lead) % arrangement->alignment;
    memset(buffer_extend(image, padding), TRAP, padding);

    struct timed_loop loop = {.entry = image->size, .copies = copies};
    buffer_append(image, harness->enter.data, harness->enter.size);
    loop.setup = image->size;
    arch_emit_copy(image, arrangement->address, arrangement->setup);
    buffer_append(image, harness->start.data, harness->start.size);
    loop.body = image->size;
    emit_copies(image, arrangement->address, code, copies);
    buffer_append(image, harness->end_trip.data, harness->end_trip.size);
    jump_back_unless_zero(image, loop.body);
    buffer_append(image, harness->leave.data, harness->leave.size);
    return loop;
}

bool arch_emit_nop(struct buffer *code, unsigned size)
{
    /* The forms that the manuals recommend; longer ones add operand-size prefixes. */
    static const uint8_t forms[][8] = {{0x90},
                                       {0x66, 0x90},
                                       {0x0f, 0x1f, 0x00},
                                       {0x0f, 0x1f, 0x40},
                                       {0x0f, 0x1f, 0x44},
                                       {0x66, 0x0f, 0x1f, 0x44},
                                       {0x0f, 0x1f, 0x80},
                                       {0x0f, 0x1f, 0x84}};
    if (size > MAX_INSTRUCTION_BYTES)
        return false;
    for (size += !size; size > COUNT_OF(forms); size--)
        buffer_append(code, "\x66", 1);
    buffer_append(code, forms[size - 1], size);
    return true;
}

/* Loads, multiplications, additions and integer work at once, all on zeros. On Zen 3, loads from
 * the stack draw less, and loads of a fresh store change how the snippet's own are forwarded. */
static uint32_t emit_hungry_mix(struct harness *harness, struct buffer *out)
{
    ZydisEncoderOperand zeros = memory(ZYDIS_REGISTER_RCX, 0, 32);
    EMIT(&harness->enter, MOV, NAMED(ECX), immediate(SLOT_ZEROS));
    EMIT_BARE(&harness->enter, VZEROALL);
    AUTO_BUFFER struct buffer integer = {0};
    AUTO_BUFFER struct buffer vectors = {0};
    EMIT(&integer, TEST, NAMED(RAX), NAMED(RSI));
    EMIT(&vectors, VMULPS, NAMED(YMM0), NAMED(YMM2), zeros);
    EMIT(&vectors, VADDPS, NAMED(YMM1), NAMED(YMM2), NAMED(YMM3));
    for (int done = 0; done < COMPUTATIONS_PER_TRIP; done += 3) {
        if (done) /* the loop's own branch is the first */
            buffer_append(out, integer.data, integer.size);
        buffer_append(out, vectors.data, vectors.size);
    }
    return 1;
}

/* Returns how many copies of them make a trip. Where the loop's own fused decrement and branch
 * competes with them, it is the last one. */
static uint32_t emit_canary_operations(struct buffer *out, int canary)
{
    enum {
        VECTOR_CHAINS = 12
    };
    switch (canary) {
    case CANARY_ADD: /* of a register, since newer cores fold immediates at rename */
        EMIT(out, ADD, NAMED(RAX), NAMED(RSI));
        return ADDS_PER_TRIP;
    case CANARY_MULTIPLY:
        EMIT(out, IMUL, NAMED(RAX), NAMED(RAX));
        return MULTIPLIES_PER_TRIP;
    case CANARY_FIRST_UNIT + UNIT_LOADS: /* not of a word just stored, which would be forwarded */
        EMIT(out, MOV, NAMED(EAX), memory(ZYDIS_REGISTER_RSP, -64, 4));
        return ACCESSES_PER_TRIP;
    case CANARY_FIRST_UNIT + UNIT_STORES:
        EMIT(out, MOV, memory(ZYDIS_REGISTER_RSP, -128, 4), NAMED(EAX));
        return ACCESSES_PER_TRIP;
    case CANARY_FIRST_UNIT + UNIT_INTEGERS:
        EMIT(out, TEST, NAMED(RAX), NAMED(RSI));
        return COMPUTATIONS_PER_TRIP - 1;
    case CANARY_FIRST_UNIT + UNIT_VECTORS: /* SSE2, which no hypervisor hides */
        for (int number = 0; number < VECTOR_CHAINS; number++)
            EMIT(out, PAND, numbered(ZYDIS_REGCLASS_XMM, number), NAMED(XMM15));
        return COMPUTATIONS_PER_TRIP / VECTOR_CHAINS;
    default:
        arch_emit_nop(out, 0);
        return NOPS_PER_TRIP - 1;
    }
}

bool arch_has_canary(int rate)
{
    return rate != UNIT_POWER || __builtin_cpu_supports("avx");
}

struct timed_loop arch_emit_canary(struct buffer *image, enum canary canary)
{
    bool is_hungry = canary == CANARY_FIRST_UNIT + UNIT_POWER;
    if (is_hungry && !arch_has_canary(UNIT_POWER))
        return (struct timed_loop){0};
    __attribute__((cleanup(harness_free))) struct harness harness = {.arrangement.alignment =
                                                                         DEFAULT_ALIGNMENT};
    read_timer(&harness.start);
    EMIT(&harness.start, MOV, NAMED(RSI), NAMED(RAX));
    EMIT_BARE(&harness.start, LFENCE);
    EMIT(&harness.end_trip, DEC, NAMED(RDI));
    read_timer(&harness.leave);
    EMIT(&harness.leave, SUB, NAMED(RAX), NAMED(RSI));
    if (is_hungry)
        EMIT_BARE(&harness.leave, VZEROUPPER);
    EMIT_BARE(&harness.leave, RET);

    AUTO_BUFFER struct buffer operations = {0};
    uint32_t copies = is_hungry ? emit_hungry_mix(&harness, &operations)
                                : emit_canary_operations(&operations, canary);
    struct code code = {(const uint8_t *)operations.data, .size = operations.size};
    return arch_emit_loop(image, &harness, code, copies);
}
