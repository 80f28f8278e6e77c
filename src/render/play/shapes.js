// The board's parts as SVG. Their colours are in board.css.

import {
    FRAME, HALF_WIDTH, HEIGHT, POINT_WIDTH, RADIUS, RIGHT_HALF, RIM, WIDTH, edgeOf, fromEdge,
    middleOf,
} from "./geometry.js";
/** @import { Side, Spot } from "./geometry.js" */

/** Which of nine cells have a pip, for each face. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
    made.append(...children);
    return made;
}

/** @param {string} kind @param {Spot} spot @param {(Node | string)[]} parts */
export function groupAt(kind, { x, y }, ...parts) {
    return shape("g", { class: kind, transform: `translate(${x} ${y})` }, ...parts);
}

/** @param {string | number} text */
export const caption = (text) => shape("text", { dy: ".35em" }, String(text));

/** @param {number} size */
const tile = (size) =>
    shape("rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: size / 5 });

/** @param {number} point */
function pointShapes(point) {
    const [x, edge, half] = [middleOf(point), edgeOf(point), POINT_WIDTH / 2 - 1];
    const [base, tip] = [fromEdge(edge, RIM), fromEdge(edge, RIM + 184)];
    return [
        shape("path", { class: point % 2 ? "odd" : "even",
            d: `M${x - half} ${base}H${x + half}L${x} ${tip}z` }),
        groupAt("number", { x, y: fromEdge(edge, RIM - 10) }, caption(point)),
    ];
}

export function emptyBoard() {
    return [
        shape("rect", { class: "wood", width: WIDTH, height: HEIGHT, rx: 14 }),
        ...[FRAME, RIGHT_HALF].map((x) => shape("rect",
            { class: "felt", x, y: RIM, width: HALF_WIDTH, height: HEIGHT - 2 * RIM, rx: 3 })),
        ...[8, HEIGHT - 44].map((y) => shape("rect",
            { class: "tray", x: RIGHT_HALF, y, width: HALF_WIDTH, height: 36, rx: 18 })),
        ...Array.from({ length: 24 }, (_, index) => pointShapes(index + 1)).flat(),
    ];
}

/** A row of points, which says what a page with no board is about. */
export function banner() {
    const points = Array.from({ length: 13 }, (_, index) => shape("path", {
        class: index % 2 ? "odd" : "even",
        d: `M${FRAME + 1 + index * POINT_WIDTH} 142h38l-19-124z`,
    }));
    return shape("svg", { class: "board", viewBox: `0 0 ${WIDTH} 150`, "aria-hidden": "true" },
        shape("rect", { class: "wood", width: WIDTH, height: 150, rx: 14 }),
        shape("rect", { class: "felt", x: FRAME, y: FRAME, width: WIDTH - 2 * FRAME, height: 134 }),
        ...points,
        ...[123, 85].flatMap((y) => [groupAt("", { x: 28, y }, checkerShape("theirs")),
            groupAt("", { x: WIDTH - 28, y }, checkerShape("mine"))]),
        dieShape("theirs", { x: WIDTH / 2 - 27, y: 75 }, 3),
        dieShape("mine", { x: WIDTH / 2 + 27, y: 75 }, 5));
}

/** The sides differ in pattern as well as in colour. @param {Side} side */
export function checkerShape(side) {
    return shape("g", { class: `checker ${side}` }, shape("circle", { r: RADIUS - 0.5 }),
        shape("circle", { class: "groove", r: side === "mine" ? 12.5 : 14 }));
}

/** @param {string} kind @param {Spot} spot @param {number} pips */
export function dieShape(kind, spot, pips) {
    const dots = [...FACES[pips]].map(Number).map((cell) =>
        shape("circle", { cx: (cell % 3 - 1) * 11, cy: (Math.floor(cell / 3) - 1) * 11, r: 4 }));
    return groupAt(`die ${kind}`, spot, tile(42), ...dots);
}

/** @param {string} kind @param {Spot} spot @param {number} value @param {number} size */
export function cubeShape(kind, spot, value, size) {
    const cube = groupAt(`cube ${kind}`, spot, tile(size), caption(value));
    cube.setAttribute("font-size", String(size * Math.min(0.62, 1.25 / String(value).length)));
    return cube;
}

/** Wide letters are cut off at the bar. @param {Side} side @param {string} name
 * @param {string} details */
export function nameplate(side, name, details) {
    const y = side === "mine" ? HEIGHT - 46 : 3;
    return shape("svg", { class: "plate", x: FRAME, y, width: HALF_WIDTH - 4, height: 44 },
        shape("circle", { class: side, cx: 11, cy: 22, r: 9 }),
        shape("text", { class: "name", x: 28, y: 19 }, name),
        shape("text", { x: 28, y: 38 }, details));
}
