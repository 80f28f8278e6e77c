#include "mail/message/parse.h"

#include <utility>

#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/html.h"
#include "mail/message/mime.h"
#include "mail/message/reaction.h"
#include "mail/message/robots.h"
#include "mail/message/search.h"
#include "mail/message/times.h"

namespace ldb::mail {
namespace {

Error too_large() {
    return Error{fmt::format("it is larger than the limit of {} MB", kLargestMessage / kMegabyte)};
}

std::string with_line_feeds(std::string_view text) {
    return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

// RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply.
std::string unflowed(std::string_view text, std::string_view content_type) {
    const bool drops_space = equals_any_case(parameter(content_type, "delsp"), "yes");
    std::string joined;
    std::optional<std::size_t> open_depth;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::size_t depth = std::min(line.find_first_not_of('>'), line.size());
        line.remove_prefix(depth);
        if (line.starts_with(' ')) line.remove_prefix(1);
        const bool starts_signature = line == "-- ";
        if (open_depth != depth || starts_signature) {
            if (open_depth) joined += '\n';
            if (depth > 0) joined.append(depth, '>') += ' ';
        }
        const bool flows = line.ends_with(' ') && !starts_signature;
        joined += line.substr(0, line.size() - (flows && drops_space ? 1 : 0));
        if (!flows) joined += '\n';
        open_depth = flows ? std::optional{depth} : std::nullopt;
    }
    return joined;
}

bool is_html_file(const Part& part, std::string_view text) {
    text = trim(text);
    return part.entity.content_type.empty() &&
           (starts_with_any_case(text, "<html") || starts_with_any_case(text, "<!doctype html"));
}

std::string source_of(const Part& part) {
    std::string buffer;
    return with_line_feeds(in_utf8(part, decode(part.entity.body, part.entity.encoding, buffer)));
}

std::string text_of(const Part& part, std::string text) {
    if (part.kind == Part::Kind::html || is_html_file(part, text)) return html_to_text(text);
    if (equals_any_case(parameter(part.entity.content_type, "format"), "flowed")) {
        return unflowed(text, part.entity.content_type);
    }
    return text;
}

bool is_attachment(const Part& part) {
    const auto disposition = find_field(part.entity.header, "content-disposition");
    return starts_with_any_case(disposition.value_or(""), "attachment");
}

bool is_picture_or_file(const Part& part) {
    return part.kind == Part::Kind::binary &&
           (starts_with_any_case(part.entity.content_type, "image/") ||
            find_field(part.entity.header, "content-disposition"));
}

bool has_file_name(const Part& part) {
    const auto disposition = find_field(part.entity.header, "content-disposition");
    return !parameter(disposition.value_or(""), "filename").empty();
}

struct Bodies {
    void add(const Part& part) {
        // Apple Mail cuts the text in two wherever a picture or a file was put into it.
        const bool goes_on =
            std::exchange(follows_picture, is_picture_or_file(part)) && !has_file_name(part);
        if (part.kind == Part::Kind::binary) return;
        std::string source = source_of(part);
        if (!reaction || reaction->empty()) {
            if (auto emoji = reaction_in(part, source)) reaction = std::move(emoji);
        }
        std::string text = text_of(part, std::move(source));
        if (part.kind == Part::Kind::header && enclosures.header.empty()) enclosures.header = text;
        if (part.kind == Part::Kind::header && part.place == Part::Place::enclosed) return;
        if (part.place == Part::Place::outermost) {
            if (part.kind == Part::Kind::delivery_status) enclosures.delivery_status = text;
            const bool is_body = part.kind == Part::Kind::plain || part.kind == Part::Kind::html;
            std::string& body = part.kind == Part::Kind::html ? html : plain;
            if (is_body && !is_attachment(part) && !trim(text).empty() &&
                (body.empty() || goes_on)) {
                body.append(body.empty() ? "" : "\n").append(text);
            }
        }
        all.push_back(std::move(text));
    }

    std::vector<std::string> all;
    std::string plain;
    std::string html;
    std::optional<std::string> reaction;
    Enclosures enclosures;
    bool follows_picture = false;
};

std::string name_in_from(std::string_view header) {
    const std::string_view field = find_field(header, "from").value_or("").substr(0, 300);
    const std::size_t end = field.rfind('<');
    if (end == kNowhere) return "";
    return std::string{trim(printable(replace_all(decode_words(field.substr(0, end)), "\"", "")))};
}

std::string address_in(std::string_view header, std::string_view field) {
    return printable(decode_text(bare_address(find_field(header, field).value_or(""))));
}

std::optional<std::int64_t> arrival_in(std::string_view raw, const Entity& entity) {
    const auto received = received_at(entity.header);
    return received ? received : separator_time(raw);
}

}  // namespace

Result<Message> parse_message(std::string_view raw) {
    if (raw.size() > kLargestMessage) return too_large();
    std::string converted;
    if (is_utf16(raw)) raw = converted = decode_text(raw);
    const Entity entity = split_message(raw);
    Bodies bodies;
    const Status walked = walk_parts(entity, [&](const Part& part) { bodies.add(part); });
    if (!walked) return walked.error();

    Message message{.from = address_in(entity.header, "from"),
                    .from_name = name_in_from(entity.header),
                    .subject = printable(decode_words(entity.subject)),
                    .message_id = address_in(entity.header, "message-id"),
                    .in_reply_to = printable(decode_text(entity.in_reply_to)),
                    .references = printable(decode_text(entity.references)),
                    .date = parse_mail_time(find_field(entity.header, "date").value_or("")),
                    .arrived = arrival_in(raw, entity),
                    .texts = std::move(bodies.all),
                    .own_text = std::move(bodies.plain),
                    .own_alternative = std::move(bodies.html),
                    .reaction = std::move(bodies.reaction)};
    if (message.own_text.empty()) std::swap(message.own_text, message.own_alternative);
    if (auto bounce = bounce_in(message, entity, bodies.enclosures)) {
        message.bounce = std::move(bounce->reason);
        message.bounce_may_pass = bounce->cause == Cause::sender || bounce->cause == Cause::passing;
        message.bounced_recipient = std::move(bounce->recipient);
    }
    message.automatic = message.bounce || is_automatic(message, entity);
    message.may_be_automatic = message.reaction || may_be_automatic(message, entity);
    if (message.bounce && !bodies.enclosures.header.empty()) {
        message.texts.insert(message.texts.begin(), std::move(bodies.enclosures.header));
    }
    return message;
}

}  // namespace ldb::mail
