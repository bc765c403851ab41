#include "util/tempfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"

static const char *tempfile_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && access(folder, W_OK) == 0 ? folder : "/tmp";
}

static _Noreturn void give_up(void)
{
    log_fatal("cannot write a temporary file in %s: %s; set TMPDIR to a folder with room",
              tempfile_folder(), strerror(errno));
}

FILE *tempfile_open(void)
{
    AUTO_FREE char *path = xasprintf("%s/uop-XXXXXX", tempfile_folder());
    int fd = mkostemp(path, O_CLOEXEC);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "w+");
    if (!file)
        give_up();
    unlink(path);
    return file;
}

void tempfile_rewind(FILE *file)
{
    if (ferror(file) || fseeko(file, 0, SEEK_SET) != 0)
        give_up();
}

void file_close(FILE **file)
{
    if (*file)
        fclose(*file);
    *file = NULL;
}
