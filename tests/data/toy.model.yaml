# A made-up core, small enough that its times can be worked out by hand.
model_version: 1
name: toy
rename: {width: 4}
front_end: {taken_branch_cycles: 1}
memory: {load_latency: 5, forwarding_latency: 6}
ports: [P0, P1, P2, L0, L1, S0]
port_sets:
  P012: {ports: [P0, P1, P2]}
  P01: {ports: [P0, P1]}
  P0: {ports: [P0]}
  P2: {ports: [P2]}
  L01: {ports: [L0, L1]}
  S0: {ports: [S0]}
classes:
  - uops: {P012: 1}
    latency: 1
    fuses: true
    forms: ["add r64, r64", "add r64, imm8", "cmp r64, r64", "dec r64", "test r16, imm16"]
  - uops: {P012: 1}
    latency: 1
    forms: ["xor r32, r32", "mov r32, imm32", "inc r64"]
  - uops: {P01: 1}
    latency: 1
    domain: integer
    forms: ["shl r64, imm8", "paddd xmm, xmm"]
  - uops: {P0: 1}
    latency: 3
    domain: float
    forms: ["imul r64, r64", "imul r64, r64, imm8", "mulps xmm, xmm"]
  - slots: 2
    uops: {P0: 1, P2: 1}
    latency: {op1 -> op1: 1, op2 -> op1: 4}
    forms: ["crc32 r64, r64"]
  - uops: {P0: 1}
    busy: {vector_divider: 7}
    latency: 12
    forms: ["sqrtps xmm, xmm"]
  - eliminated: true
    forms: ["mov r64, r64"]
  - forms: ["nop", "nop [m32]", "xor r32, r32 {same}"]
  - load: L01
    forms: ["mov r64, [m64]", "mov r32, [m32]"]
  - load: L01
    uops: {P012: 1}
    latency: 1
    forms: ["add r64, [m64]"]
  - store: S0
    forms: ["mov [m64], r64", "mov [m32], r32"]
  - uops: {P2: 1}
    latency: 1
    forms: [jcc, jmp]
