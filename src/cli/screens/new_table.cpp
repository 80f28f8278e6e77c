#include "cli/screens/new_table.h"

#include "app/play/invitations.h"
#include "app/play/rematch.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/text.h"
#include "session/tables/overview.h"

namespace ldb::cli {
namespace {

class TableQuestions {
public:
    TableQuestions(tui::Terminal& terminal, const tui::Backdrop& backdrop)
        : terminal_{terminal}, backdrop_{backdrop} {}

    // Until `parse` accepts the answer, or its default if it is empty. Nothing once the user has
    // pressed Escape at any question.
    template <class Value>
    std::optional<Value> ask(const std::string& question, const std::string& preset, auto parse) {
        std::string trouble;
        while (!is_abandoned_) {
            const auto draw = [&](tui::Canvas& canvas) {
                backdrop_(canvas);
                canvas.write(canvas.rows() - 2, 0, trouble, tui::kAlarm);
            };
            const auto answer =
                ask_line(terminal_, draw, fmt::format("{} [{}] ", question, preset), "");
            is_abandoned_ = !answer;
            if (!answer) break;
            const Result<Value> value =
                parse(trim(*answer).empty() ? preset : std::string{trim(*answer)});
            if (value) return *value;
            trouble = capitalized(value.error().message);
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_abandoned() const { return is_abandoned_; }

private:
    tui::Terminal& terminal_;
    const tui::Backdrop& backdrop_;
    bool is_abandoned_ = false;
};

Result<int> parse_length(const std::string& text) {
    if (const auto points = parse_int(text, 0, rules::kLongestMatch)) return *points;
    return Error{fmt::format("give a number from 0 to {}", rules::kLongestMatch)};
}

Result<bool> parse_yes(const std::string& text) {
    if (!is_one_of(lower(text), {"y", "yes", "n", "no"})) return Error{"answer y or n"};
    return lower(text[0]) == 'y';
}

bool is_computer_name(const std::string& name) {
    return equals_any_case(name, app::kComputerAlias);
}

}  // namespace

Result<std::optional<std::string>> ask_for_table(tui::Terminal& terminal,
                                                 const tui::Backdrop& backdrop,
                                                 app::Client& client) {
    const app::Settings& settings = client.settings;
    const auto is_known = [&](const std::string& name) {
        return static_cast<bool>(session::Overview{client}.find_contact(name));
    };
    const auto parse_opponent = [&](const std::string& name) -> Result<std::string> {
        if (is_computer_name(name)) return name;
        if (!check_mail_settings(settings)) return Error{"to play by mail, first run ldb -setup"};
        if (is_known(name) || (contains(name, "@") && Address::parse_typed(name))) return name;
        return Error{"give a mail address, or the alias of someone whom you have played"};
    };
    TableQuestions questions{terminal, backdrop};
    app::Invitation invitation{.terms = default_terms(settings)};
    invitation.opponent = questions
                              .ask<std::string>("Against whom: an address, an alias or",
                                                std::string{app::kComputerAlias}, parse_opponent)
                              .value_or("");
    if (is_computer_name(invitation.opponent)) {
        invitation.seat = app::kComputerSeat;
        invitation.level =
            questions
                .ask<engine::Level>("Its level, from 1 to 5?", std::string{name_of(settings.level)},
                                    app::parse_level)
                .value_or(settings.level);
    } else {
        const bool is_guest =
            is_known(invitation.opponent)
                ? app::has_only_been_guest(client, invitation.opponent)
                : questions.ask<bool>("Do they have ldb? If not, they play by replying to mail.",
                                      "y", parse_yes) == false;
        invitation.seat = is_guest ? app::kGuestSeat : app::kRemoteSeat;
        invitation.terms.clock = settings.clock;
    }
    const int length =
        questions.ask<int>("A match to how many points, or 0 for a single game?", "5", parse_length)
            .value_or(0);
    invitation.terms.rules = {.match_length = length, .crawford = length > 0};
    invitation.terms.crawford = rules::crawford_at(invitation.terms.rules, {});
    if (questions.is_abandoned()) return std::optional<std::string>{};
    const auto id = start_table(client, invitation);
    if (!id) return id.error();
    return std::optional{*id};
}

}  // namespace ldb::cli
