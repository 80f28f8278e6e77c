// What this browser has seen and sent. Without storage it knows nothing, and ldb still refuses a
// stale reply.

/** @import { Turn } from "./fragment.js" */

const STORAGE_KEY = "ldb turns";
const MOST_REMEMBERED = 200;

/** @returns {Map<unknown, unknown>} */
function recalled() {
    try {
        return new Map(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]"));
    } catch {
        return new Map();
    }
}

/** @param {string} key @param {string | number} value */
function remember(key, value) {
    const entries = [...[...recalled()].filter(([other]) => other !== key), [key, value]];
    try {
        localStorage.setItem(STORAGE_KEY, JSON.stringify(entries.slice(-MOST_REMEMBERED)));
    } catch {
        // Storage is full or forbidden.
    }
}

/** @param {Turn} turn */
const keyOfReply = (turn) => `reply ${turn.token} ${turn.seq}`;

/** @param {Turn} turn */
export const isSuperseded = (turn) => Number(recalled().get(`table ${turn.table}`)) > turn.seq;

/** @param {Turn} turn */
export function noteSeen(turn) {
    if (turn.table && !isSuperseded(turn)) remember(`table ${turn.table}`, turn.seq);
}

/** @param {Turn} turn @param {string} line */
export const noteSent = (turn, line) => remember(keyOfReply(turn), line);

/** @param {Turn} turn */
export function lineSentFor(turn) {
    const line = recalled().get(keyOfReply(turn));
    return typeof line === "string" ? line : undefined;
}
