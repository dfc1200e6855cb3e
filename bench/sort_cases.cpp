// Sorted reports: in memory, cut to their top, and through a temporary file.
#include <algorithm>
#include <cstdlib>
#include <optional>
#include <stdexcept>

#include "report_job.hpp"

namespace {

// Each key is least for the row that comes first. A row with no value for it comes last.
int by_score(const Entry &entry) {
    return entry.is_ok() ? -entry.score : 1;
}

std::pair<bool, std::string> by_word(const Entry &entry) {
    return {entry.tiles.empty(), entry.tiles};
}

std::pair<bool, std::string> by_alphagram(const Entry &entry) {
    return {entry.tiles.empty(), alphagram_cell(entry)};
}

std::uint64_t by_combinations(const Entry &entry) {
    return UINT64_MAX - combinations(entry);
}

template <typename Key> void sort_by(ReportJob &job, const char *column, Key (*key_of)(const Entry &)) {
    job.options.sort = column;
    std::vector<Key> keys(job.entries.size());
    std::transform(job.entries.begin(), job.entries.end(), keys.begin(), key_of);
    std::stable_sort(job.rows.begin(), job.rows.end(), [&](const Entry *first, const Entry *second) {
        return keys[first->line - 1] < keys[second->line - 1];
    });
}

template <typename Key> Workload sorting(const char *column, Key (*key_of)(const Entry &), int threads = 1) {
    ReportJob job;
    job.threads = threads;
    sort_by(job, column, key_of);
    return job.checked();
}

Workload top_by_combinations() {
    constexpr int kTop = 100;
    ReportJob job;
    sort_by(job, "combinations", by_combinations);
    job.options.top = kTop;
    job.rows.resize(kTop);
    return job.checked();
}

// The temporary file has no name, so the only sign of it is that the run fails without a folder for it.
bool needs_temporary_folder(const Workload &workload) {
    const char *setting = std::getenv("TMPDIR");
    std::optional<std::string> before =
        setting != nullptr ? std::optional<std::string>(setting) : std::nullopt;
    setenv("TMPDIR", scratch_file("not-a-folder").c_str(), 1);
    bool failed = false;
    try {
        workload.run();
    } catch (const std::runtime_error &) {
        failed = true;
    }
    before ? setenv("TMPDIR", before->c_str(), 1) : unsetenv("TMPDIR");
    return failed;
}

Workload spilling() {
    constexpr std::size_t kCopiesThatSpill = 12;
    ReportJob job(corpus("english", ReportJob::kLines), kCopiesThatSpill);
    sort_by(job, "word", by_word);
    job.options.memory = "16M";
    Workload workload = job.checked();
    expect(needs_temporary_folder(workload), "the sort to spill");
    return workload;
}

} // namespace

void add_sort_cases() {
    add_case("sort/score", [] { return sorting("score", by_score); });
    add_case("sort/alphagram", [] { return sorting("alphagram", by_alphagram); });
    add_case("sort/top_combinations", top_by_combinations);
    add_case("sort/spilling", spilling);
    for_each_thread_count([](int threads, const std::string &suffix) {
        add_case("sort/word" + suffix, [=] { return sorting("word", by_word, threads); });
    });
}
