// The last step of every kind of scan: parses a message and hands it to the caller.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mail/scan/request.h"
#include "mail/scan/word_filter.h"

namespace ldb::mail {

class Delivery {
public:
    enum class Ending { certain, doubtful };

    explicit Delivery(const Scan& request) : request_{request}, filter_{request.words} {}

    // Returns whether the message was wanted. `place` says where it is, for a warning. `arrived`
    // takes the place of the time that its header gives.
    bool offer(std::string_view raw, std::string_view place, Ending ending = Ending::certain,
               std::string handle = "", std::optional<std::int64_t> arrived = {});
    void warn(std::string_view warning);
    void warn_of_stuck(std::string_view warning);
    void fail(Error error) { scanned_.failure = std::move(error); }
    void warn_of_length(std::string_view place);
    void report_progress(std::uint64_t done, std::uint64_t total) const;
    void note_loss() { scanned_.may_have_lost_mail = true; }
    void note_full() { scanned_.is_full = true; }
    void add_spent(SpentFile file) { scanned_.spent.push_back(std::move(file)); }

    [[nodiscard]] const WordFilter& filter() const { return filter_; }
    Scanned finish(std::string cursor);

private:
    const Scan& request_;
    WordFilter filter_;
    Scanned scanned_;
    std::int64_t unlisted_warnings_ = 0;
};

}  // namespace ldb::mail
