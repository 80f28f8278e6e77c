// Every limit on mail, in one place.
#pragma once

#include <chrono>
#include <cstddef>

#include "base/files.h"

namespace ldb::mail {

// A larger message is refused, as is a larger pipe or UTF-16 file, since those are read whole.
inline constexpr std::size_t kLargestMessage = 64 * kMegabyte;
// A scan decodes this much of each message, and warns of one that is longer.
inline constexpr std::size_t kMostScanned = 16 * kMegabyte;
// Multiparts and forwarded messages inside one another.
inline constexpr int kDeepestNesting = 32;
inline constexpr int kMostParts = 5000;
// The rest of a subject is ignored, and so is the rest of an HTML part. Its markup counts as words,
// and a long word as several.
inline constexpr std::size_t kLongestSubject = 8192;
inline constexpr int kMostHtmlWords = 50000;
// The rest of the body in a winmail.dat is ignored, whether or not it was compressed.
inline constexpr std::size_t kLongestTnefBody = kMegabyte;
// A scan counts any further warnings instead of listing them.
inline constexpr std::size_t kMostWarnings = 20;
// Each may hold `kMostScanned` bytes.
inline constexpr unsigned kMostScanThreads = 2;

// So many of the newest IMAP messages are fetched outright; older ones only if a search finds them.
inline constexpr std::size_t kMostFetchedUnsearched = 200;
// Yahoo shows only so many of a folder's messages, the latest.
inline constexpr int kFewestShown = 10'000;
// A longer IMAP message is fetched by its parts, without those that cannot hold text.
inline constexpr std::size_t kMostFetchedWhole = std::size_t{64} << 10;
// A scan stops, to go on next time, once so many messages have been refused it, or the server has
// hung up on it so often.
inline constexpr int kMostRefusedMessages = 10;
inline constexpr int kMostReconnections = 8;
// It goes no further while so many of a mailbox's messages are still to be tried again.
inline constexpr std::size_t kMostUnfetched = 1000;
// Servers ban an address after about five wrong passwords in ten minutes.
inline constexpr int kMostRefusedLogins = 2;
inline constexpr std::chrono::hours kPauseAfterRefusedLogins{1};
// One response, with its literals.
inline constexpr std::size_t kLargestImapResponse = kMostScanned + kMegabyte;
// One reply, with all its lines.
inline constexpr std::size_t kLargestSmtpReply = std::size_t{64} << 10;

// How long a server may stay silent.
inline constexpr std::chrono::seconds kDefaultTimeout{30};
// Servers may drop an IDLE after 29 minutes, and home routers forget a connection sooner.
inline constexpr std::chrono::minutes kLongestIdle{9};
inline constexpr std::chrono::seconds kPollWithoutIdle{60};
inline constexpr std::chrono::milliseconds kFirstReconnectPause{250};
inline constexpr std::chrono::milliseconds kLongestReconnectPause = std::chrono::minutes{5};
inline constexpr std::chrono::milliseconds kPollWithoutInotify{500};
// Inotify says nothing of what another machine writes to a network file system.
inline constexpr std::chrono::milliseconds kPollWithInotify = std::chrono::seconds{30};

}  // namespace ldb::mail
