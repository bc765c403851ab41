#include "model/random_blocks.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "util/print.h"
#include "util/status.h"
#include "util/words.h"

enum {
    LONGEST_BLOCK = 12,
    MOST_SLOTS = 2,
    REGISTERS = 8,
    ADDRESSES = 8,
};

/* A block has one kind of vector instruction, since some CPUs stall between the two. */
enum family {
    FAMILY_INTEGER,
    FAMILY_SSE,
    FAMILY_VEX,
    FAMILIES,
};

/* The memory operands use rsi, so nothing else does. */
static const struct {
    const char *operand, *names[REGISTERS];
} registers[] = {
    {"r64", {"rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11"}},
    {"r32", {"eax", "ebx", "ecx", "edx", "r8d", "r9d", "r10d", "r11d"}},
    {"r16", {"ax", "bx", "cx", "dx", "r8w", "r9w", "r10w", "r11w"}},
    {"r8", {"al", "bl", "cl", "dl", "r8b", "r9b", "r10b", "r11b"}},
};

static const char *const fixed_operands[][2] = {
    {"imm8", "3"},         {"imm32", "0x12345"},  {"cl", "cl"},          {"1", "1"},
    {"[m8]", "byte"},      {"[m16]", "word"},     {"[m32]", "dword"},    {"[m64]", "qword"},
    {"[m128]", "xmmword"}, {"[m256]", "ymmword"}, {"[m512]", "zmmword"},
};

struct generator {
    unsigned short state[3];
    json_t *classes[FAMILIES]; /* each is a list of lists of forms */
};

static size_t draw(struct generator *generator, size_t count)
{
    return (size_t)nrand48(generator->state) % count;
}

/* Returns false for an operand that these blocks do not have. */
static bool add_operand(struct generator *generator, struct buffer *text, const char *operand)
{
    size_t size = text->size, number = draw(generator, REGISTERS);
    for (size_t i = 0; i < COUNT_OF(registers); i++)
        if (strcmp(operand, registers[i].operand) == 0)
            buffer_printf(text, "%s", registers[i].names[number]);
    if (is_one_of(operand, "xmm", "ymm", "zmm"))
        buffer_printf(text, "%s%zu", operand, number);
    for (size_t i = 0; i < COUNT_OF(fixed_operands); i++)
        if (strcmp(operand, fixed_operands[i][0]) == 0)
            buffer_printf(text, *operand == '[' ? "%s ptr [rsi + %zu]" : "%s", fixed_operands[i][1],
                          64 * draw(generator, ADDRESSES));
    return text->size > size;
}

static bool add_instruction(struct generator *generator, struct buffer *text, const char *form)
{
    AUTO_FREE char *copy = xstrdup(form);
    char *operands = copy;
    buffer_printf(text, "%s ", strsep(&operands, " "));
    bool is_plain = operands;
    while (is_plain && operands) {
        is_plain = add_operand(generator, text, text_trim(strsep(&operands, ",")));
        buffer_printf(text, "%s", operands ? ", " : "\n");
    }
    return is_plain;
}

/* Those that would leave the block, run off the stack, or address memory by a register's value. */
static bool is_unsafe(const char *form)
{
    static const char *const starts[] = {"j",   "call", "ret",      "push",  "pop ",  "bt",
                                         "div", "idiv", "prefetch", "movnt", "vmovnt"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(form, starts[i]))
            return true;
    return false;
}

static void add_class(struct generator *generator, const json_t *class)
{
    json_t *lists[FAMILIES] = {0}, *item;
    size_t i;
    json_array_foreach (json_object_get(class, "forms"), i, item) {
        const char *form = json_string_value(item) ?: "";
        AUTO_BUFFER struct buffer text = {0};
        if (is_unsafe(form) || !add_instruction(generator, &text, form))
            continue;
        enum family family = *form == 'v' ? FAMILY_VEX : strstr(form, "xmm") ? FAMILY_SSE : 0;
        if (!lists[family])
            json_array_append_new(generator->classes[family], lists[family] = json_array());
        json_array_append(lists[family], item);
    }
}

static bool add_block(struct generator *generator, struct request_spool *spool)
{
    enum family family = draw(generator, FAMILIES);
    AUTO_BUFFER struct buffer text = {0};
    for (size_t left = 1 + draw(generator, LONGEST_BLOCK); left; left--) {
        const json_t *classes = generator->classes[family];
        if (!json_array_size(classes) || draw(generator, 3) == 0)
            classes = generator->classes[FAMILY_INTEGER];
        const json_t *forms = json_array_get(classes, draw(generator, json_array_size(classes)));
        const json_t *form = json_array_get(forms, draw(generator, json_array_size(forms)));
        add_instruction(generator, &text, json_string_value(form));
    }
    AUTO_JSON json_t *request = json_pack("{ss ss}", "asm", text.data, "syntax", "intel");
    return request_spool_add(spool, request, NULL);
}

bool random_blocks_add(struct request_spool *spool, const json_t *model, int count, int seed)
{
    struct generator generator = {{0, (unsigned short)seed, (unsigned short)(seed >> 16)},
                                  {json_array(), json_array(), json_array()}};
    size_t i;
    json_t *class;
    json_array_foreach (json_object_get(model, "classes"), i, class)
        if (number_in(class, "slots") <= MOST_SLOTS &&
            !json_is_true(json_object_get(class, "uncertain")))
            add_class(&generator, class);
    bool is_whole =
        json_array_size(generator.classes[FAMILY_INTEGER]) ||
        refuse("the model has no integer form to make blocks of; give a file of blocks");
    for (int made = 0; is_whole && made < count; made++)
        is_whole = add_block(&generator, spool);
    for (enum family family = 0; family < FAMILIES; family++)
        json_decref(generator.classes[family]);
    return is_whole;
}
