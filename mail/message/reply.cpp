#include "mail/message/reply.h"

#include <algorithm>
#include <optional>

#include "base/characters.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/banner.h"
#include "mail/message/html.h"
#include "mail/message/quote_heading.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

using Strings = std::vector<std::string>;

// What mail programs can be set to put before each quoted line.
constexpr std::string_view kQuoteMarks = ">|:#% ";

// Mail programs scatter invisible characters and unusual spaces, and Chinese has its own colon.
std::string tidied(std::string_view line) {
    std::string plain;
    while (!line.empty()) {
        const char32_t c = take_character(line);
        if (c == 0xFEFF || c == 0xFFFC || c == 0x200B || c == 0x2060) continue;
        append_character(plain, is_any_space(c) ? U' ' : c == U'：' ? U':' : c);
    }
    return std::string{trim(printable(plain))};
}

// Each line is looked at many times over, so no more is read than anyone would type.
Strings lines_of(std::string_view text) {
    constexpr std::size_t kLongestLine = 2000;
    constexpr int kMostUnquotedLines = 300;
    Strings lines;
    int unquoted = 0;
    for (const std::string_view raw : split_lines(text)) {
        std::string line = tidied(trim(raw).substr(0, kLongestLine));
        if (line.empty() && (lines.empty() || lines.back().empty())) continue;
        if (!line.empty() && !is_quoted(line) && ++unquoted > kMostUnquotedLines) break;
        // Gmail may wrap its attribution just before the '>' that closes the address.
        const std::size_t opened = lines.empty() ? kNowhere : lines.back().find_last_of("<> ");
        if (is_quoted(line) && line.ends_with(':') && opened != kNowhere &&
            lines.back()[opened] == '<' && lines.back().size() < kLongestLine) {
            lines.back() += line;
        } else {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

std::string_view without_quote_marks(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(kQuoteMarks), line.size()));
}

bool starts_signature(std::string_view line) {
    return line == "--" || line == "—" || line == "__" || line.starts_with(kOutlookRule);
}

// A program that wraps a long quoted line may leave the end of it unmarked.
bool is_spilled_quotation(Lines lines, std::size_t at) {
    constexpr std::size_t kFullLine = 66;
    return at > 0 && at + 1 < lines.size() && is_quoted(lines[at - 1]) &&
           is_quoted(lines[at + 1]) && lines[at - 1].size() >= kFullLine;
}

class Reply {
public:
    Reply(std::string_view text, const ReplyClues& clues) : lines_{lines_of(text)}, clues_{clues} {
        if (clues_.opens_original != nullptr) mark_original();
    }

    [[nodiscard]] Strings typed() const {
        Strings whole = typed_from(0);
        if (answers(whole)) return whole;
        const std::size_t end = first_sure_quotation(0).value_or(lines_.size());
        const Preface preface = preface_in(Lines{lines_}.first(end));
        if (preface.lines == 0) return whole;
        Strings rest = typed_from(preface.lines);
        if (!answers(rest)) return typed_from(preface.warning_lines);
        // It may be a banner and it may be a remark, so it neither hides the answer nor is lost.
        if (preface.kind == Preface::Kind::prose) {
            rest.insert(rest.end(), {"", joined(Lines{lines_}.first(preface.lines))});
        }
        return rest;
    }

private:
    [[nodiscard]] bool answers(const Strings& lines) const {
        return clues_.answers != nullptr && !lines.empty() && clues_.answers(lines);
    }

    [[nodiscard]] Preface preface_in(Lines lines) const {
        return preface_of(lines, [this](const std::string& line) { return answers({line}); });
    }

    // Leaves the original behind '>', whatever its marks were. One that has none runs to the end.
    void mark_original() {
        const auto start = std::ranges::find_if(lines_, [this](const std::string& line) {
            return clues_.opens_original(without_quote_marks(line));
        });
        if (start == lines_.end()) return;
        auto at = static_cast<std::size_t>(start - lines_.begin());
        const char mark = start->front();
        if (kQuoteMarks.find(mark) == kNowhere) {
            lines_.resize(start_of_warning_above(at));
            lines_.emplace_back(">");
            return;
        }
        while (at > 0 && lines_[at - 1].starts_with(mark)) --at;
        marked_original_ = at;
        for (; at < lines_.size(); ++at) {
            if (lines_[at].starts_with(mark)) lines_[at].front() = '>';
        }
    }

    // The sender's server may have put its warning on the original.
    [[nodiscard]] std::size_t start_of_warning_above(std::size_t end) const {
        const std::size_t last = end > 0 && lines_[end - 1].empty() ? end - 1 : end;
        std::size_t start = last;
        while (start > 0 && !lines_[start - 1].empty()) --start;
        const Preface preface = preface_in(Lines{lines_}.subspan(start, last - start));
        return preface.warning_lines > 0 && start + preface.lines == last ? start : end;
    }

    // Up to here, what only may be the heading of a quotation is not.
    [[nodiscard]] std::optional<std::size_t> first_sure_quotation(std::size_t from) const {
        for (std::size_t at = from; at < lines_.size(); ++at) {
            const auto heading = quote_heading(lines_, at, clues_.subject);
            if (at == marked_original_ || (heading && heading->is_sure)) return at;
        }
        return std::nullopt;
    }

    // What stands between the quotations, empty lines included.
    [[nodiscard]] std::vector<Strings> passages_from(std::size_t from) const {
        const std::size_t sure = first_sure_quotation(from).value_or(from);
        std::vector<Strings> passages(1);
        bool in_signature = false;
        for (std::size_t at = from; at < lines_.size(); ++at) {
            const std::string& line = lines_[at];
            if (is_quoted(line) || is_spilled_quotation(lines_, at)) {
                if (!passages.back().empty()) passages.emplace_back();
                in_signature = false;
                continue;
            }
            Strings& typed = passages.back();
            if (line.empty() && typed.empty()) continue;
            auto heading = at < sure ? std::nullopt : quote_heading(lines_, at, clues_.subject);
            if (heading && passages.size() == 1 && typed.empty() && answers({line})) heading = {};
            if (heading) {
                if (!quotation_follows(Lines{lines_}.subspan(at + heading->lines))) break;
                at += heading->lines - 1;
                continue;
            }
            in_signature = in_signature || starts_signature(line);
            if (!in_signature) typed.push_back(line);
        }
        return passages;
    }

    [[nodiscard]] Strings typed_from(std::size_t from) const {
        std::vector<Strings> passages = passages_from(from);
        for (Strings& passage : passages) {
            while (!passage.empty() && (passage.back().empty() || is_rule(passage.back())))
                passage.pop_back();
        }
        // A phone puts its own line on top, even for someone who writes below the quotation.
        if (passages.front().size() == 1 && !answers(passages.front()) &&
            answers(passages.back()) && preface_in(passages.front()).lines == 0)
            std::rotate(passages.begin(), passages.begin() + 1, passages.end());
        Strings typed;
        for (const Strings& passage : passages) {
            for (const std::string& line : passage) {
                if (!line.empty() || (!typed.empty() && !typed.back().empty()))
                    typed.push_back(line);
            }
            if (!typed.empty() && !typed.back().empty()) typed.emplace_back();
        }
        if (!typed.empty()) typed.pop_back();
        return typed;
    }

    Strings lines_;
    ReplyClues clues_;
    std::size_t marked_original_ = kNowhere;
};

}  // namespace

std::vector<std::string> own_paragraphs(std::string_view text, const ReplyClues& clues) {
    return Reply{text, clues}.typed();
}

std::vector<std::string> own_lines(std::string_view text, const ReplyClues& clues) {
    Strings lines = own_paragraphs(text, clues);
    std::erase(lines, "");
    return lines;
}

std::string_view text_after_line(std::string_view text, std::string_view start) {
    std::string_view after;
    while (!text.empty()) {
        if (without_quote_marks(take_line(text)).starts_with(start)) after = text;
    }
    return after;
}

}  // namespace ldb::mail
