// Signs in to Microsoft's mail with the device flow of RFC 8628, and keeps the tokens fresh.
#pragma once

#include <functional>
#include <string>

#include "base/result.h"
#include "mail/server/login.h"

namespace ldb::mail {

// The user is to open the page in any browser, and type the code there.
using ShowCode = std::function<void(const std::string& page, const std::string& code)>;

// Waits for the user, and writes the token file.
Status sign_in(const Login& login, const ShowCode& show);
// From the token file, which is renewed if need be.
Result<std::string> access_token(const Login& login);

}  // namespace ldb::mail
