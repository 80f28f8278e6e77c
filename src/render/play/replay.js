// The opponent's last play: in motion, and as marks that stay.

import { BAR, OFF, afterHop, beforeHop, flipped, isPossible, opposite } from "./rules.js";
/** @import { Mark } from "./board.js" */
/** @import { Hop, Position } from "./rules.js" */

/**
 * The position before each hop, and after the last. If the hops cannot have led here, only that.
 * @param {Position} end @param {Hop[]} hops In the opponent's numbering.
 */
export function framesOf(end, hops) {
    const frames = [hops.reduceRight(beforeHop, flipped(end))];
    for (const hop of hops) frames.push(afterHop(frames[frames.length - 1], hop));
    return frames.every(isPossible) ? frames.map(flipped) : [end];
}

/**
 * Where the opponent's checkers were, and where they went, but for points that the reader now has.
 * @param {Position[]} frames @param {Position} now @returns {Mark[]}
 */
export function marksOfPlay(frames, now) {
    return frames[frames.length - 1].theirs.flatMap((after, place) => {
        const before = frames[0].theirs[place];
        const isGone = now.theirs[place] < after ||
            (place !== OFF && place !== BAR && now.mine[opposite(place)] > 0);
        return Array.from({ length: isGone ? 0 : Math.abs(after - before) }, (_, rank) => ({
            kind: after > before ? "came" : "left",
            side: /** @type {const} */ ("theirs"),
            place,
            index: Math.min(after, before) + rank,
        }));
    });
}

export class Replay {
    constructor() {
        /** @type {number | undefined} */
        this.timer = undefined;
    }

    get isRunning() { return this.timer !== undefined; }

    /**
     * @param {Position[]} frames @param {(frame: Position, duration: number) => void} show
     * @param {() => void} finish
     */
    run(frames, show, finish) {
        const [slide, pause] = [520, 620];
        /** @param {number} index */
        const advance = (index) => {
            this.stop();
            if (index === frames.length) return finish();
            this.timer = setTimeout(() => advance(index + 1), pause);
            return show(frames[index], index === 0 ? 0 : slide);
        };
        advance(0);
    }

    stop() {
        clearTimeout(this.timer);
        this.timer = undefined;
    }
}
