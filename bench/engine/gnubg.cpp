#include "bench/engine/gnubg.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"

namespace ldb::bench {
namespace {

std::string make_folder() {
    std::string path = scratch_name() + ".XXXXXX";
    if (mkdtemp(path.data()) == nullptr) throw std::runtime_error{system_error(path).message};
    return path;
}

sockaddr_in loopback(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

std::uint16_t free_port() {
    const Descriptor probe{socket(AF_INET, SOCK_STREAM, 0)};
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    if (bind(probe.number(), reinterpret_cast<sockaddr*>(&address), size) != 0 ||
        getsockname(probe.number(), reinterpret_cast<sockaddr*>(&address), &size) != 0) {
        throw std::runtime_error{system_error("127.0.0.1").message};
    }
    return ntohs(address.sin_port);
}

Descriptor connect_to(std::uint16_t port) {
    const sockaddr_in address = loopback(port);
    for (int tries = 0; tries < 200; ++tries) {
        Descriptor link{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
        if (connect(link.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) ==
            0) {
            return link;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
    throw std::runtime_error{"gnubg did not answer within 10 seconds; is it installed?"};
}

// A money game with the dice rolled, as FIBS writes it.
std::string fibs_board(const rules::Board& board, rules::Dice dice) {
    const auto& [mine, theirs] = board;
    std::string points;
    for (int point = 1; point < rules::kBar; ++point) {
        points += fmt::format("{}:", mine.on(point) - board.theirs_on(point));
    }
    return fmt::format(
        "board:gnubg:ldb:0:0:0:{0}:{1}{2}:1:{3}:{4}:{3}:{4}:1:1:1:0:1:-1:0:25:"
        "{5}:{6}:{2}:{7}:0:0:0:0\n",
        -theirs.on(rules::kBar), points, mine.on(rules::kBar), dice.high(), dice.low(),
        mine.on(rules::kOff), theirs.on(rules::kOff), theirs.on(rules::kBar));
}

std::optional<int> parse_point(std::string_view word) {
    if (word.ends_with('*')) word.remove_suffix(1);
    if (word == "bar") return rules::kBar;
    return word == "off" ? rules::kOff : parse_int(word, rules::kOff, rules::kBar);
}

std::optional<rules::Board> after_steps(rules::Board board, std::string_view steps) {
    for (const std::string_view step : split_words(steps)) {
        const auto ends = split(step, '/');
        const auto from = parse_point(ends.front());
        const auto to = parse_point(ends.back());
        if (!from || !to || board.mine.on(*from) == 0) return std::nullopt;
        board.move(*from, *to);
    }
    return board;
}

}  // namespace

std::string scratch_name() {
    return std::filesystem::temp_directory_path() / "ldb-bench";
}

Gnubg::Gnubg(const std::string& commands) : home_{make_folder()} {
    require(replace_file(home_ + "/commands", "set threads 1\n" + commands, Access::owner_only));
    process_ = fork();
    if (process_ < 0) throw std::runtime_error{system_error("gnubg").message};
    if (process_ > 0) return;
    execlp("sh", "sh", "-c",
           R"(export HOME="$0" PATH="$PATH:/usr/games" LC_ALL=C
              exec gnubg -t -q -r <"$HOME/commands" >"$HOME/output")",
           home_.c_str(), nullptr);
    _exit(127);
}

Gnubg::~Gnubg() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    std::error_code ignored;
    std::filesystem::remove_all(home_, ignored);
}

std::string Gnubg::output() {
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    if (status != 0) throw std::runtime_error{"gnubg failed; is it installed?"};
    return required(read_file(home_ + "/output", 64 * kMegabyte));
}

GnubgPlayer::GnubgPlayer()
    : port_{free_port()},
      gnubg_{fmt::format("set jacoby off\n"
                         "set evaluation sameasanalysis off\n"
                         "set evaluation chequerplay evaluation plies 0\n"
                         "set evaluation chequerplay evaluation cubeful off\n"
                         "external 127.0.0.1:{}\n",
                         port_)},
      socket_{connect_to(port_)} {}

rules::Board GnubgPlayer::play(const rules::Board& board, rules::Dice dice) {
    const auto plays = rules::legal_plays(board, dice);
    if (plays.size() < 2) return plays.empty() ? board : plays.front().after;
    const std::string answer = ask(fibs_board(board, dice));
    const auto chosen =
        std::ranges::find(plays, after_steps(board, answer), &rules::LegalPlay::after);
    if (chosen == plays.end()) throw std::runtime_error{"gnubg's answer is no play: " + answer};
    return chosen->after;
}

std::string GnubgPlayer::ask(const std::string& line) {
    require(write_all(socket_.number(), "gnubg", line));
    std::string answer;
    while (!contains(answer, "\n")) {
        std::array<char, 256> buffer{};
        const ssize_t size = read(socket_.number(), buffer.data(), buffer.size());
        if (size <= 0) throw std::runtime_error{"gnubg hung up"};
        answer.append(buffer.data(), static_cast<std::size_t>(size));
    }
    std::erase(answer, '\0');
    return answer;
}

}  // namespace ldb::bench
