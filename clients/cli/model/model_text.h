/* A model's document, for people. */
#pragma once

#include <stdio.h>

#include "base/json.h"

/* Its origin, parameters and ports. */
void print_model_outline(const json_t *model);
/* Takes an object of classes by form. */
void print_model_forms(json_t *classes);
/* The file in the result of a learning job. */
void print_learnt_file(FILE *file, const json_t *result);

/* As a model's file spells it. The caller frees it. */
char *parameter_text(const json_t *value);
