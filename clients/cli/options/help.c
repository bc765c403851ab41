#include "options/help.h"

#define COMMON_OPTIONS                                                                       \
    "Options of every command:\n"                                                            \
    "  -H, --host ADDRESS  the daemon: a socket's path, ssh://[USER@]HOST[:PORT][/SOCKET]\n" \
    "                      or https://HOST:PORT, or a name in ~/.config/uop/hosts;\n"        \
    "                      also $UOP_HOST (" DEFAULT_SOCKET ")\n"                            \
    "  --token-file FILE   holds the token for https; or set $UOP_TOKEN\n"                   \
    "  --ca-cert FILE      the certificate to trust for https; also $UOP_CA_CERT\n"          \
    "  --local             run a private daemon for this command\n"                          \
    "    --conf-dir DIR    its mappings, in place of the default folders; repeatable\n"      \
    "    --cores LIST      its measuring cores\n"                                            \
    "  --patience SECONDS  how long to wait for a daemon that restarts or is full (60)\n"    \
    "  --json              print the API's document\n"                                       \
    "  -h, --help, --version\n"

#define SEVERAL_OPTIONS                                                                            \
    "  --timeout SECONDS   how long each of several hosts may take (15, plus twice the budget).\n" \
    "                      -H skx,zen4 asks them all at once, and prints a column for each.\n"

#define REQUEST_OPTIONS                                                                    \
    "Options of the request:\n"                                                            \
    "  --syntax intel|att  on x86-64; detected by default\n"                               \
    "  --region NAME|N     one of the regions marked for llvm-mca, IACA or OSACA\n"        \
    "  --loop NAME|N       a loop's number or label, a function for its main loop, main\n" \
    "                      for the file's, or with measure and predict all\n"              \
    "  --loop-body yes|no  time one iteration, or else a whole call or pass\n"             \
    "  --elements N        elements processed per pass, iteration or call\n"               \
    "  --setup ASSEMBLY    untimed code to run first\n"                                    \
    "  -r, --register NAME=VALUE\n"                                                        \
    "                      such as rax=0x10, or ymm1=f32:1.5 in every lane; repeatable\n"  \
    "  --memory ADDRESS:SIZE[:FILL]\n"                                                     \
    "                      such as 0x20000:4K:f64:2.5; repeatable. FILL may also be\n"     \
    "                      random, i32:random or u8:0..15, with an optional :seed=N;\n"    \
    "                      hex:BYTES; or @FILE, for which SIZE may be left empty\n"        \
    "  --chain SIZE        a random pointer chain, such as 1M, for 'mov rax, [rax]'\n"     \
    "  --denormals flush|keep\n"                                                           \
    "  --repetition native|loop|duplicate|min\n"                                           \
    "                      the default is native for a loop, and loop for other code\n"    \
    "  --align N           align the code to N bytes (64; several places for a loop)\n"    \
    "  -e, --events LIST   also count these libpfm or raw events, separated by commas\n"   \
    "  --budget-ms N       the longest time to spend on the core (1000)\n"                 \
    "  --unroll N          time N and 2N copies (chosen by default)\n"                     \
    "  --core N            measure on this core\n"                                         \
    "  --label TEXT        a note to keep with the job\n"

#define MODEL_OPTIONS                                                                 \
    "Options of the prediction:\n"                                                    \
    "  --cpu NAME          one of 'uop mapping list'; this host's by default\n"       \
    "  --pipeline NAME=SIZE,...\n"                                                    \
    "                      what if load_queue, store_queue or width were this size\n" \
    "  --aliasing          loads wait for earlier stores\n"                           \
    "  --timeline N        passes in the timeline (3, or 0 in a batch)\n"

const char help_overview[] =
    "Usage: uop [OPTION]... COMMAND [ARGUMENT]...\n"
    "Measure assembly snippets through uopd.\n"
    "\n"
    "Commands:\n"
    "  measure  cycles, uops and port pressure of a snippet\n"
    "  predict  what LLVM's model of a CPU expects of a snippet, and why\n"
    "  audit    where LLVM's model disagrees with the measurements of a table or batch\n"
    "  compare  which of two snippets is faster\n"
    "  batch    many snippets, from JSON Lines, a CSV of blocks or a folder\n"
    "  merge    join the outputs of a batch's shards\n"
    "  instructions\n"
    "           list the instruction forms that this CPU has\n"
    "  table    latency, throughput and ports of many forms; differences; classes\n"
    "  probe    the pipeline's width, and the sizes of its queues\n"
    "  jobs     list stored jobs and batches\n"
    "  show     a stored job, or a batch's progress and results\n"
    "  rerun    measure a stored job again\n"
    "  cancel   stop jobs or batches\n"
    "  remove   delete jobs or batches that have ended\n"
    "  token    create, list or revoke tokens for https\n"
    "  web      open the web page\n"
    "  relay    forward requests; -H ssh:// runs this on the remote host\n"
    "  host     the CPU, its measuring cores, and what it cannot count\n"
    "  doctor   check the machine for sources of noise, and suggest fixes\n"
    "  mapping  list, show, check, verify or start the files that describe CPUs\n"
    "\n" COMMON_OPTIONS "\n"
    "Exit status: 0 done, 1 the job or check failed, 2 usage, 3 no daemon or refused,\n"
    "4 slower than --fail-if-slower allows, or no verdict for it.\n"
    "Example: uop --local measure 'imul rax, rax'\n";

const char help_measure[] =
    "Usage: uop measure [OPTION]... SNIPPET\n"
    "       uop measure [OPTION]... -f FILE\n"
    "       uop measure [OPTION]... --instruction FORM\n"
    "Measure one pass through a snippet, repeated back to back, or one iteration of a loop.\n"
    "If there are several loops, the likely main one is taken, except with --json. Separate\n"
    "instructions with ';' or line ends.\n"
    "With no snippet, or with '-', it is read from standard input.\n"
    "\n"
    "  -f, --file FILE     read the snippet from a file\n"
    "  --hex               the snippet is machine code in hex\n"
    "  -i, --instruction FORM\n"
    "                      measure a form, such as 'imul r64, r64'; a mnemonic lists its forms\n"
    "  --opcode-name LIST  measure forms by LLVM's names, such as IMUL64rr,ADD32rm\n"
    "  --format exegesis   write YAML for llvm-exegesis --mode=analysis; of latency by default\n"
    "  -o, --output FILE   write that here, not to standard output\n"
    "  --mode uops|cycles|latency|inverse_throughput\n"
    "                      for a snippet, uops (the default) also counts uops and port pressure.\n"
    "                      For a form, choose latency, inverse_throughput, or uops for its ports\n"
    "  --listing           list every instruction that ran, however many\n"
    "  --predict           put LLVM's prediction beside the measurement\n" SEVERAL_OPTIONS
    "\n" MODEL_OPTIONS "\n" REQUEST_OPTIONS "\n" COMMON_OPTIONS "\n"
    "Examples: uop measure 'add rax, rbx; imul rax, rax'\n"
    "          uop measure -f compiled.s --loop all\n"
    "          uop measure --instruction 'imul r64, r64'\n"
    "          uop measure --hex '48 0f af c0'\n";

const char help_predict[] =
    "Usage: uop predict [OPTION]... SNIPPET\n"
    "       uop predict [OPTION]... -f FILE\n"
    "       uop predict [OPTION]... --instruction FORM\n"
    "Simulate a snippet with llvm-mca, and show what limits it. Nothing runs, so the CPU can be\n"
    "any that is mapped. Give --cpu several names, separated by commas, to see them side by side.\n"
    "\n"
    "  -f, --file FILE     read the snippet from a file\n"
    "  --hex               the snippet is machine code in hex\n"
    "  -i, --instruction FORM\n"
    "                      predict a form, such as 'imul r64, r64'\n"
    "  --opcode-name LIST  predict forms by LLVM's names, such as IMUL64rr,ADD32rm\n"
    "  --mode latency|inverse_throughput\n"
    "                      of a form; latency by default\n"
    "  --views LIST        only these: summary, instructions, pressure, bottleneck, timeline,\n"
    "                      stalls, queues, rates, registers\n"
    "  --listing           draw every instruction, however many\n" SEVERAL_OPTIONS
    "\n" MODEL_OPTIONS "\n" REQUEST_OPTIONS "\n" COMMON_OPTIONS "\n"
    "Examples: uop predict -f compiled.s --loop .L3 --cpu skylake,znver3\n"
    "          uop predict 'mov rax, [rsi]' --pipeline load_queue=2\n";

const char help_audit[] =
    "Usage: uop audit [OPTION]... RESULTS... [PATTERN]...\n"
    "       uop audit [OPTION]... INPUT...\n"
    "       uop audit [OPTION]... PATTERN...\n"
    "Rank the places where LLVM's model disagrees with the hardware. RESULTS are a saved table,\n"
    "a batch's output or a stored batch's id, and PATTERNs then choose among a table's forms.\n"
    "An INPUT of 'uop batch', or the PATTERNs of 'uop table', are measured first. Noisy results\n"
    "are never evidence.\n"
    "\n"
    "  --from FILE         RESULTS, with the promise that nothing is measured\n"
    "  --opcode-name LIST  measure the forms of these LLVM opcodes, such as IMUL64rr,ADD32rm\n"
    "  --ports             also find the forms' uops and port sets\n"
    "  --mode latency|inverse_throughput|uops\n"
    "                      of forms, only one of the first two; of blocks, uops too\n"
    "  -o, --output FILE   write here, not to standard output\n"
    "  --format text|csv|jsonl|html\n"
    "                      by default as FILE's ending, or jsonl; without -o, text\n"
    "  --limit N           clusters in text, or 0 for every disagreement (20)\n"
    "  --mix-cpus          accept results from different CPUs\n"
    "  --cpu NAME          audit this CPU's model; by default that of the CPU measured\n"
    "  --pipeline NAME=SIZE,...\n"
    "                      what if load_queue, store_queue or width were this size\n"
    "  --aliasing          the model's loads wait for earlier stores\n"
    "\n" REQUEST_OPTIONS "\n" COMMON_OPTIONS "\n"
    "Exit status: 0 done, whatever it found, 1 nothing could be compared, 2 usage, 3 no daemon\n"
    "or refused.\n"
    "Examples: uop audit results.jsonl -o audit.html\n"
    "          uop audit bmi2 'vpmul*' --ports\n";

const char help_compare[] =
    "Usage: uop compare [OPTION]... A B\n"
    "Measure two snippets in turn on one core, and say whether B is faster or slower than A.\n"
    "Each is a snippet in quotes, or a file. The request's options apply to both, but a second\n"
    "--loop, --region or --elements is B's. The verdict is for equal work: an element if you\n"
    "give --elements, a byte for loops that move through their data alike, and a pass for\n"
    "straight code or the same loop. Other loops get no verdict.\n"
    "\n"
    "  -f, --file FILE     given twice, in place of A and B\n"
    "  --hex               both are machine code in hex\n"
    "  --fail-if-slower PERCENT\n"
    "                      exit with status 4 if B takes more than this much longer, or if\n"
    "                      there is no verdict\n" SEVERAL_OPTIONS "\n" REQUEST_OPTIONS
    "\n" COMMON_OPTIONS "\n"
    "Examples: uop compare 'imul rax, rax, 9' 'lea rax, [rax + 8*rax]'\n"
    "          uop compare old.s new.s --fail-if-slower 2\n"
    "          uop compare gcc.s clang.s --loop .L4 --loop .LBB0_7\n"
    "          uop compare scalar.s vector.s --elements 1 --elements 8\n";

const char help_batch[] =
    "Usage: uop batch [OPTION]... [INPUT]...\n"
    "Measure many snippets, and write a line for each, in input order. An INPUT is JSON Lines\n"
    "of requests, a BHive CSV (hex, then a published value), a .s file or a folder of them.\n"
    "With none, or with '-', standard input is read. The request's options are defaults for\n"
    "every item. Ctrl-C cancels what has not run, and keeps the results. With -o FILE, the\n"
    "same command again resumes a run that was interrupted in any way.\n"
    "\n"
    "  -f, --file FILE     the same as one INPUT\n"
    "  -o, --output FILE   write here, not to standard output\n"
    "  --format jsonl|csv  jsonl by default, or csv for an output that ends in .csv\n"
    "  --resume            also keep a FILE that is finished, and never replace one\n"
    "  --shard I/N         only items I, I+N, I+2N...; I is from 0 to N-1\n"
    "  --mix-cpus          resume on another kind of CPU\n"
    "  --mode cycles|uops  without uops and port pressure (the default), or with\n"
    "  --predict           add LLVM's prediction to each result\n"
    "  --predict-only      predict, and measure nothing\n"
    "\n" MODEL_OPTIONS "\n" REQUEST_OPTIONS "\n" COMMON_OPTIONS "\n"
    "Exit status: 0 every item was measured, 1 some failed or were cancelled, 2 usage,\n"
    "3 no daemon or refused.\n"
    "Examples: uop batch blocks.csv -o results.csv\n"
    "          uop batch kernels/ --mode uops > results.jsonl\n";

const char help_merge[] =
    "Usage: uop merge [OPTION]... FILE...\n"
    "Join the outputs of 'uop batch --shard I/N' in input order. Nothing is written if an item\n"
    "is missing or doubled, or if the shards differ in their inputs, options or CPU.\n"
    "\n"
    "  -o, --output FILE   write here, not to standard output\n"
    "  --format jsonl|csv  as the shards by default; JSON Lines can become CSV\n"
    "  --mix-cpus          accept results from different CPUs; each line names its own\n"
    "  --allow-missing     write what there is, and still name what is missing\n"
    "\n"
    "Example: uop merge shard-*.jsonl -o results.csv\n";

const char help_instructions[] =
    "Usage: uop instructions [PATTERN]...\n"
    "List the x86-64 instruction forms that the daemon's CPU has, with their extensions. One that\n"
    "cannot be measured is listed as skipped, with the reason. A PATTERN is a mnemonic, a form,\n"
    "an extension or a glob, in any case.\n"
    "\n"
    "  --llvm              with LLVM's opcode names\n"
    "  --opcode-name LIST  the forms of these opcodes, such as IMUL64rr,ADD32rm\n"
    "\n" COMMON_OPTIONS "\n"
    "Example: uop instructions 'vpadd* ymm*' bmi2\n";

const char help_table[] =
    "Usage: uop table [OPTION]... [PATTERN]...\n"
    "       uop table --from FILE [OPTION]... [PATTERN]...\n"
    "       uop table --diff A B [OPTION]... [PATTERN]...\n"
    "Measure the latency and throughput of the instruction forms that match, or of all. A\n"
    "PATTERN is a mnemonic, a form, an extension or a glob. With -o, the same command resumes\n"
    "an interrupted sweep. A table saved as jsonl, csv or html can be read again.\n"
    "\n"
    "  --ports             also find uops and port sets, which takes several times longer\n"
    "  --mode latency|inverse_throughput\n"
    "                      only that one\n"
    "  --opcode-name LIST  the forms of these LLVM opcodes, such as IMUL64rr,ADD32rm\n"
    "  --clusters          group the forms that behave alike\n"
    "  --from FILE         show a saved table, and measure nothing\n"
    "  --remeasure         with --from: first measure its noisy rows again\n"
    "  --diff              show what differs between two saved tables\n"
    "  -o, --output FILE   write here, not to standard output\n"
    "  --format text|csv|jsonl|html|exegesis\n"
    "                      by default as FILE's ending, or jsonl; without -o, text. An exegesis\n"
    "                      file (.yaml) has one mode: latency, another --mode, or --ports\n"
    "  --shard I/N         only forms I, I+N, I+2N...; 'uop merge' joins the shards\n"
    "  --resume            also keep a FILE that is finished, and never replace one\n"
    "  --mix-cpus          resume on another kind of CPU\n"
    "  --budget-ms N       most time on the core, for each form and mode (1000)\n"
    "  --core N            measure on this core\n"
    "  --label TEXT        a note to keep with the batch\n"
    "\n" COMMON_OPTIONS "\n"
    "Exit status: 0 done, 1 a form failed, 2 usage, 3 no daemon or refused.\n"
    "Examples: uop table 'vpadd* ymm*' --ports\n"
    "          uop table -o zen5.html\n"
    "          uop table --from zen5.html --clusters -o classes.csv\n"
    "          uop table --diff zen4.csv zen5.html\n";

const char help_probe[] =
    "Usage: uop probe [OPTION]... [PART]...\n"
    "Time an x86-64 core's width, reorder_buffer, load_queue and store_queue, or only the\n"
    "PARTs named. It plots each queue's step, and prints a 'pipeline:' block for a mapping file.\n"
    "\n"
    "  --core N            the core to time (the daemon's first)\n"
    "  --budget-ms N       how long each reading may wait for a quiet core (1000)\n"
    "\n" COMMON_OPTIONS "\n"
    "Example: uop mapping new mycpu > mycpu.yaml && uop probe >> mycpu.yaml\n";

const char help_jobs[] =
    "Usage: uop jobs [OPTION]...\n"
    "List jobs and batches, newest first. Only administrators see other people's.\n"
    "\n"
    "  --label TEXT        only those with this label\n"
    "  --user USER         only this user's\n"
    "  --state queued|running|done|failed|cancelled\n"
    "  --since WHEN, --until WHEN\n"
    "                      an age (30m, 2h, 7d), a date, a time, or both, in local time\n"
    "  --limit N           at most this many, or 0 for all (20)\n"
    "\n" COMMON_OPTIONS "\n"
    "Example: uop jobs --label nightly --since 2d\n";

const char help_stored[] =
    "Usage: uop show [OPTION]... ID\n"
    "       uop rerun ID\n"
    "       uop cancel ID...\n"
    "       uop remove ID...\n"
    "Show a job or a batch, measure a job again, stop what has not ended, or delete what has.\n"
    "'uop jobs' lists the ids.\n"
    "\n"
    "  --listing           list every instruction that ran, however many\n"
    "  -o, --output FILE   with show, write a batch's results here\n"
    "  --format jsonl|csv  with show, write a batch's results in this form\n"
    "\n" COMMON_OPTIONS "\n"
    "Examples: uop show 5f1c09e2b7a4d3688c20f7aa -o results.csv\n"
    "          uop rerun 1946d354351fd0289977585d606f4afb\n"
    "          uop cancel 5f1c09e2b7a4d3688c20f7aa\n"
    "          uop remove 5f1c09e2b7a4d3688c20f7aa\n";

const char help_token[] =
    "Usage: uop token ACTION\n"
    "Manage the tokens that a daemon asks for over TCP.\n"
    "\n"
    "  create [NAME]       print a new token; it is shown only once\n"
    "    --user USER       for someone else; only administrators may\n"
    "    --expires-days N  never, by default\n"
    "  list                your tokens, or for an administrator all\n"
    "  revoke ID           end a token, and those that were made with it\n"
    "\n" COMMON_OPTIONS "\n"
    "Examples: (umask 077; uop -H ssh://HOST token create laptop > ~/.uop-token)\n"
    "          uop token list\n"
    "          uop token revoke 94a49c870846d0fa\n";

const char help_web[] =
    "Usage: uop web [OPTION]... [ID]\n"
    "Open the web page, or a stored job in it, through a port on 127.0.0.1. The link that is\n"
    "printed signs one browser in, as you. Enter prints another, and Ctrl-C closes the port.\n"
    "\n"
    "  --port N            the same each time keeps bookmarks working; a free one by default\n"
    "  --no-browser        only print the link\n"
    "\n" COMMON_OPTIONS "\n"
    "Examples: uop --local web\n"
    "          uop -H ssh://HOST web --port 8471\n";

const char help_relay[] =
    "Usage: uop relay [-H SOCKET]\n"
    "Join standard input and output to the daemon's socket. 'uop -H ssh://HOST' runs this on\n"
    "HOST; set $UOP_SSH_PROGRAM if uop is not on the PATH there.\n"
    "\n"
    "Example, in authorized_keys: restrict,command=\"uop relay -H " DEFAULT_SOCKET "\" KEY\n";

const char help_host[] =
    "Usage: uop host\n"
    "Show the daemon's CPU, measuring cores and mapping, and anything that limits it.\n"
    "\n" SEVERAL_OPTIONS "\n" COMMON_OPTIONS "\n"
    "Example: uop --local host\n";

const char help_doctor[] =
    "Usage: uop doctor\n"
    "Check the daemon's machine: counters, the NMI watchdog, governor, turbo, SMT siblings,\n"
    "isolation, interrupts, store bypass, the hypervisor, and the noise on each measuring core.\n"
    "Each warning comes with its fix. Nothing is changed, and warnings leave the status at 0.\n"
    "\n" COMMON_OPTIONS "\n"
    "Example: uop --local doctor\n";

const char help_mapping[] =
    "Usage: uop mapping ACTION\n"
    "Work with the files that tell uopd what a CPU can count.\n"
    "\n"
    "  list           every CPU that the daemon has a mapping for\n"
    "  show [CPU]     a CPU's counters and their codes; by default this host's\n"
    "  check FILE...  find the faults in files; needs no daemon and no such CPU\n"
    "  new [NAME]     print a starting file for this host\n"
    "  verify         run snippets of known behaviour, and name each counter that does\n"
    "                 not count what its mapping claims\n"
    "\n" COMMON_OPTIONS "\n"
    "Examples: uop mapping list\n"
    "          uop mapping show skylake\n"
    "          uop mapping new mycpu > mycpu.yaml && uop mapping check mycpu.yaml\n"
    "          uop --local --conf-dir . mapping verify\n";
