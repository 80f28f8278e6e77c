// A play as arrows over the board.

import { spotOf } from "../play/geometry.js";
import { shape } from "../play/shapes.js";
import { afterMove } from "./steps.js";
/** @import { Side, Spot } from "../play/geometry.js" */
/** @import { Position } from "../play/rules.js" */
/** @import { Move } from "./steps.js" */

/**
 * The play that was made is striped when it has a rival, so that colour is not all that parts them.
 * @param {Spot} from @param {Spot} to @param {"only" | "played" | "best"} kind
 */
function arrowShape(from, to, kind) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    const aside = { only: 0, played: -7, best: 7 }[kind];
    const neck = length - 16;
    const outline = `0,-4 ${neck},-4 ${neck},-10 ${length},0 ${neck},10 ${neck},4 0,4`;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle}) translate(0 ${aside})`;
    return shape("g", { class: `arrow ${kind}`, transform }, shape("polygon", { points: outline }),
        ...(kind === "played" ? [shape("line", { x2: neck })] : []));
}

/**
 * @param {Position} start From the mover's side. @param {Side} side Where the mover sits.
 * @param {Move[]} moves @param {"only" | "played" | "best"} kind
 */
export function arrowsOf(start, side, moves, kind) {
    let position = start;
    return moves.map((move) => {
        const [from, to] = move;
        const [left, there] = [position.mine[from], position.mine[to]];
        position = afterMove(position, move);
        return arrowShape(spotOf(side, from, left - 1, Math.max(left, start.mine[from])),
            spotOf(side, to, there, there + 1), kind);
    });
}
