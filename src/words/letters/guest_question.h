// What a mail asks of a guest, with a button for each answer.
#pragma once

#include <string>
#include <vector>

#include "app/table/turn.h"
#include "render/mail/guest_html.h"

namespace ldb::words {

// Its parts are those of a GuestPage.
struct Question {
    std::string headline;
    std::string how;
    std::vector<render::Button> buttons;
    std::vector<render::ButtonGroup> groups;

    std::vector<render::Button> small_buttons;
    // What the answers mean, for a page that has its own way to give them.
    std::string meaning;
};

// What an invitation says about the question "roll or double?".
std::string about_asking(const app::Table& invitation);

// Only someone who is rolled for, and has the use of the cube, can miss a double.
bool may_miss_double(rules::Position position, store::Asking asking);

// For a position with dice. Where the plays are too many for one mail it offers their shortlists,
// or the plays of the shortlist with that number.
Question play_question(const rules::Position& position, store::Asking asking, int shortlist);

Question question_for(const app::Client& client, const app::Table& table, rules::Side reader,
                      const app::Turn& turn, int shortlist);

}  // namespace ldb::words
