/* The commands that take -H A,B,C. Each gives the worst of the hosts' exit statuses. */
#pragma once

#include "cmd/measure.h"

/* Measures or predicts, as the inquiry asks. */
enum exit_status several_inquire(const struct arguments *arguments, const struct inquiry *inquiry,
                                 json_t *request, const struct input *input);
/* The gate, unless it is NULL, judges each host's result. */
enum exit_status several_compare(const struct arguments *arguments, json_t *request,
                                 const struct input inputs[2],
                                 enum exit_status (*gate)(const json_t *result, double percent),
                                 double percent);
enum exit_status several_describe(const struct arguments *arguments);
