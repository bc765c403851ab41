#include "mapping/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "conf/bounds.h"

#define FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

bool is_mapping_name(const char *name)
{
    const char *ending = strrchr(name, '.');
    return *name != '.' && ending && (!strcasecmp(ending, ".yaml") || !strcasecmp(ending, ".yml"));
}

int folder_open(const struct mapping_folder *folder)
{
    int fd = open(folder->path, FOLDER_FLAGS);
    if (fd >= 0 || errno != EACCES)
        return fd >= 0 ? fd : -errno;
    struct stat status;
    if (stat(folder->path, &status) == 0)
        return -EACCES;
    /* A parent hides the path from the daemon's user. */
    if (folder->fd < 0)
        return -ENOENT;
    fd = openat(folder->fd, ".", FOLDER_FLAGS);
    return fd >= 0 ? fd : -errno;
}

static int keep_entry(const struct dirent *entry)
{
    return is_mapping_name(entry->d_name);
}

/* Not alphasort, whose order depends on the locale. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

int folder_list(int fd, struct name_list *names)
{
    struct dirent **entries;
    int count = scandirat(fd, ".", &entries, keep_entry, compare_entries);
    if (count < 0)
        return -errno;
    for (int i = 0; i < count; i++) {
        *APPEND(names->items, names->count) = xstrdup(entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return 0;
}

void name_list_free(struct name_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (struct name_list){0};
}

static bool cannot_read(struct error *error, int number)
{
    return error_set(error, "unreadable", "the file cannot be read%s: %s",
                     number == EACCES ? " by the daemon's user" : "", strerror(number));
}

bool folder_read(int fd, const char *name, struct buffer *text, struct error *error)
{
    /* Look first, since even opening a device can act on it. */
    struct stat status;
    if (fstatat(fd, name, &status, 0) < 0)
        return cannot_read(error, errno);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "unreadable", "this is %s, not a regular file",
                         S_ISDIR(status.st_mode) ? "a folder" : "a pipe, socket or device");

    AUTO_CLOSE int file = openat(fd, name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return cannot_read(error, errno);
    int result =
        buffer_read(text, file, is_model_name(name) ? LIMIT_MODEL_BYTES : LIMIT_FILE_BYTES);
    return result == 0 || result == -EFBIG || cannot_read(error, -result);
}
