#include "cli/files/match_source.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "session/tables/overview.h"
#include "session/tables/played_match.h"

namespace ldb::cli {
namespace {

bool names_table(const std::string& name) {
    const auto settings = load_settings_quietly();
    if (!settings) return false;
    const auto overview = session::Overview::open(*settings);
    return overview && overview->find_table(name);
}

}  // namespace

Status keep_open_games(MatchSource& source) {
    std::vector<record::Game>& games = source.reading.match.games;
    if (source.open_to_advice == 0)
        return Error{"a game against a person is analyzed only once it is over"};
    if (source.open_to_advice < games.size()) warn("the game in play is left out");
    games.resize(source.open_to_advice);
    return {};
}

bool has_match_ending(const std::string& name) {
    const std::string ending = lower(std::filesystem::path{name}.extension().string());
    return is_one_of(ending, {".mat", ".sgf", ".txt", ".xg", ".xgp"});
}

Result<std::vector<std::string>> match_files_in(const std::string& folder) {
    auto names = list_folder(folder);
    if (!names) return names;
    std::ranges::sort(*names);
    std::vector<std::string> paths;
    for (const std::string& name : *names) {
        const std::string path = std::filesystem::path{folder} / name;
        const auto status = status_of(path);
        if (!status || status->kind == FileStatus::Kind::file) {
            if (has_match_ending(name)) paths.push_back(path);
        } else if (is_folder(path) && !std::filesystem::is_symlink(path)) {
            // A link could lead round in a circle.
            const auto below = match_files_in(path);
            if (below) paths.insert(paths.end(), below->begin(), below->end());
            if (!below) warn(below.error().message);
        }
    }
    return paths;
}

bool names_file(const std::string& name) {
    if (status_of(name) && !is_folder(name)) return true;
    // If it is neither, the error should be about what the user seems to mean.
    const bool looks_like_path =
        is_folder(name) || (name.find_first_of("./") != std::string::npos && !contains(name, "@"));
    return looks_like_path && !names_table(name);
}

Result<MatchSource> load_match(const std::string& name) {
    MatchSource source;
    if (names_file(name)) {
        auto reading = record::read_match_file(name);
        if (!reading) return reading.error();
        source.open_to_advice = reading->match.games.size();
        source.reading = std::move(*reading);
        return source;
    }
    const Status loaded = with_client([&](app::Client& client) -> Status {
        const auto id = session::Overview{client}.find_table(name);
        if (!id) return id.error();
        session::PlayedMatch played = session::load_played_match(client, *id);
        if (played.match.games.empty()) return Error{"no move has been made at that table"};
        source.open_to_advice = played.open_to_advice;
        source.table = *id;
        source.is_permanent = played.is_permanent;
        source.reading.match = with_notes(std::move(played));
        return {};
    });
    if (!loaded) return loaded.error();
    return source;
}

}  // namespace ldb::cli
