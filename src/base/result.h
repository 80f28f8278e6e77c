// The outcome of reading input that may be wrong: a value, or the reason there is none.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace ldb {

// Worded for the user: where, what, and what to do.
struct Error {
    std::string message;
};

// `Why` is another type where the reason is stored, and worded only later.
template <class T, class Why = Error>
class [[nodiscard]] Result {
public:
    Result(T value) : outcome_{std::in_place_index<0>, std::move(value)} {}
    Result(Why error) : outcome_{std::in_place_index<1>, std::move(error)} {}

    explicit operator bool() const { return outcome_.index() == 0; }
    const T& operator*() const& { return std::get<0>(outcome_); }
    T& operator*() & { return std::get<0>(outcome_); }
    T operator*() && { return std::get<0>(std::move(outcome_)); }
    const T* operator->() const { return &std::get<0>(outcome_); }
    T* operator->() { return &std::get<0>(outcome_); }
    [[nodiscard]] const Why& error() const { return std::get<1>(outcome_); }

private:
    std::variant<T, Why> outcome_;
};

// The result of an action that yields nothing; `return {};` is success.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_{std::move(error)} {}

    explicit operator bool() const { return !error_; }
    [[nodiscard]] const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

}  // namespace ldb
