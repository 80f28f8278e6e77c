// What the page says of its own.

import { BAR, OFF, opposite, pipsOf } from "./rules.js";
/** @import { Draft } from "./draft.js" */
/** @import { Board, LastPlay } from "./fragment.js" */
/** @import { Hop, Position } from "./rules.js" */

const WAY_OUT = "Open the newest mail of your game and tap its button, or reply to it with: board";

export const MESSAGES = {
    missing: ["Backgammon by mail", `This page shows a turn when a mail opens it. ${WAY_OUT}`],
    damaged: ["This link is damaged", `It may have been cut short on its way. ${WAY_OUT}`],
    version: ["This page cannot read your link",
        "It was made by another version of ldb. Answer from the mail itself, or reply to it " +
        "with: board. Please tell its sender that this page needs publishing again."],
    superseded: ["This turn is over", `You have opened a later turn of this game. ${WAY_OUT}`],
    sent: ["You have answered this turn",
        `If you sent that mail, wait for the next. ${WAY_OUT}`],
};

export const LATE = "The time for this turn has run out. You can still send it, but it may not " +
    "count. To see how the game stands, reply to the newest mail with: board";

/** @param {string} verb @param {number} cube */
export function labelOfVerb(verb, cube) {
    if (verb === "double") return `Double to ${2 * cube}`;
    if (verb === "take") return `Take at ${2 * cube}`;
    return verb === "rematch" ? "Play again" : verb[0].toUpperCase() + verb.slice(1);
}

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} place */
const nameOfPlace = (place) => (place === BAR ? "the bar" : place === OFF ? "off" : `${place}`);

/** @param {Hop[]} hops */
export function spokenHops(hops) {
    return hops.map(({ from, to, hit }) =>
        `${nameOfPlace(from)} to ${nameOfPlace(to)}${hit ? ", hitting" : ""}`).join("; ");
}

/** In the reader's numbering, like the board. @param {string} them @param {LastPlay} last */
export function spokenLastPlay(them, { dice, hops }) {
    /** @param {number} place */
    const seen = (place) => (place === BAR || place === OFF ? place : opposite(place));
    const play = spokenHops(hops.map((hop) =>
        ({ ...hop, from: seen(hop.from), to: seen(hop.to) })));
    return `${them} rolled ${dice.join(" and ")}: ${play || "no move"}.`;
}

/** @param {Position} position @param {number} place @param {number[]} targets */
export function spokenPlace({ mine, theirs }, place, targets) {
    const moves = targets.length ? `. Can move to ${targets.map(nameOfPlace).join(" or ")}` : "";
    if (place === OFF || place === BAR) {
        return `${place === BAR ? "Bar" : "Borne off"}: ${mine[place]} of yours, ` +
            `${theirs[place]} of theirs${moves}`;
    }
    const others = theirs[opposite(place)];
    if (mine[place] > 0) return `Point ${place}: ${mine[place]} of yours${moves}`;
    return `Point ${place}: ${others > 0 ? `${others} of theirs` : "empty"}`;
}

/** @param {Board} board @param {number} points @param {number[]} counts */
export function detailsOfPlayer({ length, score }, points, counts) {
    const standing = length > 0 ? `${points} of ${length} · `
        : score.some(Boolean) ? `${counted(points, "point")} · ` : "";
    return standing + counted(pipsOf(counts), "pip");
}

/** What to do next. @param {Draft} draft */
export function adviceOn(draft) {
    const { steps, nextSteps, diceLeft, position } = draft;
    if (nextSteps.length === 0) {
        if (steps.length === 0) return "You cannot move. Send, to hand over the dice.";
        const isBlocked = diceLeft.length > 0 && pipsOf(position.mine) > 0;
        return isBlocked ? "No more can be played. Send it, or undo." : "Ready. Send it, or undo.";
    }
    const { die } = nextSteps[0];
    if (position.mine[BAR] > 0) return "Tap or drag your checker on the bar.";
    if (steps.length === 0) return `Tap a ringed checker to move it ${die}, or drag it.`;
    if (diceLeft.length > 1) return `${diceLeft.length} more ${die}s to play.`;
    return `Now play the ${die}.`;
}

/** Why a tap did nothing. @param {Draft} draft @param {number} place */
export function refusalAt(draft, place) {
    const { mine } = draft.position;
    if (draft.isComplete) return adviceOn(draft);
    if (mine[BAR] > 0) return "Your checker on the bar must come in first.";
    return place !== OFF && mine[place] > 0
        ? "That one cannot move. Try a ringed checker." : "No checker of yours can go there.";
}
