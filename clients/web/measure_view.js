// One snippet, beside its result.
import { get } from './api.js';
import { h } from './dom.js';
import { Draft } from './draft.js';
import { examples } from './examples.js';
import { JobPane } from './job_pane.js';
import { linkLines } from './lighting.js';
import { Snippet } from './snippet.js';
import { badOption } from './values.js';
import { button, placeholder, submitButton } from './widgets.js';

/** @param {Snippet} snippet */
async function offerCpus(snippet) {
    const [{ models }, { cpus }] = await Promise.all([get('/v1/models'), get('/v1/mappings')]);
    /** @type {{name: string}[]} */
    const known = [...models, ...cpus.filter((/** @type {any} */ cpu) => cpu.llvm_model)];
    snippet.options.offer('cpu', Array.from(new Set(known.map(each => each.name))).sort());
}

/** @param {JobRequest} request A call must run, so its function's loop stands in for it */
function forPrediction({ call, ...request }) {
    const ofCall = call && { region: request.region ?? call.replace(/\s*\(.*/s, ''),
                             parameters: undefined, elements: undefined };
    return { ...request, ...ofCall, samples: undefined };
}

/** @returns {View} */
export function measureView() {
    const snippet = new Snippet('Snippet', true);
    const draft = new Draft('#/', [snippet], examples().snippets);
    let repeat = measure;
    const pane = new JobPane(
        placeholder('Nothing measured yet',
                    'Type some assembly or C, or paste it from a compiler or ' +
                    '`objdump`, and press Ctrl-Enter. It runs on a real core of this host.'),
        {
            draft,
            ended: ({ error, result }) => snippet.annotate(error, result?.region),
            goTo: line => snippet.editor.goTo(line),
            choose: region => {
                snippet.pickLoop(region);
                draft.noteChange();
                repeat();
            },
        });
    linkLines(snippet.editor, pane);

    /** This host is held only against its own model, as that is. */
    function measure() {
        repeat = measure;
        pane.start('measure', async signal => {
            const { sweep, ...request } = snippet.read();
            const own = { predict: true, ...request, cpu: undefined, pipeline: undefined };
            await (sweep ? pane.sendSweeps([request], sweep, signal)
                : pane.send('/v1/measurements', own, signal));
        });
    }

    function predict() {
        repeat = predict;
        pane.start('predict', async signal => {
            const { sweep, ...request } = snippet.read();
            if (sweep && !request.call)
                throw badOption('Predict takes one value for each parameter');
            await pane.send('/v1/predictions', forPrediction(request), signal);
        });
    }

    snippet.toolbar.append(draft.menu, h('span', { class: 'actions' }, button('Predict', predict),
                                         submitButton('Measure', measure)));
    offerCpus(snippet).catch(() => null);

    return {
        element: h('div', { class: 'workbench' }, snippet.element, pane.element),
        submit: measure,
        enter({ job, batches }) {
            const hasCode = job?.kind === 'measurement' || job?.kind === 'prediction';
            repeat = job?.kind === 'prediction' ? predict : measure;
            draft.enter(hasCode ? [job?.request ?? {}] : undefined);
            if (job)
                pane.open(job);
            else if (batches && draft.enterSweep(batches))
                pane.openBatches(batches);
            else
                snippet.editor.offerFocus();
        },
    };
}
