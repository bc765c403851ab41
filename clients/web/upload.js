// A button that sends a file to the daemon.
import { upload } from './api.js';
import { fill, h } from './dom.js';
import { latestOnly } from './latest.js';
import { button } from './widgets.js';

/**
 * @param {string} text
 * @param {(hash: string, file: File) => void} onStored
 */
export function uploadButton(text, onStored) {
    const chooser = h('input', { type: 'file', hidden: true });
    const status = h('span', { role: 'status' });
    const sending = latestOnly(trouble => fill(status, trouble));
    chooser.addEventListener('input', event => {
        event.stopPropagation();
        const [file] = chooser.files ?? [];
        sending(async signal => {
            fill(status, 'Sending…');
            const stored = await upload(file, signal);
            fill(status);
            chooser.value = '';
            onStored(stored.file, file);
        });
    });
    return h('span', { class: 'upload' }, button(text, () => chooser.click()), chooser, status);
}
