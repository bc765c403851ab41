// Stands in for the editor where the code is an ELF file: an upload, or a library of the host.
import { fill, h } from './dom.js';
import { uploadButton } from './upload.js';
import { badOption } from './values.js';
import { prose } from './widgets.js';

/** @typedef {{object?: any, name?: string}} Binary The request's field, and the file's own name */

export class BinaryChooser {
    constructor() {
        /** @type {Binary} */
        this.chosen = {};
        /** @type {Map<string, string>} By hash, which is all that a stored job has */
        this.names = new Map();
        this.name = h('strong');
        this.library = h('input', { name: 'library', placeholder: 'libz.so.1',
                                    spellcheck: 'false' });
        this.library.addEventListener('input', () => {
            const library = this.library.value.trim();
            this.chosen = library ? { object: { library } } : {};
            fill(this.name);
        });
        const chooser = uploadButton('Choose a file', (file, { name }) => {
            this.binary = { object: { file }, name };
            this.element.dispatchEvent(new Event('input', { bubbles: true }));
        });
        this.element = h('div', { class: 'binary' },
                         prose('Take an object, a shared library or a program, and name a ' +
                               'function of it under Call.'),
                         h('div', { class: 'actions' }, chooser, this.name),
                         h('label', { class: 'field' }, "Or one of the host's libraries",
                           this.library));
    }

    get binary() {
        return this.chosen;
    }

    set binary(binary) {
        if (binary.name)
            this.names.set(binary.object.file, binary.name);
        const name = this.names.get(binary.object?.file);
        this.chosen = { ...binary, ...name && { name } };
        this.library.value = binary.object?.library ?? '';
        fill(this.name,
             name ?? (binary.object && !this.library.value && 'An earlier upload'));
    }

    read() {
        if (!this.chosen.object)
            throw badOption('Choose a file, or name a library');
        return this.chosen.object;
    }
}
