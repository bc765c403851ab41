#include "mapping/library.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "mapping/admission.h"
#include "mapping/model_files.h"

#define AUTO_SNAPSHOT __attribute__((cleanup(snapshot_free)))

struct library {
    const struct mapping_folder *folders;
    size_t folder_count;
    pthread_mutex_t load_lock; /* over the snapshots; held while reading files */
    struct snapshot in_force;  /* each file's last good text, which is smaller than its tree */
    struct snapshot last_seen;
    struct writers *writers;
    pthread_mutex_t catalog_lock; /* held briefly, so that no job waits for a reload */
    struct catalog *catalog;
};

/* One file in the two snapshots; either may lack it. */
struct revision {
    const struct file_text *before, *now;
    struct source *current, *offered; /* `offered` is NULL also where it equals `current` */
};

static struct source *parse(const struct file_text *file)
{
    if (!file)
        return NULL;
    return file->problem ? source_unreadable(file->path, file->problem)
                         : source_parse(file->path, buffer_text(&file->text), file->text.size);
}

static struct revision *pair_files(const struct snapshot *before, const struct snapshot *now,
                                   size_t *count)
{
    struct revision *revisions = xcalloc(before->count + now->count, sizeof *revisions);
    *count = 0;
    for (size_t i = 0, j = 0; i < before->count || j < now->count;) {
        if (j < now->count && file_text_is_model(&now->files[j])) {
            j++;
            continue;
        }
        int order = i == before->count ? 1
                    : j == now->count  ? -1
                                       : file_text_compare(&before->files[i], &now->files[j]);
        revisions[*count].before = order <= 0 ? &before->files[i++] : NULL;
        revisions[(*count)++].now = order >= 0 ? &now->files[j++] : NULL;
    }
    return revisions;
}

static bool is_removed(const struct revision *revision)
{
    return !revision->now || (revision->before && revision->before->removed);
}

static struct candidate nominate(struct revision *revision)
{
    revision->current = parse(revision->before);
    /* A removed file's CPUs go at once, even while its counter sets have to stay. */
    if (revision->current && is_removed(revision))
        revision->current->cpus.count = 0;
    if (revision->before && revision->now && file_text_equal(revision->before, revision->now))
        return (struct candidate){.current = revision->current, .offered = revision->current};
    revision->offered = parse(revision->now);
    return (struct candidate){.current = revision->current, .offered = revision->offered};
}

/* The catalog once the files of `now` have replaced those of `before` where they can. Adds the
 * texts of the mappings that it was made from to `after`. `old` may be NULL. */
static struct catalog *advance(const struct catalog *old, const struct snapshot *before,
                               const struct snapshot *now, struct snapshot *after)
{
    size_t count;
    AUTO_FREE struct revision *revisions = pair_files(before, now, &count);
    AUTO_FREE struct candidate *candidates = xcalloc(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++)
        candidates[i] = nominate(&revisions[i]);

    struct catalog *catalog = admit_changes(candidates, count);
    struct fault_list faults = {catalog->faults, catalog->fault_count};
    faults_append(&faults, &now->faults);
    catalog->faults = faults.items;
    catalog->fault_count = faults.count;
    model_files_admit(catalog, now, old);

    for (size_t i = 0; i < count; i++) {
        const struct revision *revision = &revisions[i];
        if (candidates[i].admitted && revision->now)
            snapshot_add_copy(after, revision->now);
        else if (!candidates[i].admitted && candidates[i].current)
            snapshot_add_copy(after, revision->before)->removed = is_removed(revision);
        source_free(revision->current);
        source_free(revision->offered);
    }
    return catalog;
}

static void log_new_faults(const struct catalog *old, const struct catalog *catalog)
{
    struct fault_list known = {old ? old->faults : NULL, old ? old->fault_count : 0};
    for (size_t i = 0; i < catalog->fault_count; i++) {
        const struct mapping_fault *fault = &catalog->faults[i];
        if (!faults_hold(&known, fault))
            log_warning("%s:%d: %s", fault->file, fault->line, fault->detail);
    }
}

static void publish(struct library *library, struct catalog *catalog)
{
    log_new_faults(library->catalog, catalog);
    pthread_mutex_lock(&library->catalog_lock);
    struct catalog *old = library->catalog;
    library->catalog = catalog;
    pthread_mutex_unlock(&library->catalog_lock);
    catalog_release(old);
}

void library_reload(struct library *library)
{
    pthread_mutex_lock(&library->load_lock);
    struct snapshot now = {0};
    snapshot_take(&now, library->folders, library->folder_count, &library->in_force,
                  library->writers);
    if (!library->catalog || !snapshot_equal(&now, &library->last_seen)) {
        struct snapshot after = {0};
        publish(library, advance(library->catalog, &library->in_force, &now, &after));
        snapshot_free(&library->in_force);
        library->in_force = after;
    }
    snapshot_free(&library->last_seen);
    library->last_seen = now;
    pthread_mutex_unlock(&library->load_lock);
}

struct library *library_open(const struct mapping_folder *folders, size_t count)
{
    struct library *library = xcalloc(1, sizeof *library);
    library->folders = folders;
    library->folder_count = count;
    library->writers = writers_new();
    pthread_mutex_init(&library->load_lock, NULL);
    pthread_mutex_init(&library->catalog_lock, NULL);
    library_reload(library);
    return library;
}

void library_close(struct library *library)
{
    if (!library)
        return;
    catalog_release(library->catalog);
    snapshot_free(&library->in_force);
    snapshot_free(&library->last_seen);
    writers_free(library->writers);
    pthread_mutex_destroy(&library->load_lock);
    pthread_mutex_destroy(&library->catalog_lock);
    free(library);
}

struct catalog *library_catalog(struct library *library)
{
    pthread_mutex_lock(&library->catalog_lock);
    struct catalog *catalog = catalog_hold(library->catalog);
    pthread_mutex_unlock(&library->catalog_lock);
    return catalog;
}

const struct mapping_folder *library_folders(const struct library *library, size_t *count)
{
    *count = library->folder_count;
    return library->folders;
}

struct catalog *library_load(const struct mapping_folder *folders, size_t count)
{
    AUTO_SNAPSHOT struct snapshot nothing = {0}, now = {0}, after = {0};
    snapshot_take(&now, folders, count, &nothing, NULL);
    return advance(NULL, &nothing, &now, &after);
}

/* Copies the files that are not called `name`. Gives the last of those that are, or NULL. */
static const struct file_text *copy_others(struct snapshot *copy, const struct snapshot *snapshot,
                                           const char *name)
{
    const struct file_text *namesake = NULL;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (strcmp(snapshot->files[i].name, name) == 0)
            namesake = &snapshot->files[i];
        else
            snapshot_add_copy(copy, &snapshot->files[i]);
    }
    faults_append(&copy->faults, &snapshot->faults);
    return namesake;
}

struct catalog *library_try(struct library *library, const char *file, const char *text,
                            size_t size)
{
    AUTO_SNAPSHOT struct snapshot found = {0}, before = {0}, now = {0}, after = {0};
    size_t last_folder = library->folder_count ? library->folder_count - 1 : 0;

    pthread_mutex_lock(&library->load_lock);
    snapshot_take(&found, library->folders, library->folder_count, &library->in_force, NULL);
    const struct file_text *namesake = copy_others(&before, &library->in_force, basename(file));
    if (namesake) {
        /* It serves as the text's last good version, whichever folder it is in. */
        struct file_text moved = *namesake;
        moved.folder = last_folder;
        snapshot_add_copy(&before, &moved);
    }
    pthread_mutex_unlock(&library->load_lock);

    copy_others(&now, &found, basename(file));
    buffer_append(&snapshot_add(&now, last_folder, file)->text, text, size);
    return advance(NULL, &before, &now, &after);
}
