#include "protocol/body.h"

namespace ldb::protocol {
namespace {

template <class... Kinds>
bool is_one_of(const Content& content) {
    return (std::holds_alternative<Kinds>(content) || ...);
}

}  // namespace

bool is_note(const Content& content) {
    return is_one_of<Chat, NewAddress, Quit, Ask, Answer, Propose, Report>(content);
}

bool is_automatic(const Content& content) {
    return is_one_of<Open, GiveDice>(content);
}

}  // namespace ldb::protocol
