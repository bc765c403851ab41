#include "forms/form_search.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/form_pattern.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    /* What a refusal's detail has room for. */
    LISTED_BYTES = 330
};

static const char UNKNOWN[] = "unknown_instruction";
static const char UNSUPPORTED[] = "unsupported_instruction";

static struct {
    struct form_facts *forms; /* of every x86 CPU, so that a refusal can name an absent extension */
    size_t count;
} known;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct form_facts *)a)->name, ((const struct form_facts *)b)->name);
}

static void scan(void)
{
    size_t found;
    known.forms = arch_forms_scan(&found);
    if (found)
        qsort(known.forms, found, sizeof *known.forms, by_name);
    for (size_t i = 0; i < found; i++)
        if (!known.count || by_name(&known.forms[known.count - 1], &known.forms[i]))
            known.forms[known.count++] = known.forms[i];
}

static void scan_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, scan);
}

/* The decoder adds the other spellings of a form or a mnemonic to what the pattern matches. */
struct query {
    struct form_pattern pattern;
    enum form_scope scope;
    char mnemonic[FORM_NAME_BYTES]; /* empty unless the query is one word */
    char form[FORM_NAME_BYTES];     /* empty unless it spells one */
};

static struct query read_query(const char *text)
{
    AUTO_FREE char *copy = xstrndup(text ? text : "", MAX_PATTERN_BYTES);
    text_make_printable(copy);
    const char *trimmed = text_trim(copy);
    struct query query = {.pattern = form_pattern_read(trimmed)};
    struct form_facts facts;
    if (arch_form_find(trimmed, &facts))
        memcpy(query.form, facts.name, sizeof query.form);
    if (!strpbrk(trimmed, " (_{"))
        arch_form_mnemonic(trimmed, query.mnemonic);
    return query;
}

static bool matches(const struct query *query, const struct form_facts *form)
{
    return strcmp(query->form, form->name) == 0 || strcmp(query->mnemonic, form->mnemonic) == 0 ||
           form_pattern_matches(&query->pattern, form->name, form->mnemonic, form->extension);
}

static const struct form_facts **select_forms(const struct query *query, size_t *count)
{
    scan_once();
    const struct form_facts **found = xcalloc(known.count + 1, sizeof(struct form_facts *));
    *count = 0;
    for (size_t i = 0; i < known.count; i++)
        if ((known.forms[i].on_host || query->scope == FORMS_OF_ANY_CPU) &&
            matches(query, &known.forms[i]))
            found[(*count)++] = &known.forms[i];
    return found;
}

const struct form_facts **form_search(const char *text, enum form_scope scope, size_t *count)
{
    struct query query = read_query(text);
    query.scope = scope;
    return select_forms(&query, count);
}

static bool refuse_absent(const char *name, const char *extension, struct error *error)
{
    return error_set(error, UNSUPPORTED, "%s needs %s, which this host's CPU lacks", name,
                     extension);
}

static bool refuse_mnemonic(const char *mnemonic, struct error *error)
{
    struct suggestion nearest = {.word = mnemonic};
    for (size_t i = 0; i < known.count; i++) {
        const struct form_facts *form = &known.forms[i];
        if (strcmp(form->mnemonic, mnemonic) == 0)
            return refuse_absent(mnemonic, form->extension, error);
        if (form->on_host && (!i || form[-1].mnemonic != form->mnemonic))
            suggestion_offer(&nearest, form->mnemonic);
    }
    if (nearest.best)
        return error_set(error, UNKNOWN, "no instruction is named \"%s\"; did you mean \"%s\"?",
                         mnemonic, nearest.best);
    return error_set(error, UNKNOWN,
                     "no instruction is named \"%s\"; GET /v1/instructions lists the forms, such "
                     "as \"imul r64, r64\"",
                     mnemonic);
}

/* The plainest first, since not all may fit. */
static int by_plainness(const void *a, const void *b)
{
    const struct form_facts *left = *(const struct form_facts *const *)a;
    const struct form_facts *right = *(const struct form_facts *const *)b;
    int order = !!strpbrk(left->name, "{") - !!strpbrk(right->name, "{");
    order = order ? order : !!strchr(left->name, '[') - !!strchr(right->name, '[');
    order = order ? order : !strstr(left->name, "r64") - !strstr(right->name, "r64");
    return order ? order : strcmp(left->name, right->name);
}

static bool offer_forms(const char *spelling, const struct form_facts **forms, size_t count,
                        struct error *error)
{
    qsort(forms, count, sizeof(struct form_facts *), by_plainness);
    AUTO_BUFFER struct buffer listed = {0};
    struct suggestion nearest = {.word = spelling};
    size_t shown = 0;
    for (; shown < count && listed.size + strlen(forms[shown]->name) < LISTED_BYTES; shown++)
        buffer_printf(&listed, "%s%s", shown ? "; " : "", forms[shown]->name);
    if (shown < count)
        buffer_printf(&listed, "; and %zu more in GET /v1/instructions", count - shown);
    const char *mnemonic = forms[0]->mnemonic;
    if (!strpbrk(spelling, " ("))
        return error_set(error, UNKNOWN, "name a form of %s: %s", mnemonic, listed.data);
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&nearest, forms[i]->name);
    if (nearest.best)
        return error_set(error, UNKNOWN, "%s has no such form; did you mean \"%s\"? It has: %s",
                         mnemonic, nearest.best, listed.data);
    return error_set(error, UNKNOWN, "%s has no such form; it has: %s", mnemonic, listed.data);
}

static bool refuse_spelling(const char *spelling, struct error *error)
{
    struct query query = {0};
    arch_form_mnemonic(spelling, query.mnemonic);
    size_t count;
    AUTO_FREE const struct form_facts **forms = select_forms(&query, &count);
    AUTO_FREE char *copy = xstrdup(spelling);
    return count ? offer_forms(text_trim(copy), forms, count, error)
                 : refuse_mnemonic(query.mnemonic, error);
}

bool form_resolve(const char *spelling, struct form_facts *facts, struct error *error)
{
    if (arch_forms_obstacle())
        return error_set(error, "unsupported_architecture", "%s", arch_forms_obstacle());
    if (!arch_form_find(spelling, facts))
        return refuse_spelling(spelling, error);
    return !facts->skipped ||
           error_set(error, UNSUPPORTED, "%s is skipped: %s", facts->name, facts->skipped);
}

bool form_check_host(const struct form_facts *facts, struct error *error)
{
    return facts->on_host || refuse_absent(facts->name, facts->extension, error);
}
