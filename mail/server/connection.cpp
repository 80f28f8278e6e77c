#include "mail/server/connection.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

#include "base/files.h"
#include "base/format.h"
#include "base/pipe.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/search.h"
#include "mail/server/switches.h"

namespace ldb::mail {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::string_view kInterrupted = "interrupted";
constexpr std::string_view kClosed = "the server closed the connection";

bool is_loopback(std::string_view host) {
    const std::string_view name = host.substr(0, host.find(':'));
    return name == "localhost" || name == "127.0.0.1" || host.starts_with("[::1]");
}

std::string path_for(const ServerUrl& url) {
    if (url.scheme.starts_with("imap")) return "";
    // For SMTP it is the name given in EHLO. Left empty it would be this machine's, and some
    // servers refuse "localhost", so it is the address literal [127.0.0.1].
    return url.path.empty() && url.scheme.starts_with("smtp") ? "%5B127.0.0.1%5D" : url.path;
}

CURL* new_handle() {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL* const handle = started == CURLE_OK ? curl_easy_init() : nullptr;
    if (handle == nullptr) throw std::runtime_error{"libcurl could not start"};
    return handle;
}

}  // namespace

struct Connection::State {
    template <auto Release>
    struct Releaser {
        template <class Handle>
        void operator()(Handle* handle) const {
            Release(handle);
        }
    };

    template <class Value>
    void set(CURLoption option, Value value) {
        curl_easy_setopt(easy.get(), option, value);
    }

    // Sees the dialogue, to keep the server's own words for a refusal and to notice silence.
    static int overhear(CURL* /*handle*/, curl_infotype type, char* data, std::size_t size,
                        void* self) {
        State& state = *static_cast<State*>(self);
        if (type == CURLINFO_TEXT) return 0;
        state.last_heard = Clock::now();
        const std::string_view line = trim({data, size});
        if (type == CURLINFO_HEADER_OUT) {
            state.has_quit = state.has_quit || line == "QUIT" || line.ends_with(" LOGOUT");
            state.has_tried_login = state.has_tried_login || line.starts_with("AUTH ") ||
                                    contains_any(line, {" AUTHENTICATE ", " LOGIN "});
            if (!state.has_quit) state.reply.clear();
        } else if (type == CURLINFO_HEADER_IN && !state.has_quit) {
            // The lines of one SMTP reply belong together; of IMAP's only the last matters.
            const bool continues = state.reply.size() > 3 && state.reply[3] == '-';
            state.reply = continues ? state.reply + ' ' : "";
            state.reply = clipped(printable(state.reply.append(line)), 300);
        }
        return 0;
    }

    // Also called, once a second, where libcurl blocks for a reply.
    static int should_stop(void* self, curl_off_t /*expected*/, curl_off_t /*received*/,
                           curl_off_t /*to_send*/, curl_off_t /*sent*/) {
        const State& state = *static_cast<State*>(self);
        return state.is_cancelled() || state.has_timed_out() ? 1 : 0;
    }

    static std::size_t keep_answer(char* data, std::size_t size, std::size_t count, void* self) {
        std::string& answer = static_cast<State*>(self)->answer;
        answer.append(data, size * count);
        return answer.size() > kMegabyte ? 0 : size * count;
    }

    [[nodiscard]] bool is_cancelled() const { return is_readable(login.cancel_descriptor); }
    [[nodiscard]] bool has_timed_out() const { return Clock::now() - last_heard >= login.timeout; }

    CURLcode perform() { return outcome = drive(); }

    CURLcode drive() {
        constexpr int kTickMs = 250;
        last_heard = Clock::now();
        curl_multi_add_handle(multi.get(), easy.get());
        for (int running = 1; curl_multi_perform(multi.get(), &running) == CURLM_OK;) {
            int queued = 0;
            if (const CURLMsg* done = curl_multi_info_read(multi.get(), &queued)) {
                return done->data.result;
            }
            if (is_cancelled() || has_timed_out()) return CURLE_ABORTED_BY_CALLBACK;
            curl_waitfd cancel{login.cancel_descriptor, CURL_WAIT_POLLIN, 0};
            curl_multi_poll(multi.get(), &cancel, cancel.fd >= 0 ? 1 : 0, kTickMs, nullptr);
        }
        return CURLE_FAILED_INIT;
    }

    // Keeps a copy of the socket, so that it can be shut whatever libcurl is in the middle of.
    static int note_socket(void* self, curl_socket_t socket, curlsocktype /*purpose*/) {
        static_cast<State*>(self)->sockets.emplace_back(fcntl(socket, F_DUPFD_CLOEXEC, 0));
        return CURL_SOCKOPT_OK;
    }

    // Returns false when the time runs out.
    Result<bool> await(short events, Clock::time_point deadline) const {
        curl_socket_t socket = CURL_SOCKET_BAD;
        curl_easy_getinfo(easy.get(), CURLINFO_ACTIVESOCKET, &socket);
        if (socket == CURL_SOCKET_BAD) return Error{std::string{kClosed}};
        std::array<pollfd, 2> watched{{{socket, events, 0}, {login.cancel_descriptor, POLLIN, 0}}};
        while (true) {
            const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
            if (left.count() <= 0) return false;
            if (poll(watched.data(), watched.size(), static_cast<int>(left.count())) <= 0) continue;
            if (watched[1].revents != 0) return Error{std::string{kInterrupted}};
            return true;
        }
    }

    [[nodiscard]] std::string silence() const {
        return "no answer within " + count_of(login.timeout.count(), "second");
    }

    // The server may be too busy to check a password, and then finds no fault with it.
    [[nodiscard]] bool is_login_put_off() const {
        return reply.starts_with('4') ||
               contains_any(reply, {"[UNAVAILABLE]", "[LIMIT]", "[INUSE]"});
    }

    [[nodiscard]] std::string explain_refused_login(const std::string& detail) const {
        const std::string_view advice = is_login_put_off()             ? "that should pass"
                                        : is_imap_switched_off(reply)  ? kSwitchOnImap
                                        : is_smtp_switched_off(reply)  ? kSwitchOnSmtp
                                        : !login.token_command.empty() ? "check user and tokencmd"
                                        : !login.oauth.id.empty()
                                            ? "check user, and run ldb -signin"
                                            : "check user and passwordcmd";
        return fmt::format("the login as {} was refused ({}); {}", login.user,
                           reply.empty() || !has_tried_login ? detail : reply, advice);
    }

    [[nodiscard]] std::string explain(CURLcode code) const {
        if (is_cancelled()) return std::string{kInterrupted};
        if (code == CURLE_OPERATION_TIMEDOUT || code == CURLE_ABORTED_BY_CALLBACK) return silence();
        const std::string detail =
            printable(complaint.front() != '\0' ? complaint.data() : curl_easy_strerror(code));
        switch (code) {
            case CURLE_COULDNT_RESOLVE_HOST: return "no such host; check the name and the network";
            case CURLE_COULDNT_CONNECT: return "could not connect; check the host and the port";
            case CURLE_USE_SSL_FAILED:
                return "the server offers no TLS here, and ldb does not log in without it";
            case CURLE_SSL_CONNECT_ERROR:
                return fmt::format("TLS failed ({}); check that the port suits the scheme", detail);
            case CURLE_PEER_FAILED_VERIFICATION:
                return fmt::format(
                    "its certificate is not trusted ({}); check the host, or name "
                    "the issuer's certificate in cafile",
                    detail);
            case CURLE_SSL_CACERT_BADFILE: return "cafile cannot be read: " + detail;
            case CURLE_LOGIN_DENIED: return explain_refused_login(detail);
            default: break;
        }
        if (reply.starts_with('4') || reply.starts_with('5')) return "the server said: " + reply;
        return code == CURLE_RECV_ERROR ? std::string{kClosed} : detail;
    }

    std::string host;
    Login login;
    std::array<char, CURL_ERROR_SIZE> complaint{};
    std::string reply;
    Clock::time_point last_heard;
    std::string answer;
    CURLcode outcome = CURLE_OK;
    bool has_tried_login = false;
    bool has_quit = false;
    std::vector<Descriptor> sockets;
    // Last, since libcurl may call back while it cleans up.
    std::unique_ptr<CURL, Releaser<curl_easy_cleanup>> easy{new_handle()};
    std::unique_ptr<CURLM, Releaser<curl_multi_cleanup>> multi{curl_multi_init()};
};

Connection::Connection(const ServerUrl& url, const Login& login, const Secret& secret,
                       Mechanism mechanism)
    : state_{std::make_unique<State>()} {
    State& state = *state_;
    state.host = url.host;
    state.login = login;
    if (!url.user.empty()) state.login.user = url.user;
    state.set(CURLOPT_URL, fmt::format("{}://{}/{}", url.scheme, url.host, path_for(url)).c_str());
    state.set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
    if (!login.ca_file.empty()) {
        const bool is_relative = !login.ca_file.starts_with('/') && !login.home.empty();
        state.set(CURLOPT_CAINFO, ((is_relative ? login.home + '/' : "") + login.ca_file).c_str());
    }
    // A proxy's loopback is not ours.
    if (is_loopback(url.host)) state.set(CURLOPT_PROXY, "");
    if (secret.kind != Secret::Kind::none) {
        state.set(CURLOPT_USERNAME, state.login.user.c_str());
        state.set(secret.kind == Secret::Kind::token ? CURLOPT_XOAUTH2_BEARER : CURLOPT_PASSWORD,
                  secret.text.c_str());
        if (mechanism == Mechanism::for_the_secret) {
            state.set(CURLOPT_LOGIN_OPTIONS, secret.kind == Secret::Kind::token
                                                 ? "AUTH=XOAUTH2"
                                                 : "AUTH=PLAIN;AUTH=LOGIN");
        }
    }
    state.set(CURLOPT_NOSIGNAL, 1L);
    state.set(CURLOPT_TCP_KEEPALIVE, 1L);
    state.set(CURLOPT_ERRORBUFFER, state.complaint.data());
    state.set(CURLOPT_VERBOSE, 1L);
    state.set(CURLOPT_DEBUGFUNCTION, &State::overhear);
    state.set(CURLOPT_DEBUGDATA, &state);
    state.set(CURLOPT_NOPROGRESS, 0L);
    state.set(CURLOPT_XFERINFOFUNCTION, &State::should_stop);
    state.set(CURLOPT_XFERINFODATA, &state);
    state.set(CURLOPT_SOCKOPTFUNCTION, &State::note_socket);
    state.set(CURLOPT_SOCKOPTDATA, &state);
}

Connection::~Connection() {
    // Libcurl says goodbye and would wait minutes for a stalled server to answer.
    for (const Descriptor& socket : state_->sockets) shutdown(socket.number(), SHUT_RD);
    curl_multi_remove_handle(state_->multi.get(), state_->easy.get());
}

Status Connection::open() {
    state_->set(CURLOPT_CONNECT_ONLY, 1L);
    if (const CURLcode code = state_->perform(); code != CURLE_OK) {
        return error(state_->explain(code));
    }
    state_->set(CURLOPT_VERBOSE, 0L);
    return {};
}

Status Connection::send(std::string_view bytes) {
    while (!bytes.empty()) {
        std::size_t sent = 0;
        const CURLcode code = curl_easy_send(state_->easy.get(), bytes.data(), bytes.size(), &sent);
        if (code != CURLE_OK && code != CURLE_AGAIN) return error(kClosed);
        bytes.remove_prefix(sent);
        if (code == CURLE_OK) continue;
        const auto ready = state_->await(POLLOUT, Clock::now() + state_->login.timeout);
        if (!ready) return error(ready.error().message);
        if (!*ready) return silence();
    }
    return {};
}

Result<bool> Connection::receive(std::string& bytes, std::chrono::milliseconds patience) {
    const Clock::time_point deadline = Clock::now() + patience;
    if (state_->is_cancelled()) return error(kInterrupted);
    std::array<char, 16384> buffer;
    while (true) {
        // Before any wait, since TLS may hold bytes that the socket no longer shows.
        std::size_t count = 0;
        const CURLcode code =
            curl_easy_recv(state_->easy.get(), buffer.data(), buffer.size(), &count);
        if (code == CURLE_OK && count > 0) {
            bytes.append(buffer.data(), count);
            return true;
        }
        if (code != CURLE_AGAIN) return error(kClosed);
        const auto ready = state_->await(POLLIN, deadline);
        if (!ready) return error(ready.error().message);
        if (!*ready) return false;
    }
}

Result<std::string> Connection::post(const std::string& form) {
    State& state = *state_;
    state.set(CURLOPT_COPYPOSTFIELDS, form.c_str());
    state.set(CURLOPT_WRITEFUNCTION, &State::keep_answer);
    state.set(CURLOPT_WRITEDATA, &state);
    if (const CURLcode code = state.perform(); code != CURLE_OK) return error(state.explain(code));
    return state.answer;
}

Fault Connection::fault() const {
    switch (state_->outcome) {
        case CURLE_COULDNT_RESOLVE_HOST:
        case CURLE_COULDNT_CONNECT:
        case CURLE_USE_SSL_FAILED:
        case CURLE_SSL_CONNECT_ERROR: return Fault::unreachable;
        case CURLE_PEER_FAILED_VERIFICATION:
        case CURLE_SSL_CACERT_BADFILE: return Fault::untrusted;
        case CURLE_LOGIN_DENIED:
            if (!state_->has_tried_login) return Fault::no_mechanism;
            return state_->is_login_put_off() ? Fault::other : Fault::wrong_login;
        default: return Fault::other;
    }
}

Error Connection::error(std::string_view what) const {
    return Error{printable(fmt::format("{}: {}", state_->host, what))};
}

Error Connection::silence() const {
    return error(state_->silence());
}

}  // namespace ldb::mail
