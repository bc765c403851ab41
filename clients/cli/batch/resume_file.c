#include "batch/resume_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "results/output.h"
#include "util/tempfile.h"

static void copy_rest(FILE *from, FILE *to)
{
    char piece[BUFSIZ];
    for (size_t size; !feof(from) && !ferror(from) && (size = fread(piece, 1, sizeof piece, from));)
        fwrite(piece, 1, size, to);
}

bool resume_file_load(struct resume_file *resume, const char *output)
{
    resume->path = output_resume_path(output);
    AUTO_FILE FILE *file = resume->path ? fopen(resume->path, "re") : NULL;
    if (!file) {
        if (errno != ENOENT)
            log_error("cannot read %s.resume: %s", output, strerror(errno));
        return errno == ENOENT;
    }
    if (getline(&resume->line, &resume->line_capacity, file) > 0)
        resume->head = json_loads(resume->line, 0, NULL);
    resume->held = tempfile_open();
    copy_rest(file, resume->held);
    if (json_object_get(resume->head, "key") && !ferror(file))
        return true;
    log_error("%s is not as uop left it; move it away, and run this again", resume->path);
    return false;
}

static bool write_whole(struct resume_file *resume, FILE *file)
{
    json_dumpf(resume->head, file, JSON_COMPACT);
    fputc('\n', file);
    resume_file_rewind(resume);
    if (resume->held)
        copy_rest(resume->held, file);
    return fflush(file) == 0 && !ferror(file) && fsync(fileno(file)) == 0;
}

bool resume_file_save(struct resume_file *resume)
{
    if (!resume->path)
        return true;
    /* The output's lock makes the name ours; an earlier run may have left one. */
    AUTO_FREE char *draft = xasprintf("%s.new", resume->path);
    unlink(draft);
    AUTO_FILE FILE *file = fopen(draft, "wxe");
    if (file && write_whole(resume, file) && rename(draft, resume->path) == 0)
        return true;
    output_failed(resume->path);
    unlink(draft);
    return false;
}

void resume_file_remove(struct resume_file *resume)
{
    if (resume->path)
        unlink(resume->path);
    json_decref(TAKE(resume->head));
    file_close(&resume->held);
}

void resume_file_free(struct resume_file *resume)
{
    free(resume->path);
    free(resume->line);
    json_decref(resume->head);
    file_close(&resume->held);
}

void resume_file_rewind(struct resume_file *resume)
{
    if (resume->held)
        tempfile_rewind(resume->held);
    resume->has_line = false;
}

const char *resume_file_find(struct resume_file *resume, size_t index, int *ending)
{
    for (; resume->held; resume->has_line = false) {
        if (!resume->has_line && getline(&resume->line, &resume->line_capacity, resume->held) < 0)
            return NULL;
        resume->has_line = true;
        char *rest;
        size_t found = strtoull(resume->line, &rest, 10);
        if (found > index)
            return NULL;
        if (found == index) {
            *ending = (int)strtol(rest, &rest, 10);
            rest[strcspn(rest, "\r\n")] = '\0';
            return rest + strspn(rest, " ");
        }
    }
    return NULL;
}

void resume_file_hold(FILE *held, size_t index, int ending, const char *line)
{
    fprintf(held, "%zu %d %s\n", index, ending, line);
}
