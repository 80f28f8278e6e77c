#include "mail/message/quote_heading.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "mail/message/html.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

bool has_date(std::string_view line) {
    return has_year(line) || has_time(line);
}

// The words in this file only add weight: a heading that has none of them is known by the rest.
bool says_wrote(std::string_view line) {
    const Phrases verbs{"wrote",   "writes",   "schrieb", "a écrit",   "escribió",   "ha scritto",
                        "schreef", "escreveu", "skrev",   "kirjoitti", "napisał",    "pisze",
                        "napsal",  "írta",     "yazdı",   "a scris",   "писал",      "пишет",
                        "έγραψε",  "写道",     "寫道",    "のメール",  "書きました", "작성"};
    return contains_any(line, verbs);
}

bool opens_attribution(std::string_view line) {
    return starts_with_any(
        line, {"On ", "Am ", "Le ", "El ", "Il ", "Op ", "Em ", "Den ", "På ", "W dniu ", "Dne "});
}

bool means_sender(std::string_view label) {
    return is_one_of(label, {"From", "Von", "De", "Da", "Van", "Från", "Fra", "Od", "От", "Από",
                             "Lähettäjä", "差出人", "发件人", "보낸 사람"});
}

bool holds_name(std::string_view text) {
    const auto words = split_words(text);
    return std::ranges::adjacent_find(words, [](std::string_view one, std::string_view next) {
               return !one.ends_with(',') && is_name(std::string{one} + ' ' + std::string{next});
           }) != words.end();
}

// Apple Mail puts its attribution inside the quotation, so what stands above that was typed.
bool quotation_lacks_heading(Lines lines) {
    if (!quotation_follows(lines)) return false;
    for (const std::string& line : lines.first(std::min<std::size_t>(lines.size(), 4))) {
        if (line.find_first_not_of("> ") == kNowhere) continue;
        return !has_date(line) || !(has_address(line) || line.ends_with(':'));
    }
    return true;
}

bool may_wrap(Lines lines) {
    const std::string& first = lines.front();
    if (has_date(first) || (contains(first, "<") && contains(first, "@")) || first.ends_with('<')) {
        return true;
    }
    if (lines.size() < 2 || ends_sentence(first)) return false;
    // The rest of an attribution is no attribution by itself.
    const std::string& next = lines[1];
    const bool is_remainder = next.starts_with('<') || (says_wrote(next) && !holds_name(next));
    return is_remainder && holds_name(first);
}

// Whether `before` was typed, and only happens to hold a date.
bool starts_afresh(std::string_view line, std::string_view before) {
    if (opens_attribution(line)) return true;
    if (opens_attribution(before) && !ends_sentence(trim(before))) return false;
    if (says_wrote(before) && contains(before, "@")) return false;
    const bool is_whole = holds_name(line) && has_address(line) && line.ends_with(':');
    return has_date(line) || (is_whole && !has_year(before));
}

int count_true(std::initializer_list<bool> signs) {
    return static_cast<int>(std::ranges::count(signs, true));
}

// "On Friday, Ann <ann@example.org> wrote:", or no more than "2025-03-03 09:15 Ann Lee".
std::optional<QuoteHeading> attribution(Lines lines) {
    constexpr std::size_t kMostLines = 3;
    const std::size_t most = first_paragraph(lines, may_wrap(lines) ? kMostLines : 1).size();
    std::string text;
    for (std::size_t count = 1; count <= most; ++count) {
        const std::string& line = lines[count - 1];
        if (count > 1 && starts_afresh(line, text)) break;
        text += line + ' ';
        const Lines after = lines.subspan(count);
        const bool is_closed = line.ends_with(':') || line.ends_with("wrote");
        if (!is_closed && !quotation_follows(after)) continue;
        const bool wrote = says_wrote(text);
        const bool address = has_address(text);
        const bool heads = quotation_lacks_heading(after) || (wrote && quotation_follows(after));
        if (is_closed) {
            const int signs = count_true({has_date(text), address, wrote, line.ends_with("wrote:"),
                                          heads, heads && holds_name(text)});
            if (signs < 2) break;
            return QuoteHeading{count, heads || (has_date(text) && address && contains(text, "<"))};
        }
        const bool is_sentence = is_personal(text) || (ends_sentence(line) && !wrote && !address);
        const int signs =
            count_true({has_year(text), has_time(text), address, wrote, holds_name(text)});
        if (heads && !is_sentence && signs >= 2) return QuoteHeading{count, true};
    }
    return std::nullopt;
}

bool repeats_subject(std::string_view text, std::string_view subject) {
    constexpr std::size_t kShortest = 14;
    return text.size() >= std::max(kShortest, subject.size() / 2) && contains(subject, text);
}

// How many lines the fields take. Some programs put empty lines between them, and wrap long ones.
std::size_t extent_of_fields(Lines lines) {
    constexpr std::size_t kMostLines = 16;
    std::size_t end = 0;
    for (std::size_t at = 0; at < std::min({kMostLines, lines.size(), end + 3}); ++at) {
        const std::string_view label = split_label(lines[at]).label;
        const bool starts_another = at > 0 && means_sender(label) && lines[at - 1].empty();
        if (is_quoted(lines[at]) || is_rule(lines[at]) || starts_another) break;
        if (!label.empty()) end = at + 1;
    }
    return end;
}

// Outlook's "From:", "Sent:", "To:" and "Subject:", in any language and any order.
std::optional<QuoteHeading> block_of_fields(Lines lines, std::string_view subject) {
    const auto [label, value] = split_label(lines.front());
    if (label.empty()) return std::nullopt;
    const Lines block = lines.first(extent_of_fields(lines));
    int fields = 0;
    bool has_sender = false;
    bool has_subject = false;
    for (const std::string& line : block) {
        const Labelled field = split_label(line);
        fields += field.label.empty() ? 0 : 1;
        has_sender = has_sender || means_sender(field.label);
        has_subject = has_subject || repeats_subject(field.value, subject);
    }
    if (fields < 2) return std::nullopt;

    // A typed "Note: ..." just above the block is not part of it.
    const bool is_close = !split_label(block[1]).label.empty() && !ends_sentence(value);
    const bool is_first =
        means_sender(label) ||
        (has_sender ? is_close && (has_year(value) || repeats_subject(value, subject))
                    : is_close || (split_words(label).size() <= 2 &&
                                   (is_name(value) || value.ends_with('>'))));
    if (!is_first || (fields < 3 && !means_sender(label))) return std::nullopt;

    const std::string text = joined(block);
    const bool heads = quotation_lacks_heading(lines.subspan(block.size())) &&
                       (has_sender || has_date(text) || has_address(text));
    if (has_subject || heads) return QuoteHeading{block.size(), true};
    if (has_sender || has_address(value)) return QuoteHeading{block.size(), false};
    return std::nullopt;
}

// Some groupware writes its fields with no colons: "Von Ann Lee".
std::optional<QuoteHeading> bare_fields(Lines lines, std::string_view subject) {
    constexpr std::size_t kMostLines = 7;
    const Lines block = first_paragraph(lines, kMostLines);
    if (block.size() < 2 || !quotation_lacks_heading(lines.subspan(block.size())) ||
        std::ranges::any_of(block, ends_sentence)) {
        return std::nullopt;
    }
    const auto is_field = [&](std::string_view line) {
        const std::size_t blank = std::min(line.find(' '), line.size());
        return means_sender(line.substr(0, blank)) || repeats_subject(line, subject) ||
               repeats_subject(trim(line.substr(blank)), subject);
    };
    if (std::ranges::none_of(block, is_field)) return std::nullopt;
    return QuoteHeading{block.size(), true};
}

// "-----Original Message-----" or "=== Ann wrote ==="
bool is_titled_rule(std::string_view line) {
    const bool is_drawn = (line.starts_with("---") && line.ends_with("--")) ||
                          (line.starts_with("===") && line.ends_with("==")) ||
                          (line.starts_with("___") && line.ends_with("__"));
    return (is_drawn && !is_rule(line)) || starts_with_any_case(line, "Begin forwarded message");
}

}  // namespace

bool quotation_follows(Lines lines) {
    lines = skip_blanks(lines);
    return !lines.empty() && is_quoted(lines.front());
}

std::optional<QuoteHeading> quote_heading(Lines text, std::size_t at, std::string_view subject) {
    const Lines lines = text.subspan(at);
    const std::string& first = lines.front();
    if (first.empty() || is_quoted(first)) return std::nullopt;
    const bool is_titled = is_titled_rule(first);
    if (!is_titled && !is_rule(first)) {
        if (const auto block = block_of_fields(lines, subject)) return block;
        if (const auto line = attribution(lines)) return line;
        return at > 0 && text[at - 1].empty() ? bare_fields(lines, subject) : std::nullopt;
    }
    const Lines after = skip_blanks(lines.subspan(1));
    if (quotation_follows(after) && is_titled) return QuoteHeading{1, true};
    if (auto block = after.empty() ? std::nullopt : block_of_fields(after, subject)) {
        block->lines += lines.size() - after.size();
        return block;
    }
    if (is_titled || first.starts_with(kOutlookRule)) return QuoteHeading{1, false};
    return std::nullopt;
}

}  // namespace ldb::mail
