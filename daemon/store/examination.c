#include "store/examination.h"

#include "base/thread.h"

enum {
    /* SQLite's check cannot be interrupted. */
    MOST_BYTES = 256 << 20,
    /* The journal cannot start afresh during a check, so long ones must not follow each other. */
    BRIEF_BYTES = 8 << 20,
    PAUSE_SECONDS = 60,
};

bool store_examine(struct store *store)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int64_t trusted_until_ns;
    HOLD(&lock);
    if (store_is_damaged(store) || clock_now_ns() < trusted_until_ns)
        return !store_is_damaged(store);
    struct error error;
    struct store *own = store_open_reader(store, &error);
    if (!own)
        return false;
    store_begin(own);
    uint64_t bytes = store_database_bytes(own);
    const char *verdict =
        bytes <= MOST_BYTES ? row_text(store_row(own, "PRAGMA quick_check(1)"), 0) : NULL;
    if (verdict && strcmp(verdict, "ok") != 0)
        store_fail_as_damaged(own, "it fails SQLite's quick_check");
    bool is_sound = store_end(own, &error) && bytes <= MOST_BYTES;
    store_close(own);
    if (is_sound && bytes > BRIEF_BYTES)
        trusted_until_ns = clock_now_ns() + PAUSE_SECONDS * NS_PER_SECOND;
    return is_sound;
}
