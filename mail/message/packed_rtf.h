// Unpacks a body that Outlook has written as compressed RTF.
#pragma once

#include <string>
#include <string_view>

namespace ldb::mail {

// Undoes the compression of MS-OXRTFCP, up to `kLongestTnefBody`. Empty if it is of another kind.
std::string expand_rtf(std::string_view compressed);

}  // namespace ldb::mail
