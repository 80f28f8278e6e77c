// The actions for events, and for publishing them.

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "app/club/directing.h"
#include "app/club/founding.h"
#include "app/club/views.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/terms_options.h"
#include "cli/console/console.h"
#include "cli/files/club_access.h"
#include "cli/files/event_pages.h"
#include "cli/files/opening.h"
#include "cli/json/event_json.h"
#include "cli/screens/event_screen.h"
#include "cli/screens/play_screen.h"
#include "cli/screens/screens.h"
#include "words/game/standings.h"
#include "words/game/terms.h"

namespace ldb::cli {
namespace {

Result<std::vector<club::Listed>> entrants_in(app::Client& client, const std::string& source) {
    // A folder of that name may hold the earlier event's pages.
    std::error_code failure;
    const bool is_file =
        source == "-" || (status_of(source) && !std::filesystem::is_directory(source, failure));
    if (!is_file) {
        if (const Status read = catch_up_with_club(client); !read) return read.error();
        if (find_event(client, source)) return players_of(client, source);
        if (!status_of(source))
            return Error{system_error(source).message + ", and no one event is called that"};
    }
    const auto bytes = read_file(source == "-" ? "/dev/stdin" : source, club::kLargestEntrantsFile);
    if (!bytes) return bytes.error();
    return club::read_entrants(*bytes, source);
}

std::string note_on(const app::Invitee& invitee) {
    if (invitee.is_director) return "you";
    if (invitee.namesake) return "new; see below";
    if (!invitee.known_as) return "";
    return invitee.known_as == invitee.name ? "a member" : "until now " + *invitee.known_as;
}

void point_out_namesakes(const std::vector<app::Invitee>& invitees, void (*say)(std::string_view)) {
    for (const app::Invitee& invitee : invitees) {
        if (invitee.namesake) say(advice_on_namesake(invitee));
    }
}

// A script is not asked.
Status approve(const std::vector<app::Invitee>& invitees, const app::EventPlan& plan) {
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 || plan.file == "-") {
        point_out_namesakes(invitees, warn);
        return {};
    }
    std::vector<std::vector<std::string>> rows;
    rows.reserve(invitees.size());
    for (const app::Invitee& invitee : invitees)
        rows.push_back(
            {"", printable(invitee.name), printable(invitee.address), printable(note_on(invitee))});
    print_line(fmt::format("{} has {}:", plan.file, count_of(std::ssize(invitees), "entrant")));
    print(words::as_columns(rows) + '\n');
    point_out_namesakes(invitees, print_line);
    const std::string answer = lower(
        trim(ask(fmt::format("Invite them to {}? [y/N] ", printable(plan.name))).value_or("")));
    if (answer == "y" || answer == "yes") return {};
    return Error{"not confirmed, so nothing was sent"};
}

Status found_event(const Options& options, app::Client& client) {
    const std::string source = *options.value("entrants");
    auto entrants = entrants_in(client, source);
    if (!entrants) return entrants.error();
    app::EventPlan plan{.name = options.operand(0),
                        .format = *club::parse_format(*options.value("format")),
                        .terms = terms_from(options, client.settings),
                        .entrants = std::move(*entrants),
                        .file = source,
                        .say = options.value("say").value_or(""),
                        .force = force_in(options)};
    if (const auto at_once = options.value("atonce")) plan.at_once = std::stoi(*at_once);
    const auto invitees = preview_event(client, plan);
    if (!invitees) return invitees.error();
    if (Status approved = approve(*invitees, plan); !approved) return approved;
    const auto invited = create_event(client, plan);
    if (!invited) return invited.error();
    print_line(fmt::format("Inviting {} to {}, a {}: {}.", count_of(*invited, "player"), plan.name,
                           describe(plan.format), words::describe(plan.terms)));
    mention_crawford(plan.terms);
    if (!plan.terms.clock)
        print_line("It has no clock, so the table of a silent player waits until you award it.");
    print_line(
        "ldb -read takes in the answers. Then start it: -event with its name, and -do start.");
    return {};
}

Status change_event(const Options& options, app::Client& client) {
    if (options.has("format")) return found_event(options, client);
    if (const auto command = options.value("do")) {
        const auto done = command_event(client, options.operand(0), *command, force_in(options));
        if (!done) return done.error();
        if (!done->empty()) print_line(*done);
        return {};
    }
    const auto told = say_to_event(client, options.operand(0), *options.value("say"));
    if (!told) return told.error();
    print_line(*told == 0 ? "Nobody has accepted yet."
                          : fmt::format("Sending {}.", count_of(*told, "mail")));
    return {};
}

void print_events(const std::vector<club::EventView>& views) {
    if (views.empty())
        return print_line(
            "You are in no event. Invitations are in ldb -list, and man ldb-event tells how to run "
            "one.");
    int width = 0;
    for (const club::EventView& view : views) width = std::max(width, columns_of(view.name));
    for (const club::EventView& view : views)
        print_line(fmt::format("{}  {:<11}  {}", padded(view.name, width),
                               describe(view.event.format), words::describe_progress(view)));
}

void print_event(const club::EventView& view) {
    const std::string tables = words::describe_tables(view);
    print(words::describe_standings(view) + (tables.empty() ? "" : '\n' + tables) + '\n');
    print_line(fmt::format("Directed by {}. Each table: {}.", view.director, view.terms));
    if (view.membership) print_line(words::describe_membership(view));
    if (!view.unanswered.empty()) print_line("No answer from: " + join(view.unanswered, ", "));
    if (!view.declined.empty()) print_line("Declined: " + join(view.declined, ", "));
    if (!view.not_upgraded.empty())
        print_line("Not yet upgraded, so given no new table: " + join(view.not_upgraded, ", "));
    for (const std::string& address : view.unreachable)
        print_line(fmt::format("A table waits for you, since the mail to {} comes back.", address));
}

Status show_event(const Options& options, app::Client& client) {
    if (invitation_to(client, options.operand(0)))
        return Error{"you are invited to it; add -do accept or -do decline"};
    const auto event = find_event(client, options.operand(0));
    if (!event) return event.error();
    if (const auto folder = options.value("publish"))
        return publish_event(client, *event, *folder, options);
    const club::EventView view = view_of(client, *event);
    if (options.has("json")) {
        print(to_json(view));
    } else if (!tui::Terminal::is_available()) {
        print_event(view);
    } else {
        auto terminal = open_terminal(client.settings, options);
        if (!terminal) return terminal.error();
        const TakenOver position = show_events(**terminal, client, view.id);
        terminal->reset();
        if (position) return play_on_from(*position, options);
    }
    return {};
}

}  // namespace

Status run_event(const Options& options) {
    if (options.has("format") || options.has("do") || options.has("say")) {
        return with_workspace(options, Needs::mail, [&](app::Workspace& workspace) {
            return change_event(options, workspace.client());
        });
    }
    return look_at_club(options, [&](app::Client& client) -> Status {
        if (!options.operands.empty()) return show_event(options, client);
        const std::vector<club::EventView> views = views_of_events(client);
        options.has("json") ? print(to_json(views)) : print_events(views);
        return {};
    });
}

Status run_publish(const Options& options) {
    return look_at_club(options, [&](app::Client& client) {
        return publish_site(client, options.operand(0), options);
    });
}

}  // namespace ldb::cli
