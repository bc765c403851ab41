// Starts the page, and shows the view that the address names. Opening a link never runs code.
import { batchPath, get, jobPath, Refusal, resume } from './api.js';
import { batchView } from './batch_view.js';
import { compareView } from './compare_view.js';
import { fill, landmark } from './dom.js';
import { historyView } from './history_view.js';
import { keepHostFresh, refreshHost } from './host.js';
import { hostView } from './host_view.js';
import { instructionsView } from './instructions_view.js';
import { latestOnly } from './latest.js';
import { measureView } from './measure_view.js';
import { redeemLink, startSession } from './session.js';
import { isSignedOut, showStanding } from './standing.js';
import { themeSwitch } from './theme.js';

/** @type {Record<string, () => View>} */
const MAKERS = {
    '#/': measureView,
    '#/compare': compareView,
    '#/instructions': instructionsView,
    '#/history': historyView,
    '#/batches': batchView,
    '#/host': hostView,
};

const BATCH_ID_LENGTH = 24;

const main = landmark('main');
/** @type {Map<string, View>} Kept, so that each is as it was left */
const views = new Map();
/** @type {View | null} */
let current = null;

const navigate = latestOnly(trouble => {
    current = null;
    fill(main, trouble);
});

/**
 * @param {string} address
 * @param {Place} place
 */
function show(address, place) {
    const view = views.get(address) ?? MAKERS[address]();
    views.set(address, view);
    for (const link of document.querySelectorAll('nav a')) {
        const isCurrent = link.getAttribute('href') === address.replace('batches', 'history');
        link.setAttribute('aria-current', isCurrent ? 'page' : 'false');
        if (isCurrent)
            document.title = `${link.textContent} · uopd`;
    }
    if (view !== current)
        fill(main, view.element);
    current = view;
    view.enter(place);
}

/** @param {AbortSignal} signal */
async function route(signal) {
    if (await redeemLink())
        resume();
    if (!views.size) {
        await refreshHost();
        landmark('nav').hidden = false;
    }
    signal.throwIfAborted();
    // A link from a message may have brought its punctuation along.
    const [, kind, ids] = location.hash.match(/^#\/(jobs|batches)\/([\w+]+)/) ?? [];
    const [, address = '#/', words] = location.hash.match(/^(#\/\w*)(?:\?(.*))?/) ?? [];
    const query = new URLSearchParams(words);
    /** @param {string} list */
    const batchesOf = list => Promise.all(list.split(/[+ ]/, 2).map(
        id => get(batchPath(id), signal)));
    if (kind === 'batches' || (kind && ids.length === BATCH_ID_LENGTH)) {
        show('#/batches', { query, batches: await batchesOf(ids) });
    } else if (kind) {
        const job = await get(jobPath(ids), signal);
        show(job.kind === 'comparison' ? '#/compare' : '#/', { query, job });
    } else if (address in MAKERS && address !== '#/batches') {
        const sweep = query.get('sweep');
        show(address, { query, batches: sweep ? await batchesOf(sweep) : undefined });
    } else {
        throw new Refusal({ code: 'not_found', detail: 'The page has nothing at this address.' });
    }
}

startSession(refreshHost);
landmark('.account').append(themeSwitch());
showStanding();
addEventListener('hashchange', () => navigate(route));
addEventListener('keydown', event => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && current?.submit &&
        !isSignedOut()) {
        event.preventDefault();
        if (!event.repeat)
            current.submit();
    }
});
navigate(route).then(keepHostFresh);
