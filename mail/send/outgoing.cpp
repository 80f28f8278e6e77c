#include "mail/send/outgoing.h"

#include <algorithm>
#include <array>
#include <ctime>

#include "base/charset.h"
#include "base/encodings.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/quoted_printable.h"
#include "base/text.h"
#include "mail/message/transfer_encoding.h"

namespace ldb::mail {
namespace {

// RFC 5322 asks for 78, but a line of up to 998 must be carried, and is easier to read unencoded.
constexpr std::size_t kLongestPlainLine = 200;
// Every boundary begins so. No encoded text can hold it, and plain text that does is encoded.
constexpr std::string_view kBoundary = "=_";

// Written by hand, since strftime's names follow the locale.
std::string date_field(std::int64_t seconds) {
    constexpr std::array kDays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    const std::time_t moment = seconds;
    std::tm utc{};
    gmtime_r(&moment, &utc);
    return fmt::format("{}, {:02} {} {} {:02}:{:02}:{:02} +0000",
                       kDays.at(static_cast<std::size_t>(utc.tm_wday)), utc.tm_mday,
                       kMonths.at(static_cast<std::size_t>(utc.tm_mon)), utc.tm_year + 1900,
                       utc.tm_hour, utc.tm_min, utc.tm_sec);
}

bool fits_header(std::string_view text) {
    return is_ascii(text) && !contains(text, "=?") && text.size() <= kLongestPlainLine;
}

std::string subject_field(const Outgoing& mail) {
    const std::string subject = printable(mail.subject);
    return fits_header(subject) ? subject : encode_words(subject);
}

std::string from_field(const Outgoing& mail) {
    const std::string name{trim(printable(mail.from_name))};
    if (name.empty()) return mail.from.text();
    if (!fits_header(name)) return fmt::format("{}\n <{}>", encode_words(name), mail.from.text());
    return fmt::format("\"{}\" <{}>", replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\""),
                       mail.from.text());
}

std::string thread_fields(const Outgoing& mail) {
    const auto as_id = [](const std::string& name) {
        return name.empty() ? "" : fmt::format(" <{}@{}>", printable(name), kNoDomain);
    };
    const std::string thread = as_id(mail.thread);
    const std::string references = thread + as_id(mail.reference);
    return (thread.empty() ? "" : "In-Reply-To:" + thread + '\n') +
           (references.empty() ? "" : "References:" + references + '\n');
}

bool travels_unchanged(std::string_view line) {
    return line.size() <= kLongestPlainLine && !line.starts_with("From ") && line != "." &&
           !contains(line, kBoundary) &&
           std::ranges::all_of(line, [](char c) { return c == '\t' || (c >= ' ' && c <= '~'); });
}

std::string text_part(std::string_view subtype, std::string_view text) {
    const auto lines = split_lines(text);
    const bool is_plain = std::ranges::all_of(lines, travels_unchanged);
    return fmt::format(
        "Content-Type: text/{}; charset=utf-8\nContent-Transfer-Encoding: {}\n\n{}", subtype,
        is_plain ? "7bit" : "quoted-printable",
        is_plain ? join({lines.begin(), lines.end()}, "\n") + '\n' : to_quoted_printable(text));
}

std::string file_part(const Attachment& file, std::string_view disposition) {
    constexpr std::size_t kBytesInLine = 57;
    std::string part = fmt::format(
        "Content-Type: {0}; name=\"{1}\"\nContent-Transfer-Encoding: base64\n"
        "Content-Disposition: {2}; filename=\"{1}\"\n{3}\n",
        file.type, file.name, disposition,
        disposition == "inline" ? fmt::format("Content-ID: <{}>\n", file.content_id()) : "");
    const std::string bytes = file.make_bytes();
    for (std::size_t at = 0; at < bytes.size(); at += kBytesInLine)
        part += to_base64(std::string_view{bytes}.substr(at, kBytesInLine)) + '\n';
    return part;
}

// One part stands alone.
std::string multipart(std::string_view subtype, const std::vector<std::string>& parts) {
    if (parts.size() == 1) return parts.front();
    const std::string boundary = fmt::format("{}{}", kBoundary, subtype);
    std::string whole = fmt::format("Content-Type: multipart/{}; boundary=\"{}\"{}\n\n", subtype,
                                    boundary, subtype == "related" ? "; type=\"text/html\"" : "");
    for (const std::string& part : parts) whole += fmt::format("--{}\n{}\n", boundary, part);
    return whole + fmt::format("--{}--\n", boundary);
}

std::string body_of(const Outgoing& mail) {
    std::vector versions{text_part("plain", mail.text)};
    if (!mail.html.empty()) {
        std::vector page{text_part("html", mail.html)};
        for (const Attachment& picture : mail.pictures)
            page.push_back(file_part(picture, "inline"));
        versions.push_back(multipart("related", page));
    }
    std::vector parts{multipart("alternative", versions)};
    for (const Attachment& file : mail.files) parts.push_back(file_part(file, "attachment"));
    return multipart("mixed", parts);
}

}  // namespace

std::string compose(const Outgoing& mail) {
    std::string message = fmt::format(
        "From: {}\nTo: {}\nSubject: {}\nDate: {}\nMessage-ID: <{}@{}>\n", from_field(mail),
        mail.to.text(), subject_field(mail), date_field(mail.date), printable(mail.id),
        mail.from.domain().empty() ? kNoDomain : mail.from.domain());
    message += thread_fields(mail);
    if (mail.author != Author::person) {
        message +=
            fmt::format("Auto-Submitted: auto-{}\nX-Auto-Response-Suppress: OOF, AutoReply\n",
                        mail.author == Author::program ? "generated" : "replied");
    }
    return message + fmt::format("X-Ldb: {}\nMIME-Version: 1.0\n", printable(mail.kind)) +
           body_of(mail);
}

}  // namespace ldb::mail
