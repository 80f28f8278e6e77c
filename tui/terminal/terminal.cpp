#include "tui/terminal/terminal.h"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <map>

#include "base/printable.h"
#include "tui/terminal/palette.h"

namespace ldb::tui {
namespace {

// The curses that macOS ships knows only four buttons.
#ifdef BUTTON5_PRESSED
constexpr mmask_t kWheelDown = BUTTON5_PRESSED;
#else
constexpr mmask_t kWheelDown = 0;
#endif

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr std::array kCrashSignals{SIGABRT, SIGSEGV, SIGBUS,  SIGFPE,
                                   SIGILL,  SIGUSR1, SIGUSR2, SIGALRM};
constexpr int kEscapeWaitMs = 50;
// A signal may be handled on another thread, which would not end the wait for a key.
constexpr std::chrono::milliseconds kLongestWait{500};
constexpr char32_t kRedrawKey = 'L' - '@';

// A signal handler has nowhere else to leave its news.
volatile std::sig_atomic_t ending_signal = 0;

void note_signal(int number) {
    ending_signal = number;
}

void restore_and_die(int number) {
    endwin();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void handle_signals(void (*on_ending)(int), void (*on_crash)(int)) {
    struct sigaction action {};
    action.sa_handler = on_ending;
    for (const int number : kEndingSignals) sigaction(number, &action, nullptr);
    for (const int number : kCrashSignals) std::signal(number, on_crash);
}

// `pressed` is what the mouse's button last went down on.
Input from_function_key(wint_t code, const Canvas& shown, Input& pressed) {
    static const std::map<wint_t, Key> keys{
        {KEY_LEFT, Key::left},       {KEY_RIGHT, Key::right}, {KEY_UP, Key::up},
        {KEY_DOWN, Key::down},       {KEY_HOME, Key::home},   {KEY_FIND, Key::home},
        {KEY_END, Key::end},         {KEY_SELECT, Key::end},  {KEY_PPAGE, Key::page_up},
        {KEY_NPAGE, Key::page_down}, {KEY_ENTER, Key::enter}, {KEY_BACKSPACE, Key::backspace},
        {KEY_DC, Key::backspace},    {KEY_F(1), Key::f1},     {KEY_F(2), Key::f2},
        {KEY_F(3), Key::f3}};
    if (const auto known = keys.find(code); known != keys.end()) return {known->second};
    Input input;
    // A tap's press and release can come as one key.
    for (MEVENT event{}; code == KEY_MOUSE && getmouse(&event) == OK;) {
        if ((event.bstate & BUTTON4_PRESSED) != 0) input = {Key::up};
        if ((event.bstate & kWheelDown) != 0) input = {Key::down};
        const Input here = shown.click({event.y, event.x});
        if ((event.bstate & BUTTON1_PRESSED) != 0) input = pressed = here;
        if ((event.bstate & BUTTON1_RELEASED) != 0 && shown.edition().controls.can_drag &&
            pressed.key == Key::point && here.key == Key::point && here.index != pressed.index) {
            input = {.key = Key::drag, .index = here.index, .from = pressed.index};
        }
    }
    return input;
}

// Keys that the terminal's description lacks must not arrive as Escape and then commands.
Input after_escape() {
    wtimeout(stdscr, 0);
    const int second = wgetch(stdscr);
    if (second != '[' && second != 'O') {
        if (second != ERR) ungetch(second);
        return {Key::escape};
    }
    std::string code;
    for (int next = wgetch(stdscr); next != ERR; next = wgetch(stdscr)) {
        code += static_cast<char>(next);
        if (next >= '@') break;
    }
    static const std::map<std::string, Key> keys{
        {"A", Key::up},       {"B", Key::down},      {"C", Key::right}, {"D", Key::left},
        {"H", Key::home},     {"1~", Key::home},     {"F", Key::end},   {"4~", Key::end},
        {"5~", Key::page_up}, {"6~", Key::page_down}};
    const auto known = keys.find(code);
    return known == keys.end() ? Input{} : Input{known->second};
}

Input from_character(char32_t character) {
    if (character == '\n' || character == '\r') return {Key::enter};
    if (character == '\b' || character == 0x7F) return {Key::backspace};
    if (character == '\t') return {Key::tab};
    if (character == 0x1B) return after_escape();
    if (character != kRedrawKey) return Input::typed(character);
    clearok(curscr, TRUE);
    return {};
}

bool has_hung_up() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

}  // namespace

struct Terminal::Session {
    std::unique_ptr<SCREEN, void (*)(SCREEN*)> screen{nullptr, delscreen};
    Looks looks;
    Input pressed;
    std::map<std::pair<short, short>, short> pairs{{{kOwnColor, kOwnColor}, 0}};

    short pair_of(const Style& style) {
        if (!looks.color) return 0;
        const auto [text, ground] = looks.layout.edition->colors_of(style, COLORS);
        const auto [pair, is_new] =
            pairs.try_emplace({text, ground}, static_cast<short>(pairs.size()));
        if (is_new) init_pair(pair->second, text, ground);
        return pair->second;
    }
};

bool Terminal::is_available() {
    return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

Result<std::unique_ptr<Terminal>> Terminal::open(Layout layout) {
    if (!is_available()) {
        return Error{"this needs a terminal; without one, use -list, -show and -game with -do"};
    }
    std::setlocale(LC_CTYPE, "");
    auto session = std::make_unique<Session>();
    handle_signals(note_signal, restore_and_die);
    session->screen.reset(newterm(nullptr, stdout, stdin));
    if (!session->screen || tigetstr("cup") == nullptr) {
        if (session->screen) endwin();
        handle_signals(SIG_DFL, SIG_DFL);
        const char* name = std::getenv("TERM");
        return Error{"cannot draw on a terminal of type \"" +
                     printable(name == nullptr ? "" : name) +
                     "\"; set TERM, for instance to vt100 or xterm, or use -show and -do"};
    }
    const char* no_color = std::getenv("NO_COLOR");
    session->looks = {.color = (no_color == nullptr || *no_color == 0) && has_colors() &&
                               start_color() == OK && COLORS >= 8,
                      .unicode = std::string_view{nl_langinfo(CODESET)} == "UTF-8" &&
                                 !std::string_view{termname()}.starts_with("vt"),
                      .layout = layout};
    if (session->looks.color) use_default_colors();
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    set_escdelay(kEscapeWaitMs);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | kWheelDown, nullptr);
    return std::unique_ptr<Terminal>{new Terminal{std::move(session)}};
}

Terminal::Terminal(std::unique_ptr<Session> session) : session_{std::move(session)} {}

Terminal::~Terminal() {
    endwin();
    handle_signals(SIG_DFL, SIG_DFL);
}

Layout Terminal::layout() const {
    return session_->looks.layout;
}

int Terminal::caught_signal() {
    return ending_signal;
}

Input Terminal::exchange(const std::function<void(Canvas&)>& draw,
                         std::chrono::milliseconds patience) {
    if (ending_signal != 0) return {Key::interrupt};
    Canvas canvas{getmaxy(stdscr), getmaxx(stdscr), session_->looks};
    const bool fits = canvas.rows() >= kLeastRows && canvas.columns() >= kLeastColumns;
    if (fits) {
        draw(canvas);
    } else {
        canvas.write_wrapped(
            {0, 0, canvas.rows(), canvas.columns()},
            "ldb needs 80 columns and 24 lines. Enlarge the window, or press Control-C.");
    }
    show(canvas);
    const Input input = read(canvas, std::min(patience, kLongestWait));
    if (ending_signal != 0) return {Key::interrupt};
    // Nobody should play on a board that they cannot see.
    return fits ? input : Input{};
}

Input Terminal::exchange(const std::function<void(Canvas&)>& draw) {
    return exchange(draw, kLongestWait);
}

void Terminal::show(const Canvas& canvas) {
    for (int row = 0; row < canvas.rows(); ++row) {
        for (int column = 0; column < canvas.columns(); ++column) {
            const auto& [characters, style] = canvas.at(row, column);
            if (characters[0] == 0) continue;
            std::array<wchar_t, sizeof characters / sizeof(char32_t) + 1> text{};
            std::ranges::transform(characters, text.begin(),
                                   [](char32_t c) { return static_cast<wchar_t>(c); });
            const attr_t attributes = (style.bold ? A_BOLD : 0) | (style.reverse ? A_REVERSE : 0) |
                                      (style.underline ? A_UNDERLINE : 0);
            cchar_t cell{};
            setcchar(&cell, text.data(), attributes, session_->pair_of(style), nullptr);
            mvwadd_wch(stdscr, row, column, &cell);
        }
    }
    curs_set(canvas.cursor ? 1 : 0);
    const Spot cursor = canvas.cursor.value_or(Spot{canvas.rows() - 1, 0});
    wmove(stdscr, cursor.row, cursor.column);
    wrefresh(stdscr);
}

Input Terminal::read(const Canvas& shown, std::chrono::milliseconds patience) {
    wtimeout(stdscr, static_cast<int>(patience.count()));
    wint_t code = 0;
    const int kind = wget_wch(stdscr, &code);
    if (kind == KEY_CODE_YES) return from_function_key(code, shown, session_->pressed);
    if (kind == ERR) {
        if (has_hung_up()) ending_signal = SIGHUP;
        return {};
    }
    if (hiding_key_ == 0 || code != hiding_key_) return from_character(code);
    hide();
    return {};
}

void Terminal::hide() {
    // Erased first, for a terminal with no second screen to switch to.
    werase(stdscr);
    wrefresh(stdscr);
    endwin();
    hidden_action_();
    // A Control-C in the meantime was meant for the command.
    if (ending_signal == SIGINT || ending_signal == SIGQUIT) ending_signal = 0;
    clearok(curscr, TRUE);
}

void Terminal::ring_bell() {
    beep();
}

void Terminal::set_hiding_key(char32_t key, std::function<void()> action) {
    hiding_key_ = key;
    hidden_action_ = std::move(action);
}

}  // namespace ldb::tui
