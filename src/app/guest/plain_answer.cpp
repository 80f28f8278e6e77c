#include "app/guest/plain_answer.h"

#include "app/guest/words.h"
#include "app/play/conclude.h"
#include "store/folder.h"

namespace ldb::app {

std::string answer_in(const GuestReply& reply) {
    const GuestWords words = understand(reply.lines);
    if (words.says_stop()) return "decline";
    return reply.may_be_automatic ? words.command : words.as_answer();
}

bool take_plain_answer(Client& client, Table& table, const GuestReply& reply) {
    const std::string& id = table.row.id;
    // Whoever has accepted with ldb can be read in the mailbox like anyone.
    if (reply.is_our_own || table.log.size() > 1 || words_in(reply).empty() ||
        !store::set_shared_mark(client.database, id, "reply " + identify_reply(reply))) {
        return false;
    }
    const bool accepts = answer_in(reply) == "accept" && closure_of(client, table) == Closure::open;
    if (!accepts && reply.may_be_automatic) return false;
    client.tell(notice::AnsweredInWords{mention(table), words_in(reply), accepts});
    if (!accepts) return true;
    store::set_shared_mark(client.database, id, plain_acceptance_mark(id));
    table.has_plain_acceptance = true;
    conclude(client, table, Witness::nobody);
    return true;
}

}  // namespace ldb::app
