/* The store's tables, and how an older store becomes a current one. */
#pragma once

enum {
    SCHEMA_APPLICATION_ID = 0x756f7064, /* "uopd" */
    SCHEMA_VERSION = 2,
};

/* Entry N is the SQL that takes a store from version N to the next; an empty one is version 0.
 * An entry that has been released never changes. */
extern const char *const schema_steps[SCHEMA_VERSION];
