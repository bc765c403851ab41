#include "llvm/port_usage.h"

#include "util/intern.h"

/* Divisible by every size of set up to six. */
enum {
    DROPS_PER_UOP = 3600,
    MAX_PORTS = sizeof PORT_LETTERS - 1,
};

static json_t *counted_by(const json_t *mapping)
{
    return json_object_get(json_object_get(mapping, "ports"), "counted_by");
}

const char *port_usage_name(uint64_t ports, const json_t *mapping)
{
    char letters[MAX_PORTS + 1] = "";
    for (char *end = letters; ports; ports &= ports - 1)
        *end++ = PORT_LETTERS[__builtin_ctzll(ports)];
    return intern_printf("%s%s", json_text(json_object_get(mapping, "ports"), "prefix", "p"),
                         letters);
}

double port_usage_confined(const struct ports *usage, uint64_t ports)
{
    double uops = 0;
    for (size_t i = 0; i < usage->count; i++)
        if (usage->sets[i].ports && !(usage->sets[i].ports & ~ports))
            uops += usage->sets[i].uops;
    return uops;
}

double port_usage_sum(const struct row *row, const json_t *mapping, uint64_t ports)
{
    double sum = 0;
    const char *name;
    json_t *word;
    json_object_foreach (counted_by(mapping), name, word) {
        uint64_t own = port_bits(json_string_value(word));
        double uops = row_resource_uops(row, name);
        if (!(own & ~ports) && !isnan(uops)) {
            sum += uops;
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

json_t *port_usage_spread(const struct ports *usage, const json_t *mapping)
{
    long drops[MAX_PORTS] = {0};
    for (int size = 1; size <= MAX_PORTS; size++)
        for (size_t i = 0; i < usage->count; i++)
            if (__builtin_popcountll(usage->sets[i].ports) == size)
                pour(drops, usage->sets[i].ports, usage->sets[i].uops);
    json_t *shares = json_object(), *word;
    const char *name;
    json_object_foreach (counted_by(mapping), name, word) {
        uint64_t own = port_bits(json_string_value(word));
        if (__builtin_popcountll(own) == 1)
            json_object_set_new(shares, name,
                                json_figure((double)drops[__builtin_ctzll(own)] / DROPS_PER_UOP));
    }
    return shares;
}
