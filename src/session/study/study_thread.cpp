#include "session/study/study_thread.h"

#include <sys/resource.h>

#include <algorithm>

namespace ldb::session {
namespace {

// So that a long backlog does not hold up the mail.
constexpr std::size_t kTablesAtOnce = 20;

// For this thread and those that it starts. Elsewhere that can be done only to a whole process.
void lower_priority() {
#if defined(__linux__)
    constexpr int kNicest = 19;
    setpriority(PRIO_PROCESS, 0, kNicest);
#elif defined(PRIO_DARWIN_THREAD)
    setpriority(PRIO_DARWIN_THREAD, 0, PRIO_DARWIN_BG);
#endif
}

}  // namespace

StudyThread::~StudyThread() {
    is_closing_ = true;
    if (thread_.joinable()) thread_.join();
}

std::optional<std::string> StudyThread::look_for_work(app::Client& client) {
    if (is_busy_ || client.settings.player == app::Player::computer) return std::nullopt;
    if (thread_.joinable()) thread_.join();
    std::vector<store::Milestone> now = store::all_milestones(client.database);
    if (now == known_ && !failure_) return std::nullopt;
    std::vector<store::Milestone> unstudied;
    bool is_outdated = false;
    try {
        study::Notebook notebook{client.settings.study_file};
        unstudied = unstudied_tables(client, notebook);
        is_outdated = has_outdated_games(notebook);
    } catch (const study::Unusable& failure) {
        failure_ = failure.what();
    }
    if (const auto failure = std::exchange(failure_, std::nullopt)) {
        if (std::exchange(told_, *failure) == *failure) return std::nullopt;
        return "games are not being analyzed: " + *failure;
    }
    if (unstudied.empty()) known_ = std::move(now);
    unstudied.resize(std::min(unstudied.size(), kTablesAtOnce));
    std::vector<Homework> tables;
    tables.reserve(unstudied.size());
    for (const store::Milestone& milestone : unstudied)
        tables.push_back(load_homework(client, milestone));
    if (tables.empty() && !is_outdated) return std::nullopt;
    is_busy_ = true;
    thread_ = std::thread{&StudyThread::work, this, client.settings.study_file, std::move(tables)};
    return std::nullopt;
}

void StudyThread::work(const std::string& path, const std::vector<Homework>& tables) {
    lower_priority();
    try {
        study::Notebook notebook{path};
        const auto goes_on = [this](int, int) { return !is_closing_; };
        for (const Homework& homework : tables) {
            if (!do_homework(notebook, homework, goes_on)) break;
        }
        recount_outdated_games(notebook, goes_on);
    } catch (const std::exception& failure) {
        failure_ = failure.what();
    }
    is_busy_ = false;
}

}  // namespace ldb::session
