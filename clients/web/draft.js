// The one owner of what a view's editors hold. It keeps that through a reload, keeps what an
// example or a link replaces, and lets the address name a job only while they hold its input.
import { h } from './dom.js';
import { draftOf, keepDraft } from './session.js';
import { inputOf } from './snippet.js';
import { optionsOf } from './widgets.js';

/** @typedef {import('./snippet.js').Input} Input */

const TYPED = 'What you last typed';

export class Draft {
    /**
     * @param {string} address The view's own
     * @param {import('./snippet.js').Snippet[]} snippets
     * @param {Record<string, JobRequest[]>} examples With a request for each snippet
     */
    constructor(address, snippets, examples) {
        this.address = address;
        this.snippets = snippets;
        /** @type {(() => void)[]} */
        this.watchers = [];
        const kept = draftOf(address);
        /** @type {Input[] | null} The user's own, which something else has replaced */
        this.replaced = kept?.replaced ?? null;
        this.isOwn = kept?.isOwn ?? false;
        this.show(kept?.inputs ?? Object.values(examples)[0].map(inputOf));
        snippets.forEach(snippet => snippet.editor.mirror.clearHistory());
        snippets.forEach(snippet => snippet.onEdit(origin => this.noteEdit(origin)));
        this.menu = h('select', { 'aria-label': 'Examples', class: 'examples' },
                      h('option', { value: '', disabled: true, selected: true }, 'Examples…'),
                      optionsOf([...Object.keys(examples), TYPED].map(name => [name, name])));
        this.menu.addEventListener('change', () => {
            if (this.menu.value === TYPED)
                this.restore();
            else
                this.load(examples[this.menu.value]);
            this.leaveJob();
        });
    }

    get inputs() {
        return this.snippets.map(snippet => snippet.input);
    }

    /** Equal for equal inputs. */
    get signature() {
        return JSON.stringify(this.inputs);
    }

    /** @param {Input[]} inputs */
    show(inputs) {
        this.snippets.forEach((snippet, i) => { snippet.input = inputs[i]; });
    }

    noteChange() {
        keepDraft(this.address,
                  { inputs: this.inputs, replaced: this.replaced, isOwn: this.isOwn });
        this.watchers.forEach(watcher => watcher());
    }

    /** @param {string} origin */
    noteEdit(origin) {
        // Undoing an example brings back the options that it replaced too.
        this.snippets.forEach((snippet, i) => {
            if (origin === 'undo' && !this.isOwn && snippet.editor.text === this.replaced?.[i].text)
                snippet.input = this.replaced[i];
        });
        this.isOwn = this.isOwn || origin !== 'option' || !this.replaced;
        this.menu.value = '';
        this.leaveJob();
        this.noteChange();
    }

    /** @param {JobRequest[]} requests Of an example or a job */
    load(requests) {
        const before = this.inputs;
        this.show(requests.map(inputOf));
        if (this.isOwn && JSON.stringify(before) !== this.signature) {
            this.replaced = before;
            this.isOwn = false;
        }
        this.noteChange();
    }

    restore() {
        const typed = this.replaced;
        if (!typed)
            return;
        this.replaced = this.isOwn ? this.inputs : typed;
        this.isOwn = true;
        this.show(typed);
        this.noteChange();
    }

    isShown() {
        return this.snippets[0].element.isConnected;
    }

    /** A reload should now bring back the edit, and not the job. */
    leaveJob() {
        if (this.isShown() && location.hash.startsWith('#/jobs/'))
            history.pushState({ isEdit: true }, '', this.address);
    }

    /** @param {Job} job Of what the editors hold. It takes the place of the view's own address. */
    adopt(job) {
        const step = location.hash.startsWith('#/jobs/') ? 'pushState' : 'replaceState';
        if (this.isShown())
            history[step](null, '', `#/jobs/${job.id}`);
    }

    /** @param {JobRequest[] | undefined} requests Of the job that the address names */
    enter(requests) {
        if (requests)
            this.load(requests);
        else if (history.state?.isEdit && !this.isOwn && !this.menu.value)
            this.restore();
    }
}
