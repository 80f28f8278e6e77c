ldb_part(ldb_settings config/config_lines.cpp config/settings.cpp
    USES ldb_engine ldb_protocol)
ldb_part(ldb_guest_words guest/choices.cpp guest/comment.cpp guest/doubts.cpp guest/line.cpp
    guest/link.cpp guest/meaning.cpp guest/roll_wish.cpp guest/spoken_play.cpp guest/typing.cpp
    guest/words.cpp
    USES ldb_game_words)

ldb_library(ldb_app GLUE
    club/bulletins.cpp club/correcting.cpp club/directing.cpp club/entrant_replies.cpp
    club/entries.cpp club/event.cpp club/event_tables.cpp club/event_work.cpp club/evidence.cpp
    club/fold.cpp club/founding.cpp club/holidays.cpp club/late_answers.cpp club/member_commands.cpp
    club/members.cpp club/membership.cpp club/minutes.cpp club/naming.cpp club/news.cpp
    club/open_tables.cpp club/order.cpp club/ratings.cpp club/records.cpp club/refereeing.cpp
    club/to_entrants.cpp club/upgrades.cpp club/views.cpp club/wishes.cpp
    folder/copy.cpp folder/copying.cpp folder/inbox.cpp
    guest/conversation.cpp guest/held_replies.cpp guest/plain_answer.cpp guest/rematch_wish.cpp
    guest/repeats.cpp guest/reply.cpp guest/waiting_turns.cpp
    home/audit.cpp home/doctor.cpp home/filing.cpp home/game_file.cpp home/locks.cpp
    home/mail_account.cpp home/password.cpp home/people_file.cpp home/reading.cpp home/workspace.cpp
    intake/after_reading.cpp intake/archive.cpp intake/bounces.cpp intake/club_copies.cpp
    intake/club_requests.cpp intake/from_folder.cpp intake/intake.cpp intake/reconstruct.cpp
    intake/replies.cpp intake/wrong_clock.cpp
    notices/journal.cpp notices/troubles.cpp
    outbox/guest_tokens.cpp outbox/queue.cpp outbox/returns.cpp outbox/tickets.cpp
    outbox/to_director.cpp outbox/to_guest.cpp outbox/to_opponent.cpp
    pairing_by_hand/ledger.cpp pairing_by_hand/proposals.cpp pairing_by_hand/results.cpp
    play/acceptance.cpp play/actions.cpp play/announcements.cpp play/autoplay.cpp play/catch_up.cpp
    play/commands.cpp play/conclude.cpp play/engine_turns.cpp play/invitations.cpp play/phone.cpp
    play/practice.cpp play/rematch.cpp play/set_position.cpp play/time_commands.cpp play/trust.cpp
    table/client.cpp table/ending.cpp table/guests.cpp table/history.cpp table/listing.cpp
    table/mail_read.cpp table/pairing.cpp table/people.cpp table/rate_limits.cpp table/schedule.cpp
    table/shortcuts.cpp table/signing.cpp table/table.cpp table/timing.cpp table/turn.cpp
    table/waits.cpp
    time/clocks.cpp time/holiday.cpp time/timers.cpp
    USES ldb_engine ldb_game_words ldb_mail ldb_store
    HIDES ldb_guest_words ldb_render_text ldb_settings)
