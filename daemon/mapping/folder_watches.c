#include "mapping/folder_watches.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "conf/bounds.h"
#include "mapping/folder.h"

#define NAME_EVENTS (IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB)
#define CONTENT_EVENTS (IN_MODIFY | IN_CLOSE_WRITE)

enum {
    MOST_LINKS = 40 /* as the kernel allows in one path */
};

struct wire {
    int descriptor;
    char *name; /* the entry that matters; NULL for every mapping file */
};

static void add_wire(struct folder_watches *watches, int fd, uint32_t events, const char *name)
{
    /* inotify takes only paths, and the real one may be hidden from the daemon's user. */
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", fd);
    int descriptor = inotify_add_watch(watches->fd, path, events | IN_MASK_ADD);
    if (descriptor >= 0)
        *APPEND(watches->wires, watches->count) =
            (struct wire){descriptor, name ? xstrdup(name) : NULL};
    else if (errno != EACCES)
        watches->failure = errno;
}

/* Walks `path` from the folder `start` as the kernel would, watching each name on the way.
 * Returns an O_PATH descriptor of its end, or -1 where it leads nowhere. */
static int follow(struct folder_watches *watches, int start, const char *path, int *links_left)
{
    AUTO_CLOSE int here = openat(start, *path == '/' ? "/" : ".", O_PATH | O_CLOEXEC);
    AUTO_FREE char *copy = xstrdup(path);
    for (char *rest = copy, *name; here >= 0 && (name = strsep(&rest, "/"));) {
        if (!*name)
            continue;
        AUTO_CLOSE int parent = fd_take(&here);
        add_wire(watches, parent, NAME_EVENTS, name);
        AUTO_FREE char *target = xcalloc(PATH_MAX, 1);
        if (readlinkat(parent, name, target, PATH_MAX - 1) < 0)
            here = openat(parent, name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
        else if ((*links_left)-- > 0)
            here = follow(watches, parent, target, links_left);
    }
    return fd_take(&here);
}

static void watch_folder(struct folder_watches *watches, const struct mapping_folder *folder)
{
    int links_left = MOST_LINKS;
    int end = follow(watches, AT_FDCWD, folder->path, &links_left);
    fd_close(&end);

    AUTO_CLOSE int fd = folder_open(folder);
    if (fd < 0)
        return;
    add_wire(watches, fd, NAME_EVENTS | CONTENT_EVENTS, NULL);

    /* A file can also be written through a link from another folder. */
    struct name_list names = {0};
    folder_list(fd, &names);
    for (size_t i = 0; i < names.count && i < LIMIT_FOLDER_FILES; i++) {
        links_left = MOST_LINKS;
        AUTO_CLOSE int file = follow(watches, fd, names.items[i], &links_left);
        struct stat status;
        if (file >= 0 && fstat(file, &status) == 0 && S_ISREG(status.st_mode))
            add_wire(watches, file, CONTENT_EVENTS | IN_ATTRIB, "");
    }
    name_list_free(&names);
}

void folder_watches_set(struct folder_watches *watches, const struct mapping_folder *folders,
                        size_t count)
{
    folder_watches_clear(watches);
    watches->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watches->fd < 0) {
        watches->failure = errno;
        return;
    }
    for (size_t i = 0; i < count; i++)
        watch_folder(watches, &folders[i]);
}

static bool matters(const struct folder_watches *watches, const struct inotify_event *event)
{
    /* Without a name, it concerns a watched file or folder itself, or says that events were lost.
     */
    if (!event->len)
        return true;
    for (size_t i = 0; i < watches->count; i++) {
        const struct wire *wire = &watches->wires[i];
        if (wire->descriptor == event->wd &&
            (wire->name ? strcmp(wire->name, event->name) == 0 : is_mapping_name(event->name)))
            return true;
    }
    return false;
}

bool folder_watches_read(struct folder_watches *watches)
{
    alignas(struct inotify_event) char events[4096];
    ssize_t size = read(watches->fd, events, sizeof events);
    for (ssize_t offset = 0; offset < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + offset);
        if (matters(watches, event))
            return true;
        offset += (ssize_t)(sizeof *event + event->len);
    }
    return false;
}

void folder_watches_clear(struct folder_watches *watches)
{
    for (size_t i = 0; i < watches->count; i++)
        free(watches->wires[i].name);
    free(watches->wires);
    fd_close(&watches->fd);
    *watches = (struct folder_watches){.fd = -1};
}
