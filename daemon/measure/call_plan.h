/* What the server tells a runner about a call of a function, and what the runner finds out. */
#pragma once

#include <stdint.h>

#include "arch/call.h"

enum {
    MAX_CALL_BUFFERS = 16,
    MAX_SEGMENTS = 16,
    MAX_THREAD_BYTES = 64 * 1024,
    THREAD_ALIGNMENT = 64,
    CALL_HEAP_BYTES = 64 << 20,
    MAX_PROFILE_SAMPLES = 64,
    CODE_WINDOW_BYTES = 4096,
    SYMBOL_BYTES = 96,
};

/* The payload is the file's memory as it starts, and then its tables. It follows the image. */
#define PAYLOAD_ADDRESS 0x800000000UL
/* A symbol that nothing defines lies on a page of its own from here, by its binding's number. */
#define MISSING_ADDRESS 0x900000000UL
#define MISSING_STRIDE 0x1000UL
/* Room for a copy of any one buffer. */
#define COPY_ADDRESS 0xb00000000UL

/* Whole pages. */
struct segment {
    uint64_t address, size;
    uint64_t offset, stored; /* in the payload; a writable segment has zeros after those bytes */
    uint32_t is_writable, is_code;
};

enum binding_kind {
    BINDING_ADDRESS,        /* of the named symbol, or without a name just the addend */
    BINDING_WEAK_ADDRESS,   /* the same, but 0 if nothing defines it */
    BINDING_COPY,           /* of `addend` bytes of the symbol */
    BINDING_THREAD_OFFSET,  /* of the symbol */
    BINDING_TLS_DESCRIPTOR, /* likewise, or without a name of the addend */
    BINDING_RESOLVED,       /* what the IFUNC resolver at the addend returns */
};

/* A relocation that only the runner can make. */
struct binding {
    uint64_t place;
    int64_t addend;
    uint32_t kind;
    uint32_t name; /* from the start of the names; 0 for none */
};

/* Part of the payload. */
struct table {
    uint64_t offset, count;
};

enum call_mode {
    CALL_NONE,
    CALL_INSPECT, /* nothing is timed for the result */
    CALL_STEADY,  /* back to back, on the same buffers */
    CALL_FRESH,   /* each alone, on buffers that have just been filled anew */
    CALL_STALE,   /* the same work comes before each, but leaves the buffers as they were */
};

struct call_plan {
    uint32_t mode;
    uint32_t segment_count;
    struct segment segments[MAX_SEGMENTS];
    uint64_t payload_offset, payload_size; /* in the image's file */
    struct table bindings, names;
    uint64_t initialiser;      /* a function, or 0 */
    struct table constructors; /* the offset is their address */
    struct table thread_data;  /* likewise; counted in bytes */
    int64_t thread_offset;     /* of those, from the thread pointer */
    struct binding function;   /* without a place */

    uint32_t loop;            /* in the image; see arch_emit_call_loop */
    uint32_t renewed_regions; /* as an inspection gave them */
    uint64_t copy_bytes;      /* at COPY_ADDRESS; 0 if the buffers are too large to renew */
};

/* How far a runner had come with a call. */
enum call_stage {
    STAGE_LINKING,
    STAGE_CONSTRUCTING,
    STAGE_FIRST_CALL,
    STAGE_LATER_CALLS,
};

/* Of a signal. */
struct call_fault {
    uint32_t stage;
    uint64_t caller;           /* what seems to be the latest return address into the file, or 0 */
    char symbol[SYMBOL_BYTES]; /* around the program counter, in one of the host's libraries */
};

/* Masks are of the plan's regions. */
struct call_inspection {
    struct call_result result; /* of the first call */
    uint32_t written, overrun; /* by that call: its bytes, and those between it and its guard */
    uint32_t renewed;          /* those that may need filling anew before each call */
    uint64_t hashes[MAX_CALL_BUFFERS];
    uint64_t function; /* its address */

    /* In ticks: a call on stale data, and how much longer one on fresh data takes. */
    double stale, penalty, penalty_margin;

    double least_seconds; /* of a call, while it was profiled */
    uint32_t sample_count;
    uint64_t samples[MAX_PROFILE_SAMPLES]; /* of the program counter */
    uint64_t window_address;               /* of the code around most of them */
    uint32_t window_size;
    uint8_t window[CODE_WINDOW_BYTES];
    char window_symbol[SYMBOL_BYTES];
};
