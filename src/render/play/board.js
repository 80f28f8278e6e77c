// A picture of the board, whose checkers slide from each position to the next. It knows nothing of
// turns or of input.

import {
    HALF_WIDTH, HEIGHT, RADIUS, RIGHT_HALF, TALLEST_STACK, WIDTH, diceAreaOf, fromEdge, spotOf,
} from "./geometry.js";
import { BAR, OFF, opposite } from "./rules.js";
import {
    caption, checkerShape, cubeShape, dieShape, emptyBoard, groupAt, nameplate, shape,
} from "./shapes.js";
/** @import { Side, Spot } from "./geometry.js" */
/** @import { Position } from "./rules.js" */

/**
 * A mark lies on a checker, or where one would be, counted from the foot of the stack.
 * @typedef {{kind: string, side: Side, place: number, index: number, text?: string}} Mark
 */

export const SLIDE_MS = 260;
/** @type {Side[]} */
const SIDES = ["mine", "theirs"];

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Spot} spot @param {number} scale */
const transformOf = ({ x, y }, scale) => `translate(${x}px, ${y}px) scale(${scale})`;

export class BoardView {
    /** @param {Element} parent */
    constructor(parent) {
        const layer = () => shape("g");
        this.layers = { plates: layer(), cube: layer(), mine: layer(), theirs: layer(),
            checkers: layer(), counts: layer(), marks: layer(), hand: layer() };
        this.picture = shape("svg",
            { class: "board", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
            ...emptyBoard(), ...Object.values(this.layers));
        /** @returns {SVGElement[][]} */
        const places = () => Array.from({ length: BAR + 1 }, () => []);
        this.stacks = { mine: places(), theirs: places() };
        parent.append(this.picture);
    }

    /** @param {Position} position @param {number} duration Of the slide, in milliseconds. */
    show(position, duration = SLIDE_MS) {
        this.layers.counts.replaceChildren();
        for (const side of SIDES) {
            this.restack(side, position[side]);
            this.stacks[side].forEach((stack, place) => {
                const scale = place === OFF ? 0.8 : 1;
                stack.forEach((checker, index) => this.slide(checker, duration,
                    transformOf(spotOf(side, place, index, stack.length), scale)));
                this.showCount(side, place, stack.length);
            });
        }
    }

    /** Takes checkers from the stacks that have too many. @private @param {Side} side
     * @param {number[]} counts */
    restack(side, counts) {
        const spare = this.stacks[side].flatMap((stack, place) => stack.splice(counts[place]));
        this.stacks[side].forEach((stack, place) => {
            while (stack.length < counts[place]) {
                stack.push(this.layers.checkers.appendChild(spare.shift() ?? checkerShape(side)));
            }
        });
        for (const checker of spare) checker.remove();
    }

    /** @private @param {SVGElement} checker @param {number} duration @param {string} to */
    slide(checker, duration, to) {
        if (checker.parentNode === this.layers.hand) this.layers.checkers.append(checker);
        const from = checker.style.transform;
        checker.style.transform = to;
        if (!from || from === checker.style.transform) return;
        for (const earlier of checker.getAnimations()) earlier.cancel();
        if (duration === 0 || prefersStillness()) return;
        checker.animate({ transform: [from, to] }, { duration, easing: "ease-in-out" });
        // Marks wait for the checker that is on its way to them.
        for (const layer of [this.layers.marks, this.layers.counts]) {
            layer.animate({ opacity: [0, 0] }, duration);
        }
    }

    /** @private @param {Side} side @param {number} place @param {number} count */
    showCount(side, place, count) {
        if (count <= (place === OFF ? 0 : place === BAR ? 4 : TALLEST_STACK)) return;
        const spot = spotOf(side, place, count - 1, count);
        this.layers.counts.append(groupAt("count", spot, caption(count)));
    }

    /** Holds the top checker of one of the reader's stacks, until the next `show`.
     * @param {number} place @param {Spot} spot */
    carry(place, spot) {
        const stack = this.stacks.mine[place];
        const checker = stack[stack.length - 1];
        this.slide(checker, 0, transformOf(spot, 1.35));
        this.layers.hand.append(checker);
    }

    /** @param {Mark[]} marks */
    showMarks(marks) {
        this.layers.marks.replaceChildren(...marks.map(({ kind, side, place, index, text }) => {
            const count = Math.max(this.stacks[side][place].length, index + 1);
            const ring = shape("circle", { r: place === OFF ? 15 : RADIUS - 1 });
            return groupAt(kind, spotOf(side, place, index, count), ring, caption(text ?? ""));
        }));
    }

    /** @param {Side} side @param {{pips: number, kind: string}[]} dice */
    showDice(side, dice) {
        const middle = diceAreaOf(side).x + HALF_WIDTH / 2;
        this.layers[side].replaceChildren(...dice.map(({ pips, kind }, index) => dieShape(
            `${side} ${kind}`,
            { x: middle + (index - (dice.length - 1) / 2) * 52, y: HEIGHT / 2 }, pips)));
    }

    /** @param {number} value @param {Side | "centre" | "offered"} where */
    showCube(value, where) {
        const y = where === "centre" || where === "offered" ? HEIGHT / 2 : fromEdge(where, 28);
        this.layers.cube.replaceChildren(where === "offered"
            ? cubeShape(where, { x: RIGHT_HALF + HALF_WIDTH / 2, y }, value, 54)
            : cubeShape("", { x: WIDTH / 2, y }, value, 34));
    }

    /** Numbers the points as that side counts them. @param {Side} side */
    showNumbers(side) {
        this.picture.querySelectorAll(".number text").forEach((number, index) => {
            number.textContent = String(side === "mine" ? index + 1 : opposite(index + 1));
        });
    }

    /** @param {Record<Side, {name: string, details: string}>} players */
    showPlayers(players) {
        this.layers.plates.replaceChildren(
            ...SIDES.map((side) => nameplate(side, players[side].name, players[side].details)));
    }

    /** Where on the board a pointer is. @param {MouseEvent} event @returns {Spot} */
    spotUnder({ clientX, clientY }) {
        const { left, top, width } = this.picture.getBoundingClientRect();
        return { x: (clientX - left) * WIDTH / width, y: (clientY - top) * WIDTH / width };
    }
}
