// Keeps a variant of small structs in two columns: the name of its kind, and its fields. A kind has
// a `kName`, and lists its members in `fields()`. Both are stored, so a name never changes and a
// new member goes last; it keeps its default in older rows.
// A field is written as its length in bytes, a colon and the bytes.
#pragma once

#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

void write_field(std::string& out, const std::string& text);
// Both throw Damaged.
std::string_view take_field(std::string_view& in);
std::int64_t number_in(std::string_view field);

template <class T>
inline constexpr bool kIsList = false;
template <class T>
inline constexpr bool kIsList<std::vector<T>> = true;

template <class T>
std::string bytes_of(T& value) {
    std::string bytes;
    if constexpr (std::is_same_v<T, std::string>) {
        bytes = value;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        bytes = std::to_string(static_cast<std::int64_t>(value));
    } else if constexpr (kIsList<T>) {
        for (auto& item : value) write_field(bytes, bytes_of(item));
    } else if constexpr (!std::is_empty_v<T>) {
        std::apply([&](auto&... member) { (write_field(bytes, bytes_of(member)), ...); },
                   value.fields());
    }
    return bytes;
}

template <class T>
void read_bytes(std::string_view bytes, T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        value = bytes;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        value = static_cast<T>(number_in(bytes));
    } else if constexpr (kIsList<T>) {
        while (!bytes.empty()) read_bytes(take_field(bytes), value.emplace_back());
    } else if constexpr (!std::is_empty_v<T>) {
        const auto read = [&](auto& member) {
            if (!bytes.empty()) read_bytes(take_field(bytes), member);
        };
        std::apply([&](auto&... member) { (read(member), ...); }, value.fields());
    }
}

// Zero or empty for no bytes.
template <class T>
T value_in(std::string_view bytes) {
    T value{};
    if (!bytes.empty()) read_bytes(bytes, value);
    return value;
}

// For a row with the members `kind` and `details`.
template <class Variant>
void write_variant(Variant value, auto& row) {
    std::visit(
        [&]<class Kind>(Kind& chosen) {
            row.kind = Kind::kName;
            row.details.bytes = bytes_of(chosen);
        },
        value);
}

template <class... Kinds>
void read_variant(const auto& row, std::variant<Kinds...>& value) {
    const bool is_known =
        ((row.kind == Kinds::kName &&
          (read_bytes(row.details.bytes, value.template emplace<Kinds>()), true)) ||
         ...);
    if (!is_known) throw Damaged{"a stored row is of no known kind"};
}

}  // namespace ldb::store
