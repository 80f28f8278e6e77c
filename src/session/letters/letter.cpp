#include "session/letters/letter.h"

#include "app/table/history.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "session/letters/guest_letter.h"
#include "session/narration.h"
#include "session/table_text.h"

namespace ldb::session {
namespace {

namespace purpose = app::purpose;
using app::Table;
using protocol::Packet;
using protocol::Phase;

Wording invitation_wording(const Table& table) {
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

Wording move_wording(const Table& table) {
    if (table.log.size() == 1) return invitation_wording(table);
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

// The words above the packets.
class Summary {
public:
    Summary(app::Client& client, const std::vector<Packet>& packets)
        : client_{client}, packets_{packets} {}

    // If the move has been displaced meanwhile, its packet still goes, and settles the matter.
    Wording operator()(const purpose::Move& move) const {
        const auto table = load_table_at(client_, move.at);
        return table ? move_wording(*table) : (*this)(purpose::CatchUp{});
    }
    Wording operator()(const purpose::MoveAgain& move) const {
        Wording wording = (*this)(purpose::Move{move.at});
        wording.text.insert(0, "This is sent again in case it did not reach you.\n\n");
        return wording;
    }
    Wording operator()(const purpose::AskForMoves& ask) const {
        return {
            "Have any moves gone missing?",
            paragraph(ask.sender +
                      " may be missing some of this game's mail. Run ldb, which will send it.")};
    }
    Wording operator()(purpose::CatchUp /*purpose*/) const {
        return {"Catching up",
                paragraph("Some of this game's mail went astray or crossed. Run ldb, which will "
                          "bring both players to the same position.")};
    }
    Wording operator()(const purpose::Farewell& farewell) const {
        const std::string news =
            farewell.sender + (farewell.declines ? " declined the invitation" : " left the table");
        return {news, paragraph(news + ". Run ldb to close it on your side too.") +
                          quotation(farewell.sender, chat())};
    }
    Wording operator()(const purpose::Chat& message) const {
        return {"A message from " + message.sender, quotation(message.sender, chat()).erase(0, 1)};
    }
    Wording operator()(const purpose::Broadcast& message) const {
        return {"A message from " + message.sender, join(chat(), "\n") + '\n'};
    }
    Wording operator()(const purpose::NewAddress& moved) const {
        const std::string news = moved.sender + " has a new address";
        return {news,
                paragraph(fmt::format("{}: {}. Run ldb to confirm it.", news, moved.address))};
    }
    Wording operator()(purpose::Proposal /*purpose*/) const {
        const auto& [terms, name, opponent, expires] = first<protocol::Propose>();
        return {fmt::format("[ldb] {} asks you to play {}", name, opponent.text()),
                paragraph(fmt::format("{} asks you to invite {} to backgammon: {}. Nothing happens "
                                      "until you agree. Run ldb to answer.",
                                      name, opponent.text(), describe(terms))) +
                    fmt::format("\nThe director's key fingerprint is {}.\n",
                                fingerprint(packets_.front()->key))};
    }
    Wording operator()(purpose::Report /*purpose*/) const {
        const auto& report = first<protocol::Report>();
        return {fmt::format("[ldb {}] Result of game {}",
                            app::short_id(packets_.front().table().hex()), report.game),
                paragraph(describe_result(report) +
                          ". Run ldb -read to compare the players' reports.")};
    }

private:
    [[nodiscard]] std::vector<std::string> chat() const {
        std::vector<std::string> texts;
        for (const Packet& packet : packets_) {
            if (const auto* said = packet.as<protocol::Chat>()) texts.push_back(said->text);
        }
        return texts;
    }

    template <class Kind>
    [[nodiscard]] const Kind& first() const {
        const Kind* content = packets_.empty() ? nullptr : packets_.front().as<Kind>();
        if (content == nullptr) throw store::Damaged{"a letter in the outbox lacks its packet"};
        return *content;
    }

    app::Client& client_;
    const std::vector<Packet>& packets_;
};

Wording with_packets(Wording wording, const std::string& table,
                     const std::vector<Packet>& packets) {
    if (!table.empty()) {
        wording.subject = fmt::format("[ldb {}] {}", app::short_id(table), wording.subject);
    }
    wording.text =
        protocol::without_markers(wording.text) + "\nThe rest of this mail is for ldb.\n\n";
    for (const Packet& packet : packets) wording.text += protocol::armor(packet.bytes());
    return wording;
}

}  // namespace

std::optional<Wording> write_letter(app::Client& client, const store::Letter& letter) {
    const app::Draft draft = app::draft_in(letter);
    return std::visit(
        [&]<class Kind>(const Kind& why) -> std::optional<Wording> {
            if constexpr (std::is_same_v<Kind, purpose::Worded>) {
                return Wording{why.subject, why.text, why.html};
            } else if constexpr (std::is_same_v<Kind, purpose::ToGuest>) {
                return write_guest_letter(client, why);
            } else {
                return with_packets(Summary{client, draft.packets}(why), letter.table,
                                    draft.packets);
            }
        },
        draft.purpose);
}

}  // namespace ldb::session
