/* uop doctor */
#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"
#include "cmd/commands.h"
#include "util/print.h"

/* Not by print_line, which would cut a long command short. */
static void print_fix(const char *fix)
{
    AUTO_FREE char *line = xstrdup(fix);
    text_make_printable(line);
    printf("    %s\n", line);
}

static void print_checks(const json_t *checks)
{
    size_t i, warnings = 0;
    json_t *check;
    json_array_foreach (checks, i, check) {
        print_line("%-8s %-13s %s", json_text(check, "status", ""), json_text(check, "name", ""),
                   json_text(check, "detail", ""));
        const char *fix = json_text(check, "fix", NULL);
        if (fix) {
            print_fix(fix);
            warnings++;
        }
    }
    if (!warnings)
        return;
    print_blank();
    print_line("Under each warning is its fix, for root on the daemon's machine. Commands last "
               "until the next boot.");
}

enum exit_status command_doctor(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *report = client_get(client, "/v1/doctor");
    if (!report)
        return EXIT_NO_DAEMON;
    if (client->arguments->json)
        print_json(report);
    else
        print_checks(json_object_get(report, "checks"));
    return EXIT_DONE;
}
