#include "conf/faults.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "conf/bounds.h"

bool faults_hold(const struct fault_list *faults, const struct mapping_fault *fault)
{
    for (size_t i = 0; i < faults->count; i++) {
        const struct mapping_fault *held = &faults->items[i];
        if (held->line == fault->line && strcmp(held->file, fault->file) == 0 &&
            strcmp(held->detail, fault->detail) == 0)
            return true;
    }
    return false;
}

bool faults_full(const struct fault_list *faults, const char *file)
{
    size_t count = 0;
    for (size_t i = 0; i < faults->count; i++)
        count += strcmp(faults->items[i].file, file) == 0;
    return count >= LIMIT_FILE_FAULTS;
}

bool faults_add(struct fault_list *faults, const char *file, int line, const char *format, ...)
{
    char detail[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    text_make_printable(detail);

    struct mapping_fault fault = {(char *)file, line, detail};
    if (!faults_full(faults, file) && !faults_hold(faults, &fault))
        *APPEND(faults->items, faults->count) =
            (struct mapping_fault){xstrdup(file), line, xstrdup(detail)};
    return false;
}

void faults_sort(struct fault_list *faults)
{
    for (size_t i = 1; i < faults->count; i++) {
        struct mapping_fault fault = faults->items[i];
        size_t place = i;
        for (; place && faults->items[place - 1].line > fault.line; place--)
            faults->items[place] = faults->items[place - 1];
        faults->items[place] = fault;
    }
}

void faults_append(struct fault_list *faults, const struct fault_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        faults_add(faults, more->items[i].file, more->items[i].line, "%s", more->items[i].detail);
}

void faults_free(struct fault_list *faults)
{
    for (size_t i = 0; i < faults->count; i++) {
        free(faults->items[i].file);
        free(faults->items[i].detail);
    }
    free(faults->items);
    *faults = (struct fault_list){0};
}
