/* uop doctor */
#include "cmd/doctor_counters.h"
#include "cmd/shared_options.h"
#include "util/print.h"

static bool tests_counters;

static void print_checks(const json_t *checkup)
{
    size_t i, warnings = 0;
    json_t *check;
    json_array_foreach (json_object_get(checkup, "checks"), i, check) {
        print_line("%-8s %-13s %s", json_text(check, "status", ""), json_text(check, "name", ""),
                   json_text(check, "detail", ""));
        const char *fix = json_text(check, "fix", NULL);
        if (fix) {
            print_line("    %s", fix);
            warnings++;
        }
    }
    if (!warnings)
        return;
    print_blank();
    print_line("Under each warning is its fix. Run it as root on the daemon's machine. A command's "
               "effect lasts until the next boot.");
}

static enum exit_status run_doctor(struct client *client, char **operands)
{
    (void)operands;
    AUTO_JSON json_t *checkup = client_get(client, "/v1/doctor");
    return checkup && tests_counters ? report_counters(client, checkup, output_options.json)
                                     : client_show(client, TAKE(checkup), print_checks);
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "check the machine for sources of noise, and suggest fixes",
    .usage =
        "Usage: uop doctor [--counters]\n"
        "Check the daemon's machine: counters, the NMI watchdog, governor, turbo, SMT siblings,\n"
        "isolation, interrupts, store bypass, the hypervisor, and the noise on each measuring\n"
        "core. Each warning comes with its fix. The check changes nothing, and exits with\n"
        "status 0 even if it warns.\n",
    .examples = "Example: uop --local doctor\n",
    .options =
        OPTIONS({"--counters",
                 "also test the mapping's counters, and compare them with the timer and with "
                 "llvm-exegesis. The report is fit to attach to a bug, and --json adds the "
                 "readings. The exit status is 1 if it finds a problem, or no PMU",
                 set_flag, .target = &tests_counters}),
    .run = run_doctor,
};
