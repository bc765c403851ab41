/* The timed loops that the runner calls. Nothing here changes the flags. */
#include "arch/emit.h"

#include <sys/auxv.h>

#include "arch/aarch64/encode.h"
#include "arch/aarch64/load.h"
#include "arch/rewrite.h"

enum {
    HAS_SME = 1 << 23 /* HWCAP2_SME, which older C libraries lack */
};

/* Two registers for use amid the snippet's. Either it leaves them alone, and `value` counts the
 * trips; or they are borrowed, and its values wait in slots. */
struct workspace {
    unsigned page, value;
    bool borrowed;
};

static struct workspace choose_workspace(const struct initial_state *state)
{
    int counter = state->loop_register;
    if (counter == NO_REGISTER || !(A64_HARNESS_CANDIDATES & 1U << counter))
        counter = free_register(state->general_used);
    int spare =
        counter == NO_REGISTER ? NO_REGISTER : free_register(state->general_used | 1U << counter);
    return spare == NO_REGISTER ? (struct workspace){PAGE, VALUE, true}
                                : (struct workspace){spare, counter, false};
}

static bool is_borrowed(struct workspace work, unsigned number)
{
    return work.borrowed && (number == work.page || number == work.value);
}

/* Stores the snippet's registers, each in its slot of the array. */
static void save(struct buffer *out, struct workspace work, uint32_t registers, unsigned slots)
{
    FOR_EACH_REGISTER (number, registers) {
        bool direct = number != A64_SP && !is_borrowed(work, number);
        if (number == A64_SP)
            put(out, a64_move_sp(work.value, A64_SP));
        else if (!direct)
            load(out, work.value, work.page, SLOT_BORROWED + 8 * number);
        store(out, direct ? number : work.value, work.page, slots + 8 * number);
    }
}

/* Without the barrier the timer may be read ahead of the instructions before it. */
static void read_timer(struct buffer *out, unsigned number)
{
    put(out, A64_ISB);
    put(out, a64_mrs(number, A64_CNTVCT));
}

static void transfer_callee_saved(struct buffer *out, enum a64_transfer general,
                                  enum a64_transfer vector)
{
    for (unsigned number = 19; number <= 30; number++)
        put(out, a64_transfer(general, number, PAGE, SLOT_GENERAL + 8 * number));
    for (unsigned number = 8; number <= 15; number++)
        put(out, a64_transfer(vector, number, PAGE, SLOT_VECTORS + 8 * number));
}

static void emit_enter(struct buffer *out, struct buffer *image, const struct initial_state *state)
{
    set_register(out, PAGE, HARNESS_ADDRESS);
    transfer_callee_saved(out, A64_STORE_X, A64_STORE_D);
    put(out, a64_move_sp(VALUE, A64_SP));
    store(out, VALUE, PAGE, SLOT_STACK);
    store(out, ARGUMENT, PAGE, SLOT_TRIPS);
    emit_load_state(out, image, state);
}

/* The slot is zero until a run has ended. */
static void resume_register(struct buffer *out, struct workspace work, unsigned number)
{
    load(out, work.value, work.page, SLOT_CARRIED + 8 * number);
    put(out, a64_aim(a64_cbz(work.value), 2));
    if (is_borrowed(work, number))
        store(out, work.value, work.page, SLOT_BORROWED + 8 * number);
    else
        put(out, a64_move_sp(number, work.value));
}

static void emit_start(struct buffer *out, struct workspace work, const struct initial_state *state,
                       uint32_t rewound)
{
    if (work.borrowed)
        borrow(out);
    else
        set_register(out, work.page, HARNESS_ADDRESS);
    FOR_EACH_REGISTER (number, state->carried)
        resume_register(out, work, number);
    save(out, work, rewound, SLOT_REWOUND);
    emit_save_vectors(out, state, work.page);
    put(out, A64_DSB); /* the set-up's stores are not the snippet's */
    read_timer(out, work.value);
    store(out, work.value, work.page, SLOT_START);
    if (work.borrowed)
        give_back(out);
    else
        load(out, work.value, work.page, SLOT_TRIPS);
    put(out, A64_ISB);
}

/* Takes away how far the register went. That waits for the value that it replaces, so the snippet's
 * dependency chains go on from one trip to the next. */
static void rewind_register(struct buffer *out, unsigned number, unsigned page, unsigned temporary)
{
    uint32_t (*subtract)(unsigned, unsigned, unsigned) = number == A64_SP ? a64_sub_sp : a64_sub;
    load(out, temporary, page, SLOT_REWOUND + 8 * number);
    put(out, subtract(temporary, number, temporary));
    put(out, subtract(number, number, temporary));
}

/* With no register for the distance, it is the load's address that waits. */
static void rewind_borrowed(struct buffer *out, unsigned number)
{
    load(out, VALUE, PAGE, SLOT_BORROWED + 8 * number);
    put(out, a64_sub(VALUE, VALUE, VALUE));
    put(out, a64_add(VALUE, VALUE, PAGE));
    load(out, VALUE, VALUE, SLOT_REWOUND + 8 * number);
    store(out, VALUE, PAGE, SLOT_BORROWED + 8 * number);
}

static void rewind_registers(struct buffer *out, struct workspace work, uint32_t rewound)
{
    FOR_EACH_REGISTER (number, rewound) {
        if (is_borrowed(work, number)) {
            rewind_borrowed(out, number);
        } else if (work.borrowed) {
            rewind_register(out, number, work.page, work.value);
        } else { /* `value` holds the count */
            set_register(out, work.page, HARNESS_ADDRESS);
            rewind_register(out, number, work.page, work.page);
        }
    }
}

/* Both ways of counting end in a branch that arch_emit_loop aims. */
static void count_in_register(struct buffer *out, unsigned number)
{
    put(out, a64_decrement(number));
    put(out, a64_cbnz(number));
}

/* After the last trip the registers stay borrowed. */
static void count_in_memory(struct buffer *out, bool straight)
{
    load(out, VALUE, PAGE, SLOT_TRIPS);
    put(out, a64_decrement(VALUE));
    store(out, VALUE, PAGE, SLOT_TRIPS);
    put(out, a64_aim(a64_cbz(VALUE), 4 + straight)); /* past the rest */
    give_back(out);
    if (straight)
        put(out, A64_ISB);
    put(out, A64_BRANCH_ALWAYS);
}

static void emit_end_trip(struct buffer *out, struct workspace work,
                          const struct initial_state *state, uint32_t rewound, bool straight)
{
    if (straight)
        put(out, A64_ISB);
    if (work.borrowed)
        borrow(out);
    else if (state->restored_vectors)
        set_register(out, work.page, HARNESS_ADDRESS);
    emit_reload_vectors(out, state, work.page);
    rewind_registers(out, work, rewound);
    if (work.borrowed) {
        count_in_memory(out, straight);
        return;
    }
    if (straight)
        put(out, A64_ISB);
    count_in_register(out, work.value);
}

void arch_emit_restore(struct buffer *image, const struct initial_state *state, uint32_t mask)
{
    /* The call that follows overwrites the link register. */
    set_register(image, A64_LR, HARNESS_ADDRESS);
    emit_reload_vectors(image, state, A64_LR);
    FOR_EACH_REGISTER (number, mask & ~(1U << A64_LR))
        load(image, number, A64_LR, SLOT_REWOUND + 8 * number);
}

static void emit_leave(struct buffer *out, struct workspace work, uint32_t carried)
{
    if (carried)
        set_register(out, work.page, HARNESS_ADDRESS);
    save(out, work, carried, SLOT_CARRIED);
    read_timer(out, ARGUMENT);
    if (getauxval(AT_HWCAP2) & HAS_SME) /* most vector code is illegal in streaming mode */
        put(out, A64_SMSTOP);
    set_register(out, PAGE, HARNESS_ADDRESS);
    load(out, VALUE, PAGE, SLOT_START);
    put(out, a64_sub(ARGUMENT, ARGUMENT, VALUE));
    put(out, a64_msr(A64_FPCR, A64_ZR)); /* as Linux starts every program */
    load(out, VALUE, PAGE, SLOT_STACK);
    put(out, a64_move_sp(A64_SP, VALUE));
    transfer_callee_saved(out, A64_LOAD_X, A64_LOAD_D);
    put(out, A64_RET);
}

void arch_build_harness(struct harness *harness, struct buffer *image,
                        const struct initial_state *state, struct arrangement arrangement)
{
    *harness = (struct harness){.arrangement = arrangement};
    struct workspace work = choose_workspace(state);
    uint32_t rewound =
        (arrangement.straight ? state->general_used : state->walking) & ~state->carried;
    emit_enter(&harness->enter, image, state);
    emit_start(&harness->start, work, state, rewound);
    emit_end_trip(&harness->end_trip, work, state, rewound, arrangement.straight);
    emit_leave(&harness->leave, work, state->carried);
}

struct timed_loop arch_emit_loop(struct buffer *image, const struct harness *harness,
                                 struct code code, uint32_t copies)
{
    const struct arrangement *arrangement = &harness->arrangement;
    size_t lead = harness->enter.size + arrangement->setup.size + harness->start.size;
    /* Aligns the body. A word of zeros is an undefined instruction. */
    buffer_extend(image, -(image->size + lead) % arrangement->alignment);

    struct timed_loop loop = {.entry = image->size, .copies = copies};
    buffer_append(image, harness->enter.data, harness->enter.size);
    loop.setup = image->size;
    arch_emit_copy(image, arrangement->address, arrangement->setup);
    buffer_append(image, harness->start.data, harness->start.size);
    loop.body = image->size;
    emit_copies(image, arrangement->address, code, copies);
    buffer_append(image, harness->end_trip.data, harness->end_trip.size);
    arch_aim_branch((uint8_t *)image->data, image->size, image->size - A64_WORD_BYTES, loop.body);
    buffer_append(image, harness->leave.data, harness->leave.size);
    return loop;
}

bool arch_emit_nop(struct buffer *code, unsigned size)
{
    if (size && size != A64_WORD_BYTES)
        return false;
    put(code, A64_NOP);
    return true;
}

bool arch_has_canary(int rate)
{
    return rate != UNIT_POWER;
}

struct timed_loop arch_emit_canary(struct buffer *image, enum canary canary)
{
    enum {
        START = 1,
        CHAIN = 2,
        FACTOR = 3,
    };
    if (canary == CANARY_FIRST_UNIT + UNIT_POWER)
        return (struct timed_loop){0};
    __attribute__((cleanup(harness_free))) struct harness harness = {.arrangement.alignment =
                                                                         DEFAULT_ALIGNMENT};
    /* Some multipliers finish early on small operands. A product of odd numbers stays wide. */
    set_register(&harness.start, CHAIN, 0x9e3779b97f4a7c15);
    put(&harness.start, a64_add(FACTOR, CHAIN, A64_ZR));
    read_timer(&harness.start, START);
    put(&harness.start, A64_ISB);
    count_in_register(&harness.end_trip, ARGUMENT);
    read_timer(&harness.leave, ARGUMENT);
    put(&harness.leave, a64_sub(ARGUMENT, ARGUMENT, START));
    put(&harness.leave, A64_RET);

    /* The canary's last two slots are the loop's own decrement and branch. */
    static const uint32_t copies[] = {
        ADDS_PER_TRIP,     MULTIPLIES_PER_TRIP,       NOPS_PER_TRIP - 2,    ACCESSES_PER_TRIP,
        ACCESSES_PER_TRIP, COMPUTATIONS_PER_TRIP - 1, COMPUTATIONS_PER_TRIP};
    uint32_t operations[] = {a64_add(CHAIN, CHAIN, FACTOR),
                             a64_mul(CHAIN, CHAIN, FACTOR),
                             A64_NOP,
                             a64_transfer(A64_LOAD_X, CHAIN, A64_SP, 0),
                             a64_store_below(CHAIN, A64_SP, 128),
                             a64_add(CHAIN, FACTOR, FACTOR),
                             A64_AND_VECTORS};
    struct code code = {(const uint8_t *)&operations[canary], .size = A64_WORD_BYTES};
    return arch_emit_loop(image, &harness, code, copies[canary]);
}
