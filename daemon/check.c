#include "check.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "conf/bounds.h"
#include "listeners.h"
#include "mapping/source.h"
#include "predict/models.h"

void check_print_fault(const struct mapping_fault *fault)
{
    AUTO_FREE char *line = xasprintf("%s:%d: %s", fault->file, fault->line, fault->detail);
    text_make_printable(line);
    fprintf(stderr, "%s\n", line);
}

bool check_settings(const struct settings *settings)
{
    struct error error;
    if (!listeners_check(settings, &error)) {
        log_error("%s", error.detail);
        return false;
    }
    AUTO_FREE char *name = xstrdup(settings->path);
    text_make_printable(name);
    if (settings->modified.tv_sec)
        printf("%s: no faults\n", name);
    return true;
}

/* Reports on `file`, or with NULL on all, and releases the catalog. */
static bool report(struct catalog *catalog, const char *file)
{
    size_t faults = 0, cpus = 0;
    for (size_t i = 0; i < catalog->fault_count; i++) {
        const struct mapping_fault *fault = &catalog->faults[i];
        if (file && strcmp(fault->file, file) != 0)
            continue;
        check_print_fault(fault);
        faults++;
    }
    for (size_t i = 0; i < catalog->cpu_count; i++)
        cpus += !file || strcmp(catalog->cpus[i].file, file) == 0;
    if (!faults)
        printf("%s: no faults, %zu CPU%s\n", file ? file : "mappings", cpus, cpus == 1 ? "" : "s");
    catalog_release(catalog);
    return faults == 0;
}

/* A CPU that a later file replaces is neither checked in full nor ever in force. Returns whether
 * there is one. */
static bool report_replaced(const struct catalog *catalog, const struct source *source)
{
    bool is_any_replaced = false;
    for (size_t i = 0; i < source->cpus.count; i++) {
        const struct node *name = source->cpus.items[i].key;
        const struct mapping *winner = catalog_find(catalog, name->text);
        if (!winner || strcmp(winner->file, source->file) == 0)
            continue;
        AUTO_FREE char *detail =
            xasprintf("%s is read later, and replaces the CPU '%s'; rename that CPU or this file",
                      winner->file, name->text);
        check_print_fault(&(struct mapping_fault){source->file, name->line, detail});
        is_any_replaced = true;
    }
    return is_any_replaced;
}

static bool has_faults_in(const struct catalog *catalog, const char *file)
{
    for (size_t i = 0; i < catalog->fault_count; i++)
        if (strcmp(catalog->faults[i].file, file) == 0)
            return true;
    return false;
}

/* No fault, since the file may be meant for a host with a newer LLVM. */
static void warn_of_unknown_models(const struct catalog *catalog, const char *file)
{
    __attribute__((cleanup(llvm_close))) struct llvm llvm = {.interrupt = -1};
    struct error ignored;
    for (size_t i = 0; i < catalog->cpu_count; i++) {
        const struct mapping *cpu = &catalog->cpus[i];
        if (strcmp(cpu->file, file) == 0 && cpu->llvm_model && llvm_open(&llvm, &ignored) &&
            models_lack(&llvm, cpu))
            log_warning("%s:%d: llvm-mca %s has no model '%s', so %s gets no predictions here",
                        file, cpu->line, llvm.version, cpu->llvm_model, cpu->name);
    }
}

static bool check_text(struct library *library, const char *name, const struct buffer *text)
{
    AUTO_CATALOG struct catalog *catalog = library_try(library, name, text->data, text->size);
    struct source *source = source_parse(name, buffer_text(text), text->size);
    bool is_replaced = !has_faults_in(catalog, name) && report_replaced(catalog, source);
    source_free(source);
    warn_of_unknown_models(catalog, name);
    return !is_replaced && report(TAKE(catalog), name);
}

static bool check_model(const char *name, const struct buffer *text)
{
    struct fault_list faults = {0};
    struct model_file *file = model_file_check(name, text, &faults);
    faults_sort(&faults);
    for (size_t i = 0; i < faults.count; i++)
        check_print_fault(&faults.items[i]);
    bool is_sound = file;
    if (file)
        printf("%s: no faults, %zu forms\n", name, model_file_model(file)->form_count);
    faults_free(&faults);
    model_file_release(file);
    return is_sound;
}

static bool check_file(struct library *library, const char *path)
{
    AUTO_FREE char *name = xstrdup(path);
    text_make_printable(name);
    AUTO_BUFFER struct buffer text = {0};
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    int limit = is_model_name(path) ? LIMIT_MODEL_BYTES : LIMIT_FILE_BYTES;
    int status = fd < 0 ? -errno : buffer_read(&text, fd, limit);
    if (status == -EFBIG)
        fprintf(stderr, "%s:1: a %s file may be up to %d bytes\n", name,
                is_model_name(path) ? "model" : "mapping", limit);
    else if (status < 0)
        fprintf(stderr, "%s:1: cannot read it: %s\n", name, strerror(-status));
    return status == 0 && (is_model_file(path, &text) ? check_model(name, &text)
                                                      : check_text(library, name, &text));
}

bool check_mappings(const struct mapping_folder *folders, size_t count, char *const *files)
{
    struct error error;
    if (!encoder_init(&error))
        log_fatal("%s", error.detail);
    if (!*files)
        return report(library_load(folders, count), NULL);
    struct library *library = library_open(folders, count);
    bool sound = true;
    for (; *files; files++)
        sound &= check_file(library, *files);
    library_close(library);
    return sound;
}
