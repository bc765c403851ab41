#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/memory.h"
#include "config.h"
#include "host/topology.h"
#include "worker/tcp.h"

static const char help[] =
    "Usage: uopd [OPTION]...\n"
    "       uopd --check [OPTION]... [FILE]...\n"
    "       uopd --recover [OPTION]...\n"
    "Measure assembly snippets on pinned cores, for clients of a Unix socket or of TCP.\n"
    "\n"
    "  --config FILE         the settings, which these options override\n"
    "                        (" DEFAULT_SETTINGS ", if it exists)\n"
    "  --socket PATH         where to listen (" DEFAULT_SOCKET ")\n"
    "  --socket-group GROUP  who may connect, besides the owner (uopd, if that user exists)\n"
    "  --listen HOST:PORT    serve TCP too, to holders of a token; port 0 picks a free one\n"
    "  --tls-cert FILE       the certificate chain and the private key for TCP, in PEM;\n"
    "  --tls-key FILE        needed for any address but a loopback one\n"
    "  --conf-dir DIR        read mappings here, in place of the default folders; repeatable\n"
    "                        (" SHIPPED_CONF_DIR ", then " LOCAL_CONF_DIR ")\n"
    "  --state-dir DIR       the daemon's own folder (" DEFAULT_STATE_DIR ")\n"
    "  --cores LIST          the cores that measure, such as 2,4-7 (one thread of each\n"
    "                        physical core but the first)\n"
    "  --check               check the settings and the mappings; or each FILE, as if it\n"
    "                        were among the mappings\n"
    "  --recover             rebuild a damaged store from what can still be read; stop the\n"
    "                        daemon first\n"
    "  --quiet               log only warnings and errors\n"
    "  --help, --version\n"
    "\n"
    "uopd stays in the foreground. SIGHUP reloads the mappings and the TLS files.\n"
    "SIGTERM stops it.\n"
    "Example: uopd --socket /tmp/uopd.sock --state-dir /tmp/uopd --cores 1\n";

static _Noreturn void exit_with_hint(void)
{
    fputs("Try 'uopd --help'.\n", stderr);
    exit(2);
}

static void apply(struct options *options, int option, const char *value)
{
    struct settings *settings = &options->settings;
    switch (option) {
    case 'f':
        options->settings_path = value;
        break;
    case 'l':
        settings->listen = value;
        if (tcp_address_is_valid(value))
            break;
        log_error("--listen takes " TCP_ADDRESS_FORM ", not \"%s\"", value);
        exit_with_hint();
    case 'C':
        settings->tls_certificate = value;
        break;
    case 'K':
        settings->tls_key = value;
        break;
    case 's':
        settings->socket_path = value;
        break;
    case 'g':
        settings->socket_group = value;
        break;
    case 'd':
        *APPEND(settings->conf_folders, settings->conf_folder_count) = value;
        break;
    case 't':
        settings->state_folder = value;
        break;
    case 'c':
        settings->has_cores = core_list_parse(value, &settings->cores);
        if (settings->has_cores)
            break;
        log_error("--cores takes a list such as 2,4-7, not \"%s\"", value);
        exit_with_hint();
    case 'k':
        options->check = true;
        break;
    case 'r':
        options->recover = true;
        break;
    case 'q':
        log_set_quiet();
        break;
    case 'h':
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    case 'V':
        puts(PACKAGE_STRING);
        exit(EXIT_SUCCESS);
    default:
        exit_with_hint();
    }
}

void options_read(struct options *options, int argc, char **argv)
{
    static const struct option known[] = {
        {"socket", required_argument, NULL, 's'},
        {"socket-group", required_argument, NULL, 'g'},
        {"conf-dir", required_argument, NULL, 'd'},
        {"state-dir", required_argument, NULL, 't'},
        {"cores", required_argument, NULL, 'c'},
        {"check", no_argument, NULL, 'k'},
        {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {"config", required_argument, NULL, 'f'},
        {"listen", required_argument, NULL, 'l'},
        {"tls-cert", required_argument, NULL, 'C'},
        {"tls-key", required_argument, NULL, 'K'},
        {"recover", no_argument, NULL, 'r'},
        {0},
    };
    *options = (struct options){0};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (option != '?' && optarg && !*optarg) {
            log_error("an option's value cannot be empty");
            exit_with_hint();
        }
        apply(options, option, optarg);
    }
    if (options->check && options->recover) {
        log_error("--check does not go with --recover");
        exit_with_hint();
    }
    options->checked_files = argv + optind;
    if (optind < argc && !options->check) {
        log_error("unexpected argument \"%s\"", argv[optind]);
        exit_with_hint();
    }
}
