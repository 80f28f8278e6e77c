// One of the user's tables as a match to replay, export or analyze, with their notes on its moves.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"
#include "record/match.h"

namespace ldb::session {

struct MoveNote {
    int game = 0;
    int move = 0;
    // A private one is never exported.
    bool is_private = false;
    std::string text;
};

struct PlayedMatch {
    record::Match match;
    std::vector<MoveNote> notes;
    rules::Side me = rules::Side::first;
    rules::BySide<char> letters;
    // The first games, which the engine may look at.
    std::size_t open_to_advice = 0;
    bool is_permanent = false;
};
// It may have no game yet.
PlayedMatch load_played_match(app::Client& client, const std::string& id);

// The match with the notes that are not private among its comments.
record::Match with_notes(PlayedMatch played);
// A note with no text is removed.
void keep_notes(app::Client& client, const std::string& id, const std::vector<MoveNote>& notes);

}  // namespace ldb::session
