#include "compile/linked_code.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/text.h"
#include "compile/symbols.h"
#include "snippet/symbol_name.h"

enum {
    PAGE_BYTES = 4096,
    MAX_NAME_BYTES = 1024,
    MAX_FUNCTIONS = 1 << 20,
    /* So that a module holds all of a small file, and its loops have the same numbers each time. */
    NEIGHBOURHOOD_BYTES = MAX_MODULE_BYTES / 2 - PAGE_BYTES,
};

struct function {
    const char *name;
    uint64_t start, end;
    const uint8_t *bytes;
    bool is_resolver, is_taken;
};

/* In order of address. */
struct functions {
    struct function *items;
    size_t count;
};

static void functions_free(struct functions *functions)
{
    free(functions->items);
}

static int by_start(const void *a, const void *b)
{
    const struct function *left = a, *right = b;
    return (left->start > right->start) - (left->start < right->start);
}

static void list_functions(const struct symbol_table *table, struct functions *functions)
{
    Elf64_Sym symbol;
    Elf64_Shdr home;
    const char *name;
    for (size_t i = 1;
         functions->count < MAX_FUNCTIONS && (name = symbol_table_get(table, i, &symbol)); i++) {
        if (!symbol_is_function(&symbol) || !symbol.st_size ||
            !elf_section(&table->elf, symbol.st_shndx, &home) || home.sh_type != SHT_PROGBITS)
            continue;
        uint64_t offset = symbol.st_value - home.sh_addr;
        if (offset < home.sh_size && symbol.st_size <= home.sh_size - offset &&
            symbol.st_value < INT64_MAX / 2)
            *APPEND(functions->items, functions->count) =
                (struct function){name, symbol.st_value, symbol.st_value + symbol.st_size,
                                  table->elf.bytes + home.sh_offset + offset,
                                  .is_resolver = ELF64_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC};
    }
    if (functions->count)
        qsort(functions->items, functions->count, sizeof *functions->items, by_start);
}

/* Demangling all of a large library is slow, and a mangled name holds the plain one's last word. */
static char *last_word(const char *name)
{
    size_t end = strcspn(name, "(<"), start = end;
    while (start && name[start - 1] != ':' && name[start - 1] != '~')
        start--;
    return xstrndup(name + start, strstr(name, "operator") ? 0 : end - start);
}

static struct function *find_named(const struct functions *functions, const char *name,
                                   struct error *error)
{
    AUTO_FREE char *word = last_word(name);
    struct function *best = NULL, *rival = NULL;
    enum name_match best_match = MATCH_PARTIAL;
    for (size_t i = 0; i < functions->count; i++) {
        struct function *function = &functions->items[i];
        bool may_match = strnlen(function->name, MAX_NAME_BYTES) < MAX_NAME_BYTES &&
                         strstr(function->name, word);
        enum name_match match = may_match ? symbol_match(function->name, name) : MATCH_NONE;
        if (match < best_match || (best && match == best_match && best->start == function->start))
            continue;
        rival = match == best_match ? best : NULL;
        best = function;
        best_match = match;
    }
    if (!best) {
        error_set(error, "unknown_region", "the file has no function named \"%.100s\"", name);
    } else if (rival) {
        AUTO_FREE char *one = symbol_demangle(rival->name), *other = symbol_demangle(best->name);
        error_set(error, "choose_loop",
                  "several functions are named \"%.100s\", such as %.150s and %.150s; give one's "
                  "full name in `region`",
                  name, one, other);
    } else if (best->is_resolver) {
        error_set(
            error, "invalid_object",
            "the library chooses the code of %.100s when it is loaded; measure it with `call`",
            name);
    } else {
        return best;
    }
    return NULL;
}

static struct function *function_at(const struct functions *functions, uint64_t address)
{
    return bsearch(&(struct function){.start = address}, functions->items, functions->count,
                   sizeof *functions->items, by_start);
}

/* Takes the function and, to a small depth, what it calls or jumps to near `centre`. */
static void take(const struct functions *functions, struct function *function, uint64_t centre,
                 unsigned depth)
{
    if (!function || function->is_taken || function->start + NEIGHBOURHOOD_BYTES < centre ||
        function->end > centre + NEIGHBOURHOOD_BYTES)
        return;
    function->is_taken = true;
    struct code code = {function->bytes, .size = function->end - function->start};
    for (size_t offset = 0; depth && offset < code.size;) {
        struct reach reach = arch_reach(code, offset);
        if ((reach.flow == FLOW_CALL || reach.flow == FLOW_JUMP) && !reach.is_indirect &&
            (uint64_t)reach.target >= code.size)
            take(functions, function_at(functions, function->start + reach.target), centre,
                 depth - 1);
        offset += reach.length;
    }
}

/* Functions keep their distances, so that the branches between them stay right. */
static bool place(struct module *module, const struct function *function, uint64_t base)
{
    if (function->end - base > MAX_MODULE_BYTES)
        return false;
    struct extent span = {function->start - base, function->end - base};
    if (span.start >= module->bytes.size) {
        buffer_extend(&module->bytes, span.start - module->bytes.size);
        buffer_append(&module->bytes, function->bytes, span.end - span.start);
        *APPEND(module->code, module->code_count) = span;
    } else if (span.start != module->code[module->code_count - 1].start) {
        return true; /* it overlaps another without being its alias */
    }
    *APPEND(module->labels, module->label_count) = (struct landmark){
        span.start, .name = xstrndup(function->name, MAX_NAME_BYTES), .is_function = true};
    return true;
}

static bool place_taken(struct module *module, const struct functions *functions,
                        const struct function *named)
{
    uint64_t base = 0;
    for (size_t i = 0; i < functions->count; i++) {
        const struct function *function = &functions->items[i];
        bool is_alias = named && function != named && function->start == named->start;
        if (named && (!function->is_taken || is_alias))
            continue;
        if (!module->code_count)
            base = function->start & -(uint64_t)PAGE_BYTES;
        if (!place(module, function, base))
            return false;
    }
    module->size = module->bytes.size;
    module->is_dump = module->has_functions = true;
    return module->code_count;
}

bool linked_code_read(struct module *module, const void *file, size_t size, const char *name,
                      struct error *error)
{
    struct symbol_table table;
    __attribute__((cleanup(functions_free))) struct functions functions = {0};
    if (symbol_table_open(&table, file, size))
        list_functions(&table, &functions);
    if (!functions.count)
        return error_set(error, "invalid_object",
                         "the file names no functions; send one that is not stripped");
    struct function *named = name ? find_named(&functions, name, error) : NULL;
    if (name && !named)
        return false;
    if (named)
        take(&functions, named, named->start, 8);
    if (place_taken(module, &functions, named))
        return true;
    return named ? error_set(error, "invalid_object", "a function may have %d bytes of code",
                             NEIGHBOURHOOD_BYTES)
                 : error_set(error, "choose_loop",
                             "the file has over %d bytes of code; name a function in `region`",
                             MAX_MODULE_BYTES);
}
