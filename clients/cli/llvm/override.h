/* An entry of LLVM's tables, changed as little as gives the measured figures. */
#pragma once

#include "base/json.h"

/* NAN where the entry is right. */
struct corrections {
    double address_latency, register_latency, throughput, uops;
};

/* `named` is the form's entry from opcodes_find. Gives a new {resources, latency, uops,
 * read_advances}, with `misses_throughput` where no resource of the model gives that. */
json_t *override_entry(const json_t *table, const json_t *entry, const json_t *named,
                       struct corrections measured);
