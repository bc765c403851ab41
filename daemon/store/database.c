#include "store/database.h"

#include <stdbool.h>
#include <stdio.h>

#include "base/memory.h"

static int keep_name(sqlite3_vfs *files, const char *name, int size, char *full_name)
{
    (void)files;
    return snprintf(full_name, size, "%s", name) < size ? SQLITE_OK : SQLITE_CANTOPEN;
}

/* SQLite would follow /proc/self/fd back to the folder's path, which a parent such as /root hides
 * from the daemon's user. */
int database_open(int folder, const char *name, sqlite3 **database)
{
    static sqlite3_vfs files;
    if (!files.zName) {
        files = *sqlite3_vfs_find(NULL);
        files.zName = "names-as-given";
        files.xFullPathname = keep_name;
        sqlite3_vfs_register(&files, false);
    }
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d/%s", folder, name);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    return sqlite3_open_v2(path, database, flags, files.zName);
}
