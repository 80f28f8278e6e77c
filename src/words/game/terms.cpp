#include "words/game/terms.h"

#include "base/format.h"
#include "base/text.h"

namespace ldb::words {

std::string describe(const rules::Rules& rules) {
    std::string text =
        rules.match_length > 0 ? fmt::format("{}-point match", rules.match_length) : "game";
    if (rules.crawford && rules.match_length > 0) text += ", Crawford rule";
    if (rules.jacoby) text += ", Jacoby rule";
    if (rules.european) text += ", European scoring";
    if (rules.beavers) text += ", beavers";
    return text;
}

std::string describe(const protocol::Terms& terms) {
    std::string text = (terms.permanent                 ? "permanent "
                        : terms.rules.match_length == 0 ? "single "
                                                        : "") +
                       describe(terms.rules);
    if (terms.nackgammon) text += ", Nackgammon";

    if (terms.score != rules::Score{}) {
        text += fmt::format(", starting with inviter {}, invitee {}", terms.score.first,
                            terms.score.second);
    }
    if (terms.crawford == rules::Crawford::after) text += ", Crawford game played";
    if (terms.autodouble > 0 && terms.rules.match_length == 0) {
        text += ", up to " + count_of(terms.autodouble, "autodouble");
    }
    if (terms.strict) text += ", strict dice";
    if (terms.clock) text += fmt::format(", {} each", describe_duration(terms.clock.reserve));
    if (terms.clock.increment > 0)
        text += fmt::format(" plus {} a turn", describe_duration(terms.clock.increment));
    if (terms.chain_length < protocol::kLongestChain && !terms.event.is_entry) {
        text += ", at most " + count_of(terms.chain_length, "roll");
    }
    if (!terms.notify.empty()) text += ", results mailed to " + terms.notify.text();
    return terms.event ? fmt::format("{} {}, {}",
                                     terms.event.is_entry
                                         ? "the " + replace_all(terms.event.format, "roundrobin",
                                                                "round robin")
                                         : "a table of",
                                     terms.event.name, text)
                       : text;
}

}  // namespace ldb::words
