#include "engine/main_loop.h"

#include <ctype.h>
#include <string.h>

#include "loop/native.h"

enum {
    MOST_ALTERNATIVES = 6,
};

static bool names_loop(const char *region, const struct choice *chosen)
{
    return region &&
           (isdigit((unsigned char)*region) || *region == '.' || strcmp(region, chosen->name) == 0);
}

/* Only the loop around it shows what starting and ending it cost. */
static bool is_short_inner_loop(const struct native *native)
{
    return native->target.graph->loops[native->target.loop].depth > 1 &&
           native->own_trips < STEADY_OWN_TRIPS &&
           (native->ignores_exits || native->finding.run.ending == ENDING_LEFT);
}

/* Such as the loop for a merge's leftovers, which the user's arguments do not lead to. */
static bool is_unreached(const struct native *native)
{
    return native->target.start != native->function && native->target.given_mask &&
           !native->carried;
}

bool main_loop_suits(const struct program *program)
{
    const struct native *native = program->native;
    return !native || native->target.loop == NO_LOOP ||
           !(is_short_inner_loop(native) || is_unreached(native));
}

static const struct choice *enclosing(const struct program *program, unsigned levels)
{
    const struct choices *choices = &program->choices;
    int loop = program->chosen->loop;
    for (; levels && loop != NO_LOOP; levels--)
        loop = program->graph.loops[loop].parent;
    for (size_t i = 0; i < choices->count; i++)
        if (choices->items[i].kind == CHOICE_LOOP && choices->items[i].loop == loop)
            return &choices->items[i];
    return NULL;
}

static bool outweighs(const struct choice *a, const struct choice *b)
{
    return a->weight > b->weight || (a->weight == b->weight && a < b);
}

/* Of the function's loops, the one that is so many places below the chosen one. */
static const struct choice *lighter(const struct program *program, unsigned places)
{
    const struct choices *choices = &program->choices;
    const struct choice *found = program->chosen;
    for (; places && found; places--) {
        const struct choice *above = found;
        found = NULL;
        for (const struct choice *loop = choices->items; loop < choices->items + choices->count;
             loop++)
            if (loop->entry == above->entry && outweighs(above, loop) &&
                (!found || outweighs(loop, found)))
                found = loop;
    }
    return found;
}

size_t main_loop_alternative(const struct program *program, const struct request *request,
                             unsigned tried)
{
    if (main_loop_suits(program) || !program->chosen || program->chosen->kind != CHOICE_LOOP ||
        names_loop(request->region, program->chosen) || tried == MOST_ALTERNATIVES)
        return 0;
    const struct choice *other =
        (is_short_inner_loop(program->native) ? enclosing : lighter)(program, tried + 1);
    return other ? (size_t)(other - program->choices.items) + 1 : 0;
}
