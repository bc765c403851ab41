#include "predict/opcodes.h"

#include <malloc.h>
#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "forms/form_search.h"
#include "predict/disassembly.h"
#include "predict/operand_order.h"

/* Kept as text, which is a tenth the size of the objects. */
static struct {
    pthread_mutex_t lock;
    char *version, *text;
} known = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void add_sample(struct blocks *blocks, const char *form)
{
    AUTO_EXPERIMENT struct experiment sample;
    if (!arch_form_sample(form, &sample) || sample.code.size > MAX_INSTRUCTION_BYTES)
        return;
    struct listed_instruction listed = {.length = sample.code.size, .text = (char *)form};
    memcpy(listed.bytes, sample.code.data, listed.length);
    struct listing listing = {0};
    listing_add(&listing, &listed);
    blocks_add(blocks, block_new(NULL, &listing));
}

/* A form that LLVM lacks is left out. Any other fault spoils them all. */
static json_t *collect(struct blocks blocks, struct error *error)
{
    AUTO_JSON json_t *by_form = json_object();
    for (size_t i = 0; i < blocks.count; i++) {
        const struct block *block = blocks.items[i];
        const struct listed_instruction *listed = block->listing.items;
        if (!block->error.code) {
            json_object_set_new(
                by_form, listed->text,
                json_pack("{ss so so ss ss}", "opcode", block->llvm->opcode, "operands",
                          json_strings(block->llvm->operands, block->llvm->operand_count), "reads",
                          llvm_read_labels(listed, block->llvm), "hex", listed_hex(listed).text,
                          "text", block->llvm->text));
        } else if (strcmp(block->error.code, "unsupported_instruction") != 0) {
            *error = block->error;
            return NULL;
        }
    }
    return TAKE(by_form);
}

static json_t *name_forms(struct llvm *llvm, struct error *error)
{
    size_t count;
    AUTO_FREE const struct form_facts **forms = form_search(NULL, FORMS_OF_ANY_CPU, &count);
    AUTO_BLOCKS struct blocks blocks = {0};
    for (size_t i = 0; i < count; i++)
        add_sample(&blocks, forms[i]->name);
    disassembly_name(llvm, blocks);
    json_t *by_form = collect(blocks, error);
    for (size_t i = 0; i < blocks.count; i++)
        block_free(blocks.items[i]);
    return by_form;
}

static bool refresh(struct error *error)
{
    __attribute__((cleanup(llvm_close))) struct llvm llvm = {.interrupt = -1};
    if (!llvm_open(&llvm, error))
        return false;
    if (known.version && strcmp(known.version, llvm.version) == 0)
        return true;
    json_t *by_form = name_forms(&llvm, error);
    if (!by_form)
        return false;
    free(known.version);
    free(known.text);
    known.version = xstrdup(llvm.version);
    known.text = json_dumps(by_form, JSON_COMPACT);
    json_decref(by_form);
    malloc_trim(0);
    return true;
}

/* The lock also keeps callers to one run of LLVM at a time. */
json_t *opcodes_by_form(struct error *error)
{
    pthread_mutex_lock(&known.lock);
    json_t *by_form = refresh(error) ? json_loads(known.text, 0, NULL) : NULL;
    pthread_mutex_unlock(&known.lock);
    return by_form;
}
