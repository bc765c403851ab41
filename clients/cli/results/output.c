#include "results/output.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

const char *output_path(const struct output_options *options)
{
    return options->path && strcmp(options->path, "-") != 0 ? options->path : NULL;
}

bool output_would_replace(const char *path, const char *input)
{
    struct stat written, read;
    bool same = path && stat(path, &written) == 0 && S_ISREG(written.st_mode) &&
                stat(strcmp(input, "-") == 0 ? "/dev/stdin" : input, &read) == 0 &&
                read.st_dev == written.st_dev && read.st_ino == written.st_ino;
    if (same)
        log_error("%s is an input too; write the results elsewhere", path);
    return same;
}

bool output_failed(const char *path)
{
    if (path) /* main reports on standard output */
        log_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

bool output_can_write(const char *path)
{
    if (!path)
        return true;
    struct stat found;
    bool exists = stat(path, &found) == 0;
    AUTO_FREE char *copy = xstrdup(path);
    if (exists && S_ISDIR(found.st_mode))
        errno = EISDIR;
    else if (access(exists ? path : dirname(copy), W_OK) == 0)
        return true;
    return output_failed(path);
}

char *output_resume_path(const char *path)
{
    AUTO_FREE char *real = realpath(path, NULL);
    return real ? xasprintf("%s.resume", real) : NULL;
}

bool output_is_unfinished(const char *path)
{
    AUTO_FREE char *beside = path ? output_resume_path(path) : NULL;
    return beside && access(beside, F_OK) == 0;
}

FILE *output_open(const char *path)
{
    if (output_is_unfinished(path)) {
        log_error("%s holds an unfinished run; remove it, or write elsewhere", path);
        return NULL;
    }
    FILE *file = path ? fopen(path, "we") : stdout;
    if (!file)
        output_failed(path);
    return file;
}

bool output_close(FILE *file, const char *path)
{
    bool whole = fflush(file) == 0 && !ferror(file);
    if (file == stdout)
        return whole;
    /* The results that it was made from may be removed next. Not every file can be synced. */
    if (whole)
        fsync(fileno(file));
    return (fclose(file) == 0 && whole) || output_failed(path);
}

void output_json_line(FILE *file, const json_t *document)
{
    AUTO_FREE char *line = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_DIGITS);
    fprintf(file, "%s\n", line);
}
