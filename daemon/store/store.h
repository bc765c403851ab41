/* The SQLite database in the state folder. Any thread may use it, between store_begin and
 * store_end. After a statement fails, later ones do nothing, and store_end tells the cause. */
#pragma once

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

struct store;

/* Borrows the folder's descriptor, and its path, which is only for messages. Creates or upgrades
 * the database. One from a later release, or from another program, is refused untouched. */
struct store *store_open(int folder, const char *path, struct error *error);
void store_close(struct store *store);

/* The state folder's descriptor. */
int store_folder(const struct store *store);
const char *store_path(const struct store *store);

/* The same store through a connection that only reads, and that no writer waits for. A thread may
 * be in a transaction on only one of the two. */
struct store *store_reader(struct store *store);
/* Another like it, for a long read. Close it before the store. */
struct store *store_open_reader(struct store *store, struct error *error);

void store_begin(struct store *store);
/* Keeps every change since store_begin, or fails with "storage_full", "storage_damaged" or
 * "storage_failed" and keeps none. What is kept survives the death of this process, and within a
 * second a power cut too. */
bool store_end(struct store *store, struct error *error);

/* Whether this transaction will not be kept. */
bool store_has_failed(const struct store *store);

/* Fails the transaction, and returns false. The first damage that is found is logged. */
bool store_fail_as_damaged(struct store *store, const char *cause);
bool store_is_damage(const struct error *error);
/* Whether any has been found since the store was opened. */
bool store_is_damaged(const struct store *store);
/* The call comes within store_end, whenever damage fails a transaction that is not the reader's. It
 * may be NULL. */
void store_on_damage(struct store *store, void (*call)(void *context), void *context);

/* Makes all that was kept survive a power cut from now. Slow, and not for inside a transaction. */
void store_sync(struct store *store);

/* A file in the state folder that has no name, to write and read back. NULL if the disk is full. */
FILE *store_scratch_file(struct store *store, uint64_t expected_bytes, struct error *error);
/* Says why writing to one failed, from errno, and returns false. */
bool store_explain_errno(const struct store *store, struct error *error);

/* A statement's parameter. Text and bytes are borrowed until store_end; NULL binds as NULL. */
struct value {
    int type;
    int64_t whole;
    double real;
    const void *bytes;
    size_t size;
};

#define WHOLE(number) ((struct value){SQLITE_INTEGER, .whole = (int64_t)(number)})
#define REAL(number) ((struct value){SQLITE_FLOAT, .real = (number)})
#define TEXT(text) ((struct value){SQLITE_TEXT, .bytes = (text)})
#define BYTES(data, count) ((struct value){SQLITE_BLOB, .bytes = (data), .size = (count)})
#define VALUES(...) ((const struct value[]){__VA_ARGS__ __VA_OPT__(, ){0}})

/* Each takes SQL that is a string literal, and then its parameters. */

/* Rows to walk with store_next. They belong to the store, and last until store_end. */
#define store_rows(store, sql, ...) store_bind(store, "" sql, VALUES(__VA_ARGS__))
/* The first row, or NULL. */
#define store_row(store, ...) store_next(store, store_rows(store, __VA_ARGS__))
/* The first column of the first row, or 0. */
#define store_number(store, ...) sqlite3_column_int64(store_row(store, __VA_ARGS__), 0)
/* The number of rows that were changed. */
#define store_change(store, ...) store_run(store, store_rows(store, __VA_ARGS__))

sqlite3_stmt *store_bind(struct store *store, const char *sql, const struct value *values);
/* Gives `rows` back at its next row, or NULL. */
sqlite3_stmt *store_next(struct store *store, sqlite3_stmt *rows);
int store_run(struct store *store, sqlite3_stmt *statement);

/* A column's text, or NULL. It lasts until the next row. */
static inline const char *row_text(sqlite3_stmt *row, int column)
{
    return (const char *)sqlite3_column_text(row, column);
}

/* The same as a copy, which the caller frees. */
char *row_copy(sqlite3_stmt *row, int column);

struct cell {
    const char *table, *column;
    int64_t row;
};

/* Opens a text for reading in pieces, until the next is opened or store_end. Returns its size. */
size_t store_open_cell(struct store *store, struct cell cell);
bool store_read_cell(struct store *store, size_t offset, size_t size, void *bytes);

/* The rest go inside a transaction. Pages that were freed count as room. */
uint64_t store_database_bytes(struct store *store);
/* With the uploaded files. */
uint64_t store_used_bytes(struct store *store);
/* Fails the transaction unless `bytes` more still leave room to finish and remove work. */
void store_require_room(struct store *store, uint64_t bytes);
