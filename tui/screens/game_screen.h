// The playing screen: a view and keys in, requests out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tui/entry/turn_editor.h"
#include "tui/table/table_drawing.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/request.h"

namespace ldb::tui {

struct Habits {
    Moment first_moment = Moment::current;
    // A forced play is put on the board.
    bool automove = false;
    Layout layout;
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
    // The request is made again, as insisted on, if the user answers y.
    void ask_again(Request request, const std::string& question);
    // What was written to go with the next move, and has not gone.
    std::string take_unsent_comment() { return std::exchange(unsent_comment_, {}); }
    // The comment of a move that was refused waits for the next try.
    void keep_unsent_comment(std::string text);

    void draw(Canvas& canvas) const;
    std::optional<Request> handle(const Input& input);

private:
    enum class Mode { keys, confirming, conceding, commenting, prompting, naming };
    using Outcome = std::optional<Request>;

    Outcome handle_key(const Input& input);
    Outcome choose_verb(rules::Verb verb);
    Outcome handle_command(char letter);
    Outcome handle_text(const Input& input);
    Outcome handle_prompt(const std::string& text);
    Outcome choose_concession(char letter);
    Outcome send_play();
    Outcome ask_for_rematch();
    Outcome confirm(rules::Verb verb, std::string question);
    Outcome confirm(Request request, std::string question);
    // With its comment, if there is a person to read one.
    Outcome submit(Request request);
    Outcome ask_for_comment(Request request);
    Outcome write_comment();
    Outcome begin_typing(Mode mode, int most_columns);

    [[nodiscard]] const Edition& edition() const { return *habits_.layout.edition; }
    [[nodiscard]] bool comment_can_wait() const;
    [[nodiscard]] std::string guidance() const;

    Habits habits_;
    TableView view_;
    Moment moment_ = Moment::current;
    std::unique_ptr<TurnEditor> turn_;
    char last_letter_ = 0;
    Mode mode_ = Mode::keys;
    Request pending_;
    bool is_pending_stale_ = false;
    LineEditor typing_;
    std::string unsent_comment_;
    std::string question_;
    std::string message_;
    Style message_style_;
    std::vector<std::string> announcements_;
};

}  // namespace ldb::tui
