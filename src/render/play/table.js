// One turn's board: joins the picture, the input and the play in the making.

import { BoardView, prefersStillness } from "./board.js";
import { Draft } from "./draft.js";
import { diceAreaOf } from "./geometry.js";
import { BoardInput, buttonOver } from "./input.js";
import { marksOfDraft, marksOfTargets } from "./marks.js";
import { Replay, framesOf, marksOfPlay } from "./replay.js";
import {
    adviceOn, detailsOfPlayer, refusalAt, shortName, spokenLastPlay, spokenPlace,
} from "./words.js";
/** @import { Board, Turn } from "./fragment.js" */
/** @import { Step } from "./rules.js" */

export class Table {
    /**
     * @param {Element} parent @param {Turn} turn @param {Board} board
     * @param {(draft: Draft, advice: string) => void} report Is told of each change to the play.
     */
    constructor(parent, turn, board, report) {
        this.turn = turn;
        this.board = board;
        this.report = report;
        this.isToMove = turn.verbs.includes("move");
        this.draft = new Draft(board.position, board.dice && this.isToMove ? board.dice : []);
        this.frames = framesOf(board.position, board.last?.hops ?? []);
        this.replay = new Replay();
        this.view = new BoardView(parent);
        this.input = new BoardInput(parent, this.view, this);
        this.swapButton = buttonOver(parent, diceAreaOf("mine"));
        this.swapButton.id = "swap";
        this.swapButton.onclick = () => {
            this.draft.swapDice();
            this.refresh();
        };
        this.showCube();
        this.showLastRoll(parent);
    }

    start() {
        this.refresh();
        if (!prefersStillness()) this.showLastPlay();
    }

    /** @private */
    showCube() {
        const { cube, owner, crawford } = this.board;
        if (this.turn.verbs.includes("take")) this.view.showCube(2 * cube, "offered");
        else if (owner) this.view.showCube(cube, owner === "me" ? "mine" : "theirs");
        else if (!crawford) this.view.showCube(cube, "centre");
    }

    /** @private @param {Element} parent */
    showLastRoll(parent) {
        const { last } = this.board;
        if (!last) return;
        this.view.showDice("theirs", last.dice.map((pips) => ({ pips, kind: "" })));
        const button = buttonOver(parent, diceAreaOf("theirs"));
        button.id = "replay";
        button.disabled = this.frames.length < 2;
        button.setAttribute("aria-label", `Replay. ${spokenLastPlay(this.turn.them, last)}`);
        button.onclick = () => this.showLastPlay();
    }

    /** @private */
    showLastPlay() {
        if (this.frames.length < 2) return;
        this.view.showMarks([]);
        this.replay.run(this.frames, (frame, duration) => this.view.show(frame, duration),
            () => this.refresh());
    }

    /** @private */
    showRoll() {
        const { dice, diceLeft, nextSteps, steps } = this.draft;
        const next = nextSteps[0]?.die;
        const isDouble = dice.length > 2;
        const faces = dice.map((pips, index) => {
            const isUsed = isDouble ? index < steps.length : !diceLeft.includes(pips);
            const isNext = pips === next && (!isDouble || index === steps.length);
            return { pips, kind: isUsed || !next ? "used" : isNext ? "next" : "" };
        });
        const waiting = (this.board.dice ?? []).map((pips) => ({ pips, kind: "" }));
        this.view.showDice("mine", this.isToMove ? faces : waiting);
        this.swapButton.hidden = new Set(nextSteps.map((step) => step.die)).size < 2;
        this.swapButton.setAttribute("aria-label", `Swap the dice. The ${next} is played first.`);
    }

    /** @private @param {string} advice */
    refresh(advice = adviceOn(this.draft)) {
        const { board, draft } = this;
        const { position } = draft;
        this.replay.stop();
        this.view.show(position);
        this.view.showPlayers({
            mine: { name: "You", details: detailsOfPlayer(board, board.score[0], position.mine) },
            theirs: { name: shortName(this.turn.them),
                details: detailsOfPlayer(board, board.score[1], position.theirs) },
        });
        this.showRoll();
        this.consider(undefined);
        const { sources } = draft;
        this.input.update(sources, (place) =>
            spokenPlace(position, place, sources.includes(place) ? this.targetsOf(place) : []));
        if (!this.isToMove) return;
        this.report(draft, advice);
        this.keepFocusInPlay();
    }

    /** The keyboard goes on to a checker that can move. @private */
    keepFocusInPlay() {
        const place = this.input.buttons.findIndex((button) => button.matches(":focus-visible"));
        if (place < 0) return;
        this.input.focusFrom(place, -1);
        if (this.draft.sources.includes(place)) this.consider(place);
    }

    /** @private @param {Step[] | undefined} route @param {string} [refusal] */
    attempt(route, refusal) {
        if (route) this.draft.play(route);
        this.refresh(route ? undefined : refusal);
    }

    /** @param {number} place */
    targetsOf(place) { return [...this.draft.targetsOf(place).keys()]; }

    /** @param {number | undefined} place @param {number} [over] */
    consider(place, over) {
        if (this.replay.isRunning) {
            if (!this.input.press) return;
            this.refresh();
        }
        const targets = place === undefined ? [] : marksOfTargets(this.draft, place, over);
        this.view.showMarks([
            ...marksOfPlay(this.frames, this.draft.position),
            ...(targets.length > 0 ? targets : marksOfDraft(this.draft)),
        ]);
    }

    /** @param {number} place */
    tap(place) { this.attempt(this.draft.routeOfTap(place), refusalAt(this.draft, place)); }

    /** @param {number} from @param {number | undefined} to */
    drop(from, to) {
        this.attempt(to === undefined ? undefined : this.draft.targetsOf(from).get(to));
    }

    /** @param {number} from @param {number} die */
    useDie(from, die) {
        const step = this.draft.nextSteps.find((each) => each.from === from && each.die === die);
        this.attempt(step && [step], `That checker cannot move ${die}.`);
    }

    undo() {
        this.draft.undo();
        this.refresh();
    }
}
