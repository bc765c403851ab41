/* Reading a form's name: as uopd spells it, `vaddps zmm{k}{z}, zmm, [m32]{1to16}`, or as uops.info
 * does, `VADDPS_Z (ZMM, K, ZMM, M32_1to16)`. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arch/x86_64/forms/form.h"
#include "base/text.h"

enum {
    LONGEST_TEXT = 256
};

static const char BLANKS[] = " \t\r\n";

static bool is(const char *word, const char *other)
{
    return strcmp(word, other) == 0;
}

static bool read_prefix(const char *word, struct spelling *spelling)
{
    if (is(word, "lock"))
        spelling->prefixes = ZYDIS_ATTRIB_HAS_LOCK;
    else if (is(word, "rep") || is(word, "repe") || is(word, "repz"))
        spelling->prefixes = ZYDIS_ATTRIB_HAS_REP;
    else if (is(word, "repne") || is(word, "repnz"))
        spelling->prefixes = ZYDIS_ATTRIB_HAS_REPNE;
    else
        return false;
    return true;
}

static bool read_modifier(const char *word, struct spelling *spelling)
{
    if (is(word, "evex"))
        spelling->evex = true;
    else if (is(word, "k") || is(word, "k1"))
        spelling->masked = true;
    else if (is(word, "z"))
        spelling->zeroing = spelling->masked = true;
    else if (is(word, "er"))
        spelling->rounding = true;
    else if (is(word, "sae"))
        spelling->sae = true;
    else if (text_starts_with(word, "1to") && strlen(word) <= 5)
        return (spelling->broadcast = strtoul(word + 3, NULL, 10)) > 0;
    else
        return is(word, "vex") || read_prefix(word, spelling);
    return true;
}

/* Blanks out each {modifier}. */
static bool take_braces(char *text, struct spelling *spelling)
{
    for (char *open; (open = strchr(text, '{'));) {
        char *close = strchr(open, '}');
        if (!close)
            return false;
        *close = '\0';
        if (!read_modifier(text_trim(open + 1), spelling))
            return false;
        memset(open, ' ', close + 1 - open);
    }
    return true;
}

/* Assemblers have several names for a condition, and Zydis one. */
static void set_mnemonic(struct spelling *spelling, const char *word)
{
    static const char *const stems[] = {"cmov", "set", "j"};
    static const char *const conditions[][2] = {
        {"e", "z"},   {"ne", "nz"}, {"a", "nbe"}, {"ae", "nb"}, {"c", "b"},
        {"nc", "nb"}, {"na", "be"}, {"nae", "b"}, {"g", "nle"}, {"ge", "nl"},
        {"ng", "le"}, {"nge", "l"}, {"pe", "p"},  {"po", "np"}};
    snprintf(spelling->mnemonic, SPELT_WORD_BYTES, "%s",
             is(word, "sal")      ? "shl"
             : is(word, "movabs") ? "mov"
                                  : word);
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        for (size_t j = 0; text_starts_with(word, stems[i]) && j < COUNT_OF(conditions); j++)
            if (is(word + strlen(stems[i]), conditions[j][0]))
                snprintf(spelling->mnemonic, SPELT_WORD_BYTES, "%s%s", stems[i], conditions[j][1]);
}

static bool is_sized(const char *word, char letter)
{
    return *word == letter && isdigit((unsigned char)word[1]);
}

static bool add_operand(struct spelling *spelling, char *word)
{
    static const char *const synonyms[][2] = {
        {"r8l", "r8"}, {"st(0)", "st0"}, {"st(i)", "st"}, {"sti", "st"}, {"mmx", "mm"}};
    char *broadcast = strstr(word, "_1to");
    if (broadcast && read_modifier(broadcast + 1, spelling))
        *broadcast = '\0';
    if (!*word || strlen(word) > SPELT_WORD_BYTES - 4 ||
        spelling->operand_count == MAX_SPELT_OPERANDS)
        return false;
    char *operand = spelling->operands[spelling->operand_count++];
    if (is_sized(word, 'i'))
        snprintf(operand, SPELT_WORD_BYTES, "imm%s", word + 1);
    else if (is_sized(word, 'm') || text_starts_with(word, "vsib_"))
        snprintf(operand, SPELT_WORD_BYTES, "[%s]", word);
    else
        snprintf(operand, SPELT_WORD_BYTES, "%s", word);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (is(word, synonyms[i][0]))
            snprintf(operand, SPELT_WORD_BYTES, "%s", synonyms[i][1]);
    return true;
}

static bool read_operands(char *text, struct spelling *spelling)
{
    char *end = text;
    for (const char *letter = text; *letter; letter++)
        if (!strchr(BLANKS, *letter))
            *end++ = *letter;
    *end = '\0';
    if (*text == '(' && end[-1] == ')') {
        end[-1] = '\0';
        text++;
    }
    for (char *rest = *text ? text : NULL; rest;)
        if (!add_operand(spelling, strsep(&rest, ",")))
            return false;
    return true;
}

/* uops.info spells an address as B_IS_D8. */
static bool read_address_part(const char *word, struct buffer *address)
{
    static const char *const parts[][2] = {
        {"b", "r64"}, {"i", "r64"}, {"is", "r64*8"}, {"d8", "disp8"}, {"d32", "disp32"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (is(word, parts[i][0])) {
            buffer_printf(address, "%s%s%s", address->size ? "+" : "[", parts[i][1],
                          is(word, "i") && !address->size ? "*1" : "");
            return true;
        }
    }
    return false;
}

/* Where a form has two encodings, uops.info names the opcode. The encoder chooses for us. */
static bool names_encoding(const char *word)
{
    size_t length = strlen(word);
    return is(word, "rex") || is(word, "norex") ||
           (length && length % 2 == 0 && strspn(word, "0123456789abcdef") == length);
}

/* uops.info tells some instructions from their namesakes with a word after the mnemonic. */
static char *skip_qualifier(const char *mnemonic, char *suffixes)
{
    static const char *const qualifiers[][2] = {
        {"movsd", "xmm"}, {"cmpsd", "xmm"}, {"pextrw", "sse4"}, {"call", "near"}, {"ret", "near"}};
    for (size_t i = 0; suffixes && i < COUNT_OF(qualifiers); i++)
        if (is(mnemonic, qualifiers[i][0]) && text_starts_with(suffixes, qualifiers[i][1]))
            strsep(&suffixes, "_");
    return suffixes;
}

/* Its pages are named like IMUL_R64_R64. */
static bool read_suffixes(char *suffixes, struct spelling *spelling)
{
    AUTO_BUFFER struct buffer address = {0};
    bool has_operands = spelling->operand_count;
    while (suffixes) {
        char *word = suffixes;
        suffixes += text_starts_with(word, "vsib_") ? strlen("vsib_") : 0;
        strsep(&suffixes, "_");
        bool of_address = is(spelling->mnemonic, "lea") && read_address_part(word, &address);
        if (of_address || (!is(word, "k") && read_modifier(word, spelling)) || names_encoding(word))
            continue;
        if (has_operands || !add_operand(spelling, word))
            return false;
    }
    if (!address.size)
        return true;
    buffer_printf(&address, "]");
    return add_operand(spelling, address.data);
}

/* uops.info lists a write mask as the second operand. Only the k instructions and those that
 * expand a mask have a true operand there. */
static void find_listed_mask(struct spelling *spelling)
{
    bool expands = strstr(spelling->mnemonic, "movm2") || strstr(spelling->mnemonic, "broadcastm");
    if (*spelling->mnemonic != 'v' || expands || spelling->operand_count < 2 ||
        !is(spelling->operands[1], "k"))
        return;
    spelling->masked = true;
    spelling->operand_count--;
    memmove(spelling->operands[1], spelling->operands[2],
            (spelling->operand_count - 1) * sizeof *spelling->operands);
}

static char *next_word(char **text, char word[LONGEST_TEXT])
{
    *text += strspn(*text, BLANKS);
    size_t length = strcspn(*text, " \t\r\n(,[");
    snprintf(word, LONGEST_TEXT, "%.*s", (int)length, *text);
    *text += length;
    return word;
}

bool spelling_read(const char *text, struct spelling *spelling)
{
    *spelling = (struct spelling){0};
    char lower[LONGEST_TEXT] = "", word[LONGEST_TEXT], *rest = lower;
    for (size_t i = 0; text[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)text[i]);
    bool sound = take_braces(lower, spelling) && strlen(text) < sizeof lower;
    if (read_prefix(next_word(&rest, word), spelling))
        next_word(&rest, word);
    char *suffixes = word;
    /* A few of Zydis's own mnemonics have an underscore. */
    bool is_whole = text_ends_with(word, "_nop") || text_starts_with(word, "xcrypt_");
    set_mnemonic(spelling, strsep(&suffixes, is_whole ? "" : "_"));
    suffixes = skip_qualifier(spelling->mnemonic, suffixes);
    if (!sound || !read_operands(rest, spelling) || !read_suffixes(suffixes, spelling))
        return false;
    find_listed_mask(spelling);
    /* uops.info gives a prefetch the size of its cache line. */
    if (text_starts_with(spelling->mnemonic, "prefetch") && is(spelling->operands[0], "[m512]"))
        snprintf(spelling->operands[0], SPELT_WORD_BYTES, "[m8]");
    return true;
}

void arch_form_mnemonic(const char *text, char mnemonic[FORM_NAME_BYTES])
{
    struct spelling spelling;
    spelling_read(text, &spelling);
    snprintf(mnemonic, FORM_NAME_BYTES, "%s", spelling.mnemonic);
}
