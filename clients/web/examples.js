// Something to start from, for each architecture.
import { host } from './host.js';

/** @typedef {{snippets: Record<string, JobRequest>, pairs: Record<string, string[]>}} Examples */

/** @param {string[]} lines */
const asm = (...lines) => ({ asm: `${lines.join('\n')}\n` });

/** @param {number} size */
const chain = size => [{ address: '0x100000000', size, fill: 'chain' }];

/** @type {Examples} */
const X86_64 = {
    snippets: {
        'A hash step': asm(
            '# Each pass needs the hash from the one before,',
            '# so the chain through rax sets the pace.',
            'movzx ecx, byte ptr [rsi]', 'xor   rax, rcx', 'imul  rax, rdx'),
        'Independent additions': asm(
            '# Nothing waits, so the ports set the pace.',
            ...['rax', 'rcx', 'rdx', 'rsi', 'rdi', 'r8', 'r9', 'r10'].map(to => `add ${to}, rbx`)),
        'A loop from a compiler': asm(
            '# Paste a whole function, and its main loop is taken.',
            'saxpy:', '        shufps  $0, %xmm0, %xmm0', '        xorl    %eax, %eax', '.L3:',
            '        movups  (%rsi,%rax), %xmm1', '        movups  (%rdi,%rax), %xmm2',
            '        mulps   %xmm0, %xmm1', '        addps   %xmm2, %xmm1',
            '        movups  %xmm1, (%rcx,%rax)', '        addq    $16, %rax',
            '        cmpq    %rdx, %rax', '        jne     .L3', '.L5:',
            '        movss   (%rsi,%rax), %xmm1', '        mulss   %xmm0, %xmm1',
            '        addss   (%rdi,%rax), %xmm1', '        movss   %xmm1, (%rcx,%rax)',
            '        addq    $4, %rax', '        cmpq    %r8, %rax', '        jne     .L5',
            '        ret'),
        'Chasing a pointer in L1': asm('mov rax, [rax]'),
        'Chasing a pointer through 256 KiB': {
            ...asm('# The chain is under Options.', 'mov rax, [rax]'), memory: chain(256 << 10) },
        'A fault': asm(
            '# A snippet can spoil only its own result.', 'xor eax, eax', 'mov rbx, [rax]'),
    },
    pairs: {
        'Times nine': ['imul rax, rax, 9\n', 'lea rax, [rax + 8*rax]\n'],
        'One accumulator or two': ['addps xmm0, xmm2\naddps xmm0, xmm3\n',
                                   'addps xmm0, xmm2\naddps xmm1, xmm3\n'],
        'Divide or multiply': ['divsd xmm0, xmm1\n', 'mulsd xmm0, xmm1\n'],
    },
};

/** @type {Examples} */
const AARCH64 = {
    snippets: {
        'A hash step': asm(
            '// Each pass needs the hash from the one before,',
            '// so the chain through x0 sets the pace.',
            'ldrb w3, [x1]', 'eor  x0, x0, x3', 'mul  x0, x0, x2'),
        'Independent additions': asm(
            '// Nothing waits, so the ports set the pace.',
            ...[0, 1, 2, 3, 4, 5, 6, 7].map(n => `add x${n}, x${n}, x8`)),
        'Chasing a pointer in L1': asm('ldr x0, [x0]'),
        'Chasing a pointer through 256 KiB': {
            ...asm('// The chain is under Options.', 'ldr x0, [x0]'), memory: chain(256 << 10) },
        'A fault': asm(
            '// A snippet can spoil only its own result.', 'mov x0, #0', 'ldr x1, [x0]'),
    },
    pairs: {
        'Multiply or shift': ['mul x0, x0, x1\n', 'add x0, x0, x0, lsl #3\n'],
        'Divide or multiply': ['fdiv d0, d0, d1\n', 'fmul d0, d0, d1\n'],
    },
};

const DOT = {
    source: `float dot(const float *a, const float *b, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}
`,
    call: 'dot(f32[n], f32[n], n)', elements: 'n',
};

/**
 * @template T
 * @param {Record<string, T>} named
 * @param {(value: T) => JobRequest[]} toRequests
 */
const mapped = (named, toRequests) =>
    Object.fromEntries(Object.entries(named).map(([name, value]) => [name, toRequests(value)]));

/** Each has a request for each editor. A range stands in `parameters` as it would be typed. */
export function examples() {
    const { snippets, pairs } = host().architecture === 'aarch64' ? AARCH64 : X86_64;
    const sweep = { ...DOT, parameters: { n: '4..16K' } };
    return {
        snippets: {
            ...mapped(snippets, request => [{ mode: 'uops', ...request }]),
            'A function in C': [{ ...DOT, parameters: { n: 1024 } }],
            'A sweep of sizes': [sweep],
            "The C library's memchr": [{ object: { library: 'libc.so.6' },
            call: 'memchr(u8[n]=1, 0, n)',
                                         parameters: { n: '16..1M' }, elements: 'n' }],
        },
        pairs: {
            ...mapped(pairs, texts => texts.map(text => ({ asm: text }))),
            'Two builds, over sizes': [
                sweep, { ...sweep, flags: ['-O3', '-march=native', '-ffast-math'] }],
        },
    };
}
