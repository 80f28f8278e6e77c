#include "mail/server/dns.h"

#include <netinet/in.h>
#include <resolv.h>

#include <algorithm>
#include <array>

namespace ldb::mail {
namespace {

class DnsReader {
public:
    explicit DnsReader(std::string_view message) : message_{message} {}

    [[nodiscard]] bool is_past_end() const { return at_ > message_.size(); }
    [[nodiscard]] std::size_t place() const { return at_; }
    void go_to(std::size_t place) { at_ = place; }

    // Of sixteen bits.
    int number() {
        at_ += 2;
        return is_past_end() ? 0 : bytes()[at_ - 2] << 8 | bytes()[at_ - 1];
    }

    std::string name() {
        std::array<char, 1025> text{};
        const int size = at_ >= message_.size()
                             ? -1
                             : dn_expand(bytes(), bytes() + message_.size(), bytes() + at_,
                                         text.data(), static_cast<int>(text.size()));
        at_ = size < 0 ? message_.size() + 1 : at_ + static_cast<std::size_t>(size);
        return text.data();
    }

private:
    [[nodiscard]] const unsigned char* bytes() const {
        return reinterpret_cast<const unsigned char*>(message_.data());
    }

    std::string_view message_;
    std::size_t at_ = 0;
};

}  // namespace

std::vector<ServerRecord> ask_dns(const std::string& name, RecordKind kind) {
    constexpr int kInternet = 1;
    std::string answer(8192, '\0');
    const int size =
        res_query(name.c_str(), kInternet, static_cast<int>(kind),
                  reinterpret_cast<unsigned char*>(answer.data()), static_cast<int>(answer.size()));
    return records_in(answer.substr(0, static_cast<std::size_t>(std::max(size, 0))), kind);
}

std::vector<ServerRecord> records_in(std::string_view message, RecordKind kind) {
    constexpr std::size_t kCounts = 4;
    constexpr std::size_t kHeaderSize = 12;
    constexpr std::size_t kTypeAndClass = 4;
    constexpr std::size_t kClassAndLife = 6;
    DnsReader reader{message};
    reader.go_to(kCounts);
    int questions = reader.number();
    int answers = reader.number();
    for (reader.go_to(kHeaderSize); questions > 0; --questions) {
        reader.name();
        reader.go_to(reader.place() + kTypeAndClass);
    }
    std::vector<ServerRecord> records;
    for (; answers > 0 && !reader.is_past_end(); --answers) {
        reader.name();
        const bool is_wanted = reader.number() == static_cast<int>(kind);
        reader.go_to(reader.place() + kClassAndLife);
        const auto size = static_cast<std::size_t>(reader.number());
        const std::size_t end = reader.place() + size;
        if (is_wanted) {
            ServerRecord record{.priority = reader.number()};
            if (kind == RecordKind::srv) {
                // Its weight, which shares the load between equals.
                reader.number();
                record.port = reader.number();
            }
            record.host = reader.name();
            if (!reader.is_past_end()) records.push_back(std::move(record));
        }
        reader.go_to(end);
    }
    return records;
}

}  // namespace ldb::mail
