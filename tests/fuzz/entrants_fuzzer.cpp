// Any bytes are a message, or people who can be mailed and whose names can be published.
#include <cstdint>
#include <cstdlib>
#include <set>

#include "base/address.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/entrants_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto listed = ldb::club::read_entrants({reinterpret_cast<const char*>(data), size}, "f");
    if (!listed) {
        const std::string& message = listed.error().message;
        if (!message.starts_with("f:") || ldb::printable_lines(message) != message) std::abort();
        return 0;
    }
    std::set<std::string> seen;
    for (const auto& [line, name, who] : *listed) {
        const bool is_usable = ldb::contains(who, "@") ? bool{ldb::Address::parse(who)}
                                                       : ldb::split_words(who).size() == 1;
        if (line < 1 || !is_usable || !seen.insert(ldb::lower(who)).second ||
            ldb::printable(name + who) != name + who || ldb::contains(name, "@")) {
            std::abort();
        }
    }
    return 0;
}
