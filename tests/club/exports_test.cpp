// Lists of people as forms, address books, ticket shops and mail programs give them.
#include "club/entrants_in.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::club {
namespace {

constexpr std::string_view kAdaAndBen = "Ada Birch=ada@one.test|Ben Cole=ben@one.test";

void check_gives_ada_and_ben(std::string_view file) {
    CAPTURE(file);
    CHECK(entrants_in(file) == kAdaAndBen);
    CHECK(entrants_in("\xEF\xBB\xBF" + replace_all(file, "\n", "\r\n")) == kAdaAndBen);
}

std::string vcard(std::string_view version, std::string_view properties) {
    return "BEGIN:VCARD\nVERSION:" + std::string{version} + '\n' + std::string{properties} +
           "\nEND:VCARD\n";
}

TEST_CASE("the sample exports give their people by name") {
    for (const std::string name : {"forms-username.csv", "two-in-a-cell.csv", "vcard.vcf"}) {
        const auto path = test::source_path("tests/data/failing-inputs/entrants-" + name);
        CHECK(entrants_in(test::contents_of(path)) ==
              std::string{kAdaAndBen} + "|Cy Dunn=cy@one.test");
    }
}

TEST_CASE("a form's questions are its headings") {
    check_gives_ada_and_ben(
        "Timestamp,Club name,Partner's email,Username,Please enter your full name (required)\n"
        "2026/11/02 7:41:10 PM,Leeds,x@two.test,ada@one.test,Ada Birch\n"
        "2026/11/02 7:45:10 PM,York,y@two.test,ben@one.test,Ben Cole");
    check_gives_ada_and_ben(
        "Timestamp,What's your first name?,What's your surname?,What is your e-mail address?,Any "
        "comments?\n"
        "11/2/2026 19:41:10,Ada,Birch,ada@one.test,\"Call me “Ace”, please;\n"
        "thanks\"\n"
        "11/2/2026 19:45:10,Ben,Cole,ben@one.test,ask ada@one.test");
    // Microsoft Forms, answered from outside the organization and from within.
    check_gives_ada_and_ben(
        "ID,Start time,Completion time,Email,Name,Last modified time,Name2,Email2\n"
        "1,11/2/26 19:41:10,11/2/26 19:42:00,anonymous,,,Ada Birch,ada@one.test\n"
        "2,11/2/26 19:45:10,11/2/26 19:46:00,ben@one.test,Ben Cole,,,");
    check_gives_ada_and_ben(
        "Zeitstempel;Nutzername;Wie lautet dein Vor- und Nachname?\n"
        "02.11.2026 19:41:10;ada@one.test;Ada Birch\n"
        "02.11.2026 19:45:10;ben@one.test;Ben Cole");
    check_gives_ada_and_ben(
        "Name - First Name,Name - Last Name,Primary Email,Secondary Email\n"
        "Ada,Birch,ada@one.test,a@two.test\n"
        "Ben,Cole,,ben@one.test");
    check_gives_ada_and_ben(
        "Name of your club,Name as it should be shown,Where can we email you?\n"
        "Leeds,Ada Birch,ada@one.test\n"
        "York,Ben Cole,ben@one.test");
}

TEST_CASE("under headings that mean nothing to ldb, columns are known by what they hold") {
    check_gives_ada_and_ben(
        "Időbélyeg,Város,Hogy hívnak?,Cím\n"
        "2026.11.02. 19:41:10,New York,Ada Birch,ada@one.test\n"
        "2026.11.02. 19:45:10,San Remo,Ben Cole,ben@one.test");
    CHECK(entrants_in("Email,Town\nada@one.test,New York") == "=ada@one.test");
}

TEST_CASE("address books, mailing lists and ticket shops give one entrant for each person") {
    // Google Contacts
    check_gives_ada_and_ben(
        "Name,Given Name,Family Name,Name Prefix,E-mail 1 - Type,E-mail 1 - Value,E-mail 2 - "
        "Type,E-mail 2 - Value\n"
        "Ada Birch,Ada,Birch,Dr,* Home,ada@one.test ::: a@two.test,Work,a@three.test\n"
        "Ben Cole,Ben,Cole,,,,Work,ben@one.test");
    // Outlook
    check_gives_ada_and_ben(
        "Title,First Name,Middle Name,Last Name,Assistant's Name,E-mail Address,E-mail Type,E-mail "
        "Display Name,E-mail 2 Address\n"
        "Dr,Ada,May,Birch,Cy,ada@one.test,SMTP,Ada Birch (ada@one.test),a@two.test\n"
        ",Ben,,Cole,,,,,ben@one.test");
    // Mailchimp
    check_gives_ada_and_ben(
        "Email Address,First Name,Last Name,Address,MEMBER_RATING,OPTIN_TIME,TAGS\n"
        "ada@one.test,Ada,Birch,\"1 High St, Leeds\",2,2026-11-02 "
        "19:41:10,\"\"\"club\"\",\"\"paid\"\"\"\n"
        "ben@one.test,Ben,Cole,,2,2026-11-02 19:45:10,");
    // Eventbrite, with two tickets for Ada.
    check_gives_ada_and_ben(
        "Order #,Buyer first name,Buyer email,Attendee #,Attendee first name,Attendee last "
        "name,Attendee email,Event name\n"
        "71,Ada,ada@one.test,1,Ada,Birch,ada@one.test,Cup\n"
        "71,Ada,ada@one.test,2,Ada,Birch,ada@one.test,Cup\n"
        "71,Ada,ada@one.test,3,Ben,Cole,ben@one.test,Cup\n"
        "TOTALS,,,3");
    // Meetup, where the organizer has asked for addresses.
    check_gives_ada_and_ben(
        "Name\tUser ID\tRSVP\tGuests\tRSVPed on\tWhich email should the club use?\n"
        "Ada Birch\tuser 1\tYes\t\t2026-11-02 19:41\tada@one.test\n"
        "Ben Cole\tuser 2\tYes\t1\t2026-11-02 19:45\tben@one.test");
    check_gives_ada_and_ben(
        "Member #,Member,Email\n"
        "17,Ada Birch,ada@one.test\n"
        "Member #,Member,Email\n"
        "18,Ben Cole,ben@one.test");
}

TEST_CASE("of several addresses in a person's cell, the first counts") {
    for (const std::string between : {" ::: ", "; ", ", ", " / ", " or ", " ", "\n"}) {
        const std::string rows =
            "Ada Birch,\"ada@one.test" + between + "a@two.test\"\nBen Cole,ben@one.test";
        check_gives_ada_and_ben(rows);
        check_gives_ada_and_ben("Name,Email\n" + rows);
    }
    check_gives_ada_and_ben("Ada Birch,ada@one.test;a@two.test\nBen Cole,ben@one.test");
}

TEST_CASE("titles above the header are passed over") {
    for (const std::string title : {"Spring Open", "Spring Open, 2027,\nExported,2026-11-02\n",
                                    "Entrants by email", "Questions to dora@one.test please"}) {
        check_gives_ada_and_ben(title +
                                "\nName,Email\nAda Birch,ada@one.test\nBen Cole,ben@one.test");
    }
    check_gives_ada_and_ben(
        "Spring Open\nEmail\nAda Birch <ada@one.test>\nBen Cole <ben@one.test>");
    check_gives_ada_and_ben("So far we have:\nAda Birch <ada@one.test>\nBen Cole <ben@one.test>");
}

TEST_CASE("a person is never taken for a title or a header") {
    CHECK(entrants_in("Players\nAda Birch,ada\nBen Cole,ben") == "Ada Birch=ada|Ben Cole=ben");
    CHECK(entrants_in("Ada Birch,ada,any\nBen Cole,ben@one.test,7:30") ==
          "Ada Birch=ada|Ben Cole=ben@one.test");
    CHECK_CONTAINS(entrants_in("Ada Birch,no email\nBen Cole,ben@one.test"), "f:1: ");
}

TEST_CASE("a list may be pasted from a mail's header, or from its text") {
    check_gives_ada_and_ben("To: Ada Birch <ada@one.test>, \"Ben Cole\" <ben@one.test>");
    check_gives_ada_and_ben("To: Ada Birch <ada@one.test>, Ben\n Cole <ben@one.test>\n");
    check_gives_ada_and_ben("An: Ada Birch <ada@one.test>;\nCc: 'Ben Cole' <ben@one.test>; ");
    check_gives_ada_and_ben(
        "Ada Birch (ada@one.test) <ada@one.test>; Ben Cole <ben@one.test<mailto:ben@one.test>>");
    check_gives_ada_and_ben("Ada Birch [mailto:ada@one.test]\nBen Cole (ben@one.test)");
    check_gives_ada_and_ben("Ada Birch <ada@one.test>, and Ben Cole <ben@one.test>");
    check_gives_ada_and_ben(
        "| Name | Email |\n"
        "|---|---|\n"
        "| Ada Birch | ada@one.test (home), a@two.test (work) |\n"
        "| Ben Cole | ben@one.test (work) |");
    check_gives_ada_and_ben("1. Ada Birch - ada@one.test\n2. Ben Cole: ben@one.test");
    check_gives_ada_and_ben("• Ada Birch ada@one.test\n• ben@one.test – Ben Cole");
    CHECK(entrants_in("To: Birch, Ada <ada@one.test>; Cole, Ben <ben@one.test>; cy@one.test") ==
          "Birch, Ada=ada@one.test|Cole, Ben=ben@one.test|=cy@one.test");
    CHECK(entrants_in("ada@one.test ben@one.test") == "=ada@one.test|=ben@one.test");
}

TEST_CASE("an export that can be read in more ways than one, or in none, says why") {
    const auto check = [](std::string_view file, std::string_view words) {
        CHECK_CONTAINS(entrants_in(file), words);
    };
    check("Name,Captain's email,Parent's email\nAda,a@one.test,b@one.test",
          "f:1: the columns \"Captain's email\" and \"Parent's email\" both hold addresses");
    check("Name,User ID,RSVP\nAda Birch,user 1,Yes", "f:1: no column holds mail addresses");
    check("ID,Email,Name,Your name\n1,anonymous,,Ada Birch", "f:1: no column holds mail addresses");
    check("Name,Email\nThe Birches,\"Ada <a@one.test>, Al <al@one.test>\"", "names several people");
    check("Email\na@one.test,b@one.test", "f:2: this row has several addresses");
    check("Name,Email\nBirch, Ada,ada@one.test", "f:2: this row has more cells than the header");
    check("cy@one.test\nName,Email\nAda,ada@one.test", "f:1: this address is above the header");
    check("Spring Open\nada@one.test", "if it is a title, start its line with #");
    check("Order,Name,Email\n1,Ada,ada@one.test\n1,Al,ada@one.test",
          "f:3: ada@one.test is already on line 2");
    check("To: =?utf-8?Q?Zo=C3=AB?= <zoe@one.test>", "copy it as the mail program shows it");
}

TEST_CASE("vCards of each version give a name and the preferred address") {
    const std::string ben = vcard("3.0", "FN:Ben Cole\nEMAIL:ben@one.test\nEMAIL:b@two.test");
    for (const std::string& ada : {
             vcard("2.1",
                   "N:Birch;Ada;;Dr;\nEMAIL;WORK:a@two.test\nEMAIL;PREF;INTERNET:ada@one.test\n"
                   "PHOTO;ENCODING=BASE64;JPEG:\n /9j/4AAQ\n SkZJRg==\n"),
             vcard("2.1", "FN:Ada\n Birch\nAGENT:\n" + vcard("2.1", "FN:Cy\nEMAIL:cy@one.test") +
                              "EMAIL:ada@one.test"),
             vcard(
                 "3.0",
                 "fn:Ada Bi\n rch\nNOTE:a\n "
                 "EMAIL:no@two.test\nitem1.EMAIL;type=INTERNET:a@two.test\n"
                 "item2.email;TYPE=INTERNET,pref:ada@o\n\tne.test\nitem2.X-ABLabel:_$!<Other>!$_"),
             vcard("4.0",
                   "FN:ada@one.test\nN:Birch;Ada;;;\nEMAIL;PREF=2:a@two.test\n"
                   "EMAIL;LABEL=\"a:b\";PREF=1:mailto:ada@one.test") +
                 vcard("4.0", "KIND:group\nFN:The club"),
         }) {
        check_gives_ada_and_ben(ada + ben);
        check_gives_ada_and_ben(join({ada, ben, ben}, "\n"));
    }
}

TEST_CASE("a vCard's name is read in its own encoding") {
    const auto name_from = [](std::string_view version, const std::string& property) {
        return replace_all(entrants_in(vcard(version, property + "\nEMAIL:z@one.test")),
                           "=z@one.test", "");
    };
    CHECK(name_from("2.1", "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=\n=AB=20Lee") ==
          "Zoë Lee");
    CHECK(name_from("2.1", "FN;QUOTED-PRINTABLE;CHARSET=windows-1251:=C0=ED=ED=E0") == "Анна");
    CHECK(name_from("2.1", "FN;CHARSET=ISO-8859-2:Pawe\263") == "Paweł");
    CHECK(name_from("3.0", "FN:Zo\303\n \253 Lee\\, Jr.") == "Zoë Lee, Jr.");
    CHECK(name_from("3.0", "FN:Jos\351") == "José");
}

TEST_CASE("a vCard that has no address or no end is named by its line") {
    const std::string errors =
        entrants_in(vcard("3.0", "FN:Ada\n  Birch\nTEL:555") + "cy@one.test\n" +
                    "BEGIN:VCARD\nFN:Ben\nEMAIL:ben@one.te");
    CHECK(errors ==
          "f:1: \"Ada Birch\" has no address\nf:7: this line is outside any card\n"
          "f:8: this card is cut short: it has no END:VCARD");
}

}  // namespace
}  // namespace ldb::club
