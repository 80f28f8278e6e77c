#include "store/migrations.h"

#include <array>

namespace ldb::store {
namespace {

constexpr const char* kToFormat1 = R"(
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;
INSERT INTO facts VALUES ('lineage', randomblob(16));

CREATE TABLE people (
    id INTEGER PRIMARY KEY, alias TEXT NOT NULL, name TEXT NOT NULL, address TEXT NOT NULL,
    my_address TEXT NOT NULL, key TEXT NOT NULL, new_address TEXT NOT NULL,
    moved_at INTEGER NOT NULL, my_move BLOB NOT NULL
) STRICT;
CREATE INDEX people_by_key ON people (key);
CREATE INDEX people_by_alias ON people (alias COLLATE NOCASE);

CREATE TABLE tables (
    id TEXT PRIMARY KEY, opponent INTEGER NOT NULL, side INTEGER NOT NULL,
    person INTEGER NOT NULL, my_address TEXT NOT NULL, title TEXT NOT NULL, level INTEGER NOT NULL,
    created INTEGER NOT NULL, rolled INTEGER NOT NULL, wants_last INTEGER NOT NULL,
    disputed INTEGER NOT NULL, wake_at INTEGER NOT NULL, reminders INTEGER NOT NULL,
    answers_since INTEGER NOT NULL, answers INTEGER NOT NULL, reported INTEGER NOT NULL,
    audited INTEGER NOT NULL, guest_told INTEGER NOT NULL, guest_autoroll INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tables_by_wake ON tables (wake_at) WHERE wake_at > 0;
CREATE INDEX tables_by_title ON tables (title COLLATE NOCASE) WHERE title != '';

CREATE TABLE packets (
    serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, table_id TEXT NOT NULL,
    standing INTEGER NOT NULL, seq INTEGER NOT NULL, bytes BLOB NOT NULL
) STRICT;
CREATE INDEX packets_by_table ON packets (table_id, standing, seq);

CREATE TABLE summaries (
    id TEXT PRIMARY KEY, person INTEGER NOT NULL, label TEXT NOT NULL, waiting INTEGER NOT NULL,
    unseen INTEGER NOT NULL, changed INTEGER NOT NULL, status TEXT NOT NULL, verbs TEXT NOT NULL,
    dice TEXT NOT NULL, position TEXT NOT NULL, cube INTEGER NOT NULL, my_score INTEGER NOT NULL,
    their_score INTEGER NOT NULL, match_length INTEGER NOT NULL, opponent INTEGER NOT NULL,
    guest_verbs TEXT NOT NULL, guest_dice TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX summaries_by_person ON summaries (person, waiting);

CREATE TABLE tallies (
    id TEXT NOT NULL, won INTEGER NOT NULL, points INTEGER NOT NULL, games INTEGER NOT NULL,
    gammons INTEGER NOT NULL, backgammons INTEGER NOT NULL, matches INTEGER NOT NULL,
    person INTEGER NOT NULL, PRIMARY KEY (id, won)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT, table_id TEXT NOT NULL, person INTEGER NOT NULL,
    recipient TEXT NOT NULL, sender TEXT NOT NULL, subject TEXT NOT NULL, text TEXT NOT NULL,
    html TEXT NOT NULL, automatic INTEGER NOT NULL, created INTEGER NOT NULL,
    attempts INTEGER NOT NULL, next_try INTEGER NOT NULL
) STRICT;

CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind INTEGER NOT NULL, text TEXT NOT NULL
) STRICT;
CREATE TABLE marks (mark TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE annotations (
    table_id TEXT NOT NULL, game INTEGER NOT NULL, move INTEGER NOT NULL,
    private INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (table_id, game, move, private)
) STRICT, WITHOUT ROWID;
)";

// Format 1 held finished sentences. Its letters and notices are kept as kinds of their own, and
// the state of a table is read back from its words.
constexpr const char* kToFormat2 = R"(
ALTER TABLE outbox ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN details BLOB NOT NULL DEFAULT x'';
ALTER TABLE outbox ADD COLUMN packets BLOB NOT NULL DEFAULT x'';
ALTER TABLE outbox ADD COLUMN failed_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN failure TEXT NOT NULL DEFAULT '';
UPDATE outbox SET kind = 'worded', details = CAST(
    length(CAST(subject AS BLOB)) || ':' || subject || length(CAST(text AS BLOB)) || ':' || text ||
    length(CAST(html AS BLOB)) || ':' || html AS BLOB);
ALTER TABLE outbox DROP COLUMN subject;
ALTER TABLE outbox DROP COLUMN text;
ALTER TABLE outbox DROP COLUMN html;

ALTER TABLE notices RENAME COLUMN kind TO weight;
ALTER TABLE notices ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE notices ADD COLUMN details BLOB NOT NULL DEFAULT x'';
ALTER TABLE notices ADD COLUMN told INTEGER NOT NULL DEFAULT 0;
UPDATE notices SET
    kind = 'worded', details = CAST(length(CAST(text AS BLOB)) || ':' || text AS BLOB);
ALTER TABLE notices DROP COLUMN text;
CREATE INDEX notices_untold ON notices (id) WHERE told = 0;

ALTER TABLE summaries ADD COLUMN stage INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN offered INTEGER NOT NULL DEFAULT 0;
UPDATE summaries SET
    stage = CASE
        WHEN status = 'your turn' THEN 0
        WHEN status = 'their turn' THEN 1
        WHEN status LIKE 'doubles to %' THEN 2
        WHEN status LIKE 'you doubled to %' THEN 3
        WHEN status LIKE 'offers to resign %' THEN 4
        WHEN status LIKE 'you offered to resign %' THEN 5
        WHEN status = 'waiting for your dice' THEN 6
        WHEN status LIKE 'catching up: %' THEN 7
        WHEN status LIKE 'disputed: %' THEN 8
        WHEN status LIKE 'invites you: %' THEN 9
        WHEN status LIKE 'invited: %' THEN 10
        WHEN status LIKE 'a director proposes: %' THEN 11
        WHEN status = 'ended when its dice ran out' THEN 13
        WHEN status = 'the invitation expired' THEN 14
        WHEN status = 'cannot go on without their earlier key' THEN 15
        WHEN status = 'cannot go on without your earlier key' THEN 16
        WHEN status = 'you left' THEN 17
        WHEN status = 'they left' THEN 18
        WHEN status = 'declined' THEN 19
        WHEN status = 'called off' THEN 20
        ELSE 12 END,
    offered = CASE
        WHEN status LIKE '% to resign a backgammon' THEN 3
        WHEN status LIKE '% to resign a gammon' THEN 2
        WHEN status LIKE '% to resign a %' THEN 1
        ELSE 0 END;
ALTER TABLE summaries DROP COLUMN status;
)";

constexpr const char* kToFormat3 = R"(
ALTER TABLE outbox ADD COLUMN held_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN claim TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN ticket TEXT NOT NULL DEFAULT '';

ALTER TABLE tables ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN balance1 INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN balance2 INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN my_last_deadline INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN clock_due INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN moved_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN abandoned_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN greedy_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN proxy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN proxy_told INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN proxy_autoroll INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN is_event_due INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_for_events ON tables (id) WHERE is_event_due;
UPDATE tables SET
    counted = (SELECT count(*) FROM packets WHERE table_id = tables.id AND standing = 0),
    since = coalesce((SELECT changed FROM summaries WHERE id = tables.id), created);
UPDATE tables SET moved_at = since;
CREATE INDEX tables_by_clock ON tables (clock_due) WHERE clock_due > 0;
CREATE INDEX tables_greedy ON tables (id) WHERE greedy_game > 0;

ALTER TABLE summaries ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN deadline INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN my_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN their_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN away_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN may_end_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE summaries ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 1;
UPDATE summaries SET since = changed;
UPDATE summaries SET may_end_at = changed + 60 * 86400
    WHERE waiting = 1 AND opponent != 1 AND stage != 10;

CREATE TABLE copies (
    table_id TEXT PRIMARY KEY, is_due INTEGER NOT NULL, serial INTEGER NOT NULL, facts BLOB NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_due ON copies (table_id) WHERE is_due = 1;

CREATE TABLE shared_marks (
    mark TEXT PRIMARY KEY, table_id TEXT NOT NULL, is_copied INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_to_copy ON shared_marks (table_id) WHERE is_copied = 0;
INSERT INTO shared_marks SELECT mark, value, 0 FROM marks WHERE mark GLOB 'token *';
INSERT INTO shared_marks
    SELECT mark, substr(mark, 9, 64), 0 FROM marks WHERE mark GLOB 'stopped *' OR mark GLOB 'forfeit *';
-- These name no table, and any will carry them.
INSERT INTO shared_marks SELECT mark, guests.id, 0
    FROM marks, (SELECT id FROM tables WHERE opponent = 2 LIMIT 1) AS guests WHERE mark GLOB 'reply *';

CREATE TABLE inbox (
    location TEXT NOT NULL, mailbox TEXT NOT NULL, handle BLOB NOT NULL, packets TEXT NOT NULL,
    PRIMARY KEY (location, mailbox, handle)
) STRICT;

CREATE INDEX people_by_address ON people (address COLLATE NOCASE);
CREATE INDEX outbox_by_table ON outbox (table_id);

CREATE TABLE events (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, invitation BLOB NOT NULL, entry TEXT NOT NULL,
    my_number INTEGER NOT NULL, field INTEGER NOT NULL, is_closed INTEGER NOT NULL,
    revision INTEGER NOT NULL, rounds_told INTEGER NOT NULL, heard INTEGER NOT NULL,
    due INTEGER NOT NULL, tries INTEGER NOT NULL
) STRICT;
CREATE TABLE entrants (
    event TEXT NOT NULL, number INTEGER NOT NULL, name TEXT NOT NULL, answer INTEGER NOT NULL,
    seed INTEGER NOT NULL, rating INTEGER NOT NULL, key TEXT NOT NULL, address TEXT NOT NULL,
    revision INTEGER NOT NULL, person INTEGER NOT NULL, entry TEXT NOT NULL,
    is_guest INTEGER NOT NULL, told INTEGER NOT NULL, last_bulletin TEXT NOT NULL,
    heard INTEGER NOT NULL, PRIMARY KEY (event, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_entry ON entrants (entry);
CREATE TABLE pairings (
    id TEXT PRIMARY KEY, event TEXT NOT NULL, round INTEGER NOT NULL, first INTEGER NOT NULL,
    second INTEGER NOT NULL, table_id TEXT NOT NULL, first_score INTEGER NOT NULL,
    second_score INTEGER NOT NULL, winner INTEGER NOT NULL, decision INTEGER NOT NULL,
    decided_at INTEGER NOT NULL, is_rated INTEGER NOT NULL, revision INTEGER NOT NULL,
    began INTEGER NOT NULL, extra_time INTEGER NOT NULL, notice_length INTEGER NOT NULL,
    notice_ends INTEGER NOT NULL, due INTEGER NOT NULL, tries INTEGER NOT NULL,
    asked_at INTEGER NOT NULL, heard_at INTEGER NOT NULL, proof BLOB NOT NULL,
    second_invites INTEGER NOT NULL
) STRICT;
CREATE INDEX pairings_by_event ON pairings (event, revision);
CREATE INDEX pairings_due ON pairings (due) WHERE due > 0;
)";

// A letter that waits is taken to give its reader the turn if it was written at the table's present
// head, or if it is a director's mail to someone under notice.
constexpr const char* kToFormat4 = R"(
CREATE TABLE seats (
    table_id TEXT NOT NULL, side INTEGER NOT NULL, person INTEGER NOT NULL, told INTEGER NOT NULL,
    asking INTEGER NOT NULL, PRIMARY KEY (table_id, side)
) STRICT, WITHOUT ROWID;
INSERT INTO seats SELECT id, 1 - side, person, guest_told, guest_autoroll FROM tables
    WHERE opponent = 2;
INSERT INTO seats SELECT id, side, proxy, proxy_told, proxy_autoroll FROM tables
    WHERE proxy != 0 OR proxy_told != 0 OR proxy_autoroll;
ALTER TABLE tables DROP COLUMN guest_told;
ALTER TABLE tables DROP COLUMN guest_autoroll;
ALTER TABLE tables DROP COLUMN proxy;
ALTER TABLE tables DROP COLUMN proxy_told;
ALTER TABLE tables DROP COLUMN proxy_autoroll;
ALTER TABLE tables ADD COLUMN autoroll INTEGER NOT NULL DEFAULT 0;

DELETE FROM facts WHERE name GLOB 'reads *';
ALTER TABLE pairings ADD COLUMN is_version2 INTEGER NOT NULL DEFAULT 0;
UPDATE pairings SET is_version2 = 1
    WHERE asked_at != 0 OR event IN (SELECT id FROM events WHERE entry != '');

CREATE TABLE held_replies (
    id TEXT PRIMARY KEY, table_id TEXT NOT NULL, side INTEGER NOT NULL, held_at INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;

ALTER TABLE outbox ADD COLUMN turn TEXT NOT NULL DEFAULT '';
ALTER TABLE outbox ADD COLUMN waits_since INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN returns INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET
    turn = coalesce((SELECT id FROM pairings WHERE table_id = tables.id), tables.id) || ' ' ||
        tables.counted,
    waits_since = iif(outbox.kind = 'about time', outbox.created, tables.since)
    FROM tables, packets
    WHERE tables.id = outbox.table_id AND outbox.person != 0
        AND outbox.kind IN ('move', 'to guest', 'about time')
        AND packets.table_id = tables.id AND packets.standing = 0
        AND packets.seq = tables.counted - 1 AND instr(outbox.details, CAST(packets.id AS BLOB));
UPDATE outbox SET
    turn = pairings.id || ' ' || max(pairings.notice_length, 1), waits_since = outbox.created
    FROM entrants, pairings
    WHERE outbox.kind = 'of event' AND entrants.entry = outbox.table_id
        AND pairings.event = entrants.event AND pairings.notice_ends != 0
        AND entrants.number = iif(pairings.notice_length % 2 = pairings.second_invites,
                                  pairings.first, pairings.second);
CREATE INDEX outbox_by_turn ON outbox (turn) WHERE turn != '';

CREATE TABLE sent (
    id INTEGER PRIMARY KEY, table_id TEXT NOT NULL, person INTEGER NOT NULL,
    recipient TEXT NOT NULL, mail TEXT NOT NULL, sent_at INTEGER NOT NULL, turn TEXT NOT NULL,
    waits_since INTEGER NOT NULL, failure TEXT NOT NULL, retry_at INTEGER NOT NULL,
    letter BLOB NOT NULL
) STRICT;
CREATE INDEX sent_returned ON sent (turn) WHERE failure != '';

ALTER TABLE events ADD COLUMN has_fair_places INTEGER NOT NULL DEFAULT 0;
UPDATE events SET has_fair_places = 1 WHERE entry = '' AND rounds_told != 2147483647;

-- From three fields (until, the year's start, and the time taken) to a list of one pause.
UPDATE facts SET value = CAST('26:10:' || (substr(old.text, 4, 10) - taken) || '10:' ||
                              substr(old.text, 4, 10) AS BLOB)
    FROM (SELECT name, CAST(value AS TEXT) AS text,
                 substr(CAST(value AS TEXT), 27 + instr(substr(CAST(value AS TEXT), 27), ':'))
                     AS taken
          FROM facts WHERE name GLOB 'holidays *') AS old
    WHERE facts.name = old.name;

ALTER TABLE outbox RENAME COLUMN claim TO key;

ALTER TABLE facts ADD COLUMN table_id TEXT NOT NULL DEFAULT '';
UPDATE facts SET table_id = substr(name, -64) WHERE name GLOB 'guest wrote *' OR name GLOB 'phoned *';
CREATE INDEX passing_facts ON facts (table_id) WHERE table_id != '';

ALTER TABLE marks ADD COLUMN keeping INTEGER NOT NULL DEFAULT 0;
ALTER TABLE marks ADD COLUMN table_id TEXT NOT NULL DEFAULT '';
ALTER TABLE marks ADD COLUMN is_copied INTEGER NOT NULL DEFAULT 0;
UPDATE marks SET keeping = 2, table_id = shared.table_id, is_copied = shared.is_copied
    FROM shared_marks AS shared WHERE shared.mark = marks.mark;
DROP TABLE shared_marks;
UPDATE marks SET keeping = 1, table_id = coalesce(
        (SELECT table_id FROM packets WHERE id IN (substr(mark, 7, 64), substr(mark, 12))),
        (SELECT table_id FROM outbox WHERE ticket = substr(mark, 9)), '')
    WHERE mark GLOB 'short *' OR mark GLOB 'lost after *' OR mark GLOB 'entered *';
CREATE INDEX marks_of_table ON marks (table_id, is_copied) WHERE keeping = 2;
CREATE INDEX passing_marks ON marks (table_id) WHERE keeping = 1;

CREATE TABLE uses (
    name TEXT NOT NULL, subject TEXT NOT NULL, time INTEGER NOT NULL, until INTEGER NOT NULL,
    count INTEGER NOT NULL
) STRICT;
CREATE INDEX uses_counting ON uses (name, subject, until);
WITH asked AS (SELECT id, answers_since AS time, answers,
                      id IN (SELECT table_id FROM seats WHERE person != 0) AS is_guest
               FROM tables WHERE answers > 0)
INSERT INTO uses
    SELECT 'answers to an ldb', id, time, time + 3600, answers FROM asked WHERE NOT is_guest
    UNION ALL SELECT 'answers to a guest', id, time, time + 3600, (answers - 1) % 10 + 1
        FROM asked WHERE is_guest
    UNION ALL SELECT 'answers in a turn', id, time, time + 365 * 86400, answers
        FROM asked WHERE is_guest;
ALTER TABLE tables DROP COLUMN answers;
ALTER TABLE tables DROP COLUMN answers_since;
-- From a mark "answered ENTRY DAY NUMBER" for each answer.
INSERT INTO uses SELECT 'answers to an entrant', substr(mark, 10, 64), day * 86400, (day + 1) * 86400, 1
    FROM (SELECT mark, CAST(substr(mark, 75) AS INTEGER) AS day FROM marks WHERE mark GLOB 'answered *');
DELETE FROM marks WHERE mark GLOB 'answered *';
-- From "TIME:COUNT TIME:COUNT ", where each time is the end of ten minutes.
WITH RECURSIVE words (rest) AS (
    SELECT CAST(value AS TEXT) FROM facts WHERE name = 'sent mail'
    UNION ALL SELECT substr(rest, instr(rest, ' ') + 1) FROM words WHERE rest GLOB '* ?*')
INSERT INTO uses SELECT 'mail', '', CAST(rest AS INTEGER) - 600, CAST(rest AS INTEGER) + 86400,
    CAST(substr(rest, instr(rest, ':') + 1) AS INTEGER) FROM words;
DELETE FROM facts WHERE name = 'sent mail';

-- From "results TABLE GAME" and "bulletins EVENT".
ALTER TABLE packets ADD COLUMN scope INTEGER NOT NULL DEFAULT 0;
UPDATE packets SET scope = 1, table_id = substr(table_id, 9, 64),
    seq = CAST(substr(table_id, 74) AS INTEGER) WHERE table_id GLOB 'results *';
UPDATE packets SET scope = 2, table_id = substr(table_id, 11) WHERE table_id GLOB 'bulletins *';
CREATE INDEX reported_packets ON packets (serial) WHERE scope = 1;
CREATE INDEX orphans ON packets (serial) WHERE standing = 5;

-- The rows of events become the cache of a log, whose first record will restate them.
CREATE TABLE records (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, is_restatement INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX records_in_order ON records (revision);
INSERT INTO facts SELECT 'restatement due', CAST('yes' AS BLOB), '' FROM events WHERE entry = ''
    LIMIT 1;

-- Entries are looked at so that a director and the members find out who has upgraded.
CREATE TABLE agenda (
    subject INTEGER NOT NULL, id TEXT NOT NULL, due INTEGER NOT NULL, PRIMARY KEY (subject, id)
) STRICT;
CREATE INDEX agenda_by_time ON agenda (due);
INSERT INTO agenda SELECT 0, id, 1 FROM tables
    WHERE is_event_due OR id IN (SELECT entry FROM entrants UNION SELECT entry FROM events);
INSERT INTO agenda SELECT 1, id, due FROM pairings WHERE due > 0;
INSERT INTO agenda SELECT 2, id, iif(entry = '', 1, due) FROM events WHERE entry = '' OR due > 0;
DROP INDEX tables_for_events;
ALTER TABLE tables DROP COLUMN is_event_due;

INSERT INTO facts SELECT 'stamp ' || id, CAST(revision AS BLOB), '' FROM events WHERE entry = '';
ALTER TABLE events RENAME COLUMN due TO standings_due;
ALTER TABLE events ADD COLUMN at_once INTEGER NOT NULL DEFAULT 1;
ALTER TABLE events ADD COLUMN told INTEGER NOT NULL DEFAULT 0;
UPDATE events SET told = revision, standings_due = 0 WHERE entry != '';
UPDATE events SET revision = revision + 1 WHERE entry = '';

ALTER TABLE entrants ADD COLUMN member TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN may_join_late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN returns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN card_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants DROP COLUMN heard;
CREATE INDEX entrants_by_person ON entrants (person);
UPDATE entrants SET stamp = revision, card_revision = revision;
UPDATE entrants SET
    member = CASE
        WHEN number = events.my_number THEN 'director'
        WHEN person = 0 THEN substr(event, 1, 12) || '-' || number
        ELSE (SELECT min(substr(event, 1, 12) || '-' || number) FROM entrants AS same
              WHERE same.person = entrants.person) END,
    key = iif(is_guest, '', key),
    may_join_late = EXISTS (SELECT 1 FROM marks WHERE mark = 'may join ' || event || ' ' || number)
    FROM events WHERE events.id = event AND events.entry = '';
CREATE INDEX entrants_by_member ON entrants (member);

CREATE TABLE members (
    id TEXT PRIMARY KEY, merged_into TEXT NOT NULL, is_forgotten INTEGER NOT NULL,
    has_guessed_name INTEGER NOT NULL, revision INTEGER NOT NULL, name TEXT NOT NULL,
    address TEXT NOT NULL, person INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX merged_members ON members (merged_into) WHERE merged_into != '';
INSERT INTO members SELECT member, '', 0,
        answer = 0 AND EXISTS (SELECT 1 FROM marks WHERE mark = 'unnamed ' || event || ' ' || number),
        max(revision) + 1, name, coalesce((SELECT address FROM people WHERE id = person), ''), person
    FROM entrants WHERE member != '' GROUP BY member;
DELETE FROM marks WHERE mark GLOB 'may join *' OR mark GLOB 'unnamed *';
UPDATE marks SET keeping = 2, table_id = packets.table_id
    FROM packets WHERE mark GLOB 'request *' AND packets.id = substr(mark, 9);
-- Replies to an event's own mail, which a rebuilt club must not obey again.
UPDATE marks SET keeping = 2, table_id = (SELECT max(entry) FROM entrants)
    WHERE keeping = 0 AND mark GLOB 'reply *' AND (SELECT max(entry) FROM entrants) != '';
-- From a list of one pause.
INSERT INTO marks SELECT 'holiday ' || event || ' ' || number || ' ',
        substr(CAST(value AS TEXT), 4), 2,
        (SELECT max(entry) FROM entrants AS carrier WHERE carrier.event = entrants.event), 0
    FROM entrants JOIN facts ON facts.name = 'holidays ' || event || ' ' || number;
DELETE FROM facts WHERE name GLOB 'holidays *';

DROP INDEX pairings_due;
DROP INDEX pairings_by_event;
ALTER TABLE pairings DROP COLUMN due;
ALTER TABLE pairings ADD COLUMN replay INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN is_by_withdrawal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN struck_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN first_decided_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN pardoned_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN replaced_winner INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN replaced_decision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN stamp INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pairings ADD COLUMN table_here TEXT NOT NULL DEFAULT '';
UPDATE pairings SET
    stamp = pairings.revision,
    began = iif(events.entry = '' AND asked_at = 0, 0, began),
    table_here = iif(events.entry != '' AND table_id IN (SELECT id FROM tables), table_id, ''),
    is_by_withdrawal = decision = 2 AND EXISTS (
        SELECT 1 FROM entrants WHERE entrants.event = pairings.event AND answer = 3
            AND number IN (first, second) AND number != winner)
    FROM events WHERE events.id = event;
CREATE INDEX pairings_by_stamp ON pairings (event, stamp);
CREATE INDEX pairings_by_result ON pairings (event, decided_at);
CREATE INDEX pairings_by_round ON pairings (event, round);

ALTER TABLE outbox ADD COLUMN sharing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX shared_letters ON outbox (key) WHERE sharing > 0;

CREATE INDEX summaries_by_waiting ON summaries (waiting, is_listed);
CREATE INDEX summaries_by_unseen ON summaries (unseen);
)";

}  // namespace

std::span<const char* const> migrations() {
    static constexpr std::array kSteps{kToFormat1, kToFormat2, kToFormat3, kToFormat4};
    return kSteps;
}

}  // namespace ldb::store
