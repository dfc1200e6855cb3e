// The reports that the cases must write, made one entry at a time and without the kernels.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tilesift/score.h"

struct Entry {
    const tilesift_scorer *scorer;
    std::size_t line;
    tilesift_verdict verdict;
    std::string word;  // as a CSV cell
    std::string tiles; // a byte for each, which is its place in the set; empty if it cannot be spelled

    bool is_ok() const {
        return verdict.status == TILESIFT_WORD_OK;
    }
};

std::vector<Entry> judge_lines(const tilesift_scorer *scorer, const std::string &lines);
// 0 for a rejected entry.
std::uint64_t combinations(const Entry &entry);

// A line without its end.
std::string default_row(const Entry &entry);
std::string json_row(const Entry &entry);

std::string score_cell(const Entry &entry);
std::string length_cell(const Entry &entry);
std::string combinations_cell(const Entry &entry);
// These two know only the English tiles.
std::string alphagram_cell(const Entry &entry);
std::string tiles_cell(const Entry &entry);

// The default report without its header.
std::string reference_report(const tilesift_scorer *scorer, const std::string &lines);
