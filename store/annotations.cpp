#include "store/annotations.h"

#include "store/rows.h"

namespace ldb::store {

void put_annotation(Database& database, const Annotation& annotation) {
    if (!annotation.text.empty()) return put_row(database, "annotations", annotation);
    database.run(
        "DELETE FROM annotations WHERE table_id = ? AND game = ? AND move = ? AND private = ?",
        annotation.table, annotation.game, annotation.move, annotation.is_private);
}

std::vector<Annotation> annotations_of(Database& database, const std::string& table) {
    return select_rows<Annotation>(database, "annotations WHERE table_id = ?", table);
}

}  // namespace ldb::store
