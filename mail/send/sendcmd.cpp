#include "mail/send/sendcmd.h"

#include <utility>
#include <vector>

#include <sysexits.h>

#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/shell.h"
#include "base/text.h"

namespace ldb::mail {
namespace {

std::string variable_for(char letter) {
    return fmt::format("LDB_SENDCMD_{}", upper(letter));
}

// Removes "$a" or "${a}" and returns the letter, if `text` starts with one of ours.
std::optional<char> take_reference(std::string_view& text) {
    for (const char letter : {'a', 'f', 's', 'm'}) {
        const std::string braced{'$', '{', letter, '}'};
        const bool is_bare = text.starts_with(std::string{'$', letter}) &&
                             (text.size() == 2 || (!is_alphanumeric(text[2]) && text[2] != '_'));
        if (!is_bare && !text.starts_with(braced)) continue;
        text.remove_prefix(is_bare ? 2 : braced.size());
        return letter;
    }
    return std::nullopt;
}

// Follows the shell's quoting: the characters that would close what is open, innermost last.
class Quoting {
public:
    [[nodiscard]] char innermost() const { return closers_.empty() ? ' ' : closers_.back(); }

    void pass(char c, char previous) {
        if (!closers_.empty() && c == closers_.back()) {
            closers_.pop_back();
        } else if (innermost() == '\'') {
            return;
        } else if (c == '(' && (previous == '$' || innermost() != '"')) {
            closers_ += ')';
        } else if (c == '"' || c == '`' || (c == '\'' && innermost() != '"')) {
            closers_ += c;
        }
    }

private:
    std::string closers_;
};

// The values travel in the environment, where the shell never reads them as code.
std::string with_variables(std::string_view sendcmd) {
    std::string script;
    Quoting quoting;
    while (!sendcmd.empty()) {
        if (const auto letter = take_reference(sendcmd)) {
            const std::string value = "${" + variable_for(*letter) + '}';
            script += quoting.innermost() == '"'    ? value
                      : quoting.innermost() == '\'' ? "'\"" + value + "\"'"
                                                    : '"' + value + '"';
        } else if (sendcmd.starts_with("$$")) {
            script += '$';
            sendcmd.remove_prefix(2);
        } else if (sendcmd.size() > 1 && sendcmd.front() == '\\' && quoting.innermost() != '\'') {
            script += sendcmd.substr(0, 2);
            sendcmd.remove_prefix(sendcmd.starts_with("\\$$") ? 3 : 2);
        } else {
            quoting.pass(sendcmd.front(), script.empty() ? ' ' : script.back());
            script += sendcmd.front();
            sendcmd.remove_prefix(1);
        }
    }
    return script;
}

// A `mail` program obeys a line that starts with '~', and may stop at a lone dot.
std::string plain_body(std::string_view text) {
    std::string body;
    for (const std::string_view original : split_lines(text)) {
        const std::string line = to_ascii(printable(original));
        if (line.starts_with('~') || line.starts_with("From ") || line == ".") body += ' ';
        body += line + '\n';
    }
    return body;
}

// A leading dash would be an option to a command that takes the subject as an operand.
std::string plain_subject(std::string_view subject) {
    const std::string line = to_ascii(printable(subject));
    return line.starts_with('-') ? ' ' + line : line;
}

}  // namespace

CommandMailer::CommandMailer(std::string_view sendcmd, std::string home, std::string temp_base,
                             std::chrono::seconds limit, int cancel_descriptor)
    : script_{with_variables(sendcmd)},
      home_{std::move(home)},
      temp_base_{std::move(temp_base)},
      limit_{limit},
      cancel_descriptor_{cancel_descriptor} {
    if (!temp_base_.starts_with('/') && !home_.empty()) temp_base_ = home_ + '/' + temp_base_;
}

std::optional<SendFailure> CommandMailer::send(const Outgoing& mail) {
    ShellCommand command{.text = script_,
                         .folder = home_,
                         .environment = {{variable_for('a'), mail.to.text()},
                                         {variable_for('s'), plain_subject(mail.subject)}}};
    std::vector<TemporaryFile> files;
    for (const char letter : {'f', 'm'}) {
        if (!contains(script_, variable_for(letter))) continue;
        auto file = TemporaryFile::create(temp_base_,
                                          letter == 'f' ? plain_body(mail.text) : compose(mail));
        if (!file) return SendFailure{.reason = "tempfile " + file.error().message};
        command.environment.emplace_back(variable_for(letter), file->path());
        files.push_back(std::move(*file));
    }
    const auto [output, exit_status] = run_with_status(command, limit_, cancel_descriptor_);
    if (output) return std::nullopt;
    const std::string reason = "sendcmd " + output.error().message;
    const int status = exit_status.value_or(EX_SOFTWARE);
    if (status != EX_NOUSER && status != EX_NOHOST) return SendFailure{.reason = reason};
    // The mail is kept, and goes when the address has been corrected.
    return SendFailure{.reason = reason, .scope = SendFailure::Scope::recipient};
}

}  // namespace ldb::mail
