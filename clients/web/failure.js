// A job that failed, with the way forward.
import { choiceButtons } from './choices.js';
import { h } from './dom.js';
import { heading } from './format.js';
import { button, notice, prose } from './widgets.js';

/**
 * @param {Failure} error
 * @param {import('./job_pane.js').Hooks} hooks
 */
export function failureNotice(error, { goTo, choose }) {
    const { line, side, signal, address, choices = [], others = [] } = error;
    const title = heading(error.code) + (side ? ` in ${side.toUpperCase()}` : '');
    const offers = choose ? choiceButtons(choices, region => choose(region, side)) : [];
    if (choose && error.code === 'unknown_region' && !choices.length)
        offers.push(button('Take the whole text', () => choose('', side)));
    return notice(offers.length ? 'warn' : 'bad', title, prose(error.detail),
                  others.map(other => prose(`Line ${other.line}: ${other.detail}`)),
                  signal && h('p', { class: 'muted' }, signal, address && ` at ${address}`),
                  h('div', { class: 'actions' }, offers,
                    line && goTo ? button(`Go to line ${line}`, () => goTo(line, side)) : null));
}
