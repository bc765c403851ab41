// Who is signed in, and all that the browser keeps for them. No other module stores a user's data.
// A loaded page serves one user: for another, or after signing out, it is loaded afresh, so that no
// view and no held call carries over. The token is never a cookie, so the browser adds it to no
// other site's call.

const TOKEN = 'uopd.token';
/** Of the tab: whose drafts it holds. */
const USER = 'uopd.user';
/** The browser's changes at each sign-out. A tab with another has yet to be signed out. */
const GENERATION = 'uopd.generation';

/** @type {string | null | undefined} The token that is known to be the user's */
let confirmed;
let hasEnded = false;
/** @type {Set<string>} Drafts that are too large for the storage */
const unkept = new Set();

/** @param {Storage} storage */
function generationIn(storage) {
    return storage.getItem(GENERATION) ?? '';
}

function isSignedOutElsewhere() {
    return generationIn(sessionStorage) !== generationIn(localStorage);
}

function emptyTab() {
    sessionStorage.clear();
    sessionStorage.setItem(GENERATION, generationIn(localStorage));
}

/** @param {string | null} [nextToken] The tab's own, for the next page */
function endPage(nextToken) {
    hasEnded = true;
    document.body.style.display = 'none';
    emptyTab();
    if (nextToken)
        sessionStorage.setItem(TOKEN, nextToken);
    location.replace('.');
}

/**
 * Call it before anything else here.
 * @param {() => void} recheck Called when another tab has changed this one's token
 */
export function startSession(recheck) {
    // A tab that was closed, or at another site, has missed the event.
    if (isSignedOutElsewhere())
        emptyTab();
    addEventListener('pageshow', isOver);
    addEventListener('beforeunload', event => {
        if (unkept.size && !hasEnded)
            event.preventDefault();
    });
    addEventListener('storage', ({ key }) => {
        if (!isOver() && key === TOKEN && confirmed && !isConfirmed(token()))
            recheck();
    });
}

/** Whether this page must do nothing more. It ends the page if another tab has signed out. */
export function isOver() {
    if (!hasEnded && isSignedOutElsewhere())
        endPage();
    return hasEnded;
}

export function token() {
    return sessionStorage.getItem(TOKEN) ?? localStorage.getItem(TOKEN);
}

/**
 * @param {string} secret
 * @param {boolean} lasting Whether other tabs get it, and it outlasts this one
 */
export function keepToken(secret, lasting) {
    sessionStorage.removeItem(TOKEN);
    (lasting ? localStorage : sessionStorage).setItem(TOKEN, secret);
}

/** @param {string | null} secret */
export function isConfirmed(secret) {
    return secret === confirmed;
}

/**
 * Takes the daemon's word on whose a token is. If the tab was another user's, the page ends.
 * @param {string | null} secret
 * @param {string} user
 */
export function confirmUser(secret, user) {
    if (isOver())
        return;
    if ((sessionStorage.getItem(USER) ?? user) !== user) {
        endPage(sessionStorage.getItem(TOKEN));
        return;
    }
    sessionStorage.setItem(USER, user);
    confirmed = secret;
}

/**
 * @param {string} name
 * @param {object} draft
 */
export function keepDraft(name, draft) {
    if (isOver())
        return;
    try {
        sessionStorage.setItem(`uopd.draft.${name}`, JSON.stringify(draft));
        unkept.delete(name);
    } catch (error) {
        unkept.add(name);
    }
}

/** @param {string} name */
export function draftOf(name) {
    return JSON.parse(sessionStorage.getItem(`uopd.draft.${name}`) ?? 'null');
}

/**
 * Only `uop web` has this route. If nothing answers, the next call will say so.
 * @param {string} method
 * @param {string | null} secret
 */
function callSession(method, secret) {
    const headers = { Authorization: `Bearer ${secret}` };
    return fetch('session', { method, headers, keepalive: true }).catch(() => null);
}

/** Signs every tab out, and ends a session of `uop web`. */
export function signOut() {
    callSession('DELETE', token());
    localStorage.removeItem(TOKEN);
    localStorage.setItem(GENERATION, crypto.getRandomValues(new Uint32Array(2)).join('-'));
    endPage();
}

/**
 * Trades the key in a link from `uop web` for a token, which ends with that process.
 * @returns {Promise<boolean>} Whether there was a key, and it worked
 */
export async function redeemLink() {
    const [, view, key] = location.hash.match(/^(.*)\?key=(\w+)$/) ?? [];
    if (!key)
        return false;
    history.replaceState(null, '', view);
    const response = await callSession('POST', key);
    if (response?.ok)
        keepToken((await response.json()).token, true);
    return Boolean(response?.ok);
}
