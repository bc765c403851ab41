// A request's fields other than its code. What has no control of its own is edited as JSON, so that
// any stored request can be run again as it was.
import { fill, h } from './dom.js';
import { FIELDS } from './fields.js';
import { host } from './host.js';
import { RowList } from './row_list.js';
import { uploadButton } from './upload.js';
import { badOption, readValue, readWhole, valueText, wholeText } from './values.js';
import { optionsOf } from './widgets.js';

/**
 * @typedef {{texts: Record<string, string>, registers: string[][], memory: string[][],
 *     more: string}} Settings
 */

/** These stand beside the code, and the others are folded away. */
const OF_CALL = ['compiler', 'flags', 'call', 'parameters', 'elements'];
const OF_MODEL = ['engine', 'cpu', 'pipeline'];
const FILLS = ['random', 'f32:1.5', 'f64:random', 'u8:0..15', 'hex:00ff', 'chain'];

/** @param {string} text */
function parseMore(text) {
    let fields;
    try {
        fields = JSON.parse(text.trim() || '{}');
    } catch (error) {
        throw badOption(`More fields, under Options: ${error}`);
    }
    if (fields?.constructor !== Object)
        throw badOption('More fields, under Options: put them in {}');
    return fields;
}

/**
 * Controls of direction become escapes, so that set-up code reads as it runs.
 * @param {JobRequest} fields
 */
function writeMore(fields) {
    return Object.keys(fields).length ? JSON.stringify(fields).replace(
        /\p{Bidi_Control}/gu,
        mark => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`) : '';
}

/** @param {string[]} row */
function readRegion([address, size, value]) {
    return { address, size: readWhole(size, 'The size of memory'),
             ...value && { fill: readValue(value) } };
}

/** @param {any} region */
function hasRow(region) {
    return region?.constructor === Object && Number.isSafeInteger(region.size) &&
        Object.keys(region).every(key => ['address', 'size', 'fill'].includes(key));
}

/** @param {string} name @param {any} value Whether its control can hold it */
function fits(name, value) {
    const kind = { flags: Array, events: Array, parameters: Object, pipeline: Object }[name];
    return name in FIELDS && (kind ? value?.constructor === kind : typeof value !== 'object') &&
        !/\p{Bidi_Control}/u.test(value) && (name !== 'flags' || value.length > 0);
}

/**
 * @param {JobRequest} fields
 * @returns {Settings}
 */
export function settingsOf({ registers, memory, ...fields }) {
    const hasRegisters = registers?.constructor === Object;
    const hasMemory = Array.isArray(memory) && memory.every(hasRow);
    const pairs = Object.entries(fields);
    return {
        texts: Object.fromEntries(pairs.filter(pair => fits(...pair)).map(
            ([name, value]) => [name, (FIELDS[name].write ?? String)(value)])),
        registers: Object.entries(hasRegisters ? registers : {}).map(
            ([name, value]) => [name, valueText(value)]),
        memory: (hasMemory ? memory : []).map(
            each => [String(each.address), wholeText(each.size), valueText(each.fill)]),
        more: writeMore({ ...Object.fromEntries(pairs.filter(pair => !fits(...pair))),
                          ...!hasRegisters && registers && { registers },
                          ...!hasMemory && memory && { memory } }),
    };
}

/** @param {string} name */
function controlFor(name) {
    const { choices, hint, isLong } = FIELDS[name];
    const attributes = { name, placeholder: hint, spellcheck: 'false', autocapitalize: 'off' };
    return choices ? h('select', { name }, optionsOf(choices))
        : isLong ? h('textarea', { ...attributes, rows: 2 }) : h('input', attributes);
}

function memoryList() {
    const list = new RowList('Memory', [{ title: 'Address', hint: '0x20000' },
                                        { title: 'Size', hint: '16K' },
                                        { title: 'Fill', hint: 'random', offers: FILLS }],
                             ([, size, value]) => uploadButton('File', (hash, file) => {
                                 size.value = size.value || String(file.size);
                                 value.value = `@${hash}`;
                                 list.announce();
                             }));
    list.offer('Add memory', ['0x20000', '16K', 'random']);
    list.offer('Add a pointer chain', ['0x100000000', '256K', 'chain']);
    return list;
}

export class Options {
    /** @param {boolean} predicts */
    constructor(predicts) {
        const names = Object.keys(FIELDS).filter(name => predicts || !OF_MODEL.includes(name));
        this.controls = Object.fromEntries(names.map(name => [name, controlFor(name)]));
        this.offer('compiler', host().compilers);
        this.offer('core', host().core_details.map(({ core }) => String(core)));
        this.registers = new RowList('Registers', [{ title: 'Register', hint: 'rdi' },
                                                   { title: 'Value', hint: '8, or f32:1.5' }]);
        this.registers.offer('Add a register');
        this.memory = memoryList();
        this.more = h('textarea', { name: 'more', rows: 1, spellcheck: 'false' });
        this.summary = h('span', { class: 'muted' });
        /** @param {string[]} chosen */
        const fields = chosen => chosen.map(name => h(
            'label', { class: FIELDS[name].isLong ? 'field wide' : 'field', 'data-field': name },
            FIELDS[name].title, this.controls[name]));
        this.element = h(
            'div', { class: 'settings', oninput: () => this.summarise() },
            h('div', { class: 'fields call' }, fields(OF_CALL)),
            h('details', { class: 'options' }, h('summary', {}, 'Options ', this.summary),
              h('div', { class: 'fields' }, fields(names.filter(name => !OF_CALL.includes(name))),
                this.registers.element, this.memory.element,
                h('label', { class: 'field wide' }, 'More fields, as JSON', this.more))));
    }

    /**
     * Adds to a menu those values that it lacks.
     * @param {string} name
     * @param {string[]} values
     */
    offer(name, values) {
        const menu = this.controls[name];
        if (menu instanceof HTMLSelectElement) {
            const known = Array.from(menu.options, option => option.value);
            const lacking = values.filter(each => !known.includes(each));
            menu.append(...optionsOf(lacking.map(each => [each, each])));
        }
    }

    /** @returns {Settings} */
    get settings() {
        const texts = Object.entries(this.controls).map(([name, { value }]) => [name, value]);
        return { texts: Object.fromEntries(texts.filter(([, text]) => text.trim())),
                 registers: this.registers.values, memory: this.memory.values,
                 more: this.more.value };
    }

    set settings({ texts, registers, memory, more }) {
        for (const name of Object.keys(this.controls))
            this.set(name, texts[name] ?? '');
        this.registers.values = registers;
        this.memory.values = memory;
        this.more.value = more;
        this.summarise();
    }

    /** @returns {JobRequest} It may throw a Refusal */
    read() {
        const { texts, registers, memory, more } = this.settings;
        const fields = Object.entries(texts).map(([name, text]) => {
            const { read, isLong } = FIELDS[name];
            return read?.(text.trim()) ?? { [name]: isLong ? text : text.trim() };
        });
        return Object.assign(parseMore(more), ...fields,
                             memory.length && { memory: memory.map(readRegion) },
                             registers.length && { registers: Object.fromEntries(
                                 registers.map(([name, value]) => [name, readValue(value)])) });
    }

    /**
     * @param {string} name
     * @param {string} value
     */
    set(name, value) {
        this.offer(name, [value]);
        this.controls[name].value = value;
        this.summarise();
    }

    /** So that nothing folded away changes a result unseen. */
    summarise() {
        const { texts, registers, memory, more } = this.settings;
        const parts = Object.entries(texts).filter(([name]) => !OF_CALL.includes(name)).map(
            ([name, text]) => `${FIELDS[name].title.split(',')[0].toLowerCase()}: ${text}`);
        fill(this.summary, [...parts, ...registers.map(row => row.join('=')),
                            ...memory.map(row => row.join(':')), more].filter(Boolean).join(', '));
    }
}
