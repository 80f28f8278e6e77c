// fmt::format and fmt::print, from the lightest header that has them.
#pragma once

#if __has_include(<fmt/base.h>)
#include <fmt/format.h>
#else
#include <fmt/core.h>
#endif
