#include "base/rtf.h"

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "base/charset.h"
#include "base/text.h"

namespace ldb {
namespace {

class RtfText {
public:
    explicit RtfText(std::string_view rtf) : rest_{rtf} {}

    std::string read() {
        while (!rest_.empty()) {
            const char c = take();
            if (c == '{') {
                groups_.push_back(groups_.back());
            } else if (c == '}') {
                if (groups_.size() > 1) groups_.pop_back();
            } else if (c == '\\') {
                read_control();
            } else if (c != '\r' && c != '\n' && c != '\0') {
                add_byte(c);
            }
        }
        flush();
        return std::move(text_);
    }

private:
    struct Group {
        bool is_hidden = false;
        // How many bytes follow each Unicode character, for readers that know none.
        int stand_ins = 1;
    };

    char take() {
        const char c = rest_.empty() ? '\0' : rest_.front();
        rest_.remove_prefix(std::min<std::size_t>(1, rest_.size()));
        return c;
    }

    int take_number(std::size_t most_digits, int base) {
        int number = 0;
        const std::string_view digits = rest_.substr(0, most_digits);
        const char* const start = digits.data();
        const char* const end = std::from_chars(start, start + digits.size(), number, base).ptr;
        rest_.remove_prefix(static_cast<std::size_t>(end - start));
        return number;
    }

    void read_control() {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
        if (length == 0) return obey_symbol(take());
        const std::string_view word = rest_.substr(0, length);
        rest_.remove_prefix(length);
        const int number = take_number(11, 10);
        if (rest_.starts_with(' ')) take();
        obey_word(word, number);
    }

    void obey_symbol(char symbol) {
        if (symbol == '*') groups_.back().is_hidden = true;
        if (symbol == '\'') add_byte(static_cast<char>(take_number(2, 16)));
        if (symbol == '\\' || symbol == '{' || symbol == '}') add_byte(symbol);
        if (symbol == '~') add(U' ');
        if (symbol == '_') add(U'-');
        if (symbol == '\r' || symbol == '\n') add(U'\n');
    }

    void obey_word(std::string_view word, int number) {
        if (is_one_of(word, {"fonttbl", "colortbl", "stylesheet", "info", "pict", "fldinst"}))
            groups_.back().is_hidden = true;
        if (is_one_of(word, {"par", "line", "row"})) add(U'\n');
        if (is_one_of(word, {"tab", "cell"})) add(U' ');
        if (is_one_of(word, {"lquote", "rquote"})) add(U'\'');
        if (is_one_of(word, {"ldblquote", "rdblquote"})) add(U'"');
        if (is_one_of(word, {"endash", "emdash"})) add(U'–');
        if (word == "ansicpg") code_page_ = static_cast<std::uint32_t>(number);
        if (word == "uc") groups_.back().stand_ins = number;
        if (word == "u") add_utf16(static_cast<char16_t>(number));
        if (word == "bin")
            rest_.remove_prefix(std::min(static_cast<std::size_t>(number), rest_.size()));
    }

    void add_utf16(char32_t unit) {
        constexpr char32_t kHigh = 0xD800;
        constexpr char32_t kLow = 0xDC00;
        constexpr char32_t kSpan = 0x400;
        to_skip_ = groups_.back().stand_ins;
        const char32_t high = std::exchange(last_unit_, unit);
        if (unit < kHigh || unit >= kLow + kSpan) return add(unit);
        if (unit >= kLow && high >= kHigh && high < kLow)
            add(0x10000 + (high - kHigh) * kSpan + (unit - kLow));
    }

    void add_byte(char byte) {
        if (to_skip_ > 0) {
            --to_skip_;
        } else if (!groups_.back().is_hidden) {
            bytes_ += byte;
        }
    }

    void add(char32_t character) {
        if (groups_.back().is_hidden) return;
        flush();
        append_character(text_, character);
    }

    void flush() {
        text_ += is_ascii(bytes_) ? bytes_ : in_code_page(bytes_, code_page_);
        bytes_.clear();
    }

    std::string_view rest_;
    std::vector<Group> groups_{1};
    std::uint32_t code_page_ = kWesternCodePage;
    // They wait to be decoded together, since a character may take two.
    std::string bytes_;
    std::string text_;
    int to_skip_ = 0;
    char32_t last_unit_ = 0;
};

}  // namespace

std::string in_code_page(std::string_view bytes, std::uint32_t code_page) {
    return decode_text(bytes, "windows-" + std::to_string(code_page));
}

std::string rtf_to_text(std::string_view rtf) {
    return RtfText{rtf}.read();
}

}  // namespace ldb
