/* The numbers in a model that are not of one form. docs/model-file.md says what each means. */
#pragma once

#include <stdbool.h>

enum {
    LONGEST_RELEASE = 63 /* of a queue's entry, in cycles */
};

/* Each is 0 where the core lacks that mechanism, or where no bound was found. */
enum model_parameter {
    FETCH_BYTES,
    PREDECODE_WIDTH,
    LENGTH_PREFIX_CYCLES,
    DECODERS,
    UOP_CACHE,
    UOP_CACHE_WIDTH,
    UOP_CACHE_WINDOW,
    UOP_CACHE_JOINS_WINDOWS,
    UOP_CACHE_DENSITY,
    BRANCH_BOUNDARY,
    LOOP_BUFFER,
    TAKEN_BRANCH_CYCLES,
    RETURN_CYCLES,
    STRAIGHT_CYCLES_PER_KIB,

    RENAME_WIDTH,
    FUSES_NOPS,
    MERGES_FLAGS,
    BINDS_PORTS,
    SCHEDULER_RELEASE_CYCLES,
    VECTOR_RELEASE_CYCLES,
    VECTOR_QUEUE,
    BYPASS_CYCLES,
    DIVISION_LATENCY_PER_BYTE,
    DIVISION_CYCLES_PER_BYTE,
    INDEXED_LOAD_SLOTS,
    INDEXED_VECTOR_LOAD_SLOTS,
    INDEXED_STORE_SLOTS,
    INDEXED_VECTOR_STORE_SLOTS,
    STACK_SYNC_SLOTS,
    STACK_SYNC_CYCLES,
    SYNCS_STACK_FOR_READS,

    LOAD_LATENCY,
    INDEXED_LOAD_LATENCY,
    COMPLEX_LOAD_LATENCY,
    LOAD_RELEASE_CYCLES,
    SPLIT_LOAD_BYTES,
    FORWARDING_LATENCY,
    COPY_FORWARDING_LATENCY,
    UPDATE_FORWARDING_LATENCY,
    UPDATE_RUN_FORWARDING_LATENCY,
    VECTOR_FORWARDING_LATENCY,
    FAILED_FORWARDING_CYCLES,
    FORWARDING_SPLITS_COMMITS,
    RENAMED_LOADS,
    RENAMES_STACK_LOADS,
    RENAMES_UPDATES,
    RENAMES_OPERANDS,
    RENAMES_BY_REGISTER,
    RENAMED_DISPLACEMENT,
    RENAMED_ALIGNMENT,
    STORES_PER_COMMIT,
    COMMIT_BYTES,
    SPLIT_STORE_BYTES,
    SPLIT_STORE_CYCLES,
    PARTIAL_WRITE_LATENCY,

    REORDER_BUFFER,
    SCHEDULER,
    VECTOR_SCHEDULER,
    LOAD_QUEUE,
    STORE_QUEUE,
    INTEGER_REGISTERS,
    VECTOR_REGISTERS,
    MODEL_PARAMETERS,
};

enum model_section {
    SECTION_FRONT_END,
    SECTION_RENAME,
    SECTION_MEMORY,
    SECTION_SIZES,
    MODEL_SECTIONS,
};

struct parameter_description {
    const char *name;
    enum model_section section;
    enum {
        WHOLE_NUMBER,
        IN_CYCLES, /* which may have a fraction */
        IN_BYTES,  /* a power of two */
        YES_OR_NO,
    } unit;
    unsigned most;
};

extern const struct parameter_description parameter_descriptions[MODEL_PARAMETERS];
/* It ends with NULL. */
extern const char *const model_section_names[];

/* Gives MODEL_PARAMETERS if there is none of that name. */
enum model_parameter parameter_find(const char *name);

bool parameter_allows(enum model_parameter parameter, double value);
/* What it allows, as "a whole number from 0 to 64". The caller frees it. */
char *parameter_range_text(enum model_parameter parameter);
