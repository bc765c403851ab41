#include "llvm/port_usage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "util/print.h"

/* Divisible by every size of set up to six. */
enum {
    DROPS_PER_UOP = 3600,
    MOST_UOPS = 1000,
};

/* 0 unless each letter is a port. */
static uint64_t read_ports(const char *word)
{
    static const char names[MAX_PORTS + 1] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    uint64_t ports = 0;
    for (; word && *word; word++) {
        const char *name = strchr(names, *word);
        if (!name)
            return 0;
        ports |= UINT64_C(1) << (name - names);
    }
    return ports;
}

static json_t *counted_by(const json_t *mapping)
{
    return json_object_get(json_object_get(mapping, "ports"), "counted_by");
}

bool port_usage_read(const char *text, const json_t *mapping, struct port_usage *usage)
{
    const char *prefix = json_text(json_object_get(mapping, "ports"), "prefix", "p");
    AUTO_FREE char *copy = xstrdup(text);
    usage->count = 0;
    for (char *rest = copy, *name; rest; usage->count++) {
        long uops = strtol(strsep(&rest, "+"), &name, 10);
        if (usage->count == MAX_PORT_SETS || uops < 1 || uops > MOST_UOPS || *name++ != '*' ||
            !text_starts_with(name, prefix))
            return false;
        __auto_type set = &usage->sets[usage->count];
        set->uops = (double)uops;
        set->ports = read_ports(name + strlen(prefix));
        snprintf(set->name, sizeof set->name, "%s", name);
        if (!set->ports)
            return false;
    }
    return true;
}

double port_usage_confined(const struct port_usage *usage, uint64_t ports)
{
    double uops = 0;
    for (size_t i = 0; i < usage->count; i++)
        uops += usage->sets[i].ports & ~ports ? 0 : usage->sets[i].uops;
    return uops;
}

double port_usage_sum(const json_t *mapping, const json_t *resources, uint64_t ports)
{
    double sum = 0;
    const char *name;
    json_t *word;
    json_object_foreach (counted_by(mapping), name, word) {
        uint64_t own = read_ports(json_string_value(word));
        const json_t *figure = json_object_get(resources, name);
        if (!(own & ~ports) && json_is_object(figure)) {
            sum += number_in(figure, "value");
            ports &= ~own;
        }
    }
    return ports ? NAN : sum;
}

/* Each drop goes to the port that has least. */
static void pour(long drops[MAX_PORTS], uint64_t ports, double uops)
{
    for (long left = lround(uops * DROPS_PER_UOP); left > 0; left--) {
        int lowest = __builtin_ctzll(ports);
        for (int port = lowest + 1; ports >> port; port++)
            if (ports >> port & 1 && drops[port] < drops[lowest])
                lowest = port;
        drops[lowest]++;
    }
}

json_t *port_usage_spread(const struct port_usage *usage, const json_t *mapping)
{
    long drops[MAX_PORTS] = {0};
    for (int size = 1; size <= MAX_PORTS; size++)
        for (size_t i = 0; i < usage->count; i++)
            if (__builtin_popcountll(usage->sets[i].ports) == size)
                pour(drops, usage->sets[i].ports, usage->sets[i].uops);
    json_t *shares = json_object(), *word;
    const char *name;
    json_object_foreach (counted_by(mapping), name, word) {
        uint64_t own = read_ports(json_string_value(word));
        if (__builtin_popcountll(own) == 1)
            json_object_set_new(shares, name,
                                json_figure((double)drops[__builtin_ctzll(own)] / DROPS_PER_UOP));
    }
    return shares;
}
