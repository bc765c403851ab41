/* Running a few instructions on the CPU, from given registers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include <cmocka.h>

#include "arch/layout.h"

enum {
    TESTED_GENERAL = 18
};

struct registers {
    uint64_t vectors[32][2];
    uint64_t general[TESTED_GENERAL];
    uint64_t nzcv;
};

static inline uint64_t next_random(void)
{
    static uint64_t state;
    uint64_t mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

/* Small numbers and the limits of types are common, so that comparisons go every way. */
static inline uint64_t random_operand(void)
{
    static const uint64_t limits[] = {0, 0, 1ULL << 31, 1ULL << 32, 1ULL << 63};
    return next_random() % 2 ? next_random() : limits[next_random() % 5] + next_random() % 9 - 4;
}

static inline struct registers random_registers(void)
{
    struct registers registers = {.nzcv = next_random() % 16 << 28};
    for (unsigned i = 0; i < 64; i++)
        registers.vectors[i / 2][i % 2] = next_random();
    for (unsigned i = 0; i < TESTED_GENERAL; i++)
        registers.general[i] = random_operand();
    return registers;
}

static inline void map_at(uint64_t address, size_t size)
{
    void *mapped = mmap((void *)address, size, PROT_READ | PROT_WRITE | PROT_EXEC,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    assert_ptr_equal(mapped, (void *)address);
}

#define MOVE_REGISTERS(one, four)                                                               \
    "mov x20, x19\n" four " {v0.2d-v3.2d}, [x20], 64\n" four " {v4.2d-v7.2d}, [x20], 64\n" four \
    " {v8.2d-v11.2d}, [x20], 64\n" four " {v12.2d-v15.2d}, [x20], 64\n" four                    \
    " {v16.2d-v19.2d}, [x20], 64\n" four " {v20.2d-v23.2d}, [x20], 64\n" four                   \
    " {v24.2d-v27.2d}, [x20], 64\n" four " {v28.2d-v31.2d}, [x20], 64\n"                        \
    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n" one " x\\n, [x20], 8\n.endr\n"

/* Copies code that ends in `ret` to IMAGE_ADDRESS, which is mapped, and calls it. The thread
 * pointer is kept. */
static inline struct registers run_code(const void *code, size_t size, struct registers registers)
{
    char *image = (char *)IMAGE_ADDRESS;
    memcpy(image, code, size);
    __builtin___clear_cache(image, image + size);
    register struct registers *block __asm__("x19") = &registers;
    register char *entry __asm__("x21") = image;
    __asm__ volatile(
        MOVE_REGISTERS("ldr",
                       "ld1") "ldr x20, [x20]\nmsr nzcv, x20\n"
                              "mrs x22, tpidr_el0\nblr x21\nmsr tpidr_el0, x22\n" MOVE_REGISTERS(
                                  "str", "st1") "mrs x22, nzcv\nstr x22, [x20]"
        :
        : "r"(block), "r"(entry)
        : "memory", "cc", "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
          "x12", "x13", "x14", "x15", "x16", "x17", "x20", "x22", "x30", "v0", "v1", "v2", "v3",
          "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16",
          "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29",
          "v30", "v31");
    return registers;
}
