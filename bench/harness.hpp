// What every benchmark case is made of, and the inputs that they share.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "tilesift/batch.h"

struct Workload {
    std::function<void()> run; // what is timed
    std::uint64_t entries;     // in one run
    std::uint64_t bytes;
};

// `prepare` runs the work once and checks its result, with `expect`. It is called only if the case is chosen.
void add_case(const std::string &name, const std::function<Workload()> &prepare);
// Each fails the case, and with it the whole run.
void expect(bool holds, const std::string &what);
void expect_ok(tilesift_status status, const tilesift_error &error);

// Calls `add` for 1, 2, 4, ... threads, up to all the machine's.
void for_each_thread_count(const std::function<void(int threads, const std::string &suffix)> &add);

// The first lines of NAME.txt in the folder that TILESIFT_CORPUS names.
std::string corpus(const std::string &name, std::size_t lines);
std::uint64_t count_lines(const std::string &text);
std::string with_line_ends(const std::string &lines, const std::string &end);
// A path that lasts until the program ends.
std::string scratch_file(const std::string &name, const std::string &content = "");
std::string read_file(const std::string &path);
std::shared_ptr<tilesift_scorer> make_scorer(const char *tiles, const char *kernel = nullptr);
std::string zstd_frame(const std::string &content);
// Runs `tilesift score` on a list that is named `copies` times over.
void score_copies(const tilesift_scorer *scorer, const std::string &path, std::size_t copies,
                  const tilesift_batch_options &options, int threads);

void add_stage_cases();
void add_pipeline_cases();
void add_column_cases();
void add_filter_cases();
void add_question_cases();
void add_sort_cases();
void add_darts_cases();
void add_game_cases();
void add_yardstick_cases();
