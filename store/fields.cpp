#include "store/fields.h"

#include <charconv>

namespace ldb::store {

void write_field(std::string& out, const std::string& text) {
    out.append(std::to_string(text.size())).append(":").append(text);
}

std::string_view take_field(std::string_view& in) {
    const std::size_t colon = in.find(':');
    const auto size = static_cast<std::size_t>(number_in(in.substr(0, colon)));
    if (colon == std::string_view::npos || size >= in.size() - colon) {
        throw Damaged{"a stored field is cut short"};
    }
    const std::string_view field = in.substr(colon + 1, size);
    in.remove_prefix(colon + 1 + size);
    return field;
}

std::int64_t number_in(std::string_view field) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
    if (error != std::errc{} || end != field.data() + field.size()) {
        throw Damaged{"a stored field is not a number"};
    }
    return number;
}

}  // namespace ldb::store
