#include "mail/message/boilerplate.h"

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
    "posta|wiadomo|zprav|uzenet|письм|сообщени|メール|邮件|郵件|메일";
constexpr std::string_view kAboutOutside =
    "extern|estern|ekstern|outside|originat|often get|exterieur|halb de|halb ih|fuera de|fora d|"
    "buiten|utanf|utenfor|udefra|ulko|zewn|spoza|внешн|извне|外部|社外|외부";
constexpr std::string_view kAboutSender =
    "sender|expediteur|remitente|remetente|mittente|afzender|avsandare|lahettaj|nadawc|отправител|"
    "送信者|送信元|差出人|发件人|발신";
constexpr std::string_view kAboutLinks =
    "link|lien|enlace|click|clic|cliq|klick|klik|attachment|anhang|adjunt|allegat|bijlage|anexo|"
    "ссылк|вложени|リンク|添付|链接|附件|링크|첨부";
constexpr std::string_view kAboutDanger =
    "caution|warning|phishing|safe|important|achtung|vorsicht|attention|atenc|attenzione|aviso|"
    "let op|внимание|注意|警告|주의";
constexpr std::string_view kAboutSecrecy =
    "confiden|privileg|vertraulich|vertrouwelijk|riservat|konfiden|fortrolig|luottamuks|poufn|"
    "конфиденц|機密|秘密|保密|기밀";
constexpr std::string_view kAboutAddressee =
    "addressee|recipient|intended|destina|empfanger|adressat|geadresseerd|bestemd|mottag|"
    "vastaanott|odbiorc|adresat|адресат|получател|宛先|受信者|收件人|수신";
constexpr std::string_view kAboutDeleting =
    "delet|destroy|losch|vernicht|supprim|detrui|elimin|borr|apag|cancell|distrugg|verwijder|"
    "vernietig|rader|poista|usun|удал|削除|破棄|删除|삭제|scanned|checked for|gepruft";
constexpr std::string_view kAboutLaw =
    "disclaim|disclos|prohibit|unlawful|liabil|legal|in error|haftung|irrtum|gestattet|untersagt|"
    "interdit|erreur|vietat|errore|aansprak|запрещ|免責|禁止|禁じ|誤って|virus|viren";

constexpr std::array kWarningTopics{kAboutMail, kAboutOutside, kAboutSender, kAboutLinks,
                                    kAboutDanger};
constexpr std::array kDisclaimerTopics{kAboutMail, kAboutSecrecy, kAboutAddressee, kAboutDeleting,
                                       kAboutLaw};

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
    return end != kNowhere && split_words(line.substr(0, end)).size() <= 2;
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
        if (!belongs && !(is_near && (topics > 0 || is_formal(text, 25)))) break;
        end = at += piece.size();
        if (belongs) on_topic = end;
    }
    return {end, on_topic};
}

bool is_postscript(std::string_view line) {
    return starts_with_any(line, {"ps:", "ps ", "ps.", "p.s", "pps", "追伸"});
}

// "Head of Dice", "Dice Ltd." or "Tel. 020 7946 0000"
bool suits_card(std::string_view line) {
    constexpr int kWidest = 60;
    if (is_personal(line) || is_postscript(line)) return false;
    if (has_contact(line)) return true;
    const bool is_sentence =
        ends_sentence(line) && (!line.ends_with('.') || split_words(line).size() > 3);
    return !is_sentence && !starts_in_lower_case(line) && columns_of(line) <= kWidest;
}

// A name, and below it the lines of a business card.
bool starts_card(Lines lines, std::string_view sender) {
    const std::string_view name = trim(std::string_view{lines.front()}.substr(
        0, std::min(lines.front().find(" | "), lines.front().find(", "))));
    const auto words = split_words(name);
    if (words.size() > 4 || ends_sentence(name) ||
        (words.size() > 1 && is_ascii(name) && !is_name(name)))
        return false;
    const Lines below = first_paragraph(skip_blanks(lines.subspan(1)), kLongestNotice);
    const Lines card{below.begin(), std::ranges::find_if_not(below, suits_card)};
    if (card.empty()) return false;
    const auto contacts = std::ranges::count_if(card, has_contact);
    const std::string senders = ' ' + folded(sender) + ' ';
    const bool is_sender = std::ranges::any_of(
        words, [&](std::string_view word) { return contains(senders, ' ' + folded(word) + ' '); });
    if (!is_sender) return is_name(name) && contacts >= 2;
    return contacts > 0 || (words.size() > 1 && !lines[1].empty());
}

// "Disclaimer", "AVISO LEGAL" or "Confidentiality notice:"
bool may_head_disclaimer(std::string_view line) {
    constexpr int kLongWord = 10;
    const auto words = split_words(line);
    return !ends_sentence(line) && words.size() <= 4 &&
           (is_set_off(line) || (words.size() == 1 && columns_of(line) >= kLongWord) ||
            count_topics(line, std::array{kAboutSecrecy, kAboutLaw, kAboutDanger}) > 0);
}

bool starts_disclaimer(Lines lines) {
    const bool has_heading = may_head_disclaimer(lines.front());
    if (has_heading) lines = skip_blanks(lines.subspan(1));
    const std::string opening = joined(unwrapped(lines));
    if (columns_of(opening) < 30) return false;
    const bool is_headed = has_heading || is_set_off(opening);
    if (!is_headed && count_topics(opening, kDisclaimerTopics) == 0) return false;
    const std::string text = joined(first_paragraph(lines, kLongestNotice));
    if (is_personal(text) || contains(text, "?")) return false;
    // Some servers put their warning at the bottom.
    if (is_headed && is_about_origin(text) && count_topics(text, kWarningTopics) >= 3) return true;
    // The less it says that is known, the more it must look the part.
    const int topics = count_topics(text, kDisclaimerTopics);
    if (topics >= 3) return true;
    if (!is_headed) return topics == 2 && is_formal(text, 100);
    return topics == 2 || (topics == 1 && is_formal(text, 80)) ||
           (is_formal(text, 160) && !contains(text, "!") && std::ranges::none_of(text, is_digit));
}

// A short last paragraph that names a phone or a mail program, in a language not known above.
bool may_be_advertisement(std::string_view line) {
    return contains_any(line, {"iPhone", "iPad", "Android", "Outlook", "BlackBerry", "Xperia"}) &&
           split_words(line).size() <= 6 && !ends_sentence(line) && !is_personal(line) &&
           !contains_any(line, {" the ", " a ", " is ", " new "});
}

// "Kind regards,"
bool is_closing(std::string_view line) {
    return split_words(line).size() <= 4 &&
           (line.ends_with(',') ||
            contains_any(line, {"egards", "Grüße", "groet", "ordial", "aluti", "aludos"}));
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
    const bool is_announced = is_labelled(first) && is_formal(text, topics > 0 ? 30 : 60);
    if (stands_out || is_announced || (is_about_origin(text) && topics >= 2))
        return {extent, notice};
    return is_formal(text, 60) ? Preface{extent, prose} : Preface{};
}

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

void drop_footers(std::vector<std::string>& lines, std::size_t kept, std::string_view sender) {
    const auto drop_last_while = [&](const auto& is_dropped) {
        while (lines.size() > kept && (lines.back().empty() || is_dropped(lines.back())))
            lines.pop_back();
    };
    std::vector<std::string> postscript;
    for (std::size_t at = kept; at < lines.size(); ++at) {
        if (lines[at].empty()) continue;
        const Lines rest = Lines{lines}.subspan(at);
        const bool is_card = starts_card(rest, sender);
        const bool starts_sentence = at <= kept || !runs_on(lines[at - 1]);
        if (!is_card && !(starts_sentence && starts_disclaimer(rest))) continue;
        const Lines added = first_paragraph({std::ranges::find_if(rest, is_postscript), rest.end()},
                                            kLongestNotice);
        postscript.assign(added.begin(), added.end());
        lines.resize(at);
        if (is_card) drop_last_while(is_closing);
    }
    drop_last_while(is_rule);
    if (lines.size() > kept + 1 && lines[lines.size() - 2].empty()) {
        drop_last_while(may_be_advertisement);
    }
    lines.insert(lines.end(), postscript.begin(), postscript.end());
}

void keep_remarks(std::vector<std::string>& lines) {
    constexpr int kLongestRemark = 160;
    Lines rest = skip_blanks(lines);
    // Such as "Good luck", which has no full stop to show that it is a remark.
    if (rest.size() == 1 && split_words(rest.front()).size() <= 3 && !is_name(rest.front()) &&
        !has_contact(rest.front())) {
        return;
    }
    while (!rest.empty()) {
        const Lines piece = unwrapped(rest);
        const std::string text = joined(piece);
        const bool is_chatty = (ends_sentence(text) || starts_in_lower_case(text)) &&
                               columns_of(text) <= kLongestRemark && !has_contact(text) &&
                               count_topics(text, kDisclaimerTopics) == 0;
        if (piece.empty() || !(is_chatty || is_postscript(text) || is_personal(text))) break;
        rest = skip_blanks(rest.subspan(piece.size()));
    }
    lines.resize(lines.size() - rest.size());
}

}  // namespace ldb::mail
