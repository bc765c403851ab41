#include "learn/journal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/sha256.h"

enum {
    FIRST_CAPACITY = 1024,
    MOST_BYTES = 64 << 20,
};

static struct journal_entry *find_place(const struct timing_journal *journal, uint64_t key)
{
    size_t place = key % journal->capacity;
    while (journal->entries[place].key && journal->entries[place].key != key)
        place = (place + 1) % journal->capacity;
    return &journal->entries[place];
}

static void remember(struct timing_journal *journal, struct journal_entry entry)
{
    if (2 * ++journal->count > journal->capacity) {
        AUTO_FREE struct journal_entry *old = journal->entries;
        journal->capacity *= 2;
        journal->entries = xcalloc(journal->capacity, sizeof *old);
        for (size_t i = 0; i < journal->capacity / 2; i++)
            if (old[i].key)
                *find_place(journal, old[i].key) = old[i];
    }
    *find_place(journal, entry.key) = entry;
}

void timing_journal_open(struct timing_journal *journal, int fd)
{
    *journal = (struct timing_journal){fd, xcalloc(FIRST_CAPACITY, sizeof *journal->entries),
                                       .capacity = FIRST_CAPACITY};
    AUTO_BUFFER struct buffer bytes = {0};
    if (fd < 0 || buffer_read(&bytes, fd, MOST_BYTES) < 0)
        return;
    size_t done = 0;
    for (struct journal_entry entry; done + sizeof entry <= bytes.size; done += sizeof entry) {
        memcpy(&entry, bytes.data + done, sizeof entry);
        if (entry.key && entry.outcome < EXPERIMENT_STOPPED && isfinite(entry.cycles))
            remember(journal, entry);
    }
    /* A full disk may have cut the last one short. */
    if (lseek(fd, (off_t)done, SEEK_SET) < 0)
        journal->fd = -1;
}

void timing_journal_free(struct timing_journal *journal)
{
    free(journal->entries);
}

uint64_t experiment_key(const struct experiment *experiment, unsigned reading)
{
    AUTO_BUFFER struct buffer all = {0};
    buffer_printf(&all, "%u %u %zu ", reading, experiment->unroll, experiment->code.size);
    buffer_printf(&all, "%s", experiment->is_straight ? "straight " : "");
    buffer_append(&all, experiment->code.data, experiment->code.size);
    buffer_append(&all, experiment->fill.data, experiment->fill.size);
    for (size_t i = 0; i < experiment->register_count; i++) {
        buffer_printf(&all, "%s", experiment->registers[i].name);
        buffer_append(&all, experiment->registers[i].bytes, experiment->registers[i].size);
    }
    uint8_t digest[SHA256_BYTES];
    uint64_t key;
    sha256_of_bytes(all.data, all.size, digest);
    memcpy(&key, digest, sizeof key);
    return key ? key : 1;
}

const struct journal_entry *timing_journal_find(const struct timing_journal *journal, uint64_t key)
{
    const struct journal_entry *entry = find_place(journal, key);
    return entry->key ? entry : NULL;
}

/* Learning goes on without the file if that cannot be written. */
void timing_journal_add(struct timing_journal *journal, struct journal_entry entry)
{
    remember(journal, entry);
    if (journal->fd >= 0 && write(journal->fd, &entry, sizeof entry) != sizeof entry)
        journal->fd = -1;
}
