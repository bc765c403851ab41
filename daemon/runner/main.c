/* The runner: a fresh process for each job, and the only one that runs users' code. It confines
 * itself before its job exists, then runs the passes that its worker asks for until it is killed.
 */
#include <errno.h>
#include <sys/socket.h>

#include "arch/layout.h"
#include "runner/confine.h"
#include "runner/environment.h"
#include "runner/memory.h"
#include "runner/pass.h"
#include "runner/signals.h"
#include "runner/system.h"

static struct report report;

static long map_at(uint64_t address, uint64_t size, int protection, int flags, int fd)
{
    long mapped = system_call(SYS_mmap, address, size, protection, flags | MAP_FIXED_NOREPLACE, fd);
    return mapped == (long)address ? 0 : mapped < 0 ? mapped : -EEXIST;
}

/* Takes page faults now, while no job waits. */
static void touch(volatile char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i += 4096)
        bytes[i] = 0;
}

static long set_up(void)
{
    /* The worker writes the job through the descriptor; the runner has no writable view of it.
     * No page is touched before it is written, so the kernel's first mapping of each also brings
     * Arm's instruction cache up to date. */
    long status =
        map_at(IMAGE_ADDRESS, IMAGE_LIMIT, PROT_READ | PROT_EXEC, MAP_SHARED, RUNNER_IMAGE_FD);
    if (status == 0)
        status = memory_open_pool();
    if (status == 0)
        status = map_at(HARNESS_ADDRESS, HARNESS_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (status == 0)
        status = signals_install();
    if (status == 0)
        status = environment_set_up();
    if (status == 0)
        status = confine_runner();
    return status;
}

/* Returns the message's size. `fd` gets the descriptor that came with it, or -1. */
static long receive(struct pass_command *command, int *fd)
{
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(int))];
    } control = {0};
    struct iovec content = {command, sizeof *command};
    struct msghdr message = {.msg_iov = &content,
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    long size = system_call(SYS_recvmsg, RUNNER_CHANNEL_FD, (long)&message, 0);
    *fd = -1;
    if (size > 0 && message.msg_controllen)
        __builtin_memcpy(fd, CMSG_DATA(&control.header), sizeof *fd);
    return size;
}

static bool receive_command(struct pass_command *command, int *group_fd)
{
    long size;
    while ((size = receive(command, group_fd)) == FILE_MESSAGE_SIZE)
        memory_add_file(*group_fd);
    return size == sizeof *command;
}

static void send_bytes(const void *bytes, size_t size)
{
    system_call(SYS_write, RUNNER_CHANNEL_FD, (long)bytes, size);
}

void runner_main(void)
{
    struct runner_greeting greeting = {.setup_errno = (int32_t)-set_up()};
    if (greeting.setup_errno == 0) {
        touch((char *)&report, sizeof report);
        touch((char *)HARNESS_ADDRESS, 1);
    }
    send_bytes(&greeting, sizeof greeting);
    struct pass_command command = {0};
    int group_fd;
    if (greeting.setup_errno || !receive_command(&command, &group_fd))
        system_exit(0);
    report.address = memory_map_regions();
    if (report.address) {
        report.kind = REPORT_UNMAPPED;
        send_bytes(&report, EMPTY_REPORT_SIZE);
        system_exit(0);
    }
    size_t last_size = environment_start_job(&report);
    if (last_size) {
        send_bytes(&report, last_size);
        system_exit(0);
    }
    do {
        pass_run(the_plan(), &command, group_fd, &report);
        send_bytes(&report, offsetof(struct report, samples) + samples_size(&report.samples));
    } while (receive_command(&command, &group_fd));
    system_exit(0);
}
