// The screen of -control, which looks after tables and plays at none.
#pragma once

#include <optional>
#include <string>

#include "tui/table/table_drawing.h"
#include "tui/widgets/line_editor.h"
#include "tui/widgets/request.h"

namespace ldb::tui {

class ControlScreen {
public:
    void show(TableView view);
    [[nodiscard]] const TableView& view() const { return view_; }

    void complain(const std::string& error);
    void tell(const std::string& news);

    void draw(Canvas& canvas) const;
    std::optional<Request> handle(const Input& input);

private:
    enum class Mode { keys, confirming, renaming };

    std::optional<Request> handle_key(const Input& input);

    TableView view_;
    bool is_inverted_ = false;
    Mode mode_ = Mode::keys;
    rules::Verb pending_ = rules::Verb::leave;
    LineEditor typing_;
    std::string message_;
    Style message_style_;
};

}  // namespace ldb::tui
