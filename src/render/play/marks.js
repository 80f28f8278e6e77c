// The marks that guide a play in the making.

import { OFF, sum } from "./rules.js";
/** @import { Mark } from "./board.js" */
/** @import { Draft } from "./draft.js" */

/** @param {string} kind @param {number} place @param {number} index @returns {Mark} */
const myMark = (kind, place, index) => ({ kind, side: "mine", place, index });

/** What has moved, what can move, and where a tap would bring checkers. @param {Draft} draft */
export function marksOfDraft({ start, position: { mine }, sources, nextSteps }) {
    const reachable = [...new Set(nextSteps.map((step) => step.to))]
        .filter((place) => !sources.includes(place));
    return [
        ...mine.flatMap((count, place) => Array.from({ length: count - start.mine[place] },
            (_, rank) => myMark("moved", place, start.mine[place] + rank)))
            .filter((mark) => mark.place !== OFF || mark.index === mine[OFF] - 1),
        ...sources.map((place) => myMark("movable", place, mine[place] - 1)),
        ...reachable.map((place) =>
            myMark("reachable", place, mine[place] + (place === OFF && mine[OFF] > 0 ? 1 : 0))),
    ];
}

/**
 * Where one checker can go, each with its distance.
 * @param {Draft} draft @param {number} from @param {number} [over] Where it would now be dropped.
 */
export function marksOfTargets(draft, from, over) {
    return [...draft.targetsOf(from)].map(([to, route]) => ({
        ...myMark(to === over ? "target over" : "target", to, draft.position.mine[to]),
        text: to === OFF ? "off" : String(sum(route.map((step) => step.die))),
    }));
}
