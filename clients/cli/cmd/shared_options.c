#include "cmd/shared_options.h"

#include "base/memory.h"
#include "options/parameter_option.h"
#include "options/source_files.h"

struct connection_options connection_options = {.patience = 60};
struct request_options request_options;
struct form_options form_options;
struct output_options output_options;
struct batch_options batch_options;

static bool set_host(const struct given_option *option)
{
    return connection_options.host ? refuse_repeat(option, "join hosts with commas")
                                   : set_text(option);
}

static bool pass_to_daemon(const struct given_option *option)
{
    struct connection_options *options = option->target;
    *APPEND(options->daemon_options, options->daemon_option_count) =
        xasprintf("--%s", option->name);
    *APPEND(options->daemon_options, options->daemon_option_count) = option->value;
    return true;
}

const struct option_group common_group = {
    "Options of every command:",
    OPTIONS(
        {"-H, --host ADDRESS",
         "use this daemon: a socket's path, ssh://[USER@]HOST[:PORT][/SOCKET], https://HOST:PORT, "
         "or a name from ~/.config/uop/hosts (default: $UOP_HOST, or " DEFAULT_SOCKET ")",
         set_host, .target = &connection_options.host},
        {"--token-file FILE", "read the token for https from this file (default: $UOP_TOKEN)",
         set_text, .target = &connection_options.token_file},
        {"--ca-cert FILE", "trust this certificate for https (default: $UOP_CA_CERT)", set_text,
         .target = &connection_options.ca_cert},
        {"--local", "start a private daemon for this command", set_flag,
         .target = &connection_options.local},
        {"--conf-dir DIR",
         "with --local, read mappings and models from this folder in place of the usual ones; "
         "repeatable",
         pass_to_daemon, .target = &connection_options},
        {"--cores LIST", "with --local, measure on these cores", pass_to_daemon,
         .target = &connection_options},
        {"--patience SECONDS",
         "wait this long for a daemon that is restarting or full (default: 60)", set_count,
         .target = &connection_options.patience},
        {"--json", "print the API's reply as JSON", set_flag, .target = &output_options.json},
        {"-h, --help", .help = "show the help of a command"},
        {"--version", .help = "show the version"})};

const struct option_group multi_host_group = {
    "Options for several hosts:",
    OPTIONS({"--timeout SECONDS",
             "with a list such as -H skx,zen4, which prints a column for each host, wait this long "
             "for each (default: 15, plus twice the budget)",
             set_count, .target = &connection_options.timeout})};

const struct option_group request_group = {
    "Options of the request:",
    OPTIONS(
        {"--syntax intel|att|nasm|masm", "read x86-64 assembly in this syntax (default: detect it)",
         set_text_field, FIELD("syntax")},
        {"--region NAME|N", "choose one of the regions marked for llvm-mca, IACA or OSACA",
         set_region_field, FIELD("region")},
        {"--loop NAME|N",
         "choose a loop by its number, label or function. 'main' is the file's main loop, and "
         "'all' makes measure and predict take every loop",
         set_region_field, FIELD("region")},
        {"--loop-body yes|no", "time one iteration (yes), or a whole call or pass (no)",
         set_boolean_field, FIELD("loop_body")},
        {"--elements N",
         "say how many elements one pass, iteration or call processes: a number, or the name of a "
         "parameter",
         set_elements_field, FIELD("elements")},
        {"--cc 'COMPILER FLAGS'",
         "compile C or C++ with one of the compilers in 'uop host', with these flags, or both "
         "(default: the first, with -O2 -march=native)",
         set_compiler_fields, FIELD("flags")},
        {"--language c|c++", "read the code as source in this language, whatever its file's name",
         set_text_field, FIELD("language")},
        {"--call 'F(ARGUMENT, ...)'",
         "time a call of a function of the file, or else of the daemon's C library. An argument is "
         "a number, a parameter, or a buffer such as f32[n], u8[n]=0..9, u8[n]=@FILE or str[n]",
         set_call_field, FIELD("call")},
        {"--set NAME=VALUES",
         "give a parameter a value, for the code or the call; repeatable. For measure and compare, "
         "several values give a table and a plot: 16..1M doubles, 0..16+1 steps, and 1,5,9 lists",
         add_parameter, FIELD("parameters")},
        {"--setup ASSEMBLY", "run this code first, without timing it", set_text_field,
         FIELD("setup")},
        {"-r, --register NAME=VALUE",
         "set a register, as in rax=0x10, or every lane, as in ymm1=f32:1.5; repeatable",
         add_register, FIELD("registers")},
        {"--memory ADDRESS:SIZE[:FILL]",
         "map and fill memory, as in 0x20000:4K:f64:2.5; repeatable. FILL can also be random, "
         "i32:random or u8:0..15, each with an optional :seed=N, or hex:BYTES, or @FILE. With a "
         "file, SIZE can be empty",
         add_memory, FIELD("memory")},
        {"--chain SIZE", "give 'mov rax, [rax]' a random pointer chain of this size, such as 1M",
         add_pointer_chain, FIELD("memory")},
        {"--denormals flush|keep", "flush denormal numbers to zero (the default), or keep them",
         set_text_field, FIELD("denormals")},
        {"--repetition native|loop|duplicate|min",
         "choose how the code is repeated: as compiled (the default for a loop), in a loop of "
         "copies (the default otherwise), as copies alone, or the faster of the last two",
         set_text_field, FIELD("repetition")},
        {"--align N", "align the code to N bytes (default: 64, or several placements for a loop)",
         set_number_field, FIELD("align")},
        {"-e, --events LIST", "also count these libpfm or raw events, separated by commas",
         add_to_list_field, FIELD("events")},
        BUDGET_OPTION("spend at most N milliseconds on the core (default: 1000)"),
        {"--unroll N", "time N and 2N copies of the snippet (default: chosen by its size)",
         set_number_field, FIELD("unroll")},
        CORE_OPTION, CORE_TYPE_OPTION, LABEL_OPTION)};

const struct option_group model_group = {
    "Options of the prediction:",
    OPTIONS({"--cpu NAME", "predict for the CPU of this mapping or model (default: the daemon's)",
             set_cpu_field, FIELD("cpu")},
            {"--engine uopd|llvm",
             "predict with uopd's simulator or with llvm-mca (default: uopd, if it has a model)",
             set_text_field, FIELD("engine")},
            PIPELINE_OPTION, ALIASING_OPTION,
            {"--timeline N", "show N iterations in the timeline (default: 3, or 0 in a batch)",
             set_number_field, FIELD("timeline")})};

/* Two of an option are for A and B. */
static bool check_repeats(const struct command *command)
{
    const struct request_options *request = &request_options;
    if (request->all_loops && !command->takes_all_loops)
        return refuse("--loop all goes with 'uop measure' or 'uop predict'; here, name one loop, "
                      "or give --loop main");
    if (request->sweep && !command->takes_sweep)
        return refuse("several values for --set go with 'uop measure' or 'uop compare'; give one");
    if (command->has_two_sides)
        return true;
    if (json_object_get(request->second_fields, "region") ||
        (request->all_loops && json_object_get(request->fields, "region")))
        return refuse("give one loop or region at a time, or --loop all");
    if (json_object_get(request->second_fields, "compiler"))
        return refuse("give --cc once; a second one is for 'uop compare'");
    if (json_object_get(request->second_fields, "call"))
        return refuse("give --call once; a second one is for 'uop compare'");
    return !json_object_get(request->second_fields, "elements") ||
           refuse("give --elements once; a second one is for 'uop compare'");
}

bool shared_options_check(const struct command *command)
{
    const struct connection_options *connection = &connection_options;
    if (connection->local && connection->host)
        return refuse("--local and -H each name a daemon; give one");
    if (connection->daemon_option_count && !connection->local && command->daemon != NO_DAEMON)
        return refuse("%s goes with --local", connection->daemon_options[0]);
    if (connection->local && command->daemon == SHARED_DAEMON)
        return refuse("a private daemon keeps nothing for 'uop %s'; leave out --local, or name a "
                      "running daemon with -H",
                      (command->parent ? command->parent : command)->name);
    if (connection->timeout && !hosts_are_several(connection))
        return refuse("--timeout goes with several hosts, as in: -H skx,zen4");
    return check_repeats(command);
}
