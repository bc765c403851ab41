/* uop table */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "batch/result_writer.h"
#include "cmd/commands.h"
#include "table/clusters.h"
#include "table/diff.h"
#include "table/measure_rows.h"
#include "table/remeasure.h"
#include "table/rows.h"
#include "table/saved.h"
#include "util/interruption.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

#define AUTO_VIEW __attribute__((cleanup(view_free)))

static enum exit_status check_remeasuring(const struct arguments *arguments)
{
    if (!arguments->from || arguments->diff)
        return usage_error("--remeasure takes one saved table, as in: uop table --from old.html "
                           "--remeasure -o new.html");
    if (arguments->ports || json_object_get(arguments->fields, "mode") || arguments->opcode_names ||
        arguments->given[OPTIONS_BATCH_RUN])
        return usage_error("--remeasure takes its forms and modes from the table, so leave out "
                           "--ports, --mode, --opcode-name, --shard and --resume");
    if (exegesis_is_wanted(arguments))
        return usage_error("--remeasure writes a table; export that one with --from");
    return EXIT_DONE;
}

static enum exit_status check_options(const struct arguments *arguments)
{
    if (arguments->remeasure)
        return check_remeasuring(arguments);
    if (arguments->diff && (arguments->from || arguments->clusters))
        return usage_error("--diff does not go with --from or --clusters");
    bool exports = exegesis_is_wanted(arguments);
    if (exports && (arguments->diff || arguments->clusters))
        return usage_error("--format exegesis does not go with --diff or --clusters");
    if (exports && !exegesis_mode(arguments))
        return EXIT_USAGE;
    if ((arguments->diff || arguments->from) && arguments->opcode_names)
        return usage_error("--opcode-name chooses what to measure; of a saved table, choose by "
                           "pattern");
    /* An export's mode says which of the figures to write. */
    size_t mode_fields = exports && json_object_get(arguments->fields, "mode");
    if ((arguments->diff || arguments->from) &&
        ((arguments->ports && !exports) || arguments->given[OPTIONS_BATCH_RUN] ||
         json_object_size(arguments->fields) > mode_fields))
        return usage_error("%s measures nothing, so it takes no options for measuring",
                           arguments->diff ? "--diff" : "--from");
    if (arguments->clusters && arguments->shard)
        return usage_error("a shard's classes would not fit the others'; merge the shards, then "
                           "use --from FILE --clusters");
    return EXIT_DONE;
}

/* Takes the rows over. */
static enum exit_status show_rows(struct client *client, json_t *rows, enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    AUTO_VIEW struct view view = view_of_table(rows);
    if (exegesis_is_wanted(arguments))
        return exegesis_write(client, rows);
    if (arguments->clusters)
        clusters_add(&view);
    return view_write(&view, format, report_path(arguments));
}

static enum exit_status read_input(const struct arguments *arguments, const char *path,
                                   char **patterns, json_t **rows)
{
    return report_would_replace(report_path(arguments), path) ? EXIT_USAGE
                                                              : saved_read(path, patterns, rows);
}

static enum exit_status show_diff(const struct arguments *arguments, char **operands,
                                  enum view_format format)
{
    if (!operands[0] || !operands[1])
        return usage_error("give two saved tables, as in: uop table --diff old.csv new.csv");
    AUTO_JSON json_t *a = NULL, *b = NULL;
    enum exit_status status = read_input(arguments, operands[0], operands + 2, &a);
    if (status == EXIT_DONE)
        status = read_input(arguments, operands[1], operands + 2, &b);
    if (status != EXIT_DONE)
        return status;
    if (!json_array_size(a) && !json_array_size(b))
        return usage_error("no form of either table matches \"%s\"; " PATTERN_ADVICE, operands[2]);
    AUTO_VIEW struct view view = diff_view((json_t *[]){a, b}, operands);
    return view_write(&view, format, report_path(arguments));
}

/* For --resume, which never replaces a table. */
static enum exit_status keep_finished(const struct table_run *table_run, const char *path)
{
    if (table_run->only_mode)
        return usage_error("%s is finished, and an exegesis file does not say of which run; remove "
                           "it, or leave out --resume",
                           path);
    AUTO_JSON json_t *rows = NULL, *run = run_view(&table_run->run);
    enum exit_status status = saved_read(path, (char *[]){NULL}, &rows);
    if (status != EXIT_DONE)
        return status;
    if (json_array_size(rows) != run_size(&table_run->run) ||
        !json_equal(json_object_get(json_array_get(rows, 0), "run"), run))
        return usage_error("%s holds a table of other forms or options; remove it to start over, "
                           "or write elsewhere",
                           path);
    log_info("%s is finished already", path);
    return EXIT_DONE;
}

/* The batch's file goes only once the table is safely written. */
static enum exit_status measure_rows(struct table_run *table_run, enum view_format format)
{
    enum exit_status status = table_run_run(table_run);
    if (table_run->jobs_left && table_run->jobs_path)
        return status;
    AUTO_JSON json_t *rows =
        (table_run->earlier ? remeasure_merge : table_run_finished_rows)(table_run);
    if (table_run->jobs_left && !json_array_size(rows))
        return status;
    enum exit_status shown = show_rows(table_run->client, TAKE(rows), format);
    const char *kept = table_run->jobs_path;
    if (kept && shown == EXIT_DONE)
        unlink(kept);
    else if (kept)
        log_info("the results are kept in %s, for the same command to use", kept);
    return shown == EXIT_DONE ? status : shown;
}

/* Of the forms that match, or else of the noisy rows of `earlier`. */
static enum exit_status measure_table(struct client *client, char **patterns, json_t *earlier,
                                      enum view_format format)
{
    const char *path = report_path(client->arguments);
    struct stat found;
    bool exists = path && stat(path, &found) == 0;
    if (exists && S_ISDIR(found.st_mode))
        return usage_error("cannot write %s: it is a folder", path);
    AUTO_FREE char *jobs_path =
        path && (!exists || S_ISREG(found.st_mode)) ? xasprintf("%s.jobs", path) : NULL;
    if (client->arguments->resume && !jobs_path)
        return usage_error("--resume needs -o FILE, which must be a regular file");
    __attribute__((cleanup(table_run_free))) struct table_run table_run = {client,
                                                                           .jobs_path = jobs_path};
    if (exegesis_is_wanted(client->arguments))
        table_run.only_mode = exegesis_mode(client->arguments);
    enum exit_status status =
        earlier ? remeasure_plan(&table_run, earlier) : table_run_plan(&table_run, patterns);
    if (status != EXIT_DONE)
        return status;
    if (table_run.only_mode && !opcodes_fetch(client))
        return EXIT_NO_DAEMON;
    if (client->arguments->resume && exists && found.st_size && run_size(&table_run.run) &&
        jobs_path && access(jobs_path, F_OK) < 0)
        return keep_finished(&table_run, path);
    return measure_rows(&table_run, format);
}

static enum exit_status show_saved(struct client *client, char **patterns, enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    AUTO_JSON json_t *rows = NULL;
    enum exit_status status = read_input(arguments, arguments->from, patterns, &rows);
    if (status == EXIT_DONE && !json_array_size(rows))
        return usage_error("no form of %s matches \"%s\"; " PATTERN_ADVICE, arguments->from,
                           patterns[0]);
    if (status != EXIT_DONE)
        return status;
    return arguments->remeasure ? measure_table(client, patterns, rows, format)
                                : show_rows(client, TAKE(rows), format);
}

enum exit_status command_table(struct client *client, char **operands)
{
    const struct arguments *arguments = client->arguments;
    enum view_format format = VIEW_TEXT;
    enum exit_status status =
        exegesis_is_wanted(arguments) ? EXIT_DONE : view_choose_format(arguments, &format);
    if (status == EXIT_DONE)
        status = check_options(arguments);
    if (status != EXIT_DONE)
        return status;
    if (arguments->diff)
        return show_diff(arguments, operands, format);
    status = arguments->from ? show_saved(client, operands, format)
                             : measure_table(client, operands, NULL, format);
    interruption_deliver();
    return status;
}
