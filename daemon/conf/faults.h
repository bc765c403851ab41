/* Collects what is wrong with the files of conf.d. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct mapping_fault {
    char *file;
    int line; /* from 1; 1 also for a fault of the whole file */
    char *detail;
};

struct fault_list {
    struct mapping_fault *items;
    size_t count;
};

/* Drops a repeat, and what exceeds a file's limit. Returns false, as error_set does. */
bool faults_add(struct fault_list *faults, const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

bool faults_hold(const struct fault_list *faults, const struct mapping_fault *fault);
/* Whether more faults of `file` would be dropped. */
bool faults_full(const struct fault_list *faults, const char *file);
/* Orders by line, and keeps the order within one. */
void faults_sort(struct fault_list *faults);
void faults_append(struct fault_list *faults, const struct fault_list *more);
void faults_free(struct fault_list *faults);
