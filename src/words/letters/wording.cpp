#include "words/letters/wording.h"

#include "app/outbox/guest_tokens.h"
#include "base/format.h"
#include "protocol/armor.h"

namespace ldb::words {

std::string code_with(const std::string& token) {
    return fmt::format("[{} {}]", app::kTokenWord, token);
}

Wording wording_of(const app::Client& client, render::GuestPage page, const std::string& text,
                   const std::string& token) {
    constexpr std::size_t kSerialDigits = 6;
    page.serial = protocol::Hash{"serial"}
                      .add_bytes(text)
                      .add_bytes(std::to_string(client.now()))
                      .as<protocol::Id>()
                      .hex()
                      .substr(0, kSerialDigits);
    auto [html, pictures] = render::render_html(page);
    Wording wording{page.subject, protocol::without_markers(text), std::move(html), token,
                    std::move(pictures)};
    if (page.review) wording.files = {page.review->record};
    return wording;
}

}  // namespace ldb::words
