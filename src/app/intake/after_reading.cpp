#include "app/intake/after_reading.h"

#include "app/club/event_work.h"
#include "app/play/engine_turns.h"
#include "app/table/mail_read.h"
#include "app/time/clocks.h"
#include "app/time/timers.h"

namespace ldb::app {

void follow_reading(Client& client, protocol::Time began, Opened opened) {
    play_for_user(client);
    opened == Opened::every_mailbox ? note_mail_read(client, began) : note_mailbox_missing(client);
    run_clocks(client);
    // A reminder would be rude if the answer is sitting in a mailbox that we could not open.
    if (opened == Opened::every_mailbox) run_timers(client);
    // Sending tries again, and says what is wrong.
    std::ignore = run_events(client, Mailbox::read);
}

}  // namespace ldb::app
