// A whole run of `tilesift score` on the English corpus, with the report that it must write.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness.hpp"
#include "reference.hpp"

class ReportJob {
public:
    static constexpr std::size_t kLines = 50000;
    // The list is named several times over, so that starting a run is a small part of its cost.
    static constexpr std::size_t kCopies = 4;

    explicit ReportJob(std::string list = corpus("english", kLines), std::size_t times_named = kCopies);
    ReportJob(const ReportJob &) = delete;
    ReportJob &operator=(const ReportJob &) = delete;

    // What to run.
    std::string lines;
    std::string excluded; // the path for --exclude, if any
    int threads = 1;
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;

    // What it must write.
    std::shared_ptr<tilesift_scorer> scorer;
    std::vector<Entry> entries;
    std::vector<const Entry *> rows; // at first, every entry of every copy
    std::function<std::string(const Entry &)> format_row = default_row;

    // Filters `rows`. A filter that keeps all of them or none would prove nothing, so that fails the case.
    void keep_rows(const std::function<bool(const Entry &)> &passes);
    // Runs once and checks every byte of the report. The workload writes the same to /dev/null.
    Workload checked() const;

private:
    std::size_t copies;
};
