#include "engine/equal_work.h"

#include <string.h>

#include "loop/native.h"

/* Where its constants and helpers lie depends on the rest of the file, so that may differ. */
static bool is_same_instruction(struct code a, size_t in_a, struct code b, size_t in_b)
{
    struct reach reach = arch_reach(a, in_a);
    if (reach.length != arch_reach(b, in_b).length)
        return false;
    if (reach.relative == RELATIVE_NONE && reach.flow != FLOW_CALL)
        return memcmp(a.bytes + in_a, b.bytes + in_b, reach.length) == 0;
    struct instruction first, second;
    arch_decode(a, in_a, &first);
    arch_decode(b, in_b, &second);
    return strncmp(first.text, second.text, strcspn(first.text, " ") + 1) == 0;
}

static bool is_same_span(struct code a, struct extent in_a, struct code b, struct extent in_b)
{
    if (in_a.end - in_a.start != in_b.end - in_b.start)
        return false;
    for (size_t at = in_a.start; at < in_a.end; at += arch_reach(a, at).length)
        if (!is_same_instruction(a, at, b, at - in_a.start + in_b.start))
            return false;
    return true;
}

static bool has_same_code(const struct snippet *a, const struct snippet *b)
{
    struct code first = snippet_code(a), second = snippet_code(b);
    if (!a->part_count || a->part_count != b->part_count)
        return is_same_span(first, (struct extent){0, first.size}, second,
                            (struct extent){0, second.size});
    for (size_t i = 0; i < a->part_count; i++)
        if (!is_same_span(first, a->parts[i].span, second, b->parts[i].span))
            return false;
    return true;
}

static uint64_t input_value(const struct native *native, const struct argument *input)
{
    return input->place.kind == PLACE_REGISTER
               ? native->state.general[input->place.where]
               : argument_value(input, native->finding.arguments.size);
}

/* Whether both have the same value in each input that decides the trips of a's inner loops, and so
 * the work of its outer trip or its call. uopd chooses such values for each side by itself. */
static bool has_same_bounds(const struct native *a, const struct native *b)
{
    const struct inputs *own = &a->finding.run.inputs, *other = &b->finding.run.inputs;
    for (unsigned i = 0; i < own->count; i++) {
        if (!(a->finding.run.inner_bounds >> i & 1))
            continue;
        for (unsigned j = 0; j < other->count; j++)
            if (place_equals(own->items[i].place, other->items[j].place) &&
                input_value(a, &own->items[i]) != input_value(b, &other->items[j]))
                return false;
    }
    return true;
}

static bool sets_latency_against_throughput(const struct request requests[2])
{
    return requests[0].kind == REQUEST_FORM && requests[1].kind == REQUEST_FORM &&
           request_wants_latency(&requests[0]) != request_wants_latency(&requests[1]);
}

static struct equal_work unknown_work(const char *cause)
{
    struct equal_work work = {.amounts = {1, 1}};
    error_set(&work.no_verdict, "unknown_work", "%s; give `elements` for each side", cause);
    return work;
}

static struct equal_work work_of_loops(const struct program *a, const struct program *b)
{
    if (streams_match(&a->streams, &b->streams))
        return (struct equal_work){
            WORK_BYTE, .amounts = {(double)a->streams.strides[0], (double)b->streams.strides[0]}};
    if (has_same_code(&a->snippet, &b->snippet))
        return (struct equal_work){WORK_PASS, .amounts = {1, 1}};
    return unknown_work(a->streams.count && b->streams.count
                            ? "the loops move through their data in different ways, so their "
                              "iterations may do different amounts of work"
                            : "a loop has no known stride, so the iterations of the two may do "
                              "different amounts of work");
}

struct equal_work equal_work_find(const struct request requests[2], const struct program *a,
                                  const struct program *b)
{
    if (sets_latency_against_throughput(requests))
        return (struct equal_work){
            .amounts = {1, 1},
            .no_verdict = {"different_measures",
                           .detail = "one figure is a latency and the other a throughput; give "
                                     "both sides the same `mode`"}};
    if ((a->native && native_is_forced(a->native)) || (b->native && native_is_forced(b->native)))
        return (struct equal_work){
            .amounts = {1, 1},
            .no_verdict = {"unknown_work",
                           .detail =
                               "a loop ends after a few iterations and was kept going; compare "
                               "the loops around them, or whole calls"}};
    if (requests[0].elements && requests[1].elements)
        return (struct equal_work){WORK_ELEMENT,
                                   .amounts = {requests[0].elements, requests[1].elements}};
    if (requests[0].elements || requests[1].elements)
        return unknown_work("only one side says how much work it does");
    if (a->snippet.is_loop_body != b->snippet.is_loop_body)
        return unknown_work(
            "only one side is a loop, and its iteration may do more or less work than "
            "all of the other");
    if (a->native && b->native &&
        !(has_same_bounds(a->native, b->native) && has_same_bounds(b->native, a->native)))
        return unknown_work(
            "the two got different arguments, and so their inner loops make different "
            "numbers of iterations unless `registers` sets them alike");
    return a->snippet.is_loop_body ? work_of_loops(a, b)
                                   : (struct equal_work){WORK_PASS, .amounts = {1, 1}};
}
