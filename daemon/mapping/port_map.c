#include "mapping/port_map.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "arch/forms.h"
#include "base/memory.h"
#include "conf/reader.h"

enum {
    MOST_DIVIDER_TURNS = 64
};

static const char NAMES[MAX_PORTS + 1] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct port_names port_names(uint64_t ports)
{
    struct port_names names = {0};
    for (unsigned port = 0, length = 0; port < MAX_PORTS; port++)
        if (ports >> port & 1)
            names.text[length++] = NAMES[port];
    return names;
}

static uint64_t read_ports(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return 0;
    uint64_t ports = 0;
    bool sound = *node->text;
    for (const char *letter = node->text; sound && *letter; letter++) {
        const char *name = strchr(NAMES, toupper((unsigned char)*letter));
        /* A leading p is the prefix, written out of habit. */
        sound = name && !(ports >> (name - NAMES) & 1) && *node->text != 'p';
        ports |= sound ? 1ULL << (name - NAMES) : 0;
    }
    if (!sound)
        reader_fault(reader, node,
                     "%s must name each port once, by a digit or a capital letter and without the "
                     "prefix, as in 0156B; not '%.80s'",
                     what, node->text);
    return ports;
}

static char *read_form(struct reader *reader, const struct node *node, const char *what)
{
    if (!read_kind(reader, node, NODE_TEXT, what))
        return NULL;
    const char *objection = arch_blocker_objection(node->text);
    if (objection)
        reader_fault(reader, node, "'%.80s' %s", node->text, objection);
    return xstrdup(node->text);
}

static void read_blocker(struct reader *reader, const struct node *table, struct port_map *map)
{
    static const char *const keys[] = {"ports", "form", "partner", NULL};
    if (!read_table(reader, table, "a blocker", keys))
        return;
    const struct node *ports = node_get(table, "ports"), *form = node_get(table, "form");
    const struct node *partner = node_get(table, "partner");
    if (!ports || !form)
        reader_fault(reader, table, "a blocker needs 'ports' and 'form'");
    else
        *APPEND(map->blockers, map->blocker_count) =
            (struct blocker){read_form(reader, form, "form"), read_ports(reader, ports, "ports"),
                             partner ? read_ports(reader, partner, "partner") : 0};
}

static void read_blockers(struct reader *reader, const struct node *list, struct port_map *map)
{
    size_t count = read_count(reader, list, "blockers");
    if (count > MAX_BLOCKERS)
        reader_fault(reader, list, "a CPU may have up to %d blockers", MAX_BLOCKERS);
    for (size_t i = 0; i < count && count <= MAX_BLOCKERS; i++)
        read_blocker(reader, node_item(list, i), map);
}

static void read_counters(struct reader *reader, const struct node *table, struct port_map *map)
{
    if (!read_kind(reader, table, NODE_TABLE, "counted_by"))
        return;
    if (table->count > MAX_PORT_COUNTERS) {
        reader_fault(reader, table, "counted_by may name up to %d resources", MAX_PORT_COUNTERS);
        return;
    }
    for (size_t i = 0; i < table->count; i++) {
        const struct entry *entry = &table->entries[i];
        if (read_name(reader, entry->key, "the resource"))
            *APPEND(map->counters, map->counter_count) = (struct port_counter){
                xstrdup(entry->key->text), read_ports(reader, entry->value, entry->key->text)};
    }
}

void port_map_read(struct reader *reader, const struct node *table, struct port_map *map)
{
    static const char *const keys[] = {"prefix",     "filler",        "blockers",
                                       "counted_by", "divider_turns", NULL};
    if (!read_table(reader, table, "ports", keys))
        return;
    const struct node *node = node_get(table, "prefix");
    map->prefix = xstrdup(node && read_name(reader, node, "prefix") ? node->text : "p");
    if ((node = node_get(table, "filler")))
        map->filler = read_form(reader, node, "filler");
    map->divider_turns = 1;
    if ((node = node_get(table, "divider_turns")))
        read_whole(reader, node, "divider_turns", 1, MOST_DIVIDER_TURNS, &map->divider_turns);
    if ((node = node_get(table, "counted_by")))
        read_counters(reader, node, map);
    if ((node = node_get(table, "blockers")))
        read_blockers(reader, node, map);
    else
        reader_fault(reader, table, "ports needs 'blockers'");
}

void port_map_clear(struct port_map *map)
{
    for (size_t i = 0; i < map->blocker_count; i++)
        free(map->blockers[i].form);
    for (size_t i = 0; i < map->counter_count; i++)
        free(map->counters[i].resource);
    free(map->blockers);
    free(map->counters);
    free(map->prefix);
    free(map->filler);
    *map = (struct port_map){0};
}
