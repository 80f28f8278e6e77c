// Run by the build, so that no player waits for the bear-off table or for the networks.
// usage: write_tables WEIGHTS PACKED-WEIGHTS BEAR-OFF-TABLE

#include <fstream>
#include <sstream>

#include "engine/bearoff/bearoff_table.h"
#include "engine/net/packed.h"

namespace {

bool write_bytes(const char* path, const auto& table) {
    std::ofstream file{path, std::ios::binary};
    file.write(reinterpret_cast<const char*>(&table), sizeof table);
    file.close();
    return file.good();
}

}  // namespace

int main(int count, char** arguments) try {
    using namespace ldb::engine;
    if (count != 4) return 2;
    std::ostringstream bytes;
    bytes << std::ifstream{arguments[1], std::ios::binary}.rdbuf();
    const auto weights = decode_weights(bytes.str());
    if (!weights) throw std::runtime_error{weights.error().message};
    const bool is_written = write_bytes(arguments[2], *pack(**weights)) &&
                            write_bytes(arguments[3], *compute_bearoff_table());
    return is_written ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
