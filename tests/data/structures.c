/* Functions that take and return each kind of value that a calling convention tells apart. */
#include <complex.h>
#include <stddef.h>

typedef float floats __attribute__((vector_size(16)));

struct span {
    const short *data;
    size_t length;
};

struct mixed {
    float x;
    int n;
    double y;
};

struct point {
    float x, y, z;
};

struct large {
    double weights[3];
    const int *items;
    char tag;
};

struct __attribute__((packed)) packed {
    char tag;
    int number;
};

struct bits {
    unsigned low : 3;
    int middle : 7;
    unsigned high : 20;
};

union either {
    int integer;
    float real;
};

struct node {
    struct node *next;
    int value;
};

long sum_span(struct span span)
{
    long sum = 0;
    for (size_t i = 0; i < span.length; i++)
        sum += span.data[i];
    return sum;
}

struct mixed swap_mixed(struct mixed m)
{
    return (struct mixed){(float)m.y, m.n + 1, m.x};
}

struct point scale(float factor, struct point p)
{
    return (struct point){factor * p.x, factor * p.y, factor * p.z};
}

/* It changes its own copy, which the next call must not see. */
struct large weigh(int first, struct large l, int last)
{
    volatile double *weights = l.weights;
    if (weights[1] != 0)
        __builtin_trap();
    weights[1] = l.items[0];
    return (struct large){{weights[0] + first, weights[1], last}, NULL, l.tag};
}

/* The span no longer fits the registers, though on x86-64 the integer after it does. */
long crowded(int a, int b, int c, int d, int e, struct span s, int f, struct span t, int g)
{
    return a + b + c + d + e + 10 * sum_span(s) + 100L * f + 1000 * sum_span(t) + 10000L * g;
}

double many_floats(struct point p, struct point q, struct point r, double last)
{
    return p.z + 10 * q.z + 100 * r.z + 1000 * last;
}

struct packed repack(struct packed p)
{
    return (struct packed){(char)p.number, p.tag};
}

struct bits bump(struct bits b)
{
    return (struct bits){b.low + 1, b.middle - 1, b.high};
}

float as_real(union either e)
{
    return e.real;
}

floats multiply(floats a, floats b)
{
    return a * b;
}

double complex turn(float complex z)
{
    return z * I;
}

long double halve(int sign, long double x)
{
    return sign * x / 2;
}

__int128 widen(int shift, __int128 x)
{
    return x * ((__int128)1 << shift);
}

int sum_nodes(const struct node *node)
{
    int sum = 0;
    for (; node; node = node->next)
        sum += node->value;
    return sum;
}

long through_pointer(const struct span *span, long *count)
{
    return sum_span(*span) + *count;
}
