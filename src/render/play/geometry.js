// Where things lie on the board, in the units of its picture. The trays are above and below it,
// which leaves a phone's whole width to the points.

import { BAR, OFF, opposite } from "./rules.js";

/**
 * @typedef {"mine" | "theirs"} Side
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Spot & {width: number, height: number}} Area
 */

export const POINT_WIDTH = 40;
export const RADIUS = 19;
export const TALLEST_STACK = 5;
export const FRAME = 8;
export const HALF_WIDTH = 6 * POINT_WIDTH;
export const BAR_WIDTH = 40;
export const RIM = 66;
export const WIDTH = 2 * (FRAME + HALF_WIDTH) + BAR_WIDTH;
export const HEIGHT = 572;
export const RIGHT_HALF = WIDTH - FRAME - HALF_WIDTH;
export const DICE_ROW = 56;

/** So far from that side's edge of the board. @param {Side} side @param {number} depth */
export const fromEdge = (side, depth) => (side === "mine" ? HEIGHT - depth : depth);

/** The edge at which a point stands. @param {number} point @returns {Side} */
export const edgeOf = (point) => (point <= 12 ? "mine" : "theirs");

/** @param {number} point In the reader's numbering. */
export function middleOf(point) {
    const column = point <= 12 ? 12 - point : point - 13;
    return FRAME + (column + 0.5) * POINT_WIDTH + (column >= 6 ? BAR_WIDTH : 0);
}

/**
 * The centre of one checker in a stack. A tall stack is pressed together.
 * @param {Side} side @param {number} place In that side's numbering.
 * @param {number} index @param {number} count @returns {Spot}
 */
export function spotOf(side, place, index, count) {
    if (place === OFF) return { x: WIDTH - FRAME - 20 - 11 * index, y: fromEdge(side, 26) };
    /** @param {number} room */
    const rise = (room) => index * 2 * RADIUS * Math.min(1, (room - 1) / Math.max(count - 1, 1));
    if (place === BAR) return { x: WIDTH / 2, y: fromEdge(side, HEIGHT / 2 + 56 + rise(4)) };
    const point = side === "mine" ? place : opposite(place);
    return { x: middleOf(point), y: fromEdge(edgeOf(point), RIM + RADIUS + rise(TALLEST_STACK)) };
}

/** What a finger may touch to mean one of the reader's places. @param {number} place
 * @returns {Area} */
export function areaOf(place) {
    const tray = 50;
    if (place === OFF) return { x: RIGHT_HALF, y: HEIGHT - tray, width: HALF_WIDTH, height: tray };
    const height = (HEIGHT - DICE_ROW) / 2 - tray;
    const x = (place === BAR ? WIDTH / 2 : middleOf(place)) - POINT_WIDTH / 2;
    return { x, y: place <= 12 ? HEIGHT - tray - height : tray, width: POINT_WIDTH, height };
}

/** @param {Side} side @returns {Area} */
export function diceAreaOf(side) {
    const x = side === "mine" ? RIGHT_HALF : FRAME;
    return { x, y: (HEIGHT - DICE_ROW) / 2, width: HALF_WIDTH, height: DICE_ROW };
}

/** @param {Spot} spot @param {Area} area */
export function distanceTo({ x, y }, area) {
    return Math.hypot(Math.max(area.x - x, 0, x - area.x - area.width),
        Math.max(area.y - y, 0, y - area.y - area.height));
}
