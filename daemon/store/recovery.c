#include "store/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "store/database.h"
#include "store/schema.h"

#define REBUILT "rebuilt.db"
#define AUTO_STATEMENT __attribute__((cleanup(finalize)))

enum {
    /* Where the last key cannot be read either, so many unreadable ones in a row end a table. */
    MOST_MISSES = 1 << 20
};

static const char FAILED[] = "storage_failed";

static const struct table {
    const char *name;
    const char *is_sound;
    int since;        /* the schema version */
    bool is_per_item; /* its keys lie in one range for each order */
} tables[] = {
    {"orders", "state IN ('queued', 'running', 'done', 'failed', 'cancelled') AND id IS NOT NULL",
     1, false},
    {"items", "request IS NULL OR json_valid(request)", 1, true},
    {"outcomes", "body = '' OR json_valid(body)", 1, true},
    {"tokens", "true", 1, false},
    {"files", "true", 2, false},
};

struct recovery {
    sqlite3 *old, *new;
    const char *path;
    int version;
    struct error *error;
};

/* Of one table. */
struct copying {
    sqlite3_stmt *select, *insert;
};

static void finalize(sqlite3_stmt **statement)
{
    sqlite3_finalize(*statement);
}

static bool fail(const struct recovery *recovery, sqlite3 *database)
{
    return error_set(recovery->error, FAILED,
                     database == recovery->old ? "cannot read %s/" DATABASE ": %s; restore a backup"
                                               : "cannot write %s/" REBUILT ": %s",
                     recovery->path, sqlite3_errmsg(database));
}

static bool prepare(const struct recovery *recovery, sqlite3 *database, const char *sql,
                    sqlite3_stmt **statement)
{
    return sqlite3_prepare_v2(database, sql, -1, statement, NULL) == SQLITE_OK ||
           fail(recovery, database);
}

static bool execute(const struct recovery *recovery, const char *sql)
{
    return sqlite3_exec(recovery->new, sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail(recovery, recovery->new);
}

/* -1 if it cannot be read. */
static int64_t read_number(sqlite3 *database, const char *sql)
{
    AUTO_STATEMENT sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(database, sql, -1, &statement, NULL);
    return statement && sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0)
                                                              : -1;
}

/* The selected row has its key and its soundness before its columns. */
static bool copy_row(const struct recovery *recovery, struct copying copying)
{
    if (!sqlite3_column_int(copying.select, 1))
        return true;
    for (int i = 2; i < sqlite3_column_count(copying.select); i++)
        sqlite3_bind_value(copying.insert, i - 1, sqlite3_column_value(copying.select, i));
    sqlite3_step(copying.insert);
    return sqlite3_reset(copying.insert) == SQLITE_OK || fail(recovery, recovery->new);
}

/* A scan stops at a damaged page, so it starts again from each later key until it is past that. */
static bool copy_range(const struct recovery *recovery, struct copying copying, int64_t next,
                       int64_t last)
{
    sqlite3_bind_int64(copying.select, 2, last);
    for (int misses = 0; next <= last && misses < MOST_MISSES;) {
        int64_t first = next;
        sqlite3_bind_int64(copying.select, 1, first);
        while (sqlite3_step(copying.select) == SQLITE_ROW) {
            next = MAX(next, MIN(last, sqlite3_column_int64(copying.select, 0)) + 1);
            if (!copy_row(recovery, copying))
                return false;
        }
        int status = sqlite3_reset(copying.select);
        if (status != SQLITE_CORRUPT && status != SQLITE_TOOBIG)
            return status == SQLITE_OK || fail(recovery, recovery->old);
        misses = next == first ? misses + 1 : 0;
        next += next == first;
    }
    return true;
}

static bool copy_items(const struct recovery *recovery, struct copying copying)
{
    AUTO_STATEMENT sqlite3_stmt *ranges = NULL;
    bool well = prepare(recovery, recovery->new,
                        "SELECT number << 20, (number << 20) + total - 1 FROM orders", &ranges);
    while (well && sqlite3_step(ranges) == SQLITE_ROW)
        well = copy_range(recovery, copying, sqlite3_column_int64(ranges, 0),
                          sqlite3_column_int64(ranges, 1));
    return well;
}

static bool copy_table(const struct recovery *recovery, const struct table *table)
{
    AUTO_STATEMENT sqlite3_stmt *select = NULL, *insert = NULL;
    AUTO_FREE char *query =
        xasprintf("SELECT rowid, %s, * FROM %s NOT INDEXED WHERE rowid BETWEEN ? AND ?",
                  table->is_sound, table->name);
    if (!prepare(recovery, recovery->old, query, &select))
        return false;
    AUTO_BUFFER struct buffer change = {0};
    buffer_printf(&change, "INSERT OR IGNORE INTO %s VALUES(?", table->name);
    for (int i = 3; i < sqlite3_column_count(select); i++)
        buffer_printf(&change, ", ?");
    buffer_printf(&change, ")");
    if (!prepare(recovery, recovery->new, change.data, &insert))
        return false;
    if (table->is_per_item)
        return copy_items(recovery, (struct copying){select, insert});
    AUTO_FREE char *highest = xasprintf("SELECT max(rowid) FROM %s NOT INDEXED", table->name);
    int64_t last = read_number(recovery->old, highest);
    return copy_range(recovery, (struct copying){select, insert}, 1,
                      last < 0 ? INT64_MAX - 1 : last);
}

static bool rebuild(const struct recovery *recovery)
{
    AUTO_FREE char *start =
        xasprintf("PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY; BEGIN;"
                  "PRAGMA application_id = %d; PRAGMA user_version = %d",
                  SCHEMA_APPLICATION_ID, recovery->version);
    /* They would count every row a second time. */
    sqlite3_db_config(recovery->new, SQLITE_DBCONFIG_ENABLE_TRIGGER, false, NULL);
    bool well = execute(recovery, start);
    for (int step = 0; well && step < recovery->version; step++)
        well = execute(recovery, schema_steps[step]);
    for (size_t i = 0; well && i < COUNT_OF(tables); i++)
        well = tables[i].since > recovery->version || copy_table(recovery, &tables[i]);
    return well &&
           (recovery->version < SCHEMA_USAGE_VERSION || execute(recovery, SCHEMA_FILL_USAGE)) &&
           execute(recovery, "COMMIT");
}

static bool open_both(struct recovery *recovery, int folder)
{
    if (faccessat(folder, DATABASE, R_OK | W_OK, 0) < 0)
        return error_set(recovery->error, FAILED, "cannot use %s/" DATABASE ": %s", recovery->path,
                         strerror(errno));
    /* This lets SQLite read a file that has been cut short. */
    if (database_open(folder, DATABASE, &recovery->old) != SQLITE_OK ||
        sqlite3_exec(recovery->old, "PRAGMA writable_schema = true; PRAGMA user_version", NULL,
                     NULL, NULL) != SQLITE_OK)
        return fail(recovery, recovery->old);
    recovery->version = (int)read_number(recovery->old, "PRAGMA user_version");
    if (read_number(recovery->old, "PRAGMA application_id") != SCHEMA_APPLICATION_ID ||
        recovery->version < 1 || recovery->version > SCHEMA_VERSION)
        return error_set(recovery->error, FAILED,
                         "%s/" DATABASE " is not a store that this uopd knows", recovery->path);
    unlinkat(folder, REBUILT, 0);
    return database_open(folder, REBUILT, &recovery->new) == SQLITE_OK ||
           fail(recovery, recovery->new);
}

/* A journal that closing could not copy must not be applied to the new database. */
static bool exchange(int folder, const char *kept_name)
{
    AUTO_FREE char *kept_journal = xasprintf("%s-wal", kept_name);
    return (renameat(folder, JOURNAL, folder, kept_journal) == 0 || errno == ENOENT) &&
           renameat(folder, DATABASE, folder, kept_name) == 0 &&
           renameat(folder, REBUILT, folder, DATABASE) == 0 && fsync(folder) == 0;
}

bool recovery_run(int folder, const char *path, struct recovery_report *report, struct error *error)
{
    struct recovery recovery = {.path = path, .error = error};
    bool well = open_both(&recovery, folder) && rebuild(&recovery);
    if (well) {
        report->orders = read_number(recovery.new, "SELECT count(*) FROM orders");
        report->lost_items = read_number(
            recovery.new,
            "SELECT (SELECT total(total) FROM orders) - count(*) FROM items "
            "WHERE turn IS NOT NULL OR EXISTS(SELECT 1 FROM outcomes WHERE item = number)");
    }
    sqlite3_close(recovery.old);
    sqlite3_close(recovery.new);
    if (!well) {
        unlinkat(folder, REBUILT, 0);
        return false;
    }
    snprintf(report->kept_name, sizeof report->kept_name, "damaged-%lld.db",
             (long long)clock_calendar_ms());
    return exchange(folder, report->kept_name) ||
           error_set(error, FAILED, "cannot put %s/" REBUILT " in place: %s", path,
                     strerror(errno));
}
