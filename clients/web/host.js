// What the daemon last said of its machine.
import { get, Refusal } from './api.js';

const REFRESH_MS = 10000;

/** @type {Host} */
let latest;
/** @type {(() => void)[]} */
const watchers = [];

/** Only after the first `refreshHost`. */
export function host() {
    return latest;
}

/** @param {() => void} watcher Called whenever the host has changed */
export function watchHost(watcher) {
    watchers.push(watcher);
}

/** A refusal leaves the last answer standing, if there is one. */
export async function refreshHost() {
    const fresh = await get('/v1/host').catch(error => {
        if (latest && error instanceof Refusal)
            return latest;
        throw error;
    });
    if (JSON.stringify(fresh) === JSON.stringify(latest))
        return;
    latest = fresh;
    watchers.forEach(watcher => watcher());
}

async function refreshIfShown() {
    if (!document.hidden)
        await refreshHost();
}

/** A tab that nobody looks at leaves the daemon idle, and catches up once it is shown. */
export async function keepHostFresh() {
    document.addEventListener('visibilitychange', refreshIfShown);
    for (;;) {
        await new Promise(resolve => setTimeout(resolve, REFRESH_MS));
        await refreshIfShown();
    }
}
