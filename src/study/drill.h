// The order of the problems: each is asked again sooner or later by how I answered it.
#pragma once

#include <optional>

#include "study/problems.h"

namespace ldb::study {

enum class Mark { right, close, wrong };
// For an answer that loses so much. To repeat the error is never close.
Mark mark_for(double loss, double loss_in_game);

class Drill {
public:
    explicit Drill(Notebook& notebook, Topic topic = {}) : notebook_{notebook}, topic_{topic} {}

    // Nothing when none is due.
    std::optional<Problem> next(std::int64_t now);
    // Each is about the problem that `next` gave. Returns the seconds until it comes again.
    std::int64_t record(Mark mark, std::int64_t now);
    void skip(std::int64_t now);
    // A retired problem is not asked again. A second call undoes that.
    void retire_or_restore();
    [[nodiscard]] bool is_retired() const { return is_retired_; }

    [[nodiscard]] int count_due(std::int64_t now) const;
    // When another falls due; nothing if there is no problem that waits.
    [[nodiscard]] std::optional<std::int64_t> next_time(std::int64_t now) const;

private:
    void put_off(std::int64_t until);

    Notebook& notebook_;
    Topic topic_;
    store::ProblemRow current_;
    bool is_retired_ = false;
};

}  // namespace ldb::study
