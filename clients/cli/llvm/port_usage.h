/* A form's ports in terms of a mapping's resources. A `mapping` is the API's document. */
#pragma once

#include "results/row.h"

/* Such as p06, interned. */
const char *port_usage_name(uint64_t ports, const json_t *mapping);

/* The uops that can run nowhere but on these ports. */
double port_usage_confined(const struct ports *usage, uint64_t ports);

/* Sums a row's resources over exactly these ports. NAN if the mapping cannot. */
double port_usage_sum(const struct row *row, const json_t *mapping, uint64_t ports);

/* A new object with the uops of each resource that counts one port, if all are spread as evenly as
 * they can be. llvm-exegesis idealises the model in the same way. */
json_t *port_usage_spread(const struct ports *usage, const json_t *mapping);
