/* Reads the `classes` of a model's file. */
#pragma once

#include "conf/reader.h"
#include "model/model.h"

/* The model has its port sets already. */
void classes_read(struct reader *reader, const struct node *list, struct model *model);

/* These report a fault, and then give false. */
bool read_flag(struct reader *reader, const struct node *node, const char *what);
bool read_form_name(struct reader *reader, const struct node *node);
