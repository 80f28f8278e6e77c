#include "mail/message/robots.h"

#include <algorithm>

#include "base/printable.h"
#include "base/text.h"
#include "mail/message/reply.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

bool mentions_any(std::string_view text, Phrases phrases) {
    return contains_any(lower(text), phrases);
}

bool is_from_mail_system(const Message& message, std::string_view header) {
    return starts_with_any(message.from, {"mailer-daemon", "mail-daemon", "microsoftexchange"}) ||
           find_field(header, "x-failed-recipients");
}

// Only the start counts: the rest is the subject replied to, which holds players' names.
bool has_failure_subject(const Message& message) {
    return starts_with_any(
        message.subject,
        {"undeliver", "returned mail", "mail delivery fail", "delivery fail", "failure notice",
         "delivery status notification (failure)", "mail system error", "delivery has failed",
         "unzustellbar", "non remis", "no se puede entregar", "non recapitabile", "onbestelbaar"});
}

bool has_absence_subject(const Message& message) {
    return starts_with_any(message.subject, {"out of office",
                                             "out of the office",
                                             "out-of-office",
                                             "automatic reply",
                                             "auto:",
                                             "autoreply",
                                             "auto-reply",
                                             "auto reply",
                                             "[auto-reply]",
                                             "auto response",
                                             "auto-response",
                                             "autoresponse",
                                             "vacation:",
                                             "vacation reply",
                                             "away from my mail",
                                             "automatische antwort",
                                             "abwesenheitsnotiz",
                                             "abwesend:",
                                             "réponse automatique",
                                             "respuesta automática",
                                             "risposta automatica",
                                             "resposta automática",
                                             "automatisch antwoord",
                                             "autosvar",
                                             "automatiskt svar",
                                             "Автоматический ответ",
                                             "自動応答",
                                             "自动回复"});
}

// The mail that is returned or answered may follow, and say anything.
std::string_view opening_of(const Message& message) {
    return std::string_view{message.own_text}.substr(0, 600);
}

bool tells_of_no_failure(const Message& message) {
    const std::string_view opening = opening_of(message);
    return starts_with_any(
               message.subject,
               {"warning", "delayed", "delivery delayed", "successful",
                "delivered:", "relayed:", "return receipt", "delivery status notification (delay",
                "delivery status notification (success", "delivery status notification (relay"}) ||
           has_absence_subject(message) ||
           mentions_any(opening, {"warning only", "warning message only", "will be retried",
                                  "will retry", "will keep trying", "not yet been delivered",
                                  "has been delayed", "successfully delivered"});
}

std::string as_reason(std::string_view text) {
    constexpr int kLongestReason = 200;
    const auto words = split_words(text.substr(0, 10 * kLongestReason));
    return clipped(printable(join({words.begin(), words.end()}, " ")), kLongestReason);
}

// Such as "550" or "5.1.1".
bool is_failure_code(std::string_view word) {
    if (word.starts_with("(#")) word.remove_prefix(2);
    if (word.size() < 3 || word[0] != '5' || !is_digit(word[2])) return false;
    if (word[1] == '.') return word.size() >= 5 && word[3] == '.';
    return is_digit(word[1]) && (word.size() == 3 || word[3] == '-');
}

std::string reason_in_prose(const Message& message) {
    for (std::string_view text = message.own_text; !text.empty();) {
        const std::string_view line = take_line(text);
        if (std::ranges::any_of(split_words(line), is_failure_code) ||
            mentions_any(line, {"user unknown", "unknown user", "no such user", "over quota",
                                "mailbox is full", "mailbox full", "unrouteable", "not found"})) {
            return as_reason(line);
        }
    }
    return message.subject.empty() ? "the mail was returned" : as_reason(message.subject);
}

std::optional<std::string> reason_in_report(const Message& message, std::string_view report) {
    // A paragraph for each recipient.
    while (!report.empty()) {
        const std::size_t end = report.find("\n\n");
        const std::string_view fields = report.substr(0, end);
        report.remove_prefix(end == kNowhere ? report.size() : end + 2);
        if (!starts_with_any_case(find_field(fields, "action").value_or(""), "fail")) continue;
        if (const auto diagnosis = find_field(fields, "diagnostic-code")) {
            return as_reason(diagnosis->substr(diagnosis->find(';') + 1));
        }
        const auto status = find_field(fields, "status");
        return reason_in_prose(message) + (status ? " (" + as_reason(*status) + ")" : "");
    }
    return std::nullopt;
}

}  // namespace

bool is_automatic(const Message& message, const Entity& entity) {
    const auto field = [&](std::string_view name) { return find_field(entity.header, name); };
    return !equals_any_case(main_value(field("auto-submitted").value_or("no")), "no") ||
           starts_with_any(field("precedence").value_or(""), {"bulk", "junk", "auto_reply"}) ||
           field("x-autoreply") || field("x-autorespond") || field("x-autogenerated") ||
           field("return-path") == "<>" ||
           starts_with_any_case(field("x-apple-action").value_or(""), "vacation") ||
           starts_with_any_case(entity.content_type, "multipart/report") ||
           is_from_mail_system(message, entity.header) || has_absence_subject(message);
}

bool may_be_automatic(const Message& message, const Entity& entity) {
    const Phrases absences{"out of office", "out of the office", "automatic reply", "auto-reply",
                           "away until",    "on vacation until", "on leave until"};
    // A thumb that someone has put on a mail is sent as a reply.
    const Phrases reactions{"reacted via gmail", "reacted to your message"};
    const std::string opening = join(own_lines(opening_of(message)), " ");
    return mentions_any(message.subject, absences) || message.subject.starts_with("OOO") ||
           mentions_any(opening, absences) || mentions_any(opening, reactions) ||
           mentions_any(find_field(entity.header, "x-auto-response-suppress").value_or(""),
                        {"all"}) ||
           find_field(entity.header, "x-ms-exchange-inbox-rules-loop") ||
           starts_with_any(message.from, {"postmaster@", "noreply", "no-reply"});
}

std::optional<std::string> bounce_reason(const Message& message, std::string_view header,
                                         std::string_view delivery_status) {
    if (find_field(delivery_status, "action")) return reason_in_report(message, delivery_status);
    const bool is_report = is_from_mail_system(message, header) || has_failure_subject(message);
    if (!is_report || tells_of_no_failure(message)) return std::nullopt;
    return reason_in_prose(message);
}

}  // namespace ldb::mail
