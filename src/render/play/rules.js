// How checkers move, always from the mover's side. ldb judges the play again when it arrives.

/**
 * Each side's 26 counts, in its own numbering.
 * @typedef {{mine: number[], theirs: number[]}} Position
 * @typedef {{from: number, to: number, hit: boolean}} Hop
 * @typedef {Hop & {die: number}} Step
 */

export const OFF = 0;
export const BAR = 25;
export const CHECKERS = 15;
const HOME = 6;

/** The other side's number for a point. @param {number} point */
export const opposite = (point) => BAR - point;

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {number[]} counts */
export const pipsOf = (counts) => sum(counts.map((count, place) => count * place));

/** @param {Position} position @returns {Position} */
export const flipped = ({ mine, theirs }) => ({ mine: theirs, theirs: mine });

/** @param {number[]} dice @param {number} die */
export const without = (dice, die) => dice.filter((_, index) => index !== dice.indexOf(die));

/** @param {number[]} roll */
export const diceOf = (roll) => (roll[0] === roll[1] ? [...roll, ...roll] : [...roll]);

/** @param {Position} position @param {Hop} hop @param {1 | -1} direction @returns {Position} */
function shifted(position, { from, to, hit }, direction) {
    const mine = [...position.mine];
    const theirs = [...position.theirs];
    mine[from] -= direction;
    mine[to] += direction;
    if (hit) {
        theirs[opposite(to)] -= direction;
        theirs[BAR] += direction;
    }
    return { mine, theirs };
}

/** @param {Position} position @param {Hop} hop */
export const afterHop = (position, hop) => shifted(position, hop, 1);

/** @param {Position} position @param {Hop} hop */
export const beforeHop = (position, hop) => shifted(position, hop, -1);

/** Whether checkers can stand so. @param {Position} position */
export function isPossible({ mine, theirs }) {
    return [mine, theirs].every((side) => Math.min(...side) >= 0 && sum(side) <= CHECKERS) &&
        mine.every((count, place) =>
            place === OFF || place === BAR || count === 0 || theirs[opposite(place)] === 0);
}

/** What one die allows, whatever becomes of the others. @param {Position} position
 * @param {number} die */
function stepsBy({ mine, theirs }, die) {
    let last = BAR;
    while (last > OFF && mine[last] === 0) last -= 1;
    /** @type {Step[]} */
    const steps = [];
    for (let from = last; from > (last === BAR ? BAR - 1 : OFF); from -= 1) {
        if (mine[from] === 0) continue;
        const to = Math.max(from - die, OFF);
        const blockers = to === OFF ? 0 : theirs[opposite(to)];
        const mayLand = to === OFF ? last <= HOME && (from === die || from === last) : blockers < 2;
        if (mayLand) steps.push({ from, to, die, hit: blockers === 1 });
    }
    return steps;
}

/** @param {Position} position @param {number[]} dice @returns {number} */
function mostPips(position, dice) {
    let most = 0;
    for (const die of new Set(dice)) {
        for (const step of stepsBy(position, die)) {
            most = Math.max(most, die + mostPips(afterHop(position, step), without(dice, die)));
            if (most === sum(dice)) return most;
        }
    }
    return most;
}

/**
 * The steps that can begin a legal play, in the order of the dice. To use the most pips is to use
 * both dice if possible, and otherwise the larger.
 * @param {Position} position @param {number[]} dice
 */
export function legalSteps(position, dice) {
    const most = mostPips(position, dice);
    return [...new Set(dice)].flatMap((die) => stepsBy(position, die)).filter((step) =>
        step.die + mostPips(afterHop(position, step), without(dice, step.die)) === most);
}

/**
 * Every legal play, in every order of its steps.
 * @param {Position} position @param {number[]} dice
 * @returns {Generator<{steps: Step[], end: Position}>}
 */
export function* legalPlays(position, dice) {
    const firsts = legalSteps(position, dice);
    if (firsts.length === 0) yield { steps: [], end: position };
    for (const first of firsts) {
        for (const rest of legalPlays(afterHop(position, first), without(dice, first.die))) {
            yield { steps: [first, ...rest.steps], end: rest.end };
        }
    }
}
