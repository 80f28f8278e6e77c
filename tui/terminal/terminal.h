// The real screen and keyboard. It is put back as it was on any exit, signal or crash.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "base/result.h"
#include "tui/terminal/canvas.h"

namespace ldb::tui {

class Terminal {
public:
    // Whether standard input and output are both a terminal.
    static bool is_available();
    static Result<std::unique_ptr<Terminal>> open(Layout layout);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    // Shows what `draw` makes, and waits that long for input. Once it has returned
    // Key::interrupt it returns nothing else.
    Input exchange(const std::function<void(Canvas&)>& draw, std::chrono::milliseconds patience);
    Input exchange(const std::function<void(Canvas&)>& draw);

    [[nodiscard]] Layout layout() const;
    [[nodiscard]] const Edition& edition() const { return *layout().edition; }
    void ring_bell();
    // On that key, wherever it is pressed, the screen is cleared and `action` has the terminal.
    void set_hiding_key(char32_t key, std::function<void()> action);

    // The signal that interrupted any terminal, or 0.
    static int caught_signal();

private:
    struct Session;
    explicit Terminal(std::unique_ptr<Session> session);

    void show(const Canvas& canvas);
    Input read(const Canvas& shown, std::chrono::milliseconds patience);
    void hide();

    std::unique_ptr<Session> session_;
    char32_t hiding_key_ = 0;
    std::function<void()> hidden_action_;
};

}  // namespace ldb::tui
