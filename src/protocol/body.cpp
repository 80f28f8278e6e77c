#include "protocol/body.h"

namespace ldb::protocol {
namespace {

template <class... Kinds>
bool is_any_of(const Content& content) {
    return (std::holds_alternative<Kinds>(content) || ...);
}

}  // namespace

bool is_note(const Content& content) {
    return is_any_of<Chat, NewAddress, Quit, Ask, Answer, Propose, Report, Bulletin, Request>(
               content) ||
           is_about_time(content) || is_rider(content) ||
           is_any_of<ProposalOutcome, Abandon>(content);
}

bool is_rider(const Content& content) {
    return is_any_of<ProposalDetails, MatchScore>(content);
}

bool is_about_time(const Content& content) {
    return is_any_of<Away, Extend, FinalNotice, Claim, Withdraw>(content);
}

bool is_automatic(const Content& content) {
    return is_any_of<Open, GiveDice>(content);
}

int first_version_of(const Content& content) {
    const auto* report = std::get_if<Report>(&content);
    const auto ended = [&](rules::Ending ending) {
        return report != nullptr && report->outcome.ending == ending;
    };
    if (is_any_of<Abandon>(content) || ended(rules::Ending::timed_out) ||
        ended(rules::Ending::foregone))
        return 3;
    return content.index() >= Content{Beaver{}}.index() ? 2 : 1;
}

bool is_abandonment(const Body& body) {
    // Before version 3 it was a message of just these words.
    constexpr std::string_view kWords =
        "I have abandoned this table after 60 silent days. The unfinished game does not count.";
    const auto* chat = std::get_if<Chat>(&body.content);
    return is_any_of<Abandon>(body.content) ||
           (body.version < 3 && chat != nullptr && chat->text == kWords);
}

}  // namespace ldb::protocol
