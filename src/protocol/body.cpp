#include "protocol/body.h"

namespace ldb::protocol {
namespace {

template <class... Kinds>
bool is_any_of(const Content& content) {
    return (std::holds_alternative<Kinds>(content) || ...);
}

}  // namespace

bool is_note(const Content& content) {
    return is_any_of<Chat, NewAddress, Quit, Ask, Answer, Propose, Report, Bulletin, Request>(
               content) ||
           is_about_time(content) || is_rider(content) || is_any_of<Fate>(content);
}

bool is_rider(const Content& content) {
    return is_any_of<Cover, MatchScore>(content);
}

bool is_about_time(const Content& content) {
    return is_any_of<Away, Extend, FinalNotice, Claim, Withdraw>(content);
}

bool is_automatic(const Content& content) {
    return is_any_of<Open, GiveDice>(content);
}

}  // namespace ldb::protocol
