#include "words/table/time_words.h"

#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace ldb::words {

std::string describe_notice_period(const protocol::TimeControl& clock) {
    const protocol::Time first = notice_period(clock);
    const protocol::Time later = notice_period(clock, protocol::kLaterNoticePeriod);
    return "within " + describe_duration(first) +
           (later == first
                ? ""
                : fmt::format(" ({}, if you have had such a notice at this table before)",
                              describe_duration(later)));
}

std::string brief_timing(const app::Timing& timing) {
    if (!timing.is_open) return "";
    std::string text = "waited " + brief_duration(timing.now - timing.since);
    if (const auto& clocks = timing.clocks) {
        text += fmt::format(", left {} / {}", brief_duration(clocks->mine),
                            brief_duration(clocks->theirs));
        if (clocks->away_until != 0)
            text += fmt::format(", {} away {}", timing.is_my_turn ? "you are" : "they are",
                                brief_duration(clocks->away_until - timing.now));
        if (timing.may_end_at && timing.now < *timing.may_end_at && !timing.is_unreachable) {
            text += fmt::format(", {} {}", timing.is_my_turn ? "move within" : "claim in",
                                brief_duration(*timing.may_end_at - timing.now));
        }
    }
    if (timing.may_end_now()) text += fmt::format(", you can {}", name_of(timing.ending()));
    return text;
}

std::string describe_timing(const app::Client& client, const app::Table& table,
                            rules::Side reader) {
    const app::Timing timing = timing_of(client, table);
    if (!timing.is_open || table.is_practice()) return "";
    const std::string opponent = table.name_of(other(reader));
    std::vector<std::string> sentences;
    const protocol::Time began = table.clock ? table.clock->began : timing.since;
    if (const protocol::Time waited = timing.now - began; waited >= app::kHour) {
        sentences.push_back(fmt::format("This turn has waited {}.", describe_duration(waited)));
    }
    if (!table.clock) return join(sentences, " ");
    const protocol::ClockReading& clock = *table.clock;
    const auto left = [&](rules::Side side) {
        return describe_duration(side == table.me() ? timing.clocks->mine : timing.clocks->theirs);
    };
    sentences.push_back(
        fmt::format("Time left: you {}, {} {}.", left(reader), opponent, left(other(reader))));
    for (const rules::Side side : {reader, other(reader)}) {
        if (clock.away_until[side] == 0) continue;
        sentences.push_back(fmt::format("{} away for another {}.",
                                        side == reader ? "You are" : opponent + " is",
                                        describe_duration(clock.away_until[side] - timing.now)));
    }
    if (timing.may_end_at && timing.now < *timing.may_end_at && !timing.is_unreachable) {
        sentences.push_back(
            fmt::format(fmt::runtime(table.state().writer() == reader
                                         ? "Move within {}, or you may lose on time."
                                         : "You can claim the table in {}."),
                        describe_duration(*timing.may_end_at - timing.now)));
    }
    return join(sentences, " ");
}

}  // namespace ldb::words
