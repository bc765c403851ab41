/* The runner programs, carried inside the daemon: after the drop their files may be out of reach. */
    .section .rodata
    .globl bare_runner, bare_runner_end, hosted_runner, hosted_runner_end
bare_runner:
    .incbin "uopd-runner"
bare_runner_end:
hosted_runner:
    .incbin "uopd-hosted-runner"
hosted_runner_end:

    .section .note.GNU-stack, "", %progbits
