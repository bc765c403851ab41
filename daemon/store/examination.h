/* The search of a whole store for damage. */
#pragma once

#include "store/store.h"

/* Returns whether the store is small enough to search, and was found sound. A store of some size is
 * searched at most once a minute. */
bool store_examine(struct store *store);
