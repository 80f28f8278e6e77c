#include "mail/server/switches.h"

#include "base/text.h"

namespace ldb::mail {

bool is_imap_switched_off(std::string_view answer) {
    return contains(lower(answer), "authenticated but not connected");
}

bool is_smtp_switched_off(std::string_view reply) {
    return contains_any(reply, {" 5.7.139 ", "-5.7.139 "});
}

}  // namespace ldb::mail
