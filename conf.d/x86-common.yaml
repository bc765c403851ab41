# What the Intel and AMD files build on. docs/mappings.md describes the format.
#
# Sources: libpfm 4.13 (the kernel's generic events).
# Not checked on hardware counters.
#
# In the files that build on this one, a resource's bounds in `verify` are wide. They need only tell
# a counter from a dead one and from another port's, and a counter that misses them is not used.
version: 1

counter_sets:
  x86-common:
    cycles: perf::cycles
    instructions: perf::instructions
    # The kernel knows the codes of these for each CPU.
    validation:
      branch_misses: perf::branch-misses
      l1d_misses: perf::L1-dcache-load-misses
      dtlb_misses: perf::dTLB-load-misses
    verify:
      - name: two chains
        asm: add rax, rbx; add rcx, rdx
        expect: {cycles: [0.95, 1.6], instructions: 2}
      - name: no misses
        asm: mov rax, [rsi]
        expect: {branch_misses: 0, l1d_misses: 0, dtlb_misses: 0}
