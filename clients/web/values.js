// Reads what people type into the page's fields, in the spellings of `uop`'s options.
import { Refusal } from './api.js';

const MOST_POINTS = 1000;
/** @type {Record<string, number>} */
const UNITS = { '': 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

/** @param {string} detail */
export function badOption(detail) {
    return new Refusal({ code: 'invalid_option', detail });
}

/**
 * Such as -8, 0x40, 4K or 1MiB.
 * @param {string} text
 * @param {string} field Its title, for the message
 */
export function readWhole(text, field) {
    const [, sign, digits, unit = ''] =
        text.trim().match(/^(-?)(0x[\da-f]+|\d+)\s*(?:([kmg])(?:i?b)?)?$/i) ?? [];
    const value = (sign ? -1 : 1) * Number(digits) * UNITS[unit.toLowerCase()];
    if (!Number.isSafeInteger(value))
        throw badOption(`${field} takes whole numbers such as 4096 or 4K, not "${text.trim()}"`);
    return value;
}

/** @param {number} value */
export function wholeText(value) {
    const unit = ['G', 'M', 'K'].find(name => value && value % UNITS[name.toLowerCase()] === 0);
    return unit ? value / UNITS[unit.toLowerCase()] + unit : String(value);
}

/** @param {string} text NUMBER, FIRST..LAST or FIRST..LAST+STEP */
function readRange(text) {
    const [first, ...others] = text.split(/\.\.|\+/).map(each => readWhole(each, 'Parameters'));
    const [last = first, step] = others;
    if (last < first || step <= 0 || (!step && first <= 0 && last > first))
        throw badOption('A range must rise, as in 16..1M, which doubles, or 0..16+1');
    const values = [first];
    /** @param {number} value */
    const after = value => value + (step ?? value);
    for (let value = after(first); last > first && value <= last; value = after(value)) {
        if (values.push(value) > MOST_POINTS)
            throw badOption(`A sweep may have up to ${MOST_POINTS} points here; take larger steps`);
    }
    return values;
}

/**
 * @param {string} text Such as "n=16..1M k=1,5"
 * @returns {{parameters?: Record<string, number>, sweep?: Record<string, number[]>}}
 */
export function readParameters(text) {
    const settings = text.replace(/\s*=\s*/g, '=').split(/[\s,;]+(?=\w+=)/)
        .filter(each => each.trim());
    const lists = settings.map(setting => {
        const [name, values] = setting.trim().split('=');
        if (!values)
            throw badOption('Parameters takes NAME=VALUE, such as n=4K or n=16..1M');
        return { name, values: values.split(',').flatMap(readRange) };
    });
    const fixed = lists.flatMap(({ name, values }) => values.length > 1 ? [] : [[name, ...values]]);
    const swept = lists.flatMap(({ name, values }) => values.length > 1 ? [[name, values]] : []);
    return { ...fixed.length && { parameters: Object.fromEntries(fixed) },
             ...swept.length && { sweep: Object.fromEntries(swept) } };
}

/**
 * @param {string} text Such as "load_queue=32 binds_ports=false"
 * @returns {Record<string, number | boolean>}
 */
export function readPipeline(text) {
    const settings = text.replace(/\s*=\s*/g, '=').split(/[\s,;]+/).filter(Boolean);
    return Object.fromEntries(settings.map(each => {
        const [name, word = ''] = each.split('=');
        const value = { true: true, false: false, none: 0 }[word] ?? Number(word || NaN);
        if (Number.isNaN(value))
            throw badOption(`What if takes NAME=VALUE, such as load_queue=32, not "${each}"`);
        return [name, value];
    }));
}

/** @param {Record<string, unknown>} settings */
export function settingsText(settings) {
    return Object.entries(settings).map(([name, value]) => `${name}=${value}`).join(' ');
}

/** @param {string} text A number, a word such as random, TYPE:LANE[,LANE]..., or @HASH */
export function readValue(text) {
    const [, type, lanes] = text.match(/^(\w+):(.*)$/) ?? [];
    if (type)
        return { [type]: lanes.split(',').map(lane => lane.trim()) };
    if (text.startsWith('@'))
        return { file: text.slice(1) };
    if (/^\d+[kmg]$/i.test(text))
        return readWhole(text, 'A value');
    // The daemon judges digits that may be bytes in hex.
    return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : text;
}

/** @param {unknown} value */
export function valueText(value) {
    if (typeof value !== 'object' || !value)
        return String(value ?? '');
    const [[type, lanes] = []] = Object.entries(value);
    return type === 'file' ? `@${lanes}` : `${type}:${lanes}`;
}

/** @param {string} text Words, of which one with blanks has quotes */
export function readFlags(text) {
    return Array.from(text.matchAll(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g),
                      ([word]) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'));
}

/** @param {string[]} flags */
export function flagsText(flags) {
    return flags.map(
        flag => (flag.includes("'") ? `"${flag}"` : /[\s"]/.test(flag) ? `'${flag}'` : flag))
        .join(' ');
}
