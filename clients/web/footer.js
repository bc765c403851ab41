// The end of a result: its permanent link, and its files.
import { h } from './dom.js';
import { moment } from './format.js';
import { button } from './widgets.js';

/**
 * @param {string} name
 * @param {string[]} parts
 */
export function download(name, parts) {
    const href = URL.createObjectURL(new Blob(parts));
    h('a', { href, download: name }).click();
    URL.revokeObjectURL(href);
}

/**
 * @param {string} address
 * @param {string} created
 * @param {HTMLElement[]} buttons
 */
export function footer(address, created, ...buttons) {
    const link = h('a', { href: address, class: 'permalink', title: 'Permanent link' },
                   address.split('/').pop());
    const copy = button('Copy link', async () => {
        await navigator.clipboard.writeText(link.href);
        copy.textContent = 'Copied';
    }, 'quiet');
    return h('footer', {}, h('span', {}, link, ` · ${moment(created)}`), copy, buttons);
}

/** @param {Job} job */
export function jobFooter(job) {
    return footer(`#/jobs/${job.id}`, job.created, button(
        'Save JSON', () => download(`${job.id}.json`, [JSON.stringify(job, null, 2)]), 'quiet'));
}
