#include "mapping/snapshot.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "conf/bounds.h"
#include "mapping/folder.h"

int file_text_compare(const struct file_text *a, const struct file_text *b)
{
    if (a->folder != b->folder)
        return a->folder < b->folder ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool file_text_equal(const struct file_text *a, const struct file_text *b)
{
    return a->folder == b->folder && strcmp(a->path, b->path) == 0 && a->removed == b->removed &&
           strcmp(a->problem ? a->problem : "", b->problem ? b->problem : "") == 0 &&
           a->text.size == b->text.size &&
           memcmp(buffer_text(&a->text), buffer_text(&b->text), a->text.size) == 0;
}

struct file_text *snapshot_add(struct snapshot *snapshot, size_t folder, const char *path)
{
    struct file_text file = {.folder = folder, .path = xstrdup(path)};
    file.name = basename(file.path);
    struct file_text *place = APPEND(snapshot->files, snapshot->count);
    for (; place > snapshot->files && file_text_compare(place - 1, &file) > 0; place--)
        *place = place[-1];
    *place = file;
    return place;
}

struct file_text *snapshot_add_copy(struct snapshot *snapshot, const struct file_text *file)
{
    struct file_text *copy = snapshot_add(snapshot, file->folder, file->path);
    buffer_append(&copy->text, file->text.data, file->text.size);
    copy->problem = file->problem ? xstrdup(file->problem) : NULL;
    copy->removed = file->removed;
    return copy;
}

static void read_file(struct file_text *file, int folder, struct writers *writers)
{
    struct error error;
    writers_start_reading(writers, folder, file->name);
    if (!folder_read(folder, file->name, &file->text, &error)) {
        file->problem = xstrdup(error.detail);
    } else if (!writers_end_reading(writers)) {
        buffer_free(&file->text);
        file->problem = xstrdup("the file is being written, and takes effect once it is closed");
    }
}

/* Returns 0 or -errno. */
static int read_folder(struct snapshot *snapshot, const struct mapping_folder *folder, size_t index,
                       struct writers *writers)
{
    AUTO_CLOSE int fd = folder_open(folder);
    struct name_list names = {0};
    writers_watch_folder(writers, fd);
    int result = fd < 0 ? fd : folder_list(fd, &names);
    if (names.count > LIMIT_FOLDER_FILES)
        faults_add(&snapshot->faults, folder->path, 1,
                   "the folder has over %d mapping files; those from %s on are not read",
                   LIMIT_FOLDER_FILES, names.items[LIMIT_FOLDER_FILES]);
    for (size_t i = 0; i < names.count && i < LIMIT_FOLDER_FILES; i++) {
        AUTO_FREE char *path = xasprintf(
            "%s%s%s", folder->path, text_ends_with(folder->path, "/") ? "" : "/", names.items[i]);
        read_file(snapshot_add(snapshot, index, path), fd, writers);
    }
    name_list_free(&names);
    return result;
}

void snapshot_take(struct snapshot *snapshot, const struct mapping_folder *folders, size_t count,
                   const struct snapshot *before, struct writers *writers)
{
    for (size_t folder = 0; folder < count; folder++) {
        int result = read_folder(snapshot, &folders[folder], folder, writers);
        if (result == 0 || result == -ENOENT)
            continue;
        faults_add(&snapshot->faults, folders[folder].path, 1, "the folder cannot be read: %s",
                   strerror(-result));
        for (size_t i = 0; i < before->count; i++)
            if (before->files[i].folder == folder && !before->files[i].removed)
                snapshot_add_copy(snapshot, &before->files[i]);
    }
}

bool snapshot_equal(const struct snapshot *a, const struct snapshot *b)
{
    if (a->count != b->count || a->faults.count != b->faults.count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!file_text_equal(&a->files[i], &b->files[i]))
            return false;
    for (size_t i = 0; i < a->faults.count; i++)
        if (!faults_hold(&b->faults, &a->faults.items[i]))
            return false;
    return true;
}

void snapshot_free(struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->count; i++) {
        free(snapshot->files[i].path);
        free(snapshot->files[i].problem);
        buffer_free(&snapshot->files[i].text);
    }
    free(snapshot->files);
    faults_free(&snapshot->faults);
    *snapshot = (struct snapshot){0};
}
