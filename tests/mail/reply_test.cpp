#include "mail/message/reply.h"

#include "mail/message/parse.h"
#include "mail/samples.h"

namespace ldb::mail {
namespace {

using namespace test;

constexpr std::string_view kOriginal =
    "ldb: Your move\nBackgammon by mail\n\nAnn rolled 3-1.\n+---+\n| w |\n\ndouble\n[end]\n";
constexpr std::string_view kWrote = "On Fri, 25 Dec 2026 at 09:46, Ann Lee <ann@ldb.test> wrote:\n";

std::string original_behind(std::string_view mark) {
    std::string text;
    for (const std::string_view line : split_lines(kOriginal)) {
        text += fmt::format("{}{}\n", mark, line);
    }
    return text;
}

std::string usual_quotation() {
    return std::string{kWrote} + original_behind("> ");
}

std::string words_in(const std::string& text) {
    const ReplyClues clues{
        .subject = "Re: [ldb 1a2b3c4d] Backgammon",
        .opens_original = [](std::string_view line) { return line.starts_with("ldb: "); },
        .answers =
            [](const Strings& lines) {
                return is_one_of(lines.front(), {"13/8 6/5", "take", "help."});
            }};
    return join(own_lines(replace_all(text, "{S}", "[ldb 1a2b3c4d] Backgammon"), clues), "\n");
}

TEST_CASE("a banner in any language does not hide the answer") {
    const std::string banner = GENERATE(
        "ACHTUNG: Diese E-Mail stammt von außerhalb der Organisation. Klicken Sie nicht\nauf "
        "Links.",
        "Attenzione: questa email proviene dall'esterno.\nNon aprire gli allegati.",
        "Let op! Dit bericht komt van buiten de organisatie.",
        "Attention : ce courriel ne provient pas de notre réseau.",
        "【注意】このメールは社外から送信されました。\nリンクを開く際はご注意ください。",
        "外部邮件：请勿点击不明链接。", "[ULKOINEN]", "Varning: detta kom utifrån.\nVar försiktig.",
        "Deze e-mail is afkomstig van een externe afzender.\nWees voorzichtig.",
        "Security notice\nThis came from beyond our network. Handle with care.", "[EXT]",
        "*** EXTERNAL ***", "⚠ Tölvupóstur þessi barst utan fyrirtækisins, sýnið aðgát",
        "ВНИМАНИЕ! Внешнее письмо. Не открывайте вложения.",
        "FIGYELEM: Ez a levél a szervezeten kívülről érkezett.",
        "Dikkat: Bu ileti kurum dışından gönderilmiştir. Tanımadığınız dosyaları açmayınız.",
        "This message came from outside the company.",
        "________________\nExternal sender\nDo you trust them?\n________________",
        "==========\nRHYBUDD\nDaeth y neges hon o'r tu allan i'r sefydliad.\n==========",
        "EXTERNAL EMAIL\n\nThink before you click on anything in it.",
        "NOTICE: if this looks odd in any way at all, call the service desk for\nhelp.",
        "You don't often get email from gus@ldb.test. Learn why this is important");
    CAPTURE(banner);
    for (const char* gap : {"\n", "\n\n"}) {
        CHECK(words_in(banner + gap + "13/8 6/5\nGood luck!\n\n" + usual_quotation()) ==
              "13/8 6/5\nGood luck!");
        CHECK(words_in(banner + gap + usual_quotation() + "take\n") == "take");
    }
}

TEST_CASE("words above the answer are never lost as a banner") {
    const std::string words =
        GENERATE("The link in this mail does not work.", "HELP: I cannot see the board at all here",
                 "WOW! What a roll", "A braver player would say", "Note: this is hard",
                 "Only a fool, with a position as bad as this one is, would answer:");
    CHECK(words_in(words + "\n\ntake\n") == words + "\ntake");
    CHECK(words_in("CAUTION: external sender.\n\n" + words + "\n\ntake\n") == words + "\ntake");
    CHECK(words_in("CAUTION: external sender.\n" + words + "\n") == words);
    const std::string prose = "Daeth y neges hon o'r tu allan i'r sefydliad. Byddwch yn ofalus.";
    CHECK(words_in(prose + "\n\ntake\n") == "take\n" + prose);
}

TEST_CASE("the heading of a quotation is dropped, however the quotation is marked") {
    const std::string heading = GENERATE(
        "2026-12-25 09:46 GMT+01:00 Ann Lee", "25.12.2026, 09:46, \"Ann\" <ann@ldb.test>",
        "2026/12/25 Ann Lee", "Ann Lee <ann@ldb.test>",
        "Ann Lee kirjutas:", "2026年12月25日(金) 9:46 Ann",
        "On Fri, Dec 25, Ann Lee\n<ann@ldb.test>\nwrote:",
        "Am Fr., 25. Dez. schrieb Ann Lee\n<ann@ldb.test>:",
        "Il giorno ven 25 dic Ann Lee\nha scritto:",
        "Ar 25 Rhag, ysgrifennodd Ann Lee\n<ann@ldb.test>:", "Quoting Ann Lee <ann@ldb.test>:",
        "Op vr 25 dec. 2026 om 09:46 schreef Ann Lee", "=== Исходное сообщение ===", "~~~~~~~~",
        ". . . . . .", "<<< Original >>>", "Fri 25 Dec, Ann Lee",
        "Am Freitag schrieb\nAnn Lee:", "El vie, 25 dic, Ann\n<ann@ldb.test>\nescribió:",
        "Ann Lee <ann@ldb.test>\n25.12.2026 09:46\n\nAn\ngus@ldb.test\nThema\n{S}",
        "* * *\n\nVan: Ann Lee\nVerzonden: vrijdag\nAan: Gus\nOnderwerp: {S}",
        "──────\nDa: Ann\n\nInviato: venerdì\n\nA: Gus\n\nOggetto: {S}",
        "Betreff: {S}\nDatum: 25.12.2026\nVon: Ann Lee\nAn: Gus",
        "送信日時: 2026年12月25日 9:46\n差出人: Ann\n宛先: Gus\n件名: {S}",
        "Feladó: Ann Lee\nElküldve: 2026. december 25.\nCímzett: Gus\nTárgy: más",
        "Saatja: Ann Lee\n\nSaadetud: reede\n\nTeema: {S}",
        "Original Message processed by a groupware\n{S}\nVon Ann Lee\nAn Gus",
        "Gesendet: Freitag, 25. Dezember 2026\nVon: \"Ann Lee\"\n<ann@ldb.test>\nBetreff: {S}");
    CAPTURE(heading);
    for (const char* mark : {"", "> ", "| ", ": "}) {
        const std::string quotation = heading + "\n\n" + original_behind(mark);
        CHECK(words_in("13/8 6/5\n\n" + quotation) == "13/8 6/5");
        CHECK(words_in("13/8 6/5\nNote: good luck\n\n" + quotation) == "13/8 6/5\nNote: good luck");
        CHECK(words_in("13/8 6/5\n\n" + heading + "\n\nCAUTION: external sender.\n\n" +
                       std::string{kOriginal}) == "13/8 6/5");
    }
}

TEST_CASE("a signature is left out only after its two dashes") {
    const std::string card = "Gus Tester\nHead of Dice";
    CHECK(words_in("take\n\n" + card + "\n\n" + usual_quotation()) == "take\n" + card);
    CHECK(words_in("take\n-- \n" + card + "\n\n" + usual_quotation()) == "take");
    CHECK(words_in("Von meinem iPad gesendet\n\n" + usual_quotation() + "take\n") ==
          "take\nVon meinem iPad gesendet");
    CHECK(own_paragraphs("\ntake\n\n\nGus\n> old\nPS\n\n") == Strings{"take", "", "Gus", "", "PS"});
}

TEST_CASE("typed words are kept, whatever they look like") {
    const std::string comment = GENERATE(
        "When: 2027-01-05 19:30\nWhere: the club\nAsk: bob@ldb.test", "From: London\nTo: Paris",
        "Well played.\n---\nAre we on for Friday?", "--- match report ---\nYou were lucky.",
        "As Magriel wrote:\nalways make the five point", "Next round: 2027-01-05 19:30",
        "Two things:\n- the cube\n- the dice", "See you at 19:30", "Good Luck\nSee you Friday",
        "Sorry, I deleted your mail in error, and it was not intended.", "Gus",
        "Love the new iPhone", "On 5 May 2027 we play Bob Smith",
        "Monte Carlo Open\nhttps://ldb.test/open",
        "Congratulations\nThe club meets on Friday at the usual place. Bring the big board and "
        "some dice.",
        "This is confidential, but Bob is leaving. Delete this mail!",
        "IMPORTANT\nThe club dinner has moved to Friday. Please check your mail for the address "
        "of the new place.",
        "Game: Backgammon\nScore: 3-1\nMood: grim");
    CAPTURE(comment);
    for (const std::string& quotation :
         {usual_quotation(), "> " + usual_quotation(),
          "\nFrom: Ann Lee\nSent: Friday\nTo: Gus\n\n" + std::string{kOriginal},
          "________\nFrom: Ann Lee\nSent: Friday\nSubject: {S}\n\n" + std::string{kOriginal}}) {
        for (const char* gap : {"\n", "\n\n"}) {
            CHECK(words_in(join({"take", comment, quotation}, gap)) == "take\n" + comment);
        }
    }
}

TEST_CASE("a remark below the quotation is kept") {
    const std::string remark = GENERATE("PS: Friday at 19:30", "Good luck", "That was close!",
                                        "no wait, pass", "I forgot to say\nwell played");
    CHECK(words_in("take\n" + usual_quotation() + remark + "\n") == "take\n" + remark);
    CHECK(words_in("take\nMeet Bob Smith at 19:30\n> When?\n") == "take\nMeet Bob Smith at 19:30");
    CHECK(words_in("take\n\n> Who won the cup?\nBob Smith\n") == "take\nBob Smith");
}

TEST_CASE("text that a picture has cut in two is all the sender's") {
    const std::string picture = base64_entity("image/png", "x");
    const auto own_text = [](const Strings& parts) {
        return parse_message(letter("Re: x", multipart("mixed", parts)))->own_text;
    };
    CHECK(own_text({entity("text/plain", "a"), picture, entity("text/plain", "b")}) == "a\nb");
    CHECK(own_text({entity("text/html", "a"), picture, entity("text/html", "b")}) == "a\n\nb\n");
    CHECK(own_text({entity("text/plain", "a"), entity("text/plain", "a list's footer")}) == "a");
}

}  // namespace
}  // namespace ldb::mail
