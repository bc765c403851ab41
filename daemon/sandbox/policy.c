#include "sandbox/policy.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"

static const char UNAVAILABLE[] = "confinement_unavailable";

bool policy_check_seccomp(struct error *error)
{
    uint32_t action = SECCOMP_RET_TRAP;
    return syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0 ||
           error_set(error, UNAVAILABLE,
                     "this kernel offers no seccomp filters (%s), so no snippet can be confined; "
                     "it needs CONFIG_SECCOMP_FILTER",
                     strerror(errno));
}

int policy_new_ruleset(struct error *error)
{
    /* The rights of Landlock's first version. Later ones are over calls that the filter denies. */
    struct landlock_ruleset_attr handled = {.handled_access_fs =
                                                (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1};
    int ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof(uint64_t), 0);
    if (ruleset < 0)
        error_set(error, UNAVAILABLE,
                  "this kernel offers no Landlock (%s), so the assembler cannot be confined; send "
                  "hex, or boot Linux 5.13 or later with landlock in its lsm= list",
                  strerror(errno));
    return ruleset;
}

bool policy_allow_running(int ruleset, const char *path, struct error *error)
{
    AUTO_CLOSE int fd = open(path, O_PATH | O_CLOEXEC);
    struct landlock_path_beneath_attr rule = {.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE |
                                                                LANDLOCK_ACCESS_FS_EXECUTE,
                                              .parent_fd = fd};
    if (fd < 0 || syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) < 0)
        return error_set(error, UNAVAILABLE, "cannot give a confined tool %s: %s", path,
                         strerror(errno));
    return true;
}

bool policy_allow_reading(int ruleset, int fd, struct error *error)
{
    struct stat file;
    bool is_folder = fstat(fd, &file) == 0 && S_ISDIR(file.st_mode);
    struct landlock_path_beneath_attr rule = {
        LANDLOCK_ACCESS_FS_READ_FILE | (is_folder ? LANDLOCK_ACCESS_FS_READ_DIR : 0), fd};
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
           error_set(error, UNAVAILABLE, "cannot let a confined tool read its files: %s",
                     strerror(errno));
}

static int allow_calls(scmp_filter_ctx filter, const char *const *names, size_t count)
{
    int status = 0;
    for (size_t i = 0; status == 0 && i < count; i++)
        status =
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(names[i]), 0);
    return status;
}

static int add_rules(scmp_filter_ctx filter, bool searches)
{
    static const char *const allowed[] = {"access",
                                          "arch_prctl",
                                          "brk",
                                          "clock_gettime",
                                          "close",
                                          "execveat",
                                          "exit",
                                          "exit_group",
                                          "faccessat",
                                          "fstat",
                                          "futex",
                                          "getcwd",
                                          "getrandom",
                                          "getrusage",
                                          "lseek",
                                          "lstat",
                                          "mmap",
                                          "mprotect",
                                          "mremap",
                                          "munmap",
                                          "newfstatat",
                                          "open",
                                          "openat",
                                          "pread64",
                                          "read",
                                          "rseq",
                                          "rt_sigaction",
                                          "rt_sigprocmask",
                                          "rt_sigreturn",
                                          "set_robust_list",
                                          "set_tid_address",
                                          "stat",
                                          "statx",
                                          "write",
                                          "writev"};
    /* gcc sizes its heap by sysinfo, and collects garbage far more often without it. */
    static const char *const for_searching[] = {"getdents64", "readlink", "readlinkat", "sysinfo"};
    int status = allow_calls(filter, allowed, COUNT_OF(allowed));
    if (status == 0 && searches)
        status = allow_calls(filter, for_searching, COUNT_OF(for_searching));
    if (status == 0) /* reading limits, not setting them */
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 1,
                                  SCMP_A2(SCMP_CMP_EQ, 0, 0));
    if (status == 0) /* not F_SETOWN, which aims signals at other processes */
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fcntl), 1,
                                  SCMP_A1(SCMP_CMP_LE, F_GETFL, 0));
    return status;
}

bool policy_tool_filter(struct buffer *program, bool searches, struct error *error)
{
    if (!policy_check_seccomp(error))
        return false;
    AUTO_CLOSE int fd = memfd_create("filter", MFD_CLOEXEC);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int status = fd < 0 || !filter ? -ENOMEM : add_rules(filter, searches);
    if (status == 0)
        status = seccomp_export_bpf(filter, fd);
    seccomp_release(filter);
    if (status == 0)
        status = lseek(fd, 0, SEEK_SET) < 0 ? -errno : buffer_read(program, fd, 1 << 16);
    return status == 0 ||
           error_set(error, UNAVAILABLE, "cannot build a seccomp filter: %s", strerror(-status));
}
