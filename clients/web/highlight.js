// Colours a line of assembly. It only guesses: the daemon's assembler is the judge.
import { h } from './dom.js';

const LONGEST_COLOURED = 400;

const REGISTERS = [
    '[re]?(?:[abcd]x|[sd]i|[sb]p|ip)', '[abcd][lh]', '(?:[sd]i|[sb]p)l', 'r\\d+[dwb]?',
    '[xyzt]?mm\\d+', 'k[0-7]', '[xwvqdshbzp]\\d+(?:\\.\\w+)?', '[xw]zr',
];

const TOKEN = new RegExp([
    // On Arm, # also starts a number.
    /(?<comment>\/\/.*|#(?![-+]?[\d:]).*)/.source,
    /(?<label>(?<=^\s*)[\w.$]+:)/.source,
    /(?<mnemonic>(?<=^\s*|[;:]\s+)[a-z.][\w.]*)/.source,
    `(?<register>%?\\b(?:${REGISTERS.join('|')})\\b)`,
    /(?<number>[$#]?-?\b\d[\w.]*)/.source,
    /[\w.]+|\s+|[^]/.source,
].join('|'), 'gi');

/**
 * @param {string} line
 * @returns {{text: string, kind?: string}[]}
 */
export function tokensOf(line) {
    if (line.length > LONGEST_COLOURED)
        return [{ text: line }];
    return Array.from(line.matchAll(TOKEN), ({ 0: text, groups = {} }) =>
        ({ text, kind: Object.keys(groups).find(name => groups[name]) }));
}

/**
 * @param {string} line
 * @returns {Child[]}
 */
export function highlight(line) {
    return tokensOf(line).map(
        ({ text, kind }) => (kind ? h('span', { class: `cm-asm-${kind}` }, text) : text));
}
