#include "mail/message/mime.h"

#include <algorithm>
#include <optional>

#include "base/charset.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/search.h"
#include "mail/message/tnef.h"

namespace ldb::mail {
namespace {

// "--boundary", or empty for anything but a multipart.
std::string delimiter_of(const Entity& entity) {
    if (!starts_with_any_case(entity.content_type, "multipart/")) return {};
    const std::string boundary = parameter(entity.content_type, "boundary");
    return boundary.empty() ? "" : "--" + boundary;
}

struct Cut {
    std::string_view before;
    std::string_view after;
    bool is_last = false;
};

std::optional<Cut> cut_at_boundary(std::string_view text, std::string_view delimiter) {
    // Searching for the dashes alone keeps a very long boundary from costing more than a short one.
    for (std::size_t at = text.starts_with("--") ? 0 : find_line(text, "--"); at != kNowhere;
         at = find_line(text, "--", at)) {
        Cut cut{.before = text.substr(0, at), .after = text.substr(at)};
        const std::string_view line = take_line(cut.after);
        if (!line.starts_with(delimiter)) continue;
        const std::string_view ending = trim(line.substr(delimiter.size()));
        cut.is_last = ending == "--";
        if (!ending.empty() && !cut.is_last) continue;
        if (cut.before.ends_with('\n')) cut.before.remove_suffix(1);
        if (cut.before.ends_with('\r')) cut.before.remove_suffix(1);
        return cut;
    }
    return std::nullopt;
}

enum class Content { message, text, tnef, binary };

// Mail programs call a file "application/octet-stream" whenever they do not know its ending.
Content guess_content(const Entity& entity) {
    constexpr std::size_t kSample = 512;
    std::string buffer;
    const std::string_view start = decode(entity.body.substr(0, kSample), entity.encoding, buffer);
    if (is_tnef(start)) return Content::tnef;
    if (is_utf16(start)) return Content::text;
    const auto is_control = [](unsigned char c) {
        return c < ' ' && !is_space(static_cast<char>(c));
    };
    if (start.starts_with("%PDF") || std::ranges::any_of(start, is_control)) return Content::binary;
    return split_message(start).header.empty() ? Content::text : Content::message;
}

Content content_of(const Entity& entity, std::string_view type) {
    const auto is = [&](std::string_view name) { return equals_any_case(type, name); };
    if (is("message/rfc822") || is("message/global")) return Content::message;
    if (is("application/ms-tnef") || is("application/vnd.ms-tnef")) return Content::tnef;
    if (starts_with_any_case(type, "application/")) {
        const bool is_vague = is("application/octet-stream") || is("application/mbox") ||
                              is("application/unknown") ||
                              starts_with_any_case(type, "application/x-");
        return is_vague ? guess_content(entity) : Content::binary;
    }
    const bool is_text = starts_with_any_case(type, "text/") || !contains(type, "/") ||
                         starts_with_any_case(type, "message/") ||
                         starts_with_any_case(type, "multipart/");
    return is_text ? Content::text : Content::binary;
}

Part::Kind kind_of_text(std::string_view type) {
    using enum Part::Kind;
    if (equals_any_case(type, "text/plain") || !contains(type, "/")) return plain;
    if (equals_any_case(type, "text/html")) return html;
    if (starts_with_any_case(type, "multipart/")) return plain;
    if (lower(type).ends_with("-headers")) return header;
    return lower(type).ends_with("delivery-status") ? delivery_status : other_text;
}

class Walk {
public:
    explicit Walk(const std::function<void(const Part&)>& visit) : visit_{visit} {}

    Status enter(const Entity& entity, Part::Place place, int depth) {
        if (depth > kDeepestNesting) {
            return Error{fmt::format("its parts are nested more than {} deep", kDeepestNesting)};
        }
        if (++parts_ > kMostParts) return Error{fmt::format("it has over {} parts", kMostParts)};
        if (const std::string delimiter = delimiter_of(entity); !delimiter.empty()) {
            if (const auto first = cut_at_boundary(entity.body, delimiter)) {
                return enter_parts(entity, *first, delimiter, place, depth + 1);
            }
        }
        const std::string_view type = main_value(entity.content_type);
        switch (content_of(entity, type)) {
            case Content::message: return enter_message(entity, depth + 1);
            case Content::text: visit_({entity, kind_of_text(type), place}); break;
            case Content::tnef: enter_tnef(entity, place); break;
            case Content::binary: visit_({entity, Part::Kind::binary, place}); break;
        }
        return {};
    }

private:
    void enter_tnef(const Entity& wrapper, Part::Place place) {
        std::string buffer;
        // Compressed bodies could otherwise come to many times the size of the message.
        const auto body = copied_ > kMostScanned
                              ? std::nullopt
                              : body_of_tnef(decode(wrapper.body, wrapper.encoding, buffer));
        if (!body) return visit_({wrapper, Part::Kind::binary, place});
        copied_ += kLongestTnefBody;
        Entity entity{.body = body->text};
        entity.content_type = "text/plain; charset=utf-8";
        visit_({entity, body->is_html ? Part::Kind::html : Part::Kind::plain, place});
    }

    Status enter_message(const Entity& wrapper, int depth) {
        std::string buffer;
        const std::string_view raw = decode(wrapper.body, wrapper.encoding, buffer);
        // Each level of encoded messages holds a copy of all that is inside it.
        copied_ += buffer.size();
        if (copied_ > kLargestMessage) {
            return Error{fmt::format("the messages inside it come to more than {} MB",
                                     kLargestMessage / kMegabyte)};
        }
        const Entity message = split_message(raw);
        visit_({Entity{.body = message.header}, Part::Kind::header, Part::Place::enclosed});
        return enter(message, Part::Place::enclosed, depth);
    }

    Status enter_parts(const Entity& multipart, Cut cut, std::string_view delimiter,
                       Part::Place place, int depth) {
        const bool is_digest = starts_with_any_case(multipart.content_type, "multipart/digest");
        while (!cut.is_last) {
            cut = cut_at_boundary(cut.after, delimiter)
                      .value_or(Cut{.before = cut.after, .is_last = true});
            Entity part = split_part(cut.before);
            if (is_digest && part.content_type.empty()) part.content_type = "message/rfc822";
            if (Status entered = enter(part, place, depth); !entered) return entered;
        }
        if (!trim(cut.after).empty()) {
            visit_({Entity{.body = cut.after}, Part::Kind::plain, Part::Place::stray});
        }
        return {};
    }

    const std::function<void(const Part&)>& visit_;
    int parts_ = 0;
    std::size_t copied_ = 0;
};

}  // namespace

Status walk_parts(const Entity& message, const std::function<void(const Part&)>& visit) {
    return Walk{visit}.enter(message, Part::Place::outermost, 0);
}

bool may_hold_text(const Entity& part) {
    return content_of(part, main_value(part.content_type)) != Content::binary;
}

std::string_view after_parts(const Entity& entity) {
    const std::string delimiter = delimiter_of(entity);
    if (delimiter.empty()) return entity.body;
    auto cut = cut_at_boundary(entity.body, delimiter);
    while (cut && !cut->is_last) cut = cut_at_boundary(cut->after, delimiter);
    return cut ? cut->after : entity.body.substr(entity.body.size());
}

bool ends_with_last_boundary(const Entity& entity) {
    const std::string delimiter = delimiter_of(entity);
    return !delimiter.empty() && trim(entity.body).ends_with('\n' + delimiter + "--");
}

std::string in_utf8(const Part& part, std::string_view bytes) {
    const std::string charset = parameter(part.entity.content_type, "charset");
    // A program that converts a saved message leaves its label as it was.
    const bool is_mislabelled =
        starts_with_any_case(charset, "utf-16") && bytes.find('\0') == kNowhere;
    return is_mislabelled ? decode_text(bytes) : decode_text(bytes, charset);
}

}  // namespace ldb::mail
