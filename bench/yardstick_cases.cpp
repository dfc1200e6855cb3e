// What the other cases are to be read against. None of them runs the library's code.
#include <benchmark/benchmark.h>
#include <cstring>
#include <zstd.h>

#include "harness.hpp"
#include "plain/plain.h"

namespace {

constexpr std::size_t kLines = 100000;

using File = std::unique_ptr<FILE, int (*)(FILE *)>;

File open_file(const std::string &path, const char *mode) {
    File file(std::fopen(path.c_str(), mode), std::fclose);
    expect(file != nullptr, "to open " + path);
    return file;
}

Workload plain_scorer() {
    constexpr std::size_t kFewerLines = kLines / 8;
    std::string lines = corpus("english", kFewerLines);
    std::string path = scratch_file("few.txt", lines);
    std::string report = scratch_file("plain.csv");
    plain_score(open_file(scratch_file("known.txt", "jazz\npizzazz\n"), "r").get(),
                open_file(report, "w").get());
    expect(read_file(report) == "jazz,19,1,ok\npizzazz,,,no_tiles\n", "known scores");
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
