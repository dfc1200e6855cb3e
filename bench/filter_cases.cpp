// Reports of the entries that pass a filter.
#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "report_job.hpp"

namespace {

// What --unique and --exclude compare: the tiles, or else the text in any case.
std::string identity(const Entry &entry) {
    if (!entry.tiles.empty())
        return entry.tiles;
    std::string text = entry.word;
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char byte) { return std::tolower(byte); });
    return text;
}

// Made-up words have no capitals, and a dictionary's need not be ASCII, so the case brings its own.
std::string ascii_with_capitals(const std::string &lines) {
    std::string changed;
    std::size_t line = 0;
    for (char character : lines) {
        auto byte = static_cast<unsigned char>(character);
        bool is_capital = line % 5 == 0 && (changed.empty() || changed.back() == '\n');
        int letter = byte < 0x80 ? byte : 'e';
        changed += static_cast<char>(is_capital ? std::toupper(letter) : std::tolower(letter));
        line += byte == '\n' ? 1 : 0;
    }
    return changed;
}

Workload match() {
    ReportJob job;
    static const char *const patterns[] = {"Q?I*", nullptr};
    job.options.matches = patterns;
    job.keep_rows([](const Entry &entry) {
        return entry.tiles.size() >= 3 && entry.tiles[0] == 'Q' - 'A' && entry.tiles[2] == 'I' - 'A';
    });
    return job.checked();
}

Workload lowercase_only() {
    ReportJob job(ascii_with_capitals(corpus("english", ReportJob::kLines)));
    job.options.lowercase_only = true;
    job.keep_rows(
        [](const Entry &entry) { return std::isupper(static_cast<unsigned char>(entry.word[0])) == 0; });
    return job.checked();
}

Workload unique() {
    ReportJob job;
    job.options.unique = true;
    std::unordered_set<std::string> seen;
    job.keep_rows([&](const Entry &entry) { return seen.insert(identity(entry)).second; });
    return job.checked();
}

Workload exclude() {
    ReportJob job;
    std::string list;
    std::unordered_set<std::string> listed;
    for (std::size_t i = 0; i < job.entries.size(); i += 2) {
        list += job.entries[i].word + "\n";
        listed.insert(identity(job.entries[i]));
    }
    job.excluded = scratch_file("excluded.txt", list);
    job.keep_rows([&](const Entry &entry) { return listed.count(identity(entry)) == 0; });
    return job.checked();
}

} // namespace

void add_filter_cases() {
    add_case("filter/match", match);
    add_case("filter/lowercase_only", lowercase_only);
    add_case("filter/unique", unique);
    add_case("filter/exclude", exclude);
}
