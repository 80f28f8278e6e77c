// A list to choose from, a page at a time.
#pragma once

#include <functional>
#include <string>

#include "tui/terminal/canvas.h"

namespace ldb::tui {

struct MenuItem {
    std::string line;
    // Shown under the list while the item is selected.
    std::string description;
    Style style;
};

class Menu {
public:
    std::string title;
    std::string heading;
    // The last line: the keys, or a message.
    std::string foot;
    std::string if_empty = "There is nothing here.";
    int description_rows = 0;

    // Items are made only when they are shown, so a long list opens at once.
    void fill(int count, std::function<MenuItem(int)> item);
    [[nodiscard]] int selected() const { return selected_; }
    void select(int index);

    void draw(Canvas& canvas);
    // Moves the selection. True when the input chooses the selected item.
    bool handle(const Input& input);

private:
    int count_ = 0;
    std::function<MenuItem(int)> item_;
    int selected_ = 0;
    int page_rows_ = 1;
};

}  // namespace ldb::tui
