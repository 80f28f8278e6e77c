// The numbers here are the places of fields, as GameSite 2000 has published them.

#include "record/xg/xg_reader.h"

#include <algorithm>
#include <bit>
#include <chrono>

#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/rtf.h"
#include "base/text.h"
#include "record/reading.h"
#include "rules/notation.h"

namespace ldb::record {
namespace {

using namespace rules;
using Kind = SheetEntry::Kind;

constexpr std::size_t kRecordSize = 2560;
constexpr int kLengthForMoney = 99999;
constexpr int kFirstWideVersion = 24;
constexpr int kHighestPower = std::countr_zero(unsigned{kHighestCube});

enum class XgRecord { match, game, cube, play, game_result, match_result };

Side xg_side(int player) {
    return player < 0 ? Side::second : Side::first;
}

// The checkers that count as positive are `mine`.
std::optional<Board> xg_board(const XgFields& record, std::size_t at) {
    Board board;
    for (int point = 0; point <= kBar; ++point) {
        const int count = record.byte(at + static_cast<std::size_t>(point));
        if (count == 0) continue;
        const int own = count > 0 ? point : opposite(point);
        if (own == kOff || !(count > 0 ? board.mine : board.theirs).place(own, std::abs(count)))
            return std::nullopt;
    }
    return board;
}

// It counts days from 30 December 1899.
std::string xg_date(double days) {
    using namespace std::chrono;
    constexpr double kYear3000 = 401'769;
    if (!(days > 1 && days < kYear3000)) return "";
    const year_month_day date{sys_days{year{1899} / 12 / 30} +
                              std::chrono::days{static_cast<int>(days)}};
    return fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()});
}

// Its points count from 0, and a checker is off once it is below that.
std::string xg_play(const XgFields& record) {
    std::vector<std::string> hops;
    for (std::size_t at = 68; at < 100 && record.number(at) >= 0; at += 8) {
        const auto name = [&](std::size_t field) {
            return point_name(std::clamp(record.number(field), -1, 98) + 1);
        };
        hops.push_back(name(at) + '/' + name(at + 4));
    }
    return join(hops, " ");
}

class XgReader {
public:
    explicit XgReader(const XgContents& contents) : records_{contents.records} {
        for (std::string_view rest = contents.comments;
             !rest.empty() && comments_.size() < kMostMovesRead;) {
            comments_.push_back(rest.substr(0, rest.find("\r\n")));
            rest.remove_prefix(std::min(rest.size(), comments_.back().size() + 2));
        }
    }

    Result<ScoreSheet> read() && {
        if (records_.size() % kRecordSize != 0 || records_.empty() ||
            records_.substr(556, 4) != "DMLI")
            return Error{
                "this eXtreme Gammon file holds no match or position that ldb knows how to read"};
        if (const Status known = read_heading(XgFields{records_}); !known) return known.error();
        for (std::size_t at = kRecordSize; at < records_.size(); at += kRecordSize) {
            read_record(XgFields{records_.substr(at, kRecordSize)});
            if (Status fits = check_size(sheet_.games.size(), 0); !fits) return fits.error();
        }
        if (sheet_.games.empty()) return Error{"this eXtreme Gammon file has no game in it"};
        end_game();
        keep_comment(XgFields{records_}.number(580));
        attach_comments();
        sheet_.is_position = turns_ == 1 && sheet_.games.size() == 1 && !game().claim;
        return std::move(sheet_);
    }

private:
    SheetGame& game() { return sheet_.games.back(); }

    Status read_heading(const XgFields& record) {
        constexpr int kNackgammon = 1;
        constexpr int kHypergammon = 2;
        const int length = record.number(92);
        const bool is_for_money = length == kLengthForMoney || length == 0;
        if (!is_for_money && (length < 0 || length > kLongestMatch)) return match_too_long();
        if (record.number(96) == kHypergammon) return hypergammon();
        sheet_.rules = is_for_money ? Rules{.jacoby = record.flag(101), .beavers = record.flag(102)}
                                    : Rules{.match_length = length, .crawford = record.flag(100)};
        sheet_.states_jacoby = true;
        sheet_.opening = record.number(96) == kNackgammon ? Board::nackgammon() : Board::opening();
        const auto label = [&](std::size_t wide, std::size_t narrow, std::size_t longest) {
            const std::string text =
                record.number(552) >= kFirstWideVersion ? record.wide_text(wide) : "";
            return as_label(text.empty() ? decode_text(record.counted_text(narrow, longest))
                                         : text);
        };
        sheet_.players = {label(880, 9, 40), label(1138, 50, 40)};
        sheet_.event = label(622, 136, 128);
        sheet_.date = xg_date(record.real(128));
        keep_comment(record.number(576));
        return {};
    }

    void read_record(const XgFields& record) {
        const auto kind = static_cast<XgRecord>(record.byte(8));
        if (kind == XgRecord::game) return start_game(record);
        if (sheet_.games.empty()) return;
        if (kind == XgRecord::cube) read_cube(record);
        if (kind == XgRecord::play) read_play(record);
        if (kind == XgRecord::game_result) read_result(record);
    }

    static Score score_in(const XgFields& record) {
        return {std::clamp(record.number(12), 0, kMostPointsRead),
                std::clamp(record.number(16), 0, kMostPointsRead)};
    }

    void start_game(const XgFields& record) {
        if (!sheet_.games.empty()) end_game();
        sheet_.games.push_back({.score = score_in(record), .is_crawford = record.flag(20)});
        keep_comment(record.number(56));
        last_comment_ = record.number(60);
        autodoubles_ = std::clamp(record.number(64), 0, kHighestPower);
    }

    void end_game() {
        keep_comment(last_comment_);
        attach_comments();
    }

    void set_up(const XgFields& record, std::size_t board_at, int cube, Side side) {
        const auto board = xg_board(record, board_at);
        if (!board)
            return add({.kind = Kind::unreadable, .text = "a position is not one of backgammon"});
        const int power = std::abs(std::clamp(cube, -kHighestPower, kHighestPower));
        game().entries.push_back(
            {.kind = Kind::setup,
             .side = side,
             .board = board,
             .cube = cube == 0 ? Cube{1 << autodoubles_} : Cube{1 << power, xg_side(cube)},
             .gives_turn = true});
    }

    // There is one before every roll, with the board.
    void read_cube(const XgFields& record) {
        constexpr int kPass = 0;
        constexpr int kTake = 1;
        constexpr int kRedouble = 2;
        ++turns_;
        Side side = xg_side(record.number(12));
        if (game().entries.empty() || record.flag(296)) set_up(record, 36, record.number(32), side);
        keep_comment(record.number(292));
        if (record.number(16) != 1) return;
        add({Kind::offer_double, side});
        // The answers to the double, to a beaver and to a raccoon.
        for (std::size_t at = 20; at <= 28; at += 4) {
            side = other(side);
            const int answer = record.number(at);
            if (answer == kPass || answer == kTake)
                add({answer == kTake ? Kind::take : Kind::pass, side});
            if (answer != kRedouble) return;
            add({Kind::offer_double, side});
        }
    }

    void read_play(const XgFields& record) {
        constexpr int kIllegal = 2;
        const Side side = xg_side(record.number(64));
        const bool is_played = record.flag(2308);
        if (record.flag(2528)) set_up(record, 9, record.number(108), side);
        keep_comment(record.number(2524));
        SheetEntry entry{.kind = is_played ? Kind::play : Kind::roll,
                         .side = side,
                         .dice = Dice::from(record.number(100), record.number(104)),
                         .text = is_played ? xg_play(record) : "",
                         .hits_only_on_landing = true};
        if (is_played && record.number(2480) == kIllegal) entry.board = xg_board(record, 35);
        if (entry.board) entry.kind = Kind::illegal_play;
        if (entry.dice) return add(std::move(entry));
        if (is_played) add({.kind = Kind::unreadable, .text = "a play has no dice"});
    }

    // The scores are right where the points are not.
    void read_result(const XgFields& record) {
        const Side winner = xg_side(record.number(24));
        const int gained = score_in(record)[winner] - game().score.value()[winner];
        game().claim = {winner,
                        gained > 0 ? gained : std::clamp(record.number(28), 0, kMostPointsRead)};
    }

    // Each is used once, so that a small file cannot grow without end.
    void keep_comment(int line) {
        if (line < 0 || line >= std::ssize(comments_)) return;
        const std::string written = replace_all(
            std::exchange(comments_[static_cast<std::size_t>(line)], {}), "\1\2", "\r\n");
        const std::string text{trim(printable_lines(
            written.starts_with("{\\rtf") ? rtf_to_text(written) : decode_text(written)))};
        if (!text.empty()) waiting_.push_back({std::nullopt, text});
    }

    void attach_comments() {
        if (game().entries.empty()) return;
        for (Comment& comment : std::exchange(waiting_, {}))
            game().entries.back().comments.push_back(std::move(comment));
    }

    void add(SheetEntry entry) {
        game().entries.push_back(std::move(entry));
        attach_comments();
    }

    std::string_view records_;
    std::vector<std::string_view> comments_;
    ScoreSheet sheet_;
    // For the next move.
    std::vector<Comment> waiting_;
    int last_comment_ = -1;
    int autodoubles_ = 0;
    int turns_ = 0;
};

}  // namespace

Result<ScoreSheet> read_xg(const XgContents& contents) {
    return XgReader{contents}.read();
}

}  // namespace ldb::record
