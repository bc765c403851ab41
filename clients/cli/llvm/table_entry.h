/* One form in the tables of one of LLVM's models. A `table` is the API's document. */
#pragma once

#include "results/row.h"

/* A new object with the cycles on each resource as the model's source states them. LLVM adds them
 * to every resource that encloses it, which this undoes. */
json_t *table_entry_resources(const json_t *table, const json_t *entry);

/* Of independent copies, as its resources and the width allow. */
double table_entry_throughput(const json_t *table, const json_t *entry);

/* The same for all forms of one scheduling class. It is interned. */
const char *table_entry_signature(const json_t *entry);

/* Whether all of the inner resource's units are the outer's. */
bool table_resource_holds(const json_t *table, const char *outer, const char *inner);
double table_resource_units(const json_t *table, const char *name);

/* Gives the row the cycles on each of the mapping's resources, spread evenly over a group. */
void table_entry_add_pressure(const json_t *table, const json_t *entry, const json_t *mapping,
                              struct row *row);
