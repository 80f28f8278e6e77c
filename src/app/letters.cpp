#include "app/letters.h"

#include <fmt/core.h>

#include "app/history.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "rules/diagram.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using protocol::Phase;
using rules::Side;

constexpr int kMailColumns = 72;
// A change of address rides along for this long, in case its own mail was lost.
constexpr protocol::Time kForwardingTime = 60 * kDay;

void enqueue_draft(Client& client, store::Letter letter, const Draft& draft) {
    letter.subject = draft.subject;
    letter.automatic = draft.cause == Cause::program;
    letter.created = client.now();
    std::size_t next = 0;
    do {
        letter.text = protocol::without_markers(draft.text);
        if (!draft.packets.empty()) letter.text += "\nThe rest of this mail is for ldb.\n\n";
        const std::size_t end = std::min(draft.packets.size(), next + kMostPacketsInLetter);
        for (; next < end; ++next) letter.text += protocol::armor(draft.packets[next].bytes());
        store::enqueue(client.database, letter);
    } while (next < draft.packets.size());
}

Draft invitation(const Table& table) {
    const std::string name = table.name_of(table.me());
    std::string text = paragraph(fmt::format("{} invites you to play backgammon by mail: {}.", name,
                                             describe(table.terms())));
    text += quotation(name, said_since(table, 0, table.me()));
    text += '\n' + paragraph(fmt::format(
                       "To accept or decline, run ldb (Long Distance Backgammon) where it can read "
                       "this mail, or save the mail and run \"ldb FILE\". If you do not have ldb, "
                       "ask {} to invite you as a guest: then you play by replying to mail.",
                       name));
    text += fmt::format("\nThe sender's key fingerprint is {}.\n",
                        fingerprint(table.state().seats.first.key));
    return {fmt::format("{} invites you to backgammon", name), text};
}

std::string what_next(const Table& table) {
    switch (table.state().phase) {
        case Phase::over: return "That is the end. Run ldb to record the result.";
        case Phase::opening: return "Run ldb for the opening roll.";
        case Phase::doubled: return "Run ldb to take or pass.";
        case Phase::resigned: return "Run ldb to agree or refuse.";
        case Phase::asked: return "Run ldb, which will send your half of the dice.";
        case Phase::invited:
        case Phase::turn:
        case Phase::decide:
        case Phase::play: break;
    }
    return "It is your turn. Run ldb to play it.";
}

Draft move_draft(const Table& table) {
    if (table.log.size() == 1) return invitation(table);
    const std::string name = table.name_of(table.me());
    const int last = table.log.size() - 1;
    std::vector<std::string> story = narrate(table, last, table.them());
    if (table.log.at(last).as<protocol::Roll>() != nullptr) {
        story.push_back(name + " did not double, and asked for the dice.");
    }
    if (table.log.at(last).as<protocol::GiveDice>() != nullptr) {
        story.push_back(name + " sent the dice that you asked for.");
    }
    const std::string subject = story.empty() ? name + " moved" : story.front();
    if (table.state().seats[table.me()].is_program) story.push_back(name + " is a program.");
    const rules::Position position = position_of(table);
    const std::string& said = table.log.at(last)->remarks.say;
    return {subject.substr(0, subject.find_last_not_of('.') + 1),
            paragraph(join(story, " ")) + (said.empty() ? "" : quotation(name, {said})) + '\n' +
                draw_board(table, position, table.them()) +
                paragraph(describe_stakes(table, position, table.them())) + '\n' +
                paragraph(what_next(table))};
}

}  // namespace

Draft farewell(const std::string& news, Cause cause) {
    return {news, paragraph(news + ". Run ldb to close it on your side too."), {}, cause};
}

void post_to_opponent(Client& client, const Table& table, Draft draft) {
    if (!table.is_by_mail() || !table.person) return;
    if (const std::string& bytes = table.person->my_move.bytes; !bytes.empty()) {
        Packet moved = stored_packet(bytes);
        if (client.now() < moved->time + kForwardingTime) draft.packets.push_back(std::move(moved));
    }
    draft.subject = fmt::format("[ldb {}] {}", short_id(table.row.id), draft.subject);
    enqueue_draft(client,
                  {.table = table.row.id,
                   .person = table.person->id,
                   .recipient = table.person->address,
                   .sender = table.row.my_address},
                  draft);
}

void post_to(Client& client, const Address& recipient, const Draft& draft) {
    enqueue_draft(client,
                  {.recipient = recipient.text(), .sender = client.settings.my_address.text()},
                  draft);
}

void post_move(Client& client, const Table& table, Cause cause) {
    if (!table.is_by_mail()) return;
    Draft draft = move_draft(table);
    draft.packets = {table.log.at(table.log.size() - 1)};
    draft.cause = cause;
    post_to_opponent(client, table, std::move(draft));
}

void post_reminder(Client& client, const Table& table, std::vector<Packet> others, Cause cause) {
    Draft draft{
        "Have any moves gone missing?",
        paragraph(table.name_of(table.me()) +
                  " may be missing some of this game's mail. Run ldb, which will send it.")};
    if (table.state().writer() == table.them() && !table.has_gap) {
        draft = move_draft(table);
        draft.text = "This is sent again in case it did not reach you.\n\n" + draft.text;
        others.insert(others.begin(), table.log.at(table.log.size() - 1));
    }
    draft.packets = std::move(others);
    draft.cause = cause;
    post_to_opponent(client, table, std::move(draft));
}

std::string describe_stakes(const Table& table, const rules::Position& position, Side reader) {
    const std::string opponent = table.name_of(other(reader));
    std::string text = fmt::format("Score: you {}, {} {}", position.score[reader], opponent,
                                   position.score[other(reader)]);
    if (position.rules.match_length > 0) {
        text += fmt::format(", in a match to {}", position.rules.match_length);
    }
    if (position.crawford == rules::Crawford::during) return text + ". Crawford game: no doubling.";
    const auto& owner = position.cube.owner;
    return text + fmt::format(". Cube: {}, {}.", position.cube.value,
                              !owner            ? "in the middle"
                              : owner == reader ? "yours"
                                                : opponent + "'s");
}

std::string draw_board(const Table& table, const rules::Position& position, Side reader) {
    const rules::Board board = position.board_of(reader);
    rules::DiagramStyle style{table.letter_of(reader), table.letter_of(other(reader))};
    const auto play = last_play(table, other(reader));
    if (play && play->board_after.flipped() == board) {
        style.marked = rules::their_arrivals(play->before.board.flipped(), board);
    }
    return diagram(board, style) +
           paragraph(fmt::format("You are {} ({}), moving from 24 to 1. {} is {} ({}).", style.mine,
                                 count_of(board.mine.pips(), "pip"), table.name_of(other(reader)),
                                 style.theirs, count_of(board.theirs.pips(), "pip")));
}

std::string paragraph(const std::string& text) {
    return join(wrapped(text, kMailColumns), "\n") + '\n';
}

std::string quotation(const std::string& speaker, const std::vector<std::string>& words) {
    if (words.empty()) return "";
    std::string text = fmt::format("\n{} says:\n", speaker);
    for (const std::string& line : wrapped(join(words, "\n"), kMailColumns - 2)) {
        text.append(line.empty() ? "" : "  ").append(line).append("\n");
    }
    return text;
}

}  // namespace ldb::app
