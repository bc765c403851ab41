// Finds instruction forms by the starts of words, as they are typed.
import { counted } from './format.js';

/** @param {string} text */
const wordsOf = text => text.toLowerCase().split(/[\s,]+/).filter(Boolean);

/**
 * The first word may also be an extension, and any may have a * in it.
 * @param {Form[]} forms
 * @param {string} text
 */
export function findForms(forms, text) {
    const [first, ...others] = wordsOf(text).map(word => new RegExp(
        `^\\[?${word.replace(/^\[/, '').replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}`));
    const [exact] = wordsOf(text);
    return forms.filter(({ name, extension }) => {
        const words = wordsOf(name);
        let place = first ? words.findIndex(word => first.test(word)) : 0;
        if (place < 0 && extension.toLowerCase() !== exact)
            return false;
        return others.every(pattern => {
            place = words.findIndex((word, i) => i > place && pattern.test(word));
            return place >= 0;
        });
    }).sort((a, b) => Number(b.mnemonic === exact) - Number(a.mnemonic === exact));
}

/** @param {string} a @param {string} b */
function editDistance(a, b) {
    let row = Array.from({ length: b.length + 1 }, (_, i) => i);
    for (const [i, letter] of Array.from(a).entries()) {
        const above = row;
        row = [i + 1];
        for (let j = 0; j < b.length; j++)
            row.push(Math.min(above[j + 1] + 1, row[j] + 1, above[j] + Number(letter !== b[j])));
    }
    return row[b.length];
}

/**
 * @param {Form[]} all
 * @param {Form[]} found
 * @param {Set<string>} onHost
 * @param {string} text
 */
export function describeSearch(all, found, onHost, text) {
    const absent = found.filter(form => !onHost.has(form.name));
    const extensions = Array.from(
        new Set(absent.map(form => form.extension.replace(/_(\d+|SCALAR)$/, ''))));
    const lacked = extensions.slice(0, 3).join(', ') + (extensions.length > 3 ? ' and more' : '');
    if (absent.length && text.trim())
        return `${counted(found.length, 'form')}; this host lacks ` +
            `${absent.length.toLocaleString('en')} (${lacked})`;
    if (found.length)
        return counted(found.length, 'form');
    const [word = ''] = wordsOf(text.slice(0, 40));
    const mnemonics = Array.from(new Set(all.map(form => form.mnemonic)));
    const distances = mnemonics.map(mnemonic => editDistance(word, mnemonic));
    const least = Math.min(...distances);
    if (!least)
        return `${word} has no form with those operands.`;
    const guess = least <= 2 ? ` Did you mean ${mnemonics[distances.indexOf(least)]}?` : '';
    return `No instruction is named ${word}.${guess}`;
}
