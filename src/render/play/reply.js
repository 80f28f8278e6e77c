// The mail that answers a turn.

import { oneLine } from "./fragment.js";
import { BAR, OFF } from "./rules.js";
/** @import { Turn } from "./fragment.js" */
/** @import { Hop } from "./rules.js" */

/** @typedef {{address: string, subject: string, line: string}} Reply */

const LONGEST_COMMENT = 300;

/** @param {number} place */
const notationOf = (place) => (place === BAR ? "bar" : place === OFF ? "off" : String(place));

/** @param {Hop[]} hops */
export function playCommand(hops) {
    return hops.map(({ from, to }) => `${notationOf(from)}/${notationOf(to)}`).join(" ") || "move";
}

/** What cannot be undone is worded as by `app::as_tapped`. @param {string} verb */
export function verbCommand(verb) {
    return ["roll", "accept", "rematch"].includes(verb) ? verb : `I choose to ${verb}`;
}

/** A second token could aim the reply at another turn. @param {string} text */
const withoutTokens = (text) => text.replace(/\[ldbturn \w*\]|ldbturn/gi, " ");

/**
 * @param {string} address @param {Turn} turn @param {string} command @param {string} comment
 * @returns {Reply}
 */
export function replyOf(address, turn, command, comment) {
    const token = `[ldbturn ${turn.token}]`;
    const said = oneLine(withoutTokens(comment), LONGEST_COMMENT);
    return {
        address,
        subject: oneLine(`Re: ${withoutTokens(turn.subject)} ${token}`, Infinity),
        line: said ? `${command} say ${said} ${token}` : `${command} ${token}`,
    };
}

/** @param {Reply} reply */
export function mailtoOf({ address, subject, line }) {
    return `mailto:${encodeURIComponent(address).replace(/%40/g, "@")}` +
        `?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(line)}`;
}
