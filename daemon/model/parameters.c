#include "model/parameters.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

enum {
    WIDEST = 64,
    SLOWEST = 100,
    LARGEST = 65535,
};

const char *const model_section_names[] = {"front_end", "rename", "memory", "sizes", NULL};

const struct parameter_description parameter_descriptions[MODEL_PARAMETERS] = {
    [FETCH_BYTES] = {"fetch_bytes", SECTION_FRONT_END, IN_BYTES, 256},
    [PREDECODE_WIDTH] = {"predecode_width", SECTION_FRONT_END, WHOLE_NUMBER, WIDEST},
    [LENGTH_PREFIX_CYCLES] = {"length_prefix_cycles", SECTION_FRONT_END, WHOLE_NUMBER, SLOWEST},
    [DECODERS] = {"decoders", SECTION_FRONT_END, WHOLE_NUMBER, WIDEST},
    [UOP_CACHE] = {"uop_cache", SECTION_FRONT_END, WHOLE_NUMBER, LARGEST},
    [UOP_CACHE_WIDTH] = {"uop_cache_width", SECTION_FRONT_END, WHOLE_NUMBER, WIDEST},
    [UOP_CACHE_WINDOW] = {"uop_cache_window", SECTION_FRONT_END, IN_BYTES, 256},
    [UOP_CACHE_JOINS_WINDOWS] = {"uop_cache_joins_windows", SECTION_FRONT_END, YES_OR_NO, 1},
    [UOP_CACHE_DENSITY] = {"uop_cache_density", SECTION_FRONT_END, WHOLE_NUMBER, 256},
    [BRANCH_BOUNDARY] = {"branch_boundary", SECTION_FRONT_END, IN_BYTES, 256},
    [LOOP_BUFFER] = {"loop_buffer", SECTION_FRONT_END, WHOLE_NUMBER, LARGEST},
    [TAKEN_BRANCH_CYCLES] = {"taken_branch_cycles", SECTION_FRONT_END, IN_CYCLES, SLOWEST},
    [RETURN_CYCLES] = {"return_cycles", SECTION_FRONT_END, IN_CYCLES, SLOWEST},
    [STRAIGHT_CYCLES_PER_KIB] = {"straight_cycles_per_kib", SECTION_FRONT_END, IN_CYCLES, SLOWEST},

    [RENAME_WIDTH] = {"width", SECTION_RENAME, WHOLE_NUMBER, WIDEST},
    [FUSES_NOPS] = {"fuses_nops", SECTION_RENAME, YES_OR_NO, 1},
    [MERGES_FLAGS] = {"merges_flags", SECTION_RENAME, YES_OR_NO, 1},
    [BINDS_PORTS] = {"binds_ports", SECTION_RENAME, YES_OR_NO, 1},
    [SCHEDULER_RELEASE_CYCLES] = {"scheduler_release_cycles", SECTION_RENAME, WHOLE_NUMBER,
                                  LONGEST_RELEASE},
    [VECTOR_RELEASE_CYCLES] = {"vector_release_cycles", SECTION_RENAME, WHOLE_NUMBER,
                               LONGEST_RELEASE},
    [VECTOR_QUEUE] = {"vector_queue", SECTION_RENAME, WHOLE_NUMBER, 1024},
    [BYPASS_CYCLES] = {"bypass_cycles", SECTION_RENAME, WHOLE_NUMBER, 16},
    [DIVISION_LATENCY_PER_BYTE] = {"division_latency_per_byte", SECTION_RENAME, IN_CYCLES, SLOWEST},
    [DIVISION_CYCLES_PER_BYTE] = {"division_cycles_per_byte", SECTION_RENAME, IN_CYCLES, SLOWEST},
    [INDEXED_LOAD_SLOTS] = {"indexed_load_slots", SECTION_RENAME, WHOLE_NUMBER, 4},
    [INDEXED_VECTOR_LOAD_SLOTS] = {"indexed_vector_load_slots", SECTION_RENAME, WHOLE_NUMBER, 4},
    [INDEXED_STORE_SLOTS] = {"indexed_store_slots", SECTION_RENAME, WHOLE_NUMBER, 4},
    [INDEXED_VECTOR_STORE_SLOTS] = {"indexed_vector_store_slots", SECTION_RENAME, WHOLE_NUMBER, 4},
    [STACK_SYNC_SLOTS] = {"stack_sync_slots", SECTION_RENAME, WHOLE_NUMBER, 4},
    [STACK_SYNC_CYCLES] = {"stack_sync_cycles", SECTION_RENAME, WHOLE_NUMBER, SLOWEST},
    [SYNCS_STACK_FOR_READS] = {"syncs_stack_for_reads", SECTION_RENAME, YES_OR_NO, 1},

    [LOAD_LATENCY] = {"load_latency", SECTION_MEMORY, WHOLE_NUMBER, SLOWEST},
    [INDEXED_LOAD_LATENCY] = {"indexed_load_latency", SECTION_MEMORY, WHOLE_NUMBER, SLOWEST},
    [COMPLEX_LOAD_LATENCY] = {"complex_load_latency", SECTION_MEMORY, WHOLE_NUMBER, SLOWEST},
    [LOAD_RELEASE_CYCLES] = {"load_release_cycles", SECTION_MEMORY, WHOLE_NUMBER, LONGEST_RELEASE},
    [SPLIT_LOAD_BYTES] = {"split_load_bytes", SECTION_MEMORY, IN_BYTES, 256},
    [FORWARDING_LATENCY] = {"forwarding_latency", SECTION_MEMORY, IN_CYCLES, SLOWEST},
    [COPY_FORWARDING_LATENCY] = {"copy_forwarding_latency", SECTION_MEMORY, IN_CYCLES, SLOWEST},
    [UPDATE_FORWARDING_LATENCY] = {"update_forwarding_latency", SECTION_MEMORY, IN_CYCLES, SLOWEST},
    [UPDATE_RUN_FORWARDING_LATENCY] = {"update_run_forwarding_latency", SECTION_MEMORY, IN_CYCLES,
                                       SLOWEST},
    [VECTOR_FORWARDING_LATENCY] = {"vector_forwarding_latency", SECTION_MEMORY, IN_CYCLES, SLOWEST},
    [FAILED_FORWARDING_CYCLES] = {"failed_forwarding_cycles", SECTION_MEMORY, WHOLE_NUMBER,
                                  SLOWEST},
    [FORWARDING_SPLITS_COMMITS] = {"forwarding_splits_commits", SECTION_MEMORY, YES_OR_NO, 1},
    [RENAMED_LOADS] = {"renamed_loads", SECTION_MEMORY, WHOLE_NUMBER, LARGEST},
    [RENAMES_STACK_LOADS] = {"renames_stack_loads", SECTION_MEMORY, YES_OR_NO, 1},
    [RENAMES_UPDATES] = {"renames_updates", SECTION_MEMORY, YES_OR_NO, 1},
    [RENAMES_OPERANDS] = {"renames_operands", SECTION_MEMORY, YES_OR_NO, 1},
    [RENAMES_BY_REGISTER] = {"renames_by_register", SECTION_MEMORY, YES_OR_NO, 1},
    [RENAMED_DISPLACEMENT] = {"renamed_displacement", SECTION_MEMORY, IN_BYTES, 32768},
    [RENAMED_ALIGNMENT] = {"renamed_alignment", SECTION_MEMORY, IN_BYTES, 256},
    [STORES_PER_COMMIT] = {"stores_per_commit", SECTION_MEMORY, WHOLE_NUMBER, WIDEST},
    [COMMIT_BYTES] = {"commit_bytes", SECTION_MEMORY, IN_BYTES, 256},
    [SPLIT_STORE_BYTES] = {"split_store_bytes", SECTION_MEMORY, IN_BYTES, 256},
    [SPLIT_STORE_CYCLES] = {"split_store_cycles", SECTION_MEMORY, IN_CYCLES, SLOWEST},
    [PARTIAL_WRITE_LATENCY] = {"partial_write_latency", SECTION_MEMORY, IN_CYCLES, SLOWEST},

    [REORDER_BUFFER] = {"reorder_buffer", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [SCHEDULER] = {"scheduler", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [VECTOR_SCHEDULER] = {"vector_scheduler", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [LOAD_QUEUE] = {"load_queue", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [STORE_QUEUE] = {"store_queue", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [INTEGER_REGISTERS] = {"integer_registers", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
    [VECTOR_REGISTERS] = {"vector_registers", SECTION_SIZES, WHOLE_NUMBER, LARGEST},
};

enum model_parameter parameter_find(const char *name)
{
    enum model_parameter parameter = 0;
    while (parameter < MODEL_PARAMETERS &&
           strcmp(parameter_descriptions[parameter].name, name) != 0)
        parameter++;
    return parameter;
}

bool parameter_allows(enum model_parameter parameter, double value)
{
    const struct parameter_description *description = &parameter_descriptions[parameter];
    if (!(value >= (parameter == RENAME_WIDTH) && value <= description->most))
        return false;
    if (description->unit == IN_CYCLES)
        return true;
    return value == floor(value) &&
           (description->unit != IN_BYTES || __builtin_popcount((unsigned)value) <= 1);
}

char *parameter_range_text(enum model_parameter parameter)
{
    const struct parameter_description *description = &parameter_descriptions[parameter];
    if (description->unit == YES_OR_NO)
        return xstrdup("true or false");
    if (description->unit == IN_BYTES)
        return xasprintf("0 or a power of two up to %u", description->most);
    return xasprintf("a %snumber from %d to %u", description->unit == WHOLE_NUMBER ? "whole " : "",
                     parameter == RENAME_WIDTH, description->most);
}
