// The keys of the standard screen: notation, or a checker at a time. The board follows each key.
#pragma once

#include "tui/entry/turn_editor.h"

namespace ldb::tui {

class CheckerFirstEditor : public TurnEditor {
public:
    CheckerFirstEditor(const rules::Position& position, Home home)
        : TurnEditor{position, Heading::down, home == Home::right} {}

    [[nodiscard]] bool wants(const Input& input) const override;
    Status handle(const Input& input) override;
    Status finish_typing() override { return {}; }
    void set(const rules::Play& play) override;
    [[nodiscard]] std::string guidance() const override;
    [[nodiscard]] std::string typed() const override { return text_; }
    bool finish_if_forced() override;
    [[nodiscard]] Result<rules::Play> whole_play() const override;
    void mark(BoardView& view) const override;

private:
    [[nodiscard]] bool continues_text(char letter) const;
    void retype(std::string text);
    Status choose(int point);
    Status drag(int from, int to);

    // The steps from before the text, which is read afresh from there after each key.
    rules::Play settled_;
    std::string text_;
    std::optional<Error> problem_;
    // The play before the latest click, which may turn out to be the start of a drag.
    std::optional<rules::Play> before_click_;
};

}  // namespace ldb::tui
