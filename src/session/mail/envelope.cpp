#include "session/mail/envelope.h"

#include <algorithm>

#include "app/outbox/guest_tokens.h"
#include "app/outbox/returns.h"
#include "base/format.h"
#include "base/text.h"
#include "session/mail/review.h"
#include "words/letters/letter.h"

namespace ldb::session {
namespace {

std::string digits_of(const protocol::Hash& hash) {
    return hash.as<protocol::Id>().hex().substr(0, app::kMailIdDigits);
}

// The same at every try, so that a mail that goes twice can be seen to be one.
std::string id_for(const app::Client& client, std::span<const store::Letter> letters,
                   const words::Wording& wording) {
    protocol::Hash hash{"mail"};
    hash.add(client.me.key());
    for (const store::Letter& letter : letters) {
        // A club's letter may be tried by more than one computer.
        hash.add_bytes(letter.sharing != store::Sharing::none
                           ? letter.key
                           : fmt::format("{} {} {}{}", letter.id, letter.created,
                                         letter.details.bytes, letter.packets.bytes));
    }
    if (wording.token.empty()) return digits_of(hash);
    return fmt::format("{}.{}.{}", app::kTokenWord, wording.token, digits_of(hash));
}

std::string thread_for(std::span<const store::Letter> letters, const Address& from,
                       const Address& to) {
    const std::string table = words::table_of_letter(letters.front());
    if (std::ranges::all_of(letters, [&](const store::Letter& letter) {
            return words::table_of_letter(letter) == table;
        })) {
        return table.substr(0, app::kMailIdDigits);
    }
    const std::string one = lower(from.text());
    const std::string other = lower(to.text());
    return digits_of(
        protocol::Hash{"thread"}.add_bytes(std::min(one, other) + ' ' + std::max(one, other)));
}

// As against what a timer or the user's own move has caused.
bool answers_a_mail(const store::Letter& letter) {
    namespace purpose = app::purpose;
    const app::Purpose why = app::draft_in(letter).purpose;
    if (const auto* to_guest = std::get_if<purpose::ToGuest>(&why)) {
        return to_guest->occasion != app::Occasion::turn &&
               to_guest->occasion != app::Occasion::reminder;
    }
    if (const auto* to_entrant = std::get_if<purpose::ToEntrant>(&why))
        return to_entrant->occasion != app::EventOccasion::standings;
    return is_one_of(letter.kind,
                     {purpose::Move::kName, purpose::CatchUp::kName, purpose::Farewell::kName});
}

mail::Author author_of(std::span<const store::Letter> letters) {
    if (!std::ranges::all_of(letters, &store::Letter::automatic)) return mail::Author::person;
    return std::ranges::any_of(letters, answers_a_mail) ? mail::Author::program_replying
                                                        : mail::Author::program;
}

}  // namespace

std::optional<mail::Outgoing> make_mail(app::Client& client, std::span<const store::Letter> letters,
                                        const Address& to) {
    auto wording = words::write_mail(client, letters, review_for(client, letters.front()));
    if (!wording) return std::nullopt;
    const auto sender = Address::parse(letters.front().sender);
    const Address& from = sender ? *sender : client.settings.my_address;
    return mail::Outgoing{.from = from,
                          .from_name = client.settings.my_name,
                          .to = to,
                          .subject = wording->subject,
                          .text = wording->text,
                          .html = wording->html,
                          .pictures = wording->pictures,
                          .files = wording->files,
                          .id = id_for(client, letters, *wording),
                          .thread = thread_for(letters, from, to),
                          .reference = wording->token.empty()
                                           ? ""
                                           : fmt::format("{}.{}", app::kTokenWord, wording->token),
                          .date = std::min(letters.back().created, client.now()),
                          .author = author_of(letters),
                          .kind = wording->token.empty() ? "play" : "guest"};
}

}  // namespace ldb::session
