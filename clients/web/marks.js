// Which lines of the editor a job's end points at.

/** @typedef {import('./editor.js').Mark} Mark */

/**
 * @param {number} line
 * @param {string} text
 * @returns {Mark}
 */
const errorAt = (line, text) => ({ first: line, last: line, kind: 'error', text });

/**
 * The daemon names the word of hex that it cannot read.
 * @param {string} text
 * @param {Failure} error
 */
function hexMarks(text, { detail }) {
    const [, word] = detail.match(/^hex: "(.+)" is/) ?? [];
    const line = word ? 1 + text.split('\n').findIndex(
        each => each.split(/[\s,]+/).some(own => own.startsWith(word))) : 0;
    return line ? [errorAt(line, detail.replace('hex: ', ''))] : [];
}

/** @param {Failure} error */
function errorMarks({ line = 0, detail, instruction, others = [] }) {
    return [errorAt(line, detail.replace(/^line \d+: /, '').replace(`${instruction}: `, '')),
            ...others.map(other => errorAt(other.line, other.detail))];
}

/**
 * @param {import('./snippet.js').Input} input
 * @param {Failure | undefined} error
 * @param {Choice | null | undefined} region
 * @returns {Mark[]}
 */
export function marksOf({ language, text }, error, region) {
    if (error && language === 'hex')
        return hexMarks(text, error);
    if (error?.line)
        return errorMarks(error);
    const { first_line: first, last_line: last } = region ?? {};
    return first && last ? [{ first, last, kind: 'region' }] : [];
}
