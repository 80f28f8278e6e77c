#include "app/play/set_position.h"

#include "app/play/invitations.h"
#include "rules/ids.h"

namespace ldb::app {

void start_from(const rules::Position& position, protocol::Terms& terms) {
    if (position.rules.match_length > 0) {
        terms.rules.match_length = position.rules.match_length;
        terms.rules.crawford = position.rules.crawford;
        terms.score = position.score;
        terms.crawford = position.crawford;
    }
    terms.rules.jacoby |= position.rules.jacoby;
    terms.rules.european |= position.rules.european;
    terms.rules.beavers |= position.rules.beavers && terms.rules.match_length == 0;

    terms.start = rules::gnu_id({.turn = position.turn,
                                 .board = position.board,
                                 .cube = position.cube,
                                 .dice = position.dice});
}

Result<std::string> take_over(Client& client, rules::Position position) {
    position.resignation.reset();
    position = with_first(position, chooser_in(position));
    if (position.doubled) position = after_take(position);
    Invitation invitation{.seat = kComputerSeat,
                          .terms = default_terms(client.settings),
                          .level = client.settings.level};
    start_from(position, invitation.terms);
    return start_table(client, invitation);
}

}  // namespace ldb::app
