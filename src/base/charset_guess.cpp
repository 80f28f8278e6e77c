#include "base/charset_guess.h"

#include <uchardet.h>

#include <memory>

#include "base/text.h"

namespace ldb {

std::string guess_charset(std::string_view bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector{uchardet_new(),
                                                                         uchardet_delete};
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    return upper(uchardet_get_charset(detector.get()));
}

}  // namespace ldb
