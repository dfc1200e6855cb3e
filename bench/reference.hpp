// The reports that the cases must write for an English list and the default rules, made one entry at a time.
// It shares no code with the library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct Entry {
    std::size_t line;
    std::string word;
    std::string tiles; // a byte for each, which is its place in the set; empty if it cannot be spelled
    std::string status;
    int score;
    int blanks;

    bool is_ok() const {
        return status == "ok";
    }
};

std::vector<Entry> judge_lines(const std::string &lines);
// 0 for a rejected entry.
std::uint64_t combinations(const Entry &entry);

// A line without its end.
std::string default_row(const Entry &entry);
std::string json_row(const Entry &entry);

std::string score_cell(const Entry &entry);
std::string length_cell(const Entry &entry);
std::string combinations_cell(const Entry &entry);
std::string alphagram_cell(const Entry &entry);
std::string tiles_cell(const Entry &entry);

// The default report without its header.
std::string reference_report(const std::string &lines);
