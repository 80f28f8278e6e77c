#include "words/letters/guest_letter.h"

#include "app/guest/conversation.h"
#include "app/guest/held_replies.h"
#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/to_guest.h"
#include "app/table/ending.h"
#include "app/table/guests.h"
#include "app/table/history.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "render/link/turn_link.h"
#include "render/text/diagram.h"
#include "words/game/terms.h"
#include "words/letters/guest_news.h"
#include "words/letters/guest_question.h"
#include "words/letters/subject.h"
#include "words/table/narration.h"
#include "words/table/table_text.h"
#include "words/table/time_words.h"

namespace ldb::words {
namespace {

using app::Occasion;
using app::Table;
using app::Turn;
using app::purpose::ToGuest;
using rules::Side;
using rules::Verb;

// As in the pictures, whichever colours the table has on a screen.
constexpr char kWhite = 'w';
constexpr char kRed = 'r';

std::string meaning_of_stop(const Table& table, Side reader) {
    if (reader == table.me() && table.is_users()) return "get no more mail here about this table.";
    return table.terms().event ? "withdraw from the event, and get no more mail."
                               : "forfeit the game, and get no more mail.";
}

std::string about_comments(const app::Client& client, const Table& table, Side reader) {
    std::string how =
        fmt::format("To send {} a comment, begin a line with say.", table.name_of(other(reader)));
    if (table.is_users()) return how;
    return fmt::format("{} Anything else is read only by {}.", how, client.settings.my_name);
}

std::vector<std::string> small_print(const app::Client& client, const Table& table, Side reader,
                                     const Turn& turn) {
    const std::string host = table.name_of(other(reader));
    if (turn.allows(Verb::accept)) {
        return {
            "You need no program and no account: each turn comes as a mail, and you reply to it.",
            fmt::format(
                "{0}'s computer rolls the dice for both of you, so you trust it as you would "
                "trust a game server. If you install ldb yourself, neither side can choose "
                "the dice.",
                host),
            "No more mail comes unless you accept. Reply stop at any time to end it all."};
    }
    if (!turn.is_mine) return {about_comments(client, table, reader)};
    const bool withdraws = table.terms().event && table.seats[reader].plays_by_reply();
    return {about_comments(client, table, reader),
            withdraws ? "You can also reply with help or board. Stop withdraws you from the event."
                      : "You can also reply with help, board or stop."};
}

std::vector<std::string> help_for(const Table& table, Side reader) {
    std::vector<std::string> help{
        "Tap a play and send the mail that opens, or reply with the play's number.",
        "A play names each checker's point and where it goes, on your board: 13/8 6/5.",
        "Write bar/22 to enter, 6/off to bear off, and 8/5(2) for two checkers.",
        "roll, double, take, pass: the doubling cube.",
        "resign, resign gammon or resign backgammon: offer to give up the game.",
        "always roll for me: never ask me whether to double. always ask me: ask before every roll.",
        "ask me when it is close: ask only if a double is worth a thought.",
        "ask me before my next roll, alone or after a play: ask me just that once.",
        "board: send the board again. stop: " + meaning_of_stop(table, reader),
        "Leave this mail quoted in your reply."};
    if (table.terms().clock)
        help.insert(
            help.end() - 1,
            "away 10: stop your clock for 10 days, or until you move. You have 30 days a year.");
    if (table.terms().permanent) {
        help.insert(help.end() - 1, "last: end the series after the game or match in play.");
    }
    return help;
}

std::vector<std::string> story_of(const Table& table, Side reader, const ToGuest& letter) {
    std::vector<std::string> story =
        narrate(table, letter.first_seq, reader, Plays::in_readers_numbers);
    if (table.log.size() == 1) story.push_back("The terms: " + describe(table.terms()) + '.');
    if (table.log.size() == 1 && table.terms().clock)
        story.push_back(about_clock(table.terms().clock));
    if (is_played_by_program(table, other(reader))) {
        story.push_back(table.name_of(other(reader)) + " is a program.");
    }
    return story;
}

std::string plain_lists(const std::vector<render::ButtonGroup>& groups) {
    std::string text;
    for (const auto& [heading, buttons] : groups) {
        text += fmt::format("\n{}:\n", heading);
        for (const render::NumberedButton& choice : buttons) {
            text += fmt::format("{:>4}. {}\n", choice.number, choice.button.label);
        }
    }
    return text.empty() ? "" : text + '\n';
}

std::string plain_review(const render::Review& review) {
    std::string text = '\n' + paragraph(review.summary);
    for (const render::Figure& lesson : review.lessons) {
        const render::Diagram& shown = lesson.diagram;
        text += '\n' + render::diagram(shown.position.board_of(shown.near), {kWhite, kRed}) +
                paragraph(fmt::format("You are {}. {}", kWhite, lesson.caption));
    }
    return text + '\n' + paragraph(review.about_record) + '\n';
}

// `board` is drawn in letters.
std::string plain_text(const render::GuestPage& page, const std::string& board) {
    std::string text = fmt::format("{}\n{}\n\n", page.news, page.banner);
    if (!page.opening.empty()) text += paragraph(page.opening) + '\n';
    if (const auto& question = page.sender_question)
        text += paragraph(question->text) + question->code + "\n\n";
    if (!page.story.empty()) text += paragraph(join(page.story, " "));
    text += quotation(page.host, page.said) + '\n';
    if (page.board) text += board + paragraph(page.stakes) + '\n';
    text += paragraph(page.headline + (page.headline.ends_with('?') ? "" : "."));
    if (!page.how.empty()) text += paragraph(page.how);
    if (!page.groups.empty()) text += paragraph("Its number below will do too.");
    text += plain_lists(page.groups);
    if (page.link) text += fmt::format("{}:\n{}\n\n", page.link->label, page.link->url);
    if (page.review) text += plain_review(*page.review);
    for (const std::string& line : page.small_print) text += paragraph(line);
    return text + '\n' + page.code + '\n';
}

std::string opening_of(const Table& table, Side reader, const ToGuest& letter) {
    switch (letter.occasion) {
        case Occasion::reminder: return "A reminder: the game is waiting for you.";
        case Occasion::series_ends: return "The series will end with the game or match in play.";
        case Occasion::autoroll_on:
            return "From now on you are rolled for, even when you could double.";
        case Occasion::autoroll_off:
            return "From now on you are asked before any roll when you could double.";
        case Occasion::asked_when_close:
            return "From now on you are asked before a roll only if a double is worth a thought.";
        case Occasion::refusal:
            return "That did not make a move: " +
                   (letter.text.empty() ? describe(letter.refusal) : letter.text) + '.';
        case Occasion::turns_lost:
            return "Your host's computer has lost the latest turns of this game, so it goes on "
                   "from the board below.";
        case Occasion::final_notice:
            if (table.terms().event)
                return "Final notice: your time has run out. Move now, or you lose on time.";
            return fmt::format(
                "Final notice: your time has run out. Move {}, or your host can claim the table.",
                describe_notice_period(table.terms().clock));
        case Occasion::claimed:
            return fmt::format("Your host claims the table on time. A move within {} undoes that.",
                               describe_duration(protocol::kTimeToUndo));
        case Occasion::clock_changed:
            return "The clocks have changed; the time left is under the board.";
        case Occasion::will_ask:
            return "You will be asked before your next roll, if you could double.";
        case Occasion::rematch_passed_on:
            return "Your host has been asked for a rematch. If they agree, an invitation will "
                   "come.";
        case Occasion::accepted_too_late:
            return "You had declined, which closed this table. Your host has been told, and can "
                   "invite you again.";
        case Occasion::nothing_waits: return "No turn is waiting for you, at any of your tables.";
        case Occasion::earlier_turn:
            return "Your reply was to an earlier mail, so it made no move. Here is the turn that "
                   "waits for you.";
        case Occasion::help: return join(help_for(table, reader), "\n");
        case Occasion::who_wrote:
        case Occasion::shortlist:
        case Occasion::turn:
        case Occasion::message:
        case Occasion::new_address: break;
    }
    return "";
}

// It stands in place of what the host has said with their moves.
std::string message_in(const ToGuest& letter) {
    if (letter.occasion == Occasion::new_address) return "My address is now " + letter.text + '.';
    return letter.occasion == Occasion::message ? letter.text : "";
}

// The opponent's, if the board still shows it.
std::optional<record::Move> play_shown(const Table& table, Side reader, const Turn& turn) {
    auto play = last_play(table, other(reader));
    return play && play->board_after == turn.position.board_of(other(reader)) ? play : std::nullopt;
}

rules::Position position_shown(const Turn& turn) {
    rules::Position position = turn.position;
    if (!turn.allows(Verb::move)) position.dice.reset();
    return position;
}

// The reader is always white.
render::Figure picture_of(const Table& table, Side reader, const Turn& turn) {
    const std::string opponent = table.name_of(other(reader));
    const rules::Board board = turn.position.board_of(reader);
    render::Figure figure{
        {.position = with_first(position_shown(turn), other(reader)),
         .near = Side::second,
         .description = render::describe_board(board, opponent)},
        fmt::format("You are white, and move from 24 to 1. Pips to go: you {}, {} {}.",
                    board.mine.pips(), opponent, board.theirs.pips())};
    if (const auto play = play_shown(table, reader, turn); play && !play->play.empty()) {
        figure.diagram.last = {play->before.board, play->play};
        figure.caption += " The arrows show red's last move.";
    }
    return figure;
}

std::optional<render::GuestPage::Link> link_for(app::Client& client, const Table& table,
                                                Side reader, const render::GuestPage& page,
                                                const std::string& meaning,
                                                const std::string& token) {
    const Turn turn = turn_at(client, table, reader);
    if (client.settings.site.empty() || !turn.is_mine) return std::nullopt;
    const auto clocks = timing_of(client, table).clocks;
    const render::LinkedTurn linked{
        .token = token,
        .table = app::short_id(table.row.id),
        // A roll is a step of its own, with no packet.
        .seq = 2 * table.log.size() + (turn.allows(Verb::move) ? 1 : 0),
        .subject = page.subject,
        .opponent = page.host,
        .headline = page.news.substr(app::kGuestNewsMark.size()),
        .news = page.story,
        .said = page.said,
        .how = meaning,
        .stakes = page.stakes,
        .verbs = names_of(turn.verbs),
        .least_resignation = least_resignation(table),
        .offers_asking =
            turn.allows(Verb::move) && may_miss_double(turn.position, table.asking_of(reader)),
        .deadline = clocks ? clocks->deadline : 0,
        .position = position_shown(turn),
        .reader = reader,
        .last_play = play_shown(table, reader, turn)};
    return render::GuestPage::Link{
        turn.allows(Verb::accept) ? "See the invitation" : "Play on the board",
        link_to(linked, client.settings.site)};
}

int shortlist_in(const ToGuest& letter) {
    return letter.occasion == Occasion::shortlist ? app::choice_number(letter.text).value_or(0) : 0;
}

render::GuestPage::SenderQuestion question_about(const app::HeldReply& held) {
    constexpr int kLongestShown = 80;
    const app::GuestWords& words = held.reply.words;
    const std::string said = words.command.empty() || !words.comment.empty()
                                 ? join({words.as_written, "say " + words.comment}, " ")
                                 : words.as_written;
    const std::string yes{app::kThatWasMe};
    const std::string no{app::kThatWasNotMe};
    return {fmt::format("A reply came from {}, which is not the address that this mail goes to. It "
                        "said: \"{}\". It does nothing unless you answer \"{}\". Then it counts as "
                        "your own, and so will later replies from there.",
                        clipped(printable(held.reply.sender), kLongestShown),
                        clipped(printable(trim(said)), kLongestShown), yes),
            {{yes, yes}, {no, no}},
            code_with(held.token)};
}

// It has no code but the question's, so that a plain yes or no can mean nothing else.
std::optional<Wording> write_question(app::Client& client, const Table& table, Side reader,
                                      const std::string& id) {
    const std::vector<app::HeldReply> replies = held_replies(client, table, reader);
    const auto held = std::ranges::find(replies, id, &app::HeldReply::id);
    if (held == replies.end()) return std::nullopt;
    auto [text, buttons, code] = question_about(*held);
    const std::string headline = "Was that reply yours?";
    render::GuestPage page{.subject = subject_of_table(client, table.row.id),
                           .news = std::string{app::kGuestNewsMark} + headline,
                           .banner = std::string{app::kGuestBanner},
                           .story = {std::move(text)},
                           .headline = headline,
                           .buttons = std::move(buttons),
                           .reply_to = table.row.my_address,
                           .code = std::move(code)};
    const std::string plain = plain_text(page, "");
    return wording_of(client, std::move(page), plain, held->token);
}

render::GuestPage page_for(app::Client& client, const Table& table, Side reader,
                           const ToGuest& letter, const std::string& token) {
    const Turn turn = turn_at(client, table, reader);
    const std::string win =
        letter.occasion == Occasion::turn ? latest_win(table, letter.first_seq, reader) : "";
    const std::string message = message_in(letter);
    Question question = question_for(client, table, reader, turn, shortlist_in(letter));
    if (!turn.is_mine && question.how.empty()) question.how = "There is nothing to answer.";
    if (letter.occasion == Occasion::final_notice)
        question.headline = "Final notice. " + question.headline;
    if (letter.occasion == Occasion::claimed)
        question.headline = "Claimed on time. " + question.headline;
    if (!turn.is_mine && !message.empty()) {
        question.headline = "A message from " + table.name_of(other(reader));
    }
    const std::string news = win.empty()    ? question.headline
                             : turn.is_mine ? win + ". " + question.headline
                                            : win;
    render::GuestPage page{.subject = subject_of_table(client, table.row.id),
                           .news = std::string{app::kGuestNewsMark} + news,
                           .banner = std::string{app::kGuestBanner},
                           .opening = opening_of(table, reader, letter),
                           .story = story_of(table, reader, letter),
                           .host = table.name_of(other(reader)),
                           .said = message.empty()
                                       ? said_since(table, letter.first_seq, other(reader))
                                       : std::vector{message},
                           .board = picture_of(table, reader, turn),
                           // The points that a forfeit costs are no score of the event's.
                           .stakes = closure_of(client, table) == app::Closure::ruled
                                         ? ""
                                         : describe_stakes(table, turn.position, reader),
                           .headline = std::move(question.headline),
                           .buttons = std::move(question.buttons),
                           .how = std::move(question.how),
                           .groups = std::move(question.groups),

                           .small_buttons = std::move(question.small_buttons),
                           .small_print = small_print(client, table, reader, turn),
                           .reply_to = table.row.my_address,
                           .code = code_with(token)};
    if (const std::string time = describe_timing(client, table, reader); !time.empty())
        page.stakes += ' ' + time;
    page.link = link_for(client, table, reader, page, question.meaning, token);
    return page;
}

}  // namespace

std::optional<Wording> write_guest_letter(app::Client& client, const ToGuest& letter,
                                          std::optional<render::Review> review) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    if (!store::find_table(client.database, letter.at.table)) return std::nullopt;
    std::optional<Table> table = load_table(client, letter.at.table);
    const Side reader = letter.is_for_my_seat ? table->me() : table->them();
    if (letter.occasion == Occasion::who_wrote)
        return write_question(client, *table, reader, letter.text);
    if (is_answered(*table, letter)) return std::nullopt;
    if (table->bookmark() != letter.at) table = load_table_at(client, letter.at);
    if (!table || closure_of(client, *table) == app::Closure::expired) return std::nullopt;
    const std::string token = current_token(client, *table, reader);
    render::GuestPage page = page_for(client, *table, reader, letter, token);
    page.review = std::move(review);

    if (letter.occasion == Occasion::reminder || letter.occasion == Occasion::final_notice ||
        letter.occasion == Occasion::claimed) {
        for (const app::HeldReply& held : held_replies(client, *table, reader)) {
            if (answers_present_turn(client, *table, reader, held.reply))
                page.sender_question = question_about(held);
        }
    }
    const std::string plain = plain_text(
        page, draw_board(*table, turn_at(client, *table, reader).position, reader, {kWhite, kRed}));
    return wording_of(client, std::move(page), plain, token);
}

}  // namespace ldb::words
