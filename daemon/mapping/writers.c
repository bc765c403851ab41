#include "mapping/writers.h"

#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

#define EVENTS (IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE | IN_DELETE | IN_EXCL_UNLINK)

/* A name in a watched folder, or with an empty name, a watched file. */
struct place {
    int watch;
    char name[NAME_MAX + 1];
};

/* A file that has been written to. It is forgotten at the first reading after it is closed. */
struct written {
    struct place place;
    bool is_open;
    bool has_new_attributes; /* since the last write */
    uint32_t cookie;         /* of a rename that is under way */
};

enum {
    BY_NAME,
    BY_FILE,   /* for a hard link or a bind mount */
    BY_TARGET, /* of a symbolic link, which may be made anew */
    PLACE_COUNT,
};

struct writers {
    int fd;
    struct written *files;
    size_t count;
    struct place reading[PLACE_COUNT];
};

static struct place place_of(int watch, const char *name)
{
    struct place place = {.watch = watch};
    memcpy(place.name, name, strnlen(name, NAME_MAX));
    return place;
}

static struct written *find(const struct writers *writers, const struct place *place)
{
    for (struct written *file = writers->files; file < writers->files + writers->count; file++)
        if (file->place.watch == place->watch && strcmp(file->place.name, place->name) == 0)
            return file;
    return NULL;
}

static struct written *find_or_add(struct writers *writers, const struct place *place)
{
    struct written *file = find(writers, place);
    return file ? file : APPEND(writers->files, writers->count);
}

static void note_arrival(struct writers *writers, const struct place *place, uint32_t cookie)
{
    bool is_open = false;
    for (size_t i = 0; i < writers->count; i++)
        is_open |= writers->files[i].cookie == cookie;
    struct written *file = is_open ? find_or_add(writers, place) : find(writers, place);
    if (file)
        *file = (struct written){*place, is_open, .has_new_attributes = true};
}

static void note(struct writers *writers, const struct inotify_event *event)
{
    struct place place = place_of(event->wd, event->len ? event->name : "");
    struct written *file = find(writers, &place);
    if (event->mask & IN_Q_OVERFLOW) {
        writers->count = 0; /* their closing may be among what was lost */
    } else if (event->mask & IN_MODIFY) {
        *find_or_add(writers, &place) = (struct written){place, .is_open = true};
    } else if (event->mask & IN_MOVED_TO) {
        note_arrival(writers, &place, event->cookie);
    } else if (file && event->mask & IN_ATTRIB) {
        file->has_new_attributes = true;
    } else if (file) {
        file->cookie = file->is_open ? event->cookie : 0;
        file->is_open = false;
    }
}

static void take_events(struct writers *writers)
{
    alignas(struct inotify_event) char events[4096];
    for (ssize_t size; (size = read(writers->fd, events, sizeof events)) > 0;) {
        for (ssize_t offset = 0; offset < size;) {
            const struct inotify_event *event = (const struct inotify_event *)(events + offset);
            note(writers, event);
            offset += (ssize_t)(sizeof *event + event->len);
        }
    }
}

struct writers *writers_new(void)
{
    struct writers *writers = xcalloc(1, sizeof *writers);
    writers->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return writers;
}

void writers_free(struct writers *writers)
{
    fd_close(&writers->fd);
    free(writers->files);
    free(writers);
}

/* inotify takes only paths, and the real one may be hidden from the daemon's user. */
static char *path_of(int folder, const char *name)
{
    return xasprintf("/proc/self/fd/%d/%s", folder, name);
}

static int add_watch(const struct writers *writers, int folder, const char *name)
{
    AUTO_FREE char *path = path_of(folder, name);
    return inotify_add_watch(writers->fd, path, EVENTS);
}

void writers_watch_folder(struct writers *writers, int folder)
{
    if (writers)
        add_watch(writers, folder, ".");
}

static struct place watch_target(const struct writers *writers, int folder, const char *name)
{
    AUTO_FREE char *path = path_of(folder, name), *target = realpath(path, NULL);
    if (!target)
        return place_of(-1, "");
    struct place place = place_of(-1, strrchr(target, '/') + 1);
    place.watch = inotify_add_watch(writers->fd, dirname(target), EVENTS);
    return place;
}

/* inotify reports the setting of a file's time as a write, which no closing follows. A real write
 * leaves the two times equal. */
static void discount_set_time(struct writers *writers, int folder, const char *name)
{
    struct stat times;
    if (fstatat(folder, name, &times, 0) < 0 || (times.st_mtim.tv_sec == times.st_ctim.tv_sec &&
                                                 times.st_mtim.tv_nsec == times.st_ctim.tv_nsec))
        return;
    for (size_t i = 0; i < PLACE_COUNT; i++) {
        struct written *file = find(writers, &writers->reading[i]);
        if (file && !file->has_new_attributes)
            file->is_open = false;
    }
}

void writers_start_reading(struct writers *writers, int folder, const char *name)
{
    if (!writers)
        return;
    writers->reading[BY_NAME] = place_of(add_watch(writers, folder, "."), name);
    writers->reading[BY_FILE] = place_of(add_watch(writers, folder, name), "");
    writers->reading[BY_TARGET] = watch_target(writers, folder, name);
    take_events(writers);
    discount_set_time(writers, folder, name);
    for (size_t i = writers->count; i-- > 0;)
        if (!writers->files[i].is_open)
            writers->files[i] = writers->files[--writers->count];
}

bool writers_end_reading(struct writers *writers)
{
    if (!writers)
        return true;
    take_events(writers);
    for (size_t i = 0; i < PLACE_COUNT; i++)
        if (find(writers, &writers->reading[i]))
            return false;
    return true;
}
