#include "tui/table/dialogs.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "tui/widgets/line_editor.h"

namespace ldb::tui {

Input show_page(Terminal& terminal, const Page& page) {
    int top = 0;
    int room = 1;
    int count = 0;
    const auto draw = [&](Canvas& canvas) {
        const std::vector<std::string> lines = wrapped(page.text, canvas.columns() - 2);
        count = static_cast<int>(lines.size());
        room = canvas.rows() - 3;
        top = std::clamp(top, 0, std::max(0, count - room));
        canvas.title_bar(page.title, "");
        for (int line = top; line < std::min(count, top + room); ++line) {
            canvas.write(2 + line - top, 1, lines[static_cast<std::size_t>(line)]);
        }
        canvas.write(canvas.rows() - 1, 1,
                     top + room < count ? "Space or the arrows for more; any other key goes on."
                                        : "Press a key to go on.",
                     kFaint);
        canvas.on_click({0, 0, canvas.rows(), canvas.columns()}, Input::typed(' '));
    };
    while (true) {
        const Input input = terminal.exchange(draw);
        if (input.key == Key::up || input.key == Key::page_up) {
            top -= input.key == Key::up ? 1 : room;
        } else if (input.key == Key::down) {
            ++top;
        } else if ((input.key == Key::page_down || input.letter() == ' ') && top + room < count) {
            top += room;
        } else if (input.key != Key::idle) {
            return input;
        }
    }
}

std::optional<std::string> ask_line(Terminal& terminal, const Backdrop& backdrop,
                                    const std::string& question, const std::string& text) {
    constexpr int kLongestAnswer = 1000;
    LineEditor editor{kLongestAnswer, text};
    const auto draw = [&](Canvas& canvas) {
        backdrop(canvas);
        canvas.fill({canvas.rows() - 1, 0, 1, canvas.columns()});
        const int start = canvas.write(canvas.rows() - 1, 0, question, kAccent);
        editor.draw(canvas, {canvas.rows() - 1, start, 1, canvas.columns() - start - 1});
    };
    while (true) {
        const LineEditor::State state = editor.handle(terminal.exchange(draw));
        if (state == LineEditor::State::entered) return editor.text();
        if (state == LineEditor::State::abandoned) return std::nullopt;
    }
}

bool show_progress(Terminal& terminal, const Backdrop& backdrop, const std::string& task,
                   int percent) {
    const auto draw = [&](Canvas& canvas) {
        backdrop(canvas);
        const Area line{last_row(canvas), 0, 1, canvas.columns()};
        canvas.fill(line);
        canvas.write(line.row, 0, fmt::format("{}: {}%. Escape stops it.", task, percent), kAccent);
    };
    const Input input = terminal.exchange(draw, std::chrono::milliseconds{0});
    return input.key != Key::escape && input.key != Key::interrupt;
}

}  // namespace ldb::tui
