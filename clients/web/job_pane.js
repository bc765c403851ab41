// Sends a job, waits for it, and shows how it ended.
import { get, jobPath, post, Refusal } from './api.js';
import { OfferedLoops, withMainLoop } from './choices.js';
import { comparisonParts } from './comparison.js';
import { fill, h } from './dom.js';
import { failureNotice } from './failure.js';
import { counted, moment } from './format.js';
import { host, refreshHost } from './host.js';
import { latestOnly } from './latest.js';
import { learningParts, probeParts, verificationParts } from './procedure.js';
import { measurementParts, predictionParts } from './result.js';
import { button, notice, prose } from './widgets.js';

/** Short, since the calls through `uop web` take turns. */
const WAIT = '?wait=1';
const NO_PREDICTOR = ['llvm_missing', 'no_model'];

/**
 * @typedef {object} Hooks
 * @property {(job: Job) => void} [accepted]
 * @property {(job: Job) => void} [ended]
 * @property {(line: number, side?: string) => void} [goTo]
 * @property {(region: string, side?: string) => void} [choose]
 */

/**
 * A host that cannot predict still measures.
 * @param {string} route
 * @param {JobRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<{job: Job, unpredicted?: string}>}
 */
async function send(route, request, signal) {
    try {
        return { job: await post(route + WAIT, request, signal) };
    } catch (error) {
        if (!(error instanceof Refusal && NO_PREDICTOR.includes(error.code) && request.predict))
            throw error;
        const job = await post(route + WAIT, { ...request, predict: undefined }, signal);
        return { job, unpredicted: error.message };
    }
}

/** @param {Job} job */
function progressOf({ state }) {
    const others = host().queued - 1;
    const company = others > 0 ? `, with ${counted(others, 'other job')}` : '';
    return state === 'running' ? 'Running' : `Waiting in the queue${company}`;
}

/** @param {Job} job */
function footer(job) {
    const link = h('a', { href: `#/jobs/${job.id}`, class: 'permalink', title: 'Permanent link' },
                   job.id);
    const copy = button('Copy link', async () => {
        await navigator.clipboard.writeText(link.href);
        copy.textContent = 'Copied';
    }, 'quiet');
    const save = button('Save JSON', () => {
        const href = URL.createObjectURL(new Blob([JSON.stringify(job, null, 2)]));
        h('a', { href, download: `${job.id}.json` }).click();
        URL.revokeObjectURL(href);
    }, 'quiet');
    return h('footer', {}, h('span', {}, link, ` · ${moment(job.created)}`), copy, save);
}

export class JobPane {
    /**
     * @param {HTMLElement} placeholder
     * @param {Hooks} hooks
     */
    constructor(placeholder, hooks = {}) {
        this.hooks = hooks;
        /** @type {Job | null} */
        this.job = null;
        this.offered = new OfferedLoops();
        this.progress = h('span', { role: 'status' });
        this.cancel = button('Cancel', () => this.cancelJob());
        this.spoken = h('p', { class: 'spoken', role: 'status' });
        this.body = h('div', { class: 'outcome' }, placeholder);
        this.element = h('section', { class: 'card pane', 'aria-label': 'Result' },
                         h('div', { class: 'waiting' }, h('i'), this.progress, this.cancel),
                         this.spoken, this.body);
        this.run = latestOnly(trouble => this.present('refused', [trouble]));
    }

    /**
     * @param {string} route
     * @param {() => JobRequest} readRequest May throw a Refusal
     */
    submit(route, readRequest) {
        return this.run(async signal => {
            this.job = null;
            this.showWaiting('Waiting for the daemon');
            await this.sendAndFollow(route, readRequest(), signal);
        });
    }

    /**
     * Of several loops, the main one is taken unless the request names one.
     * @param {string} route
     * @param {JobRequest} request
     * @param {AbortSignal} signal
     * @returns {Promise<void>}
     */
    async sendAndFollow(route, request, signal) {
        const { job: sent, unpredicted } = await send(route, request, signal);
        if (!withMainLoop(sent))
            this.hooks.accepted?.(sent);
        const job = await this.awaitEnd(sent, signal);
        const next = withMainLoop(job);
        if (!next)
            return this.follow(job, signal, unpredicted);
        this.offered.keep(job);
        return this.sendAndFollow(route, { ...next, predict: request.predict }, signal);
    }

    /** @param {Job} job */
    open(job) {
        return this.run(signal => this.follow(job, signal));
    }

    cancelJob() {
        const id = this.job?.id ?? '';
        return this.run(async signal => {
            await this.follow(await post(`${jobPath(id)}/cancel`, undefined, signal), signal);
        });
    }

    /**
     * @param {Job} first
     * @param {AbortSignal} signal
     */
    async awaitEnd(first, signal) {
        let job = this.job = first;
        while (job.state === 'queued' || job.state === 'running') {
            this.showWaiting(progressOf(job));
            [job] = await Promise.all([get(jobPath(job.id) + WAIT, signal), refreshHost()]);
        }
        signal.throwIfAborted();
        return job;
    }

    /**
     * @param {Job} first
     * @param {AbortSignal} signal
     * @param {string} [unpredicted]
     */
    async follow(first, signal, unpredicted) {
        const job = await this.awaitEnd(first, signal);
        const [lead, ...rest] = this.parts(job, unpredicted);
        const loops = this.hooks.choose ? this.offered.notices(job, this.hooks.choose) : [];
        this.present(job.state, [lead, ...loops, ...rest, footer(job)]);
        this.hooks.ended?.(job);
        if (host().queued)
            await refreshHost();
    }

    /**
     * @param {Job} job
     * @param {string} [unpredicted]
     * @returns {Child[]}
     */
    parts({ kind, result, error }, unpredicted) {
        if (error)
            return [failureNotice(error, this.hooks)];
        if (!result)
            return [notice('plain', 'Cancelled', prose('The job was stopped before it ended.'))];
        if (kind === 'comparison')
            return comparisonParts(result);
        if (kind === 'prediction')
            return predictionParts(result);
        if (kind === 'learning')
            return learningParts(result);
        if (kind === 'probe' || kind === 'verification')
            return (kind === 'probe' ? probeParts : verificationParts)(result);
        return measurementParts(result, unpredicted);
    }

    /** @param {string} text */
    showWaiting(text) {
        this.element.dataset.state = 'waiting';
        if (this.progress.textContent !== text)
            this.progress.textContent = text;
        this.cancel.hidden = !this.job;
    }

    /**
     * @param {string} state
     * @param {Child[]} parts
     */
    present(state, parts) {
        this.element.dataset.state = state;
        fill(this.body, parts);
        const lead = /** @type {HTMLElement} */ (this.body.firstElementChild);
        this.spoken.textContent = lead.innerText;
    }
}

/**
 * Makes a job's link the page's address, while its view is the one shown.
 * @param {Job} job
 * @param {HTMLElement} view
 */
export function adoptAddress(job, view) {
    if (view.isConnected)
        history.pushState(null, '', `#/jobs/${job.id}`);
}

/**
 * Once its text is edited, a view is no longer the job's: a reload should bring back the edit.
 * @param {HTMLElement} view
 * @param {string} address The view's own
 */
export function leaveAddressOnEdit(view, address) {
    view.addEventListener('input', () => {
        if (location.hash.startsWith('#/jobs/'))
            history.pushState(null, '', address);
    });
}
