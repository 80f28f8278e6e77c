// Compares the MIME reader with GMime, on messages that GMime writes.
#include "mail/message/parse.h"
#include "mail/samples.h"

#if __has_include(<gmime/gmime.h>)

#include <gmime/gmime.h>

#include <array>
#include <memory>
#include <random>

namespace ldb::mail {
namespace {

template <class Object>
auto owned(Object* object) {
    return std::unique_ptr<Object, void (*)(void*)>{object, g_object_unref};
}

std::string taken(char* text) {
    const std::unique_ptr<char, void (*)(void*)> owner{text, g_free};
    return text;
}

class Author {
public:
    explicit Author(unsigned seed) : random_{seed} {}

    GMimeMessage* message(int depth) {
        GMimeMessage* const made = g_mime_message_new(TRUE);
        g_mime_message_add_mailbox(made, GMIME_ADDRESS_TYPE_FROM, "Zoë, \"Z\"", "zoe@example.org");
        g_mime_message_set_subject(made, ("a" + words(" ") + "z").c_str(), nullptr);
        g_mime_message_set_mime_part(made, owned(part(depth)).get());
        return made;
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    std::string words(std::string_view gaps) {
        constexpr std::array kWords{"ldbturn", "café", "=",     "=3D", "--",
                                    "From",    ".",    "Grüße", "a_b?"};
        std::string text;
        for (std::size_t left = below(60); left > 0; --left) {
            text += gaps[below(gaps.size())];
            text += kWords.at(below(kWords.size()));
        }
        return text;
    }

    GMimeObject* text_part() {
        constexpr std::array kCharsets{"utf-8", "iso-8859-1", "iso-8859-15", "windows-1250"};
        constexpr std::array kEncodings{GMIME_CONTENT_ENCODING_8BIT, GMIME_CONTENT_ENCODING_BASE64,
                                        GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE};
        const char* const charset = kCharsets.at(below(kCharsets.size()));
        const std::string text = "x" + words("       \t\n") + '\n';
        const std::string bytes =
            taken(g_convert(text.c_str(), -1, charset, "utf-8", nullptr, nullptr, nullptr));
        const auto stream = owned(g_mime_stream_mem_new_with_buffer(bytes.data(), bytes.size()));
        const auto content = owned(
            g_mime_data_wrapper_new_with_stream(stream.get(), GMIME_CONTENT_ENCODING_DEFAULT));
        GMimeTextPart* const made = g_mime_text_part_new_with_subtype("plain");
        g_mime_text_part_set_charset(made, charset);
        g_mime_part_set_content(GMIME_PART(made), content.get());
        g_mime_part_set_content_encoding(GMIME_PART(made), kEncodings.at(below(kEncodings.size())));
        return GMIME_OBJECT(made);
    }

    GMimeObject* part(int depth) {
        const std::size_t kind = depth > 3 ? 0 : below(4);
        if (kind == 0) return text_part();
        if (kind == 1) {
            const auto inner = owned(message(depth + 1));
            return GMIME_OBJECT(g_mime_message_part_new_with_message("rfc822", inner.get()));
        }
        GMimeMultipart* const made = g_mime_multipart_new_with_subtype("mixed");
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            g_mime_multipart_add(made, owned(part(depth + 1)).get());
        }
        return GMIME_OBJECT(made);
    }

    std::mt19937 random_;
};

void collect_texts(GMimeObject* /*parent*/, GMimeObject* part, void* texts) {
    if (GMIME_IS_MESSAGE_PART(part)) {
        g_mime_message_foreach(g_mime_message_part_get_message(GMIME_MESSAGE_PART(part)),
                               collect_texts, texts);
    } else if (GMIME_IS_TEXT_PART(part)) {
        const std::string text = taken(g_mime_text_part_get_text(GMIME_TEXT_PART(part)));
        static_cast<test::Strings*>(texts)->push_back(replace_all(text, "\r\n", "\n"));
    }
}

TEST_CASE("the MIME reader agrees with GMime") {
    g_mime_init();
    for (unsigned seed = 0; seed < 200; ++seed) {
        const auto written = owned(Author{seed}.message(0));
        std::string raw = taken(g_mime_object_to_string(GMIME_OBJECT(written.get()), nullptr));
        if (seed % 2 == 0) raw = test::with_crlf(raw);
        const auto stream = owned(g_mime_stream_mem_new_with_buffer(raw.data(), raw.size()));
        const auto parser = owned(g_mime_parser_new_with_stream(stream.get()));
        const auto theirs = owned(g_mime_parser_construct_message(parser.get(), nullptr));
        test::Strings texts;
        g_mime_message_foreach(theirs.get(), collect_texts, &texts);

        CAPTURE(seed, raw);
        const Message ours = *parse_message(raw);
        REQUIRE(ours.texts == texts);
        REQUIRE(ours.subject == g_mime_message_get_subject(theirs.get()));
        REQUIRE(ours.from == "zoe@example.org");
    }
    g_mime_shutdown();
}

}  // namespace
}  // namespace ldb::mail

#else

TEST_CASE("the MIME reader agrees with GMime") {
    ldb::test::skip_for_lack_of("GMime (libgmime-3.0-dev)");
}

#endif
