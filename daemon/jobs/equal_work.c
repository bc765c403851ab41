#include "jobs/equal_work.h"

#include <string.h>

static bool has_same_code(const struct subject *a, const struct subject *b)
{
    struct code first = snippet_code(&a->snippet), second = snippet_code(&b->snippet);
    return first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0;
}

static bool sets_latency_against_throughput(const struct request requests[2])
{
    return *requests[0].form.name && *requests[1].form.name &&
           request_wants_latency(&requests[0]) != request_wants_latency(&requests[1]);
}

static struct equal_work unknown_work(const char *cause)
{
    struct equal_work work = {.amounts = {1, 1}};
    error_set(&work.no_verdict, "unknown_work", "%s; give `elements` for each side", cause);
    return work;
}

static struct equal_work work_of_loops(const struct subject *a, const struct subject *b)
{
    if (streams_match(&a->streams, &b->streams))
        return (struct equal_work){
            WORK_BYTE, .amounts = {(double)a->streams.strides[0], (double)b->streams.strides[0]}};
    if (has_same_code(a, b))
        return (struct equal_work){WORK_PASS, .amounts = {1, 1}};
    return unknown_work(a->streams.count && b->streams.count
                            ? "the loops move through their data in different ways, so their "
                              "trips may do different amounts of work"
                            : "a loop has no known stride, so the trips of the two may do "
                              "different amounts of work");
}

struct equal_work equal_work_find(const struct request requests[2], const struct subject *a,
                                  const struct subject *b)
{
    if (sets_latency_against_throughput(requests))
        return (struct equal_work){
            .amounts = {1, 1},
            .no_verdict = {"different_measures",
                           .detail = "one figure is a latency and the other a throughput; give "
                                     "both sides the same `mode`"}};
    if (requests[0].elements && requests[1].elements)
        return (struct equal_work){WORK_ELEMENT,
                                   .amounts = {requests[0].elements, requests[1].elements}};
    if (requests[0].elements || requests[1].elements)
        return unknown_work("only one side says how much work it does");
    if (a->snippet.is_loop_body != b->snippet.is_loop_body)
        return unknown_work("only one side is a loop, and its trip may do more or less work than "
                            "all of the other");
    return a->snippet.is_loop_body ? work_of_loops(a, b)
                                   : (struct equal_work){WORK_PASS, .amounts = {1, 1}};
}
