#include "cli/commands/terms_options.h"

#include "app/play/invitations.h"
#include "app/table/people.h"
#include "base/text.h"
#include "cli/console/console.h"

namespace ldb::cli {

protocol::Terms terms_from(const Options& options, const app::Settings& settings) {
    protocol::Terms terms = default_terms(settings);
    terms.rules = {parse_int(options.value("match").value_or("0"), 0, rules::kLongestMatch).value(),
                   options.has("jacoby"), options.has("crawford"), options.has("european")};
    terms.rules.crawford |= settings.crawford && terms.rules.match_length > 0;
    terms.nackgammon = options.has("nackgammon");
    terms.rules.beavers = options.has("beavers");
    if (const auto clock = options.value("clock")) {
        terms.clock = *protocol::parse_time_control(*clock);
    } else if (options.action != "start" ||
               !equals_any_case(options.operand(0), app::kComputerAlias)) {
        terms.clock = settings.clock;
    }
    terms.permanent = options.has("permanent");
    terms.strict = options.has("strict");
    terms.colors = options.value("color").value_or(terms.colors);
    if (const auto direction = options.value("direction")) {
        terms.direction = *app::parse_direction(*direction);
    }
    if (const auto address = options.value("notify")) {
        terms.notify = *Address::parse_typed(*address);
    }
    const Carry carry = *parse_carry(options.value("carry").value_or("0-0"));
    terms.score = {carry.mine, carry.theirs};
    terms.crawford = carry.is_post_crawford ? rules::Crawford::after
                                            : rules::crawford_at(terms.rules, terms.score);
    return terms;
}

void mention_crawford(const protocol::Terms& terms) {
    if (terms.rules.match_length < 2 || terms.rules.crawford) return;
    print_line("This match has no Crawford rule. Most do: add -crawford, or set crawford=yes.");
}

}  // namespace ldb::cli
