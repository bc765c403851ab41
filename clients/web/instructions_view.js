// A table of instruction forms, with the figures of each CPU that has a model. A form that is
// chosen is measured on this host.
import { get } from './api.js';
import { fill, h } from './dom.js';
import { describeSearch, findForms } from './form_search.js';
import { decimal } from './format.js';
import { JobPane } from './job_pane.js';
import { latestOnly } from './latest.js';
import { button, placeholder } from './widgets.js';

const MOST_SHOWN = 150;
const MOST_AT_FIRST = 3;
const MODES = [['latency', 'Latency'], ['uops', 'Throughput and ports']];

/** @typedef {{name: string, tick: HTMLInputElement, classes?: Map<string, FormClass>}} Model */

/**
 * Lets the arrow keys walk from the search field through the forms.
 * @param {HTMLElement} finder
 */
function walkByArrows(finder) {
    finder.addEventListener('keydown', event => {
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (!step)
            return;
        event.preventDefault();
        /** @type {HTMLElement[]} */
        const stops = Array.from(finder.querySelectorAll('[type=search], .forms button:enabled'));
        stops[stops.findIndex(stop => stop === event.target) + step]?.focus();
    });
}

/**
 * @param {FormClass | undefined} own
 * @param {FormClass | undefined} first Of the first CPU shown
 */
function classCells(own, first) {
    if (!own)
        return [h('td', { colspan: 3, class: 'muted first' }, '–')];
    const uses = [[own.load, 1], ...Object.entries(own.uops), [own.store, 1]]
        .filter(([set]) => set);
    /** @param {'latency' | 'throughput'} key */
    const look = key =>
        (first && Math.abs(own[key] - first[key]) > 0.1 * first[key] ? 'differs' : '');
    const mark = own.uncertain && h('abbr', { title: 'The model is unsure of this form' }, '?');
    return [h('td', { class: `first ${look('latency')}` }, String(own.latency), mark),
            h('td', { class: look('throughput') }, decimal(own.throughput, 2), mark),
            h('td', { class: 'ports' },
              uses.map(([set, count]) => `${count}*${set}`).join(' + ') || 'none')];
}

/** @param {Model[]} models */
function tableHead(models) {
    return h('thead', {},
             h('tr', {}, h('th', { rowspan: 2, scope: 'col' }, 'Form'),
               h('th', { rowspan: 2, scope: 'col', class: 'extension' }, 'Extension'),
               models.map(({ name }) =>
                   h('th', { colspan: 3, class: 'first', scope: 'colgroup' }, name))),
             h('tr', {}, models.flatMap(() => [h('th', { class: 'first' }, 'Latency'),
                                               h('th', {}, 'Throughput'), h('th', {}, 'Ports')])));
}

/** @param {Model} model */
async function fetchClasses(model) {
    /** @type {{classes: FormClass[]}} */
    const { classes } = await get(`/v1/models/${encodeURIComponent(model.name)}`);
    const byForm = new Map(classes.flatMap(each => each.forms.map(form => [form, each])));
    Object.assign(model, { classes: byForm });
}

async function fetchCatalog() {
    const [all, own, list] = await Promise.all(
        ['/v1/instructions?all=true', '/v1/instructions', '/v1/models'].map(path => get(path)));
    const onHost = new Set(own.instructions.map((/** @type {Form} */ form) => form.name));
    /** @type {string[]} */
    const names = list.models.map((/** @type {{name: string}} */ model) => model.name);
    names.sort((a, b) => Number(b === list.host) - Number(a === list.host));
    /** @type {Form[]} */
    const forms = all.instructions;
    return {
        onHost,
        forms: forms.sort((a, b) => Number(onHost.has(b.name)) - Number(onHost.has(a.name))),
        /** @type {Model[]} */
        models: names.map((name, i) =>
            ({ name, tick: h('input', { type: 'checkbox', checked: i < MOST_AT_FIRST }) })),
    };
}

/** @returns {View} */
export function instructionsView() {
    const query = h('input', { type: 'search', 'aria-label': 'Search instructions', maxlength: 80,
                               placeholder: 'imul, vaddps ymm, AVX2…', spellcheck: 'false' });
    const ticks = h('span', { class: 'actions' });
    const count = h('div', { class: 'tally muted', role: 'status' });
    const list = h('table', { class: 'forms' });
    const finder = h('section', { class: 'card finder' },
                     h('div', { class: 'toolbar' }, query, ticks),
                     count, h('div', { class: 'scroller' }, list));
    const results = h('div', { class: 'study' });
    const searching = latestOnly(trouble => fill(count, trouble));
    const panes = MODES.map(([mode, title]) => {
        const pane = new JobPane(placeholder('', ''));
        pane.element.prepend(h('h3', { class: 'title' }, title));
        return { mode, pane };
    });
    /** @type {Awaited<ReturnType<fetchCatalog>> | undefined} */
    let catalog;
    let chosen = '';

    function noteAddress() {
        const words = Object.entries({ q: query.value, form: chosen }).filter(([, text]) => text);
        history.replaceState(null, '',
                             `#/instructions?${new URLSearchParams(words)}`.replace(/\?$/, ''));
    }

    /** @param {string} instruction */
    function study(instruction) {
        chosen = instruction;
        noteAddress();
        for (const item of list.querySelectorAll('button'))
            item.setAttribute('aria-current', String(item.value === instruction));
        fill(results, h('h2', {}, instruction), panes.map(each => each.pane.element));
        for (const { mode, pane } of panes) {
            pane.start(instruction, signal =>
                pane.send('/v1/measurements', { instruction, mode, predict: true }, signal));
        }
    }

    /** @param {Form} form @param {Model[]} models */
    function row({ name, extension, skipped }, models) {
        const obstacle = catalog?.onHost.has(name) ? skipped : 'This host lacks it';
        const [first] = models.map(model => model.classes?.get(name));
        return h('tr', { title: obstacle ?? undefined },
                 h('td', {}, h('button', { type: 'button', value: name, disabled: Boolean(obstacle),
                                           tabindex: -1, 'aria-current': String(name === chosen),
                                           onclick: () => study(name) }, h('code', {}, name))),
                 h('td', { class: 'muted extension' }, extension),
                 models.flatMap(model => classCells(model.classes?.get(name), first)));
    }

    /** @param {NonNullable<typeof catalog>} fetched An earlier search may have had it sooner */
    function adopt(fetched) {
        catalog = catalog ?? fetched;
        fill(ticks,
             catalog.models.map(({ name, tick }) => h('label', { class: 'tick' }, tick, name)));
        return catalog;
    }

    const search = () => searching(async signal => {
        const { forms, onHost, models: offered } = catalog ?? adopt(await fetchCatalog());
        const models = offered.filter(model => model.tick.checked);
        const lacking = models.filter(model => !model.classes);
        if (lacking.length)
            await Promise.all(lacking.map(fetchClasses));
        signal.throwIfAborted();
        const found = findForms(forms, query.value);
        fill(count, describeSearch(forms, found, onHost, query.value),
             found.length > MOST_SHOWN && `; the first ${MOST_SHOWN} follow`,
             found.length > 0 && '. Choose one to measure it here.');
        fill(list, found.length > 0 && tableHead(models),
             h('tbody', {}, found.slice(0, MOST_SHOWN).map(form => row(form, models))));
        list.querySelector('button:enabled')?.removeAttribute('tabindex');
    });

    finder.addEventListener('input', () => {
        noteAddress();
        search();
    });
    query.addEventListener('keydown', async event => {
        if (event.key === 'Enter') {
            await search();
            /** @type {HTMLElement | null} */ (list.querySelector('button:enabled'))?.click();
        }
    });
    walkByArrows(finder);

    return {
        element: h('div', { class: 'directory' }, finder, results),
        enter({ query: words }) {
            const form = words.get('form') ?? '';
            if (`${words}`)
                query.value = words.get('q') ?? '';
            // Opening a link runs nothing.
            if (form && form !== chosen)
                fill(results, h('h2', {}, form, ' ',
                                button('Measure', () => study(form), 'primary')));
            chosen = form || chosen;
            noteAddress();
            query.focus();
            search();
        },
    };
}
