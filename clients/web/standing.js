// Shows how the page stands with the daemon: connected, signed out, or left without it.
import { resume, watchStanding } from './api.js';
import { fill, h, landmark } from './dom.js';
import { counted } from './format.js';
import { host, watchHost } from './host.js';
import { keepToken, signOut, token } from './session.js';
import { button, notice, prose } from './widgets.js';

const gate = h('div', { class: 'gate card', hidden: true });

/** @param {Note | undefined} problem */
function tokenForm(problem) {
    const secret = h('input', { type: 'password', required: true, autocomplete: 'current-password',
                                pattern: '\\s*[!-~]+\\s*', title: 'One token, and nothing else' });
    const lasting = h('input', { type: 'checkbox' });
    /** @param {Event} event */
    const onsubmit = event => {
        event.preventDefault();
        keepToken(secret.value.trim(), lasting.checked);
        resume();
    };
    return h('form', { onsubmit },
             prose('This daemon needs a token. Make one on its machine with `uop token create`, ' +
                   'or from here with `uop -H ssh://HOST token create`.'),
             token() && notice('bad', 'That token was refused', prose(problem?.detail ?? '')),
             h('label', { class: 'field' }, 'Token', secret),
             h('label', { class: 'tick' }, lasting, 'Stay signed in on this browser'),
             h('button', { class: 'primary' }, 'Sign in'));
}

/** @param {Note | undefined} problem */
function showGate(problem) {
    fill(gate, h('h2', {}, 'Signed out'), problem?.code === 'link_needed'
        ? prose('A link from `uop web` works once. For a new one, press Enter in the terminal ' +
                'where it runs.')
        : tokenForm(problem));
    gate.querySelector('input')?.focus();
}

/** @param {Note | undefined} problem */
function outage(problem) {
    const cause = problem?.detail ?? 'Nothing answers; if you use uop web, it may have ended';
    return [h('span', {}, h('strong', {}, 'The daemon is gone. '),
              `${cause}. Your text is kept, and the page keeps trying.`),
            button('Try now', resume)];
}

function showPresence() {
    const { cpu, queued, user, mapping_errors: errors } = host();
    fill(landmark('.presence'), h('i'), h('span', {}, `${user.name} on ${cpu}`),
         queued > 0 && h('b', {}, `${queued.toLocaleString('en')} queued`),
         errors.length > 0 && h('a', { href: '#/host' }, counted(errors.length, 'mapping error')));
}

export function isSignedOut() {
    return !gate.hidden;
}

export function showStanding() {
    landmark('main').before(gate);
    landmark('.account').append(button('Sign out', signOut, 'quiet sign-out'));
    watchHost(showPresence);
    let shown = '';
    watchStanding(({ state, problem }) => {
        // Not again for each held call, which would wipe out a token that is half typed.
        const standing = JSON.stringify([state, problem?.detail, token()]);
        if (standing === shown)
            return;
        shown = standing;
        document.body.dataset.standing = state;
        gate.hidden = state !== 'signed_out';
        fill(landmark('.outage'), state === 'gone' && outage(problem));
        if (state === 'signed_out')
            showGate(problem);
        else
            fill(gate);
        if (state === 'connected')
            resume();
    });
}
