/* The plain program: times copies of one compiled kernel, and shares no code with uopd.
 *
 *     program IMAGE [CORE QUIET] < PLAN
 *
 * With IMAGE alone it counts how often each line runs. Otherwise it times rounds on CORE, and
 * starts each when time_nops() takes under QUIET cycles.
 *
 * IMAGE is the data. PLAN is whole numbers: where IMAGE goes; whether the kernel has one size only;
 * the number of arrays to shuffle, and each one's address, length and width; then the argument
 * registers of each small call, and of each large one. kernel_call.py writes both. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <x86intrin.h>

enum {
    SMALL,
    LARGE
};

#define CALLS 8 /* of each size */
#define INTEGERS 6
#define FLOATS 2
#define MAX_ARRAYS 6
#define ROUNDS 4          /* of each placement */
#define BATCH_TICKS 60000 /* the least, so that the timer's coarse steps average out */
#define WARM_UP_TICKS 100000
#define PATIENCE 4000 /* about 50 ms */
#define CLOCK_TRIPS 200
#define CLOCK_ADDS 100

/* Integers and floats fill their registers apart, so this type can call any of the kernels. */
typedef void kernel(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, double, double);

/* From the assembly that kernel_plain.py puts around the kernel's. */
extern kernel *const placements[], *const counted_copy;
extern uint64_t line_counts[];
extern const uint64_t placement_total, line_total;

struct call {
    uint64_t integers[INTEGERS];
    double floats[FLOATS];
};

struct array {
    char *start;
    uint64_t length, width;
};

struct plan {
    uint64_t address, has_one_size, array_count;
    struct array arrays[MAX_ARRAYS];
    struct call calls[2][CALLS];
};

static uint64_t read_number(void)
{
    uint64_t number;
    if (scanf("%" SCNu64, &number) != 1)
        errx(1, "the plan ends early");
    return number;
}

static void read_call(struct call *call)
{
    for (int i = 0; i < INTEGERS; i++)
        call->integers[i] = read_number();
    for (int i = 0; i < FLOATS; i++)
        memcpy(&call->floats[i], &(uint64_t){read_number()}, sizeof(double));
}

static void read_plan(struct plan *plan)
{
    plan->address = read_number();
    plan->has_one_size = read_number();
    plan->array_count = read_number();
    if (plan->array_count > MAX_ARRAYS)
        errx(1, "the plan has too many arrays");
    for (uint64_t i = 0; i < plan->array_count; i++) {
        plan->arrays[i].start = (char *)read_number();
        plan->arrays[i].length = read_number();
        plan->arrays[i].width = read_number();
    }
    for (int size = SMALL; size <= LARGE; size++)
        for (int i = 0; i < CALLS; i++)
            read_call(&plan->calls[size][i]);
}

static void load_image(const char *path, uint64_t address)
{
    struct stat status;
    int file = open(path, O_RDONLY);
    if (file < 0 || fstat(file, &status))
        err(1, "%s", path);
    void *image = mmap((void *)address, status.st_size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (image != (void *)address || read(file, image, status.st_size) != status.st_size)
        err(1, "cannot load %s", path);
    close(file);
}

static void pin(int core)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores))
        err(1, "cannot run on core %d", core);
}

static inline uint64_t random_below(uint64_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 32) * limit >> 32;
}

static inline void shuffle(void *items, uint64_t length, uint64_t width)
{
    char *bytes = items, held[sizeof(struct call)];
    for (; length > 1; length--) {
        char *last = bytes + (length - 1) * width, *other = bytes + random_below(length) * width;
        memcpy(held, last, width);
        memmove(last, other, width);
        memcpy(other, held, width);
    }
}

/* A new order is new to the branch predictor, and leaves the data in the first-level cache. */
static void refresh(const struct plan *plan)
{
    for (uint64_t i = 0; i < plan->array_count; i++) {
        const struct array *array = &plan->arrays[i];
        if (array->width == 1) /* The usual widths are constants, so that the copies are inlined. */
            shuffle(array->start, array->length, 1);
        else if (array->width == 4)
            shuffle(array->start, array->length, 4);
        else
            shuffle(array->start, array->length, array->width);
    }
}

/* The fences keep calls from overlapping, which would hide much of a short chain's latency. An
 * mfence would be worse: what it adds grows with the stores before it, and so does not cancel. */
static inline uint64_t now(void)
{
    _mm_lfence();
    uint64_t ticks = __rdtsc();
    _mm_lfence();
    return ticks;
}

static uint64_t time_call(kernel *function, const struct call *call)
{
    const uint64_t *x = call->integers;
    uint64_t start = now();
    function(x[0], x[1], x[2], x[3], x[4], x[5], call->floats[0], call->floats[1]);
    return now() - start;
}

/* Mean ticks a call. The calls differ a little in length and come in random order, so the loop's
 * exit is mispredicted as often at one size as at the other. */
static double time_batch(kernel *function, struct plan *plan, int size, int repeats)
{
    uint64_t ticks = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        shuffle(plan->calls[size], CALLS, sizeof(struct call));
        for (int i = 0; i < CALLS; i++) {
            refresh(plan);
            ticks += time_call(function, &plan->calls[size][i]);
        }
    }
    return (double)ticks / (repeats * CALLS);
}

/* After other code, wide vector units take some microseconds to come up to speed. */
static double time_warm_batch(kernel *function, struct plan *plan, int size, int repeats)
{
    for (uint64_t end = now() + WARM_UP_TICKS; now() < end;)
        time_batch(function, plan, size, 1);
    return time_batch(function, plan, size, repeats);
}

/* It adds a register, since some cores fold a chain of constants. */
static uint64_t time_adds(uint64_t trips)
{
    uint64_t start = now(), sum = 0;
    __asm__ volatile(".p2align 6; 1: .rept %c3; add %2, %0; .endr; dec %1; jnz 1b"
                     : "+&r"(sum), "+&r"(trips)
                     : "r"(start), "i"(CLOCK_ADDS));
    return now() - start;
}

static double ticks_per_cycle(void)
{
    uint64_t first = time_adds(1), second = time_adds(1);
    double overhead = first < second ? first : second;
    return (time_adds(CLOCK_TRIPS + 1) - overhead) / (CLOCK_TRIPS * CLOCK_ADDS);
}

/* NOPs take the core's whole width, so they slow down while its SMT sibling is busy. */
static uint64_t time_nops(void)
{
    uint64_t trips = 500, start = now();
    __asm__ volatile(".p2align 6; 1: .rept 118; nopl (%%rax); .endr; dec %0; jnz 1b" : "+r"(trips));
    return now() - start;
}

static void nothing(void)
{
}

/* All the waits of a process add up to PATIENCE looks at most. */
static bool await_quiet(double quiet_cycles)
{
    static int looks;
    while (time_nops() / ticks_per_cycle() > quiet_cycles)
        if (++looks > PATIENCE)
            return false;
    return true;
}

/* Prints the placement, the extra ticks of a large call, the ticks of a cycle before and after, and
 * those of the NOPs before, between and after. */
static void time_round(uint64_t placement, struct plan *plan, int repeats)
{
    kernel *large = placements[placement];
    kernel *small = plan->has_one_size ? (kernel *)nothing : large;
    time_warm_batch(large, plan, LARGE, 1);
    double clock_before = ticks_per_cycle(), nops_before = time_nops();
    double ticks = -time_warm_batch(small, plan, SMALL, repeats);
    double nops_between = time_nops();
    ticks += time_warm_batch(large, plan, LARGE, repeats);
    double clock_after = ticks_per_cycle(), nops_after = time_nops();
    printf("%" PRIu64 " %f %f %f %f %f %f\n", placement, ticks, clock_before, clock_after,
           nops_before, nops_between, nops_after);
}

static void time_placement(uint64_t placement, struct plan *plan, double quiet_cycles)
{
    time_batch(placements[placement], plan, LARGE, 1);
    int repeats = 1 + BATCH_TICKS / (CALLS * time_batch(placements[placement], plan, LARGE, 1));
    for (int round = 0; round < ROUNDS && await_quiet(quiet_cycles); round++)
        time_round(placement, plan, repeats);
}

/* The copy that counts calls this in place of memset and its like. */
__attribute__((force_align_arg_pointer)) void string_function(void)
{
    errx(1, "the compiler gave the kernel's work to the C library");
}

/* How much more often each line of the assembly runs in a large call than in a small one. */
static void count_lines(struct plan *plan)
{
    if (!plan->has_one_size)
        time_batch(counted_copy, plan, SMALL, 1);
    for (uint64_t line = 0; line < line_total; line++)
        line_counts[line] = -line_counts[line];
    time_batch(counted_copy, plan, LARGE, 1);
    for (uint64_t line = 0; line < line_total; line++)
        printf("%f\n", (double)(int64_t)line_counts[line] / CALLS);
}

int main(int argc, char **argv)
{
    static struct plan plan;
    if (argc != 2 && argc != 4)
        errx(2, "usage: program IMAGE [CORE QUIET] < PLAN");
    read_plan(&plan);
    load_image(argv[1], plan.address);
    if (argc == 2) {
        count_lines(&plan);
        return 0;
    }
    pin(atoi(argv[2]));
    /* Patience may run out, so the same placement should not always be last. */
    for (uint64_t i = 0, first = getpid(); i < placement_total; i++)
        time_placement((first + i) % placement_total, &plan, atof(argv[3]));
    if (_MM_GET_EXCEPTION_STATE() & (_MM_EXCEPT_DENORM | _MM_EXCEPT_UNDERFLOW))
        errx(1, "the kernel's data makes denormals");
    return 0;
}
