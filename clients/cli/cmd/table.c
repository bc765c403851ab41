/* uop table */
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "cmd/commands.h"
#include "results/output.h"
#include "table/clusters.h"
#include "table/diff.h"
#include "table/measure_rows.h"
#include "table/table.h"
#include "util/interruption.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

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

static enum exit_status write_table(struct client *client, struct rows *table,
                                    enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    if (exegesis_is_wanted(arguments))
        return exegesis_write(client, table, NULL);
    AUTO_VIEW struct view view = table_view(table);
    if (arguments->clusters)
        clusters_add(table, &view);
    return view_write(&view, format, output_path(arguments));
}

static enum exit_status read_input(const struct arguments *arguments, const char *path,
                                   char **patterns, struct rows *table)
{
    return output_would_replace(output_path(arguments), path) ? EXIT_USAGE
                                                              : table_load(path, patterns, table);
}

static enum exit_status show_diff(const struct arguments *arguments, char **operands,
                                  enum view_format format)
{
    if (!operands[0] || !operands[1])
        return usage_error("give two saved tables, as in: uop table --diff old.csv new.csv");
    AUTO_ROWS struct rows a = {0}, b = {0};
    enum exit_status status = read_input(arguments, operands[0], operands + 2, &a);
    if (status == EXIT_DONE)
        status = read_input(arguments, operands[1], operands + 2, &b);
    if (status != EXIT_DONE)
        return status;
    if (!a.count && !b.count)
        return usage_error("no form of either table matches \"%s\"; " PATTERN_ADVICE, operands[2]);
    return diff_write((struct rows[]){a, b}, operands, format, output_path(arguments));
}

/* For --resume, which never replaces a table. */
static enum exit_status keep_finished(const struct table_run *run, const char *path)
{
    if (exegesis_is_wanted(run->client->arguments))
        return usage_error(
            "%s is finished, but an exegesis file does not record which run made it; "
            "remove it, or leave out --resume",
            path);
    AUTO_ROWS struct rows table = {0};
    enum exit_status status = table_load(path, (char *[]){NULL}, &table);
    if (status != EXIT_DONE)
        return status;
    if (table.count != run->rows.count || !shard_equals(&table.items[0].shard, &run->shard))
        return usage_error("%s holds a table of other forms or options; remove it to start over, "
                           "or write elsewhere",
                           path);
    log_info("%s is finished already", path);
    return EXIT_DONE;
}

/* The batch's file goes only once the table is safely written. */
static enum exit_status measure_and_write(struct table_run *run, struct rows *saved,
                                          enum view_format format)
{
    enum exit_status status = table_run_measure(run);
    if (run->jobs_left && (run->jobs_path || (!saved && !run->rows.count)))
        return status;
    if (saved)
        table_run_replace_noisy(run, saved);
    enum exit_status written = write_table(run->client, saved ? saved : &run->rows, format);
    if (run->jobs_path && written == EXIT_DONE)
        unlink(run->jobs_path);
    else if (run->jobs_path)
        log_info("the results are kept in %s, for the same command to use", run->jobs_path);
    return written == EXIT_DONE ? status : written;
}

/* Of the forms that match, or else of the noisy rows of a saved table. */
static enum exit_status measure_table(struct client *client, char **patterns, struct rows *saved,
                                      enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    const char *path = output_path(arguments);
    struct stat found;
    bool exists = path && stat(path, &found) == 0, exports = exegesis_is_wanted(arguments);
    if (exists && S_ISDIR(found.st_mode))
        return usage_error("cannot write %s: it is a folder", path);
    AUTO_FREE char *jobs_path =
        path && (!exists || S_ISREG(found.st_mode)) ? xasprintf("%s.jobs", path) : NULL;
    if (arguments->resume && !jobs_path)
        return usage_error("--resume needs -o FILE, which must be a regular file");
    AUTO_TABLE_RUN struct table_run run = {client, arguments->fields, jobs_path,
                                           .modes = exports ? 1U << exegesis_mode(arguments) : 0};
    enum exit_status status =
        saved ? table_run_plan_noisy(&run, saved, arguments->from) : table_run_plan(&run, patterns);
    if (status != EXIT_DONE)
        return status;
    if (exports && !opcodes_fetch(client))
        return EXIT_NO_DAEMON;
    if (arguments->resume && exists && found.st_size && run.rows.count && jobs_path &&
        access(jobs_path, F_OK) < 0)
        return keep_finished(&run, path);
    return measure_and_write(&run, saved, format);
}

static enum exit_status show_saved(struct client *client, char **patterns, enum view_format format)
{
    const struct arguments *arguments = client->arguments;
    AUTO_ROWS struct rows table = {0};
    enum exit_status status = read_input(arguments, arguments->from, patterns, &table);
    if (status != EXIT_DONE)
        return status;
    if (!table.count)
        return usage_error("no form of %s matches \"%s\"; " PATTERN_ADVICE, arguments->from,
                           patterns[0]);
    return arguments->remeasure ? measure_table(client, patterns, &table, format)
                                : write_table(client, &table, format);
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
