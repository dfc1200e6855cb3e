// Filters on tiles, and the lexicon's columns.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "report_job.hpp"

namespace {

std::size_t count_among(const Entry &entry, const std::string &letters) {
    return static_cast<std::size_t>(std::count_if(entry.tiles.begin(), entry.tiles.end(), [&](char tile) {
        return letters.find(static_cast<char>('A' + tile)) != std::string::npos;
    }));
}

// `letters` are all different.
bool has_all(const Entry &entry, const std::string &letters) {
    return std::all_of(letters.begin(), letters.end(),
                       [&](char letter) { return count_among(entry, {letter}) > 0; });
}

Workload anagram() {
    static const char *const patterns[] = {"TINE????", nullptr};
    ReportJob job;
    job.options.anagram = patterns;
    job.keep_rows([](const Entry &entry) { return entry.tiles.size() == 8 && has_all(entry, "TINE"); });
    return job.checked();
}

Workload has_and_lacks() {
    static const char *const had[] = {"Z", nullptr};
    static const char *const lacked[] = {"U", nullptr};
    ReportJob job;
    job.options.has = had;
    job.options.lacks = lacked;
    job.keep_rows([](const Entry &entry) { return has_all(entry, "Z") && !has_all(entry, "U"); });
    return job.checked();
}

Workload count() {
    static const char *const counts[] = {"AEIOU=5-", nullptr};
    ReportJob job;
    job.options.count = counts;
    job.keep_rows([](const Entry &entry) { return count_among(entry, "AEIOU") >= 5; });
    return job.checked();
}

std::string sorted(std::string tiles) {
    std::sort(tiles.begin(), tiles.end());
    return tiles;
}

// Each spelling once.
std::map<std::string, const Entry *> lexicon_of(const ReportJob &job) {
    std::map<std::string, const Entry *> words;
    for (const Entry &entry : job.entries)
        if (entry.tiles.size() >= 2 && entry.tiles.size() <= 15)
            words.emplace(entry.tiles, &entry);
    return words;
}

Workload hooks() {
    ReportJob job;
    std::map<std::string, std::string> front;
    std::map<std::string, std::string> back;
    for (const auto &[tiles, entry] : lexicon_of(job)) {
        front[tiles.substr(1)] += static_cast<char>('A' + tiles.front());
        back[tiles.substr(0, tiles.size() - 1)] += static_cast<char>('A' + tiles.back());
    }
    job.options.columns = "word,front_hooks,back_hooks";
    job.format_row = [&](const Entry &entry) {
        return entry.word + "," + front[entry.tiles] + "," + back[entry.tiles];
    };
    return job.checked();
}

Workload anagrams_and_ranks() {
    ReportJob job;
    std::map<std::string, std::size_t> anagram_counts;
    std::set<std::tuple<std::size_t, std::uint64_t, std::string, std::string>> in_order;
    for (const auto &[tiles, entry] : lexicon_of(job)) {
        anagram_counts[sorted(tiles)]++;
        in_order.emplace(tiles.size(), ~combinations(*entry), sorted(tiles), tiles);
    }
    std::map<std::size_t, std::size_t> ranked;
    std::map<std::string, std::string> ranks;
    for (const auto &[length, odds, alphagram, tiles] : in_order)
        ranks[tiles] = std::to_string(++ranked[length]);
    job.options.columns = "word,anagram_count,rank";
    job.format_row = [&](const Entry &entry) {
        return entry.word + "," +
               (entry.tiles.empty() ? "" : std::to_string(anagram_counts[sorted(entry.tiles)])) + "," +
               ranks[entry.tiles];
    };
    return job.checked();
}

} // namespace

void add_question_cases() {
    add_case("filter/anagram", anagram);
    add_case("filter/has_and_lacks", has_and_lacks);
    add_case("filter/count", count);
    add_case("lexicon/hooks", hooks);
    add_case("lexicon/anagrams_and_ranks", anagrams_and_ranks);
}
