// Calls the daemon. A call outlasts a daemon that is away and a token that is refused: it says so
// to the watcher, and goes on once that is mended, unless the token is now another user's.
import { confirmUser, isConfirmed, isOver, token } from './session.js';

/** Behind ssh, a daemon that is away is silent: the far end waits for it. */
const WORRY_MS = 8000;
const GIVE_UP_MS = 90000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;
const HOST = '/v1/host';
const OUTAGES = ['daemon_gone', 'shutting_down'];

/** @typedef {{state: 'connected' | 'gone' | 'signed_out', problem?: Note}} Standing */

export class Refusal extends Error {
    /** @param {Note} problem */
    constructor(problem) {
        super(problem.detail);
        this.code = problem.code;
        this.problem = problem;
    }
}

const events = new EventTarget();

/** @param {(standing: Standing) => void} watcher */
export function watchStanding(watcher) {
    events.addEventListener('standing',
                            event => watcher(/** @type {CustomEvent} */ (event).detail));
}

/** @param {Standing} detail */
function announce(detail) {
    events.dispatchEvent(new CustomEvent('standing', { detail }));
}

/** Makes each held call try again now. */
export function resume() {
    events.dispatchEvent(new Event('resume'));
}

/** @param {number} [ms] Without it, only `resume` ends the pause */
function pause(ms) {
    return new Promise(resolve => {
        events.addEventListener('resume', resolve, { once: true });
        if (ms)
            setTimeout(resolve, ms);
    });
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @param {string | null} secret
 * @returns {Promise<{status: number, document: any} | null>} Null if no daemon's answer came
 */
async function attempt(path, init, secret) {
    const headers = new Headers(init.headers);
    if (secret)
        headers.set('Authorization', `Bearer ${secret}`);
    const controller = new AbortController();
    const timers = [setTimeout(() => announce({ state: 'gone' }), WORRY_MS),
                    setTimeout(() => controller.abort(), GIVE_UP_MS)];
    try {
        // Relative, so that the page works under a proxy's prefix.
        const response = await fetch(`.${path}`, { ...init, headers, cache: 'no-store',
                                                   signal: controller.signal });
        const hasLines = response.ok && path.includes('/results?');
        return { status: response.status, document: await response[hasLines ? 'text' : 'json']() };
    } catch (error) {
        return null;
    } finally {
        timers.forEach(clearTimeout);
    }
}

/**
 * Asks first whose a new token is. Once the page has ended, it sends nothing and never settles.
 * @param {string} path
 * @param {RequestInit} init
 * @param {string | null} secret
 */
async function attemptAsUser(path, init, secret) {
    if (!isConfirmed(secret) && !isOver()) {
        const reply = await attempt(HOST, {}, secret);
        if (reply?.status !== 200)
            return reply;
        confirmUser(secret, reply.document.user.name);
        if (path === HOST && !isOver())
            return reply;
    }
    return isOver() ? /** @type {Promise<never>} */ (new Promise(() => {}))
        : attempt(path, init, secret);
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @param {AbortSignal} [signal]
 */
async function call(path, init, signal) {
    for (let ms = FIRST_PAUSE_MS; ; ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
        const sent = token();
        const reply = await attemptAsUser(path, init, sent);
        if (!reply || OUTAGES.includes(reply.document.code)) {
            announce({ state: 'gone', problem: reply?.document });
            await pause(ms);
        } else if (reply.status !== 401) {
            announce({ state: 'connected' });
            signal?.throwIfAborted();
            if (reply.status >= 400)
                throw new Refusal(reply.document);
            return reply.document;
        } else if (sent === token()) {
            announce({ state: 'signed_out', problem: reply.document });
            await pause();
        }
        signal?.throwIfAborted();
    }
}

/**
 * @param {string} path
 * @param {AbortSignal} [signal]
 */
export function get(path, signal) {
    return call(path, {}, signal);
}

/**
 * Its key makes it safe to repeat.
 * @param {string} path
 * @param {JobRequest} [request]
 * @param {AbortSignal} [signal]
 */
export function post(path, request, signal) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
    const headers = { 'Content-Type': 'application/json', 'Idempotency-Key': key };
    return call(path, { method: 'POST', headers, body: JSON.stringify(request) }, signal);
}

/** @param {string} id */
export function jobPath(id) {
    return `/v1/jobs/${encodeURIComponent(id)}`;
}

/** @param {string} id */
export function batchPath(id) {
    return `/v1/batches/${encodeURIComponent(id)}`;
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 * @returns {Promise<{file: string}>}
 */
export function upload(file, signal) {
    const headers = { 'Content-Type': 'application/octet-stream' };
    return call('/v1/files', { method: 'POST', headers, body: file }, signal);
}

/**
 * @param {string} id Of a batch
 * @param {number} from
 * @param {number} limit
 * @param {AbortSignal} [signal]
 * @returns {Promise<Job[]>}
 */
export async function getItems(id, from, limit, signal) {
    /** @type {string} */
    const lines = await get(`${batchPath(id)}/results?from=${from}&limit=${limit}`, signal);
    return lines.split('\n').filter(Boolean).map(line => JSON.parse(line));
}

/** @param {{state: string}} work A job or a batch */
export function isPending({ state }) {
    return state === 'queued' || state === 'running';
}
