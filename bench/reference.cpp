#include "reference.hpp"

#include <algorithm>

#include "general_path.h"
#include "harness.hpp"

namespace {

const std::uint8_t *tiles_of(const Entry &entry) {
    return reinterpret_cast<const std::uint8_t *>(entry.tiles.data());
}

std::string if_ok(const Entry &entry, int number, const char *otherwise = "") {
    return entry.is_ok() ? std::to_string(number) : otherwise;
}

std::string english_letters(std::string tiles) {
    for (char &tile : tiles)
        tile = static_cast<char>('A' + tile);
    return tiles;
}

} // namespace

std::vector<Entry> judge_lines(const tilesift_scorer *scorer, const std::string &lines) {
    struct Judged {
        const tilesift_scorer *scorer;
        std::vector<Entry> entries;
    } judged{scorer, {}};
    judged.entries.reserve(count_lines(lines));
    auto add = [](void *context, const judged_entry *entry) {
        auto *so_far = static_cast<Judged *>(context);
        so_far->entries.push_back({so_far->scorer, so_far->entries.size() + 1, entry->verdict, entry->cell,
                                   std::string(entry->tiles, entry->tiles + entry->tile_count)});
    };
    expect(general_path_judge(scorer, lines.data(), lines.size(), add, &judged),
           "memory for the reference report");
    return std::move(judged.entries);
}

std::uint64_t combinations(const Entry &entry) {
    return entry.is_ok() ? general_path_combinations(entry.scorer, tiles_of(entry), entry.tiles.size()) : 0;
}

std::string default_row(const Entry &entry) {
    return entry.word + "," + score_cell(entry) + "," + if_ok(entry, entry.verdict.blanks) + "," +
           tilesift_word_status_name(entry.verdict.status);
}

// No corpus has a word that CSV or JSON would escape.
std::string json_row(const Entry &entry) {
    return R"({"word":")" + entry.word + R"(","score":)" + if_ok(entry, entry.verdict.score, "null") +
           R"(,"blanks":)" + if_ok(entry, entry.verdict.blanks, "null") + R"(,"status":")" +
           tilesift_word_status_name(entry.verdict.status) + R"("})";
}

std::string score_cell(const Entry &entry) {
    return if_ok(entry, entry.verdict.score);
}

std::string length_cell(const Entry &entry) {
    return entry.tiles.empty() ? "" : std::to_string(entry.tiles.size());
}

std::string combinations_cell(const Entry &entry) {
    return entry.is_ok() ? std::to_string(combinations(entry)) : "";
}

std::string alphagram_cell(const Entry &entry) {
    std::string letters = english_letters(entry.tiles);
    std::sort(letters.begin(), letters.end());
    return letters;
}

std::string tiles_cell(const Entry &entry) {
    if (!entry.is_ok())
        return "";
    std::string letters = english_letters(entry.tiles);
    std::uint64_t blanks = general_path_blanks(entry.scorer, tiles_of(entry), letters.size());
    for (std::size_t i = 0; i < letters.size(); i++)
        if ((blanks >> i & 1) != 0)
            letters[i] = static_cast<char>(letters[i] - 'A' + 'a');
    return letters;
}

std::string reference_report(const tilesift_scorer *scorer, const std::string &lines) {
    std::string report;
    for (const Entry &entry : judge_lines(scorer, lines))
        report += default_row(entry) + "\n";
    return report;
}
