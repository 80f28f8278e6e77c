// The command language of -do, of the screen's prompt, and of a guest's replies.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "rules/position.h"
#include "rules/typed_play.h"

namespace ldb::rules {

enum class Verb {
    accept,
    decline,
    roll,
    offer_double,
    take,
    pass,
    resign,
    agree,
    refuse,
    move,
    resend,
    beaver,
    // Against an opponent who is silent, with a clock and without one.
    claim,
    abandon,
    // Once my invitation has been accepted by a plain reply: play on with them as a guest.
    guest,
    // These are about the table rather than the turn, and may be said at any time.
    last,
    leave,
    extend,
    greedy,
    autoroll,
};

// As it is typed.
std::string_view name_of(Verb verb);
// Only for the whole name, in lower case.
std::optional<Verb> verb_named(std::string_view name);
std::vector<std::string> names_of(const std::vector<Verb>& verbs);

struct Command {
    Verb verb = Verb::move;
    // Of a move.
    std::vector<Hop> hops;
    // Of a resignation; without one, the least that may be offered.
    std::optional<Win> level;
    // Of an extension.
    std::int64_t seconds = 0;
    // Of greedy and autoroll.
    bool turns_off = false;

    static Command to_play(const Play& play);
};

// Verbs may be in any case and cut to a unique prefix. A play needs no "move" before it.
Result<Command> parse_command(std::string_view text);

}  // namespace ldb::rules
