#include "record/xg_writer.h"

#include <zlib.h>

#include <bit>
#include <random>

#include "base/charset.h"
#include "base/dates.h"

namespace ldb::test {
namespace {

using record::Action;
using rules::Side;

int sign_of(Side side) {
    return side == Side::first ? 1 : -1;
}

void put_board(std::string& bytes, std::size_t at, const rules::Board& board) {
    for (int point = 0; point <= rules::kBar; ++point) {
        const int mine = point == rules::kOff ? 0 : board.mine.on(point);
        const int theirs = point == rules::kBar ? 0 : board.theirs.on(rules::opposite(point));
        bytes[at + static_cast<std::size_t>(point)] = static_cast<char>(mine - theirs);
    }
}

void put_wide(std::string& bytes, std::size_t at, const std::string& text) {
    for (const char32_t character : to_characters(text)) {
        put_number(bytes, at, character);
        at += 2;
    }
}

int cube_number(const rules::Cube& cube) {
    return cube.owner ? sign_of(*cube.owner) * std::countr_zero(static_cast<unsigned>(cube.value))
                      : 0;
}

class XgWriter {
public:
    explicit XgWriter(const record::Match& match) {
        constexpr double kDaysTo1970 = 25'569;
        std::string& bytes = add(0);
        const rules::Rules& rules = match.rules;
        put_number(bytes, 92, rules.match_length == 0 ? 99999 : rules.match_length);
        put_number(bytes, 96, is_nackgammon(match) ? 1 : 0);
        bytes[100] = rules.crawford || rules.match_length == 0 ? 1 : 0;
        bytes[101] = rules.jacoby ? 1 : 0;
        bytes[102] = rules.beavers ? 1 : 0;
        if (const auto noon = parse_day(match.date)) {
            const auto days =
                std::bit_cast<std::int64_t>(kDaysTo1970 + static_cast<double>(*noon) / 86'400);
            put_number(bytes, 128, days);
            put_number(bytes, 132, days >> 32);
        }
        put_number(bytes, 552, 30);
        bytes.replace(556, 4, "DMLI");
        for (const std::size_t at : {576U, 580U}) put_number(bytes, at, -1);
        put_wide(bytes, 622, match.event);
        put_wide(bytes, 880, match.players.first);
        put_wide(bytes, 1138, match.players.second);
    }

    void start_game(const rules::Position& start) {
        std::string& bytes = add(1);
        put_number(bytes, 12, start.score.first);
        put_number(bytes, 16, start.score.second);
        bytes[20] = start.crawford == rules::Crawford::during ? 1 : 0;
        for (const std::size_t at : {56U, 60U}) put_number(bytes, at, -1);
        if (!start.cube.owner)
            put_number(bytes, 64, std::countr_zero(static_cast<unsigned>(start.cube.value)));
        has_turn_begun_ = false;
    }

    void begin_turn(const rules::Position& position, const std::vector<record::Comment>& comments) {
        if (std::exchange(has_turn_begun_, true)) return;
        std::string& bytes = add(2);
        put_number(bytes, 12, sign_of(position.turn));
        for (const std::size_t at : {20U, 24U, 28U}) put_number(bytes, at, -1);
        put_number(bytes, 32, cube_number(position.cube));
        put_board(bytes, 36, position.board_of(Side::first));
        put_number(bytes, 292, line_of(comments));
        answer_at_ = 20;
    }

    void add_move(const record::Move& move) {
        switch (move.action) {
            case Action::play:
            case Action::roll: return add_roll(move);
            case Action::offer_double:
                begin_turn(move.before, move.comments);
                return put_number(records_.back(), 16, 1);
            case Action::pass: return put_number(records_.back(), answer_at_, 0);
            case Action::take: return put_number(records_.back(), answer_at_, 1);
            case Action::beaver:
                put_number(records_.back(), answer_at_, 2);
                answer_at_ += 4;
                return put_number(records_.back(), answer_at_, 1);
            case Action::resign:
            case Action::agree:
            case Action::refuse: return;
        }
    }

    void end_game(const record::Game& game) {
        const rules::Outcome& outcome = game.outcome.value();
        const rules::Score score = next_game(game.start, outcome.winner, outcome.points).score;
        std::string& bytes = add(4);
        put_number(bytes, 12, score.first);
        put_number(bytes, 16, score.second);
        put_number(bytes, 24, sign_of(outcome.winner));
        put_number(bytes, 28, outcome.points);
    }

    [[nodiscard]] record::XgContents contents() const {
        record::XgContents contents{.comments = comments_};
        for (const std::string& bytes : records_) contents.records += bytes;
        return contents;
    }

private:
    std::string& add(char kind) {
        std::string& bytes = records_.emplace_back(kXgRecord, '\0');
        bytes[8] = kind;
        return bytes;
    }

    int line_of(const std::vector<record::Comment>& comments) {
        if (comments.empty()) return -1;
        comments_ += comments.front().text + "\r\n";
        return lines_++;
    }

    void add_roll(const record::Move& move) {
        // As much as real analysis comes to, once packed.
        constexpr std::size_t kNoiseBytes = 300;
        begin_turn(move.before, {});
        has_turn_begun_ = false;
        std::string& bytes = add(3);
        put_board(bytes, 9, move.before.board_of(Side::first));
        put_board(bytes, 35, move.board_after);
        put_number(bytes, 64, sign_of(move.side));
        if (move.action == Action::play) bytes.replace(68, 32, 32, '\xFF');
        std::size_t at = 68;
        for (const rules::Step step : move.play) {
            put_number(bytes, at, step.from() - 1);
            put_number(bytes, at + 4, step.from() - 1 - step.die());
            at += 8;
        }
        put_number(bytes, 100, move.before.dice.value().high());
        put_number(bytes, 104, move.before.dice.value().low());
        put_number(bytes, 108, cube_number(move.before.cube));
        for (at = 1408; at < 1408 + kNoiseBytes; ++at) bytes[at] = static_cast<char>(noise_());
        bytes[2308] = move.action == Action::play ? 1 : 0;
        put_number(bytes, 2480, move.illegal ? 2 : 0);
        put_number(bytes, 2524, line_of(move.comments));
    }

    std::vector<std::string> records_;
    std::string comments_;
    int lines_ = 0;
    bool has_turn_begun_ = false;
    std::size_t answer_at_ = 0;
    std::mt19937 noise_{1};
};

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
              reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED);
    return packed.substr(0, size);
}

std::int64_t crc_of(const std::string& bytes) {
    return static_cast<std::int64_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace

void put_number(std::string& bytes, std::size_t at, std::int64_t number) {
    for (std::size_t place = 0; place < 4; ++place)
        bytes.at(at + place) = static_cast<char>(number >> (8 * place));
}

record::XgContents xg_contents(const record::Match& match) {
    XgWriter writer{match};
    for (const record::Game& game : match.games) {
        writer.start_game(game.start);
        for (const record::Move& move : game.moves) writer.add_move(move);
        if (game.outcome) writer.end_game(game);
    }
    return writer.contents();
}

record::XgContents xg_contents(const rules::Position& position, const std::string& comment) {
    XgWriter writer{{.rules = position.rules}};
    writer.start_game(position);
    writer.begin_turn(position, {{std::nullopt, comment}});
    if (position.dice) writer.add_move({position.turn, Action::roll, position, position.board});
    return writer.contents();
}

std::string xg_file(const record::XgContents& contents) {
    constexpr std::size_t kHeader = 8232;
    std::string archive;
    std::string directory;
    const auto add = [&](const std::string& name, const std::string& bytes) {
        const std::string packed = deflated(bytes);
        std::string entry = static_cast<char>(name.size()) + name;
        entry.resize(532);
        put_number(entry, 512, std::ssize(bytes));
        put_number(entry, 516, std::ssize(packed));
        put_number(entry, 520, std::ssize(archive));
        put_number(entry, 524, crc_of(bytes));
        directory += entry;
        archive += packed;
    };
    add("temp.xg", contents.records);
    if (!contents.comments.empty()) add("temp.xgc", contents.comments);
    std::string header = "RGMH";
    header.resize(kHeader);
    put_number(header, 8, kHeader);
    directory = deflated(directory);
    std::string trailer(36, '\0');
    put_number(trailer, 0, crc_of(archive + directory));
    put_number(trailer, 4, contents.comments.empty() ? 1 : 2);
    put_number(trailer, 12, std::ssize(directory));
    put_number(trailer, 16, std::ssize(archive));
    trailer[20] = 1;
    return header + archive + directory + trailer;
}

}  // namespace ldb::test
