/* uop doctor */
#include "cmd/shared_options.h"
#include "util/print.h"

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
    return client_show(client, client_get(client, "/v1/doctor"), print_checks);
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "check the machine for sources of noise, and suggest fixes",
    .usage =
        "Usage: uop doctor\n"
        "Check the daemon's machine: counters, the NMI watchdog, governor, turbo, SMT siblings,\n"
        "isolation, interrupts, store bypass, the hypervisor, and the noise on each measuring\n"
        "core. Each warning comes with its fix. The check changes nothing, and exits with\n"
        "status 0 even if it warns.\n",
    .examples = "Example: uop --local doctor\n",
    .run = run_doctor,
};
