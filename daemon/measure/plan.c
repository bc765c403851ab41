#include "measure/plan.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "arch/rewrite.h"

enum {
    FEWEST_COPIES = 6,
    RUNG_RATIO = 4,
    /* What the longer loop may walk through in a trip, and stay in the first-level cache. */
    WALKED_BYTES = 16 * 1024,
    FEWEST_WALKING_COPIES = 8,
    DISPLACEMENT_BYTES = 256,
    /* In a longer one, any figure is near a whole number of cycles. */
    LONGEST_CHAIN = 8,
};

/* A mapping's shorter loop is not for a snippet whose trips would then be mostly the loop's own
 * work: putting registers back, or rounding a few copies up to whole cycles. */
static uint32_t loop_instructions(const struct plan_input *input)
{
    const struct initial_state *state = input->state;
    if (input->straight)
        return input->instructions ? input->instructions : STRAIGHT_INSTRUCTIONS;
    if (!input->instructions)
        return LOOP_INSTRUCTIONS;
    size_t fewest = state->walking ? LOOP_INSTRUCTIONS : FEWEST_COPIES * state->instruction_count;
    return MAX(input->instructions, MIN(fewest, LOOP_INSTRUCTIONS));
}

static uint32_t most_copies(const struct plan_input *input)
{
    const struct initial_state *state = input->state;
    uint32_t copies =
        MIN(howmany(loop_instructions(input), state->instruction_count), MAX_CHOSEN_COPIES);
    if (state->walked_bytes == 0)
        return copies;
    return MIN(copies, MAX(WALKED_BYTES / 2 / state->walked_bytes, FEWEST_WALKING_COPIES));
}

static void add_rungs(struct plan *plan, struct buffer *image, const struct plan_input *input)
{
    uint32_t unrolls[MAX_RUNGS] = {input->unroll ? input->unroll : most_copies(input)};
    uint32_t count = 1;
    for (; !input->unroll && unrolls[count - 1] > 1; count++)
        unrolls[count] = howmany(unrolls[count - 1], RUNG_RATIO);

    __attribute__((cleanup(harness_free))) struct harness harness;
    struct arrangement arrangement = {input->straight, MAX(input->alignment, DEFAULT_ALIGNMENT),
                                      plan->code_address, input->setup};
    arch_build_harness(&harness, image, input->state, arrangement);
    for (plan->rung_count = 0; count-- > 0; plan->rung_count++) {
        struct rung *rung = &plan->rungs[plan->rung_count];
        rung->once = arch_emit_loop(image, &harness, input->code, unrolls[count]);
        rung->twice = arch_emit_loop(image, &harness, input->code, 2 * unrolls[count]);
        rung->once.is_snippet = rung->twice.is_snippet = true;
    }
}

static struct timed_loop add_prepared_loop(struct buffer *image, const struct harness *harness,
                                           struct prepared_run run, uint32_t passes)
{
    AUTO_BUFFER struct buffer jump = {0};
    arch_emit_jump(&jump);
    struct timed_loop loop = arch_emit_loop(
        image, harness, (struct code){(const uint8_t *)jump.data, .size = jump.size}, 1);
    arch_aim_branch((uint8_t *)image->data, image->size, loop.body, run.entry);
    arch_aim_branch((uint8_t *)image->data, image->size, run.exit, loop.body + jump.size);
    loop.copies = passes;
    loop.is_snippet = true;
    return loop;
}

static void add_prepared_rung(struct plan *plan, struct buffer *image,
                              const struct plan_input *input)
{
    __attribute__((cleanup(harness_free))) struct harness harness;
    struct arrangement arrangement = {true, DEFAULT_ALIGNMENT, IMAGE_ADDRESS, input->setup};
    arch_build_harness(&harness, image, input->state, arrangement);
    plan->rungs[0].once = add_prepared_loop(image, &harness, input->runs[0], input->passes);
    plan->rungs[0].twice = add_prepared_loop(image, &harness, input->runs[1], 2 * input->passes);
    plan->rung_count = 1;
}

static struct region *add_region(struct plan *plan, struct buffer *image, uint64_t address,
                                 uint64_t size, const void *pattern, size_t pattern_size)
{
    struct region *region = &plan->regions[plan->region_count++];
    *region = (struct region){address, size, size, image->size, pattern_size, .pool_offset = -1};
    buffer_append(image, pattern, pattern_size);
    return region;
}

/* Pages are shared only where two regions ask for the same ones. */
static int32_t pool_offset_of(const struct plan *plan, const struct requested_state *requested,
                              size_t index)
{
    unsigned sharing = requested->regions[index].sharing, users = 0;
    uint64_t offset = 0;
    for (size_t i = 0; sharing && i < requested->region_count; i++) {
        const struct requested_region *other = &requested->regions[i];
        users += other->sharing == sharing;
        if (!users && other->sharing)
            offset += roundup(other->size, plan->page_size);
    }
    return users > 1 ? (int32_t)offset : -1;
}

static int by_address(const void *a, const void *b)
{
    const struct region *left = a, *right = b;
    return (left->address > right->address) - (left->address < right->address);
}

/* What a snippet walks through in a trip, it would find again in the next, and its branches would
 * be learnt. So random data are drawn anew around the first register that points into them. */
static struct window walked_window(const struct plan_input *input,
                                   const struct requested_region *wanted)
{
    const struct initial_state *state = input->state;
    if (!state->has_branches || !(state->walking & ~state->carried) || !wanted->random.lane_bytes)
        return (struct window){0};
    uint64_t start = UINT64_MAX;
    for (uint32_t rest = state->general_used; rest; rest &= rest - 1)
        start = MIN(start, state->general[__builtin_ctz(rest)] - wanted->address);
    start = start < wanted->size ? start : 0;
    uint64_t copies = 2ULL * (input->unroll ? input->unroll : most_copies(input));
    uint64_t reach = MIN(copies * state->walked_bytes + DISPLACEMENT_BYTES, MAX_REFRESHED_BYTES);
    uint64_t first = start - MIN(start, reach);
    return (struct window){first, MIN(start + reach, wanted->size) - first};
}

static uint64_t add_regions(struct plan *plan, struct buffer *image, const struct plan_input *input)
{
    const struct requested_state *requested = input->requested;
    uint64_t total = input->module_size;
    if (input->module_size)
        add_region(plan, image, MODULE_ADDRESS, input->module_size, input->module.bytes,
                   input->module.size)
            ->filled = input->module.size;
    for (uint32_t i = 0, files = 0; i < requested->region_count; i++) {
        const struct requested_region *wanted = &requested->regions[i];
        struct region *region = add_region(plan, image, wanted->address, wanted->size,
                                           wanted->pattern.data, wanted->pattern.size);
        region->chain = wanted->chain;
        region->filled -= wanted->is_string;
        region->random = wanted->random;
        region->file_size = wanted->file.size;
        region->file = wanted->file.bytes ? files++ : 0;
        region->pool_offset = pool_offset_of(plan, requested, i);
        if (!input->call)
            region->refreshed =
                input->refreshed ? input->refreshed[i] : walked_window(input, wanted);
        plan->runs_trips_apart |= region->refreshed.size > 0;
        /* A chain is there to test the caches as it leaves them. */
        plan->moves_lines &= !wanted->chain;
        total += wanted->size;
    }
    qsort(plan->regions, plan->region_count, sizeof *plan->regions, by_address);
    return total;
}

/* Encoding the canaries takes longer than all the rest of a plan, so it is done once. */
static struct encoded_canary {
    struct buffer code;
    struct timed_loop loop;
} encoded_canaries[CANARY_COUNT];

static void encode_canaries(void)
{
    for (enum canary canary = 0; canary < CANARY_COUNT; canary++)
        encoded_canaries[canary].loop = arch_emit_canary(&encoded_canaries[canary].code, canary);
}

static struct timed_loop add_canary(struct buffer *image, enum canary canary)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, encode_canaries);
    const struct buffer *code = &encoded_canaries[canary].code;
    struct timed_loop loop = encoded_canaries[canary].loop;
    if (!loop.copies)
        return loop;
    size_t padding = (loop.entry - image->size) % DEFAULT_ALIGNMENT;
    arch_fill_with_traps(buffer_extend(image, padding), padding);
    uint32_t shift = image->size - loop.entry;
    buffer_append(image, code->data + loop.entry, code->size - loop.entry);
    return (struct timed_loop){loop.entry + shift, loop.setup + shift, loop.body + shift,
                               .copies = loop.copies};
}

/* The runner makes the calls itself, and reads a loop's copies as their number. */
static void add_call_rung(struct plan *plan, struct buffer *image, const struct plan_input *input)
{
    plan->call = *input->call;
    plan->call.mode = input->call_mode;
    plan->call.loop = arch_emit_call_loop(image, input->frame);
    plan->runs_trips_apart = plan->call.mode != CALL_STEADY;
    plan->is_native = plan->has_branches = plan->has_vectors = true;
    plan->serial_length = 0;
    plan->rungs[0] =
        (struct rung){{.copies = 1, .is_snippet = true}, {.copies = 2, .is_snippet = true}};
    plan->rung_count = 1;
}

/* Returns the memory that the call takes beside its buffers. */
static uint64_t add_payload(struct plan *plan, struct buffer *image, struct code payload)
{
    struct call_plan *call = &plan->call;
    buffer_extend(image, -image->size % plan->page_size);
    call->payload_offset = image->size;
    call->payload_size = payload.size;
    buffer_append(image, payload.bytes, payload.size);
    uint64_t bytes = payload.size + call->copy_bytes;
    for (uint32_t i = 0; i < call->segment_count; i++)
        bytes += call->segments[i].size;
    return bytes;
}

uint64_t plan_build(struct plan *plan, struct buffer *image, const struct plan_input *input)
{
    plan->code_address =
        input->requested->code_address ? input->requested->code_address : IMAGE_ADDRESS;
    plan->straight = input->straight;
    if (input->state->is_serial && !input->straight &&
        input->state->instruction_count <= LONGEST_CHAIN)
        plan->serial_length = input->state->instruction_count;
    plan->instruction_count = input->state->instruction_count;
    plan->has_branches = input->state->has_branches;
    plan->has_narrow_vectors = input->state->vector_used && input->state->vector_bytes < 64;
    plan->has_vectors = input->state->vector_used != 0;
    plan->is_native = plan->runs_trips_apart = input->prepared.size > 0;
    plan->moves_lines = true;
    plan->may_rename_memory = input->may_rename_memory;
    plan->tries_fewer_copies = input->tries_fewer_copies;
    plan->scratch = input->scratch;
    plan->counter_count = input->counter_count;
    plan->counted_trips = input->counted_trips;
    /* What a set-up or a prologue stores is meant to be read back. */
    plan->keeps_memory = input->setup.size > 0 || plan->is_native;
    plan->refills_scratch = input->state->stores_and_chases && !plan->keeps_memory;
    if (plan->is_native)
        buffer_append(image, input->prepared.bytes, input->prepared.size);
    else
        buffer_extend(image, sizeof *plan);
    for (enum canary canary = 0; canary < CANARY_COUNT; canary++)
        plan->canaries[canary] = add_canary(image, canary);
    if (input->call)
        add_call_rung(plan, image, input);
    else
        (plan->is_native ? add_prepared_rung : add_rungs)(plan, image, input);
    uint64_t memory_bytes = add_regions(plan, image, input);
    plan->image_size = image->size;
    if (input->call)
        memory_bytes += add_payload(plan, image, input->payload);
    memcpy(image->data, plan, sizeof *plan);
    return memory_bytes;
}

struct location plan_locate(const struct plan *plan, size_t code_size, size_t setup_size,
                            uint64_t address)
{
    uint64_t offset = address - plan->code_address;
    for (uint32_t i = 0; i < 2 * plan->rung_count; i++) {
        struct timed_loop loop = i % 2 ? plan->rungs[i / 2].twice : plan->rungs[i / 2].once;
        if (!plan->is_native && offset - loop.body < loop.copies * code_size)
            return (struct location){(int64_t)((offset - loop.body) % code_size), false};
        if (offset - loop.setup < setup_size)
            return (struct location){(int64_t)(offset - loop.setup), true};
    }
    return (struct location){-1, false};
}
