// Starts the page, and shows the view that the address names. Opening a link never runs code.
import { get, jobPath, resume } from './api.js';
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
    '#/host': hostView,
};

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
 * @param {Job} [job]
 */
function show(address, job) {
    const view = views.get(address) ?? MAKERS[address]();
    views.set(address, view);
    for (const link of document.querySelectorAll('nav a')) {
        const isCurrent = link.getAttribute('href') === address;
        link.setAttribute('aria-current', isCurrent ? 'page' : 'false');
        if (isCurrent)
            document.title = `${link.textContent} · uopd`;
    }
    if (view !== current)
        fill(main, view.element);
    current = view;
    view.enter(job);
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
    const [, id] = location.hash.match(/^#\/jobs\/(\w+)$/) ?? [];
    if (id) {
        const job = await get(jobPath(id), signal);
        show(job.kind === 'comparison' ? '#/compare' : '#/', job);
    } else {
        show(location.hash in MAKERS ? location.hash : '#/');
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
