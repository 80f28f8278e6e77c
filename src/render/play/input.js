// Fingers, mouse and keys on the board. Each place is a real button over the picture, so that a
// keyboard and a screen reader find it.

import { HEIGHT, POINT_WIDTH, WIDTH, areaOf, distanceTo } from "./geometry.js";
import { BAR, OFF } from "./rules.js";
/** @import { BoardView } from "./board.js" */
/** @import { Area, Spot } from "./geometry.js" */

/**
 * @typedef {object} Hands What the gestures are told to.
 * @property {(place: number) => number[]} targetsOf
 * @property {(place: number | undefined, over?: number) => void} consider Shows its targets.
 * @property {(place: number) => void} tap
 * @property {(from: number, to: number | undefined) => void} drop
 * @property {(from: number, die: number) => void} useDie
 * @property {() => void} undo
 */

/** A finger wobbles, so a shorter way is a tap. */
const SHORTEST_DRAG = 16;
const CLICK_ECHO_MS = 700;

/** @param {Element} parent @param {Area} area */
export function buttonOver(parent, { x, y, width, height }) {
    const button = parent.appendChild(document.createElement("button"));
    Object.assign(button.style, {
        left: `${100 * x / WIDTH}%`, width: `${100 * width / WIDTH}%`,
        top: `${100 * y / HEIGHT}%`, height: `${100 * height / HEIGHT}%`,
    });
    return button;
}

/** A near miss counts, since a finger hides the point. @param {Spot} spot
 * @param {number[]} places */
function nearestOf(spot, places) {
    /** @param {number} place */
    const gap = (place) => distanceTo(spot, areaOf(place));
    return places.filter((place) => gap(place) < POINT_WIDTH * 0.6)
        .sort((a, b) => gap(a) - gap(b)).shift();
}

export class BoardInput {
    /** @param {Element} parent @param {BoardView} view @param {Hands} hands */
    constructor(parent, view, hands) {
        this.view = view;
        this.hands = hands;
        /** @type {{pointer: number, place: number, start: Spot, targets: number[],
         *          isDrag: boolean, hasLeft: boolean} | undefined} */
        this.press = undefined;
        this.releasedAt = -Infinity;
        /** @type {HTMLButtonElement[]} */
        this.buttons = [];
        for (let place = BAR; place >= OFF; place -= 1) {
            this.buttons[place] = buttonOver(parent, areaOf(place));
            this.listen(this.buttons[place], place);
        }
    }

    /** @private @param {HTMLButtonElement} button @param {number} place */
    listen(button, place) {
        /** @param {number} [shown] */
        const consider = (shown) => this.press || this.hands.consider(shown);
        button.dataset.place = String(place);
        button.onpointerdown = (event) => this.begin(event, place);
        button.onpointermove = (event) => this.move(event);
        button.onpointerup = (event) => this.release(event);
        button.onpointercancel = () => this.cancel();
        button.onpointerenter = (event) => event.pointerType === "mouse" && consider(place);
        button.onpointerleave = () => consider();
        button.onfocus = () => button.matches(":focus-visible") && consider(place);
        button.onblur = () => consider();
        button.oncontextmenu = (event) => event.preventDefault();
        button.onkeydown = (event) => this.type(event, place);
        // Chromium would take a quick drag for a fling, and the next tap for the wish to stop it.
        button.addEventListener("touchstart", (event) => {
            if (this.press?.targets.length && event.cancelable) event.preventDefault();
        }, { passive: false });
        // A screen reader may click with no pointer.
        button.onclick = (event) => {
            if (event.timeStamp - this.releasedAt > CLICK_ECHO_MS) this.hands.tap(place);
        };
    }

    /** @private @param {PointerEvent} event @param {number} place */
    begin(event, place) {
        if (!event.isPrimary || event.button !== 0) return;
        this.buttons[place].setPointerCapture(event.pointerId);
        this.press = { pointer: event.pointerId, place, start: this.view.spotUnder(event),
            targets: this.hands.targetsOf(place), isDrag: false, hasLeft: false };
        this.hands.consider(place);
    }

    /** @private @param {PointerEvent} event */
    move(event) {
        const { press } = this;
        if (press?.pointer !== event.pointerId) return;
        const spot = this.view.spotUnder(event);
        press.isDrag ||= Math.hypot(spot.x - press.start.x, spot.y - press.start.y) > SHORTEST_DRAG;
        press.hasLeft ||= press.isDrag && distanceTo(spot, areaOf(press.place)) > 0;
        if (!press.isDrag || press.targets.length === 0) return;
        this.hands.consider(press.place, nearestOf(spot, [press.place, ...press.targets]));
        this.view.carry(press.place, spot);
    }

    /** @private @param {PointerEvent} event */
    release(event) {
        const { press } = this;
        if (press?.pointer !== event.pointerId) return;
        this.press = undefined;
        this.releasedAt = event.timeStamp;
        const to = nearestOf(this.view.spotUnder(event), [press.place, ...press.targets]);
        if (press.hasLeft) this.hands.drop(press.place, to);
        else this.hands.tap(press.place);
    }

    /** @private */
    cancel() {
        const { press } = this;
        this.press = undefined;
        if (press) this.hands.drop(press.place, undefined);
    }

    /** @private @param {KeyboardEvent} event @param {number} place */
    type(event, place) {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        const ahead = { ArrowRight: -1, ArrowDown: -1, ArrowLeft: 1, ArrowUp: 1 }[event.key];
        if (ahead) this.focusFrom(place + ahead, ahead);
        else if (/^[1-6]$/.test(event.key)) this.hands.useDie(place, Number(event.key));
        else if (event.key === "Enter" || event.key === " ") this.hands.tap(place);
        else if (event.key === "Backspace") this.hands.undo();
        else return;
        event.preventDefault();
    }

    /** Focuses the first checker that can move, from this place on. @param {number} place
     * @param {number} direction */
    focusFrom(place, direction) {
        const count = this.buttons.length;
        this.buttons.map((_, rank) => this.buttons[(place + rank * direction + count) % count])
            .find((button) => button.tabIndex === 0)?.focus();
    }

    /** @param {number[]} sources @param {(place: number) => string} labelOf */
    update(sources, labelOf) {
        this.buttons.forEach((button, place) => {
            button.tabIndex = sources.includes(place) ? 0 : -1;
            button.classList.toggle("source", sources.includes(place));
            button.setAttribute("aria-label", labelOf(place));
        });
    }
}
