#include "app/guest/plain_answer.h"

#include "app/guest/words.h"
#include "app/memory/marks.h"
#include "app/play/conclude.h"
#include "app/table/ending.h"

namespace ldb::app {

Answer answer_in(const GuestReply& reply) {
    const GuestWords& words = reply.words;
    if (words.says_stop()) return Answer::decline;
    return reply.may_be_automatic && !words.parsed ? Answer::none : words.answer;
}

Effect take_plain_answer(Client& client, Table& table, const GuestReply& reply) {
    const std::string& id = table.row.id;
    const bool accepts =
        answer_in(reply) == Answer::accept && closure_of(client, table) == Closure::open;
    if (!accepts) return Effect::none;
    client.tell(notice::AnsweredInWords{mention(table), reply.words.as_written, true});
    store::set_mark(client.database, id, marks::accepted_in_words(id));
    table.has_plain_acceptance = true;
    conclude(client, table, SeenBy::nobody);
    return Effect::acted;
}

}  // namespace ldb::app
