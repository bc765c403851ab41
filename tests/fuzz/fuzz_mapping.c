/* libFuzzer target for the mapping loader. conf.d makes a good seed corpus.
 * A 0xff byte, which UTF-8 never holds, splits the input into files that may refer to each other.
 */
#include "checks.h"
#include "http/mapping_view.h"
#include "mapping/admission.h"
#include "mapping/document.h"

enum {
    SEPARATOR = 0xff
};

int LLVMFuzzerInitialize(int *argc, char ***argv);

static void check_catalog(const struct catalog *catalog)
{
    for (size_t i = 0; i < catalog->fault_count; i++)
        REQUIRE(catalog->faults[i].line >= 1 && *catalog->faults[i].detail);
    for (size_t i = 0; i < catalog->cpu_count; i++) {
        REQUIRE(catalog->cpus[i].match_count && catalog->cpus[i].cycles.event_count <= 1);
        require_json(mapping_document(&catalog->cpus[i]));
    }
    require_json(catalog_view(catalog));
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    struct error error;
    REQUIRE(encoder_init(&error));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a.yaml", "b.yaml", "c.yaml"};
    struct source *sources[COUNT_OF(names)];
    struct candidate candidates[COUNT_OF(names)];
    size_t count = 0;
    for (size_t start = 0; start <= size && count < COUNT_OF(names); count++) {
        const uint8_t *end = memchr(data + start, SEPARATOR, size - start);
        size_t length = end ? (size_t)(end - data) - start : size - start;
        sources[count] = source_parse(names[count], (const char *)data + start, length);
        candidates[count] = (struct candidate){.offered = sources[count]};
        start += length + 1;
    }

    struct catalog *catalog = admit_changes(candidates, count);
    bool all_admitted = true;
    for (size_t i = 0; i < count; i++) {
        all_admitted &= candidates[i].admitted;
        source_free(sources[i]);
    }
    REQUIRE(all_admitted == !catalog->fault_count);
    check_catalog(catalog);
    catalog_release(catalog);
    return 0;
}
