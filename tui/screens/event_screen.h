// The standings and tables of the user's events, one event at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tui/terminal/canvas.h"
#include "words/game/standings.h"

namespace ldb::tui {

enum class EventRequest { leave, help };

class EventScreen {
public:
    // There must be a view, and they must outlive the screen.
    EventScreen(std::span<const club::EventView> views, std::size_t first);

    void draw(Canvas& canvas);
    std::optional<EventRequest> handle(const Input& input);

private:
    enum class Part { standings, tables };

    void open(std::size_t event, Part part);
    void lay_out(const Canvas& canvas);
    void go_to_mine();
    void draw_head(Canvas& canvas) const;
    void draw_foot(Canvas& canvas) const;

    std::span<const club::EventView> views_;
    std::size_t event_;
    Part part_ = Part::standings;

    // Kept from one drawing to the next, since a ladder can have thousands of lines. They were
    // made for `columns_`, which is 0 when they are stale.
    int columns_ = 0;
    std::string progress_;
    std::string heading_;
    std::vector<words::EventLine> lines_;

    int top_ = 0;
    int room_ = 1;
};

}  // namespace ldb::tui
