#include "words/letters/letter.h"

#include <set>

#include "app/folder/inbox.h"
#include "app/outbox/guest_tokens.h"
#include "app/table/history.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "words/game/terms.h"
#include "words/letters/entrant_letter.h"
#include "words/letters/guest_letter.h"
#include "words/letters/subject.h"
#include "words/notices/director_words.h"
#include "words/notices/event_words.h"
#include "words/table/narration.h"
#include "words/table/table_text.h"
#include "words/table/time_words.h"

namespace ldb::words {
namespace {

namespace purpose = app::purpose;
using app::Table;
using protocol::Packet;
using protocol::Phase;

std::string invitation_wording(const app::Client& client, const Table& table) {
    const std::string name = table.name_of(table.me());
    std::string text = paragraph(fmt::format("{} invites you to play backgammon by mail: {}.", name,
                                             describe(table.terms())));
    if (table.terms().event) return text + paragraph("Run ldb, which accepts it.");
    text += quotation(name, said_since(table, 0, table.me()));
    text +=
        '\n' +
        paragraph(fmt::format(
            "To accept or decline, run ldb (Long Distance Backgammon) 3 or later where it can read "
            "this mail, or save the mail and run \"ldb FILE\". If you do not have ldb, "
            "reply with the word accept: then {} can play you as a guest, by plain mail.",
            name));
    return text + fmt::format("\nThe sender's key fingerprint is {}.\n[{} {}]\n",
                              fingerprint(table.state().seats.first.key), app::kTokenWord,
                              current_token(client, table, table.them()));
}

std::string what_next(const Table& table) {
    switch (table.state().phase) {
        case Phase::over: return "That is the end. Run ldb to record the result.";
        case Phase::opening: return "Run ldb for the opening roll.";
        case Phase::doubled:
        case Phase::beavered: return "Run ldb to take or pass.";
        case Phase::resigned: return "Run ldb to agree or refuse.";
        case Phase::asked: return "Run ldb, which sends your half of them by itself.";
        case Phase::invited:
        case Phase::turn:
        case Phase::decide:
        case Phase::play: break;
    }
    return "It is your turn. Run ldb to play it.";
}

std::string timing_paragraph(const app::Client& client, const Table& table) {
    const std::string timing = describe_timing(client, table, table.them());
    return timing.empty() ? "" : paragraph(timing);
}

std::string news_about_time(const Packet& note, const std::string& name,
                            const protocol::TimeControl& clock) {
    if (const auto* away = note.as<protocol::Away>()) {
        return away->until == away->from ? name + " is back."
                                         : fmt::format("{} is away for {}.", name,
                                                       describe_duration(away->until - away->from));
    }
    if (note.as<protocol::Extend>() != nullptr) return name + " has given you more time.";
    if (note.as<protocol::Claim>() != nullptr) {
        return fmt::format(
            "{} claims this table on time. A move that reaches them within {} undoes that. Run ldb "
            "now.",
            name, describe_duration(protocol::kTimeToUndo));
    }
    if (is_abandonment(note.body())) {
        return name +
               " has abandoned this table after your long silence. The unfinished game does not "
               "count. Run ldb to close it on your side too.";
    }
    if (note.as<protocol::Withdraw>() != nullptr)
        return "Your move came in time, and play goes on. Run ldb.";
    return fmt::format(
        "Final notice: your time has run out. Run ldb and move {}, or {} can claim the table.",
        describe_notice_period(clock), name);
}

std::string move_wording(const app::Client& client, const Table& table) {
    if (table.log.size() == 1) return invitation_wording(client, table);
    const std::string name = table.name_of(table.me());
    if (table.is_entry()) return describe_entry(name, table.terms());
    const int last = table.log.size() - 1;
    std::vector<std::string> story = narrate(table, last, table.them());
    if (table.log.at(last).as<protocol::Roll>() != nullptr) {
        story.push_back(name + " did not double, and waits for the dice.");
    }
    if (table.log.at(last).as<protocol::GiveDice>() != nullptr) {
        story.push_back(name + " sent the dice that you asked for.");
    }
    if (story.empty()) story.push_back(name + " moved.");
    if (is_played_by_program(table, table.me())) story.push_back(name + " is a program.");
    const rules::Position position = position_of(table);
    const std::string& said = table.log.at(last)->remarks.say;
    return paragraph(join(story, " ")) + (said.empty() ? "" : quotation(name, {said})) + '\n' +
           draw_board(table, position, table.them()) +
           paragraph(describe_stakes(table, position, table.them())) +
           timing_paragraph(client, table) + '\n' + paragraph(what_next(table));
}

// The words above the packets. The news comes first, where phones show it as the preview.
class Summary {
public:
    Summary(app::Client& client, const std::vector<Packet>& packets)
        : client_{client}, packets_{packets} {}

    // If the move has been displaced meanwhile, its packet still goes, and settles the matter.
    std::string operator()(const purpose::Move& move) const {
        const auto table = load_table_at(client_, move.at);
        return table ? move_wording(client_, *table) : (*this)(purpose::CatchUp{});
    }
    std::string operator()(const purpose::MoveAgain& move) const {
        return (*this)(purpose::Move{move.at}) +
               "\nThis is sent again in case it did not reach you.\n";
    }
    std::string operator()(const purpose::AskForMoves& ask) const {
        return paragraph(ask.sender +
                         " may be missing some of this game's mail. Run ldb, which will send it.");
    }
    std::string operator()(purpose::CatchUp /*purpose*/) const {
        return paragraph(
            "Catching up: some of this game's mail went astray or crossed. Run ldb, which will "
            "bring both players to the same position.");
    }
    std::string operator()(const purpose::Farewell& farewell) const {
        return paragraph(farewell.sender +
                         (farewell.declines ? " declined the invitation" : " left the table") +
                         ". Run ldb to close it on your side too.") +
               quotation(farewell.sender, chat());
    }
    std::string operator()(const purpose::Chat& message) const {
        return quotation(message.sender, chat()).erase(0, 1);
    }
    std::string operator()(const purpose::Broadcast& /*message*/) const {
        return join(chat(), "\n") + '\n';
    }
    std::string operator()(const purpose::NewAddress& moved) const {
        return paragraph(fmt::format("{} has a new address: {}. Run ldb to confirm it.",
                                     moved.sender, moved.address));
    }
    std::string operator()(const purpose::AboutTime& about) const {
        const auto table = load_table_at(client_, about.at);
        if (!table || packets_.empty()) return (*this)(purpose::CatchUp{});
        return paragraph(news_about_time(packets_.front(), table->name_of(table->me()),
                                         table->terms().clock)) +
               timing_paragraph(client_, *table);
    }
    std::string operator()(purpose::Proposal /*purpose*/) const {
        const auto& [terms, name, opponent, expires] = first<protocol::Propose>();
        return paragraph(fmt::format("{} asks you to invite {} to backgammon: {}. Nothing happens "
                                     "until you agree. Run ldb to answer.",
                                     name, opponent.text(), describe(terms))) +
               quote_cover(name, packets_) +
               fmt::format("\nThe director's key fingerprint is {}.\n",
                           fingerprint(packets_.front()->key));
    }
    std::string operator()(purpose::Report /*purpose*/) const {
        const auto& report = first<protocol::Report>();
        return paragraph(fmt::format(
                   "Result of game {}: {}. Run ldb -read to compare the players' reports.",
                   report.game, describe_result(report))) +
               describe_score(packets_);
    }
    std::string operator()(const purpose::ProposalOutcome& letter) const {
        return describe_fate_mail(letter, first<protocol::ProposalOutcome>());
    }
    std::string operator()(const purpose::OfEvent& letter) const {
        return describe_event_mail(client_, letter);
    }
    // These three are mails by themselves.
    std::string operator()(const purpose::ToEntrant& /*letter*/) const { return ""; }
    std::string operator()(const purpose::ToGuest& /*letter*/) const { return ""; }
    std::string operator()(const purpose::Worded& /*letter*/) const { return ""; }

    [[nodiscard]] std::string subject_of_proposal() const {
        const auto& proposal = first<protocol::Propose>();
        return fmt::format("[ldb] {} asks you to play {}", proposal.name, proposal.opponent.text());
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

Wording with_packets(app::Client& client, const std::vector<app::Draft>& drafts,
                     const std::vector<std::string>& tables) {
    const std::set<std::string> distinct{tables.begin(), tables.end()};
    const bool is_several = distinct.size() > 1;
    std::string text =
        is_several
            ? fmt::format("News from {} of our tables. Run ldb to play them.\n", distinct.size())
            : "";
    std::string armor;
    std::set<protocol::Id> enclosed;
    for (std::size_t at = 0; at < drafts.size(); ++at) {
        if (is_several) text += fmt::format("\n== Table {} ==\n", app::short_id(tables[at]));
        if (!text.empty()) text += '\n';
        text += std::visit(Summary{client, drafts[at].packets}, drafts[at].purpose);
        for (const Packet& packet : drafts[at].packets) {
            if (!enclosed.insert(packet.id()).second) continue;
            // A rider goes first, so that a half-written mail never has a proposal without it.
            armor.insert(is_rider(packet->content) ? 0 : armor.size(),
                         protocol::armor(packet.bytes()));
        }
    }
    const bool is_proposal = std::holds_alternative<purpose::Proposal>(drafts.front().purpose);
    return {
        is_several    ? kSubjectForSeveral
        : is_proposal ? Summary{client, drafts.front().packets}.subject_of_proposal()
                      : subject_of_table(client, tables.front()),
        fmt::format("{}\n{}\n\n{}", protocol::without_markers(text), app::kPacketsFollow, armor)};
}

}  // namespace

bool can_share_a_mail(const store::Letter& letter) {
    return letter.person != 0 && letter.kind != purpose::ToGuest::kName &&
           letter.kind != purpose::ToEntrant::kName && letter.kind != purpose::Worded::kName;
}

std::string table_of_letter(const store::Letter& letter) {
    if (!letter.table.empty()) return letter.table;
    const std::vector<Packet> packets = app::draft_in(letter).packets;
    return packets.empty() ? "" : packets.front().table().hex();
}

std::optional<Wording> write_mail(app::Client& client, std::span<const store::Letter> letters,
                                  std::optional<render::Review> review) {
    std::vector<app::Draft> drafts;
    std::vector<std::string> tables;
    for (const store::Letter& letter : letters) {
        drafts.push_back(app::draft_in(letter));
        tables.push_back(table_of_letter(letter));
    }
    const app::Purpose& why = drafts.front().purpose;
    if (const auto* worded = std::get_if<purpose::Worded>(&why))
        return Wording{worded->subject, worded->text, worded->html};
    if (const auto* to_guest = std::get_if<purpose::ToGuest>(&why))
        return write_guest_letter(client, *to_guest, std::move(review));
    if (const auto* to_entrant = std::get_if<purpose::ToEntrant>(&why))
        return write_entrant_letter(client, tables.front(), *to_entrant);
    return with_packets(client, drafts, tables);
}

}  // namespace ldb::words
