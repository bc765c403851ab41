#include "engine/main_loop.h"

#include <ctype.h>
#include <string.h>

#include "loop/native.h"

static bool names_loop(const char *region, const struct choice *chosen)
{
    return region &&
           (isdigit((unsigned char)*region) || *region == '.' || strcmp(region, chosen->name) == 0);
}

/* Only the loop around it shows what starting and ending it cost. */
static bool is_short_inner_loop(const struct native *native)
{
    return native->target.graph->loops[native->target.loop].depth > 1 &&
           native->own_trips < STEADY_TRIPS &&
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

static const struct choice *enclosing(const struct program *program, const struct choice *inner)
{
    const struct choices *choices = &program->choices;
    int loop = program->graph.loops[inner->loop].parent;
    for (size_t i = 0; i < choices->count; i++)
        if (choices->items[i].kind == CHOICE_LOOP && choices->items[i].loop == loop)
            return &choices->items[i];
    return NULL;
}

static bool outweighs(const struct choice *a, const struct choice *b)
{
    return a->weight > b->weight || (a->weight == b->weight && a < b);
}

/* The function's loop that comes next by weight. */
static const struct choice *lighter(const struct program *program, const struct choice *above)
{
    const struct choices *choices = &program->choices;
    const struct choice *found = NULL;
    for (const struct choice *loop = choices->items; loop < choices->items + choices->count; loop++)
        if (loop->entry == above->entry && outweighs(above, loop) &&
            (!found || outweighs(loop, found)))
            found = loop;
    return found;
}

unsigned main_loop_alternatives(const struct program *program, const struct request *request,
                                size_t numbers[MAX_ALTERNATIVES])
{
    const struct choice *loop = program->chosen;
    if (main_loop_suits(program) || !loop || loop->kind != CHOICE_LOOP ||
        names_loop(request->region, loop))
        return 0;
    __typeof__(&lighter) next = is_short_inner_loop(program->native) ? enclosing : lighter;
    unsigned count = 0;
    while (count < MAX_ALTERNATIVES && (loop = next(program, loop)))
        numbers[count++] = (size_t)(loop - program->choices.items) + 1;
    return count;
}
