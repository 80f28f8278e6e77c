// Mail between two clients of one process.
#pragma once

#include <stdexcept>

#include "app/intake/intake.h"
#include "words/letters/letter.h"

namespace ldb {

inline void require(const Status& done) {
    if (!done) throw std::runtime_error{done.error().message};
}

inline void carry_mail(app::Client& from, app::Client& to) {
    app::Intake intake{to};
    for (const store::Letter& letter : store::outbox(from.database)) {
        intake.gather({.texts = {words::write_mail(from, {&letter, 1}).value().text}});
        store::remove_letter(from.database, letter.id);
    }
    intake.take_in();
}

}  // namespace ldb
