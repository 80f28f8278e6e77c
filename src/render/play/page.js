// Shows the turn that the link holds, or says why not.

import { Answers } from "./answers.js";
import { byId, fill, part, showTemplate } from "./dom.js";
import { readFragment } from "./fragment.js";
import { isSuperseded, lineSentFor, noteSeen } from "./memory.js";
import { showReceipt } from "./receipt.js";
import { replyOf } from "./reply.js";
import { BAR } from "./rules.js";
import { banner } from "./shapes.js";
import { Table } from "./table.js";
import { LATE, MESSAGES, spokenHops } from "./words.js";
/** @import { Draft } from "./draft.js" */
/** @import { Board, Turn } from "./fragment.js" */

// It is part of the page, so that no link can send a reply elsewhere.
const CLUB_ADDRESS = part("page").dataset.address ?? "";

/** @type {Table | undefined} */
let shownTable;

/** @param {keyof MESSAGES} kind @param {Turn} [turn] One that the reader may still ask to see. */
function showMessage(kind, turn) {
    const [headline, advice] = MESSAGES[kind];
    showTemplate("message");
    document.title = headline;
    fill("headline", headline);
    fill("advice", advice);
    part("headline").before(banner());
    if (!turn) return;
    part("anyway").hidden = false;
    part("anyway").onclick = () => showTurn(turn);
}

/** @param {Answers} answers @param {Draft} draft @param {string} advice */
function showDraft(answers, draft, advice) {
    const { steps, isComplete } = draft;
    const isByKeyboard = document.querySelector("#table :focus-visible") !== null;
    fill("advice", advice);
    part("spoken").textContent = steps.length > 0 ? `You play ${spokenHops(steps)}.` : "";
    byId("undo", HTMLButtonElement).disabled = steps.length === 0;
    answers.setPlay(isComplete ? steps : undefined);
    if (isComplete && isByKeyboard) part("send").focus();
}

/** @param {Turn} turn @param {Board} board @param {Answers} answers */
function showBoard(turn, board, answers) {
    const table = new Table(part("table"), turn, board,
        (draft, advice) => showDraft(answers, draft, advice));
    const undoByKey = () => {
        table.undo();
        table.input.focusFrom(BAR, -1);
    };
    part("undo").onclick = (event) => (event.detail === 0 ? undoByKey() : table.undo());
    part("answers").onkeydown = (event) => {
        if (event.key === "Backspace") undoByKey();
    };
    shownTable = table;
    table.start();
}

/** @param {Turn} turn */
function showTurn(turn) {
    showTemplate("turn");
    document.title = turn.headline;
    fill("headline", turn.headline);
    fill("late", (turn.deadline ?? Infinity) * 1000 < Date.now() ? LATE : "");
    fill("news", turn.news);
    fill("said", turn.said);
    fill("stakes", turn.stakes);
    fill(turn.board ? "how" : "advice", turn.how);
    const answers = new Answers(CLUB_ADDRESS, turn);
    part("table").hidden = !turn.board;
    part("game").classList.toggle("with-board", Boolean(turn.board));
    if (turn.board) showBoard(turn, turn.board, answers);
    else part("game").prepend(banner());
    // Where not all of it fits, the newest matters most. An invitation's terms begin at the top.
    if (part("late").hidden && !turn.verbs.includes("accept")) {
        part("story").scrollTop = part("story").scrollHeight;
    }
}

function showLink() {
    shownTable?.replay.stop();
    scrollTo(0, 0);
    const turn = readFragment(location.hash.slice(1));
    if (typeof turn === "string") return showMessage(turn);
    noteSeen(turn);
    if (isSuperseded(turn)) return showMessage("superseded", turn);
    const line = lineSentFor(turn);
    if (!line) return showTurn(turn);
    showMessage("sent", turn);
    return showReceipt({ ...replyOf(CLUB_ADDRESS, turn, "", ""), line });
}

addEventListener("hashchange", showLink);
showLink();
