/* Functions for the tests of calls. Their line numbers matter. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

float dot(const float *a, const float *b, long n)
{
    float sum = 0;
    for (long i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

double mix(signed char a, float b, unsigned short c, double d, long e, long f, long g, long h,
           long i, long j, long k)
{
    return a + 10 * (double)b + 100 * c + 1000 * d + (double)(e + f + g + h + i + 2 * j + 3 * k);
}

void sort(int *values, long n)
{
    for (long i = 1; i < n; i++) {
        int value = values[i];
        long j = i;
        for (; j && values[j - 1] > value; j--)
            values[j] = values[j - 1];
        values[j] = value;
    }
}

void fill(char *bytes, long n, int value)
{
    memset(bytes, value, n);
}

void fill_but_last(char *bytes, long n, int value)
{
    memset(bytes, value, n - 1);
}

long offset_of(const char *bytes)
{
    return (long)bytes % 64;
}

int read_at(const volatile char *bytes, long index)
{
    return bytes[index];
}

__thread long thread_counter = 41;
static __thread long thread_zeros[4];

long count_in_thread(long index)
{
    return ++thread_counter + thread_zeros[index]++;
}

static long constructed;

__attribute__((constructor)) static void construct(void)
{
    constructed = strtol("7", NULL, 10);
}

static long twice(long x)
{
    return 2 * x;
}

static long (*volatile const table[])(long) = {twice, labs};

long through_table(long x)
{
    return table[0](x) + table[1](-x) + constructed;
}

__attribute__((used)) static long (*choose(void))(long)
{
    return twice;
}

long chosen(long x) __attribute__((ifunc("choose")));

long calls_chosen(long x)
{
    return chosen(x) + 1;
}

long use_library(const char *text, double x)
{
    char *volatile copy = strdup(text);
    errno = 0;
    long result = !!isalpha(*copy) + (long)pow(x, 3) +
                  (strtol("99999999999999999999", NULL, 10) && errno == ERANGE) +
                  (fileno(stdout) == 1);
    free(copy);
    return result;
}

long ask_kernel(void)
{
    return getppid() + 1;
}

int leak(long size)
{
    void *volatile block = malloc(size);
    return block != NULL;
}

extern int absent(int) __attribute__((weak));

int has_absent(void)
{
    return absent != NULL;
}

long distance(const int *first, const int *last)
{
    return last - first;
}

long count_links(void **first)
{
    long count = 1;
    for (void **link = *first; link != first; link = *link)
        count++;
    return count;
}

int main(void)
{
    return 0;
}
