// Reads the steps of the match from the page's lists of moves.

import { BAR, OFF, afterHop, flipped, opposite } from "../play/rules.js";
/** @import { Position } from "../play/rules.js" */

/**
 * A move is a pair of places in its player's numbering. `mine` is the first player's side.
 * @typedef {number[]} Move
 * @typedef {ReturnType<typeof stepIn>} ListedStep
 */

/** @param {string | undefined} text Such as "13-9 10-7". @returns {Move[]} */
export const movesIn = (text) =>
    (text ? text.split(" ").map((move) => move.split("-").map(Number)) : []);

/** @param {HTMLElement} item @param {HTMLElement} game */
function stepIn(item, game) {
    const { step = "", side, board = "", dice = "", cube = "", hops, story = "" } = item.dataset;
    const counts = [...board].map((letter) => letter.charCodeAt(0) - "a".charCodeAt(0));
    return {
        item, game, story, name: step, player: Number(side), moves: movesIn(hops),
        position: { mine: counts.slice(0, BAR + 1), theirs: counts.slice(BAR + 1) },
        dice: [...dice].map(Number),
        // Its value, and then its owner's number, "centre" or "offered".
        cube: cube ? cube.split(" ") : undefined,
        isError: item.querySelector("a") !== null,
    };
}

/** @param {ParentNode} parent @param {string} selector */
export const allIn = (parent, selector) =>
    [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

export const stepsOnPage = () => allIn(document, ".game")
    .flatMap((game) => allIn(game, "[data-step]").map((item) => stepIn(item, game)));

/** @param {Position} position @param {number} player @returns {Position} With theirs as `mine`. */
export const seenBy = (position, player) => (player === 0 ? position : flipped(position));

/** @param {Position} position From the mover's side. @param {Move} move */
export const afterMove = (position, [from, to]) =>
    afterHop(position, { from, to, hit: to !== OFF && position.theirs[opposite(to)] === 1 });
