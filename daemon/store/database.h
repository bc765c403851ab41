/* The store's files, and how SQLite reaches them. */
#pragma once

#include <sqlite3.h>

#define DATABASE "uopd.db"
#define JOURNAL DATABASE "-wal"

/* Opens or creates a database in a folder, for one thread at a time. Returns SQLite's status. Close
 * the connection either way. */
int database_open(int folder, const char *name, sqlite3 **database);
