/* uop table */
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "cmd/exegesis.h"
#include "cmd/shared_options.h"
#include "results/output.h"
#include "table/clusters.h"
#include "table/diff.h"
#include "table/measure_rows.h"
#include "table/table.h"
#include "util/interruption.h"
#include "llvm/exegesis.h"
#include "llvm/opcodes.h"

static struct {
    const char *from;
    bool clusters, diff, remeasure;
} options;

static enum exit_status check_remeasuring(void)
{
    if (!options.from || options.diff)
        return usage_error("--remeasure takes one saved table, as in: uop table --from old.html "
                           "--remeasure -o new.html");
    if (form_options.ports || json_object_get(request_options.fields, "mode") ||
        form_options.opcode_names || batch_options.shard || batch_options.resume)
        return usage_error("--remeasure takes its forms and modes from the table, so leave out "
                           "--ports, --mode, --opcode-name, --shard and --resume");
    if (exegesis_is_wanted())
        return usage_error("--remeasure writes a table; export that one with --from");
    return EXIT_DONE;
}

static enum exit_status check_options(void)
{
    if (options.remeasure)
        return check_remeasuring();
    if (options.diff && (options.from || options.clusters))
        return usage_error("--diff does not go with --from or --clusters");
    bool exports = exegesis_is_wanted();
    if (exports && (options.diff || options.clusters))
        return usage_error("--format exegesis does not go with --diff or --clusters");
    if (exports && !exegesis_mode())
        return EXIT_USAGE;
    if ((options.diff || options.from) && form_options.opcode_names)
        return usage_error("--opcode-name chooses what to measure; of a saved table, choose by "
                           "pattern");
    /* An export's mode says which of the figures to write. */
    size_t mode_fields = exports && json_object_get(request_options.fields, "mode");
    if ((options.diff || options.from) &&
        ((form_options.ports && !exports) || batch_options.shard || batch_options.resume ||
         json_object_size(request_options.fields) > mode_fields))
        return usage_error("%s measures nothing, so it takes no options for measuring",
                           options.diff ? "--diff" : "--from");
    if (options.clusters && batch_options.shard)
        return usage_error("a shard's classes would not fit the others'; merge the shards, then "
                           "use --from FILE --clusters");
    return EXIT_DONE;
}

static enum exit_status write_table(struct client *client, struct rows *table,
                                    enum view_format format)
{
    if (exegesis_is_wanted())
        return exegesis_write(client, table, NULL, exegesis_mode(), output_path(&output_options));
    AUTO_VIEW struct view view = table_view(table);
    if (options.clusters)
        clusters_add(table, &view);
    return view_write(&view, format, output_path(&output_options));
}

static enum exit_status read_input(const char *path, char **patterns, struct rows *table)
{
    return output_would_replace(output_path(&output_options), path)
               ? EXIT_USAGE
               : table_load(path, patterns, table);
}

static enum exit_status show_diff(char **operands, enum view_format format)
{
    if (!operands[0] || !operands[1])
        return usage_error("give two saved tables, as in: uop table --diff old.csv new.csv");
    AUTO_ROWS struct rows a = {0}, b = {0};
    enum exit_status status = read_input(operands[0], operands + 2, &a);
    if (status == EXIT_DONE)
        status = read_input(operands[1], operands + 2, &b);
    if (status != EXIT_DONE)
        return status;
    if (!a.count && !b.count)
        return usage_error("no form of either table matches \"%s\"; " PATTERN_ADVICE, operands[2]);
    return diff_write((struct rows[]){a, b}, operands, format, output_path(&output_options));
}

/* For --resume, which never replaces a table. */
static enum exit_status keep_finished(const struct table_run *run, const char *path)
{
    if (exegesis_is_wanted())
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
    const char *path = output_path(&output_options);
    struct stat found;
    bool exists = path && stat(path, &found) == 0, exports = exegesis_is_wanted();
    if (exists && S_ISDIR(found.st_mode))
        return usage_error("cannot write %s: it is a folder", path);
    AUTO_FREE char *jobs_path =
        path && (!exists || S_ISREG(found.st_mode)) ? xasprintf("%s.jobs", path) : NULL;
    if (batch_options.resume && !jobs_path)
        return usage_error("--resume needs -o FILE, which must be a regular file");
    AUTO_TABLE_RUN struct table_run run = {
        client,        request_options.fields,
        &form_options, &batch_options,
        jobs_path,     .modes = exports ? 1U << exegesis_mode() : 0};
    enum exit_status status =
        saved ? table_run_plan_noisy(&run, saved, options.from) : table_run_plan(&run, patterns);
    if (status != EXIT_DONE)
        return status;
    if (exports && !opcodes_fetch(client))
        return EXIT_NO_DAEMON;
    if (batch_options.resume && exists && found.st_size && run.rows.count && jobs_path &&
        access(jobs_path, F_OK) < 0)
        return keep_finished(&run, path);
    return measure_and_write(&run, saved, format);
}

static enum exit_status show_saved(struct client *client, char **patterns, enum view_format format)
{
    AUTO_ROWS struct rows table = {0};
    enum exit_status status = read_input(options.from, patterns, &table);
    if (status != EXIT_DONE)
        return status;
    if (!table.count)
        return usage_error("no form of %s matches \"%s\"; " PATTERN_ADVICE, options.from,
                           patterns[0]);
    return options.remeasure ? measure_table(client, patterns, &table, format)
                             : write_table(client, &table, format);
}

static enum exit_status run_table(struct client *client, char **operands)
{
    enum view_format format = VIEW_TEXT;
    enum exit_status status =
        exegesis_is_wanted() ? EXIT_DONE : view_choose_format(&output_options, &format);
    if (status == EXIT_DONE)
        status = check_options();
    if (status != EXIT_DONE)
        return status;
    if (options.diff)
        return show_diff(operands, format);
    status = options.from ? show_saved(client, operands, format)
                          : measure_table(client, operands, NULL, format);
    interruption_deliver();
    return status;
}

const struct command table_command = {
    .name = "table",
    .summary = "measure the latency, throughput and ports of many forms",
    .usage =
        "Usage: uop table [OPTION]... [PATTERN]...\n"
        "       uop table --from FILE [OPTION]... [PATTERN]...\n"
        "       uop table --diff A B [OPTION]... [PATTERN]...\n"
        "Measure the latency and throughput of the instruction forms that match, or of all forms.\n"
        "A PATTERN is a mnemonic, a form, an extension or a glob. With -o FILE, running the same\n"
        "command again resumes an interrupted run. A table that is saved as jsonl, csv or html\n"
        "can be read again.\n",
    .examples = "Exit status: 0 success, 1 a form failed, 2 a mistake in the command, 3 no daemon\n"
                "answered or it refused.\n"
                "Examples: uop table 'vpadd* ymm*' --ports\n"
                "          uop table -o zen5.html\n"
                "          uop table --from zen5.html --clusters -o classes.csv\n"
                "          uop table --diff zen4.csv zen5.html\n",
    .options = OPTIONS(
        PORTS_OPTION, MODE_OPTION("latency|inverse_throughput", "measure only one of the two"),
        OPCODE_OPTION,
        {"--clusters", "group the forms that behave alike", set_flag, .target = &options.clusters},
        {"--from FILE", "show a saved table, and measure nothing", set_text,
         .target = &options.from},
        {"--remeasure", "with --from, first measure the noisy rows again", set_flag,
         .target = &options.remeasure},
        {"--diff", "show what differs between two saved tables", set_flag, .target = &options.diff},
        OUTPUT_OPTION("write to this file in place of standard output"),
        FORMAT_OPTION("text|csv|jsonl|html|exegesis",
                      "choose the format (default: text, or with -o the file's ending, or else "
                      "jsonl). An exegesis file (.yaml) holds one mode, which is latency unless "
                      "you give --mode or --ports"),
        SHARD_OPTION, RESUME_OPTION, MIX_CPUS_OPTION("allow resuming on another kind of CPU"),
        BUDGET_OPTION("spend at most N milliseconds on each form and mode (default: 1000)"),
        CORE_OPTION, LABEL_OPTION),
    .groups = {&request_group},
    .unlisted_group = &request_group,
    .max_operands = ANY_NUMBER,
    .run = run_table,
};
