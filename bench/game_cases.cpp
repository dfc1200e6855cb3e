// Building a lexicon, listing moves, and playing and analysing whole games.
#include "harness.hpp"
#include "tilesift/game.h"

namespace {

constexpr std::size_t kWords = 20000;
constexpr const char *kPlayers[] = {"A", "B"};

std::shared_ptr<tilesift_game> deal(const std::string &lexicon) {
    tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
    rules.lexicon = lexicon.c_str();
    tilesift_game *game = nullptr;
    tilesift_error error;
    expect_ok(tilesift_game_new(&rules, kPlayers, 2, 1, nullptr, &game, &error), error);
    return {game, tilesift_game_free};
}

std::uint64_t play_out(tilesift_game *game) {
    tilesift_error error;
    std::uint64_t moves = 0;
    for (; !tilesift_game_is_over(game); moves++)
        expect_ok(tilesift_game_play(game, "best", &error), error);
    return moves;
}

void take_back(tilesift_game *game, std::uint64_t moves) {
    tilesift_error error;
    for (; moves > 0; moves--)
        expect_ok(tilesift_game_undo(game, &error), error);
}

// A whole game, which the audit must accept, word for word. It is left at its start.
struct CheckedGame {
    std::string lexicon = scratch_file("lexicon.txt", corpus("english", kWords));
    std::string record = scratch_file("game.gcg");
    std::shared_ptr<tilesift_game> game = deal(lexicon);
    std::uint64_t moves = play_out(game.get());

    CheckedGame() {
        const char *path = record.c_str();
        tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
        rules.lexicon = lexicon.c_str();
        tilesift_error error;
        expect_ok(tilesift_game_show(game.get(), TILESIFT_GAME_GCG, path, &error), error);
        expect_ok(tilesift_game_audit(&rules, &path, 1, "/dev/null", nullptr, &error), error);
        expect(tilesift_game_player_score(game.get(), 0) > 0, "words to be laid");
        take_back(game.get(), moves);
    }
};

} // namespace

void add_game_cases() {
    add_case("game/lexicon", [] {
        return Workload{[checked = CheckedGame()] { deal(checked.lexicon); }, kWords, 0};
    });
    add_case("game/best_moves", [] {
        CheckedGame checked;
        return Workload{[=] { take_back(checked.game.get(), play_out(checked.game.get())); }, checked.moves,
                        0};
    });
    add_case("game/analyse", [] {
        constexpr std::size_t kRecords = 20;
        CheckedGame checked;
        auto analyse = [=](const std::string &output) {
            std::vector<const char *> paths(kRecords, checked.record.c_str());
            tilesift_game_rules rules = TILESIFT_GAME_RULES_INIT;
            rules.lexicon = checked.lexicon.c_str();
            tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
            run.threads = 1;
            tilesift_error error;
            expect_ok(
                tilesift_game_analyse(&rules, paths.data(), kRecords, output.c_str(), nullptr, &run, &error),
                error);
        };
        std::string path = scratch_file("analysis.csv");
        analyse(path);
        expect(count_lines(read_file(path)) - 1 == kRecords * checked.moves, "a row for each turn");
        return Workload{[=] { analyse("/dev/null"); }, kRecords * checked.moves, 0};
    });
    add_case("game/all_moves", [] {
        auto list = [checked = CheckedGame()](const std::string &output) {
            tilesift_error error;
            expect_ok(tilesift_game_list_moves(checked.game.get(), -1, output.c_str(), &error), error);
        };
        std::string path = scratch_file("moves.csv");
        list(path);
        return Workload{[=] { list("/dev/null"); }, count_lines(read_file(path)) - 1, 0};
    });
}
