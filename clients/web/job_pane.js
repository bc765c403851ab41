// Sends work, waits for it, and shows how it ended. A result stays tied to the input that made it.
import { batchPath, get, getItems, isPending, jobPath, post, Refusal } from './api.js';
import { batchParts, batchProgress, MOST_SHOWN } from './batch.js';
import { OfferedLoops, withMainLoop } from './choices.js';
import { fill, h } from './dom.js';
import { jobFooter } from './footer.js';
import { counted, gist } from './format.js';
import { host, refreshHost } from './host.js';
import { jobParts } from './job_parts.js';
import { latestOnly } from './latest.js';
import { button } from './widgets.js';

/** Short, since the calls through `uop web` take turns. */
const WAIT = '?wait=1';
const NO_PREDICTOR = ['llvm_missing', 'no_model'];

/**
 * @typedef {object} Hooks
 * @property {import('./draft.js').Draft} [draft] What the work is made from
 * @property {(job: Pick<Job, 'result' | 'error'>) => void} [ended] If the draft is still the job's
 * @property {(line: number, side?: string) => void} [goTo]
 * @property {(region: string, side?: string) => void} [choose]
 */

/**
 * A host that cannot predict still measures.
 * @param {string} route
 * @param {JobRequest} request
 * @returns {Promise<{job: Job, unpredicted?: string}>}
 */
async function send(route, request) {
    try {
        return { job: await post(route + WAIT, request) };
    } catch (error) {
        if (!(error instanceof Refusal && NO_PREDICTOR.includes(error.code) && request.predict))
            throw error;
        const plain = { ...request, predict: undefined, engine: undefined, pipeline: undefined };
        return { job: await post(route + WAIT, plain), unpredicted: error.message };
    }
}

/** @param {{id: string, kind: string}} work */
function pathOf({ id, kind }) {
    return kind === 'batch' ? batchPath(id) : jobPath(id);
}

/** @param {Job} job */
function progressOf({ state, progress }) {
    const others = host().queued - 1;
    const company = others > 0 ? `, with ${counted(others, 'other job')}` : '';
    if (progress)
        return `Running: ${progress.step}, ${progress.done} of ${progress.total}`;
    return state === 'running' ? 'Running' : `Waiting in the queue${company}`;
}

/** @param {(Job | Batch)[]} works */
function cancelAll(works) {
    return Promise.all(works.filter(isPending).map(
        work => post(`${pathOf(work)}/cancel`).catch(() => null)));
}

export class JobPane {
    /**
     * @param {HTMLElement} placeholder
     * @param {Hooks} hooks
     */
    constructor(placeholder, hooks = {}) {
        this.hooks = hooks;
        /** @type {(Job | Batch)[]} What it shows or waits for */
        this.works = [];
        /** @type {string | null} Of what this pane sent, and still waits for */
        this.pending = null;
        /** @type {string | undefined} Of the draft, when the work was made */
        this.signature = undefined;
        this.offered = new OfferedLoops();
        this.progress = h('span', { role: 'status' });
        this.meter = h('progress', { 'aria-label': 'Progress' });
        this.cancel = button('Cancel', () => {
            this.body.focus();
            cancelAll(this.works);
        });
        this.spoken = h('p', { class: 'spoken', role: 'status' });
        this.stale = h('p', { class: 'stale', role: 'status' });
        this.body = h('div', { class: 'outcome', tabindex: -1 }, placeholder);
        this.element = h('section', { class: 'card pane', 'aria-label': 'Result' },
                         h('div', { class: 'waiting' }, h('i'), this.progress, this.meter,
                           this.cancel),
                         this.spoken, this.stale, this.body);
        this.run = latestOnly(trouble => this.present('refused', [trouble]));
        hooks.draft?.watchers.push(() => this.showAge());
    }

    isCurrent() {
        return this.signature === this.hooks.draft?.signature;
    }

    showAge() {
        const isStale = this.signature !== undefined && !this.isCurrent();
        this.element.classList.toggle('is-stale', isStale);
        const text = isStale ? 'This is for earlier input. Press Ctrl-Enter to renew it.' : '';
        if (this.stale.textContent !== text)
            this.stale.textContent = text;
    }

    /** Stops what it sent before, since nobody will look at that. */
    abandon() {
        if (this.pending)
            cancelAll(this.works);
        this.pending = null;
        this.works = [];
    }

    /**
     * @param {string} action The same action on the same input is not sent twice at once
     * @param {(signal: AbortSignal) => Promise<void>} work May throw a Refusal
     */
    start(action, work) {
        const { draft } = this.hooks;
        const key = action + draft?.signature;
        if (this.pending === key)
            return;
        this.abandon();
        this.pending = key;
        this.signature = draft?.signature;
        if (this.element.contains(document.activeElement))
            this.body.focus({ preventScroll: true });
        this.showWaiting('Waiting for the daemon');
        this.reveal();
        this.run(signal => work(signal).catch(error => {
            if (error instanceof Refusal && !signal.aborted && this.isCurrent())
                this.hooks.ended?.({ error: error.problem });
            throw error;
        }));
    }

    /** On a phone it lies below the editor. */
    reveal() {
        if (this.element.getBoundingClientRect().top > 0.7 * innerHeight)
            this.element.scrollIntoView();
    }

    /**
     * @param {string} route
     * @param {JobRequest} request Of several loops, the main one is taken unless this names one
     * @param {AbortSignal} signal
     * @returns {Promise<void>}
     */
    async send(route, request, signal) {
        const { job: sent, unpredicted } = await send(route, request);
        await this.hold([sent], signal);
        if (!withMainLoop(sent) && this.isCurrent())
            this.hooks.draft?.adopt([sent]);
        const job = await this.awaitJob(sent, signal);
        const next = withMainLoop(job);
        if (!next)
            return this.showJob(job, signal, unpredicted);
        this.offered.keep(job);
        return this.send(route, { ...next, predict: request.predict }, signal);
    }

    /**
     * Work that was replaced while it was on its way is cancelled.
     * @param {(Job | Batch)[]} works
     * @param {AbortSignal} signal
     */
    async hold(works, signal) {
        if (signal.aborted)
            await cancelAll(works);
        signal.throwIfAborted();
        this.works = works;
    }

    /**
     * @param {JobRequest[]} requests A batch for each
     * @param {Record<string, number[]>} sweep
     * @param {AbortSignal} signal
     * @returns {Promise<void>}
     */
    async sendSweeps(requests, sweep, signal) {
        this.works = [];
        for (const request of requests) {
            const label = request.label ??
                `${gist(request).slice(0, 60)}, by ${Object.keys(sweep)}`;
            const defaults = { ...request, label, sweep: undefined, samples: undefined,
                               engine: undefined, pipeline: undefined, cpu: undefined };
            const batch = await post('/v1/batches', { defaults, sweep });
            await this.hold([...signal.aborted ? [] : this.works, batch], signal);
        }
        const batches = /** @type {Batch[]} */ (this.works);
        if (this.isCurrent())
            this.hooks.draft?.adopt(batches);
        const sides = await this.awaitBatches(batches, signal);
        const next = requests.map((request, i) => withMainLoop({ ...sides[i][0], request }));
        if (next.some(Boolean))
            await this.sendSweeps(next.map((each, i) => each ?? requests[i]), sweep, signal);
        else
            this.showBatches(sides);
    }

    /**
     * Work that this tab sent last stays its own after a reload.
     * @param {(Job | Batch)[]} works Whose input the draft now holds
     */
    reopen(works) {
        const { draft } = this.hooks, ids = works.map(work => work.id).join('+');
        if (ids !== this.works.map(work => work.id).join('+'))
            this.abandon();
        this.pending = draft?.sent.ids === ids && works.some(isPending) ? ids : null;
        this.signature = draft?.signature;
    }

    /** @param {Job} job */
    open(job) {
        this.reopen([job]);
        return this.run(async signal => this.showJob(await this.awaitJob(job, signal), signal));
    }

    /** @param {Batch[]} batches */
    openBatches(batches) {
        this.reopen(batches);
        return this.run(async signal => this.showBatches(await this.awaitBatches(batches, signal)));
    }

    /**
     * @param {Job} first
     * @param {AbortSignal} signal
     */
    async awaitJob(first, signal) {
        let job = first;
        for (this.works = [job]; isPending(job); this.works = [job]) {
            this.showWaiting(progressOf(job));
            [job] = await Promise.all([get(jobPath(job.id) + WAIT, signal), refreshHost()]);
            signal.throwIfAborted();
        }
        return job;
    }

    /**
     * @param {Batch[]} first
     * @param {AbortSignal} signal
     */
    async awaitBatches(first, signal) {
        const batches = this.works = [...first];
        for (let i; (i = batches.findIndex(isPending)) >= 0;) {
            this.showWaiting(...batchProgress(batches));
            batches[i] = await get(`${batchPath(batches[i].id)}?wait=0.3`, signal);
        }
        return Promise.all(batches.map(({ id }) => getItems(id, 0, MOST_SHOWN, signal)));
    }

    /** @param {Job[][]} sides The items of each batch that was awaited */
    showBatches(sides) {
        this.present('done', batchParts(/** @type {Batch[]} */ (this.works), sides));
        const side = sides.findIndex(jobs => jobs.some(job => job.error?.line));
        const error = sides[side]?.find(job => job.error?.line)?.error;
        if (this.isCurrent())
            this.hooks.ended?.({ error: error && { ...error, side: 'ab'[side] } });
    }

    /**
     * @param {Job} job
     * @param {AbortSignal} signal
     * @param {string} [unpredicted]
     */
    async showJob(job, signal, unpredicted) {
        const { choose, ended } = this.hooks;
        const wasSentHere = Boolean(this.pending); // opening a link runs nothing
        const [lead, ...rest] = jobParts(job, this.hooks, unpredicted);
        const loops = choose ? this.offered.parts(job, choose) : [];
        this.present(job.state, [lead, ...loops, ...rest, jobFooter(job)]);
        if (this.isCurrent())
            ended?.(job);
        if (host().queued)
            await refreshHost();
        if (wasSentHere)
            await this.offered.measureOthers(job, signal);
    }

    /**
     * @param {string} text
     * @param {number} [share] That is done
     */
    showWaiting(text, share) {
        this.element.dataset.state = 'waiting';
        if (this.progress.textContent !== text)
            this.progress.textContent = text;
        this.meter.hidden = share === undefined;
        this.meter.value = share ?? 0;
        this.cancel.hidden = !this.works.length;
        this.showAge();
    }

    /**
     * @param {string} state
     * @param {Child[]} parts
     */
    present(state, parts) {
        this.pending = null;
        this.element.dataset.state = state;
        fill(this.body, parts);
        const lead = /** @type {HTMLElement} */ (this.body.firstElementChild);
        this.spoken.textContent = lead.innerText;
        this.showAge();
    }
}
