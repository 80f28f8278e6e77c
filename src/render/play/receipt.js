// The reply in a form to copy, since a page cannot know whether a mail program opened.

import { byId, fill, part } from "./dom.js";
/** @import { Reply } from "./reply.js" */

/** @param {HTMLElement} text @param {HTMLElement} button */
async function copyText(text, button) {
    // Selected first, for a browser that keeps its clipboard from pages.
    getSelection()?.selectAllChildren(text);
    try {
        await navigator.clipboard.writeText(text.textContent ?? "");
        button.textContent = "Copied";
    } catch {
        button.textContent = "Selected";
    }
}

/** @param {Reply} reply */
export function showReceipt(reply) {
    part("receipt").replaceChildren(byId("copies", HTMLTemplateElement).content.cloneNode(true));
    for (const [field, text] of Object.entries(reply)) {
        fill(field, text);
        part(`copy-${field}`).onclick = () => copyText(part(field), part(`copy-${field}`));
    }
    part("receipt").hidden = false;
}
