/* A model's file that has been checked. Only its text is kept until the model is first used. Safe
 * from any thread. */
#pragma once

#include <pthread.h>

#include "base/buffer.h"
#include "conf/faults.h"
#include "conf/match.h"
#include "model/model.h"

struct model_file {
    _Atomic int references;
    char *name, *path;
    char hash[17]; /* of the text */
    struct cpu_match *matches;
    size_t match_count;
    struct buffer text;
    pthread_mutex_t lock;
    struct model *model; /* NULL until it is used */
};

/* Whether a file's name is that of a model. */
bool is_model_name(const char *name);
/* A mapping may have such a name too, and is told by its `version`. */
bool is_model_file(const char *name, const struct buffer *text);

/* Gives NULL if the text has faults. The caller releases the file. */
struct model_file *model_file_check(const char *path, const struct buffer *text,
                                    struct fault_list *faults);

bool model_file_accepts(const struct model_file *file, const struct cpu_identity *identity);

/* It lives as long as the file. */
const struct model *model_file_model(struct model_file *file);

struct model_file *model_file_hold(struct model_file *file);
/* Accepts NULL. */
void model_file_release(struct model_file *file);
