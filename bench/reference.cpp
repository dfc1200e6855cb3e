#include "reference.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>
#include <string_view>

namespace {

constexpr int kBlanks = 2;
constexpr std::array<int, 26> kCounts = {9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2,
                                         6, 8, 2, 1, 6,  4, 6, 4, 2, 2, 1, 2, 1};
constexpr std::array<int, 26> kPoints = {1, 3, 3, 2,  1, 4, 2, 4, 1, 8, 5, 1, 3,
                                         1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10};

// Only the accents of Latin-1 are folded, as the English corpora have no others.
std::string spell(const std::string &word) {
    constexpr std::string_view kBaseLetters =
        "AAAAAA-CEEEEIIII-NOOOOO--UUUUY--aaaaaa-ceeeeiiii-nooooo--uuuuy-y";
    std::string tiles;
    for (std::size_t i = 0; i < word.size(); i++) {
        char letter = word[i] == '\xC3' ? kBaseLetters[word[++i] & 0x3F] : word[i];
        int tile = std::toupper(static_cast<unsigned char>(letter)) - 'A';
        if (tile < 0 || tile >= 26)
            return "";
        tiles += static_cast<char>(tile);
    }
    return tiles;
}

bool takes_blank(const std::string &tiles, std::size_t place) {
    std::string_view earlier(tiles.data(), place);
    return std::count(earlier.begin(), earlier.end(), tiles[place]) >=
           kCounts[static_cast<unsigned char>(tiles[place])];
}

Entry judge(std::size_t line, const std::string &word) {
    Entry entry{line, word, spell(word), "", 0, 0};
    for (std::size_t i = 0; i < entry.tiles.size(); i++) {
        if (takes_blank(entry.tiles, i))
            entry.blanks++;
        else
            entry.score += kPoints[static_cast<unsigned char>(entry.tiles[i])];
    }
    entry.status = entry.tiles.empty()       ? "bad_char"
                   : entry.tiles.size() < 2  ? "too_short"
                   : entry.tiles.size() > 15 ? "too_long"
                   : entry.blanks > kBlanks  ? "no_tiles"
                                             : "ok";
    return entry;
}

std::uint64_t choose(int all, int chosen) {
    std::uint64_t ways = chosen >= 0 && chosen <= all ? 1 : 0;
    for (int i = 1; i <= chosen && ways > 0; i++)
        ways = ways * static_cast<std::uint64_t>(all - i + 1) / static_cast<std::uint64_t>(i);
    return ways;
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

std::vector<Entry> judge_lines(const std::string &lines) {
    std::vector<Entry> entries;
    std::istringstream stream(lines);
    for (std::string word; std::getline(stream, word);)
        entries.push_back(judge(entries.size() + 1, word));
    return entries;
}

std::uint64_t combinations(const Entry &entry) {
    if (!entry.is_ok())
        return 0;
    std::array<int, 26> needed{};
    for (char tile : entry.tiles)
        needed[static_cast<unsigned char>(tile)]++;
    // The ways to draw the letters so far that leave no place, one place and two places to blanks.
    std::uint64_t none = 1;
    std::uint64_t one = 0;
    std::uint64_t two = 0;
    for (std::size_t tile = 0; tile < needed.size(); tile++) {
        auto short_of = [&](int places) { return choose(kCounts[tile], needed[tile] - places); };
        two = two * short_of(0) + one * short_of(1) + none * short_of(2);
        one = one * short_of(0) + none * short_of(1);
        none *= short_of(0);
    }
    return none + one * choose(kBlanks, 1) + two * choose(kBlanks, 2);
}

// No English corpus has a word that CSV or JSON would escape.
std::string default_row(const Entry &entry) {
    return entry.word + "," + score_cell(entry) + "," + if_ok(entry, entry.blanks) + "," + entry.status;
}

std::string json_row(const Entry &entry) {
    return R"({"word":")" + entry.word + R"(","score":)" + if_ok(entry, entry.score, "null") +
           R"(,"blanks":)" + if_ok(entry, entry.blanks, "null") + R"(,"status":")" + entry.status + R"("})";
}

std::string score_cell(const Entry &entry) {
    return if_ok(entry, entry.score);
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
    for (std::size_t i = 0; i < letters.size(); i++)
        if (takes_blank(entry.tiles, i))
            letters[i] = static_cast<char>(letters[i] - 'A' + 'a');
    return letters;
}

std::string reference_report(const std::string &lines) {
    std::string report;
    for (const Entry &entry : judge_lines(lines))
        report += default_row(entry) + "\n";
    return report;
}
