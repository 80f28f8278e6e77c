#include "study/notebook.h"

#include <unistd.h>

#include "base/files.h"
#include "base/format.h"
#include "store/schema.h"

namespace ldb::study {

Notebook::Notebook(const std::string& path) : database_{open(path)} {}

store::Database Notebook::open(const std::string& path) {
    if (status_of(path) && access(path.c_str(), W_OK) != 0)
        throw Unusable{system_error(path).message};
    try {
        return store::open_study_file(path);
    } catch (const std::runtime_error& failure) {
        throw explained(path, failure);
    }
}

Unusable Notebook::explained(const std::string& path, const std::runtime_error& failure) {
    if (dynamic_cast<const store::Damaged*>(&failure) == nullptr) return Unusable{failure.what()};
    return Unusable{
        fmt::format("the study file {} is damaged ({}). Put a backup in its place, or move it "
                    "away. Your own games are then analyzed again, but your drills, kept "
                    "positions and matches from files are only in it",
                    path, failure.what())};
}

}  // namespace ldb::study
