// The pieces of plain text that mails, notices and -show have in common.
#pragma once

#include <string>
#include <vector>

#include "app/table/table.h"
#include "render/text/diagram.h"

namespace ldb::words {

// "Score: you 3, Ann 2, in a 7-point match. The cube is on 2 and yours."
std::string describe_stakes(const app::Table& table, const rules::Position& position,
                            rules::Side reader);
// The board from the reader's side with the opponent's last play marked, and a key to it.
std::string draw_board(const app::Table& table, const rules::Position& position,
                       rules::Side reader);
// The same in other letters than the table's.
std::string draw_board(const app::Table& table, const rules::Position& position, rules::Side reader,
                       render::DiagramStyle style);
// Sentences as a paragraph of mail, with its newline.
std::string paragraph(const std::string& text);
// Each line set in, under "Ann says:". Empty for no words.
std::string quotation(const std::string& speaker, const std::vector<std::string>& words);

// All that the user should know before consenting to a table, a sentence to a line.
std::vector<std::string> describe_pending(const app::Table& table,
                                          const app::Acquaintance& inviter);
// "ann@example.org beat bob@example.org by resignation: 2 points, gammon"
std::string describe_result(const protocol::Report& report);

}  // namespace ldb::words
