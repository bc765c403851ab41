#include "compile/workspace.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/memory.h"

#define FOLDER "compiling"

static void remove_tree(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0)
        return;
    AUTO_CLOSE int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        return;
    int inside = fd_take(&fd);
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_tree(inside, entry->d_name);
    closedir(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void workspaces_sweep(int state_folder)
{
    remove_tree(state_folder, FOLDER);
}

static bool explain(int failure, struct error *error)
{
    return error_set(error, "storage_failed", "cannot write the compiler's input: %s",
                     strerror(failure));
}

/* Landlock hides a file's content but not its existence, so the name cannot be guessed. */
bool workspace_open(struct workspace *workspace, int state_folder, struct error *error)
{
    uint64_t name[2];
    if (getrandom(name, sizeof name, 0) != sizeof name ||
        (mkdirat(state_folder, FOLDER, 0700) < 0 && errno != EEXIST))
        return explain(errno, error);
    *workspace = (struct workspace){
        state_folder, -1, xasprintf(FOLDER "/%016" PRIx64 "%016" PRIx64, name[0], name[1])};
    if (mkdirat(state_folder, workspace->path, 0700) == 0)
        workspace->folder = openat(state_folder, workspace->path, O_PATH | O_CLOEXEC);
    return workspace->folder >= 0 || explain(errno, error);
}

bool workspace_write(const struct workspace *workspace, const char *path, const void *bytes,
                     size_t size, struct error *error)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        AUTO_FREE char *parent = xstrndup(path, slash - path);
        mkdirat(workspace->folder, parent, 0700);
    }
    AUTO_CLOSE int fd =
        openat(workspace->folder, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int status = fd < 0 ? -errno : io_write_all(fd, bytes, size);
    if (status == -EEXIST || status == -ENOTDIR)
        return error_set(error, "invalid_field",
                         "with \"%.200s\", `files` has one name for a file and a folder", path);
    return status == 0 || explain(-status, error);
}

void workspace_close(struct workspace *workspace)
{
    if (!workspace->path)
        return;
    fd_close(&workspace->folder);
    remove_tree(workspace->state_folder, workspace->path);
    free(TAKE(workspace->path));
}
