#include "mail/imap/large_message.h"

#include "base/format.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/mime.h"

namespace ldb::mail {
namespace {

// A message of more parts is fetched whole, since the command that names them all would be refused.
constexpr std::size_t kMostPartsFetchedApart = 100;
constexpr std::size_t kSampleOfPart = 1024;
constexpr std::string_view kHeaderSection = ".HEADER";

struct Leaf {
    // Such as "2.1", or "3.HEADER" for the header of an enclosed multipart, which a bounce needs.
    std::string section;
    bool is_enclosed = false;
};

// In a BODYSTRUCTURE, a multipart starts with its parts, and anything else with its type.
bool is_multipart(const ImapValue& body) {
    return !body.items.empty() && body.items.front().is_list;
}

const ImapValue* forwarded_multipart(const ImapValue& body) {
    constexpr std::size_t kEnclosedBody = 8;
    if (body.items.size() <= kEnclosedBody ||
        !equals_any_case(body.items.front().text, "message")) {
        return nullptr;
    }
    return is_multipart(body.items[kEnclosedBody]) ? &body.items[kEnclosedBody] : nullptr;
}

void list_leaves(const ImapValue& multipart, const std::string& prefix, bool is_enclosed,
                 std::vector<Leaf>& leaves) {
    for (std::size_t at = 0; at < multipart.items.size() && multipart.items[at].is_list; ++at) {
        const ImapValue& part = multipart.items[at];
        const std::string section = prefix + std::to_string(at + 1);
        if (is_multipart(part)) {
            list_leaves(part, section + '.', is_enclosed, leaves);
        } else if (const ImapValue* forwarded = forwarded_multipart(part)) {
            leaves.push_back({section + std::string{kHeaderSection}, true});
            list_leaves(*forwarded, section + '.', true, leaves);
        } else {
            leaves.push_back({section, is_enclosed});
        }
    }
}

// A server may answer in several responses, and add others about flags.
Result<Fetched> fetch_items(ImapSession& session, std::uint32_t uid, const std::string& items) {
    auto responses = session.fetch(fmt::format("UID FETCH {} (UID {})", uid, items));
    if (!responses) return responses.error();
    Fetched whole;
    for (Fetched& response : *responses) {
        if (response.uid != uid) continue;
        whole.sections.merge(response.sections);
        if (response.structure.is_list) whole.structure = std::move(response.structure);
    }
    return whole;
}

Result<std::string> fetch_section(ImapSession& session, std::uint32_t uid,
                                  const std::string& section, std::size_t most) {
    auto fetched = fetch_items(session, uid, fmt::format("BODY.PEEK[{}]<0.{}>", section, most));
    if (!fetched) return fetched.error();
    if (!fetched->sections.contains(section)) return Error{"the server sent no data"};
    return std::move(fetched->sections[section]);
}

// The leaves become the parts of the outermost multipart.
Result<std::string> fetch_by_parts(ImapSession& session, std::uint32_t uid, const Entity& outermost,
                                   const std::vector<Leaf>& leaves) {
    std::vector<std::string> items;
    items.reserve(leaves.size());
    for (const Leaf& leaf : leaves) {
        items.push_back(leaf.section.ends_with(kHeaderSection)
                            ? fmt::format("BODY.PEEK[{}]", leaf.section)
                            : fmt::format("BODY.PEEK[{0}.MIME] BODY.PEEK[{0}]<0.{1}>", leaf.section,
                                          kSampleOfPart));
    }
    auto samples = fetch_items(session, uid, join(items, " "));
    if (!samples) return samples.error();
    const std::string delimiter = "\r\n--" + parameter(outermost.content_type, "boundary");
    std::string message{outermost.header};
    for (const auto& [section, is_enclosed] : leaves) {
        if (!samples->sections.contains(section)) return Error{"the server left out a part"};
        const std::string& header = samples->sections[section + ".MIME"];
        Result<std::string> body = samples->sections[section];
        if (message.size() > kMostScanned || !may_hold_text(split_part(header + *body))) continue;
        if (body->size() >= kSampleOfPart && !section.ends_with(kHeaderSection)) {
            body = fetch_section(session, uid, section, kMostScanned + 1 - message.size());
        }
        if (!body) return body.error();
        message +=
            fmt::format("{}\r\n{}{}{}", delimiter,
                        is_enclosed ? "Content-Type: message/rfc822\r\n\r\n" : "", header, *body);
    }
    return message + delimiter + "--\r\n";
}

}  // namespace

Result<std::string> fetch_text_of(ImapSession& session, std::uint32_t uid, std::string_view start) {
    const Entity outermost = split_message(start);
    if (!may_hold_text(outermost)) return std::string{start};
    if (!parameter(outermost.content_type, "boundary").empty()) {
        const auto described = fetch_items(session, uid, "BODYSTRUCTURE");
        std::vector<Leaf> leaves;
        if (described) list_leaves(described->structure, "", false, leaves);
        if (!leaves.empty() && leaves.size() <= kMostPartsFetchedApart) {
            if (auto message = fetch_by_parts(session, uid, outermost, leaves)) return message;
        }
    }
    return fetch_section(session, uid, "", kMostScanned + 1);
}

}  // namespace ldb::mail
