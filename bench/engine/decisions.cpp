#include <functional>
#include <map>

#include "base/format.h"
#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/player/player.h"
#include "engine/search/search.h"
#include "rules/ids.h"

namespace ldb::bench {
namespace {

using rules::Board;
using rules::Position;

struct Decision {
    Position position;
    std::map<Board, double> losses;
};

// "POSITION-ID <tab> DICE <tab> RESULT-ID=LOSS RESULT-ID=LOSS ..."
Decision parse_decision(std::string_view line) {
    const auto fields = split(line, '\t');
    if (fields.size() != 3 || !rules::Dice::parse(fields[1])) {
        throw std::runtime_error{fmt::format("not a position, dice and results: {:.40}", line)};
    }
    Decision decision{{.board = required(rules::parse_position_id(fields[0])),
                       .dice = rules::Dice::parse(fields[1])}};
    for (const std::string_view result : split_words(fields[2])) {
        const auto parts = split(result, '=');
        decision.losses[required(rules::parse_position_id(parts.front()))] =
            std::stod(std::string{parts.back()});
    }
    return decision;
}

void report(std::string_view player, const std::vector<Decision>& decisions,
            const std::function<Board(const Position&)>& choose) {
    Sample losses;
    Sample times;
    double longest = 0;
    for (const Decision& decision : decisions) {
        const double start = processor_seconds();
        const auto judged = decision.losses.find(choose(decision.position));
        const double milliseconds = 1000 * (processor_seconds() - start);
        if (judged == decision.losses.end()) {
            throw std::runtime_error{"the file lacks a play of " + gnu_id(decision.position)};
        }
        losses.add(judged->second);
        times.add(milliseconds);
        longest = std::max(longest, milliseconds);
    }
    fmt::print("{:<20} mean loss {:.4f} +- {:.4f}, {:.2f} ms a move, at most {:.0f} ms\n", player,
               losses.mean(), losses.margin(), times.mean(), longest);
}

}  // namespace

void measure_decisions(const std::string& path) {
    const std::string text = required(read_file(path, 64 * kMegabyte));
    std::vector<Decision> decisions;
    for (const std::string_view line : split_lines(text)) {
        if (!line.starts_with("position\t")) decisions.push_back(parse_decision(line));
    }
    if (decisions.size() < 2) throw std::runtime_error{path + ": fewer than two decisions"};
    for (int plies = 0; plies <= 2; ++plies) {
        report(fmt::format("ldb, {}-ply", plies), decisions, [&](const Position& position) {
            return engine::rank_plays(position, {plies, engine::Cubing::cubeless}).at(0).after;
        });
    }
    for (const engine::Level level : engine::kLevels) {
        report(name_of(level), decisions, [&](const Position& position) {
            return after(position.board, choose_play(position, level));
        });
    }
    GnubgPlayer gnubg{{0, engine::Cubing::cubeless}};
    report("gnubg, 0-ply", decisions,
           [&](const Position& position) { return gnubg.play(position); });
}

}  // namespace ldb::bench
