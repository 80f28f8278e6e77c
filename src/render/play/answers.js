// The links that answer a turn. Each is a real mailto link, kept in step with the page.

import { byId, part } from "./dom.js";
import { noteSent } from "./memory.js";
import { showReceipt } from "./receipt.js";
import { mailtoOf, playCommand, replyOf, verbCommand } from "./reply.js";
import { counted, labelOfVerb } from "./words.js";
/** @import { Turn } from "./fragment.js" */
/** @import { Step } from "./rules.js" */

/** From left to right, so that the usual answer is under the thumb. */
const OTHER_VERBS = ["decline", "refuse", "pass", "beaver", "double"];
const USUAL_VERBS = ["accept", "agree", "take", "roll", "rematch"];
const LEVELS = ["single", "gammon", "backgammon"];

export class Answers {
    /** @param {string} address @param {Turn} turn */
    constructor(address, turn) {
        this.address = address;
        this.turn = turn;
        /** The play, once it is whole. @type {Step[] | undefined} */
        this.play = undefined;
        /** @type {Map<HTMLAnchorElement, () => string | undefined>} */
        this.commands = new Map();
        for (const verb of [...OTHER_VERBS, ...USUAL_VERBS]) {
            if (turn.verbs.includes(verb)) this.offerVerb(verb);
        }
        if (turn.verbs.includes("move")) this.offerPlay();
        if (turn.verbs.includes("resign")) this.offerResignation();
        part("comment").hidden = this.commands.size === 0;
        part("extras").oninput = () => this.update();
        this.update();
    }

    /** @private @param {string} verb */
    offerVerb(verb) {
        const link = document.createElement("a");
        link.id = verb;
        link.className = USUAL_VERBS.includes(verb) ? "button usual" : "button";
        link.textContent = labelOfVerb(verb, this.turn.board?.cube ?? 1);
        part("send").before(link);
        this.offer(link, () => verbCommand(verb));
    }

    /** @private */
    offerPlay() {
        part("send").hidden = part("undo").hidden = part("help").hidden = false;
        part("asking").hidden = !this.turn.askOnce;
        this.offer(byId("send", HTMLAnchorElement), () => this.play &&
            playCommand(this.play) + (byId("ask", HTMLInputElement).checked ? ", ask me" : ""));
    }

    /** @private */
    offerResignation() {
        const levels = byId("level", HTMLSelectElement);
        const cube = this.turn.board?.cube ?? 1;
        const options = LEVELS.map((level, index) => new Option(
            `A ${index ? level : "single game"}: ${counted((index + 1) * cube, "point")}`, level));
        levels.append(...options.slice(this.turn.leastResign - 1));
        part("resigning").hidden = false;
        this.offer(byId("resign", HTMLAnchorElement), () => verbCommand(`resign ${levels.value}`));
    }

    /** @private @param {HTMLAnchorElement} link @param {() => string | undefined} command */
    offer(link, command) {
        this.commands.set(link, command);
        link.onclick = () => {
            const reply = this.replyBy(link);
            if (!reply) return;
            noteSent(this.turn, reply.line);
            showReceipt(reply);
            part("receipt").focus({ preventScroll: true });
            part("receipt").scrollIntoView({ block: "nearest" });
        };
    }

    /** @private @param {HTMLAnchorElement} link */
    replyBy(link) {
        const command = this.commands.get(link)?.();
        const comment = byId("comment", HTMLInputElement).value;
        return command ? replyOf(this.address, this.turn, command, comment) : undefined;
    }

    /** @param {Step[] | undefined} play */
    setPlay(play) {
        if (JSON.stringify(play) === JSON.stringify(this.play)) return;
        this.play = play;
        this.update();
    }

    /** @private */
    update() {
        part("receipt").hidden = true;
        for (const link of this.commands.keys()) {
            const reply = this.replyBy(link);
            if (reply) link.href = mailtoOf(reply);
            else link.removeAttribute("href");
            link.setAttribute("aria-disabled", String(!reply));
        }
    }
}
