#include "words/notices/director_words.h"

#include <array>

#include "base/dates.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "words/game/terms.h"
#include "words/table/table_text.h"

namespace ldb::words {
namespace {

using app::Counterpart;
using app::Testimony;
using protocol::Packet;
using protocol::ProposalOutcome;

std::string tell_fate(const ProposalOutcome& fate, const std::string& inviter,
                      const std::string& invitee) {
    switch (fate.kind) {
        case ProposalOutcome::Kind::expired:
            return fmt::format("{} invited {}, but the invitation expired.", inviter, invitee);
        case ProposalOutcome::Kind::inviter_declined:
            return fmt::format("{} declined to invite {}.", inviter, invitee);
        case ProposalOutcome::Kind::invitee_declined:
            return fmt::format("{} declined the invitation from {}.", invitee, inviter);
        case ProposalOutcome::Kind::withdrawn:
            return fmt::format("{} withdrew the invitation to {}.", inviter, invitee);
        case ProposalOutcome::Kind::begun: break;
    }
    return fmt::format("{} and {} have begun table {}.", inviter, invitee,
                       app::short_id(fate.table.hex()));
}

// On one line, so that the words cannot pass for lines of ldb's own.
std::string with_words(const std::string& sentence, const ProposalOutcome& fate) {
    return fate.say.empty() ? sentence : sentence + " They say: " + printable(fate.say);
}

std::string tell_score(const Testimony& testimony) {
    const auto& [length, score] = testimony.match.value();
    const protocol::Report& report = testimony.report();
    const rules::Side winner = report.outcome.winner;
    if (!testimony.ends_match()) {
        return fmt::format("{} has {} and {} has {} in the {}-point match",
                           report.addresses.first.text(), score.first,
                           report.addresses.second.text(), score.second, length);
    }
    return fmt::format(
        "{} won the {}-point match against {}{}, {}-{}", report.addresses[winner].text(), length,
        report.addresses[other(winner)].text(), score[winner] < length ? " by forfeit" : "",
        score[winner], score[other(winner)]);
}

std::string proposal_entry(const app::MadeProposal& made) {
    const std::string inviter = made.inviter.empty() ? "a player" : made.inviter.text();
    const std::string& invitee = made.content.opponent.text();
    std::string text = fmt::format("Proposal {} of {}: {} to invite {}\n  {}.\n",
                                   app::short_id(made.id.hex()), local_day(made.time), inviter,
                                   invitee, capitalized(describe(made.content.terms)));
    if (!made.say.empty()) text += fmt::format("  You said: {}\n", printable(made.say));
    if (!made.fate) return text + "  No word has come.\n";
    return text +
           fmt::format("  {}\n", with_words(tell_fate(*made.fate, inviter, invitee), *made.fate));
}

std::string vouched_for(const app::ReportedTable& table, const app::ReportedGame& game,
                        Counterpart agreement) {
    if (agreement == Counterpart::agrees) return "The two reports agree.";
    return fmt::format("Reported only by {}.", table.addresses[game.fullest().author()].text());
}

std::string disputed_entry(const app::ReportedTable& table, const app::ReportedGame& game) {
    std::string text =
        fmt::format("  Game {}: the two reports DISAGREE.\n", game.fullest().report().game);
    for (const rules::Side side : rules::kSides) {
        const Testimony& testimony = game.by[side].value();
        text += fmt::format("    {} says: {}{}.\n", table.addresses[side].text(),
                            describe_result(testimony.report()),
                            testimony.match ? "; " + tell_score(testimony) : "");
    }
    return text;
}

std::string table_entry(const app::ReportedTable& table) {
    std::string text = "Table " + app::short_id(table.id.hex());
    if (!table.proposal.empty()) text += ", of proposal " + app::short_id(table.proposal.hex());
    text += '\n';
    for (const rules::Side side : rules::kSides) {
        text += fmt::format("  {}, key {}\n", table.addresses[side].text(),
                            fingerprint(table.keys[side]));
    }
    for (const app::ReportedGame& game : table.games) {
        if (game.agreement() == Counterpart::disagrees) {
            text += disputed_entry(table, game);
            continue;
        }
        const Testimony& testimony = game.fullest();
        text += fmt::format("  Game {}: {}. {}\n", testimony.report().game,
                            describe_result(testimony.report()),
                            vouched_for(table, game, game.agreement()));
        if (testimony.ends_match() || (testimony.match && &game == &table.games.back())) {
            text += fmt::format("  Match: {}. {}\n", tell_score(testimony),
                                vouched_for(table, game, game.match_agreement()));
        }
    }
    return text;
}

}  // namespace

std::string quote_cover(const std::string& director, const std::vector<Packet>& packets) {
    const auto* cover = packets.back().as<protocol::ProposalDetails>();
    return cover == nullptr || cover->say.empty() ? "" : quotation(director, {cover->say});
}

std::string describe_score(const std::vector<Packet>& packets) {
    const auto* score = packets.back().as<protocol::MatchScore>();
    return score == nullptr ? "" : '\n' + paragraph(tell_score({packets.front(), *score}) + '.');
}

std::string describe_fate_mail(const app::purpose::ProposalOutcome& letter,
                               const ProposalOutcome& fate) {
    return paragraph(tell_fate(fate, letter.inviter, letter.invitee) +
                     " Run ldb -read -results for the record of your proposals.") +
           (fate.say.empty() ? "" : quotation(letter.inviter, {fate.say}));
}

std::string describe_news_of(const app::notice::MatchReported& notice) {
    const Testimony testimony{
        app::stored_packet(notice.report),
        std::get<protocol::MatchScore>(app::stored_packet(notice.score)->content)};
    const std::string table = "Table " + app::short_id(testimony.packet.table().hex());
    const std::string& reporter = testimony.report().addresses[testimony.author()].text();
    switch (notice.counterpart) {
        case Counterpart::agrees:
            return fmt::format("{}: {} confirms the result of the match.", table, reporter);
        case Counterpart::disagrees:
            return fmt::format("{}: the two reports of the match DISAGREE. {} says: {}.", table,
                               reporter, tell_score(testimony));
        case Counterpart::none: break;
    }
    return fmt::format("{}: {}. Reported by {}, key {}.", table, tell_score(testimony), reporter,
                       fingerprint(testimony.packet->key));
}

std::string describe_news_of(const app::notice::OutcomeReported& notice) {
    const Packet packet = app::stored_packet(notice.packet);
    const auto& fate = std::get<ProposalOutcome>(packet->content);
    return fmt::format("Proposal {}: {}", app::short_id(packet.table().hex()),
                       with_words(tell_fate(fate, notice.inviter, notice.invitee), fate));
}

std::string describe_ledger(const app::Ledger& ledger) {
    std::vector<std::string> entries;
    entries.reserve(ledger.proposals.size() + ledger.tables.size());
    for (const app::MadeProposal& made : ledger.proposals) entries.push_back(proposal_entry(made));
    for (const app::ReportedTable& table : ledger.tables) entries.push_back(table_entry(table));
    if (!entries.empty()) return join(entries, "\n");
    return "You have made no proposal with -remotestart, and no result has come by -notify.\n";
}

}  // namespace ldb::words
