#include "model/model_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sha256.h"
#include "base/text.h"
#include "base/thread.h"
#include "model/model_reader.h"

bool is_model_name(const char *name)
{
    return strcasestr(name, ".model.yaml") || strcasestr(name, ".model.yml");
}

bool is_model_file(const char *name, const struct buffer *text)
{
    const char *start = buffer_text(text) + text_bom_length(buffer_text(text));
    return is_model_name(name) && !text_starts_with(start, "version:") &&
           !strstr(start, "\nversion:");
}

static void clear_header(struct model_header *header)
{
    for (size_t i = 0; i < header->match_count; i++)
        match_clear(&header->matches[i]);
    free(header->matches);
    free(header->name);
}

struct model_file *model_file_check(const char *path, const struct buffer *text,
                                    struct fault_list *faults)
{
    AUTO_MODEL struct model model = {0};
    struct model_header header = {0};
    if (!model_read(path, text, &header, &model, faults)) {
        clear_header(&header);
        return NULL;
    }
    struct model_file *file = xcalloc(1, sizeof *file);
    *file = (struct model_file){1, header.name, xstrdup(path), .matches = header.matches,
                                .match_count = header.match_count};
    snprintf(file->hash, sizeof file->hash, "%016" PRIx64, sha256_prefix_of_text(text->data));
    buffer_append(&file->text, text->data, text->size);
    pthread_mutex_init(&file->lock, NULL);
    return file;
}

bool model_file_accepts(const struct model_file *file, const struct cpu_identity *identity)
{
    for (size_t i = 0; i < file->match_count; i++)
        if (match_accepts(&file->matches[i], identity))
            return true;
    return false;
}

const struct model *model_file_model(struct model_file *file)
{
    HOLD(&file->lock);
    if (!file->model) {
        struct model_header header = {0};
        struct fault_list faults = {0};
        file->model = xcalloc(1, sizeof *file->model);
        model_read(file->path, &file->text, &header, file->model, &faults);
        faults_free(&faults);
        clear_header(&header);
    }
    return file->model;
}

struct model_file *model_file_hold(struct model_file *file)
{
    file->references++;
    return file;
}

void model_file_release(struct model_file *file)
{
    if (!file || --file->references)
        return;
    clear_header(&(struct model_header){file->name, file->matches, file->match_count});
    if (file->model)
        model_free(file->model);
    free(file->model);
    free(file->path);
    buffer_free(&file->text);
    pthread_mutex_destroy(&file->lock);
    free(file);
}
