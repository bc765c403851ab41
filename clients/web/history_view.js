// Stored jobs, newest first, each with its permanent link.
import { get } from './api.js';
import { verdictOf } from './comparison.js';
import { passName } from './details.js';
import { fill, h } from './dom.js';
import { cyclesOf, gist, heading, moment } from './format.js';
import { host } from './host.js';
import { latestOnly } from './latest.js';
import { probeSummary, verificationSummary } from './procedure.js';
import { badge, button, optionsOf, placeholder, table } from './widgets.js';

const PAGE_JOBS = 30;
const STATES = ['queued', 'running', 'done', 'failed', 'cancelled'];

/** @param {Job} job */
function outcome({ kind, result, error }) {
    if (error)
        return heading(error.code);
    if (result && kind === 'comparison')
        return verdictOf(result)[0];
    if (result && kind === 'probe')
        return probeSummary(result);
    if (result && kind === 'verification')
        return verificationSummary(result);
    if (result && kind === 'learning')
        return `${result.forms} forms`;
    if (!result?.cycles)
        return '';
    const each = passName(result) === 'pass' ? '' : ` per ${passName(result)}`;
    return `${cyclesOf(result)} cycles${result.measures === 'latency' ? ' of latency' : each}`;
}

/** @param {Job} job */
function row(job) {
    const { id, kind, state, request, result } = job;
    const label = request.label ?? request.a?.label ?? request.b?.label;
    const owner = job.user === host().user.name ? '' : ` · ${job.user}`;
    const verdict = result && kind === 'prediction' ? 'predicted' : result?.quality ?? state;
    const title = gist(request) || kind;
    return [[h('a', { href: `#/jobs/${id}` }, title), label && h('small', {}, label)],
            outcome(job), badge(verdict), moment(job.created) + owner];
}

/** @returns {View} */
export function historyView() {
    const label = h('input', { type: 'search', 'aria-label': 'Label', placeholder: 'Exact label' });
    const state = h('select', { 'aria-label': 'State' }, optionsOf([['', 'Any state']]),
                    optionsOf(STATES.map(name => [name, name])));
    const list = h('div');
    const loading = latestOnly(trouble => fill(list, trouble));

    /**
     * @param {string} path
     * @param {Job[]} newer
     * @returns {Promise<void>}
     */
    const load = (path, newer) => loading(async signal => {
        const { jobs, next } = await get(path, signal);
        const all = [...newer, ...jobs];
        fill(list,
             all.length ? table('history', ['Code', 'Result', 'Verdict', 'When'], all.map(row))
                 : placeholder('No jobs', 'What you measure is kept here, with a link to it.'),
             next && button('Older', () => load(next, all), 'older'));
        if (newer.length)
            list.querySelectorAll('a')[newer.length]?.focus();
    });

    function enter() {
        const filters = { limit: String(PAGE_JOBS), label: label.value, state: state.value };
        const given = Object.entries(filters).filter(([, value]) => value);
        load(`/v1/jobs?${new URLSearchParams(given)}`, []);
    }

    const toolbar = h('div', { class: 'toolbar', oninput: enter }, h('h2', {}, 'History'),
                      h('span', { class: 'actions' }, label, state));
    return { element: h('section', { class: 'card sheet' }, toolbar, list), enter };
}
