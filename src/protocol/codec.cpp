#include "protocol/codec.h"

#include <limits>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/field_lines.h"

namespace ldb::protocol {
namespace {

constexpr int kHighestNumber = 1 << 30;
constexpr Time kLatestTime = Time{1} << 40;
constexpr std::size_t kLongestCode = 40;

// In the order of Content's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Content>> kKinds{
    "invite",   "accept",   "open",    "play",   "double", "roll",   "dice",   "take",
    "pass",     "resign",   "agree",   "refuse", "chat",   "addr",   "quit",   "ask",
    "answer",   "propose",  "result",  "beaver", "away",   "extend", "notice", "claim",
    "withdraw", "bulletin", "request", "cover",  "fate",   "score",  "abandon"};
// A later field that changes the game is named so, and must not be passed over.
constexpr std::string_view kVitalPrefix = "must-";

// The lists below are the format. Each serves for both writing and reading.

void win_field(auto& io, std::string_view name, auto& win) {
    io.choice(name, win, {"-", "single", "gammon", "backgammon"});
}

void terms_fields(auto& io, auto& terms, int version) {
    io.number("match", terms.rules.match_length, 0, rules::kLongestMatch);
    io.flag("jacoby", terms.rules.jacoby);
    io.flag("crawford", terms.rules.crawford);
    io.flag("european", terms.rules.european);
    io.flag("permanent", terms.permanent);
    io.flag("strict", terms.strict);
    io.number("autodouble", terms.autodouble, 0, kMostAutodoubles);
    io.number("rolls", terms.chain_length, 1, kLongestChain);
    io.text("colors", terms.colors, kLongestCode, Lines::one);
    io.choice("direction", terms.direction, {"up", "down"});
    io.address("notify", terms.notify, Presence::optional);
    io.number("score1", terms.score.first, 0, kHighestNumber);
    io.number("score2", terms.score.second, 0, kHighestNumber);
    io.choice("crawfordgame", terms.crawford, {"", "now", "played"});
    io.text("start", terms.start, kLongestCode, Lines::one);
    if (version < 2) return;
    io.number("clock", terms.clock.reserve, Time{0}, kLongestReserve);
    io.number("increment", terms.clock.increment, Time{0}, kLongestIncrement);
    io.flag("nackgammon", terms.nackgammon);
    io.flag("beavers", terms.rules.beavers);
    io.hex("director", terms.event.director, Presence::optional);
    io.hex("eventnonce", terms.event.nonce, Presence::optional);
    io.text("event", terms.event.name, kLongestEventName, Lines::one);
    io.text("format", terms.event.format, kLongestCode, Lines::one);
    io.flag("entry", terms.event.is_entry);
}

void player_fields(auto& io, auto& player) {
    io.text("name", player.name, kLongestName, Lines::one);
    io.address("address", player.address, Presence::required);
    io.hex("nonce", player.nonce, Presence::required);
    io.hex("anchor", player.anchor, Presence::required);
}

void report_fields(auto& io, auto& report) {
    io.number("game", report.game, 1, kHighestNumber);
    io.choice("winner", report.outcome.winner, {"1", "2"});
    io.choice("ending", report.outcome.ending,
              {"borneoff", "passed", "resigned", "forfeited", "time", "foregone"});
    win_field(io, "win", report.outcome.win);
    io.number("points", report.outcome.points, 1, kHighestNumber);
    io.hex("key1", report.keys.first, Presence::required);
    io.hex("key2", report.keys.second, Presence::required);
    io.address("address1", report.addresses.first, Presence::required);
    io.address("address2", report.addresses.second, Presence::required);
}

void revision_field(auto& io, std::string_view name, auto& revision) {
    io.number(name, revision, Time{0}, kLatestTime);
}

void entrant_fields(auto& io, auto& line, int version) {
    io.number("entrant", line.number, 1, kHighestNumber);
    io.text("name", line.name, kLongestName, Lines::one);
    io.number("seed", line.seed, 0, kHighestNumber);
    io.number("rating", line.rating, 0, kHighestNumber);
    io.flag("guest", line.is_guest);
    io.flag("withdrawn", line.has_withdrawn);
    io.hex("seat", line.key, Presence::optional);
    io.address("address", line.address, Presence::optional);
    if (version < 3) return;
    io.number("returns", line.returns, 0, kHighestNumber);
    revision_field(io, "revised", line.revision);
    revision_field(io, "named", line.card_revision);
}

void pairing_fields(auto& io, auto& line, int version) {
    io.number("round", line.round, 1, kHighestNumber);
    io.number("first", line.first, 1, kHighestNumber);
    io.number("second", line.second, 1, kHighestNumber);
    io.flag("swapped", line.second_invites);
    io.id("table", line.table);
    io.number("began", line.began, Time{0}, kLatestTime);
    io.number("extra", line.extra_time, Time{0}, kLatestTime);
    io.number("noticeseq", line.notice_length, 0, kHighestNumber);
    io.number("noticeends", line.notice_ends, Time{0}, kLatestTime);
    io.number("score1", line.first_score, 0, kHighestNumber);
    io.number("score2", line.second_score, 0, kHighestNumber);
    io.number("winner", line.winner, 0, kHighestNumber);
    io.choice("decision", line.decision, {"", "time", "forfeit", "award", "record"});
    io.number("decided", line.decided_at, Time{0}, kLatestTime);
    io.flag("rated", line.is_rated);
    if (version < 3) return;
    io.flag("version2", line.is_version2);
    io.number("replay", line.replay, 0, kHighestNumber);
    io.flag("walkover", line.is_by_withdrawal);
    io.number("corrections", line.corrections, 0, kHighestNumber);
    io.number("struck", line.struck_at, Time{0}, kLatestTime);
    io.number("firstdecided", line.first_decided_at, Time{0}, kLatestTime);
    io.number("pardoned", line.pardoned_until, Time{0}, kLatestTime);
    io.number("waswinner", line.replaced_winner, 0, kHighestNumber);
    io.choice("wasdecision", line.replaced_decision, {"", "time", "forfeit", "award", "record"});
    revision_field(io, "revised", line.revision);
}

void bulletin_fields(auto& io, auto& bulletin, int version) {
    io.hex("event", bulletin.event, Presence::required);
    io.hex("reader", bulletin.reader, Presence::optional);
    io.hex("after", bulletin.after, Presence::optional);
    io.number("field", bulletin.field, 0, kHighestNumber);
    io.flag("closed", bulletin.is_closed);
    io.number("heard", bulletin.heard, Time{0}, kLatestTime);
    io.flag("asks", bulletin.asks);
    io.text("say", bulletin.say, kLongestAnnouncement, Lines::several);
    if (version >= 3) {
        revision_field(io, "revision", bulletin.revision);
        io.choice("obstacle", bulletin.obstacle,
                  {"", "noladder", "early", "over", "out", "noname", "nobody", "several", "self",
                   "left", "playing", "challenges", "tables", "busy", "forfeited"});
    }
    io.list("entrant", bulletin.entrants, kMostEntrantLines,
            [&](auto& line) { entrant_fields(io, line, version); });
    io.list("round", bulletin.pairings, kMostPairingLines,
            [&](auto& line) { pairing_fields(io, line, version); });
}

void clock_note_fields(auto& io, auto& content) {
    using Kind = std::remove_cvref_t<decltype(content)>;
    if constexpr (std::is_same_v<Kind, Away>) {
        io.number("from", content.from, Time{0}, kLatestTime);
        io.number("until", content.until, Time{0}, kLatestTime);
    } else if constexpr (std::is_same_v<Kind, Extend>) {
        io.number("seconds", content.seconds, Time{1}, Time{kHighestNumber});
    } else if constexpr (std::is_same_v<Kind, FinalNotice> || std::is_same_v<Kind, Claim>) {
        io.number("at", content.at, Time{0}, kLatestTime);
    } else if constexpr (std::is_same_v<Kind, Withdraw>) {
        io.hex("claim", content.claim, Presence::required);
    }
}

void director_note_fields(auto& io, auto& content) {
    using Kind = std::remove_cvref_t<decltype(content)>;
    if constexpr (std::is_same_v<Kind, ProposalDetails>) {
        io.address("inviter", content.inviter, Presence::required);
        io.address("director", content.director, Presence::required);
        io.hex("nonce", content.nonce, Presence::required);
        io.text("say", content.say, kLongestCoverWords, Lines::several);
    } else if constexpr (std::is_same_v<Kind, ProposalOutcome>) {
        io.choice("fate", content.kind,
                  {"expired", "declined1", "declined2", "withdrawn", "begun"});
        io.hex("began", content.table, Presence::optional);
        io.hex("invitee", content.invitee, Presence::optional);
        io.text("say", content.say, kLongestComment, Lines::several);
    } else if constexpr (std::is_same_v<Kind, MatchScore>) {
        io.number("match", content.match_length, 1, rules::kLongestMatch);
        io.number("score1", content.score.first, 0, kHighestNumber);
        io.number("score2", content.score.second, 0, kHighestNumber);
    }
}

void content_fields(auto& io, auto& content, int version) {
    using Kind = std::remove_cvref_t<decltype(content)>;
    if constexpr (std::is_same_v<Kind, Invite>) {
        terms_fields(io, content.terms, version);
        player_fields(io, content.player);
        io.hex("invitee", content.invitee, Presence::optional);
        io.number("expires", content.expires, Time{1}, kLatestTime);
        io.hex("proposal", content.proposal, Presence::optional);
    } else if constexpr (std::is_same_v<Kind, Accept>) {
        player_fields(io, content.player);
        io.number("autodouble", content.autodouble, 0, kMostAutodoubles);
        io.flag("strict", content.strict);
    } else if constexpr (std::is_same_v<Kind, Play>) {
        io.steps("steps", content.steps);
        if (version >= 3) io.flag("held", content.holds_link);
    } else if constexpr (std::is_same_v<Kind, Resign>) {
        win_field(io, "level", content.level);
    } else if constexpr (std::is_same_v<Kind, Chat>) {
        io.text("text", content.text, kLongestChat, Lines::several);
    } else if constexpr (std::is_same_v<Kind, NewAddress>) {
        io.address("address", content.address, Presence::required);
    } else if constexpr (std::is_same_v<Kind, Answer>) {
        io.hex("ask", content.ask, Presence::optional);
    } else if constexpr (std::is_same_v<Kind, Propose>) {
        terms_fields(io, content.terms, version);
        io.text("name", content.name, kLongestName, Lines::one);
        io.address("opponent", content.opponent, Presence::required);
        io.number("expires", content.expires, Time{1}, kLatestTime);
    } else if constexpr (std::is_same_v<Kind, Report>) {
        report_fields(io, content);
    } else if constexpr (std::is_same_v<Kind, Bulletin>) {
        bulletin_fields(io, content, version);
    } else if constexpr (std::is_same_v<Kind, Request>) {
        io.choice("wish", content.wish, {"challenge", "withdraw", "standings", "away"});
        io.text("name", content.name, kLongestName, Lines::one);
        io.number("until", content.until, Time{0}, kLatestTime);
    } else {
        clock_note_fields(io, content);
        director_note_fields(io, content);
    }
}

void body_fields(auto& io, auto& body) {
    if (!std::holds_alternative<Invite>(body.content) &&
        !std::holds_alternative<Propose>(body.content) &&
        !std::holds_alternative<Bulletin>(body.content)) {
        io.hex("table", body.table, Presence::required);
        io.number("seq", body.seq, 1, kHighestNumber);
        io.hex("prev", body.prev, Presence::required);
    }
    io.hex("key", body.key, Presence::required);
    std::visit([&](auto& content) { content_fields(io, content, body.version); }, body.content);
    if (is_note(body.content)) {
        io.number("time", body.time, Time{0}, kLatestTime);
        if (auto* bulletin = std::get_if<Bulletin>(&body.content))
            io.flag("fairplaces", bulletin->has_fair_places);
        if (auto* notice = std::get_if<FinalNotice>(&body.content))
            io.flag("increment", notice->lasts_increment);
        return;
    }
    io.hex("link", body.link, Presence::optional);
    if (body.version >= 2) io.number("time", body.time, Time{0}, kLatestTime);
    if (is_automatic(body.content)) {
        if (body.version >= 3) io.number("waited", body.waited, Time{0}, kLatestTime);
        return;
    }
    io.text("say", body.remarks.say, kLongestComment, Lines::several);
    io.flag("last", body.remarks.last);
    io.flag("program", body.remarks.program);
    if (body.version >= 2) io.number("waited", body.waited, Time{0}, kLatestTime);
    if (body.version >= 3) io.flag("autoroll", body.remarks.gives_up_double);
}

template <std::size_t kIndex = 0>
std::optional<Content> empty_content(std::string_view kind) {
    if constexpr (kIndex == kKinds.size()) {
        return std::nullopt;
    } else {
        if (kind == kKinds[kIndex]) return Content{std::in_place_index<kIndex>};
        return empty_content<kIndex + 1>(kind);
    }
}

void fill_in_version2(Bulletin& bulletin, Time time) {
    bulletin.revision = time;
    for (ListedEntrant& entrant : bulletin.entrants)
        entrant.revision = entrant.card_revision = time;
    for (club::PairingLine& line : bulletin.pairings) {
        line.is_version2 = true;
        line.revision = time;
    }
}

// In order of their names, so that they too have one encoding.
bool are_unknown_fields(std::string_view lines, const std::vector<std::string_view>& known_names) {
    std::string_view previous;
    for (std::size_t end = lines.find('\n'); end != std::string_view::npos;
         end = lines.find('\n')) {
        const std::string line = replace_all(lines.substr(0, end), "\t", " ");
        const std::string_view name = lines.substr(0, std::min(end, lines.find(' ')));
        const auto fits = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '-'; };
        if (name <= previous || name.size() + 1 >= end || !std::ranges::all_of(name, fits) ||
            std::ranges::count(known_names, name) > 0 || printable(line) != line) {
            return false;
        }
        previous = name;
        lines.remove_prefix(end + 1);
    }
    return lines.empty();
}

}  // namespace

std::string_view kind_of(const Content& content) {
    return kKinds.at(content.index());
}

std::string encode(const Body& body) {
    FieldWriter writer;
    writer.number("version", body.version, 1, kLatestVersion);
    writer.put("kind", kind_of(body.content));
    body_fields(writer, body);
    return writer.written + body.unknown_fields;
}

Result<Body> decode(std::string_view text) {
    if (!text.starts_with("version ")) return Error{"it is not an ldb packet"};
    const Error too_new{"it comes from a newer ldb; upgrade, and ask for it to be sent again"};
    FieldReader reader{text};
    const auto version = parse_int(reader.take("version"), 1, kLatestVersion);
    auto content = empty_content(reader.take("kind"));
    if (!version || !content) return too_new;
    Body body{.content = std::move(*content), .version = *version};
    body_fields(reader, body);
    if (body.version < first_version_of(body.content)) return too_new;
    if (auto* bulletin = std::get_if<Bulletin>(&body.content);
        bulletin != nullptr && body.version == 2)
        fill_in_version2(*bulletin, body.time);
    if (!reader.wrong_field.empty()) {
        return Error{fmt::format("its \"{}\" is missing or not valid", reader.wrong_field)};
    }
    if (body.version >= 2 && are_unknown_fields(reader.rest(), reader.known_names)) {
        body.unknown_fields = reader.rest();
        if (contains('\n' + body.unknown_fields, fmt::format("\n{}", kVitalPrefix))) return too_new;
    }
    if (encode(body) != text) return Error{"it is not in the standard form"};
    return body;
}

}  // namespace ldb::protocol
