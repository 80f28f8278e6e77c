// What each action on the command line does. An error is a refusal, which exits with status 1.
#pragma once

#include "base/result.h"
#include "cli/options/options.h"

namespace ldb::cli {

// mail_commands.cpp
Status run_read(const Options& options);
Status run_do(const Options& options);
Status run_away(const Options& options);
Status run_broadcast(const Options& options);
Status run_newaddr(const Options& options);
Status run_confirm(const Options& options);
Status run_trust(const Options& options);
Status run_newkey(const Options& options);
Status run_dump(const Options& options);
Status run_reconstruct(const Options& options);

// start.cpp
Status run_start(const Options& options);
Status run_remotestart(const Options& options);

// event_commands.cpp
Status run_event(const Options& options);
Status run_publish(const Options& options);

// member_commands.cpp
Status run_ratings(const Options& options);
Status run_members(const Options& options);
Status run_member(const Options& options);

// report_commands.cpp
Status run_list(const Options& options);
Status run_show(const Options& options);
Status run_outbox(const Options& options);
Status run_score(const Options& options);
Status run_results(const Options& options);
Status run_fingerprint(const Options& options);

// reader_commands.cpp
Status run_check(const Options& options);
Status run_replay(const Options& options);

// engine_commands.cpp
Status run_legal(const Options& options);
Status run_hint(const Options& options);

// Each in the file of its name.
Status run_analyze(const Options& options);
Status run_export(const Options& options);
Status run_keep(const Options& options);
Status run_progress(const Options& options);
Status run_daemon(const Options& options);

}  // namespace ldb::cli
