// The verbs by which a director gives results and puts them right.
#pragma once

#include "app/club/order.h"

namespace ldb::app {

Done award_table(const Order& order);
Done record_match(const Order& order);
Done void_result(const Order& order);
Done reinstate_entrant(const Order& order);

}  // namespace ldb::app
