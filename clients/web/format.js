// Numbers, times and requests as people read them.

/** @param {number} value */
function digitsFor(value) {
    const size = Math.abs(value);
    return size >= 1000 ? 0 : size >= 100 ? 1 : size >= 0.5 || size < 5e-4 ? 2 : 3;
}

/**
 * @param {number} value
 * @param {number} mostDigits After the point
 */
export function decimal(value, mostDigits = 3) {
    return value.toFixed(Math.min(digitsFor(value), mostDigits));
}

/** @param {Figure} figure */
export function range(figure) {
    const digits = digitsFor(figure.value);
    return `${figure.low.toFixed(digits)} to ${figure.high.toFixed(digits)}`;
}

/**
 * The cycles of a result, a prediction or a latency, marked if they are an upper bound.
 * @param {{cycles: Figure | null, upper_bound?: boolean}} holder
 */
export function cyclesOf({ cycles, upper_bound: isBound }) {
    return cycles ? (isBound ? '≤ ' : '') + decimal(cycles.value) : '–';
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {string} code Such as `assembly_error` */
export function heading(code) {
    const words = code.replace(/_/g, ' ').replace(/\b(pmu|smt|nmi|cpu|llvm)\b/g,
                                                  word => word.toUpperCase());
    return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} time In RFC 3339 */
export function moment(time) {
    // Some locales add marks of direction, which the page would show as question marks.
    return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
        .replace(/\p{Bidi_Control}/gu, '');
}

/**
 * The start of a request's code, on one line.
 * @param {JobRequest} request
 * @returns {string}
 */
export function gist(request) {
    if (request?.a)
        return `${gist(request.a).slice(0, 40)}  vs  ${gist(request.b).slice(0, 40)}`;
    const { call, asm, hex, instruction, source, object } = request ?? {};
    const code = String(call ?? asm ?? hex ?? instruction ?? source ?? object?.library ??
                        (object ? 'a binary' : '')).slice(0, 4000);
    // Neither comments nor a compiler's directives and local labels say what the code is.
    const lines = code.split('\n').map(
        line => line.replace(/(^|\s)(#(\s|$|include)|\/\/).*/, '').trim());
    const telling = lines.filter(line => line && !line.startsWith('.'));
    return (telling.length ? telling : lines.filter(Boolean)).join(source ? ' ' : '; ')
        .replace(/:;/g, ':').replace(/\s+/g, ' ').slice(0, 120);
}

/** @param {Origin} origin */
export function provenance(origin) {
    return `${origin.cpu}, core ${origin.core}, mapping ${origin.mapping ?? 'none'}`;
}
