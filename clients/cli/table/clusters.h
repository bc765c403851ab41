/* Groups things that behave alike into classes. */
#pragma once

#include "table/view.h"

enum {
    TRAIT_COUNT = 4
};

struct class_member {
    double traits[TRAIT_COUNT];
    const char *kind; /* interned; only members of one kind can be alike */
    size_t class;     /* the result, from 1 for the largest */
};

/* Two values of a trait are alike within 5%, or within its slack. Returns the number of classes. */
size_t clusters_classify(struct class_member *members, size_t count,
                         const double slack[TRAIT_COUNT]);

/* Gives each trusted row of a table its class, orders the rows by it, and says so in the view. */
void clusters_add(struct rows *table, struct view *view);
