#include "cli/screens/coach.h"

#include <filesystem>

#include "app/table/table.h"
#include "base/format.h"
#include "cli/files/page_file.h"
#include "cli/files/studying.h"
#include "cli/screens/analysis_board.h"
#include "cli/screens/drill.h"
#include "cli/screens/screens.h"
#include "session/study/coaching.h"
#include "session/tables/played_match.h"

namespace ldb::cli {

void Coach::hint() {
    const tui::TableView& view = screen_.view();
    if (!view.is_computer) {
        return screen_.complain("there are no hints in a game against a person");
    }
    if (!view.is_open) {
        return screen_.complain("the game is over; v replays it, and e there evaluates it");
    }
    if (view.allows(rules::Verb::take) && !view.position.doubled)
        return screen_.tell(session::advise_on_beaver(view.position));
    const tui::Edition::Words& words = terminal_.edition().words;
    if (std::exchange(hinted_at_, view.position) == view.position) {
        hinted_at_.reset();
        tui::StudiedPosition studied{view.position, view.names, view.letters, view.me};
        studied.position.resignation.reset();
        studied.names[view.me] = "you";
        studied.is_being_played = true;
        if (const auto play = show_analysis_board(terminal_, client_.settings, studied)) {
            screen_.suggest(*play);
            screen_.tell(fmt::format("Your choice is on the board. {}.", words.how_to_send_hint));
        }
        return;
    }
    const session::Advice advice =
        session::advise(view.position, {words.take, words.pass, words.how_to_send_hint});
    if (advice.play) screen_.suggest(*advice.play);
    screen_.tell(advice.text);
}

void Coach::switch_tutor() {
    if (!screen_.view().is_computer)
        return screen_.complain("the tutor is for games against the computer");
    is_tutoring_ = !is_tutoring_;
    screen_.tell(is_tutoring_ ? "the tutor is on, and will ask before you send a blunder."
                              : "the tutor is off.");
}

bool Coach::objects_to(const tui::Request& request) {
    const tui::TableView& view = screen_.view();
    if (!is_tutoring_ || !view.is_computer || request.is_insisted ||
        !view.allows(request.command.verb))
        return false;
    const double loss = study::loss_of(view.position, request.command);
    if (loss < engine::kBlunder) return false;
    screen_.ask_again(
        request,
        fmt::format("Tutor: {} loses {:.2f}. Press y to go on; any other key goes back.",
                    request.command.verb == rules::Verb::roll ? "not doubling" : "that", loss));
    return true;
}

void Coach::drill_errors() {
    screen_.tell(drill(terminal_, client_.settings, &client_));
}

void Coach::write_match_page() {
    session::PlayedMatch played = session::load_played_match(client_, screen_.view().id);
    const std::size_t games = played.open_to_advice;
    record::Match match = with_notes(std::move(played));
    match.games.resize(games);
    // A failure to keep the analysis does not spoil the page.
    study::Notebook notebook =
        open_notebook(client_.settings, [this](const std::string& why) { screen_.announce(why); });
    const std::string name = fmt::format("ldb-{}.html", app::short_id(screen_.view().id));
    const Status written = write_page(
        notebook, match, name,
        progress_on(
            terminal_, [this](tui::Canvas& canvas) { screen_.draw(canvas); }, "Analyzing"));
    if (!written) return screen_.complain(written.error().message);
    show_page(terminal_, {"Web page", "The page is one file, to open in a browser or to mail:\n\n" +
                                          std::filesystem::absolute(name).string()});
}

}  // namespace ldb::cli
