#include "app/table/rate_limits.h"

#include "store/uses.h"

namespace ldb::app {

int Allowance::used() const {
    int count = 0;
    for (const store::Use& use :
         store::uses_counting(client_.database, limit_.name, subject_, client_.now()))
        count += use.count;
    return count;
}

protocol::Time Allowance::eases_at() const {
    const auto uses = store::uses_counting(client_.database, limit_.name, subject_, client_.now());
    return uses.empty() ? client_.now() : uses.front().until;
}

void Allowance::count_use() const {
    const protocol::Time now = client_.now();
    store::add_use(client_.database,
                   {std::string{limit_.name}, subject_, now, now + limit_.period});
}

bool Allowance::take() const {
    if (is_spent()) return false;
    count_use();
    return true;
}

void Allowance::renew() const {
    store::forget_uses(client_.database, limit_.name, subject_);
}

}  // namespace ldb::app
