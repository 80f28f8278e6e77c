#include "tui/widgets/command_box.h"

namespace ldb::tui {

BoxCommand::BoxCommand(const char* words)
    : name{words}, key{Input::typed(static_cast<char32_t>(*words))} {}

void draw_commands(Canvas& canvas, Spot corner, const std::vector<BoxCommand>& commands) {
    const Edition& edition = canvas.edition();
    const int count = static_cast<int>(commands.size());
    const Area box{corner.row - count - 1, corner.column, count + 2, edition.measures.box_columns};
    canvas.box(box, "");
    int row = box.row;
    for (const BoxCommand& command : commands) {
        edition.parts.draw_command(canvas, {++row, box.column}, command);
        canvas.on_click({row, box.column, 1, box.columns}, command.key);
    }
}

}  // namespace ldb::tui
