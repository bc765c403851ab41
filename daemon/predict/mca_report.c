#include "predict/mca_report.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "predict/scan.h"

enum {
    /* In the table of instructions. A long figure can push a mark a little to the right. */
    LOAD_COLUMN = 21,
    STORE_COLUMN = 28,
    SIDE_EFFECTS_COLUMN = 35,
    COLUMN_WIDTH = 5,
    /* Where a row of the timeline has its first cycle. */
    TIMELINE_COLUMN = 10,
};

#define FOR_EACH_LINE(line, heading) \
    for (const char *(line) = scan_next(heading); line; (line) = scan_next(line))

static struct totals read_totals(const char *text)
{
    return (struct totals){scan_labelled(text, "Iterations:"),
                           scan_labelled(text, "Instructions:"),
                           scan_labelled(text, "Total Cycles:"),
                           scan_labelled(text, "Total uOps:"),
                           scan_labelled(text, "Dispatch Width:"),
                           scan_labelled(text, "uOps Per Cycle:"),
                           scan_labelled(text, "IPC:"),
                           scan_labelled(text, "Block RThroughput:")};
}

static void read_stalls(const char *text, double stalls[STALL_KINDS])
{
    static const char *const labels[STALL_KINDS] = {"RAT     - ", "RCU     - ", "SCHEDQ  - ",
                                                    "LQ      - ", "SQ      - ", "GROUP   - ",
                                                    "USH     - "};
    for (enum stall stall = 0; stall < STALL_KINDS; stall++)
        stalls[stall] = scan_labelled(text, labels[stall]);
}

/* The heading is one line of numbered columns, or two where there are many. */
static const char *first_pressure_row(const char *text, const char *title)
{
    const char *line = scan_next(scan_find(text, title));
    while (line && line[strspn(line, " ")] == '[')
        line = scan_next(line);
    return line;
}

static void read_units(const char *text, struct simulation *simulation)
{
    const char *pressures = first_pressure_row(text, "Resource pressure per iteration:");
    FOR_EACH_LINE (line, scan_find(text, "Resources:")) {
        const char *at = scan_after(line, " - "), *part = scan_after(line, ".");
        struct name name = scan_word(&at);
        size_t length = strlen(name.text);
        if (!length)
            continue;
        if (part)
            snprintf(name.text + length, sizeof name.text - length, ".%ld", strtol(part, NULL, 10));
        *APPEND(simulation->units, simulation->unit_count) =
            (struct unit_use){name, scan_number(&pressures)};
    }
}

static bool is_marked(const char *line, size_t column, char mark)
{
    return strcspn(line, "\n") >= column + COLUMN_WIDTH &&
           memchr(line + column, mark, COLUMN_WIDTH);
}

static void read_instruction_info(const char *line, struct instruction_use *use)
{
    const char *at = line;
    use->uops = scan_number(&at);
    use->latency = scan_number(&at);
    use->throughput = scan_number(&at);
    use->may_load = is_marked(line, LOAD_COLUMN, '*');
    use->may_store = is_marked(line, STORE_COLUMN, '*');
    use->has_side_effects = is_marked(line, SIDE_EFFECTS_COLUMN, 'U');
}

static void read_waits(const char *row, struct instruction_use *use)
{
    scan_number(&row); /* the instruction's number */
    use->has_waits = scan_number(&row) > 0;
    use->queued = scan_number(&row);
    use->ready = scan_number(&row);
    use->retiring = scan_number(&row);
}

static double *read_pressure(const char *row, size_t unit_count)
{
    double *pressure = xcalloc(unit_count + 1, sizeof *pressure);
    for (size_t i = 0; i < unit_count; i++)
        pressure[i] = scan_number(&row);
    return pressure;
}

static void read_instructions(const char *text, struct simulation *simulation)
{
    const char *pressure = first_pressure_row(text, "Resource pressure by instruction:");
    const char *waits = scan_find(text, "      [0]    [1]    [2]    [3]\n");
    FOR_EACH_LINE (line, scan_find(scan_find(text, "Instruction Info:"), "[1]    [2]")) {
        struct instruction_use *use =
            APPEND(simulation->instructions, simulation->instruction_count);
        read_instruction_info(line, use);
        waits = scan_next(waits);
        read_waits(waits, use);
        use->pressure = read_pressure(pressure, simulation->unit_count);
        pressure = scan_next(pressure);
    }
}

static struct histogram read_histogram(const char *text, const char *heading)
{
    enum {
        MOST_AT_ONCE = 4096
    };
    const char *start = scan_find(text, heading);
    struct histogram histogram = {.is_known = start};
    FOR_EACH_LINE (line, start) {
        const char *at = line;
        double count = scan_number(&at);
        while (count < MOST_AT_ONCE && (double)histogram.count < count)
            *APPEND(histogram.cycles, histogram.count) = 0;
        *APPEND(histogram.cycles, histogram.count) = scan_number(&at);
    }
    return histogram;
}

static struct occupancies read_buffers(const char *text)
{
    struct occupancies buffers = {0};
    FOR_EACH_LINE (line, scan_find(scan_find(text, "Scheduler's queue usage:"), " [1]      ")) {
        const char *at = line;
        struct occupancy *buffer = APPEND(buffers.items, buffers.count);
        buffer->name = scan_word(&at);
        buffer->average = scan_number(&at);
        buffer->most = scan_number(&at);
        buffer->size = scan_number(&at);
    }
    return buffers;
}

static struct register_file read_register_file(const char *line)
{
    const char *name = scan_after(line, "-- "), *end = strstr(line, "\n\n");
    /* The lines on moves are absent from a file that eliminates none. */
    AUTO_FREE char *own = xstrndup(line, end ? (size_t)(end - line) : 0);
    return (struct register_file){scan_word(&name),
                                  scan_labelled(line, "   Number of physical registers:"),
                                  scan_labelled(line, "   Total number of mappings created:"),
                                  scan_labelled(line, "   Max number of mappings used:"),
                                  scan_labelled(own, "   Number of optimizable moves:"),
                                  scan_labelled(own, "   Number of moves eliminated:"),
                                  scan_labelled(own, "   Number of zero moves:"),
                                  scan_labelled(own, "   Max moves eliminated per cycle:")};
}

static void read_registers(const char *text, struct simulation *simulation)
{
    simulation->registers_created = scan_labelled(text, "Total number of mappings created:");
    simulation->most_registers = scan_labelled(text, "Max number of mappings used:");
    for (const char *line = text; (line = scan_find(line, "*  Register File #"));)
        *APPEND(simulation->register_files, simulation->register_file_count) =
            read_register_file(line);
}

static struct chain_step read_step(const char *line, int pass)
{
    static const char *const marks[] = {[WAIT_REGISTER] = "## REGISTER dependency:",
                                        [WAIT_MEMORY] = "## MEMORY dependency.",
                                        [WAIT_RESOURCE] = "## RESOURCE interference:"};
    const char *at = line + strlen(" +---->");
    double instruction = scan_number(&at);
    struct chain_step step = {instruction < INT32_MAX ? (size_t)instruction : 0, pass,
                              .percent = NAN};
    for (enum wait wait = WAIT_REGISTER; wait < COUNT_OF(marks); wait++) {
        if (!(at = scan_after(line, marks[wait])))
            continue;
        at += strspn(at, " %");
        step.waits_for = wait;
        step.name = scan_word(&at);
        step.percent = scan_number(&at);
    }
    return step;
}

static void read_chain(const char *text, struct bottleneck *bottleneck)
{
    int pass = 0;
    FOR_EACH_LINE (line, scan_find(scan_find(text, "Critical sequence"), "   ")) {
        pass += text_starts_with(line, " |    < loop carried");
        if (text_starts_with(line, " +----<") || text_starts_with(line, " +---->"))
            *APPEND(bottleneck->chain, bottleneck->chain_length) = read_step(line, pass);
    }
}

/* A cause that has no line has no share. */
static double read_percent(const char *text, const char *label)
{
    return fmax(scan_labelled(text, label), 0);
}

static struct bottleneck read_bottleneck(const char *text)
{
    static const char backend[] = "Cycles with backend pressure increase";
    static const char resources[] = "  Resource Pressure";
    struct bottleneck bottleneck = {scan_find(text, backend) ||
                                        scan_find(text, "No resource or data dependency"),
                                    read_percent(text, backend),
                                    read_percent(text, resources),
                                    read_percent(text, "  Data Dependencies:"),
                                    read_percent(text, "  - Register Dependencies"),
                                    .memory = read_percent(text, "  - Memory Dependencies")};
    for (const char *line = scan_next(scan_find(text, resources));
         line && text_starts_with(line, "  - "); line = scan_next(line)) {
        const char *at = scan_after(line, "- ");
        struct unit_use *unit = APPEND(bottleneck.units, bottleneck.unit_count);
        unit->name = scan_word(&at);
        unit->amount = scan_number(&at);
    }
    read_chain(text, &bottleneck);
    return bottleneck;
}

/* A row such as `D==eeE--R`. What an instruction skips takes no time. */
static struct timeline_row read_timeline_row(const char *line)
{
    const char *at = line;
    double pass = scan_number(&at), instruction = scan_number(&at);
    size_t label = strcspn(line, " \n");
    const char *start = line + (label < TIMELINE_COLUMN ? TIMELINE_COLUMN : label + 1);
    size_t dispatched = strspn(start, " .");
    at = start + dispatched + (start[dispatched] == 'D');
    bool executes = *at && strchr("=eE", *at);
    at += strspn(at, "=");
    size_t issued = executes ? (size_t)(at - start) : dispatched;
    at += strspn(at, "e");
    size_t executed = executes ? (size_t)(at - start) : dispatched;
    at += strspn(at, "E-");
    return (struct timeline_row){pass,
                                 instruction,
                                 (double)dispatched,
                                 (double)issued,
                                 (double)executed,
                                 *at == 'R' ? (double)(at - start) : NAN,
                                 NAN};
}

static void read_timeline(const char *text, struct simulation *simulation)
{
    const char *view = scan_find(text, "Timeline view:");
    simulation->has_timeline = view;
    for (const char *line = scan_find(view, "[0,0]");
         line && line[0] == '[' && strcspn(line, "\n") > TIMELINE_COLUMN; line = scan_next(line))
        *APPEND(simulation->timeline, simulation->timeline_length) = read_timeline_row(line);
}

struct simulation mca_report_read(const char *text)
{
    struct simulation simulation = {
        .totals = read_totals(text),
        .bottleneck = read_bottleneck(text),
        .buffers = read_buffers(text),
        .reorder_buffer = {.average = scan_labelled(text, "Average Used ROB Entries per cy:"),
                           .most = scan_labelled(text, "Max Used ROB Entries:"),
                           .size = scan_labelled(text, "Total ROB Entries:")},
        .dispatched = read_histogram(text, "[# dispatched]"),
        .issued = read_histogram(text, "[# issued]"),
        .retired = read_histogram(text, "[# retired]")};
    read_stalls(text, simulation.stalls);
    read_units(text, &simulation);
    read_instructions(text, &simulation);
    read_registers(text, &simulation);
    read_timeline(text, &simulation);
    return simulation;
}
