#include "predict/scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"

const char *scan_find(const char *text, const char *start)
{
    AUTO_FREE char *wanted = xasprintf("\n%s", start);
    const char *found = text ? strstr(text, wanted) : NULL;
    return found ? found + 1 : NULL;
}

const char *scan_next(const char *line)
{
    const char *end = line ? strchr(line, '\n') : NULL;
    return end && end[1] && end[1] != '\n' ? end + 1 : NULL;
}

const char *scan_after(const char *line, const char *word)
{
    const char *found = line ? memmem(line, strcspn(line, "\n"), word, strlen(word)) : NULL;
    return found ? found + strlen(word) : NULL;
}

double scan_number(const char **at)
{
    if (!*at)
        return NAN;
    *at += strcspn(*at, "0123456789-\n");
    if (**at == '-') {
        ++*at;
        return 0;
    }
    return isdigit((unsigned char)**at) ? strtod(*at, (char **)at) : NAN;
}

struct name scan_word(const char **at)
{
    struct name word = {0};
    if (!*at)
        return word;
    const char *start = *at + strspn(*at, " ");
    for (*at = start; isgraph((unsigned char)**at) && **at != ':';)
        ++*at;
    memcpy(word.text, start, MIN((size_t)(*at - start), sizeof word.text - 1));
    return word;
}

double scan_labelled(const char *text, const char *label)
{
    const char *at = scan_after(scan_find(text, label), label);
    return scan_number(&at);
}
