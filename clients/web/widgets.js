// Small parts that several views share.
import { h } from './dom.js';
import { titleOf } from './fields.js';

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} [look]
 */
export function button(text, onclick, look) {
    return h('button', { type: 'button', class: look, onclick }, text);
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function submitButton(text, onclick) {
    return h('button', { type: 'button', class: 'primary', onclick,
                         'aria-keyshortcuts': 'Control+Enter' },
             text, h('kbd', { 'aria-hidden': 'true' }, 'Ctrl ↵'));
}

/** @param {[value: string, text: string][]} choices */
export function optionsOf(choices) {
    return choices.map(([value, text]) => h('option', { value }, text));
}

/** @param {string} state Of a job, or a result's quality */
export function badge(state, text = state) {
    return h('span', { class: 'badge', 'data-state': state }, text);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function section(title, ...children) {
    return h('section', { class: 'part' }, h('h3', {}, title), ...children);
}

/**
 * @param {'bad' | 'warn' | 'plain'} tone
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function notice(tone, title, ...children) {
    return h('div', { class: `notice ${tone}` }, h('strong', {}, title), ...children);
}

/** @param {string} text The daemon's, which puts commands and fields in backticks */
export function prose(text) {
    const parts = text.replace(/^defaults: /, '').split(/`([^`']+)`/);
    return h('p', {}, parts.map((part, i) => {
        const title = i % 2 && titleOf(part);
        return title ? h('b', { class: 'field-name' }, title) : i % 2 ? h('code', {}, part) : part;
    }));
}

/**
 * @param {string} title
 * @param {string} text
 */
export function placeholder(title, text) {
    return h('div', { class: 'placeholder' }, h('strong', {}, title), prose(text));
}

/**
 * @param {string} look
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(look, headings, rows) {
    const head = h('tr', {}, headings.map(text => h('th', { scope: 'col' }, text)));
    const body = rows.map(cells => h('tr', {}, cells.map(cell => h('td', {}, cell))));
    return h('div', { class: 'scroller' },
             h('table', { class: look }, h('thead', {}, head), h('tbody', {}, body)));
}

/** @param {[name: string, value: Child][]} pairs Those without a value are left out */
export function facts(pairs) {
    const known = pairs.filter(([, value]) => value);
    return h('dl', { class: 'facts' },
             known.map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))));
}

/** @param {[look: string, text: string][]} keys */
export function legend(keys) {
    return h('p', { class: 'legend' },
             keys.map(([look, text]) => h('span', {}, h('i', { class: look }), text)));
}
