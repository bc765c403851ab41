// A list of like rows of fields, such as the registers, to which the user can add.
import { fill, h } from './dom.js';
import { button } from './widgets.js';

/** @typedef {{title: string, hint: string, offers?: string[]}} Column */

let listCount = 0;

export class RowList {
    /**
     * @param {string} title
     * @param {Column[]} columns
     * @param {(inputs: HTMLInputElement[]) => Child} [addition] For the end of each row
     */
    constructor(title, columns, addition) {
        this.columns = columns;
        this.addition = addition;
        this.rows = h('div');
        this.offers = columns.map(({ offers = [] }) => h(
            'datalist', { id: `offers-${listCount++}` },
            offers.map(value => h('option', { value }))));
        this.buttons = h('div', { class: 'actions' });
        this.element = h('fieldset', { class: 'row-list wide' }, h('legend', {}, title), this.rows,
                         this.buttons, this.offers);
    }

    /**
     * @param {string} text
     * @param {string[]} [values] With which the row starts
     */
    offer(text, values = []) {
        this.buttons.append(button(text, () => {
            this.add(values).querySelector('input')?.focus();
            this.announce();
        }, 'quiet'));
    }

    announce() {
        this.element.dispatchEvent(new Event('input', { bubbles: true }));
    }

    /** @param {string[]} values */
    add(values) {
        const inputs = this.columns.map(({ title, hint }, i) => h('input', {
            'aria-label': title, placeholder: hint, list: this.offers[i].id,
            spellcheck: 'false' }));
        inputs.forEach((input, i) => { input.value = values[i] ?? ''; });
        const row = h('div', { class: 'row' }, inputs, this.addition?.(inputs));
        row.append(button('Remove', () => {
            row.remove();
            this.buttons.querySelector('button')?.focus();
            this.announce();
        }, 'quiet'));
        this.rows.append(row);
        return row;
    }

    /** @returns {string[][]} Without the rows that are empty */
    get values() {
        return Array.from(this.rows.children, row => Array.from(
            row.querySelectorAll(':scope > input'),
            input => /** @type {HTMLInputElement} */ (input).value.trim()))
            .filter(values => values.some(Boolean));
    }

    set values(rows) {
        fill(this.rows);
        rows.forEach(values => this.add(values));
    }
}
