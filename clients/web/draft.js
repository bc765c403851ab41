// The one owner of what a view's editors hold. It keeps that through a reload, keeps what an
// example or a link replaces, and lets the address name work only while they hold its input.
import { fill, h } from './dom.js';
import { gist } from './format.js';
import { draftOf, keepDraft } from './session.js';
import { inputOf } from './snippet.js';
import { optionsOf } from './widgets.js';

/** @typedef {import('./snippet.js').Input} Input */

const MOST_KEPT = 8;

/** @param {Input[]} inputs @param {number} age */
function titleOf([{ text, settings }], age) {
    const code = gist({ call: settings.texts.call, asm: text }).slice(0, 30);
    return age ? `Earlier: ${code}` : 'What you last typed';
}

export class Draft {
    /**
     * @param {string} address The view's own
     * @param {import('./snippet.js').Snippet[]} snippets
     * @param {Record<string, JobRequest[]>} examples With a request for each snippet
     */
    constructor(address, snippets, examples) {
        this.address = address;
        this.snippets = snippets;
        this.examples = examples;
        /** @type {(() => void)[]} */
        this.watchers = [];
        const kept = draftOf(address);
        /** @type {Input[][]} The user's own that something else has replaced, newest first */
        this.replaced = kept?.replaced ?? [];
        /** @type {'user' | 'example' | 'link'} */
        this.origin = kept?.origin ?? 'example';
        /** @type {{ids: string, inputs?: Input[]}} What was last sent. A sweep has its input */
        this.sent = kept?.sent ?? { ids: '' };
        this.show(kept?.inputs ?? Object.values(examples)[0].map(inputOf));
        snippets.forEach(snippet => snippet.editor.mirror.clearHistory());
        snippets.forEach(snippet => snippet.onEdit(() => this.noteEdit()));
        this.menu = h('select', { 'aria-label': 'Examples', class: 'examples' });
        this.menu.addEventListener('change', () => this.takeChoice(this.menu.value));
        this.fillMenu();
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

    fillMenu() {
        fill(this.menu, h('option', { value: '', disabled: true, selected: true }, 'Examples…'),
             optionsOf(Object.keys(this.examples).map(name => [name, name])),
             optionsOf(this.replaced.map((inputs, age) => [String(age), titleOf(inputs, age)])));
    }

    /** @param {string} choice An example's name, or the age of a replaced draft */
    takeChoice(choice) {
        if (choice in this.examples) {
            this.replace(this.examples[choice].map(inputOf), 'example');
            this.menu.value = choice;
        } else {
            this.restore(Number(choice));
        }
        this.leaveWork();
    }

    keep() {
        const { inputs, replaced, origin, sent } = this;
        keepDraft(this.address, { inputs, replaced, origin, sent });
    }

    noteChange() {
        this.keep();
        this.watchers.forEach(watcher => watcher());
    }

    noteEdit() {
        this.origin = 'user';
        this.menu.value = '';
        this.leaveWork();
        this.noteChange();
    }

    /**
     * @param {Input[]} inputs
     * @param {Draft['origin']} origin
     */
    replace(inputs, origin) {
        const before = this.inputs, signature = this.signature;
        this.show(inputs);
        if (signature === this.signature)
            return;
        const others = this.replaced.filter(each => JSON.stringify(each) !== signature);
        if (this.origin === 'user')
            this.replaced = [before, ...others].slice(0, MOST_KEPT);
        this.origin = origin;
        this.fillMenu();
        this.noteChange();
    }

    /** @param {number} age */
    restore(age) {
        const [inputs] = this.replaced.splice(age, 1);
        if (inputs)
            this.replace(inputs, 'user');
        this.origin = 'user';
        this.fillMenu();
        this.keep();
    }

    isShown() {
        return this.snippets[0].element.isConnected;
    }

    namesWork() {
        return /^#\/jobs\/|\?sweep=/.test(location.hash);
    }

    /** A reload should now bring back the edit, and not the work. */
    leaveWork() {
        if (this.isShown() && this.namesWork())
            history.pushState({ isEdit: true }, '', this.address);
    }

    /**
     * Work on what the editors hold takes the place of the view's own address.
     * @param {(Job | Batch)[]} works A job, or the batches of a sweep
     */
    adopt(works) {
        const ids = works.map(work => work.id).join('+'), isSweep = works[0].kind === 'batch';
        this.sent = { ids, ...isSweep && { inputs: this.inputs } };
        this.keep();
        if (this.isShown()) {
            history[this.namesWork() ? 'pushState' : 'replaceState'](
                null, '', isSweep ? `${this.address}?sweep=${ids}` : `#/jobs/${ids}`);
        }
    }

    /** @param {JobRequest[] | undefined} requests Of the job that the address names */
    enter(requests) {
        if (requests)
            this.replace(requests.map(inputOf), 'link');
        else if (history.state?.isEdit && this.origin === 'link')
            this.restore(0);
    }

    /**
     * Only the last sweep's input is kept, so any other is shown by itself.
     * @param {Batch[]} batches
     * @returns {boolean} Whether the editors now hold their input
     */
    enterSweep(batches) {
        const ids = batches.map(batch => batch.id).join('+');
        if (this.sent.ids === ids && this.sent.inputs)
            this.replace(this.sent.inputs, 'link');
        else
            location.replace(`#/batches/${ids}`);
        return this.sent.ids === ids;
    }
}
