#include "snippet/statement.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "arch/registers.h"

static const char BLANK[] = " \t";

/* Each list has a space before and after each word. */
static const char PREFIXES[] = " lock rep repe repz repne repnz notrack ";
static const char QUALIFIERS[] = " byte word dword qword tbyte oword xmmword ymmword zmmword ptr "
                                 "bcst offset short lsl lsr asr ror uxtw sxtw mul ";
static const char BARE_INSTRUCTIONS[] =
    " nop pause lfence mfence sfence cpuid rdtsc rdtscp cqo cdq "
    "cdqe cltq cqto clc stc vzeroupper vzeroall ud2 isb retq ";
static const char UNARY_INSTRUCTIONS[] =
    " push pop inc dec neg not mul imul div idiv bswap call br "
    "blr ";
/* What may come before a variable that is named like a register. */
static const char KEYWORDS[] = " return int long short char float double signed unsigned bool auto "
                               "var let real integer ";

struct operands {
    bool is_malformed;
    bool has_register, has_marked_register; /* the mark is AT&T's % */
    int count;
    const char *end; /* of the statement */
};

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' || at[length] == '.')
        length++;
    return length;
}

static const char *past_word(const char *at)
{
    at += word_length(at);
    return at + strspn(at, BLANK);
}

static bool is_listed(const char *word, const char *list)
{
    size_t length = word_length(word);
    for (const char *at = list; length && at[1]; at = strchr(at + 1, ' '))
        if (strncasecmp(at + 1, word, length) == 0 && at[1 + length] == ' ')
            return true;
    return false;
}

/* Arm's `v0.4s` counts. */
static bool is_register(const char *word)
{
    struct register_value value = {0};
    for (size_t i = 0; isalnum((unsigned char)word[i]) || word[i] == '_'; i++) {
        if (i + 1 == sizeof value.name)
            return false;
        value.name[i] = (char)tolower((unsigned char)word[i]);
    }
    return arch_find_register(&value);
}

const char *statement_start(const char *line)
{
    const char *at = line + strspn(line, BLANK);
    while (word_length(at) && at[word_length(at)] == ':')
        at += word_length(at) + 1 + strspn(at + word_length(at) + 1, BLANK);
    return at;
}

/* Takes a word among the operands, and returns what follows it. */
static const char *read_word(const char *word, int parentheses, struct operands *operands)
{
    const char *next = past_word(word);
    bool is_marked = word[-1] == '%', is_member = word[-1] == '>';
    if (!is_member && (is_marked || !parentheses) && is_register(word)) {
        operands->has_register = true;
        operands->has_marked_register |= is_marked;
    }
    operands->is_malformed |= word_length(next) && !is_listed(word, QUALIFIERS);
    return next;
}

static struct operands read_operands(const char *at)
{
    struct operands operands = {.count = !strchr(";\n", *at)};
    int parentheses = 0, brackets = 0;
    char previous = ',';
    while (!strchr(";\n", *at)) {
        char here = *at;
        parentheses += (here == '(') - (here == ')');
        brackets += (here == '[' || here == '{') - (here == ']' || here == '}');
        operands.count += here == ',' && !parentheses && !brackets;
        /* Arm has `ldr x0, =1`. */
        operands.is_malformed |= (here == '=' && (previous != ',' || operands.count == 1)) ||
                                 strchr("\"?\\", here) || parentheses < 0 || brackets < 0;
        previous = (char)(isblank((unsigned char)here) ? previous : here);
        at = word_length(at) ? read_word(at, parentheses, &operands) : at + 1;
    }
    operands.is_malformed |= parentheses || brackets || (operands.count && previous == ',');
    operands.end = at;
    return operands;
}

static bool is_beyond_doubt(const char *mnemonic, const struct operands *operands)
{
    if (operands->has_marked_register)
        return true;
    /* Other languages end statements so, as in `vec v0, v1;`. */
    if (*operands->end == ';' && operands->end[1 + strspn(operands->end + 1, BLANK)] == '\n')
        return false;
    if (operands->count == 0)
        return is_listed(mnemonic, BARE_INSTRUCTIONS);
    if (*mnemonic == '.' || (tolower((unsigned char)*mnemonic) == 'j' && word_length(mnemonic) < 5))
        return isalnum((unsigned char)*past_word(mnemonic)) || *past_word(mnemonic) == '.';
    return operands->has_register &&
           (operands->count > 1 || is_listed(mnemonic, UNARY_INSTRUCTIONS));
}

/* Judges the statement at `*at`, and moves to its end. */
static enum likeness judge_statement(const char **at)
{
    const char *mnemonic = *at;
    while (is_listed(mnemonic, PREFIXES) && word_length(past_word(mnemonic)))
        mnemonic = past_word(mnemonic);
    bool is_word = (isalpha((unsigned char)mnemonic[*mnemonic == '.'])) &&
                   strchr(" \t;\n", mnemonic[word_length(mnemonic)]);
    if (!is_word || is_listed(mnemonic, KEYWORDS))
        return UNLIKE_ASSEMBLY;
    struct operands operands = read_operands(past_word(mnemonic));
    *at = operands.end;
    if (operands.is_malformed)
        return UNLIKE_ASSEMBLY;
    if (is_beyond_doubt(mnemonic, &operands))
        return SURELY_ASSEMBLY;
    /* Tools print headings and flags with capitals. */
    return isupper((unsigned char)*mnemonic) ? UNLIKE_ASSEMBLY : MAYBE_ASSEMBLY;
}

enum likeness statement_likeness(const char *line)
{
    enum likeness best = UNLIKE_ASSEMBLY;
    for (const char *at = statement_start(line); *at != '\n' && best != SURELY_ASSEMBLY;) {
        enum likeness likeness = judge_statement(&at);
        if (likeness == UNLIKE_ASSEMBLY)
            return UNLIKE_ASSEMBLY;
        best = MAX(best, likeness);
        at = statement_start(at + (*at == ';'));
    }
    return best;
}
