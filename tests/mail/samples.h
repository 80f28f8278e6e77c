// Small pieces of mail, and a scan that remembers its cursor.
#pragma once

#include <utime.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/charset.h"
#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/mailbox.h"
#include "mail/send/outgoing.h"
#include "support/catch.h"

namespace ldb::test {

using Strings = std::vector<std::string>;

inline std::string entity(std::string_view type, std::string_view body,
                          std::string_view encoding = "8bit") {
    return fmt::format("Content-Type: {}\nContent-Transfer-Encoding: {}\n\n{}", type, encoding,
                       body);
}

inline std::string base64_entity(std::string_view type, std::string_view bytes) {
    const std::string digits = to_base64(bytes);
    std::string body;
    for (std::size_t at = 0; at < digits.size(); at += 76) body += digits.substr(at, 76) + '\n';
    return entity(type, body, "base64");
}

inline std::string multipart(std::string_view subtype, const Strings& parts) {
    const std::string boundary = fmt::format("=_{}", join(parts, "").size());
    std::string body;
    for (const std::string& part : parts) body += fmt::format("--{}\n{}\n", boundary, part);
    return entity(fmt::format("multipart/{};\n\tboundary=\"{}\"", subtype, boundary),
                  fmt::format("{}--{}--\n", body, boundary));
}

// `content` is a header's last fields and the body, as `entity` makes them.
inline std::string letter(std::string_view subject, std::string_view content) {
    return fmt::format("From: Ann Lee <ann@example.org>\nSubject: {}\nMIME-Version: 1.0\n{}",
                       subject, content);
}

inline std::string utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char32_t c : to_characters(text)) {
        bytes += {static_cast<char>(c), static_cast<char>(c >> 8)};
    }
    return bytes;
}

inline std::string with_crlf(std::string_view text) {
    return replace_all(text, "\n", "\r\n");
}

inline mail::Outgoing outgoing(std::string_view to, std::string subject, std::string text) {
    return {.from = *Address::parse("alice@ldb.test"),
            .from_name = "Alice",
            .to = *Address::parse(to),
            .subject = std::move(subject),
            .text = std::move(text),
            .id = "id1",
            .date = 1'700'000'000};
}

inline void set_modified(const std::string& path, std::time_t time) {
    const utimbuf times{time, time};
    REQUIRE(utime(path.c_str(), &times) == 0);
}

struct Inbox {
    Result<mail::Scanned> try_scan() {
        messages.clear();
        auto scanned = mail::scan(
            source, {.words = {"ldbpacketbegin", "ldbturn"},
                     .cursor = last.cursor,
                     .deliver = [this](const auto& one) { messages.push_back(one); },
                     .progress = [this](auto done, auto all) { finished = done == all; }});
        if (!scanned) return scanned;
        const std::optional<Error> failure = scanned->failure;
        return failure ? Result<mail::Scanned>{*failure} : scanned;
    }

    // The subjects of the messages delivered.
    Strings scan() {
        const auto scanned = try_scan();
        INFO(refusal(scanned));
        REQUIRE(scanned);
        last = *scanned;
        Strings subjects;
        for (const mail::Message& message : messages) subjects.push_back(message.subject);
        return subjects;
    }

    mail::Source source;
    mail::Scanned last;
    std::vector<mail::Message> messages;
    bool finished = false;
};

}  // namespace ldb::test
