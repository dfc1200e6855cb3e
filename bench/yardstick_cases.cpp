// What the other cases are to be read against. None of them runs the library's code.
#include <algorithm>
#include <benchmark/benchmark.h>
#include <cstring>
#include <sstream>
#include <zstd.h>

#include "harness.hpp"
#include "plain/plain.h"
#include "reference.hpp"

namespace {

constexpr std::size_t kLines = 100000;

using File = std::unique_ptr<FILE, int (*)(FILE *)>;

File open_file(const std::string &path, const char *mode) {
    File file(std::fopen(path.c_str(), mode), std::fclose);
    expect(file != nullptr, "to open " + path);
    return file;
}

// The plain scorer folds no accents.
std::string ascii_lines(const std::string &lines) {
    std::string kept;
    std::istringstream stream(lines);
    for (std::string line; std::getline(stream, line);)
        if (std::all_of(line.begin(), line.end(), [](char byte) { return (byte & 0x80) == 0; }))
            kept += line + "\n";
    return kept;
}

Workload plain_scorer() {
    constexpr std::size_t kFewerLines = kLines / 8;
    std::string lines = corpus("english", kFewerLines);
    std::string path = scratch_file("few.txt", lines);
    std::string report = scratch_file("plain.csv");
    std::string ascii = ascii_lines(lines) + "jazz\npizzazz\n";
    plain_score(open_file(scratch_file("ascii.txt", ascii), "r").get(), open_file(report, "w").get());
    expect(read_file(report) == reference_report(ascii), "the reference report");
    auto run = [=] { return plain_score(open_file(path, "r").get(), open_file("/dev/null", "w").get()); };
    expect(run() == kFewerLines, "a row for every line");
    return {run, kFewerLines, lines.size()};
}

Workload libzstd_alone() {
    std::string lines = corpus("english", kLines);
    std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    auto decoded = std::make_shared<std::string>(lines.size(), '\0');
    auto run = [=, frame = zstd_frame(lines)] {
        ZSTD_decompressDCtx(context.get(), decoded->data(), decoded->size(), frame.data(), frame.size());
    };
    run();
    expect(*decoded == lines, "the list back");
    return {run, kLines, lines.size()};
}

Workload memory_scan() {
    std::string lines = corpus("english", kLines);
    auto scan = [lines] {
        return std::memchr(lines.c_str(), 0, lines.size() + 1) == lines.c_str() + lines.size();
    };
    expect(scan(), "to reach the end");
    return {[scan] { benchmark::DoNotOptimize(scan()); }, kLines, lines.size()};
}

} // namespace

void add_yardstick_cases() {
    add_case("yardstick/plain_scorer", plain_scorer);
    add_case("yardstick/libzstd", libzstd_alone);
    add_case("yardstick/memory_scan", memory_scan);
}
