// A stored batch, or the sweeps of A and B.
import { h } from './dom.js';
import { JobPane } from './job_pane.js';
import { placeholder } from './widgets.js';

/** @returns {View} */
export function batchView() {
    const pane = new JobPane(placeholder('', ''));
    return {
        element: h('div', { class: 'sheet' }, pane.element),
        enter: ({ batches = [] }) => { pane.openBatches(batches); },
    };
}
