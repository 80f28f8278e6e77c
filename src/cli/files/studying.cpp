#include "cli/files/studying.h"

#include <limits>

#include "base/files.h"
#include "base/text.h"
#include "cli/files/opening.h"
#include "study/candidates.h"

namespace ldb::cli {

study::Notebook open_notebook(const app::Settings& settings,
                              const std::function<void(const std::string&)>& complain) {
    try {
        if (!settings.study_file.empty()) return study::Notebook{settings.study_file};
    } catch (const study::Unusable& failure) {
        complain(std::string{"the analysis is not kept: "} + failure.what());
    }
    return study::Notebook::in_memory();
}

study::Notebook open_notebook() {
    const auto settings = load_settings_quietly();
    if (!settings) warn("the analysis is not kept: " + settings.error().message);
    return open_notebook(settings ? *settings : app::Settings{}, warn);
}

study::Method method_from(const Options& options) {
    const auto number = [&](std::string_view name) {
        return parse_int(options.value(name).value_or(""), 0, std::numeric_limits<int>::max());
    };
    study::Method method{number("plies").value_or(study::kUsualPlies)};
    if (!options.has("rollout")) return method;
    engine::RolloutPlan& plan = method.rollout.emplace();
    plan.most_trials = number("rollout").value_or(plan.most_trials);
    plan.truncation = number("truncate");
    if (const auto seed = number("seed")) plan.seed = static_cast<std::uint64_t>(*seed);
    if (options.has("cubeless")) plan.depth.cubing = engine::Cubing::cubeless;
    return method;
}

engine::AnalysisProgress progress_on(Meter& meter) {
    return [&meter](int done, int total) {
        meter.show(static_cast<std::uint64_t>(done), static_cast<std::uint64_t>(total));
        return true;
    };
}

Status with_any_tables(const std::function<Status(const app::Settings&, app::Client*)>& work) {
    const auto settings = load_settings_quietly();
    if (!settings) return settings.error();
    if (!status_of(settings->game_file)) return work(*settings, nullptr);
    return with_client([&](app::Client& client) { return work(client.settings, &client); });
}

}  // namespace ldb::cli
