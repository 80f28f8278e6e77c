#include "mail/server/oauth.h"

#include <poll.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <ctime>

#include "base/encodings.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/server/connection.h"

namespace ldb::mail {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kScopes =
    "offline_access https://outlook.office.com/IMAP.AccessAsUser.All "
    "https://outlook.office.com/SMTP.Send";
// In seconds. A token this near its end is renewed, and none is trusted for longer than a day.
constexpr std::int64_t kRenewalMargin = 120;
constexpr std::int64_t kLongestTokenLife = 86'400;

// Anything but an object reads as an empty one.
Json object_in(const std::string& text) {
    constexpr int kDeepest = 8;
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kDeepest; };
    Json parsed = Json::parse(text, is_shallow, false);
    return parsed.is_object() ? parsed : Json::object();
}

std::string text_at(const Json& object, const char* name) {
    const auto found = object.find(name);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::int64_t number_at(const Json& object, const char* name, std::int64_t usual) {
    constexpr std::int64_t kLargest = std::int64_t{1} << 40;
    const auto found = object.find(name);
    if (found == object.end()) return usual;
    return parse_int64(found->is_string() ? found->get<std::string>() : found->dump(), 0, kLargest)
        .value_or(usual);
}

Result<Json> call(const Login& login, std::string_view method, const std::string& fields) {
    auto url = ServerUrl::parse(login.oauth.endpoint, "http");
    if (!url || url->scheme != "https") return Error{"write oauthurl as https://HOST/PATH"};
    if (!url->path.empty() && !url->path.ends_with('/')) url->path += '/';
    url->path += method;
    const auto answer = Connection{*url, login, {}}.post(
        fmt::format("client_id={}&{}", to_percent_encoded(login.oauth.id), fields));
    if (!answer) return answer.error();
    return object_in(*answer);
}

Error refusal_in(const Json& answer, std::string_view advice) {
    const std::string description = text_at(answer, "error_description");
    const std::string reason = description.empty() ? text_at(answer, "error")
                                                   : std::string{split_lines(description).front()};
    return Error{fmt::format("the sign-in was refused ({}); {}",
                             reason.empty() ? "with no reason" : clipped(printable(reason), 300),
                             advice)};
}

// A server need not give a new refresh token each time.
Status keep_tokens(const Login& login, const Json& answer, const std::string& old_refresh_token) {
    constexpr std::int64_t kUsualLife = 3600;
    const std::string refresh_token = text_at(answer, "refresh_token");
    const Json kept{{"access_token", text_at(answer, "access_token")},
                    {"refresh_token", refresh_token.empty() ? old_refresh_token : refresh_token},
                    {"expires", std::time(nullptr) + number_at(answer, "expires_in", kUsualLife)}};
    return replace_file(login.oauth.token_file, kept.dump() + '\n', Access::owner_only);
}

Status check_token_file(const std::string& path) {
    if (status_of(path).value_or(FileStatus{}).size == 0) return {};
    const auto file = read_file(path, kMegabyte);
    const Json kept = object_in(file ? *file : "");
    if (kept.contains("refresh_token") && kept.contains("expires")) return {};
    return Error{path +
                 " was not written by ldb and is left as it is; move it away, or set tokenfile to "
                 "another name"};
}

}  // namespace

Status sign_in(const Login& login, const ShowCode& show) {
    constexpr std::int64_t kUsualInterval = 5;
    constexpr std::int64_t kUsualWait = 900;
    constexpr std::int64_t kLongestInterval = 60;
    if (Status is_ours = check_token_file(login.oauth.token_file); !is_ours) return is_ours;
    const auto offer = call(login, "devicecode", "scope=" + to_percent_encoded(kScopes));
    if (!offer) return offer.error();
    const std::string device_code = text_at(*offer, "device_code");
    if (device_code.empty()) return refusal_in(*offer, "check clientid");
    show(printable(text_at(*offer, "verification_uri")), printable(text_at(*offer, "user_code")));

    const std::string question =
        fmt::format("grant_type={}&device_code={}",
                    to_percent_encoded("urn:ietf:params:oauth:grant-type:device_code"),
                    to_percent_encoded(device_code));
    std::int64_t interval = number_at(*offer, "interval", kUsualInterval);
    for (std::int64_t left = number_at(*offer, "expires_in", kUsualWait); left > 0;
         left -= interval) {
        interval = std::clamp<std::int64_t>(interval, 1, kLongestInterval);
        poll(nullptr, 0, static_cast<int>(interval) * 1000);
        const auto answer = call(login, "token", question);
        if (!answer) return answer.error();
        if (!text_at(*answer, "access_token").empty()) return keep_tokens(login, *answer, "");
        const std::string error = text_at(*answer, "error");
        if (error == "slow_down") {
            interval += kUsualInterval;
        } else if (error != "authorization_pending") {
            return refusal_in(*answer, "try again");
        }
    }
    return Error{"the code was not entered in time; try again"};
}

Result<std::string> access_token(const Login& login) {
    const auto file = read_file(login.oauth.token_file, kMegabyte);
    const Json kept = object_in(file ? *file : "");
    const std::int64_t left = number_at(kept, "expires", 0) - std::time(nullptr);
    if (left > kRenewalMargin && left < kLongestTokenLife) return text_at(kept, "access_token");
    const std::string refresh_token = text_at(kept, "refresh_token");
    if (refresh_token.empty()) return Error{"you are not signed in to your mail; run ldb -signin"};

    const auto answer =
        call(login, "token",
             fmt::format("grant_type=refresh_token&refresh_token={}&scope={}",
                         to_percent_encoded(refresh_token), to_percent_encoded(kScopes)));
    if (!answer) return answer.error();
    std::string token = text_at(*answer, "access_token");
    if (token.empty()) return refusal_in(*answer, "run ldb -signin");
    if (const Status saved = keep_tokens(login, *answer, refresh_token); !saved)
        return saved.error();
    return token;
}

}  // namespace ldb::mail
