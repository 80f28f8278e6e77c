// The actions that change tables or people without a screen.
#include <unistd.h>

#include "app/club/directing.h"
#include "app/intake/archive.h"
#include "app/intake/reconstruct.h"
#include "app/outbox/queue.h"
#include "app/play/actions.h"
#include "app/play/announcements.h"
#include "app/play/phone.h"
#include "app/play/trust.h"
#include "app/table/people.h"
#include "app/time/holiday.h"
#include "base/charset.h"
#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "session/mail/other_computers.h"
#include "session/tables/overview.h"
#include "session/tables/rebuilding.h"
#include "session/tables/reports.h"

namespace ldb::cli {
namespace {

using app::Workspace;

Status report_count(const Result<int>& told) {
    if (!told) return told.error();
    print_line(*told == 0 ? "You have no opponent to tell."
                          : fmt::format("Mailing {}.", count_of(*told, "opponent")));
    return {};
}

std::string describe_absence(const Result<protocol::Time, words::Refusal>& granted,
                             protocol::Time wanted) {
    if (!granted) return "your clock RUNS ON: " + describe(granted.error());
    if (*granted == 0) return "your clock runs";
    return "your clock stops for " + describe_duration(*granted) +
           (*granted < wanted ? ", since the year's 30 days there are then used up" : "");
}

Status reconstruct_with_consent(Workspace& workspace,
                                const std::vector<protocol::Packet>& packets) {
    app::Client& client = workspace.client();
    // The mailbox may hold later moves than the file does.
    warn_all(read_mail(workspace, {}));
    const auto shown = session::preview_rebuilding(client, packets);
    if (!shown) return shown.error();
    if (shown->empty()) {
        print_line("Your tables already have every move in that file.");
        return {};
    }
    print(*shown);
    print_line(
        "Every move is signed, so none is forged. But later moves could have been left\n"
        "out, and your opponent would then know the dice to come.");
    const std::string answer = lower(ask("Is this where you had got to? [y/N] ").value_or(""));
    if (answer != "y" && answer != "yes") return Error{"not confirmed, so nothing was changed"};
    const auto rebuilt = session::rebuild(client, packets);
    if (!rebuilt) return rebuilt.error();
    for (const words::Told& notice : rebuilt->notices) print_notice(notice);
    print_line(fmt::format("Rebuilt {}.", count_of(rebuilt->tables, "table")));
    return {};
}

}  // namespace

Status run_read(const Options& options) {
    return with_workspace(options, Needs::mail, [&](Workspace& workspace) -> Status {
        const app::Problems problems = read_mail(workspace, options);
        tell_phone(workspace.client());
        if (problems.empty()) return {};
        return Error{join(problems, "\nldb: ")};
    });
}

Status run_do(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        auto id = session::Overview{client}.find_table(options.value("game").value_or(""));
        if (!id) return id.error();
        const std::string say = options.value("say").value_or("");
        Status same = options.has("read")
                          ? Status{}
                          : session::look_before_signing(client, workspace.account(), *id);
        if (options.action.empty()) return chat(client, *id, say);
        if (!same) return same;
        const auto command = rules::parse_command(options.operand(0));
        if (!command) return command.error();
        // Their answer may be waiting there.
        if (command->verb == rules::Verb::claim && !options.has("read"))
            warn_all(read_mail(workspace, {}));
        const int length = client.log(*id).size();
        if (Status done =
                perform(client, *id, *command, {say, options.has("strict"), options.has("force")});
            !done) {
            return done;
        }
        // An invitation that is drawn up anew gets a new id.
        if (options.has("strict") || command->verb == rules::Verb::guest)
            id = session::Overview{client}.find_table(*id);
        if (options.has("hold")) hold_letters(client, *id, app::kLongestHold);
        const std::string done = session::acknowledgement(*command);
        if (!done.empty() && command->verb != rules::Verb::leave) print_line(capitalized(done));
        for (const std::string& line : session::describe_outcome(client, *id, length)) {
            print_line(line);
        }
        return {};
    });
}

Status run_away(const Options& options) {
    return with_workspace(options, Needs::mail, [&](Workspace& workspace) {
        const std::int64_t duration = *parse_time_away(options.operand(0));
        const app::Holiday holiday = go_away(workspace.client(), duration);
        for (const auto& [table, granted] : holiday.clocks) {
            print_line(fmt::format("Table {} with {}: {}.", app::short_id(table.id), table.opponent,
                                   describe_absence(granted, duration)));
        }
        if (const int events = tell_events_of_holiday(workspace.client(), duration);
            events > 0 && duration > 0)
            print_line(fmt::format("No new table begins for you in {} until you are back.",
                                   count_of(events, "event")));
        return report_count(holiday.opponents);
    });
}

Status run_broadcast(const Options& options) {
    return with_workspace(options, Needs::mail, [&](Workspace& workspace) -> Status {
        const std::string path = options.operand(0);
        const bool reads_input = path.empty() || path == "-";
        if (reads_input && isatty(STDIN_FILENO) != 0) {
            print_line("Type the message, and end it with Control-D.");
        }
        const auto text = reads_input ? read_all(STDIN_FILENO, "standard input", kMegabyte)
                                      : read_file(path, kMegabyte);
        if (!text) return text.error();
        const app::Settings& settings = workspace.client().settings;
        if (!is_ascii(decode_text(*text)) && settings.smtp.empty() &&
            !contains(settings.send_command, "$m")) {
            warn(
                "with $f in sendcmd the text is mailed in plain ASCII, and only ldb shows it as "
                "you wrote it; $m keeps it");
        }
        return report_count(broadcast(workspace.client(), *text));
    });
}

Status run_newaddr(const Options& options) {
    return with_workspace(options, Needs::mail, [](Workspace& workspace) {
        return report_count(announce_address(workspace.client()));
    });
}

Status run_confirm(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) -> Status {
        const auto person = session::Overview{workspace.client()}.find_contact(options.operand(0));
        if (!person) return person.error();
        Status done = answer_new_address(workspace.client(), person->alias, person->new_address,
                                         app::AddressAnswer::use_it);
        if (done) {
            print_line(
                fmt::format("Mail for {} now goes to {}.", person->alias, person->new_address));
        }
        return done;
    });
}

Status run_trust(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) {
        Status done = trust_key(workspace.client(), options.operand(0), options.operand(1));
        if (done) print_line(fmt::format("That key is now {}'s.", options.operand(0)));
        return done;
    });
}

Status run_newkey(const Options& options) {
    const auto settings = load_settings_quietly();
    if (!settings) return settings.error();
    if (Status made = make_new_key(*settings); !made) return made;
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) -> Status {
        print_line(fmt::format(
            "Your new key is in {}; keep a copy. Its fingerprint is\n  {}\n"
            "Invite each opponent again, with -carry for the score of a match. Give them the\n"
            "fingerprint by some other way than that mail, for their ldb -trust.",
            settings->key_file, fingerprint(workspace.client().me.key())));
        return {};
    });
}

Status run_dump(const Options& options) {
    return with_client([&](app::Client& client) -> Status {
        const auto dump = dump_tables(client, options.operand(0));
        if (!dump) return dump.error();
        print(*dump);
        return {};
    });
}

Status run_reconstruct(const Options& options) {
    const auto packets = app::read_archive(options.operand(0));
    if (!packets) return packets.error();
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) {
        return reconstruct_with_consent(workspace, *packets);
    });
}

}  // namespace ldb::cli
