#include "harness.hpp"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <thread>
#include <unistd.h>
#include <vector>
#include <zstd.h>

namespace {

bool any_case_failed = false;

std::filesystem::path scratch_folder() {
    return std::filesystem::temp_directory_path() / ("tilesift-bench-" + std::to_string(getpid()));
}

void time_workload(benchmark::State &state, const Workload &workload) {
    while (state.KeepRunning())
        workload.run();
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(workload.entries));
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(workload.bytes));
}

} // namespace

void add_case(const std::string &name, const std::function<Workload()> &prepare) {
    auto measure = [name, prepare, workload = std::optional<Workload>()](benchmark::State &state) mutable {
        try {
            if (!workload)
                workload = prepare();
            time_workload(state, *workload);
        } catch (const std::exception &fault) {
            // SkipWithError alone would leave the exit status 0.
            any_case_failed = true;
            std::cerr << name << ": " << fault.what() << '\n';
            state.SkipWithError(fault.what());
        }
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers.
    benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

void expect(bool holds, const std::string &what) {
    if (!holds)
        throw std::runtime_error("expected " + what);
}

void expect_ok(tilesift_status status, const tilesift_error &error) {
    if (status != TILESIFT_OK)
        throw std::runtime_error(error.message);
}

void for_each_thread_count(const std::function<void(int, const std::string &)> &add) {
    int all = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    for (int threads = 1; threads < 2 * all; threads *= 2)
        add(std::min(threads, all), "/threads:" + std::to_string(std::min(threads, all)));
}

std::string read_file(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    expect(file.good(), "to read " + path);
    std::ostringstream content;
    content << file.rdbuf();
    return content.str();
}

std::string corpus(const std::string &name, std::size_t lines) {
    const char *folder = std::getenv("TILESIFT_CORPUS");
    if (folder == nullptr)
        throw std::runtime_error(
            "set TILESIFT_CORPUS to a folder from `tools/make-corpus --for-harness FOLDER`");
    std::string content = read_file(std::string(folder) + "/" + name + ".txt");
    std::size_t end = 0;
    for (std::size_t line = 0; line < lines; line++) {
        end = content.find('\n', end) + 1;
        expect(end != 0, std::to_string(lines) + " lines in the corpus " + name);
    }
    return content.substr(0, end);
}

std::uint64_t count_lines(const std::string &text) {
    return static_cast<std::uint64_t>(std::count(text.begin(), text.end(), '\n'));
}

std::string with_line_ends(const std::string &lines, const std::string &end) {
    std::string changed;
    for (char byte : lines)
        byte == '\n' ? changed.append(end) : changed.append(1, byte);
    return changed;
}

std::string scratch_file(const std::string &name, const std::string &content) {
    std::filesystem::create_directories(scratch_folder());
    std::string path = scratch_folder() / name;
    expect(static_cast<bool>(std::ofstream(path, std::ios::binary) << content << std::flush),
           "to write " + path);
    return path;
}

std::shared_ptr<tilesift_scorer> make_scorer(const char *tiles, const char *kernel) {
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = tiles;
    rules.kernel = kernel;
    tilesift_scorer *scorer = nullptr;
    tilesift_error error;
    expect_ok(tilesift_scorer_new(&rules, &scorer, &error), error);
    return {scorer, tilesift_scorer_free};
}

std::string zstd_frame(const std::string &content) {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(content.size()), '\0');
    std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size());
    expect(ZSTD_isError(size) == 0, "libzstd to compress");
    return frame.substr(0, size);
}

void score_copies(const tilesift_scorer *scorer, const std::string &path, std::size_t copies,
                  const tilesift_batch_options &options, int threads) {
    std::vector<const char *> paths(copies, path.c_str());
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = threads;
    tilesift_error error;
    expect_ok(tilesift_score_lists(scorer, paths.data(), paths.size(), &options, &run, &error), error);
}

int main(int count, char **words) {
    benchmark::Initialize(&count, words);
    if (benchmark::ReportUnrecognizedArguments(count, words))
        return 2;
    add_stage_cases();
    add_pipeline_cases();
    add_column_cases();
    add_filter_cases();
    add_question_cases();
    add_sort_cases();
    add_darts_cases();
    add_game_cases();
    add_yardstick_cases();
    std::size_t cases = benchmark::RunSpecifiedBenchmarks();
    std::error_code ignored;
    std::filesystem::remove_all(scratch_folder(), ignored);
    return any_case_failed || cases == 0 ? 1 : 0;
}
