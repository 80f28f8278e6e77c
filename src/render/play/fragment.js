// Reads the turn from a link's fragment, which anybody may have written.

import { BAR, CHECKERS, OFF, isPossible } from "./rules.js";
/** @import { Hop, Position } from "./rules.js" */

/**
 * @typedef {{dice: number[], hops: Hop[]}} LastPlay
 * @typedef {ReturnType<typeof boardIn>} Board
 * @typedef {ReturnType<typeof turnIn>} Turn
 * @typedef {"missing" | "damaged" | "version"} Fault
 */

const LONGEST_FRAGMENT = 65536;
const LONGEST_NAME = 100;
const LONGEST_LINE = 300;
const LONGEST_STORY = 4000;
const LARGEST = Number.MAX_SAFE_INTEGER;

/** @param {unknown} holds @returns {asserts holds} */
function insist(holds) {
    if (!holds) throw new RangeError("not a turn");
}

/** @param {unknown} value */
function fieldsIn(value) {
    insist(typeof value === "object" && value !== null && !Array.isArray(value));
    return /** @type {Record<string, unknown>} */ (value);
}

/** @param {unknown} value @param {number} least @param {number} most @returns {unknown[]} */
function listIn(value, least, most) {
    insist(Array.isArray(value) && value.length >= least && value.length <= most);
    return value;
}

/** @param {unknown} value @param {number} least @param {number} most */
function numberIn(value, least, most) {
    insist(typeof value === "number" && Number.isInteger(value) && value >= least && value <= most);
    return value;
}

/** @param {unknown} value @param {RegExp} pattern */
function wordIn(value, pattern) {
    insist(typeof value === "string" && pattern.test(value));
    return value;
}

/** @param {unknown} value */
function flagIn(value = false) {
    insist(typeof value === "boolean");
    return value;
}

/** @template T @param {unknown} value @param {(value: unknown) => T} read */
const optional = (value, read) => (value === undefined || value === null ? undefined : read(value));

/**
 * Without control characters, halves of characters, and the marks that reverse what follows.
 * @param {string} text @param {number} longest
 */
export function oneLine(text, longest) {
    const plain = text.replace(/[\p{Cc}\p{Cs}\s\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
    return [...plain].slice(0, longest).join("").trim();
}

/** @param {unknown} value @param {number} longest */
function lineIn(value, longest) {
    insist(value === undefined || typeof value === "string");
    return oneLine(value ?? "", longest);
}

/** @param {unknown} value */
function storyIn(value = "") {
    const story = (Array.isArray(value) ? value : [value]).map((part) => wordIn(part, /^/));
    return story.join("\n").slice(0, LONGEST_STORY).split("\n")
        .map((line) => oneLine(line, LONGEST_STORY)).filter(Boolean).join("\n");
}

/** @param {unknown} value */
const rollIn = (value) => listIn(value, 2, 2).map((die) => numberIn(die, 1, 6));

/** @param {unknown} value */
const countsIn = (value) => listIn(value, BAR + 1, BAR + 1).map((n) => numberIn(n, 0, CHECKERS));

/** @param {unknown} value @returns {Hop} */
function hopIn(value) {
    const [start, end, hits] = listIn(value, 3, 3);
    const from = numberIn(start, OFF + 1, BAR);
    const to = numberIn(end, OFF, from - 1);
    return { from, to, hit: numberIn(hits, 0, to === OFF ? 0 : 1) === 1 };
}

/** @param {unknown} value @returns {LastPlay} */
function lastPlayIn(value) {
    const { dice, steps } = fieldsIn(value);
    return { dice: rollIn(dice), hops: listIn(steps, 0, 4).map(hopIn) };
}

/** @param {unknown} value */
function boardIn(value) {
    const fields = fieldsIn(value);
    /** @type {Position} */
    const position = { mine: countsIn(fields.mine), theirs: countsIn(fields.theirs) };
    insist(isPossible(position));
    return {
        position,
        dice: optional(fields.dice, rollIn),
        cube: numberIn(fields.cube, 1, LARGEST),
        owner: optional(fields.owner, (owner) => wordIn(owner, /^(me|them)$/)),
        crawford: flagIn(fields.crawford),
        score: listIn(fields.score, 2, 2).map((points) => numberIn(points, 0, LARGEST)),
        length: numberIn(fields.length, 0, LARGEST),
        last: optional(fields.last, lastPlayIn),
    };
}

/** @param {Record<string, unknown>} fields */
function turnIn(fields) {
    const table = optional(fields.table, (id) => wordIn(id, /^[0-9a-f]{8}$/));
    const verbs = listIn(fields.verbs, 0, 32).map((verb) => wordIn(verb, /^[a-z]{1,20}$/));
    const board = optional(fields.board, boardIn);
    insist(board?.dice || !verbs.includes("move"));
    return {
        token: wordIn(fields.token, /^[a-z0-9]{16}$/),
        table,
        seq: table ? numberIn(fields.seq, 0, LARGEST) : 0,
        subject: lineIn(fields.subject, LONGEST_LINE),
        them: lineIn(fields.them, LONGEST_NAME) || "Your opponent",
        headline: lineIn(fields.headline, LONGEST_LINE) || "Backgammon",
        stakes: lineIn(fields.stakes, LONGEST_LINE),
        news: storyIn(fields.news),
        said: storyIn(fields.said),
        how: storyIn(fields.how),
        verbs,
        leastResign: verbs.includes("resign") ? numberIn(fields.leastResign ?? 1, 1, 3) : 1,
        askOnce: flagIn(fields.askOnce),
        deadline: optional(fields.deadline, (time) => numberIn(time, 0, LARGEST)),
        board,
    };
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
    let crc = ~0;
    for (const byte of bytes) {
        crc ^= byte;
        for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
}

/** @param {string} fragment What follows the "#". @returns {Turn | Fault} */
export function readFragment(fragment) {
    if (fragment === "") return "missing";
    try {
        insist(fragment.length <= LONGEST_FRAGMENT);
        const [data, check] = wordIn(fragment, /^[\w-]+\.[0-9a-f]{8}$/).split(".");
        const binary = atob(data.replace(/-/g, "+").replace(/_/g, "/"));
        const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
        insist(crc32(bytes) === parseInt(check, 16));
        const json = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
        const fields = fieldsIn(JSON.parse(json));
        return numberIn(fields.v, 0, LARGEST) === 1 ? turnIn(fields) : "version";
    } catch {
        return "damaged";
    }
}
