// Builds elements. A string always becomes a text node, so users' text stays text.

/** @typedef {Record<string, string | number | boolean | undefined | EventListener>} Attributes */

/**
 * Control characters would hide, or reorder, the text around them.
 * @param {string} text
 */
export function printable(text) {
    return text.replace(/(?![\t\n\r])[\p{Control}\p{Bidi_Control}]/gu, '?');
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onNAME` listens for that event
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === 'function')
            element.addEventListener(name.slice('on'.length), value);
        else if (value !== false && value !== undefined)
            element.setAttribute(name, value === true ? '' : printable(String(value)));
    }
    fill(element, ...children);
    return element;
}

/**
 * Replaces an element's children, leaving out those that are absent.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
    const fragment = new DocumentFragment();
    for (const child of children.flat()) {
        if (child)
            fragment.append(typeof child === 'string' ? printable(child) : child);
    }
    element.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
    return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
    return furnish(element, attributes, children);
}

/** @param {string} selector Of an element in index.html */
export function landmark(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}
