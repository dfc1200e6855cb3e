// Decoding, and whole runs that write the default report, through the public interface.
#include <cstdlib>
#include <filesystem>
#include <zlib.h>

#include "general_path.h"
#include "harness.hpp"
#include "reference.hpp"
#include "stages.h"

namespace {

constexpr std::size_t kLines = 50000;
// A list is named several times over, so that starting a run is a small part of its cost.
constexpr std::size_t kRepeats = 4;

using Saver = std::string (*)(const std::string &lines);

std::string as_plain(const std::string &lines) {
    return scratch_file("plain.txt", lines);
}

std::string as_zstd(const std::string &lines) {
    return scratch_file("one-frame.zst", zstd_frame(lines));
}

std::string as_gzip(const std::string &lines) {
    std::string path = scratch_file("list.gz");
    gzFile file = gzopen(path.c_str(), "wb1");
    expect(gzwrite(file, lines.data(), static_cast<unsigned>(lines.size())) > 0 && gzclose(file) == Z_OK,
           "zlib to compress");
    return path;
}

std::string as_crlf(const std::string &lines) {
    return as_plain(with_line_ends(lines, "\r\n"));
}

std::string as_table(const std::string &lines) {
    return as_plain("word\tcount\n" + with_line_ends(lines, "\t12345\n"));
}

std::string as_packed(const std::string &lines) {
    std::string path = scratch_file("packed.zst");
    tilesift_error error;
    expect_ok(tilesift_pack(as_plain(lines).c_str(), path.c_str(), nullptr, &error), error);
    return path;
}

void score_lists(const tilesift_scorer *scorer, const std::string &path, std::size_t repeats, int threads,
                 const char *report, const char *summary) {
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.json = summary;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.report = report;
    options.summary = &outputs;
    options.no_header = true;
    score_copies(scorer, path, repeats, options, threads);
}

void expect_general_path_report(const tilesift_scorer *scorer, const std::string &lines,
                                const std::string &report) {
    std::unique_ptr<char, void (*)(void *)> wanted(general_path_report(scorer, lines.data(), lines.size()),
                                                   std::free);
    expect(wanted != nullptr && report == wanted.get(), "the report of the library's general path");
}

void add_score_case(const std::string &name, const char *language, Saver save, int threads) {
    add_case(name, [=] {
        std::string lines = corpus(language, kLines);
        std::string path = save(lines);
        std::string report = scratch_file("report.csv");
        auto scorer = make_scorer(language);
        score_lists(scorer.get(), path, 1, threads, report.c_str(), nullptr);
        if (std::string(language) == "english")
            expect(read_file(report) == reference_report(lines), "the reference report");
        else
            expect_general_path_report(scorer.get(), lines, read_file(report));
        return Workload{[=] { score_lists(scorer.get(), path, kRepeats, threads, "/dev/null", nullptr); },
                        kRepeats * kLines, kRepeats * lines.size()};
    });
}

Workload zstd_to_file(int threads) {
    std::string lines = corpus("english", kLines);
    std::string path = as_zstd(lines);
    std::string report = scratch_file("report.csv");
    auto scorer = make_scorer("english");
    auto run = [=](std::size_t repeats) {
        // Some file systems flush a file that replaces another, which would time the disk.
        std::filesystem::remove(report);
        score_lists(scorer.get(), path, repeats, threads, report.c_str(), nullptr);
    };
    run(1);
    expect(read_file(report) == reference_report(lines), "the reference report");
    return {[=] { run(kRepeats); }, kRepeats * kLines, kRepeats * lines.size()};
}

// So little work that the time is that of starting and ending the threads.
Workload starting(int threads) {
    constexpr std::size_t kFewLines = 100;
    std::string lines = corpus("english", kFewLines);
    std::string path = as_plain(lines);
    std::string report = scratch_file("report.csv");
    auto scorer = make_scorer("english");
    score_lists(scorer.get(), path, 1, threads, report.c_str(), nullptr);
    expect(read_file(report) == reference_report(lines), "the reference report");
    return {[=] { score_lists(scorer.get(), path, 1, threads, "/dev/null", nullptr); }, kFewLines,
            lines.size()};
}

Workload stats() {
    std::string lines = corpus("english", kLines);
    std::string path = as_plain(lines);
    std::string summary = scratch_file("summary.json");
    auto scorer = make_scorer("english");
    score_lists(scorer.get(), path, 1, 1, nullptr, summary.c_str());
    std::string report = reference_report(lines);
    std::size_t valid = 0;
    for (std::size_t at = 0; (at = report.find(",ok\n", at)) != std::string::npos; at++)
        valid++;
    expect(read_file(summary).find("\"ok\": " + std::to_string(valid) + ",") != std::string::npos,
           "the reference count");
    return {[=] { score_lists(scorer.get(), path, kRepeats, 1, nullptr, "/dev/null"); }, kRepeats * kLines,
            kRepeats * lines.size()};
}

Workload decoding(Saver save) {
    std::string lines = corpus("english", kLines);
    std::string path = save(lines);
    expect(stages_decode(path.c_str()) == lines.size(), "the whole list");
    return {[=] { stages_decode(path.c_str()); }, kLines, lines.size()};
}

} // namespace

void add_pipeline_cases() {
    add_case("decode/zstd", [] { return decoding(as_zstd); });
    add_case("decode/gzip", [] { return decoding(as_gzip); });
    add_case("stats/plain", stats);
    add_score_case("score/polish", "polish", as_plain, 1);
    add_score_case("score/german", "german", as_zstd, 1);
    add_score_case("score/catalan", "catalan", as_zstd, 1);
    add_score_case("score/gzip", "english", as_gzip, 1);
    add_score_case("score/crlf", "english", as_crlf, 1);
    add_score_case("score/table", "english", as_table, 1);
    for_each_thread_count([](int threads, const std::string &suffix) {
        add_score_case("score/plain" + suffix, "english", as_plain, threads);
        add_score_case("score/zstd" + suffix, "english", as_zstd, threads);
        add_score_case("score/packed" + suffix, "english", as_packed, threads);
        add_case("score/zstd_to_file" + suffix, [=] { return zstd_to_file(threads); });
        add_case("start" + suffix, [=] { return starting(threads); });
    });
}
