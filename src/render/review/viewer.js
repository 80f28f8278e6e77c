// Steps through the match that the page lists, on the board of the page for playing.

import { BoardView } from "../play/board.js";
import { byId, part } from "../play/dom.js";
import { pipsOf } from "../play/rules.js";
import { arrowsOf } from "./arrows.js";
import { afterMove, allIn, movesIn, seenBy, stepsOnPage } from "./steps.js";
/** @import { Side } from "../play/geometry.js" */
/** @import { Position } from "../play/rules.js" */
/** @import { ListedStep } from "./steps.js" */

/** @param {HTMLElement[]} elements @param {Element | null | undefined} current */
function markCurrent(elements, current) {
    for (const each of elements) each.setAttribute("aria-current", String(each === current));
}

class Viewer {
    /** @param {ListedStep[]} steps */
    constructor(steps) {
        this.steps = steps;
        this.at = 0;
        // The number of the player at the bottom.
        this.near = 0;
        this.view = new BoardView(part("table"));
        this.names = allIn(part("players"), "bdi").map((name) => name.textContent ?? "");
        this.games = [...new Set(steps.map((step) => step.game))];
        this.gameButtons = this.games.map((game, index) => {
            const button = part("game-links").appendChild(document.createElement("button"));
            button.textContent = String(index + 1);
            button.setAttribute("aria-label", `Game ${index + 1}`);
            button.onclick = () => this.go(steps.findIndex((step) => step.game === game));
            return button;
        });
    }

    get step() { return this.steps[this.at]; }

    /** @private @param {number} player @returns {Side} */
    sideOf(player) { return player === this.near ? "mine" : "theirs"; }

    /** The place of the nearest error that way, or -1. @param {1 | -1} direction */
    nextError(direction) {
        let place = this.at + direction;
        while (this.steps[place]?.isError === false) place += direction;
        return this.steps[place] ? place : -1;
    }

    /** @param {number} place @param {number} [near] */
    go(place, near = this.near) {
        if (!this.steps[place]) return;
        const slides = Math.abs(place - this.at) === 1 && near === this.near &&
            this.steps[place].game === this.step.game;
        [this.at, this.near] = [place, near];
        this.showWords();
        this.showList();
        this.showFurniture();
        this.showPlay(undefined, slides ? undefined : 0);
        byId("back", HTMLButtonElement).disabled = place === 0;
        byId("forward", HTMLButtonElement).disabled = place === this.steps.length - 1;
        byId("previous-error", HTMLButtonElement).disabled = this.nextError(-1) < 0;
        byId("next-error", HTMLButtonElement).disabled = this.nextError(1) < 0;
    }

    /** With its player at the bottom. @param {string} name */
    open(name) {
        const place = this.steps.findIndex((step) => step.name === name);
        if (place < 0) return;
        this.go(place, this.steps[place].player);
        part("viewer").scrollIntoView();
    }

    /** @private */
    showWords() {
        const { name, story, isError } = this.step;
        const told = document.createElement("p");
        told.textContent = story;
        const about = ["errors", "games"]
            .flatMap((section) => allIn(part(section), `[data-about="${name}"]`));
        part("panel").replaceChildren(...(isError ? [] : [told]),
            ...about.map((element) => element.cloneNode(true)));
        for (const row of allIn(part("panel"), "tr[data-hops]")) row.tabIndex = 0;
    }

    /** @private */
    showList() {
        const { game, item } = this.step;
        for (const each of this.games) each.hidden = each !== game;
        markCurrent(this.gameButtons, this.gameButtons[this.games.indexOf(game)]);
        markCurrent(allIn(game, "[data-step]"), item);
        const list = item.parentElement;
        if (list) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
    }

    /** @private */
    showFurniture() {
        const { cube, dice, player } = this.step;
        this.view.picture.classList.toggle("red-near", this.near === 0);
        this.view.showNumbers(this.sideOf(player));
        for (const each of [0, 1]) {
            this.view.showDice(this.sideOf(each),
                each === player ? dice.map((pips) => ({ pips, kind: "" })) : []);
        }
        this.view.layers.cube.replaceChildren();
        if (!cube) return;
        const [value, where] = cube;
        this.view.showCube(Number(value),
            where === "centre" || where === "offered" ? where : this.sideOf(Number(where)));
    }

    /** @private @param {Position} position As the near player sees it. */
    showPlates(position) {
        const length = Number(part("players").dataset.length);
        const score = (this.step.game.dataset.score ?? "").split(" ");
        /** @param {number} player */
        const plate = (player) => ({
            name: this.names[player],
            details: `${score[player]}${length > 0 ? ` of ${length}` : ""} \u00b7 ` +
                `${pipsOf(position[this.sideOf(player)])} pips`,
        });
        this.view.showPlayers({ mine: plate(this.near), theirs: plate(1 - this.near) });
    }

    /**
     * What a candidate leaves or, with none, the arrows of what was played and of what is best.
     * @param {HTMLElement | undefined} candidate @param {number} [duration]
     */
    showPlay(candidate, duration) {
        const { player, moves } = this.step;
        const start = seenBy(this.step.position, player);
        const end = movesIn(candidate?.dataset.hops).reduce(afterMove, start);
        const shown = seenBy(end, player === this.near ? 0 : 1);
        this.view.show(shown, duration);
        this.showPlates(shown);
        markCurrent(allIn(part("panel"), "tr[data-hops]"), candidate);
        const best = movesIn(allIn(part("panel"), "[data-best]")[0]?.dataset.best);
        const side = this.sideOf(player);
        this.view.layers.marks.replaceChildren(...(candidate ? [] : [
            ...arrowsOf(start, side, moves, best.length > 0 ? "played" : "only"),
            ...arrowsOf(start, side, best, "best")]));
    }

    /** Returns whether that means anything here. @param {Element} target */
    press(target) {
        const link = target.closest("a[href^='#']")?.getAttribute("href");
        const item = this.steps.findIndex((step) => step.item.contains(target));
        const row = target.closest("#panel tr[data-hops]");
        if (item >= 0) {
            this.go(item);
            if (part("table").getBoundingClientRect().top < 0) part("viewer").scrollIntoView();
        } else if (link) {
            this.open(link.slice(1));
        } else if (row instanceof HTMLElement) {
            this.showPlay(row.getAttribute("aria-current") === "true" ? undefined : row);
        }
        return Boolean(link || row) || item >= 0;
    }
}

function startViewer() {
    document.documentElement.classList.add("live");
    document.querySelector("main")?.prepend(part("viewer"));
    part("sheet").append(part("games"));
    for (const moves of document.querySelectorAll("details")) moves.open = true;
    part("viewer").hidden = false;
    const viewer = new Viewer(stepsOnPage());
    part("back").onclick = () => viewer.go(viewer.at - 1);
    part("forward").onclick = () => viewer.go(viewer.at + 1);
    part("previous-error").onclick = () => viewer.go(viewer.nextError(-1));
    part("next-error").onclick = () => viewer.go(viewer.nextError(1));
    part("flip").onclick = () => viewer.go(viewer.at, 1 - viewer.near);
    addEventListener("click", (event) => {
        if (event.target instanceof Element && viewer.press(event.target)) event.preventDefault();
    });
    addEventListener("keydown", (event) => {
        const { key, target } = event;
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (key === "Enter" && target instanceof HTMLTableRowElement) viewer.press(target);
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const direction = key === "ArrowLeft" ? -1 : 1;
        viewer.go(event.shiftKey ? viewer.nextError(direction) : viewer.at + direction);
        event.preventDefault();
    });
    addEventListener("hashchange", () => viewer.open(location.hash.slice(1)));
    viewer.go(0);
    viewer.open(location.hash.slice(1));
}

startViewer();
