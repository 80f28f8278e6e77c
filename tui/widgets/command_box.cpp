#include "tui/widgets/command_box.h"

namespace ldb::tui {
namespace {

std::string key_name(const Input& input) {
    if (input.key == Key::enter) return "Enter";
    if (input.key == Key::tab) return "Tab";
    return input.letter() == ' ' ? "Space" : std::string{input.letter()};
}

}  // namespace

BoxCommand::BoxCommand(const char* words)
    : name{words}, key{Input::typed(static_cast<char32_t>(*words))} {}

int box_columns(const Canvas& canvas) {
    return canvas.is_standard() ? 20 : 17;
}

void draw_commands(Canvas& canvas, Spot corner, const std::vector<BoxCommand>& commands) {
    const int count = static_cast<int>(commands.size());
    const Area box{corner.row - count - 1, corner.column, count + 2, box_columns(canvas)};
    canvas.box(box, "");
    int row = box.row;
    for (const auto& [name, key] : commands) {
        ++row;
        if (canvas.is_standard()) {
            canvas.write_before(row, box.column + 7, key_name(key), kBold);
            canvas.write(row, box.column + 8, name);
        } else {
            canvas.write(row, box.column + 2, name);
            canvas.write(row, box.column + 2, name.substr(0, 1),
                         {Ink::accent, Ink::plain, true, false, true});
        }
        canvas.on_click({row, box.column, 1, box.columns}, key);
    }
}

}  // namespace ldb::tui
