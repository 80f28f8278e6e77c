// The playing screen: a view and keys in, requests out.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tui/line_editor.h"
#include "tui/request.h"
#include "tui/table_view.h"
#include "tui/turn_editor.h"

namespace ldb::tui {

struct Habits {
    Moment first_moment = Moment::current;
    // A forced play is put on the board.
    bool automove = false;
};

class GameScreen {
public:
    explicit GameScreen(Habits habits) : habits_{habits} {}

    // Whatever has been entered is kept if this is still the same turn.
    void show(TableView view);
    [[nodiscard]] const TableView& view() const { return view_; }

    [[nodiscard]] bool is_typing() const;

    void complain(const std::string& error);
    void tell(const std::string& news);
    // Too long for the last line, which says only that it is there until the user takes it.
    void announce(std::string notice);
    std::vector<std::string> take_announcements() { return std::exchange(announcements_, {}); }
    // Puts a play on the board, to be sent or undone.
    void suggest(const rules::Play& play);

    void draw(Canvas& canvas) const;
    std::optional<Request> handle(const Input& input);

private:
    enum class Mode { keys, confirming, conceding, commenting, prompting, naming };
    using Outcome = std::optional<Request>;

    Outcome handle_key(const Input& input);
    Outcome handle_command(char letter);
    Outcome handle_text(const Input& input);
    Outcome handle_prompt(const std::string& text);
    Outcome choose_concession(char letter);
    Outcome send_play();
    Outcome ask_for_rematch();
    Outcome confirm(rules::Verb verb, std::string question);
    Outcome confirm(Request request, std::string question);
    // Asks for the comment first, if there is a person to read it.
    Outcome submit(Request request);
    Outcome begin_typing(Mode mode, int most_columns);

    [[nodiscard]] std::vector<std::string> commands() const;
    [[nodiscard]] std::string guidance() const;

    Habits habits_;
    TableView view_;
    Moment moment_ = Moment::current;
    std::optional<TurnEditor> turn_;
    Mode mode_ = Mode::keys;
    Request pending_;
    bool is_pending_stale_ = false;
    LineEditor typing_;
    std::string question_;
    std::string message_;
    Style message_style_;
    std::vector<std::string> announcements_;
};

}  // namespace ldb::tui
