#include "mail/message/banner.h"

#include <algorithm>
#include <array>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

// A notice and a person's paragraph can have the same shape, and then differ only in what they are
// about. Each topic is a list of stems, as `folded` leaves them. No one topic decides anything.
constexpr std::string_view kAboutMail =
    "mail|messag|mensaj|mensag|correo|courriel|nachricht|bericht|meddel|melding|viesti|posti|"
    "mejl|posta|wiadomo|zprav|uzenet|письм|сообщени|メール|邮件|郵件|메일";
constexpr std::string_view kAboutOutside =
    "extern|estern|ekstern|outside|originat|often get|exterieur|halb de|halb ih|fuera de|fora d|"
    "buiten|utanf|utifr|utenfor|udefra|ulko|zewn|spoza|внешн|извне|外部|社外|외부";
constexpr std::string_view kAboutSender =
    "sender|expediteur|remitente|remetente|mittente|afzender|avsandare|lahettaj|nadawc|отправител|"
    "送信者|送信元|差出人|发件人|발신";
constexpr std::string_view kAboutLinks =
    "link|lien|enlace|click|clic|cliq|klick|klik|attachment|anhang|adjunt|allegat|bijlage|anexo|"
    "ссылк|вложени|リンク|添付|链接|附件|링크|첨부";
constexpr std::string_view kAboutDanger =
    "caution|warning|phishing|safe|important|achtung|vorsicht|attention|atenc|attenzione|aviso|"
    "notice|secur|let op|внимание|注意|警告|주의";

constexpr std::array kWarningTopics{kAboutMail, kAboutOutside, kAboutSender, kAboutLinks,
                                    kAboutDanger};

int count_topics(std::string_view text, std::span<const std::string_view> topics) {
    const std::string plain = folded(text);
    return static_cast<int>(std::ranges::count_if(topics, [&](std::string_view stems) {
        return std::ranges::any_of(split(stems, '|'),
                                   [&](std::string_view stem) { return contains(plain, stem); });
    }));
}

// A line is taken to have been wrapped if it is this wide and ends no sentence.
constexpr int kWrappedWidth = 45;
constexpr std::size_t kLongestNotice = 14;

bool runs_on(std::string_view line) {
    return !ends_sentence(line) && !is_rule(line) && columns_of(line) >= kWrappedWidth;
}

// The first line, with those that it was wrapped onto.
Lines unwrapped(Lines lines) {
    const Lines paragraph = first_paragraph(lines, kLongestNotice);
    std::size_t count = std::min<std::size_t>(1, paragraph.size());
    while (count < paragraph.size() && runs_on(paragraph[count - 1])) ++count;
    return paragraph.first(count);
}

bool is_formal(std::string_view text, int width) {
    return (text.ends_with('.') || text.ends_with("。")) && !contains(text, "?") &&
           columns_of(text) >= width;
}

bool is_bracketed(std::string_view line) {
    return starts_with_any(
        line, {"[", "【", "［", "<<", "«", "⚠", "❗", "🚨", "**", "!!", "##", "※", "■", "--", "=="});
}

// "AVISO: ...", "EXTERNE E-MAIL - ...", "[External]", "【注意】" or a rule.
bool is_set_off(std::string_view line) {
    const std::size_t end = std::min(line.find(':'), line.find(" - "));
    return is_bracketed(line) || is_rule(line) || is_shouted(line.substr(0, end));
}

// "Attention : ..." or "Let op! ..."
bool is_labelled(std::string_view line) {
    const std::size_t end = line.find_first_of(":!");
    if (end == kNowhere || split_words(line.substr(0, end)).size() > 2) return false;
    // "Well played! ..." starts so too.
    return line[end] == ':' || count_topics(line, kWarningTopics) > 0;
}

bool starts_in_lower_case(std::string_view line) {
    return !line.empty() && line.front() >= 'a' && line.front() <= 'z';
}

using IsAnswer = std::function<bool(const std::string&)>;

bool is_about_origin(std::string_view text) {
    return count_topics(text, std::array{kAboutOutside, kAboutSender}) > 0;
}

// How many lines a text between two rules takes, or 0.
std::size_t extent_of_frame(Lines lines, const IsAnswer& is_answer) {
    if (lines.empty() || !is_rule(lines.front())) return 0;
    for (std::size_t at = 1; at < std::min(lines.size(), kLongestNotice); ++at) {
        if (is_rule(lines[at])) return at + 1;
        if (is_quoted(lines[at]) || is_personal(lines[at]) || is_answer(lines[at])) break;
    }
    return 0;
}

Lines before_answer(Lines piece, const IsAnswer& is_answer) {
    for (std::size_t at = 0; at < piece.size(); ++at) {
        // The last word of a wrapped sentence may be "help." or "stop."
        const bool is_tail = at > 0 && starts_in_lower_case(piece[at]) && piece[at].ends_with('.');
        if (!is_tail && is_answer(piece[at])) return piece.first(at);
    }
    return piece;
}

struct PrefaceExtent {
    std::size_t lines = 0;
    // Up to the last sentence that belongs by what it says, and not just by where it stands.
    std::size_t on_topic = 0;
};

PrefaceExtent extent_of_preface(Lines lines, const IsAnswer& is_answer) {
    std::size_t end = extent_of_frame(lines, is_answer);
    std::size_t on_topic = end;
    for (std::size_t at = end; at < std::min(lines.size(), kLongestNotice);) {
        if (lines[at].empty()) {
            ++at;
            continue;
        }
        const Lines piece = before_answer(unwrapped(lines.subspan(at)), is_answer);
        const std::string text = joined(piece);
        if (piece.empty() || is_personal(text) || text.ends_with(':')) break;
        const int topics = count_topics(text, kWarningTopics);
        const bool belongs = end == 0 || is_rule(text) || topics >= (is_about_origin(text) ? 2 : 3);
        // A heading may stand apart from its text.
        const bool is_near = at == end || (end == 1 && !ends_sentence(lines.front()));
        const bool is_code = is_ascii(text) && !contains(text, " ") && text.size() >= 16;
        if (!belongs && !(is_near && (topics > 0 || is_formal(text, 12) || is_code))) break;
        end = at += piece.size();
        if (belongs) on_topic = end;
    }
    return {end, on_topic};
}

}  // namespace

Preface preface_of(Lines lines, const IsAnswer& is_answer) {
    using enum Preface::Kind;
    const auto [extent, on_topic] = extent_of_preface(lines, is_answer);
    if (extent == 0) return {};
    const std::string text = joined(lines.first(extent));
    const std::string& first = skip_blanks(lines).front();
    const int topics = count_topics(text, kWarningTopics);
    const bool is_marked = is_set_off(first) || is_labelled(first);
    if (is_about_origin(text) && topics >= (is_marked ? 2 : 3)) return {extent, notice, on_topic};

    const bool is_tag = first.starts_with('[') && first.ends_with(']');
    const bool stands_out = is_set_off(first) && (topics > 0 || is_tag || columns_of(text) >= 40);
    const bool has_title = topics > 0 && split_words(first).size() <= 3 && !ends_sentence(first);
    const bool is_announced =
        (is_labelled(first) || has_title) && is_formal(text, topics > 0 ? 30 : 40);
    if (stands_out || is_announced || (is_about_origin(text) && topics >= 2))
        return {extent, notice};
    return is_formal(text, 60) ? Preface{extent, prose} : Preface{};
}

}  // namespace ldb::mail
