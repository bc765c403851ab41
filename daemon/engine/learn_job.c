#include "engine/learn_job.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "config.h"
#include "engine/retry.h"
#include "learn/learn.h"
#include "model/model_writer.h"

enum {
    /* So many experiments in a row that each met noise for their whole budget end the job. */
    MOST_NOISY_IN_A_ROW = 60,
    JOURNAL_SECONDS = 24 * 3600,
};

struct learn_job {
    const struct task *task;
    unsigned noisy_in_a_row;
    bool is_counted;
};

static bool ends_job(const struct failure *failure)
{
    return outcome_was_cut_short(&(struct outcome){.failure = *failure}) ||
           strcmp(failure->error.code, "internal_error") == 0;
}

/* As a batch's item does, it makes short attempts until one meets a quiet core. */
static bool take_reading(const struct task *task, const struct program *program,
                         const struct request *request, struct reading *best,
                         struct failure *failure)
{
    struct measurer *measurer = task->measurer;
    struct retry retry = {0};
    for (bool goes_on = true; goes_on;) {
        AUTO_READING struct reading reading = {0};
        struct run_options options = {program, request, task->mapping,
                                      request->repetition == REPETITION_DUPLICATE,
                                      .patience_ms = retry_patience_ms(&retry, request->budget_ms)};
        measurer->stretch = retry_stretch(&retry, request->budget_ms);
        int64_t before_ns = measurer->link.core_ns;
        if (!run_measure(measurer, &options, &reading, failure))
            return false;
        struct outcome attempt = {true, .core_ms = (measurer->link.core_ns - before_ns) / NS_PER_MS,
                                  .result = reading.result};
        goes_on = retry_record(&retry, &(struct noise_account){0}, request->budget_ms, &attempt);
        reading_keep_best(best, &reading);
    }
    return true;
}

static enum experiment_outcome time_experiment(void *context, const struct experiment *experiment,
                                               double *cycles)
{
    struct learn_job *job = context;
    struct outcome *outcome = job->task->outcome;
    struct request request = {.budget_ms = job->task->request->budget_ms,
                              .unroll = experiment->unroll,
                              .repetition =
                                  experiment->is_straight ? REPETITION_DUPLICATE : REPETITION_LOOP};
    __attribute__((cleanup(program_free))) struct program program = {0};
    AUTO_READING struct reading reading = {0};
    struct failure failure = {0};
    if (!program_of_experiment(&program, experiment, &request, &failure.error) ||
        !take_reading(job->task, &program, &request, &reading, &failure)) {
        if (!ends_job(&failure))
            return EXPERIMENT_FAILED;
        outcome->failure.error = failure.error;
        return EXPERIMENT_STOPPED;
    }
    *cycles = reading.result.cycles.value;
    job->is_counted |= reading.result.cycles_counted;
    job->noisy_in_a_row = reading.result.doubt == DOUBT_DISTURBED ? job->noisy_in_a_row + 1 : 0;
    if (job->noisy_in_a_row < MOST_NOISY_IN_A_ROW)
        return reading.result.doubt == DOUBT_NONE ? EXPERIMENT_TRUSTED : EXPERIMENT_DOUBTED;
    error_set(&outcome->failure.error, "core_disturbed",
              "the core is never quiet; learning goes on from here when you start it again");
    return EXPERIMENT_STOPPED;
}

static void report(void *context, const char *step, size_t done, size_t total)
{
    const struct learn_job *job = context;
    progress_set(job->task->measurer->progress, step, done, total);
}

/* Gives -1 where there can be none, as when another job is learning on this core. */
static int open_journal(const struct measurer *measurer, const char *name)
{
    AUTO_CLOSE int fd =
        openat(measurer->shared->state_folder, name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct stat status;
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) < 0 || fstat(fd, &status) < 0 ||
        (status.st_mtime < time(NULL) - JOURNAL_SECONDS && ftruncate(fd, 0) < 0))
        return -1;
    return fd_take(&fd);
}

static char *name_model(const struct task *task)
{
    const struct cpu_identity *cpu = &task->outcome->origin.identity;
    if (task->request->model_name || task->mapping)
        return xstrdup(task->request->model_name ? task->request->model_name : task->mapping->name);
    return xasprintf("x86-%x-%x%s%s", cpu->family, cpu->model, cpu->core_type ? "-" : "",
                     cpu->core_type ? core_type_name(cpu->core_type) : "");
}

static void describe(const struct learn_job *job, int64_t start_ns, struct model_origin *origin)
{
    char date[sizeof "2000-01-01"];
    strftime(date, sizeof date, "%F", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    origin->cpu = xstrdup(job->task->outcome->origin.identity.name);
    origin->date = xstrdup(date);
    origin->version = xstrdup(PACKAGE_VERSION);
    origin->method = xstrdup(job->is_counted ? "cycles from a counter" : "cycles from the timer");
    origin->seconds = (clock_now_ns() - start_ns) / NS_PER_SECOND;
}

bool learn_job_run(const struct task *task)
{
    struct measurer *measurer = task->measurer;
    struct outcome *outcome = task->outcome;
    const struct cpu_identity *cpu = &outcome->origin.identity;
    int64_t start_ns = clock_now_ns();
    AUTO_FREE char *journal_name = xasprintf("learning-%x-%x-%x-core%d.journal", cpu->family,
                                             cpu->model, cpu->stepping, measurer->core->number);
    AUTO_CLOSE int journal = open_journal(measurer, journal_name);
    struct learn_job job = {.task = task};
    struct learning learning = {time_experiment,
                                report,
                                &job,
                                measurer->shared->assembler,
                                task->mapping ? &task->mapping->ports : NULL,
                                task->request->mnemonics,
                                task->request->mnemonic_count,
                                journal};
    AUTO_MODEL struct model model = {0};
    if (!task_await_calibration(task))
        return false;
    measurer->is_item = true; /* so that single jobs go first */
    if (!learn_model(&learning, &model, &outcome->failure.error))
        return false;
    describe(&job, start_ns, &model.origin);
    struct learnt_model *learnt = outcome->learnt = xcalloc(1, sizeof *learnt);
    *learnt = (struct learnt_model){
        name_model(task), .form_count = model.form_count, .class_count = model.class_count,
        .experiments = model.origin.experiments, .seconds = model.origin.seconds};
    model_write(&model, learnt->name, cpu, &learnt->text);
    if (journal >= 0)
        unlinkat(measurer->shared->state_folder, journal_name, 0);
    return true;
}
