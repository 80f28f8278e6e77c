// A play in the making: what a tap or a drag means, and how to take it back.

import { afterHop, diceOf, legalPlays, legalSteps, without } from "./rules.js";
/** @import { Position, Step } from "./rules.js" */

/** @param {Step[]} route */
const hitsOn = (route) => route.filter((step) => step.hit).length;

/**
 * Every way in which the checker can go on, by one die or more.
 * @param {Position} position @param {number[]} dice @param {number} from @returns {Step[][]}
 */
function routesOf(position, dice, from) {
    return legalSteps(position, dice).filter((step) => step.from === from).flatMap((step) => [
        [step],
        ...routesOf(afterHop(position, step), without(dice, step.die), step.to)
            .map((rest) => [step, ...rest]),
    ]);
}

/** The rest of the play, if there is no choice. @param {Position} position
 * @param {number[]} dice */
function forcedSteps(position, dice) {
    let only;
    for (const play of legalPlays(position, dice)) {
        only ??= play;
        if (JSON.stringify(play.end) !== JSON.stringify(only.end)) return [];
    }
    return only?.steps ?? [];
}

export class Draft {
    /** @param {Position} start @param {number[]} roll */
    constructor(start, roll) {
        this.start = start;
        /** In the order in which taps use them. */
        this.dice = diceOf(roll);
        /** The steps of each touch. @type {Step[][]} */
        this.touches = [];
        /** Whether the last touch made more steps than it asked for. */
        this.endsForced = false;
    }

    get steps() { return this.touches.flat(); }
    get position() { return this.steps.reduce(afterHop, this.start); }
    get diceLeft() { return this.steps.map((step) => step.die).reduce(without, this.dice); }
    get nextSteps() { return legalSteps(this.position, this.diceLeft); }
    get isComplete() { return this.nextSteps.length === 0; }

    /** The places from which a checker can move, the rearmost first. */
    get sources() {
        return [...new Set(this.nextSteps.map((step) => step.from))].sort((a, b) => b - a);
    }

    /**
     * Where a checker can be dragged, and by which steps. It hits on its way only if it must,
     * since a hit can be asked for by stopping there.
     * @param {number} from
     */
    targetsOf(from) {
        /** @type {Map<number, Step[]>} */
        const targets = new Map();
        const routes = routesOf(this.position, this.diceLeft, from);
        for (const route of routes.sort((a, b) => a.length - b.length || hitsOn(a) - hitsOn(b))) {
            const { to } = route[route.length - 1];
            if (!targets.has(to)) targets.set(to, route);
        }
        return targets;
    }

    /**
     * A checker leaves the place by the next die that it can use. If none can leave, two come to
     * make the point, or else one.
     * @param {number} place @returns {Step[] | undefined}
     */
    routeOfTap(place) {
        const { position, diceLeft, nextSteps } = this;
        const leaving = nextSteps.find((step) => step.from === place);
        if (leaving) return [leaving];
        const coming = nextSteps.filter((step) => step.to === place);
        for (const first of coming) {
            const second = legalSteps(afterHop(position, first), without(diceLeft, first.die))
                .find((step) => step.to === place);
            if (second) return [first, second];
        }
        if (coming.length > 0) return [coming[0]];
        return this.sources.reverse().map((from) => this.targetsOf(from).get(place)).find(Boolean);
    }

    /** Makes the steps, and any that are then forced. @param {Step[]} route */
    play(route) {
        const touch = [...route];
        this.touches.push(touch);
        touch.push(...forcedSteps(this.position, this.diceLeft));
        this.endsForced = touch.length > route.length;
    }

    undo() {
        this.touches.pop();
        this.endsForced = false;
    }

    swapDice() { this.dice.reverse(); }
}
