/* The store's tables, and how an older store becomes a current one. */
#pragma once

enum {
    SCHEMA_APPLICATION_ID = 0x756f7064, /* "uopd" */
    SCHEMA_VERSION = 3,
    SCHEMA_USAGE_VERSION = 3, /* the first with the table `usage` */
};

#define SCHEMA_FILL_USAGE                                   \
    "INSERT INTO usage SELECT user, sum(bytes) FROM orders" \
    "  WHERE ended IS NOT NULL AND id IS NOT NULL GROUP BY user;"

/* Entry N is the SQL that takes a store from version N to the next; an empty one is version 0.
 * An entry that has been released never changes. A new table goes in recovery.c too. */
extern const char *const schema_steps[SCHEMA_VERSION];
