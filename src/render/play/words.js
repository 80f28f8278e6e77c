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

export const LATE = "Time has run out, so this turn may not count. To check, reply to the " +
    "newest mail with: board";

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

/** @param {string} name */
export function shortName(name) {
    const [letters, most] = [[...name], 17];
    return letters.length > most ? `${letters.slice(0, most - 1).join("").trim()}…` : name;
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
        if (steps.length === 0) return "You cannot move. Just tap Send.";
        const isBlocked = diceLeft.length > 0 && pipsOf(position.mine) > 0;
        if (isBlocked) return "No more can be played. Send it.";
        return draft.endsForced ? "The rest was forced. Send it." : "Ready. Send it, or undo.";
    }
    const { die } = nextSteps[0];
    if (position.mine[BAR] > 0) return "Tap your checker on the middle bar.";
    if (steps.length === 0) return `Tap a checker to move it ${die}, or drag it.`;
    if (diceLeft.length > 1) return `${diceLeft.length} more ${die}s to play.`;
    return `Now play the ${die}.`;
}

/** Why a tap did nothing. @param {Draft} draft @param {number} place */
export function refusalAt(draft, place) {
    const { mine } = draft.position;
    if (draft.isComplete) return adviceOn(draft);
    if (mine[BAR] > 0) return "The bar must be cleared first.";
    return place !== OFF && mine[place] > 0
        ? "That cannot move. Try a green ring." : "None of yours can go there.";
}
