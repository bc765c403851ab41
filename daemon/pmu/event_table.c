#include "pmu/event_table.h"

#include <ctype.h>
#include <perfmon/pfmlib_perf_event.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arch/identity.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    /* The library in use may have more tables than PFM_PMU_MAX of the header that we built with. */
    MOST_TABLES = 4096
};

/* The bits of a counter's control register that are the kernel's to set: enabling, the interrupt
 * and the privilege levels. */
static const uint64_t kernel_bits[] = {[ARCH_X86_64] = 0x530000, [ARCH_AARCH64] = 0xffff0000};

/* Intel's; AMD reserves the bit. */
static const uint64_t any_thread_bit[] = {[ARCH_X86_64] = UINT64_C(1) << 21, [ARCH_AARCH64] = 0};

/* Recursive, so that a visitor can encode the row that it is shown. */
static pthread_mutex_t libpfm_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* Written once, before any thread starts. */
static struct event_table *tables;
static size_t table_count;

/* LIBPFM_FORCE_PMU and its kin would change what names mean. */
static void clear_libpfm_variables(void)
{
    for (size_t i = 0; environ && environ[i];) {
        const char *equals = strchr(environ[i], '=');
        if (!equals || !text_starts_with(environ[i], "LIBPFM_")) {
            i++;
            continue;
        }
        AUTO_FREE char *name = xstrndup(environ[i], equals - environ[i]);
        unsetenv(name);
        i = 0;
    }
}

static enum table_kind kind_of(const pfm_pmu_info_t *info)
{
    if (info->type == PFM_PMU_TYPE_CORE)
        return TABLE_CORE;
    return info->type == PFM_PMU_TYPE_OS_GENERIC ? TABLE_GENERIC : TABLE_SHARED;
}

bool event_tables_load(struct error *error)
{
    if (tables)
        return true;
    clear_libpfm_variables();
    /* Opens other CPUs' tables to prefixed names. Bare names still see only detected tables. */
    setenv("LIBPFM_ENCODE_INACTIVE", "1", 1);
    int status = pfm_initialize();
    unsetenv("LIBPFM_ENCODE_INACTIVE");
    if (status != PFM_SUCCESS)
        return error_set(error, "internal_error", "libpfm did not start: %s", pfm_strerror(status));

    for (int id = PFM_PMU_NONE; id < MOST_TABLES; id++) {
        pfm_pmu_info_t info = {.size = sizeof info};
        if (pfm_get_pmu_info(id, &info) == PFM_SUCCESS)
            *APPEND(tables, table_count) =
                (struct event_table){info.name, kind_of(&info), info.is_present, info.first_event};
    }
    return true;
}

const struct event_table *event_tables(size_t *count)
{
    *count = table_count;
    return tables;
}

const struct event_table *event_table_find(const char *name)
{
    for (size_t i = 0; i < table_count; i++)
        if (strcasecmp(tables[i].name, name) == 0)
            return &tables[i];
    return NULL;
}

static void visit_event(const struct event_table *table, int index, table_visitor *visitor,
                        void *context)
{
    pfm_event_info_t event = {.size = sizeof event};
    if (pfm_get_event_info(index, PFM_OS_NONE, &event) != PFM_SUCCESS)
        return;
    /* The names that perf users know are all aliases. The rest are long forms and tracepoints. */
    if (table->kind == TABLE_GENERIC && !event.equiv)
        return;

    struct table_row row = {.table = table, .event = event.name, .description = event.desc};
    visitor(&row, context);
    for (int i = 0; i < event.nattrs; i++) {
        pfm_event_attr_info_t attribute = {.size = sizeof attribute};
        if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attribute) != PFM_SUCCESS ||
            attribute.type != PFM_ATTR_UMASK)
            continue;
        row.mask = attribute.name;
        row.mask_description = attribute.desc;
        visitor(&row, context);
    }
}

static void visit_table(const struct event_table *table, table_visitor *visitor, void *context)
{
    for (int index = table->first_event; index != -1; index = pfm_get_event_next(index))
        visit_event(table, index, visitor, context);
}

void event_table_visit(const struct event_table *table, table_visitor *visitor, void *context)
{
    pthread_mutex_lock(&libpfm_lock);
    for (size_t i = 0; i < table_count; i++)
        if (tables[i].kind == TABLE_CORE && (table ? table == &tables[i] : tables[i].detected))
            visit_table(&tables[i], visitor, context);
    const struct event_table *generic = event_table_find("perf");
    if (generic)
        visit_table(generic, visitor, context);
    pthread_mutex_unlock(&libpfm_lock);
}

/* An event as libpfm encodes it. */
struct encoded {
    struct perf_event_attr attribute;
    char *canonical; /* libpfm's full spelling, which starts with the table */
};

static void encoded_free(struct encoded *encoded)
{
    free(encoded->canonical);
}

static const struct event_table *table_of(const struct encoded *encoded)
{
    AUTO_FREE char *name = xstrndup(encoded->canonical, strcspn(encoded->canonical, ":"));
    return event_table_find(name);
}

static int encode_for_perf(const char *spelling, struct encoded *encoded)
{
    pfm_perf_encode_arg_t request = {
        .attr = &encoded->attribute, .fstr = &encoded->canonical, .size = sizeof request};
    return pfm_get_os_event_encoding(spelling, PFM_PLM3, PFM_OS_PERF_EVENT, &request);
}

/* After 4.13, libpfm gives no perf encoding for a table whose PMU the running kernel lacks. It
 * still gives the values of the registers. */
static int encode_from_registers(const char *spelling, struct encoded *encoded)
{
    uint64_t codes[8] = {0};
    memory_release(&encoded->canonical);
    pfm_pmu_encode_arg_t request = {.codes = codes,
                                    .count = COUNT_OF(codes),
                                    .fstr = &encoded->canonical,
                                    .size = sizeof request};
    int status = pfm_get_os_event_encoding(spelling, PFM_PLM3, PFM_OS_NONE, &request);
    if (status == PFM_SUCCESS)
        encoded->attribute =
            (struct perf_event_attr){.type = PERF_TYPE_RAW,
                                     .config = codes[0] & ~kernel_bits[ARCH_NATIVE],
                                     .config1 = codes[1],
                                     .exclude_user = !!strstr(encoded->canonical, ":u=0"),
                                     .exclude_kernel = !strstr(encoded->canonical, ":k=1")};
    return status;
}

static int encode(const char *spelling, struct encoded *encoded)
{
    pthread_mutex_lock(&libpfm_lock);
    int status = encode_for_perf(spelling, encoded);
    if (status == PFM_ERR_NOTSUPP)
        status = encode_from_registers(spelling, encoded);
    pthread_mutex_unlock(&libpfm_lock);
    return status;
}

/* Why an event would count more than the snippet, or NULL. */
static const char *objection(const struct encoded *encoded, const struct event_table *table)
{
    const struct perf_event_attr *attribute = &encoded->attribute;
    const char *canonical = encoded->canonical;
    bool own_pmu = attribute->type == PERF_TYPE_RAW || attribute->type == PERF_TYPE_HARDWARE ||
                   attribute->type == PERF_TYPE_HW_CACHE || attribute->type == PERF_TYPE_SOFTWARE;
    /* The type alone cannot tell: RAPL events are PERF_TYPE_RAW where the kernel has no such PMU.
     */
    if (!own_pmu || !table || table->kind == TABLE_SHARED)
        return "is neither a core nor a software event";
    /* exclude_hv is left clear on PMUs that lack the modifier, so look at the spelling. */
    if (attribute->exclude_user || !attribute->exclude_kernel || attribute->exclude_host ||
        strstr(canonical, ":h=1") || strstr(canonical, ":hv=1") || strstr(canonical, ":g=1"))
        return "asks for kernel, hypervisor or guest mode, and only user mode is counted";
    if (attribute->type == PERF_TYPE_RAW && (attribute->config & any_thread_bit[ARCH_NATIVE]))
        return "sets AnyThread (bit 21), which would count the sibling thread too";
    return NULL;
}

enum lookup event_table_lookup(const char *spelling, const char *shown, struct found_event *found,
                               struct error *error)
{
    __attribute__((cleanup(encoded_free))) struct encoded encoded = {.attribute.size =
                                                                         sizeof encoded.attribute};
    int status = encode(spelling, &encoded);
    if (status == PFM_ERR_NOTFOUND)
        return LOOKUP_NO_EVENT;
    if (status == PFM_ERR_UMASK || status == PFM_ERR_ATTR)
        return LOOKUP_BAD_MASK;
    if (status != PFM_SUCCESS) {
        error_set(error, "unknown_event", "event '%s' cannot be encoded: %s", shown,
                  pfm_strerror(status));
        return LOOKUP_REFUSED;
    }
    const struct event_table *table = table_of(&encoded);
    struct perf_event_attr *attribute = &encoded.attribute;
    /* After 4.13, libpfm gives the type of the PMU that it finds. The worker knows its own. */
    if (table && table->kind == TABLE_CORE && attribute->type >= PERF_TYPE_MAX)
        attribute->type = PERF_TYPE_RAW;
    const char *reason = objection(&encoded, table);
    if (reason) {
        error_set(error, "forbidden_event", "event '%s' %s", shown, reason);
        return LOOKUP_REFUSED;
    }
    *found = (struct found_event){
        {attribute->type, .config = attribute->config, .config1 = attribute->config1}, table};
    return LOOKUP_FOUND;
}

char *event_lower_case(char *text)
{
    for (char *letter = text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return text;
}
