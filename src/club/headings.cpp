#include "club/headings.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/characters.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::club {
namespace {

// Each list has a space on both sides of each word. A phrase is written as one word.
constexpr std::string_view kMailHeadings =
    " email emails mail emailaddress emailaddresses mailaddress emailid emailadresse mailadresse "
    "emailadres adresseemail adressemail adresseelectronique courriel correo correoelectronico "
    "direccioncorreoelectronico enderecoemail indirizzoemail adresemail epost epostadress "
    "epostadresse eposta epostaadresi sahkoposti sahkopostiosoite почта элпочта электроннаяпочта "
    "адресэлектроннойпочты пошта електроннапошта имейл メール メールアドレス 邮箱 电子邮件 "
    "電子郵件 이메일 דואל אימייל البريدالإلكتروني ایمیل อีเมล ";
constexpr std::string_view kAccountHeadings =
    " username nutzername benutzername gebruikersnaam nomutilisateur nombreusuario ";
constexpr std::string_view kContactHeadings = " address addresses adresse alias contact who ";
constexpr std::string_view kFirstNameHeadings =
    " first firstname namefirst namefirstname fname givenname forename vorname prenom voornaam "
    "fornavn fornamn etunimi imie ";
constexpr std::string_view kLastNameHeadings =
    " last lastname namelast namelastname lname surname familyname nachname familienname "
    "nomfamille apellido apellidos cognome sobrenome achternaam efternavn etternavn efternamn "
    "sukunimi nazwisko фамилия прізвище επώνυμο ";
constexpr std::string_view kNameHeadings =
    " name names displayname firstlastname firstnamelastname firstnamesurname namesurname "
    "vornachname nom nomprenom prenomnom nombre nombreapellido nombreapellidos nome nomecognome "
    "naam navn namn nimi imienazwisko adsoyad имя фио імя піб име όνομα ονοματεπώνυμο 名前 氏名 "
    "姓名 이름 성명 שם الاسم نام ชื่อ ";
// Alone, one of these heads the names. Before "name" or "email" it adds nothing.
constexpr std::string_view kEntrantWords =
    " player players entrant entrants member members participant participants attendee attendees "
    "teilnehmer spieler ";
// What a question or an export puts around the word that matters.
constexpr std::string_view kIdleWords =
    " what whats is s please enter give type tell us your the a of and full complete real "
    "contact primary secondary preferred home work personal value wie lautet ist dein deine ihr "
    "ihre und vollstandiger quel quelle est votre ton d de et complet cual es tu su y completo "
    "seu uw je i ";

bool is_among(std::string_view list, const std::string& word) {
    return contains(list, ' ' + word + ' ');
}

// In lower case and without accents. The "e" of "e-mail" is a word too.
std::vector<std::string> words_of_heading(std::string_view cell) {
    std::u32string letters = to_characters(folded(cell));
    std::ranges::replace_if(
        letters, [](char32_t c) { return !is_part_of_word(c); }, U' ');
    const std::string text = to_utf8(letters);
    const std::vector<std::string_view> words = split_words(text);
    return {words.begin(), words.end()};
}

Heading heading_by_list(const std::string& phrase) {
    using enum Heading;
    for (const auto& [list, heading] : {std::pair{kMailHeadings, mail},
                                        {kAccountHeadings, account},
                                        {kContactHeadings, contact},
                                        {kFirstNameHeadings, first_name},
                                        {kLastNameHeadings, last_name},
                                        {kNameHeadings, name},
                                        {kEntrantWords, about_name}}) {
        if (is_among(list, phrase)) return heading;
    }
    return other;
}

Heading heading_by_words(std::string_view cell) {
    std::vector<std::string> words = words_of_heading(cell);
    if (const Heading whole = heading_by_list(join(words, "")); whole != Heading::other)
        return whole;
    // "E-mail 1 - Type" is not the address, as "Type your e-mail" is.
    if (words.empty() || words.back() == "type") return Heading::other;
    std::erase_if(words, [](const std::string& word) {
        return is_among(kIdleWords, word) || is_among(kEntrantWords, word);
    });
    std::string phrase = join(words, "");
    for (const std::string_view start : {"your", "full", "player", "member", "primary"}) {
        if (phrase.starts_with(start)) phrase.erase(0, start.size());
    }
    return heading_by_list(phrase);
}

// "Name for the standings" and "Nickname", but neither "Club name" nor "Name of your club".
bool is_about_own_name(std::string_view cell) {
    const std::string text = ' ' + join(words_of_heading(cell), " ") + ' ';
    return contains_any(text, {" your name ", " your full name ", " call you ", " who are you "}) ||
           starts_with_any(text,
                           {" name as ", " name for ", " name to ", " what name ", " nickname "});
}

}  // namespace

Heading heading_of(std::string_view cell) {
    // A remark may follow: "Name (as it should be shown)", or "Your email? We won't share it".
    const std::string_view start = cell.substr(0, cell.find_first_of("(?"));
    for (const std::string_view text : {cell, start}) {
        if (const Heading heading = heading_by_words(text); heading != Heading::other)
            return heading;
    }
    // Ismail is a name, "joe.email.example" an address with a slip in it, and "no email" an excuse.
    const std::string phrase = join(words_of_heading(cell), "");
    const bool is_value = (contains(cell, ".") && !contains(cell, " ")) || phrase == "noemail";
    if (!is_value && (contains_any(phrase, {"email", "mailad"}) || contains(lower(cell), " mail")))
        return Heading::about_mail;
    return is_about_own_name(cell) ? Heading::about_name : Heading::other;
}

}  // namespace ldb::club
