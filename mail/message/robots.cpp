#include "mail/message/robots.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/line_shapes.h"
#include "mail/message/reply.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

bool mentions_any(std::string_view text, Phrases phrases) {
    return contains_any(lower(text), phrases);
}

bool is_from_mail_system(const Message& message, std::string_view header) {
    return starts_with_any(message.from, {"mailer-daemon", "mail-daemon", "mailerdaemon",
                                          "mailer_daemon", "microsoftexchange"}) ||
           find_field(header, "x-failed-recipients");
}

// A person with a domain of their own may write from such an address too.
bool is_from_postmaster(const Message& message, std::string_view header) {
    const auto from = find_field(header, "from");
    return starts_with_any(message.from, {"postmaster", "post_master", "post-master", "mailer@",
                                          "daemon@", "bounce"}) ||
           (from && !contains(message.from, "@") && contains(*from, "<"));
}

// Mail to which no report may be sent is itself a report, or an automatic reply.
bool has_no_return_path(std::string_view header) {
    const auto path = find_field(header, "return-path");
    return path && (*path == "<>" || starts_with_any_case(bare_address(*path), "mailer-daemon"));
}

// "Re:", "AW:", "Antw:" or "回复：", after any tags. A report's "Undeliverable:" is longer.
bool has_reply_subject(const Message& message) {
    constexpr int kWidestPrefix = 5;
    std::string_view subject = message.subject;
    while (subject.starts_with('[') && contains(subject, "]")) {
        subject = trim(subject.substr(subject.find(']') + 1));
    }
    const std::size_t colon = std::min(subject.find(':'), subject.find("："));
    const std::string_view prefix = subject.substr(0, std::min(colon, subject.find('[')));
    return colon != kNowhere && columns_of(trim(prefix)) <= kWidestPrefix &&
           !starts_with_any(prefix, {"error", "fail", "ndr", "dsn"});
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
                                             "automatisk svar",
                                             "automaattinen vastaus",
                                             "odpowiedź automatyczna",
                                             "automatická odpověď",
                                             "automatikus válasz",
                                             "otomatik yanıt",
                                             "Αυτόματη απάντηση",
                                             "Автоматический ответ",
                                             "자동 회신",
                                             "自動回覆",
                                             "自動応答",
                                             "自动回复"});
}

// The mail that is returned or answered may follow, and say anything.
std::string_view opening_of(const Message& message) {
    return std::string_view{message.own_text}.substr(0, 600);
}

bool tells_of_no_failure(const Message& message) {
    const std::string_view opening = opening_of(message);
    const std::string_view topic =
        std::string_view{message.subject}.substr(0, message.subject.find(':'));
    return mentions_any(topic, {"verzöger", "retard", "ritard", "retras", "vertraag", "遅延"}) ||
           starts_with_any(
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

// Such as "550" or "5.1.1". The first digit is 5 for a failure, and 4 for a delay.
bool is_status_code(std::string_view word, char first) {
    word.remove_prefix(std::min(word.find_first_not_of("(#[<\"'"), word.size()));
    if (word.size() < 3 || word[0] != first || !is_digit(word[2])) return false;
    if (word[1] == '.') return word.size() >= 5 && word[3] == '.' && !has_year(word);
    return contains("0235", word.substr(1, 1)) && (word.size() == 3 || word[3] == '-');
}

bool is_failure_code(std::string_view word) {
    return is_status_code(word, '5');
}

// A mail as a report would be laid out: an explanation, and then the mail that it is about.
class Layout {
public:
    Layout(const Message& message, const Enclosures& enclosures)
        : sender_{lower(message.from)}, is_verbatim_{!enclosures.header.empty()} {
        constexpr std::size_t kMostRead = 20'000;
        const std::string_view text = std::string_view{message.own_text}.substr(0, kMostRead);
        std::size_t end = text.size();
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t at = text.size() - rest.size();
            const std::string_view line = trim(take_line(rest));
            const std::string name = lower(field_name(line));
            const bool is_hidden =
                is_one_of(name, {"received", "message-id", "mime-version", "return-path"});
            if (is_hidden || name == "from" || is_quoted(line)) end = std::min(end, at);
            is_verbatim_ = is_verbatim_ || is_hidden;
            has_subject_ = has_subject_ || name == "subject";
            if (name == "to" && recipient_.empty()) recipient_ = bare_address(line.substr(3));
        }
        explanation_ = lower(text.substr(0, end));
        if (const auto to = find_field(enclosures.header, "to")) recipient_ = bare_address(*to);
        recipient_ = has_address(recipient_) ? lower(recipient_) : "";
    }

    [[nodiscard]] const std::string& explanation() const { return explanation_; }
    [[nodiscard]] const std::string& recipient() const { return recipient_; }
    [[nodiscard]] bool explains() const { return !trim(explanation_).empty(); }
    [[nodiscard]] bool shows_mail() const { return is_verbatim_ || has_subject_; }
    [[nodiscard]] bool is_by_recipient() const { return recipient_ == sender_; }

    [[nodiscard]] bool has_code(char first) const {
        return std::ranges::any_of(split_words(explanation_), [&](std::string_view word) {
            return is_status_code(word, first);
        });
    }

    // "550 5.1.1", as only a server writes it.
    [[nodiscard]] bool quotes_server() const {
        const auto words = split_words(explanation_);
        return std::ranges::adjacent_find(words, [](std::string_view one, std::string_view next) {
                   return is_failure_code(one) && is_failure_code(next) && contains(next, ".");
               }) != words.end();
    }

    // A third party speaks of the one to whom the mail went.
    [[nodiscard]] bool names_recipient() const {
        return !recipient_.empty() && !is_by_recipient() && contains(explanation_, recipient_);
    }

    [[nodiscard]] bool names_someone() const {
        return std::ranges::any_of(split_words(explanation_), [&](std::string_view word) {
            return has_address(word) && (sender_.empty() || !contains(word, sender_));
        });
    }

    // 4.4.7 is the code of a server that has given up.
    [[nodiscard]] bool is_delay() const {
        return has_code('4') && !has_code('5') && !contains(explanation_, "4.4.7");
    }

private:
    std::string sender_;
    std::string recipient_;
    std::string explanation_;
    bool is_verbatim_;
    bool has_subject_ = false;
};

// For a report that follows no standard. The less its sender looks like a server, the more its text
// must look like a report.
bool is_shaped_as_bounce(const Message& message, const Entity& entity, const Layout& layout) {
    const std::string report = lower(parameter(entity.content_type, "report-type"));
    if (!report.empty()) return report.ends_with("delivery-status") && !layout.is_delay();
    if (!layout.explains() || layout.is_delay()) return false;
    const bool is_postmaster = is_from_postmaster(message, entity.header);
    const bool is_unanswerable = has_no_return_path(entity.header);
    if (has_reply_subject(message)) {
        return (is_postmaster || is_unanswerable) && layout.quotes_server();
    }
    const bool has_code = layout.has_code('5');
    if (is_postmaster) return layout.shows_mail() || has_code || layout.names_someone();
    if (is_unanswerable) {
        return layout.names_recipient() || layout.quotes_server() ||
               (has_code && layout.shows_mail());
    }
    return layout.shows_mail() && !layout.is_by_recipient() &&
           (layout.quotes_server() || (has_code && layout.names_recipient()));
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

// What follows the type in a field such as "Final-Recipient: rfc822; ann@example.org".
std::optional<std::string_view> typed_field(std::string_view fields, std::string_view name) {
    const auto value = find_field(fields, name);
    return value ? std::optional{value->substr(value->find(';') + 1)} : std::nullopt;
}

// The original one first, since that is the address as the sender knows it.
std::string failed_recipient(std::string_view fields, const Entity& entity, const Layout& layout) {
    for (const auto& named :
         {typed_field(fields, "original-recipient"), typed_field(fields, "final-recipient"),
          find_field(entity.header, "x-failed-recipients")}) {
        const std::string address = bare_address(named.value_or(""));
        if (contains(address, "@")) return as_reason(address);
    }
    return as_reason(layout.recipient());
}

// A report has a paragraph for each recipient. Servers make up actions of their own for failures.
std::optional<std::string_view> failed_paragraph(std::string_view report) {
    while (!report.empty()) {
        const std::size_t end = report.find("\n\n");
        const std::string_view fields = report.substr(0, end);
        report.remove_prefix(end == kNowhere ? report.size() : end + 2);
        const auto action = find_field(fields, "action");
        if (!action || starts_with_any(*action, {"delayed", "delivered", "deliverable", "relayed",
                                                 "expanded"})) {
            continue;
        }
        if (starts_with_any_case(*action, "fail") ||
            !find_field(fields, "status").value_or("").starts_with("2.")) {
            return fields;
        }
    }
    return std::nullopt;
}

// `fields` are those of RFC 3464, wherever the report has them.
Bounce bounce_with(std::string reason, std::string_view fields, const Entity& entity,
                   const Layout& layout) {
    const std::string_view status = find_field(fields, "status").value_or("");
    const std::string_view diagnosis = typed_field(fields, "diagnostic-code").value_or(reason);
    Cause cause = cause_of(fmt::format("{} {}", status, diagnosis), Refused::mail);
    // Last, since its general advice may name any cause.
    if (cause == Cause::unknown && status.empty()) {
        cause = cause_of(layout.explanation(), Refused::mail);
    }
    return {std::move(reason), cause, failed_recipient(fields, entity, layout)};
}

std::string reason_in_report(const Message& message, std::string_view fields) {
    if (const auto diagnosis = typed_field(fields, "diagnostic-code")) return as_reason(*diagnosis);
    const auto status = find_field(fields, "status");
    return reason_in_prose(message) + (status ? " (" + as_reason(*status) + ")" : "");
}

}  // namespace

bool is_automatic(const Message& message, const Entity& entity) {
    const auto field = [&](std::string_view name) { return find_field(entity.header, name); };
    return !equals_any_case(main_value(field("auto-submitted").value_or("no")), "no") ||
           starts_with_any(field("precedence").value_or(""), {"bulk", "junk", "auto_reply"}) ||
           field("x-autoreply") || field("x-autorespond") || field("x-autogenerated") ||
           has_no_return_path(entity.header) ||
           starts_with_any_case(field("x-apple-action").value_or(""), "vacation") ||
           starts_with_any_case(entity.content_type, "multipart/report") ||
           is_from_mail_system(message, entity.header) || has_absence_subject(message);
}

bool may_be_automatic(const Message& message, const Entity& entity) {
    const Phrases absences{"out of office", "out of the office", "automatic reply", "auto-reply",
                           "away until",    "on vacation until", "on leave until"};
    // For a reaction that has lost the part by which it is known.
    const Phrases reactions{"reacted via gmail", "reacted to your message"};
    const std::string opening = join(own_lines(opening_of(message)), " ");
    return mentions_any(message.subject, absences) || message.subject.starts_with("OOO") ||
           mentions_any(opening, absences) || mentions_any(opening, reactions) ||
           mentions_any(find_field(entity.header, "x-auto-response-suppress").value_or(""),
                        {"all"}) ||
           find_field(entity.header, "x-ms-exchange-inbox-rules-loop");
}

std::optional<Bounce> bounce_in(const Message& message, const Entity& entity,
                                const Enclosures& enclosures) {
    const Layout layout{message, enclosures};
    if (find_field(enclosures.delivery_status, "action")) {
        const auto fields = failed_paragraph(enclosures.delivery_status);
        if (!fields) return std::nullopt;
        return bounce_with(reason_in_report(message, *fields), *fields, entity, layout);
    }
    const bool is_report = is_from_mail_system(message, entity.header) ||
                           has_failure_subject(message) ||
                           is_shaped_as_bounce(message, entity, layout);
    if (!is_report || tells_of_no_failure(message)) return std::nullopt;
    const std::string fields = enclosures.delivery_status + '\n' + layout.explanation();
    return bounce_with(reason_in_prose(message), fields, entity, layout);
}

bool may_return_mail(const Message& message, const Entity& entity) {
    return message.bounce || (find_field(entity.header, "list-id") &&
                              (message.automatic || !has_reply_subject(message)));
}

}  // namespace ldb::mail
