#include "render/pages/board_svg.h"

#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"
#include "rules/ids.h"

namespace ldb::render {
namespace {

// `more` lies under the board, and may reach that much below it.
std::string framed(const Scene& scene, const std::string& description, int below,
                   const std::string& more) {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" role="img" text-anchor="middle" font-family="system-ui,sans-serif" font-weight="600"><title>{}</title>{}{}</svg>)",
        scene.width, scene.height + below, escaped_html(description), more, svg_elements(scene));
}

constexpr std::string_view kGeneratorComment = "<!-- Generator: ldb -->\n";

}  // namespace

std::string board_svg(const Diagram& diagram) {
    return framed(board_scene(diagram), diagram.description, 0, "");
}

std::string position_svg(const rules::Position& given) {
    constexpr int kCaption = 36;
    const rules::Position position = with_first(given, given.turn);
    std::string caption = fmt::format("Red {}. Pips {}-{}.",
                                      position.doubled ? "doubles"
                                      : position.dice  ? "to play " + position.dice->spoken()
                                                       : "on roll",
                                      position.board.mine.pips(), position.board.theirs.pips());
    if (position.rules.match_length > 0) {
        caption += fmt::format(" Score {}-{} to {}{}.", position.score.first, position.score.second,
                               position.rules.match_length,
                               position.crawford == rules::Crawford::during ? ", Crawford" : "");
    }
    const Scene scene = board_scene({position});
    const std::string beneath = fmt::format(
        R"(<rect y="{}" width="{}" height="{}" rx="10" fill="#{:06x}"/><text x="{}" y="{}" font-size="18" fill="#{:06x}">{}</text>)",
        scene.height - kCaption, scene.width, 2 * kCaption, kFelt, scene.width / 2,
        scene.height + 2 * kCaption / 3, kIvory, escaped_html(caption));
    return std::string{kGeneratorComment} +
           framed(scene, caption + ' ' + rules::xgid(position), kCaption, beneath) + '\n';
}

bool is_position_svg(std::string_view text) {
    if (text.starts_with(kGeneratorComment)) return true;
    // Version 2 named no generator.
    return text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )") &&
           contains(text, R"(font-family="system-ui,sans-serif" font-weight="600"><title>Red )") &&
           contains(text, " XGID=");
}

}  // namespace ldb::render
