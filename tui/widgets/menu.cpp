#include "tui/widgets/menu.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"

namespace ldb::tui {

void Menu::fill(int count, std::function<MenuItem(int)> item) {
    count_ = count;
    item_ = std::move(item);
    select(selected_);
}

void Menu::select(int index) {
    selected_ = std::clamp(index, 0, std::max(0, count_ - 1));
}

void Menu::draw(Canvas& canvas) {
    page_rows_ = canvas.rows() - 4 - description_rows;
    const int page = selected_ / page_rows_;
    canvas.title_bar(title, fmt::format("page {} of {}", page + 1,
                                        std::max(1, (count_ + page_rows_ - 1) / page_rows_)));
    canvas.write(1, 2, heading, kFaint);
    if (count_ == 0) canvas.write(3, 2, if_empty);
    for (int index = page * page_rows_; index < std::min(count_, (page + 1) * page_rows_);
         ++index) {
        MenuItem item = item_(index);
        const int row = 2 + index % page_rows_;
        const bool is_selected = index == selected_;
        item.style.reverse = is_selected;
        canvas.write(row, 0, padded((is_selected ? "> " : "  ") + item.line, canvas.columns()),
                     item.style);
        canvas.on_click({row, 0, 1, canvas.columns()}, {.key = Key::row, .index = index});
        if (is_selected) {
            canvas.write_wrapped({3 + page_rows_, 2, description_rows, canvas.columns() - 4},
                                 item.description);
        }
    }
    canvas.write(canvas.rows() - 1, 0, foot, kFaint);
}

bool Menu::handle(const Input& input) {
    if (input.key == Key::up || input.letter() == 'k') select(selected_ - 1);
    if (input.key == Key::down || input.letter() == 'j') select(selected_ + 1);
    if (input.key == Key::page_up || input.key == Key::left) select(selected_ - page_rows_);
    if (input.key == Key::page_down || input.key == Key::right || input.letter() == ' ') {
        select(selected_ + page_rows_);
    }
    if (input.key == Key::home) select(0);
    if (input.key == Key::end) select(count_);
    if (input.key == Key::row) select(input.index);
    return count_ > 0 && (input.key == Key::enter || input.key == Key::row);
}

}  // namespace ldb::tui
