#include "mail/message/refusal.h"

#include <algorithm>

#include "base/text.h"

namespace ldb::mail {
namespace {

// Such as "550".
bool is_reply_code(std::string_view number) {
    return number.size() == 3 && parse_int(number, 420, 559);
}

// Such as "5.1.1" (RFC 3463), and not a date or a machine's address.
bool is_enhanced_code(std::string_view number) {
    const auto parts = split(number, '.');
    return parts.size() == 3 && is_one_of(parts[0], {"4", "5"}) && parts[1].size() == 1 &&
           parse_int(parts[2], 0, 999);
}

class Refusal {
public:
    explicit Refusal(std::string_view text) {
        constexpr std::size_t kMostRead = 4000;
        for (const std::string_view word : split_words(text.substr(0, kMostRead))) {
            // An address or a link may hold any word.
            if (contains_any(word, {"@", "://"})) continue;
            words_ += ' ' + lower(word);
            for (const std::string_view piece : split(word, '-')) note_code(piece);
        }
    }

    [[nodiscard]] bool blames_sender() const {
        return reply_code_.starts_with("53") ||
               is_one_of(enhanced_code_, {"5.1.7", "5.1.8", "5.4.5"}) ||
               says({"authenticat", "relay access denied", "relaying denied", "client host",
                     "helo command", "sender address", "sender rejected", "sender verif",
                     "submissionquota", "outboundspam", "sendasdenied", "sending quota",
                     "sending limit", "sending activity", "rate limit", "too many messages"});
    }

    // Gmail has the code of a closed mailbox for one that gets too much.
    [[nodiscard]] bool is_for_now() const {
        return (enhanced_code_.empty() ? reply_code_ : enhanced_code_).starts_with('4') ||
               enhanced_code_ == "5.2.2" ||
               says({"quota", "mailbox full", " is full", "at a rate", "too quickly"});
    }

    [[nodiscard]] bool has_code_of_address() const {
        return is_one_of(enhanced_code_, {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"});
    }

    [[nodiscard]] bool blames_policy_or_server() const {
        return starts_with_any(enhanced_code_, {"5.3.", "5.4.6", "5.4.7", "5.6.", "5.7."}) ||
               says({"spam",           "policy",     "policies", "blocked",    "blacklist",
                     "blocklist",      "block list", " listed",  "banned",     "reputation",
                     "abuse",          "virus",      "dmarc",    "dkim",       " spf",
                     "try again",      "try later",  "temporar", "retry time", "queue too long",
                     "message expired"});
    }

    [[nodiscard]] bool has_words_of_address() const {
        return says({"user unknown",          "unknown user",       "no such user",
                     "user not found",        "unknown recipient",  "recipient unknown",
                     "no such recipient",     "invalid recipient",  "recipient not found",
                     "no such mailbox",       "no mailbox",         "mailbox unavailable",
                     "mailbox not found",     "mailbox disabled",   "mailbox is disabled",
                     "user doesn't have",     "no such domain",     "domain not found",
                     "domain name not found", "unrouteable address"});
    }

    // No more than "550 No", with no hint of another cause.
    [[nodiscard]] bool is_bare() const {
        return is_one_of(reply_code_, {"550", "551", "553"}) && enhanced_code_.empty() &&
               !says({"sender",        "sending",  " send ", " from",    "relay",
                      " auth",         "login",    "log in", "denied",   "not allowed",
                      "not permitted", "prohibit", "limit",  "too many", "exceed",
                      "suspend",       " your ",   " you ",  " ip ",     "dns",
                      "helo",          "tls",      "rbl"});
    }

private:
    [[nodiscard]] bool says(Phrases phrases) const { return contains_any(words_, phrases); }

    // The first of each kind counts. "5.0.0" says nothing.
    void note_code(std::string_view piece) {
        while (!piece.empty() && !is_alphanumeric(piece.front())) piece.remove_prefix(1);
        while (!piece.empty() && !is_alphanumeric(piece.back())) piece.remove_suffix(1);
        if (reply_code_.empty() && is_reply_code(piece)) reply_code_ = piece;
        if (enhanced_code_.empty() && is_enhanced_code(piece) && piece != "5.0.0") {
            enhanced_code_ = piece;
        }
    }

    std::string words_;
    std::string reply_code_;
    std::string enhanced_code_;
};

}  // namespace

Cause cause_of(std::string_view words, Refused refused) {
    const Refusal refusal{words};
    // Many servers put off until the recipient, or the whole mail, their complaint of the sender.
    if (refusal.blames_sender()) return Cause::sender;
    if (refusal.is_for_now()) return Cause::passing;
    if (refusal.has_code_of_address()) return Cause::address;
    if (refusal.blames_policy_or_server()) return Cause::passing;
    if (refusal.has_words_of_address()) return Cause::address;
    return refused == Refused::recipient && refusal.is_bare() ? Cause::address : Cause::unknown;
}

}  // namespace ldb::mail
