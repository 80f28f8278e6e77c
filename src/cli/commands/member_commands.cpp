// The actions for a club's members and their ratings.

#include "app/club/member_commands.h"

#include "app/club/views.h"
#include "base/format.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/club_access.h"
#include "cli/files/event_pages.h"
#include "cli/files/opening.h"
#include "cli/json/event_json.h"
#include "words/game/standings.h"

namespace ldb::cli {
namespace {

Status change_member(const Options& options, app::Client& client) {
    if (const auto words = options.value("say")) {
        const auto name = say_to_member(client, options.operand(0), *words);
        if (!name) return name.error();
        print_line(fmt::format("Sending it to {}.", *name));
        return {};
    }
    const auto done =
        command_member(client, options.operand(0), *options.value("do"), force_in(options));
    if (!done) return done.error();
    print_line(*done);
    republish_events(client);
    return {};
}

Status show_member(const Options& options, app::Client& client) {
    const auto id = find_member_id(client, options.operand(0));
    if (!id) return id.error();
    const std::vector<club::MemberView> members = views_of_members(client, *id);
    print(options.has("json") ? to_json(members.at(0)) : words::describe_members(members));
    return {};
}

}  // namespace

Status run_ratings(const Options& options) {
    return look_at_club(options, [&](app::Client& client) {
        const std::vector<club::RatedPlayer> players = rating_list(client);
        if (players.empty() && !options.has("json")) {
            print_line("You have directed no event yet. A member sees the ratings with -event.");
        } else {
            print(options.has("json") ? to_json(players) : words::describe_ratings(players));
        }
        return Status{};
    });
}

Status run_members(const Options& options) {
    return look_at_club(options, [&](app::Client& client) {
        const std::vector<club::MemberView> members = views_of_members(client);
        if (members.empty() && !options.has("json")) {
            print_line("Nobody has entered an event of yours yet.");
        } else {
            print(options.has("json") ? to_json(members) : words::describe_members(members));
        }
        return Status{};
    });
}

Status run_member(const Options& options) {
    if (!options.has("do") && !options.has("say"))
        return look_at_club(options,
                            [&](app::Client& client) { return show_member(options, client); });
    return with_workspace(options, Needs::mail, [&](app::Workspace& workspace) {
        return change_member(options, workspace.client());
    });
}

}  // namespace ldb::cli
