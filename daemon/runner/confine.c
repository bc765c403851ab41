#include "runner/confine.h"

#include <linux/filter.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <stddef.h>

#include "measure/report.h"
#include "native.h"
#include "runner/system.h"

#define FIELD(name) offsetof(struct seccomp_data, name)
#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define DENY BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)
#define REQUIRE(offset, value) LOAD(offset), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 1, 0), DENY
#define ALLOW_CALL(number) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1), ALLOW
/* Goes on if the field has the value, and otherwise skips so many instructions. */
#define MATCH(offset, value, skipped) \
    LOAD(offset), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, skipped)
#define ALLOW_WITH(number, argument, value) \
    MATCH(FIELD(nr), number, 3), MATCH(FIELD(args[argument]), value, 1), ALLOW
#define ALLOW_MAPPING(protection, flags, fd)                               \
    MATCH(FIELD(args[2]), protection, 5), MATCH(FIELD(args[3]), flags, 3), \
        MATCH(FIELD(args[4]), (uint32_t)(fd), 1), ALLOW

/* A snippet can jump to the stub, so each allowed call is harmless with any other arguments: the
 * only descriptors are the job's own, and RLIMIT_AS bounds the mappings. */
static long install_filter(void)
{
    uint64_t stub = (uint64_t)system_call_end;
    struct sock_filter filter[] = {
        REQUIRE(FIELD(arch), NATIVE_AUDIT_ARCH),
        REQUIRE(FIELD(instruction_pointer), (uint32_t)stub),
        REQUIRE(FIELD(instruction_pointer) + 4, stub >> 32),
        LOAD(FIELD(nr)),
        ALLOW_CALL(SYS_read),
        ALLOW_CALL(SYS_pread64),
        ALLOW_CALL(SYS_recvmsg),
        ALLOW_CALL(SYS_rt_sigreturn),
        ALLOW_CALL(SYS_exit_group),
        ALLOW_WITH(SYS_write, 0, RUNNER_CHANNEL_FD),
        ALLOW_WITH(SYS_madvise, 2, MADV_HUGEPAGE),
        REQUIRE(FIELD(nr), SYS_mmap),
        ALLOW_MAPPING(DATA_PROTECTION, OWN_FLAGS, -1),
        ALLOW_MAPPING(DATA_PROTECTION, SHARED_FLAGS, RUNNER_POOL_FD),
        ALLOW_MAPPING(CODE_PROTECTION, SHARED_FLAGS, RUNNER_IMAGE_FD),
        DENY,
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    /* Without SPEC_ALLOW some kernels switch off store bypass, which changes what loads cost. */
    return system_call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                       (long)&program);
}

long confine_runner(void)
{
    /* Linux lets two uprobe calls past seccomp. They do nothing from here, but dispatch, where the
     * kernel has it, reports them like any other call. */
    system_call(SYS_prctl, PR_SET_SYSCALL_USER_DISPATCH, PR_SYS_DISPATCH_ON, (long)system_call_end,
                1, 0);
    return install_filter();
}
