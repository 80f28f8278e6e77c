#include "cli/setup/interview.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/console/console.h"

namespace ldb::cli {

void explain(const std::string& text) {
    constexpr int kColumns = 78;
    print_line('\n' + join(wrapped(text, kColumns), "\n"));
}

std::string Interview::answer(const std::string& question, const std::string& usual) {
    if (has_ended_) return "";
    const auto typed =
        ask(usual.empty() ? question + ": " : fmt::format("{} [{}]: ", question, printable(usual)));
    has_ended_ = !typed;
    return typed && !typed->empty() ? *typed : usual;
}

std::string Interview::secret_answer(const std::string& question) {
    if (has_ended_) return "";
    const auto typed = ask_unechoed(question + ": ");
    has_ended_ = !typed;
    return typed.value_or("");
}

bool Interview::agrees(const std::string& question, bool usual) {
    while (!has_ended_) {
        const auto typed = ask(question + (usual ? " [Y/n] " : " [y/N] "));
        has_ended_ = !typed;
        if (!typed) break;
        if (typed->empty()) return usual;
        if (is_one_of(lower(*typed), {"y", "yes", "n", "no"})) return lower(typed->front()) == 'y';
    }
    return false;
}

std::string Interview::ask_for(const std::string& name, const std::string& question,
                               const std::string& usual) {
    const auto last = std::ranges::find(lines_, name, &decltype(lines_)::value_type::first);
    const std::string offered = last == lines_.end() ? usual : last->second;
    while (!has_ended_) {
        std::string value = answer(question, offered);
        const auto checked = app::parse_settings(fmt::format("{}={}\n", name, value), home_, "");
        if (checked && !value.empty()) {
            set(name, value);
            return value;
        }
        if (!checked)
            print_line(checked.error().message.substr(checked.error().message.find(name)));
    }
    return "";
}

void Interview::set(const std::string& name, const std::string& value) {
    const auto line = std::ranges::find(lines_, name, &decltype(lines_)::value_type::first);
    if (line == lines_.end()) {
        lines_.emplace_back(name, value);
    } else {
        line->second = value;
    }
    std::erase_if(lines_, [](const auto& one) { return one.second.empty(); });
}

std::string Interview::text() const {
    std::string text = "# Settings for ldb. See man ldbrc, or ldb -help.\n";
    for (const auto& [name, value] : lines_) text += fmt::format("{}={}\n", name, value);
    return text;
}

app::Settings Interview::settings() const {
    return *app::parse_settings(text(), home_, path_);
}

}  // namespace ldb::cli
