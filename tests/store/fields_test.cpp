#include "store/fields.h"
#include "store/notices.h"
#include "support/catch.h"

namespace ldb::store {
namespace {

struct Place {
    std::string name;
    int floor = 0;
    auto fields() { return std::tie(name, floor); }
};
struct Visit {
    static constexpr std::string_view kName = "visit";
    Place place;
    bool is_late = false;
    int guests = 7;
    auto fields() { return std::tie(place, is_late, guests); }
};
struct Rest {
    static constexpr std::string_view kName = "rest";
};
using Deed = std::variant<Rest, Visit>;

Deed deed_in(const std::string& kind, const std::string& details) {
    Deed deed;
    read_variant(NoticeRow{.kind = kind, .details = {details}}, deed);
    return deed;
}

TEST_CASE("fields keep any bytes, in a form that does not change") {
    const std::string name{"3:\0\xFF", 4};
    NoticeRow row;
    write_variant(Deed{Visit{.place = {name, -2}, .is_late = true}}, row);
    CHECK(row.kind == "visit");
    CHECK(row.details.bytes == "10:4:" + name + "2:-21:11:7");
    const auto visit = std::get<Visit>(deed_in(row.kind, row.details.bytes));
    CHECK(visit.place.name == name);
    CHECK(visit.place.floor == -2);
    CHECK(visit.is_late);
    CHECK(std::holds_alternative<Rest>(deed_in("rest", "")));
}

TEST_CASE("a member that an older row lacks keeps its default") {
    CHECK(std::get<Visit>(deed_in("visit", "3:1:a1:1")).guests == 7);
}

TEST_CASE("a row that cannot be right is damage") {
    CHECK_THROWS_AS(deed_in("dance", ""), Damaged);
    for (const char* details :
         {"4:1:a", "5", "x:", ":", "-1:a", "3:1:a1:y", "99999999999999999999:"}) {
        CHECK_THROWS_AS(deed_in("visit", details), Damaged);
    }
}

}  // namespace
}  // namespace ldb::store
