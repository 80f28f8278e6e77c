#include "mail/message/reaction.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "base/printable.h"
#include "base/text.h"
#include "mail/message/html.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

constexpr std::size_t kLongestReaction = 256;

// Outlook's names for its pictures. "0" takes a reaction back.
std::optional<std::string> outlooks_emoji(std::string_view name) {
    using Named = std::pair<std::string_view, const char*>;
    for (const auto& [known, emoji] :
         {Named{"like", "👍"}, Named{"heart", "❤"}, Named{"celebrate", "🎉"}, Named{"laugh", "😆"},
          Named{"surprised", "😲"}, Named{"sad", "😢"}, Named{"0", ""}}) {
        if (name == known) return emoji;
    }
    return std::nullopt;
}

std::string gmails_emoji(std::string_view text) {
    const auto fields = nlohmann::json::parse(text.substr(0, kLongestReaction), nullptr, false);
    const auto emoji = fields.find("emoji");
    return emoji != fields.end() && emoji->is_string() ? printable(emoji->get<std::string>()) : "";
}

bool has_quotation(std::string_view text) {
    return contains(text, kOutlookRule) || text.starts_with('>') || contains(text, "\n>");
}

// Outlook has no field or part for it, but puts a picture from its own server above the quotation.
std::optional<std::string> outlooks_picture(const Part& part, std::string_view text) {
    constexpr std::string_view kFolder = ".office.net/assets/reaction/";
    const std::size_t at = text.find(kFolder);
    if (at == kNowhere) return std::nullopt;
    const std::string_view above = text.substr(0, at);
    if (has_quotation(part.kind == Part::Kind::html ? html_to_text(above) : std::string{above}))
        return std::nullopt;
    const std::string_view file = text.substr(at + kFolder.size(), kLongestReaction);
    return outlooks_emoji(file.substr(0, file.find('.'))).value_or("");
}

// In plain text the picture is its name: "[like] Ann Lee reacted to your message:".
std::optional<std::string> outlooks_tag(std::string_view text) {
    constexpr int kLinesTried = 12;
    for (int count = 0; count < kLinesTried && !text.empty(); ++count) {
        const std::string_view line = trim(take_line(text));
        if (has_quotation(line)) break;
        const std::size_t end = line.find(']');
        if (!line.starts_with('[') || end == kNowhere) continue;
        if (auto emoji = outlooks_emoji(line.substr(1, end - 1))) return emoji;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> reaction_in(const Part& part, std::string_view text) {
    if (part.place != Part::Place::outermost) return std::nullopt;
    if (equals_any_case(main_value(part.entity.content_type),
                        "text/vnd.google.email-reaction+json"))
        return gmails_emoji(text);
    // RFC 9078.
    const auto disposition = find_field(part.entity.header, "content-disposition");
    if (equals_any_case(main_value(disposition.value_or("")), "reaction")) {
        text = trim(text);
        return printable(first_bytes(take_line(text), kLongestReaction));
    }
    if (auto emoji = outlooks_picture(part, text)) return emoji;
    return part.kind == Part::Kind::plain ? outlooks_tag(text) : std::nullopt;
}

}  // namespace ldb::mail
