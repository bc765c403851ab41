// One snippet, beside its result.
import { h } from './dom.js';
import { examples } from './examples.js';
import { adoptAddress, JobPane, leaveAddressOnEdit } from './job_pane.js';
import { examplesMenu, Snippet } from './snippet.js';
import { button, placeholder, submitButton } from './widgets.js';

/** @returns {View} */
export function measureView() {
    const snippet = new Snippet('Snippet', true);
    const element = h('div', { class: 'workbench' }, snippet.element);
    const pane = new JobPane(
        placeholder('Nothing measured yet', 'Type some assembly, or paste it from a compiler or ' +
                    '`objdump`, and press Ctrl-Enter. It runs on a real core of this host.'),
        {
            accepted: job => adoptAddress(job, element),
            ended: job => snippet.annotate(job.request, job.error, job.result?.region),
            goTo: line => snippet.editor.goTo(line),
            choose: region => {
                snippet.options.set('region', region);
                (pane.job?.kind === 'prediction' ? predict : measure)();
            },
        });
    element.append(pane.element);
    leaveAddressOnEdit(element, '#/');

    function measure() {
        pane.submit('/v1/measurements', () => ({ predict: true, ...snippet.read() }));
    }

    function predict() {
        pane.submit('/v1/predictions', () => ({ ...snippet.read(), samples: undefined }));
    }

    const { snippets } = examples();
    /** @param {string} name */
    const load = name => snippet.write({ mode: 'uops', ...snippets[name] });
    snippet.toolbar.append(
        examplesMenu(Object.keys(snippets), load, [snippet]),
        h('span', { class: 'actions' },
          button('Predict', predict), submitButton('Measure', measure)));
    if (!snippet.restoreDraft())
        load(Object.keys(snippets)[0]);

    return {
        element,
        submit: measure,
        enter(job) {
            if (job?.kind === 'measurement' || job?.kind === 'prediction')
                snippet.write(job.request);
            if (job)
                pane.open(job);
        },
    };
}
