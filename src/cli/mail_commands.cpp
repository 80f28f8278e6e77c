// The actions that change tables or people without a screen.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "app/actions.h"
#include "app/archive.h"
#include "app/doctor.h"
#include "app/history.h"
#include "app/listing.h"
#include "app/people.h"
#include "app/reconstruct.h"
#include "app/turn.h"
#include "base/charset.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/reports.h"
#include "cli/rounds.h"

namespace ldb::cli {
namespace {

using app::Workspace;

void print_outcome(app::Client& client, const std::string& id, int old_length) {
    const app::Table table = load_table(client, id);
    const std::vector<std::string> story = narrate(table, old_length, table.me());
    for (const std::string& sentence : story) print_line(sentence);
    const std::string turn = describe_turn(client, table);
    if (std::ranges::count(story, turn) == 0) print_line(turn);
}

Status report_count(const Result<int>& told) {
    if (!told) return told.error();
    print_line(*told == 0 ? "You have no opponent to tell."
                          : fmt::format("Mailing {}.", count_of(*told, "opponent")));
    return {};
}

// Shows what the packets would make of each table. Nothing if they would change none.
Result<std::string> preview(app::Client& client, const std::vector<protocol::Packet>& packets) {
    const store::Transaction never_committed{client.database};
    const auto changed = reconstruct(client, packets);
    if (!changed) return changed.error();
    std::string text;
    for (const std::string& id : *changed) {
        text += describe_table(client, load_table(client, id)) + '\n';
    }
    client.changed_tables.clear();
    return text;
}

Status reconstruct_with_consent(Workspace& workspace,
                                const std::vector<protocol::Packet>& packets) {
    app::Client& client = workspace.client();
    // The mailbox may hold later moves than the file does.
    warn_all(read_mail(workspace, {}));
    const auto shown = preview(client, packets);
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
    store::Transaction transaction{client.database};
    const auto changed = reconstruct(client, packets);
    if (!changed) return changed.error();
    transaction.commit();
    for (const store::Notice& notice : workspace.take_notices()) {
        const bool is_outdated = contains(notice.text, "ldb -reconstruct") ||
                                 contains(notice.text, client.settings.backup_file);
        if (!is_outdated) print_notice(notice);
    }
    print_line(fmt::format("Rebuilt {}.", count_of(std::ssize(*changed), "table")));
    return {};
}

}  // namespace

Status run_read(const Options& options) {
    return with_workspace(options, Needs::mail, [&](Workspace& workspace) -> Status {
        const app::Problems problems = read_mail(workspace, options);
        if (problems.empty()) return {};
        return Error{join(problems, "\nldb: ")};
    });
}

Status run_do(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        const auto id = app::find_game(client.database, options.value("game").value_or(""));
        if (!id) return id.error();
        const std::string say = options.value("say").value_or("");
        if (options.action.empty()) return chat(client, *id, say);
        const auto command = rules::parse_command(options.operand(0));
        if (!command) return command.error();
        const int length = client.log(*id).size();
        if (Status done = perform(client, *id, *command, {say, options.has("strict")}); !done) {
            return done;
        }
        if (command->verb == rules::Verb::resend || command->verb == rules::Verb::last) {
            print_line(capitalized(acknowledgement(command->verb)));
        }
        print_outcome(client, *id, length);
        return {};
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
        const auto person = app::find_by_alias(workspace.client().database, options.operand(0));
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

Status run_doctor(const Options& /*options*/) {
    const auto settings = load_settings();
    if (!settings) return settings.error();
    int faults = 0;
    app::examine(*settings, [&](const app::Finding& finding) {
        faults += finding.is_sound ? 0 : 1;
        print_line(fmt::format("{:<4} {:<10} {}", finding.is_sound ? "ok" : "FIX", finding.part,
                               finding.detail));
        std::fflush(stdout);
    });
    if (faults > 0) return Error{count_of(faults, "thing") + " to fix"};
    return {};
}

}  // namespace ldb::cli
