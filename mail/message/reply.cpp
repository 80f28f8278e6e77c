#include "mail/message/reply.h"

#include <algorithm>
#include <span>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/html.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

using Lines = std::span<const std::string>;

// Mail programs scatter invisible characters and unusual spaces, and Chinese has its own colon.
std::string tidied(std::string_view line) {
    std::string plain;
    while (!line.empty()) {
        const char32_t c = take_character(line);
        if (c == 0xFEFF || c == 0xFFFC || c == 0x200B || c == 0x2060) continue;
        const bool is_blank =
            c == 0xA0 || c == 0x202F || c == 0x3000 || (c >= 0x2000 && c < 0x200B);
        append_character(plain, is_blank ? U' ' : c == U'：' ? U':' : c);
    }
    return std::string{trim(printable(plain))};
}

bool is_quoted(std::string_view line) {
    return line.starts_with('>');
}

bool quotation_follows(Lines lines) {
    const auto next = std::ranges::find_if(lines, [](const auto& line) { return !line.empty(); });
    return next != lines.end() && is_quoted(*next);
}

// A year or a time of day, neither of which a move can look like.
bool has_date(std::string_view line) {
    const auto digit = [&](std::size_t at) { return at < line.size() && is_digit(line[at]); };
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (!digit(at)) continue;
        if (line.substr(at + 1, 1) == ":" && digit(at + 2) && digit(at + 3)) return true;
        const bool starts_number = at == 0 || !digit(at - 1);
        if (starts_number && line.substr(at, 2) == "20" && digit(at + 2) && digit(at + 3) &&
            !digit(at + 4)) {
            return true;
        }
    }
    return false;
}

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

// How many lines "On Friday, Ann <ann@example.org> wrote:" takes at the start of `lines`.
std::size_t attribution_length(Lines lines) {
    constexpr std::size_t kMostLines = 3;
    const std::string& first = lines.front();
    const bool may_wrap =
        has_date(first) || (contains(first, "<") && contains(first, "@")) || first.ends_with('<');
    std::string text;
    for (std::size_t count = 1; count <= std::min(kMostLines, lines.size()); ++count) {
        const std::string& line = lines[count - 1];
        if (line.empty() || is_quoted(line)) break;
        // The lines before were typed, and only happen to hold a date.
        const bool has_begun =
            opens_attribution(first) || (says_wrote(text) && contains(text, "@"));
        if (count > 1 && has_date(line) && (opens_attribution(line) || !has_begun)) break;
        text += line + ' ';
        if (line.ends_with(':') || line.ends_with("wrote") ||
            (line.ends_with('>') && says_wrote(text) && quotation_follows(lines.subspan(count)))) {
            const int signs = (has_date(text) ? 1 : 0) + (contains(text, "@") ? 1 : 0) +
                              (says_wrote(text) ? 1 : 0) + (line.ends_with("wrote:") ? 1 : 0) +
                              (quotation_follows(lines.subspan(count)) ? 1 : 0);
            return signs >= 2 ? count : 0;
        }
        if (!may_wrap) break;
    }
    return 0;
}

// "-----Original Message-----" in any language, or the rule that Outlook draws.
bool is_divider(std::string_view line) {
    const bool is_titled =
        line.starts_with("---") && line.ends_with("--") && line.find_first_not_of("- ") != kNowhere;
    return is_titled || line.starts_with(kOutlookRule) ||
           starts_with_any(line, {"Begin forwarded message"});
}

// "Sent" for "Sent: Friday" and for "*Sent:* Friday".
std::string_view label_of(std::string_view line) {
    constexpr std::size_t kLongestLabel = 30;
    if (line.starts_with('*')) line.remove_prefix(1);
    const std::size_t colon = line.substr(0, kLongestLabel).find(':');
    const std::string_view label = colon == kNowhere ? "" : trim(line.substr(0, colon));
    return std::ranges::any_of(label, is_digit) ? "" : label;
}

// Outlook's "From:", "Sent:", "To:" and "Subject:", in any language.
bool starts_header_block(Lines lines) {
    constexpr std::size_t kLinesSeen = 7;
    const std::string_view label = label_of(lines.front());
    if (label.empty()) return false;
    const Lines block = lines.first(std::min(kLinesSeen, lines.size()));
    const auto labels = std::ranges::count_if(
        block, [](const std::string& line) { return !is_quoted(line) && !label_of(line).empty(); });
    const Phrases senders{"From", "Von", "De",  "Da",        "Van",    "Från",   "Fra",
                          "Od",   "От",  "Από", "Lähettäjä", "差出人", "发件人", "보낸 사람"};
    if (is_one_of(label, senders)) return labels >= 2;
    return labels >= 3 && contains(lines.front(), "@");
}

bool starts_signature(std::string_view line) {
    return line == "--" || line == "—" || line == "__";
}

// The line that a phone or a mail program adds to advertise itself.
bool is_advertisement(std::string_view line) {
    const Phrases products{"iPhone", "iPad",        "Android", "Outlook",    "Samsung",
                           "Galaxy", "Mail",        "Gmail",   "BlackBerry", "Huawei",
                           "Xperia", "Thunderbird", "Windows", "phone",      "mobile"};
    if (starts_with_any(line, {"Sent from my ", "Get Outlook for"})) return true;
    if (!contains_any(line, products)) return false;
    return starts_with_any(line, {"Sent from",       "Sent with",       "Sent via",
                                  "Von meinem",      "Gesendet ",       "Envoyé ",
                                  "Enviado ",        "Inviato da",      "Verstuurd ",
                                  "Verzonden ",      "Skickat från",    "Sendt fra",
                                  "Lähetetty",       "Wysłane z",       "Odesláno z",
                                  "Отправлено ",     "Obtenir ",        "Télécharger Outlook",
                                  "Obtener Outlook", "Obter o Outlook", "Ottieni Outlook",
                                  "Scarica Outlook", "Outlook für",     "Outlook voor",
                                  "Hämta Outlook",   "Yahoo Mail:",     "发自我的",
                                  "获取 Outlook",    "获取Outlook",     "나의 iPhone"}) ||
           line.ends_with("から送信") || line.ends_with("を取得");
}

// A program that wraps a long quoted line may leave the end of it unmarked.
bool is_spilled_quotation(Lines lines, std::size_t at) {
    constexpr std::size_t kFullLine = 66;
    return at > 0 && at + 1 < lines.size() && is_quoted(lines[at - 1]) &&
           is_quoted(lines[at + 1]) && lines[at - 1].size() >= kFullLine;
}

// How many lines a company's mail server has put at the top of mail from outside.
std::size_t warning_length(Lines lines) {
    const auto opens = [](const std::string& line) {
        return starts_with_any(
            line, {"CAUTION", "WARNING", "[EXTERNAL", "EXTERNAL EMAIL", "EXTERNAL SENDER",
                   "This email originated", "This message originated", "[You don't often get",
                   "You don't often get"});
    };
    const auto goes_on = [&](const std::string& line) {
        return line.empty() || opens(line) ||
               contains_any(line, {"links", "attachments", "the sender", "is safe", "is important",
                                   "aka.ms/"});
    };
    const auto first = std::ranges::find_if(lines, [](const auto& line) { return !line.empty(); });
    if (first == lines.end() || !opens(*first)) return 0;
    return static_cast<std::size_t>(std::find_if_not(first, lines.end(), goes_on) - lines.begin());
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view raw : split_lines(text)) {
        std::string line = tidied(raw);
        // Gmail may wrap its attribution just before the '>' that closes the address.
        const std::size_t opened = lines.empty() ? kNowhere : lines.back().find_last_of("<> ");
        if (is_quoted(line) && line.ends_with(':') && opened != kNowhere &&
            lines.back()[opened] == '<') {
            lines.back() += line;
        } else {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

}  // namespace

std::vector<std::string> own_lines(std::string_view text) {
    const std::vector<std::string> lines = lines_of(text);

    std::vector<std::string> typed;
    bool in_signature = false;
    for (std::size_t at = warning_length(lines); at < lines.size(); ++at) {
        const Lines rest = Lines{lines}.subspan(at);
        const std::string& line = rest.front();
        if (is_quoted(line)) in_signature = false;
        if (line.empty() || is_quoted(line) || is_spilled_quotation(lines, at)) continue;
        if (starts_header_block(rest)) break;
        if (const std::size_t heading = is_divider(line) ? 1 : attribution_length(rest)) {
            if (!quotation_follows(rest.subspan(heading))) break;
            at += heading - 1;
            continue;
        }
        in_signature = in_signature || starts_signature(line);
        if (!in_signature && !is_advertisement(line)) typed.push_back(line);
    }
    return typed;
}

std::string_view text_after_line(std::string_view text, std::string_view start) {
    std::string_view after;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        line.remove_prefix(std::min(line.find_first_not_of("> "), line.size()));
        if (line.starts_with(start)) after = text;
    }
    return after;
}

}  // namespace ldb::mail
