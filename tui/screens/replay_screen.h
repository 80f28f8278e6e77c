// The game reader's keys.
#pragma once

#include <optional>
#include <string>

#include "tui/screens/replay_view.h"
#include "tui/widgets/line_editor.h"

namespace ldb::tui {

inline constexpr std::string_view kReaderKeys =
    "Arrows step  a auto-play  e evaluate  Space mark  n note  q leave";

enum class ReplayRequest {
    leave,
    help,
    details,
    statistics,
    evaluate,
    keep_notes,
    candidates,
    roll_out,
    keep_problem,
    take_over
};

class ReplayScreen {
public:
    explicit ReplayScreen(Replay replay) : replay_{std::move(replay)} {}

    [[nodiscard]] Replay& replay() { return replay_; }
    [[nodiscard]] Place place() const { return place_; }
    void go_to(Place place);

    // The position on the board.
    [[nodiscard]] rules::Position position() const;
    void tell(const std::string& message) { message_ = message; }

    [[nodiscard]] bool is_playing() const { return is_playing_; }
    [[nodiscard]] bool is_at_end() const;
    void play() { is_playing_ = true; }
    // One move on. Auto-play stops at the end.
    void advance();

    void draw(Canvas& canvas) const;
    std::optional<ReplayRequest> handle(const Input& input);

private:
    enum class Mode { keys, move_number, game_number, note, private_note };

    std::optional<ReplayRequest> handle_key(const Input& input);
    void handle_motion(const Input& input);
    std::optional<ReplayRequest> finish_typing(Mode mode, const std::string& text);
    void begin_typing(Mode mode);
    void jump_to_blunder();
    void choose_player();
    // To the first of these after this place, going round to the start.
    void jump(const std::set<Place>& places, const std::string& if_none);
    [[nodiscard]] int last_move(int game) const;

    Replay replay_;
    Place place_;
    Showing showing_ = Showing::move;
    bool is_playing_ = false;
    Mode mode_ = Mode::keys;
    LineEditor typing_;
    std::string message_;
};

}  // namespace ldb::tui
