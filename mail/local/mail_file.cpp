#include "mail/local/mail_file.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <span>

#include "base/charset.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/local/mbox.h"
#include "mail/local/workers.h"
#include "mail/message/search.h"
#include "mail/scan/cursor.h"

namespace ldb::mail {
namespace {

// Small enough to be still in the processor's cache when it is searched.
constexpr std::size_t kBlock = std::size_t{256} << 10;
constexpr std::uint64_t kStretch = 8 * kMegabyte;

struct Mark {
    static Mark from(std::string_view bytes) {
        CursorReader reader{bytes};
        return {reader.number(), reader.number(), reader.number(), reader.number()};
    }
    [[nodiscard]] std::string bytes() const {
        CursorWriter writer;
        for (const auto number : {status, size, sample, last_message}) writer.add(number);
        return writer.take();
    }

    std::uint64_t status = kUnsettled;
    std::uint64_t size = 0;
    std::uint64_t sample = 0;
    std::uint64_t last_message = 0;
};

struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;
};

// One thread's task: the messages whose "From " lines start from `begin` and before `end`.
struct Stretch {
    std::size_t file = 0;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    bool begins_at_message = false;

    std::vector<Extent> candidates;
    std::vector<std::uint64_t> overlong;
    std::size_t messages = 0;
    std::optional<std::uint64_t> last_message;
    int failure = 0;
};

struct Plan {
    enum class Reading { none, stretches, utf16 };
    Reading reading = Reading::none;
    Mark mark;
    std::uint64_t start = 0;
    int failure = 0;
};

Descriptor open_for_reading(const std::string& path) {
    return Descriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
}

std::string_view read_extent(Window& window, const Descriptor& file, Extent extent) {
    window.open(file, extent.offset);
    window.extend(extent.size);
    return window.text();
}

// A mail program that removes a message, or marks one as read, shifts all that follows. So the
// two ends of the old content tell a rewritten file from one that has only grown.
std::uint64_t sample_of(Window& window, const Descriptor& file, std::uint64_t size) {
    const std::size_t length = std::min<std::uint64_t>(size, kBlock);
    const std::uint64_t head = fingerprint(read_extent(window, file, {0, length}));
    if (size == length) return head;
    return 3 * head + fingerprint(read_extent(window, file, {size - length, length}));
}

Plan plan_for(const MailFile& file, Window& window) {
    const Mark before = Mark::from(file.mark);
    if (before.status == fingerprint(file.status)) return {.mark = before};
    Plan plan{.mark = {.status = settled_fingerprint(file.status), .size = file.status.size}};
    const Descriptor opened = open_for_reading(file.path);
    if (!opened) return {.failure = errno};
    // Sampled before it is read, so that a rewrite during the scan is noticed by the next.
    plan.mark.sample = sample_of(window, opened, file.status.size);
    if (is_utf16(read_extent(window, opened, {0, 64}))) {
        plan.reading = Plan::Reading::utf16;
        return plan;
    }
    plan.reading = Plan::Reading::stretches;
    if (before.last_message < before.size && before.size < file.status.size &&
        before.sample == sample_of(window, opened, before.size)) {
        plan.start = before.last_message;
    }
    return plan;
}

class StretchReader {
public:
    StretchReader(Stretch& stretch, Worker& worker, std::uint64_t file_size)
        : stretch_{stretch},
          filter_{worker.filter},
          window_{worker.window},
          file_size_{file_size} {}

    void read(const Descriptor& file) {
        // One byte early, to see the line feed before a separator at the very beginning.
        window_.open(file, stretch_.begin - (stretch_.begins_at_message ? 0 : 1));
        if (stretch_.begins_at_message || skip_to_separator()) {
            while (read_message()) {
            }
        }
        stretch_.failure = window_.failure();
    }

private:
    void read_block() {
        const std::uint64_t left = file_size_ - window_.offset() - window_.text().size();
        is_all_read_ = !window_.extend(std::min<std::uint64_t>(left, kBlock)) || left <= kBlock;
    }

    // Reads on until it finds a separator, or has seen `most` bytes or the end of the file.
    std::size_t next_separator(std::size_t most) {
        for (std::size_t from = 0;; read_block()) {
            const std::string_view text = window_.text();
            const std::size_t sure =
                text.size() - (is_all_read_ ? 0 : std::min(text.size(), kSeparatorLookahead));
            const std::size_t found = find_separator(text, from);
            if (found <= std::min(sure, most)) return found;
            if (is_all_read_ || sure > most) return kNowhere;
            from = sure;
        }
    }

    bool skip_to_separator() {
        while (window_.offset() < stretch_.end) {
            if (const std::size_t found = next_separator(kBlock); found != kNowhere) {
                window_.drop(found);
                return window_.offset() < stretch_.end;
            }
            if (window_.text().size() <= kBlock) break;
            window_.drop(kBlock);
        }
        return false;
    }

    // Returns whether there is more to read.
    bool read_message() {
        const std::size_t separator = next_separator(kMostScanned);
        if (separator == kNowhere && window_.text().size() > kMostScanned) {
            read_overlong();
            return true;
        }
        std::string_view text = window_.text().substr(0, separator);
        while (!text.empty()) sift(take_saved_message(text));
        if (separator == kNowhere) return false;
        window_.drop(separator);
        is_in_overlong_ = false;
        return window_.offset() < stretch_.end;
    }

    // What is left of one long message is then searched as plain text, a piece at a time.
    void read_overlong() {
        const std::string_view piece = window_.text().substr(0, kMostScanned);
        std::string_view rest = piece;
        SavedMessage message = take_saved_message(rest);
        if (rest.empty()) {
            if (!std::exchange(is_in_overlong_, true)) {
                stretch_.overlong.push_back(window_.offset());
            }
            // Cut between paragraphs if possible, and so not within a packet.
            const std::size_t gap = piece.substr(kMostScanned - kBlock).rfind("\n\n");
            if (gap != kNowhere) message.raw = piece.substr(0, kMostScanned - kBlock + gap + 1);
            sift({message.raw, split_message(message.raw)});
            return window_.drop(message.raw.size());
        }
        for (; !rest.empty(); message = take_saved_message(rest)) sift(message);
        window_.drop(piece.size() - message.raw.size());
    }

    void sift(const SavedMessage& message) {
        if (trim(message.raw).empty()) return;
        const Extent extent{
            window_.offset() + static_cast<std::size_t>(message.raw.data() - window_.text().data()),
            message.raw.size()};
        ++stretch_.messages;
        // A message that is cut off within its header may turn out to be part of the one before.
        if (!message.entity.body.empty() || !stretch_.last_message) {
            stretch_.last_message = extent.offset;
        }
        if (filter_.may_want(message.entity)) stretch_.candidates.push_back(extent);
    }

    Stretch& stretch_;
    WordFilter& filter_;
    Window& window_;
    std::uint64_t file_size_;
    bool is_all_read_ = false;
    bool is_in_overlong_ = false;
};

struct Tally {
    std::size_t messages = 0;
    std::size_t delivered = 0;

    [[nodiscard]] bool is_spent() const { return messages > 0 && delivered == messages; }
};

Result<Tally> deliver_whole(const std::string& path, Delivery& delivery) {
    auto bytes = read_file(path, kLargestMessage);
    if (!bytes) return bytes.error();
    if (is_utf16(*bytes)) *bytes = decode_text(*bytes);
    Tally tally;
    for (std::string_view rest = *bytes; !rest.empty();) {
        std::string_view text = rest.substr(0, find_separator(rest, 0));
        rest.remove_prefix(text.size());
        while (!trim(text).empty()) {
            ++tally.messages;
            if (delivery.offer(take_saved_message(text).raw, path)) ++tally.delivered;
        }
    }
    return tally;
}

Delivery::Ending ending_of(std::string_view raw, Extent extent, const MailFile& file) {
    const bool is_open = extent.offset + extent.size == file.status.size &&
                         raw.starts_with("From ") && !raw.ends_with("\n\n") &&
                         !raw.ends_with("\n\r\n");
    return is_open ? Delivery::Ending::doubtful : Delivery::Ending::certain;
}

Error failure_of(const MailFile& file, int number) {
    errno = number;
    return system_error(file.path);
}

// The threads noted only where the likely messages are, so memory does not grow with their number.
Result<Tally> deliver_candidates(const MailFile& file, std::span<const Stretch> stretches,
                                 Window& window, Delivery& delivery) {
    const auto place = [&](std::uint64_t at) { return fmt::format("{}, byte {}", file.path, at); };
    Descriptor opened;
    Tally tally;
    for (const Stretch& stretch : stretches) {
        if (stretch.failure != 0) return failure_of(file, stretch.failure);
        tally.messages += stretch.messages + stretch.overlong.size();
        for (const std::uint64_t offset : stretch.overlong) delivery.warn_of_length(place(offset));
        for (const Extent extent : stretch.candidates) {
            if (!opened) opened = open_for_reading(file.path);
            if (!opened) return failure_of(file, errno);
            const std::string_view raw = read_extent(window, opened, extent);
            if (window.failure() != 0) return failure_of(file, window.failure());
            if (delivery.offer(raw, place(extent.offset), ending_of(raw, extent, file))) {
                ++tally.delivered;
            }
        }
    }
    return tally;
}

Result<std::string> finish_file(const MailFile& file, Plan plan, std::span<const Stretch> stretches,
                                Window& window, Delivery& delivery) {
    if (plan.failure != 0) return failure_of(file, plan.failure);
    if (plan.reading == Plan::Reading::none) return plan.mark.bytes();
    const auto tally = plan.reading == Plan::Reading::utf16
                           ? deliver_whole(file.path, delivery)
                           : deliver_candidates(file, stretches, window, delivery);
    // A file that was removed meanwhile is an empty one.
    if (!tally) return status_of(file.path) ? Result<std::string>{tally.error()} : std::string{};
    if (plan.start == 0 && tally->is_spent()) delivery.add_spent({file.path, file.status});
    plan.mark.last_message = plan.start;
    for (const Stretch& stretch : stretches) {
        plan.mark.last_message = stretch.last_message.value_or(plan.mark.last_message);
    }
    return plan.mark.bytes();
}

}  // namespace

std::vector<Result<std::string>> scan_files(const std::vector<MailFile>& files,
                                            Delivery& delivery) {
    Window window;
    std::vector<Plan> plans;
    std::vector<Stretch> stretches;
    for (std::size_t index = 0; index < files.size(); ++index) {
        Plan& plan = plans.emplace_back(plan_for(files[index], window));
        if (plan.failure == ENOENT) plan = {};
        if (plan.reading != Plan::Reading::stretches) continue;
        for (std::uint64_t at = plan.start; at < plan.mark.size; at += kStretch) {
            stretches.push_back(
                {index, at, std::min(at + kStretch, plan.mark.size), at == plan.start});
        }
    }
    share_out(stretches.size(), delivery, [&](std::size_t task, Worker& worker) {
        Stretch& stretch = stretches[task];
        const MailFile& file = files[stretch.file];
        if (const Descriptor opened = open_for_reading(file.path)) {
            StretchReader{stretch, worker, file.status.size}.read(opened);
        } else {
            stretch.failure = errno;
        }
    });
    std::vector<Result<std::string>> marks;
    auto first = stretches.cbegin();
    for (std::size_t index = 0; index < files.size(); ++index) {
        auto last = first;
        while (last != stretches.cend() && last->file == index) ++last;
        marks.push_back(finish_file(files[index], plans[index], {first, last}, window, delivery));
        first = last;
    }
    return marks;
}

bool is_mark_of_file(std::string_view mark) {
    // An empty Maildir's is as long, and has zeros where this has the size and the last message.
    const Mark read = Mark::from(mark);
    const bool is_blank = read.status == kUnsettled && read.sample == 0;
    return mark.size() <= read.bytes().size() &&
           (read.size > 0 || read.sample == fingerprint("") || is_blank);
}

Status scan_stream(const std::string& path, Delivery& delivery) {
    const auto tally = deliver_whole(path, delivery);
    if (!tally) return tally.error();
    return {};
}

}  // namespace ldb::mail
