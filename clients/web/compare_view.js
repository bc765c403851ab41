// Two snippets, over their comparison.
import { Refusal } from './api.js';
import { h } from './dom.js';
import { Draft } from './draft.js';
import { examples } from './examples.js';
import { JobPane } from './job_pane.js';
import { linkLines } from './lighting.js';
import { Snippet } from './snippet.js';
import { badOption } from './values.js';
import { placeholder, submitButton } from './widgets.js';

/** @param {Snippet} snippet */
function readSide(snippet) {
    try {
        return snippet.read();
    } catch (error) {
        throw error instanceof Refusal ? badOption(`${snippet.name}: ${error.message}`) : error;
    }
}

/** @param {JobRequest[]} requests */
function sharedSweep(...requests) {
    const { sweep } = requests.find(request => request.sweep) ?? {};
    const clashes = sweep && requests.some(request => (request.sweep
        ? JSON.stringify(request.sweep) !== JSON.stringify(sweep)
        : Object.keys(sweep).some(name => name in (request.parameters ?? {}))));
    if (clashes)
        throw badOption('Give A and B the same range under Parameters, or leave it out of one');
    return sweep;
}

/** @returns {View} */
export function compareView() {
    /** @type {Record<string, Snippet>} */
    const sides = { a: new Snippet('A', false), b: new Snippet('B', false) };
    const draft = new Draft('#/compare', Object.values(sides), examples().pairs);
    const pane = new JobPane(
        placeholder('Which is faster?', 'Press Ctrl-Enter, and A and B take turns on one core. ' +
                    'With a range under Parameters, you get a plot.'),
        {
            draft,
            ended: ({ result, error }) => Object.entries(sides).forEach(([name, side]) =>
                side.annotate(error?.side === name ? error : undefined, result?.[name].region)),
            goTo: (line, side = 'a') => sides[side].editor.goTo(line),
            choose: (region, side = 'a') => {
                sides[side].pickLoop(region);
                draft.noteChange();
                compare();
            },
        });
    for (const side of Object.values(sides))
        linkLines(side.editor, pane, `[data-side=${side.name}]`);

    function compare() {
        pane.start('compare', async signal => {
            const [a, b] = Object.values(sides).map(readSide);
            const sweep = sharedSweep(a, b);
            await (sweep ? pane.sendSweeps([a, b], sweep, signal)
                : pane.send('/v1/comparisons', { a, b }, signal));
        });
    }

    sides.a.toolbar.append(draft.menu);
    sides.b.toolbar.append(h('span', { class: 'actions' }, submitButton('Compare', compare)));

    return {
        element: h('div', { class: 'duel' }, sides.a.element, sides.b.element, pane.element),
        submit: compare,
        enter({ job, batches }) {
            draft.enter(job && [job.request.a, job.request.b]);
            if (job)
                pane.open(job);
            else if (batches && draft.enterSweep(batches))
                pane.openBatches(batches);
            else
                sides.a.editor.offerFocus();
        },
    };
}
