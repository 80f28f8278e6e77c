// The standings and tables of the user's events, one event at a time.
#pragma once

#include <cstddef>
#include <optional>

#include <string>
#include <vector>

#include "tui/terminal/canvas.h"
#include "words/game/standings.h"

namespace ldb::tui {

enum class EventRequest { leave, help, board };

class EventScreen {
public:
    // There must be a view. It opens at the event with that id.
    EventScreen(std::vector<club::EventView> views, const std::string& id);

    // The same event and table stay chosen.
    void refresh(std::vector<club::EventView> views);
    [[nodiscard]] const club::EventView& view() const { return views_[event_]; }
    // The id of the chosen table; empty if none is.
    [[nodiscard]] const std::string& table() const { return table_; }
    // Until the next key.
    void tell(std::string message) { message_ = std::move(message); }

    void draw(Canvas& canvas);
    std::optional<EventRequest> handle(const Input& input);

private:
    enum class Part { standings, tables };

    void open(std::size_t event, Part part);
    void lay_out(const Canvas& canvas);
    void find_event(const std::string& id);
    void scroll(const Input& input);
    void go_to_mine();
    // The nearest table from that line on, upwards for a step of -1. False if there is none.
    bool choose_from(int line, int step);
    [[nodiscard]] int chosen_line() const;
    void draw_head(Canvas& canvas) const;
    void draw_foot(Canvas& canvas) const;

    std::vector<club::EventView> views_;
    std::size_t event_ = 0;
    Part part_ = Part::standings;

    // Kept from one drawing to the next, since a ladder can have thousands of lines. They were
    // made for `columns_`, which is 0 when they are stale.
    int columns_ = 0;
    std::string progress_;
    std::string heading_;
    std::vector<words::EventLine> lines_;

    std::string table_;
    std::string message_;
    int top_ = 0;
    int room_ = 1;
};

}  // namespace ldb::tui
