// Puts the client's notices into words.
#pragma once

#include <string>
#include <vector>

#include "app/table/client.h"

namespace ldb::words {

// Empty if there is nothing left to say, as when its table has since taken another branch.
std::string words_for(app::Client& client, const app::Notice& notice);

struct Told {
    app::Weight weight = app::Weight::news;
    std::string text;
};
// Without those that have nothing left to say.
std::vector<Told> words_for(app::Client& client, const std::vector<app::StoredNotice>& notices);

// Each notice is given once, by whichever process asks first.
std::vector<Told> take_notices(app::Client& client);
// For a screen, which shows the news by itself.
std::vector<std::string> take_notices_but_news(app::Client& client);

// For a log, which the user may never read: all but news stays to be told again.
class NoticeLog {
public:
    std::vector<Told> take_new(app::Client& client);

private:
    std::int64_t last_id_ = 0;
};

}  // namespace ldb::words
