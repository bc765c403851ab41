/* The plain program for library functions: it calls one in a loop, and shares no code with uopd.
 *
 *     program FUNCTION SIZE CORE SEED
 *
 * SEED chooses where in their pages the buffers start. It prints the cycles of its NOPs, which are
 * fewest on a quiet core, and those of a call. Link it with library_exponentials.c. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <err.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <x86intrin.h>

enum {
    PAGE = 4096,
    PAGE_LINES = 64,
    ROUNDS = 400,
    QUIET_ROUNDS = 21,
    BATCH_TICKS = 50000,
    CLOCK_TRIPS = 100,
    CLOCK_ADDS = 100,
};

typedef uint64_t function(uint64_t, uint64_t, uint64_t);

void exponentials(float *out, const float *in, long n);

struct call {
    function *callee;
    uint64_t arguments[3];
};

struct round {
    double cycles, nop_cycles;
};

static uint64_t now(void)
{
    _mm_lfence();
    uint64_t ticks = __rdtsc();
    _mm_lfence();
    return ticks;
}

static double ticks_per_cycle(void)
{
    uint64_t trips = CLOCK_TRIPS, sum = 0, start = now();
    __asm__ volatile(".p2align 6; 1: .rept %c3; add %2, %0; .endr; dec %1; jnz 1b"
                     : "+&r"(sum), "+&r"(trips)
                     : "r"(start), "i"(CLOCK_ADDS));
    uint64_t end = now();
    return (double)(end - start - (now() - end)) / (CLOCK_TRIPS * CLOCK_ADDS);
}

/* NOPs take the core's whole width, so they slow down while its SMT sibling is busy. */
static uint64_t time_nops(void)
{
    uint64_t trips = 300, start = now();
    __asm__ volatile(".p2align 6; 1: .rept 118; nopl (%%rax); .endr; dec %0; jnz 1b" : "+r"(trips));
    return now() - start;
}

__attribute__((noinline)) static uint64_t time_calls(struct call call, uint64_t count)
{
    uint64_t start = now();
    while (count--)
        call.callee(call.arguments[0], call.arguments[1], call.arguments[2]);
    return now() - start;
}

static uint64_t new_text(size_t size)
{
    size_t line = random() % PAGE_LINES;
    char *text = (char *)aligned_alloc(PAGE, (size / PAGE + 2) * PAGE) + line * (PAGE / PAGE_LINES);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(32 + random() % 95);
    text[size] = '\0';
    return (uint64_t)text;
}

static uint64_t new_floats(size_t count)
{
    float *values = (float *)new_text(count * sizeof(float));
    for (size_t i = 0; i < count; i++)
        values[i] = (float)drand48();
    return (uint64_t)values;
}

static struct call prepare(const char *name, uint64_t size)
{
    function *callee = (function *)dlsym(dlopen("libz.so.1", RTLD_NOW), name);
    if (strcmp(name, "exponentials") == 0)
        return (struct call){(function *)(uintptr_t)exponentials,
                             {new_floats(size), new_floats(size), size}};
    if (!callee)
        errx(1, "there is no function %s", name);
    if (strcmp(name, "memcpy") == 0)
        return (struct call){callee, {new_text(size), new_text(size), size}};
    if (strcmp(name, "memchr") == 0 || strcmp(name, "strlen") == 0)
        return (struct call){callee, {new_text(size), 0, size}};
    return (struct call){callee, {1, new_text(size), size}};
}

static int by_nop_cycles(const void *a, const void *b)
{
    double left = ((const struct round *)a)->nop_cycles,
           right = ((const struct round *)b)->nop_cycles;
    return (left > right) - (left < right);
}

static int by_cycles(const void *a, const void *b)
{
    double left = ((const struct round *)a)->cycles, right = ((const struct round *)b)->cycles;
    return (left > right) - (left < right);
}

static struct round time_round(struct call call, uint64_t count)
{
    double before = ticks_per_cycle(), nops = (double)time_nops();
    time_calls(call, count);
    double ticks = (double)time_calls(call, count);
    nops += (double)time_nops();
    double after = ticks_per_cycle(), cycle = before < after ? before : after;
    return (struct round){ticks / cycle / (double)count, nops / cycle * (before + after) / cycle};
}

int main(int argc, char **argv)
{
    static struct round rounds[ROUNDS];
    if (argc != 5)
        errx(2, "usage: program FUNCTION SIZE CORE SEED");
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(strtoul(argv[3], NULL, 10), &cores);
    if (sched_setaffinity(0, sizeof cores, &cores))
        err(1, "cannot run on core %s", argv[3]);
    srandom(strtoul(argv[4], NULL, 10));
    struct call call = prepare(argv[1], strtoull(argv[2], NULL, 10));
    uint64_t count = 1;
    for (int long_batches = 0; long_batches < 2;) /* one could be long by an interrupt */
        if (time_calls(call, count) < BATCH_TICKS)
            count *= 2, long_batches = 0;
        else
            long_batches++;
    for (int i = 0; i < ROUNDS; i++)
        rounds[i] = time_round(call, count);
    qsort(rounds, ROUNDS, sizeof *rounds, by_nop_cycles);
    double nop_cycles = rounds[QUIET_ROUNDS - 1].nop_cycles;
    qsort(rounds, QUIET_ROUNDS, sizeof *rounds, by_cycles);
    printf("%f %f\n", nop_cycles, rounds[QUIET_ROUNDS / 2].cycles);
    return 0;
}
