#include "learn/studies.h"

#include <stddef.h>

#define LOOP(body, copies, offset)                           \
    {                                                        \
        body, .loop_copies = (copies), .alignment = (offset) \
    }
#define STRAIGHT(body)            \
    {                             \
        body, .is_straight = true \
    }
#define NOP(bytes) ".nops " #bytes ", " #bytes
#define FILLERS "; .rept 7; xor r8d, r8d; .endr"
#define CHAIN(first, count, next) first "; .rept " #count "; " next "; .endr"
#define CHASE(count) CHAIN("mov rax, [rdi]", count, "mov rax, [rax]")
#define PRODUCTS(count) CHAIN("movups xmm0, [rsi]", count, "mulps xmm0, xmm1")
#define DIVISOR "# LLVM-EXEGESIS-DEFREG RBX 1\n"
/* One store, and a load of it that a chain runs through. */
#define ROUND_TRIP(address) "mov rax, " address "; imul rax, rbx; mov " address ", rax"
#define NARROW_TRIP(at) "mov eax, [rsi + " #at "]; imul eax, ebx; mov [rsi + " #at "], eax"

const struct study studies[] = {
    /* The renamer. */
    {.ranges = {{FUSES_NOPS, 1, 1, 1}},
     {{.text = "nop"}, {.text = "test eax, ebx; nop; test ecx, edx; nop"}}},
    {.ranges = {{MERGES_FLAGS, 1, 1, 1}},
     {{.text = "imul eax, ebx, 3; inc ecx; mov ebx, 0; setz bl"}}},
    {.ranges = {{BINDS_PORTS, 1, 1, 1}},
     {{.text = "add rbx, rsi; add rbp, rbx; cmp rbx, rbp"},
      {.text = "add rbx, rsi; add rbp, rbx; cmp rbx, rcx"},
      {.text = "add rbx, rsi; lea rax, [rbx + rsi]; cmp rax, rcx"},
      {.text = "add rbx, rsi; add rbp, rsi; add rcx, rsi"}}},
    {.ranges = {{INDEXED_LOAD_SLOTS, 1, 1, 1}}, {{.text = "add eax, [rsi + rdi]" FILLERS}}},
    {.ranges = {{INDEXED_VECTOR_LOAD_SLOTS, 1, 1, 1}},
     {{.text = "vpand xmm0, xmm1, [rsi + rdi]" FILLERS}}},
    {.ranges = {{INDEXED_STORE_SLOTS, 1, 1, 1}}, {{.text = "mov [rsi + rdi], eax" FILLERS}}},
    {.ranges = {{INDEXED_VECTOR_STORE_SLOTS, 1, 1, 1}},
     {{.text = "movups [rsi + rdi], xmm0" FILLERS}}},
    {.ranges = {{STACK_SYNC_CYCLES, 1, 3, 1},
                {STACK_SYNC_SLOTS, 1, 2, 1},
                {SYNCS_STACK_FOR_READS, 1, 1, 1}},
     {{.text = "pop rax; add rsp, -8"},
      {.text = "pop rax; add rsp, -8" FILLERS FILLERS},
      {.text = "pop rax; lea rbx, [rsp + 8]" FILLERS}}},

    /* The forms were timed with the longest quotients. */
    {.ranges = {{DIVISION_LATENCY_PER_BYTE, 0.125, 5, 0.125},
                {DIVISION_CYCLES_PER_BYTE, 0.125, 5, 0.125}},
     {{.text = DIVISOR "xor edx, edx; and eax, 1; div rbx"},
      {.text = DIVISOR "xor edx, edx; mov eax, 1; div rbx"}}},

    /* Loads. */
    {.ranges = {{INDEXED_LOAD_LATENCY, 1, 12, 1}},
     {{.text = "# LLVM-EXEGESIS-DEFREG RBX 0\nmov rax, [rax + rbx]"}}},
    {.ranges = {{COMPLEX_LOAD_LATENCY, 1, 12, 1}},
     {{.text = "# LLVM-EXEGESIS-DEFREG RBX 0\nmov rax, [rax + 8*rbx]"}}},
    /* Short chains overlap as far as the queues let them, and an entry is not free at once. */
    {.ranges = {{SCHEDULER_RELEASE_CYCLES, 1, 24, 1}},
     {{.text = CHAIN("mov eax, 1", 15, "add rax, rbx")},
      {.text = CHAIN("mov eax, 1", 31, "add rax, rbx")},
      {.text = CHAIN("mov eax, 1", 47, "add rax, rbx")},
      {.text = "cmp rax, [rsi]"},
      {.text = "mov eax, [rsi]; and eax, ebx; test eax, ecx"},
      {.text = "movzx eax, byte ptr [rsi]; and eax, ebx; add eax, ebx; cmp eax, [rdi]"}}},
    {.ranges = {{LOAD_RELEASE_CYCLES, 2, 40, 1}, {LOAD_QUEUE, 32, 160, 4}},
     {{.text = CHASE(0)},
      {.text = CHASE(1)},
      {.text = CHASE(2)},
      {.text = CHASE(3)},
      {.text = CHASE(5)},
      {.text = CHASE(7)},
      {.text = CHASE(15)}}},
    {.ranges = {{VECTOR_RELEASE_CYCLES, 1, 16, 1}, {VECTOR_QUEUE, 16, 128, 16}},
     {{.text = PRODUCTS(1)},
      {.text = PRODUCTS(2)},
      {.text = PRODUCTS(4)},
      {.text = PRODUCTS(8)},
      {.text = PRODUCTS(16)},
      {.text = PRODUCTS(32)},
      {.text = CHAIN("movups xmm0, [rsi]", 4, "mulps xmm0, xmm1; addps xmm0, xmm1")},
      {.text =
           CHAIN("mov rax, [rdi]; movups xmm0, [rax]", 3, "mulps xmm0, xmm1; addps xmm0, xmm1")},
      {.text = "movups xmm0, [rsi]; mulps xmm0, [rdi]"}}},
    {.ranges = {{SPLIT_LOAD_BYTES, 16, 128, 0}},
     {{.text = "mov rax, [rsi + 12]"},
      {.text = "mov rax, [rsi + 28]"},
      {.text = "mov rax, [rsi + 60]"}}},

    /* Stores. */
    {.ranges = {{STORES_PER_COMMIT, 1, 8, 1}, {COMMIT_BYTES, 16, 128, 0}},
     {{.text = "mov [rsi], rax; mov [rsi + 8], rax"},
      {.text = "mov [rsi], rax; mov [rsi + 16], rax"},
      {.text = "mov [rsi], rax; mov [rsi + 32], rax"},
      {.text = "mov [rsi], rax; mov [rsi + 64], rax"},
      {.text = "mov [rsi], rax; mov [rsi + 8], rax; mov [rsi + 64], rax"},
      {.text = ".irp at, 0, 4, 8, 64; mov [rsi + \\at], eax; .endr"},
      {.text = ".irp at, 0, 4, 8, 12, 64, 128; mov [rsi + \\at], eax; .endr"},
      {.text = ".irp at, 0, 4, 8, 12, 0, 4, 64, 128, 192, 256; mov [rsi + \\at], eax; .endr"}}},
    {.ranges = {{SPLIT_STORE_CYCLES, 1, 8, 0.5}, {SPLIT_STORE_BYTES, 16, 128, 0}},
     {{.text = "mov [rsi + 12], rax"},
      {.text = "mov [rsi + 28], rax"},
      {.text = "mov [rsi + 60], rax"}}},
    {.ranges = {{PARTIAL_WRITE_LATENCY, 1, 12, 1}},
     {{.text = "mov [rsi], al; mov [rsi + 64], rax"}}},

    /* From stores to loads. No core renames single bytes. */
    {.ranges = {{FORWARDING_LATENCY, 1, 16, 0.25}},
     {{.text = "movzx eax, byte ptr [rsi]; add eax, ebx; mov [rsi], al"}}},
    {.ranges = {{COPY_FORWARDING_LATENCY, 1, 16, 0.25}},
     {{.text = "movzx eax, byte ptr [rsi]; mov [rsi], al"}}},
    {.ranges = {{UPDATE_FORWARDING_LATENCY, 1, 16, 0.125}},
     {{.text = "add [rsi], al; mov rbx, [rdi]"},
      {.text = "add [rsi], al; mov [rdi], rbx"},
      {.text = "add [rsi], al; add rbx, 1; cmp rbx, [rdi]"},
      {.text = "mov rbx, [rdi]; or byte ptr [rbx + 8], 1"}}},
    {.ranges = {{UPDATE_RUN_FORWARDING_LATENCY, 1, 16, 0.125}}, {{.text = "add [rsi], al"}}},
    {.ranges = {{VECTOR_FORWARDING_LATENCY, 1, 16, 0.25}},
     {{.text = "movups [rsi], xmm0; movups xmm0, [rsi]"}}},
    {.ranges = {{FORWARDING_SPLITS_COMMITS, 1, 1, 1}},
     {{.text = "mov [rsi], eax; mov ebx, [rsi]"},
      {.text = "mov [rsi], eax; mov [rsi + 8], eax; mov ebx, [rsi]"}}},
    {.ranges = {{FAILED_FORWARDING_CYCLES, 1, 30, 1}},
     {{.text = "mov [rsi], eax; mov rax, [rsi]"}, {.text = "mov [rsi], eax; mov rbx, [rsi]"}}},
    {.ranges = {{RENAMED_LOADS, 1, 32768, 0}},
     {LOOP(ROUND_TRIP("[rsi]"), 1, 0), LOOP(ROUND_TRIP("[rsi]"), 2, 0),
      LOOP(ROUND_TRIP("[rsi]"), 4, 0), LOOP(ROUND_TRIP("[rsi]"), 8, 0),
      LOOP(ROUND_TRIP("[rsi]"), 16, 0), LOOP(ROUND_TRIP("[rsi]"), 32, 0),
      LOOP(ROUND_TRIP("[rsi]"), 64, 0), LOOP(ROUND_TRIP("[rsi]"), 128, 0),
      LOOP(ROUND_TRIP("[rsi]"), 256, 0), LOOP(ROUND_TRIP("[rsi]"), 512, 0),
      LOOP(ROUND_TRIP("[rsi]"), 2048, 0)}},
    {.ranges = {{RENAMED_DISPLACEMENT, 64, 4096, 0}, {RENAMED_ALIGNMENT, 2, 16, 0}},
     {LOOP(NARROW_TRIP(2), 1, 0), LOOP(NARROW_TRIP(4), 1, 0), LOOP(NARROW_TRIP(8), 1, 0),
      LOOP(NARROW_TRIP(64), 1, 0), LOOP(NARROW_TRIP(128), 1, 0), LOOP(NARROW_TRIP(256), 1, 0),
      LOOP(NARROW_TRIP(512), 1, 0), LOOP(NARROW_TRIP(1024), 1, 0), LOOP(NARROW_TRIP(2048), 1, 0),
      LOOP(NARROW_TRIP(4096), 1, 0)}},
    {.ranges = {{RENAMES_BY_REGISTER, 1, 1, 1}},
     {LOOP("lea rdi, [rsi + 8]; " ROUND_TRIP("[rdi]"), 1, 0)}},
    {.ranges = {{RENAMES_STACK_LOADS, 1, 1, 1}}, {{.text = ROUND_TRIP("[rsp + 8]")}}},
    {.ranges = {{RENAMES_UPDATES, 1, 1, 1}}, {LOOP("add [rsi], rax", 1, 0)}},
    {.ranges = {{RENAMES_OPERANDS, 1, 1, 1}}, {LOOP("add rax, [rsi]; mov [rsi], rax", 1, 0)}},

    /* The front end. The longest loops are too long for any uop cache, and fit in 32 KiB. */
    {.ranges = {{DECODERS, 1, 12, 1},
                {UOP_CACHE, 256, 8192, 256},
                {FETCH_BYTES, 8, 64, 0},
                {PREDECODE_WIDTH, 2, 12, 1}},
     {LOOP(NOP(4), 255, 0), LOOP(NOP(4), 511, 0), LOOP(NOP(4), 1023, 0), LOOP(NOP(4), 1535, 0),
      LOOP(NOP(4), 2047, 0), LOOP(NOP(4), 3071, 0), LOOP(NOP(4), 4095, 0), LOOP(NOP(4), 5119, 0),
      LOOP(NOP(4), 6143, 0), LOOP(NOP(4), 7167, 0), LOOP(NOP(8), 1023, 0), LOOP(NOP(8), 2047, 0),
      LOOP(NOP(8), 3071, 0), LOOP(NOP(3), 10000, 0), LOOP(NOP(2), 12000, 0), LOOP(NOP(2), 15000, 0),
      LOOP(NOP(6), 5119, 0), LOOP(NOP(7), 4479, 0)},
     .is_slow = true},
    {.ranges = {{LENGTH_PREFIX_CYCLES, 1, 8, 1}},
     {LOOP("test cx, 0x1234; nop; nop; nop", 3000, 0)}},
    {.ranges = {{TAKEN_BRANCH_CYCLES, 0.5, 4, 0.5}},
     {LOOP(NOP(1), 1, 0), LOOP("jmp 1f; 1:", 1, 0)}},
    {.ranges = {{UOP_CACHE_WIDTH, 2, 16, 1},
                {UOP_CACHE_WINDOW, 16, 128, 0},
                {UOP_CACHE_JOINS_WINDOWS, 1, 1, 1},
                {LOOP_BUFFER, 8, 256, 8}},
     {LOOP(NOP(4), 3, 0),   LOOP(NOP(4), 4, 0),   LOOP(NOP(4), 5, 0),   LOOP(NOP(4), 6, 0),
      LOOP(NOP(4), 7, 0),   LOOP(NOP(4), 8, 0),   LOOP(NOP(4), 9, 0),   LOOP(NOP(4), 10, 0),
      LOOP(NOP(4), 12, 0),  LOOP(NOP(2), 7, 0),   LOOP(NOP(2), 8, 0),   LOOP(NOP(2), 16, 0),
      LOOP(NOP(4), 2, 56),  LOOP(NOP(4), 3, 56),  LOOP(NOP(4), 2, 24),  LOOP(NOP(4), 3, 24),
      LOOP(NOP(7), 23, 0),  LOOP(NOP(7), 47, 0),  LOOP(NOP(7), 63, 0),  LOOP(NOP(7), 95, 0),
      LOOP(NOP(7), 127, 0), LOOP(NOP(7), 191, 0), LOOP(NOP(7), 383, 0), LOOP(NOP(6), 191, 0),
      LOOP(NOP(6), 383, 0), LOOP(NOP(3), 383, 0), LOOP(NOP(4), 383, 0)}},
    {.ranges = {{UOP_CACHE_DENSITY, 16, 64, 4}},
     {LOOP(NOP(1), 383, 0), LOOP(NOP(2), 383, 0), LOOP(NOP(3), 383, 0)}},
    {.ranges = {{BRANCH_BOUNDARY, 32, 64, 0}},
     {LOOP(NOP(8), 24, 0), LOOP(NOP(8), 24, 30), LOOP(NOP(8), 24, 62), LOOP(NOP(8), 24, 8)}},
    {.ranges = {{RETURN_CYCLES, 1, 8, 1}}, {LOOP("call 1f; jmp 2f; 1: ret; 2:", 1, 0)}},
    {.ranges = {{STRAIGHT_CYCLES_PER_KIB, 0.125, 4, 0.125}},
     {STRAIGHT(NOP(3)), STRAIGHT(NOP(4)), STRAIGHT(NOP(5)), STRAIGHT(NOP(6)),
      STRAIGHT("mov rdi, rbx; mov esi, 1; mov rax, [rsp + 8]"),
      STRAIGHT("mov rdi, rbx; lea rsi, [rax + 256]; mov rdx, rbp; test ecx, ecx")},
     .is_slight = true},
    {.trials = {{.text = NULL}}},
};
