#include "engine/source_object.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "compile/cache.h"
#include "compile/compile.h"
#include "compile/symbols.h"

struct cache_user {
    struct product_cache *cache;
    struct requester requester;
};

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *text, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text; length && (at = strstr(at, word)); at++)
        if ((at == text || !is_word_character(at[-1])) && !is_word_character(at[length]))
            return true;
    return false;
}

bool source_mentions(const struct source_code *source, const char *word)
{
    bool found = has_word(source->text, word);
    const char *path;
    json_t *text;
    json_object_foreach (source->files, path, text) {
        found = found || has_word(json_string_value(text), word);
    }
    for (size_t i = 0; i < json_array_size(source->flags); i++)
        found = found || has_word(json_string_value(json_array_get(source->flags, i)), word);
    return found;
}

/* On Arm only -mcpu also tunes for the machine, and older clangs know no -march=native. */
static void add_flag(struct words *flags, const char *flag)
{
    enum architecture host = ARCH_NATIVE;
    bool is_native = host != ARCH_X86_64 && strcmp(flag, "-march=native") == 0;
    words_add(flags, "%s", is_native ? "-mcpu=native" : flag);
}

static void list_flags(const struct request *request, struct words *flags)
{
    const struct source_code *source = &request->source;
    if (!source->flags) {
        add_flag(flags, "-O2");
        add_flag(flags, "-march=native");
    }
    for (size_t i = 0; i < json_array_size(source->flags); i++)
        add_flag(flags, json_string_value(json_array_get(source->flags, i)));
    for (size_t i = 0; i < request->parameter_count; i++) {
        const struct parameter *parameter = &request->parameters[i];
        if (!parameter->is_in_call && source_mentions(source, parameter->name))
            words_add(flags, "-D%s=%" PRId64, parameter->name, parameter->value);
    }
}

static void make(const void *compilation, struct product *product)
{
    compile_object(compilation, product);
}

static bool compile_once(struct cache_user user, const struct compilation *compilation,
                         struct product *product)
{
    const struct compiler *compiler = compilation->compiler;
    AUTO_JSON json_t *inputs = json_pack(
        "[s b I I s O? o]", compiler->path, compiler->is_cpp, (json_int_t)compiler->changed.tv_sec,
        (json_int_t)compiler->changed.tv_nsec, compilation->text, compilation->files,
        json_strings(compilation->flags->items, compilation->flags->count));
    AUTO_FREE char *text = json_dumps(inputs, JSON_COMPACT | JSON_SORT_KEYS);
    struct recipe recipe = {.make = make, compilation, user.requester};
    sha256_of_bytes(text, strlen(text), recipe.key);
    return product_cache_get(user.cache, &recipe, product);
}

/* From the document, since the engine puts a loop's number in `region` to try that loop. Gives NULL
 * unless it could be a function's name in the source. */
static char *wanted_function(const struct request *request)
{
    const char *region = json_text(request->document, "region", "");
    const char *text = json_text(request->document, "call", strcmp(region, "main") ? region : "");
    AUTO_FREE char *copy = xstrndup(text, strcspn(text, "("));
    const char *name = text_trim(copy);
    for (const char *at = name; *at; at++)
        if (!is_word_character(*at) && !strchr(":<>,* ", *at))
            return NULL;
    AUTO_FREE char *first = xstrndup(name, strcspn(name, ":< "));
    return !isdigit((unsigned char)*name) && source_mentions(&request->source, first)
               ? xstrdup(name)
               : NULL;
}

/* Replaces the product's object if this compiles. The warnings stay those of the user's own text.
 */
static bool try_instead(struct cache_user user, const struct compilation *compilation,
                        struct product *product)
{
    AUTO_PRODUCT struct product other = {0};
    if (!compile_once(user, compilation, &other)) {
        if (strcmp(other.error.code, "compile_error") != 0)
            product->error = other.error;
        return product->error.code;
    }
    struct buffer first = product->elf;
    product->elf = other.elf;
    other.elf = first;
    return true;
}

/* A function whose address is taken is emitted, with the platform's calling convention. */
static bool keep_by_address(struct cache_user user, struct compilation compilation,
                            const char *name, struct product *product)
{
    AUTO_BUFFER struct buffer text = {0};
    buffer_printf(&text, "%s\n\n# 1 \"<uopd>\" 3\n", compilation.text);
    bool is_cpp = compilation.compiler->is_cpp;
    if (!is_cpp) /* or C gives an inline function no definition */
        buffer_printf(&text, "extern __typeof__(%s) %s;\n", name, name);
    buffer_printf(&text, "__attribute__((used)) static %s uopd_kept = &%s;\n",
                  is_cpp ? "auto" : "__auto_type", name);
    compilation.text = text.data;
    return try_instead(user, &compilation, product);
}

/* Compilers drop or specialise static and inline functions. Keeping them all can change the code of
 * the others, so it is a second compile, for where the first lacks what is wanted. */
static void keep_wanted(struct cache_user user, const struct compilation *compilation,
                        struct words *flags, const char *name, struct product *product)
{
    if (symbols_offer_function(product->elf.data, product->elf.size, name) ||
        (name && keep_by_address(user, *compilation, name, product)) ||
        compilation->compiler->is_clang)
        return;
    words_split(flags, "-fkeep-static-functions -fkeep-inline-functions");
    try_instead(user, compilation, product);
}

bool source_object_make(const struct shared_context *shared, const struct request *request,
                        struct requester requester, struct product *product)
{
    __attribute__((cleanup(compiler_free))) struct compiler compiler;
    if (!compiler_find(&compiler, &request->source, &product->error))
        return false;
    AUTO_WORDS struct words flags = {0};
    list_flags(request, &flags);
    struct compilation compilation = {&compiler, request->source.text, request->source.files,
                                      &flags,    shared->state_folder, requester.interrupt};
    struct cache_user user = {shared->products, requester};
    if (!compile_once(user, &compilation, product))
        return false;
    AUTO_FREE char *name = wanted_function(request);
    words_add(&flags, "-w"); /* so that -Werror does not object to what is added */
    keep_wanted(user, &compilation, &flags, name, product);
    return !product->error.code;
}
