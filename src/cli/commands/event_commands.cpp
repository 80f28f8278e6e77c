// The actions for events and ratings.

#include <algorithm>
#include <filesystem>

#include "app/club/directing.h"
#include "app/club/views.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/terms_options.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "cli/files/overwriting.h"
#include "cli/json/event_json.h"
#include "cli/screens/event_screen.h"
#include "cli/screens/screens.h"
#include "render/pages/event_pages.h"
#include "words/game/standings.h"
#include "words/game/terms.h"

namespace ldb::cli {
namespace {

Status found_event(const Options& options, app::Client& client) {
    const std::string path = *options.value("entrants");
    const auto bytes = read_file(path == "-" ? "/dev/stdin" : path, club::kLargestEntrantsFile);
    if (!bytes) return bytes.error();
    auto entrants = club::read_entrants(*bytes, path);
    if (!entrants) return entrants.error();
    const app::EventPlan plan{.name = options.operand(0),
                              .format = *club::parse_format(*options.value("format")),
                              .terms = terms_from(options, client.settings),
                              .entrants = std::move(*entrants),
                              .file = path,
                              .say = options.value("say").value_or("")};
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
        const auto done = command_event(client, options.operand(0), *command);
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

Status publish(const club::EventView& view, const std::string& folder, const Options& options) {
    const std::vector<render::Page> pages = render::render_pages(view);
    for (const render::Page& page : pages) {
        const std::filesystem::path path = std::filesystem::path{folder} / page.file;
        if (Status allowed = check_overwriting(path.string(), options); !allowed) return allowed;
    }
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) return Error{fmt::format("{}: {}", folder, failure.message())};
    for (const render::Page& page : pages) {
        if (Status written = replace_file(folder + '/' + page.file, page.html, Access::ordinary);
            !written)
            return written;
    }
    print_line(fmt::format("Wrote the pages; the first is {}.",
                           (std::filesystem::path{folder} / "index.html").string()));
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
    const club::EventView view = view_of(client, *event);
    if (const auto folder = options.value("publish")) return publish(view, *folder, options);
    if (options.has("json")) {
        print(to_json(view));
    } else if (!tui::Terminal::is_available()) {
        print_event(view);
    } else {
        const auto terminal = open_terminal(client.settings, options);
        if (!terminal) return terminal.error();
        const std::vector<club::EventView> views = views_of_events(client);
        const auto first = std::ranges::find_if(views, [&](const club::EventView& other) {
            return other.name == view.name && other.director == view.director;
        });
        show_events(**terminal, views, static_cast<std::size_t>(first - views.begin()));
    }
    return {};
}

Status look(const Options& options, const std::function<Status(app::Client&)>& work) {
    if (Status read = read_first(options); !read) return read;
    const auto settings = load_settings();
    if (!settings) return settings.error();
    const auto workspace = app::Workspace::open(*settings);
    return workspace ? work((*workspace)->client()) : workspace.error();
}

}  // namespace

Status run_event(const Options& options) {
    if (options.has("format") || options.has("do") || options.has("say")) {
        return with_workspace(options, Needs::mail, [&](app::Workspace& workspace) {
            return change_event(options, workspace.client());
        });
    }
    return look(options, [&](app::Client& client) -> Status {
        if (!options.operands.empty()) return show_event(options, client);
        const std::vector<club::EventView> views = views_of_events(client);
        options.has("json") ? print(to_json(views)) : print_events(views);
        return {};
    });
}

Status run_ratings(const Options& options) {
    return look(options, [&](app::Client& client) {
        const std::vector<club::RatedPlayer> players = rating_list(client);
        if (players.empty() && !options.has("json")) {
            print_line("You have directed no event yet. A member sees the ratings with -event.");
        } else {
            print(options.has("json") ? to_json(players) : words::describe_ratings(players));
        }
        return Status{};
    });
}

}  // namespace ldb::cli
