// A request's fields other than its code. What has no control of its own is edited as JSON, so that
// any stored request can be run again as it was.
import { Refusal } from './api.js';
import { fill, h } from './dom.js';
import { optionsOf } from './widgets.js';

const NUMERIC = ['budget_ms', 'elements'];

/** @param {[string, string][]} choices */
const select = choices => h('select', {}, optionsOf(choices));

/** @param {string} placeholder */
const input = placeholder => h('input', { placeholder, spellcheck: 'false' });

/** @param {string} cause */
const refusal = cause =>
    new Refusal({ code: 'invalid_option', detail: `More fields, under Options: ${cause}` });

/** @param {string} text */
function parseMore(text) {
    let fields;
    try {
        fields = JSON.parse(text.trim() || '{}');
    } catch (error) {
        throw refusal(String(error));
    }
    if (fields?.constructor !== Object)
        throw refusal('put them in {}');
    return fields;
}

/**
 * Controls of direction become escapes, so that set-up code reads as it runs.
 * @param {JobRequest} fields
 */
function writeMore(fields) {
    return JSON.stringify(fields).replace(
        /\p{Bidi_Control}/gu, mark => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export class Options {
    /** @param {boolean} predicts */
    constructor(predicts) {
        /** @type {Record<string, [string, HTMLInputElement | HTMLSelectElement]>} */
        this.controls = {
            mode: ['Mode', select([['uops', 'uops and ports'], ['cycles', 'cycles'],
                                   ['latency', 'latency'],
                                   ['inverse_throughput', 'inverse throughput']])],
            syntax: ['Syntax', select([['', 'from the text'], ['intel', 'Intel'],
                                       ['att', 'AT&T'], ['nasm', 'NASM'], ['masm', 'MASM']])],
            region: ['Region or loop', input('name or number')],
            elements: ['Elements', input('per pass or iteration')],
            budget_ms: ['Budget in ms', input('1000')],
            label: ['Label', input('shown in the history')],
            ...predicts && { cpu: ['Predict for CPU', input('this host, or skylake')] },
        };
        this.more = h('textarea', { rows: 2, spellcheck: 'false',
                                    placeholder: '{"registers": {"rax": "0x10"}, "setup": "…"}' });
        this.summary = h('span', { class: 'muted' });
        const fields = Object.entries(this.controls).map(([name, [title, control]]) => {
            control.name = name;
            return h('label', { class: 'field' }, title, control);
        });
        this.element = h('details', { class: 'options', oninput: () => this.summarise() },
                         h('summary', {}, 'Options ', this.summary),
                         h('div', { class: 'fields' }, fields,
                           h('label', { class: 'field wide' }, 'More fields, as JSON', this.more)));
    }

    /** @returns {JobRequest} Without the JSON */
    chosen() {
        const pairs = Object.entries(this.controls).map(([name, [, control]]) => {
            const text = control.value.trim();
            return [name, NUMERIC.includes(name) && /^\d*\.?\d+$/.test(text) ? Number(text) : text];
        });
        return Object.fromEntries(pairs.filter(([, value]) => value !== ''));
    }

    /** @returns {JobRequest} */
    read() {
        return { ...parseMore(this.more.value), ...this.chosen() };
    }

    /** @param {JobRequest} fields */
    write(fields) {
        for (const name of Object.keys(this.controls))
            this.set(name, String(fields[name] ?? (name === 'mode' ? 'cycles' : '')));
        const rest = Object.entries(fields).filter(([name]) => !(name in this.controls));
        this.more.value = rest.length ? writeMore(Object.fromEntries(rest)) : '';
        this.summarise();
    }

    /**
     * @param {string} name
     * @param {string} value
     */
    set(name, value) {
        this.controls[name][1].value = value;
        this.summarise();
    }

    /** So that nothing folded away changes a result unseen. */
    summarise() {
        const parts = Object.entries(this.chosen()).map(([name, value]) => `${name} ${value}`);
        fill(this.summary, [...parts, this.more.value].filter(Boolean).join(', '));
    }
}
