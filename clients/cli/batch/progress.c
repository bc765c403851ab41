#include "batch/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "util/print.h"

enum {
    BAR_WIDTH = 20
};

static size_t count_of(const json_t *batch, const char *key)
{
    return (size_t)number_in(batch, key);
}

static double seconds_since(int64_t start_ns)
{
    return (double)(clock_now_ns() - start_ns) / NS_PER_SECOND;
}

static bool can_redraw(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

struct progress progress_start(const json_t *batch, size_t total)
{
    return (struct progress){clock_now_ns(), total - count_of(batch, "total"),
                             count_of(batch, "finished"), can_redraw()};
}

static void add_time_left(struct buffer *line, const struct progress *progress, size_t finished,
                          size_t total)
{
    if (finished <= progress->head_start)
        return;
    double pace = seconds_since(progress->start_ns) / (double)(finished - progress->head_start);
    long left = (long)(pace * (double)(total - finished)) + 1;
    if (left >= 3600)
        buffer_printf(line, ", %ld:%02ld:%02ld left", left / 3600, left / 60 % 60, left % 60);
    else
        buffer_printf(line, ", %ld:%02ld left", left / 60, left % 60);
}

static void add_bar(struct buffer *line, size_t finished, size_t total)
{
    for (size_t i = 0; i < BAR_WIDTH; i++)
        buffer_append(line, (i + 1) * total <= finished * BAR_WIDTH ? "#" : "-", 1);
}

/* A line that wrapped could not be drawn over. */
static void redraw(const char *line)
{
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K\r", window.ws_col ? window.ws_col - 1 : 79, line);
}

void progress_draw(const struct progress *progress, const json_t *batch)
{
    if (!progress->is_terminal)
        return;
    size_t finished = count_of(batch, "finished"), total = count_of(batch, "total");
    AUTO_BUFFER struct buffer line = {0};
    add_bar(&line, finished, total);
    buffer_printf(&line, " %zu/%zu", finished + progress->outside, total + progress->outside);
    add_time_left(&line, progress, finished, total);
    if (count_of(batch, "retrying"))
        buffer_printf(&line, ", %zu to retry", count_of(batch, "retrying"));
    redraw(line.data);
}

void progress_draw_job(const json_t *job)
{
    const json_t *progress = json_object_get(job, "progress");
    AUTO_BUFFER struct buffer line = {0};
    if (json_is_object(progress)) {
        add_bar(&line, count_of(progress, "done"), count_of(progress, "total"));
        buffer_printf(&line, " %s %zu/%zu", json_text(progress, "step", ""),
                      count_of(progress, "done"), count_of(progress, "total"));
        text_make_printable(line.data);
    }
    if (can_redraw())
        redraw(buffer_text(&line));
}

void progress_erase(const struct progress *progress)
{
    if (progress->is_terminal)
        fputs("\r\033[K", stderr);
}

void progress_summarise(const size_t endings[ENDING_COUNT], int64_t start_ns)
{
    size_t total = 0;
    for (size_t i = 0; i < ENDING_COUNT; i++)
        total += endings[i];
    fprintf(stderr, "%zu item%s in %.1f s: ", total, total == 1 ? "" : "s",
            seconds_since(start_ns));
    if (endings[ENDING_PREDICTED])
        fprintf(stderr, "%zu predicted, ", endings[ENDING_PREDICTED]);
    if (!endings[ENDING_PREDICTED] || endings[ENDING_TRUSTED] || endings[ENDING_NOISY])
        fprintf(stderr, "%zu trusted, %zu noisy, ", endings[ENDING_TRUSTED], endings[ENDING_NOISY]);
    fprintf(stderr, "%zu failed", endings[ENDING_FAILED]);
    if (endings[ENDING_CANCELLED])
        fprintf(stderr, ", %zu cancelled", endings[ENDING_CANCELLED]);
    fputc('\n', stderr);
}
