/* Groups the forms that behave alike. */
#pragma once

#include "table/view.h"

enum {
    TRAIT_COUNT = 4
};

struct class_member {
    json_t *row;
    double traits[TRAIT_COUNT];
    const char *kind; /* which must be the same */
    size_t likes;     /* among the members that have no class yet, itself included */
    size_t class;
};

/* Gives each row a `class`, appends the rows class by class, and returns the number of classes.
 * Two values of a trait are alike within 5%, or within its slack. */
size_t clusters_classify(struct class_member *members, size_t count,
                         const double slack[TRAIT_COUNT], json_t *ordered);

/* Gives each trusted row of a table a `class`, from 1 for the largest, and orders the rows by it.
 */
void clusters_add(struct view *view);
