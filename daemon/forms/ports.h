/* Which ports a form's uops can use, found by running it beside each of a mapping's blockers. */
#pragma once

#include "base/notes.h"
#include "forms/port_fit.h"
#include "forms/throughput.h"

struct port_finding {
    const char *obstacle; /* why there is no answer, or NULL */
    struct port_usage usage;
    bool counted; /* port counters gave all of it */
    bool uncertain;
};

/* `warnings` say why a finding is uncertain. */
bool ports_find(const struct experiment_timer *timer, const struct port_map *map,
                const struct form_facts *form, const struct throughput *throughput,
                struct port_finding *finding, struct notes *warnings);
