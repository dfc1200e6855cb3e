// Counting and listing checkouts, and planning a player's chart.
#include "harness.hpp"
#include "tilesift/darts.h"

namespace {

std::shared_ptr<tilesift_darts> make_rules(int darts, const char *score) {
    tilesift_darts_rules rules = TILESIFT_DARTS_RULES_INIT;
    rules.darts = darts;
    rules.score = score;
    tilesift_darts *made = nullptr;
    tilesift_error error;
    expect_ok(tilesift_darts_new(&rules, &made, &error), error);
    return {made, tilesift_darts_free};
}

std::string count(const tilesift_darts *darts) {
    char digits[TILESIFT_DARTS_TEXT_SIZE];
    tilesift_error error;
    expect_ok(tilesift_darts_count(darts, digits, &error), error);
    return digits;
}

void list(const tilesift_darts *darts, int threads, const char *output) {
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = threads;
    tilesift_error error;
    expect_ok(tilesift_darts_list(darts, false, output, &run, &error), error);
}

} // namespace

void add_darts_cases() {
    add_case("darts/count", [] {
        auto darts = make_rules(12, "501");
        expect(count(darts.get()) == "233454887", "the known count");
        return Workload{[=] { count(darts.get()); }, 1, 0};
    });
    for_each_thread_count([](int threads, const std::string &suffix) {
        add_case("darts/personal_chart" + suffix, [=] {
            auto plan = [threads, darts = make_rules(3, nullptr)](const std::string &output) {
                tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
                run.threads = threads;
                tilesift_error error;
                expect_ok(tilesift_darts_personal_chart(darts.get(), 15, TILESIFT_CHART_CSV, output.c_str(),
                                                        &run, &error),
                          error);
            };
            std::string path = scratch_file("chart.csv");
            plan(path);
            std::string chart = read_file(path);
            expect(chart.find("\n100,T20 D20,0.078") != std::string::npos, "the known chance");
            return Workload{[=] { plan("/dev/null"); }, count_lines(chart) - 1, 0};
        });
        add_case("darts/list" + suffix, [=] {
            auto darts = make_rules(4, nullptr);
            std::string path = scratch_file("listing.csv");
            list(darts.get(), threads, path.c_str());
            std::string listing = read_file(path);
            std::uint64_t rows = count_lines(listing) - 1;
            expect(std::to_string(rows) == count(darts.get()), "as many rows as the count");
            return Workload{[=] { list(darts.get(), threads, "/dev/null"); }, rows, listing.size()};
        });
    });
}
