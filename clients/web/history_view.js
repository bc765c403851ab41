// Stored jobs or batches, newest first, each with its permanent link.
import { batchPath, get, isPending, post } from './api.js';
import { batchProgress, batchSummary } from './batch.js';
import { fill, h } from './dom.js';
import { gist, moment } from './format.js';
import { host } from './host.js';
import { outcomeOf, verdictBadge } from './job_parts.js';
import { latestOnly } from './latest.js';
import { badge, button, optionsOf, placeholder, table } from './widgets.js';

const PAGE_ENTRIES = 30;
const REFRESH_MS = 2000;
const STATES = ['queued', 'running', 'done', 'failed', 'cancelled'];

/**
 * @param {Job | Batch} work
 * @param {string} address
 * @param {string} title
 * @param {string | undefined} label
 * @param {(Child | Child[])[]} cells
 */
function row({ user, created }, address, title, label, ...cells) {
    const when = moment(created) + (user === host().user.name ? '' : ` · ${user}`);
    return [[h('a', { href: address }, title), label && h('small', {}, label),
             h('small', { class: 'when' }, when)], ...cells, when];
}

/** @param {Job} job */
function jobRow(job) {
    const { id, kind, request } = job;
    return row(job, `#/jobs/${id}`, gist(request) || kind,
               request.label ?? request.a?.label ?? request.b?.label, outcomeOf(job),
               verdictBadge(job));
}

/** @param {Batch} batch */
function batchRow(batch) {
    const [text, value] = batchProgress([batch]);
    const cancel = button('Cancel', () => post(`${batchPath(batch.id)}/cancel`), 'quiet');
    return row(batch, `#/batches/${batch.id}`, batch.label || batch.id, undefined,
               isPending(batch)
                   ? [h('progress', { value, 'aria-label': text }), ` ${text} `, cancel]
                   : batchSummary([batch]), badge(batch.state));
}

/** @returns {View} */
export function historyView() {
    const filters = {
        kind: h('select', { 'aria-label': 'Kind' },
                optionsOf([['', 'Jobs'], ['batches', 'Batches']])),
        search: h('input', { type: 'search', 'aria-label': 'Label',
                             placeholder: 'Part of a label' }),
        state: h('select', { 'aria-label': 'State' }, optionsOf([['', 'Any state']]),
                 optionsOf(STATES.map(name => [name, name]))),
    };
    const list = h('div');
    const loading = latestOnly(trouble => fill(list, trouble));
    const chosen = () => new URLSearchParams(Object.entries(filters).filter(
        ([, control]) => control.value).map(([name, control]) => [name, control.value]));
    let pages = 1, shown = '', scrolled = 0;

    /** @param {any[]} entries @param {boolean} hasOlder */
    function show(entries, hasOlder) {
        const links = () => Array.from(list.querySelectorAll('a, button'));
        const focused = links().find(each => each === document.activeElement);
        const before = list.querySelectorAll('a').length;
        const isFiltered = filters.search.value || filters.state.value;
        fill(list, entries.length
            ? table('history', [filters.kind.value ? 'Batch' : 'Code', 'Result', 'Verdict', 'When'],
                    entries.map(filters.kind.value ? batchRow : jobRow))
            : isFiltered ? placeholder('Nothing matches', 'Try another label or state.')
                : placeholder('Nothing yet', 'What you measure is kept here, with a link to it.'),
             hasOlder && button('Older', () => { pages++; load(); }, 'older'));
        const href = (focused?.closest('tr')?.querySelector('a'))?.getAttribute('href');
        const line = links().find(each => href && each.getAttribute('href') === href)
            ?.closest('tr');
        /** @type {HTMLElement | null | undefined} */
        const next = line?.querySelector(focused?.tagName ?? 'a') ?? line?.querySelector('a');
        (focused && !href ? list.querySelectorAll('a')[before] : next)
            ?.focus({ preventScroll: Boolean(href) });
    }

    /** Reads as many pages as were shown, and goes on doing so while they can be seen. */
    const load = () => loading(async signal => {
        while (list.isConnected) {
            const kind = filters.kind.value || 'jobs';
            const query = chosen();
            query.delete('kind');
            const entries = [];
            let next = `/v1/${kind}?limit=${PAGE_ENTRIES}&${query}`;
            for (let page = 0; next && page < pages; page++) {
                const answer = await get(next, signal);
                entries.push(...answer[kind]);
                next = answer.next;
            }
            const state = JSON.stringify(
                [`${chosen()}`, entries.map(e => [e.id, e.state, e.finished])]);
            if (state !== shown)
                show(entries, Boolean(next));
            shown = state;
            do
                await new Promise(resolve => { setTimeout(resolve, REFRESH_MS); });
            while (document.hidden && !signal.aborted);
            signal.throwIfAborted();
        }
    });

    function noteFilters() {
        history.replaceState(null, '', `#/history?${chosen()}`.replace(/\?$/, ''));
    }

    const oninput = () => {
        pages = 1;
        noteFilters();
        load();
    };
    addEventListener('scroll', () => { scrolled = list.isConnected ? scrollY : scrolled; });
    const toolbar = h('div', { class: 'toolbar', oninput }, h('h2', {}, 'History'),
                      h('span', { class: 'actions' }, Object.values(filters)));
    return {
        element: h('section', { class: 'card sheet' }, toolbar, list),
        enter({ query }) {
            if (`${query}` !== `${chosen()}`)
                [pages, scrolled] = [1, 0];
            for (const [name, control] of Object.entries(filters))
                control.value = query.get(name) ?? '';
            scrollTo(0, scrolled);
            load();
        },
    };
}
