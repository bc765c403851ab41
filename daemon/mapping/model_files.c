#include "mapping/model_files.h"

#include <string.h>

#include "base/memory.h"

bool file_text_is_model(const struct file_text *file)
{
    return is_model_file(file->name, &file->text);
}

static struct model_file *find_by_path(const struct catalog *catalog, const char *path)
{
    for (size_t i = 0; catalog && i < catalog->model_count; i++)
        if (strcmp(catalog->models[i]->path, path) == 0)
            return catalog->models[i];
    return NULL;
}

static bool has_text(const struct model_file *model, const struct buffer *text)
{
    return model && model->text.size == text->size &&
           memcmp(model->text.data, text->data, text->size) == 0;
}

static struct model_file *admit(const struct file_text *file, struct model_file *old,
                                struct fault_list *all)
{
    struct fault_list faults = {0};
    struct model_file *checked = NULL;
    if (file->problem)
        faults_add(&faults, file->path, 1, "%s", file->problem);
    else if (!has_text(old, &file->text))
        checked = model_file_check(file->path, &file->text, &faults);
    faults_sort(&faults);
    faults_append(all, &faults);
    faults_free(&faults);
    return checked || !old ? checked : model_file_hold(old);
}

void model_files_admit(struct catalog *catalog, const struct snapshot *snapshot,
                       const struct catalog *before)
{
    struct fault_list faults = {catalog->faults, catalog->fault_count};
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct file_text *file = &snapshot->files[i];
        struct model_file *model = file_text_is_model(file)
                                       ? admit(file, find_by_path(before, file->path), &faults)
                                       : NULL;
        if (model)
            // NOLINTNEXTLINE(bugprone-sizeof-expression): an array of pointers
            *APPEND(catalog->models, catalog->model_count) = model;
    }
    catalog->faults = faults.items;
    catalog->fault_count = faults.count;
}
