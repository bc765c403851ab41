/* The commands that take -H A,B,C. Each gives the worst of the hosts' exit statuses. */
#pragma once

#include "cmd/measure.h"

/* Measures or predicts, depending on the kind. */
enum exit_status multi_host_run(const struct client *client, const struct job_kind *kind,
                                json_t *request, const struct input *input);
/* The gate, unless it is NULL, judges each host's result. */
enum exit_status multi_host_compare(const struct client *client, json_t *request,
                                    const struct input inputs[2],
                                    enum exit_status (*gate)(const json_t *result, double percent),
                                    double percent);
enum exit_status multi_host_describe(const struct client *client);
