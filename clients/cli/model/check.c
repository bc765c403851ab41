#include "model/check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/disagreement.h"
#include "base/memory.h"
#include "batch/run.h"
#include "model/reduction.h"
#include "render/canvas.h"
#include "util/figures.h"
#include "util/interruption.h"
#include "util/print.h"

enum {
    /* Many blocks come down to the same few instructions, so more are kept than are shown. */
    SPARE_FACTOR = 4
};

struct bad_block {
    double error;
    json_t *job;
};

struct check {
    double *errors; /* of each trusted block, as a share of its measured cycles */
    size_t count, total, unpredicted;
    struct bad_block *worst; /* in falling order */
    size_t worst_count, worst_capacity;
    json_t *model;
};

static void keep_if_bad(struct check *check, const json_t *job, double error)
{
    size_t place = check->worst_count;
    while (place && check->worst[place - 1].error < error)
        place--;
    if (error <= TOLERATED_SHARE || place == check->worst_capacity)
        return;
    if (check->worst_count == check->worst_capacity)
        json_decref(check->worst[--check->worst_count].job);
    memmove(&check->worst[place + 1], &check->worst[place],
            (check->worst_count++ - place) * sizeof *check->worst);
    check->worst[place] = (struct bad_block){error, json_deep_copy(job)};
}

static void visit(const json_t *job, void *context)
{
    struct check *check = context;
    const json_t *result = json_object_get(job, "result");
    json_t *prediction = json_object_get(result, "prediction");
    double error = prediction_error(result);
    check->total++;
    if (isnan(error))
        return;
    *APPEND(check->errors, check->count) = error;
    check->unpredicted += !json_is_object(prediction);
    if (!check->model)
        check->model = json_incref(json_object_get(prediction, "model"));
    keep_if_bad(check, job, error);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static json_t *summarise(struct check *check)
{
    double sum = 0, within = 0, count = (double)check->count;
    qsort(check->errors, check->count, sizeof *check->errors, by_value);
    for (size_t i = 0; i < check->count; i++) {
        sum += check->errors[i];
        within += check->errors[i] <= TOLERATED_SHARE;
    }
    double median = (check->errors[(check->count - 1) / 2] + check->errors[check->count / 2]) / 2;
    return json_pack("{sO? si si si so so so}", "model", check->model, "blocks", (int)check->total,
                     "compared", (int)check->count, "unpredicted", (int)check->unpredicted, "mean",
                     json_figure(sum / count), "median", json_figure(median), "within_10_percent",
                     json_figure(within / count));
}

static json_t *reduce_worst(struct client *client, const struct check *check, size_t count)
{
    json_t *cases = json_array();
    AUTO_JSON json_t *seen = json_object();
    for (size_t i = 0; i < check->worst_count && json_array_size(cases) < count; i++) {
        AUTO_JSON json_t *reduced = reduce_block(client, check->worst[i].job);
        const char *forms = json_text(reduced, "forms", "");
        if (!json_object_get(seen, forms))
            json_array_append(cases, reduced);
        json_object_set_new(seen, forms, json_true());
        json_object_del(reduced, "forms");
    }
    return cases;
}

json_t *model_check(struct client *client, struct request_spool *spool, size_t worst_count,
                    enum exit_status *status)
{
    struct check check = {.worst_capacity = SPARE_FACTOR * worst_count};
    check.worst = xcalloc(check.worst_capacity + 1, sizeof *check.worst);
    *status = batch_visit(client, spool, visit, &check);
    interruption_deliver();
    json_t *report = NULL;
    if (*status <= EXIT_JOB_FAILED && check.count) {
        report = summarise(&check);
        json_object_set_new(report, "worst", reduce_worst(client, &check, worst_count));
        *status = EXIT_DONE;
    } else if (*status <= EXIT_JOB_FAILED) {
        log_error("no block gave a trusted measurement; 'uop batch' shows why");
        *status = EXIT_JOB_FAILED;
    }
    for (size_t i = 0; i < check.worst_count; i++)
        json_decref(check.worst[i].job);
    free(check.worst);
    free(check.errors);
    json_decref(check.model);
    return report;
}

static void print_case(const json_t *item)
{
    const json_t *instructions = json_object_get(item, "instructions");
    AUTO_FREE char *title =
        json_is_number(json_object_get(item, "predicted"))
            ? xasprintf("Measured %.2f, predicted %.2f", number_in(item, "measured"),
                        number_in(item, "predicted"))
            : xasprintf("Measured %.2f, not predicted", number_in(item, "measured"));
    AUTO_FREE char *note =
        xasprintf("%zu of the %.0f instructions of block %.0f", json_array_size(instructions),
                  number_in(item, "length"), number_in(item, "index"));
    canvas_heading(title, note);
    for (size_t i = 0; i < json_array_size(instructions); i++)
        print_line("  %s", json_string_value(json_array_get(instructions, i)));
    canvas_prose(2, "%s", json_text(item, "explanation", ""));
}

void print_model_check(const json_t *report)
{
    const json_t *model = json_object_get(report, "model");
    canvas_prose(0, "%s's model of %s, against the trusted measurements of %.0f of %.0f blocks:",
                 has_text(model, "engine", "llvm") ? "LLVM" : "uopd",
                 json_text(model, "cpu", "this CPU"), number_in(report, "compared"),
                 number_in(report, "blocks"));
    canvas_prose(0, "mean error %.1f%%, median %.1f%%, and %.1f%% within 10%%",
                 100 * number_in(report, "mean"), 100 * number_in(report, "median"),
                 100 * number_in(report, "within_10_percent"));
    if (number_in(report, "unpredicted"))
        canvas_prose(0, "%.0f could not be predicted, and count as 100%% off.",
                     number_in(report, "unpredicted"));
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(report, "worst"), i, item)
        print_case(item);
}
