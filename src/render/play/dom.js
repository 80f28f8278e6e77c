// Finding and filling the page's elements. Text is only ever put in as text.

/** @template {Element} T @param {string} id @param {new () => T} type */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (found instanceof type) return found;
    throw new TypeError(`the page has no ${id}`);
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/** An element with nothing to say takes no room. @param {string} id @param {string} text */
export function fill(id, text) {
    part(id).textContent = text;
    part(id).hidden = text === "";
}

/** Replaces the page by a fresh copy of a template. @param {string} id */
export function showTemplate(id) {
    part("page").replaceChildren(byId(id, HTMLTemplateElement).content.cloneNode(true));
}
