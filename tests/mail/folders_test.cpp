#include "mail/imap/folders.h"

#include "support/catch.h"

namespace ldb::mail {
namespace {

// A name that ends in a slash is of a parent that holds no mail.
std::string ldb_folder_among(std::initializer_list<std::string> names) {
    std::vector<ListedMailbox> listed{{"INBOX", "/"}};
    for (const std::string& name : names) {
        listed.push_back(name.ends_with('/')
                             ? ListedMailbox{name.substr(0, name.size() - 1), "/", {"\\noselect"}}
                             : ListedMailbox{name, "/"});
    }
    return find_mailbox(listed, "ldb");
}

TEST_CASE("the folder is found under a parent of the server's, unless it is at the top") {
    CHECK(ldb_folder_among({"Labels/", "Labels/ldb", "Folders/", "Folders/ldb"}) == "Folders/ldb");
    CHECK(ldb_folder_among({"Mail/", "Mail/ldb"}) == "Mail/ldb");
    CHECK(ldb_folder_among({"Mail/ldb", "Home/ldb"}) == "Home/ldb");
    CHECK(ldb_folder_among({"Folders/", "Folders/ldb", "ldb"}) == "ldb");
}

TEST_CASE("a label, or a folder that is deleted, archived or shared, is not taken for ldb's") {
    CHECK(ldb_folder_among({"Labels/", "Labels/ldb", "Folders/"}).empty());
    CHECK(ldb_folder_among({"Trash/ldb", "Archive", "Archive/ldb"}).empty());
    CHECK(ldb_folder_among({"Public/", "Public/ldb", "Other Users/", "Other Users/ldb"}).empty());
}

}  // namespace
}  // namespace ldb::mail
