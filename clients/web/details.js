// What goes beside a figure: its work, its other modes, and code that never ran.
import { nameOf } from './choices.js';
import { counted, cyclesOf, decimal } from './format.js';
import { notice, prose } from './widgets.js';

const MOST_NAMED = 6;
const LEAST_POINTER = 0x10000;
const ARGUMENTS = ['rdi', 'rsi', 'rdx', 'rcx', 'r8', 'r9', 'x0', 'x1', 'x2', 'x3', 'x4', 'x5'];

/** @param {{loop_body?: boolean, repetition?: string}} result */
export function passName({ loop_body: isLoopBody, repetition }) {
    return isLoopBody ? 'iteration' : repetition === 'native' ? 'call' : 'pass';
}

/**
 * Which loop it is, its stride and its cycles per element; empty if it has none of those.
 * @param {Measurement} result
 */
export function workOf(result) {
    const { region, stride, cycles, cycles_per_element: perElement } = result;
    return [
        region && nameOf(region),
        stride && cycles &&
            `${counted(stride, 'byte')} per iteration, ` +
            `so ${decimal(cycles.value / stride)} cycles per byte`,
        perElement && `${cyclesOf({ ...result, cycles: perElement })} cycles per element`,
    ].filter(Boolean).join('; ');
}

/** @param {Measurement} result Empty unless it is of a call */
export function callOf({ nanoseconds, returned, call }) {
    const onSameData = call?.cycles_on_same_data;
    return [
        nanoseconds && `${decimal(nanoseconds.value)} ns per call`,
        returned?.value && `returned ${returned.value}`,
        returned && !call?.has_signature &&
            `returned ${returned.integer} in the integer register`,
        onSameData && `${decimal(onSameData.value)} cycles if the data never changed`,
    ].filter(Boolean).join('; ');
}

/**
 * Compilers pad with NOPs, which may have prefixes, and in two bytes with an exchange.
 * @param {Listed} instruction
 */
export function wasSkipped({ executed, text, hex }) {
    return executed === 0 && !text.includes('nop') && hex !== '6690';
}

/**
 * @param {Measurement} result
 * @param {string} prefix
 */
function skippedNotice({ listing, call, initial_state: state }, prefix) {
    const skipped = listing.filter(wasSkipped);
    if (!skipped.length)
        return null;
    const names = Array.from(new Set(skipped.map(each => each.text.split(' ')[0])));
    const named = names.slice(0, MOST_NAMED).join(', ') +
        (names.length > MOST_NAMED ? ' and others' : '') +
        (skipped[0].line ? `; from line ${skipped[0].line}` : '');
    const pointer = ARGUMENTS.find(name => Number(state?.registers?.[name]) >= LEAST_POINTER) ??
        'that points to it';
    const advice = call ? 'give a range in the Call, as in `u8[n]=0..9`'
        : `add Memory under Options, and set the register ${pointer} to its address`;
    return notice('warn', `${prefix}Skipped code`,
                  prose(`${skipped.length} of ${counted(listing.length, 'instruction')} never ` +
                        `ran on this data (${named}). For other data, ${advice}.`));
}

/**
 * @param {Measurement} result
 * @param {string} prefix
 */
function modesNotice({ modes }, prefix) {
    const listed = (modes ?? []).map(({ cycles, share, cause }) =>
        `${decimal(cycles)} cycles (${(100 * share).toFixed(0)}%, by ${cause.replace(/_/g, ' ')})`);
    return listed.length > 0 &&
        notice('plain', `${prefix}Modes`,
               prose(`The figure is the typical one of these: ${listed.join(', ')}.`));
}

/**
 * @param {Measurement} result
 * @returns {Child[]}
 */
export function detailNotices(result, prefix = '') {
    return [skippedNotice(result, prefix), modesNotice(result, prefix)];
}
