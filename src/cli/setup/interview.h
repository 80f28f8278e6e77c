// Questions whose answers become the lines of .ldbrc.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "app/config/settings.h"

namespace ldb::cli {

// A paragraph, wrapped, after an empty line.
void explain(const std::string& text);

// Once the input has ended, every question is answered at once, with nothing or no.
class Interview {
public:
    explicit Interview(const app::Settings& defaults)
        : home_{defaults.home}, path_{defaults.path} {}

    std::string answer(const std::string& question, const std::string& usual);
    std::string secret_answer(const std::string& question);
    bool agrees(const std::string& question, bool usual);
    // Asks until the settings reader takes the answer. When a setting is asked for again, the last
    // answer is the usual one.
    std::string ask_for(const std::string& name, const std::string& question,
                        const std::string& usual = "");
    // An empty value removes it.
    void set(const std::string& name, const std::string& value);

    [[nodiscard]] bool has_ended() const { return has_ended_; }
    [[nodiscard]] std::string text() const;
    [[nodiscard]] app::Settings settings() const;

private:
    std::string home_;
    std::string path_;
    std::vector<std::pair<std::string, std::string>> lines_;
    bool has_ended_ = false;
};

}  // namespace ldb::cli
