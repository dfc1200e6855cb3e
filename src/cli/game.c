/* tilesift game ... */
#include "cli/game_actions.h"
#include "cli/shared_options.h"
#include "core/base/embedded.h"
#include "game/model/rules.h"

static const option_group game_options = {
    "Rules", (const option[]){
                 {PICK("lexicon", game.lexicon, "LIST"),
                  .help = "the words that may be laid: any list that `score` reads"},
                 LIST_TWINS(game, "the lexicon"),
                 {FLAG("lowercase-only", game.lowercase_only),
                  .help = "leave out the lexicon's entries with a capital, such as names"},
                 {TEXT("board", game.board, "NAME|FILE"), .help = "standard (default), super or a file",
                  .choices = embedded_boards_names},
                 {TEXT("tiles", game.tiles, "NAME|FILE"), .help = "the tile set (default english)",
                  .choices = embedded_tilesets_names},
                 {NUMBER("rack-size", game.rack_size), .help = "tiles on a rack (default 7, up to 20)"},
                 {NUMBER("bonus", game.bonus), .help = "for playing a full rack (default 50)"},
                 {TEXT("ending", game.ending, "NAME"), .help = "on going out: transfer (default) or double",
                  .choices = game_ending_names},
                 {0},
             }};

#define LEAVES_OPTION                                                                                        \
    TEXT("leaves", game.leaves, "FILE"), .help = "value the tiles kept by a KLV2 file, or CSV of "           \
                                                 "leave,value"

static const option_group ranking_options = {
    "Strategy",
    (const option[]){
        {TEXT("strategy", game.strategy, "NAME"), .help = "rank moves by score (default), learned or leaves",
         .choices = game_strategy_names},
        {LEAVES_OPTION},
        {0},
    }};

static const option_group advice_options = {
    "Strategy",
    (const option[]){
        {TEXT("strategy", game.strategy, "NAME"), .help = "rank moves by learned (default), score or leaves",
         .choices = game_strategy_names},
        {LEAVES_OPTION},
        {0},
    }};

static const option_group rival_options = {
    "Strategy", (const option[]){
                    {COMMAS("strategy", game.strategy, "NAMES"),
                     .help = "score (default), learned or leaves, for all players or for each",
                     .choices = game_strategy_names},
                    {LEAVES_OPTION},
                    {0},
                }};

static const option_group record_options = {
    "Records", (const option[]){
                   {TEXT("encoding", game.encoding, "NAME"),
                    .help = "such as Windows-1252 (default: as the record states, or UTF-8)"},
                   {0},
               }};

static const option_group turn_options = {
    "Turn", (const option[]){
                {NUMBER("turn", turn), .help = "the position before the Nth turn (default: the end)"},
                {0},
            }};

static const option_group deal_options = {
    "Dealing",
    (const option[]){
        {COMMAS("players", players, "NAMES"), .help = "their names in order of play, such as Ann,Bo"},
        {TEXT("seed", seed, "N"), .help = "deals alike on every machine (default: random)"},
        {0},
    }};

static const command new_command = {
    .name = "new",
    .summary = "deal a game and save it",
    .examples = {{"tilesift game new club.json --players Ann,Bo,Cy --lexicon words.txt",
                  "Start a game for three."}},
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&deal_options, &game_options, &basic_options},
    .common_options = "players seed lexicon lowercase-only board tiles",
    .run = run_game_new,
};

static const option_group play_options = {
    "Play",
    (const option[]){
        {COMMAS("computer", computers, "NAMES"),
         .help = "in the terminal, the players that the computer moves for"},
        {PICK("lexicon", game.lexicon, "LIST"), .help = "where the game's lexicon is, if it has moved"},
        {0},
    }};

static const command play_command = {
    .name = "play",
    .summary = "play a move, or a whole game in the terminal",
    .examples =
        {
            {"tilesift game play game.json best",
             "Make the best move. Others are '8D WINDY', 'exchange ABC' and pass."},
            {"tilesift game play game.json --computer Bo", "Play against the computer, with hints and undo."},
        },
    .operands = "FILE [MOVE]",
    .min_operands = 1,
    .max_operands = 3,
    .groups = {&play_options, &advice_options, &basic_options},
    .run = run_game_play,
};

static const option_group show_options = {
    "Form", (const option[]){
                {FLAG("json", json), .help = "the players, position, turn and bag as data"},
                {FLAG("svg", svg), .help = "a picture"},
                {FLAG("hide-racks", hide_racks), .help = "in the picture, draw only the rack on turn"},
                {FLAG("gcg", gcg), .help = "a record of the moves"},
                {0},
            }};

static const command show_command = {
    .name = "show",
    .summary = "show a saved game or a GCG record",
    .examples =
        {
            {"tilesift game show game.json", "Draw the board in the terminal."},
            {"tilesift game show game.json --gcg -o game.gcg", "Export the record."},
            {"tilesift game show game.gcg --turn 2", "Open a record at a turn."},
        },
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .groups = {&show_options, &turn_options, &record_options, &game_options, &general_options},
    .common_options = "json svg hide-racks gcg turn board tiles output",
    .run = run_game_show,
};

static const option_group moves_options = {
    "Moves",
    (const option[]){
        {TEXT("position", position, "CGP"), .help = "rows and a rack, in place of a saved game or a record"},
        {NUMBER("top", batch.top), .help = "only the best N"},
        {0},
    }};

static const command moves_command = {
    .name = "moves",
    .summary = "list every legal placement, best first",
    .examples =
        {
            {"tilesift game moves game.json --top 10", "List the ten best moves of the player on turn."},
            {"tilesift game moves --lexicon words.txt --position "
             "'15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15 AEINRS?/'",
             "Study a position."},
        },
    .operands = "[FILE]",
    .max_operands = 1,
    .groups = {&moves_options, &turn_options, &record_options, &ranking_options, &game_options,
               &general_options},
    .common_options = "position top turn strategy leaves lexicon board tiles output",
    .is_cancellable = true,
    .run = run_game_moves,
};

static const command solve_command = {
    .name = "solve",
    .summary = "find the best line of an endgame of two players",
    .examples = {{"tilesift game solve ending.json",
                  "Solve a saved game whose bag is empty. A record needs --lexicon and --turn."}},
    .operands = "[FILE]",
    .max_operands = 1,
    .groups = {&(const option_group){
                   "Endgame",
                   (const option[]){{TEXT("position", position, "CGP"),
                                     .help = "rows and racks, in place of a saved game or a record"},
                                    {0}}},
               &turn_options, &record_options, &game_options, &general_options},
    .common_options = "position turn lexicon board tiles output",
    .is_cancellable = true,
    .run = run_game_solve,
};

static const command audit_command = {
    .name = "audit",
    .summary = "rescore every event of GCG records",
    .examples = {{"tilesift game audit --lexicon words.txt game.gcg", "Check each score, total and word."}},
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .groups = {&record_options, &game_options, &general_options},
    .common_options = "lexicon board tiles encoding output",
    .is_cancellable = true,
    .run = run_game_audit,
};

static const command analyse_command = {
    .name = "analyse",
    .summary = "set each turn of GCG records beside the best move",
    .examples = {{"tilesift game analyse --lexicon words.txt game.gcg --html game.html",
                  "See what each player missed, and make a page of it."}},
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .groups = {&(const option_group){"Analysis",
                                     (const option[]){{TEXT("html", summary.html, "FILE"),
                                                       .help = "also write a page with each turn's board"},
                                                      {0}}},
               &record_options, &advice_options, &game_options, &general_options},
    .common_options = "lexicon strategy leaves html board tiles encoding output",
    .is_cancellable = true,
    .run = run_game_analyse,
};

static const command selfplay_command = {
    .name = "selfplay",
    .summary = "play many games between players who make the best move",
    .examples = {{"tilesift game selfplay --games 20 --lexicon words.txt --seed 1",
                  "Write a row for each player of each game."}},
    .groups = {&(const option_group){
                   "Games",
                   (const option[]){{NUMBER("games", games), .help = "how many to play (default 1)"}, {0}}},
               &deal_options, &rival_options, &game_options, &general_options},
    .common_options = "games players seed lexicon strategy leaves board tiles output",
    .is_cancellable = true,
    .run = run_game_selfplay,
};

static const option_group learning_options = {
    "Learning",
    (const option[]){
        {NUMBER("games", games), .help = "how many to learn from (default: as --strategy learned does)"},
        {TEXT("seed", seed, "N"), .help = "deals other games (default 0)"},
        {0},
    }};

static const command learn_command = {
    .name = "learn",
    .summary = "learn the value of every leave by self-play",
    .examples = {{"tilesift game learn --lexicon words.txt --rack-size 4 -o leaves.csv",
                  "Write them as CSV of leave,value."},
                 {"tilesift game learn --lexicon words.txt --games 100 -o words.klv2",
                  "Write a file that engines load."}},
    .groups = {&learning_options, &game_options, &general_options},
    .common_options = "games seed lexicon board tiles rack-size output",
    .is_cancellable = true,
    .run = run_game_learn,
};

static const option_group trial_options = {
    "Games", (const option[]){
                 {NUMBER("games", games), .help = "how many to play (default 2000)"},
                 {TEXT("seed", seed, "N"), .help = "deals other games (default 0)"},
                 {COMMAS("players", players, "NAMES"), .help = "their names, for other than two"},
                 {0},
             }};

static const option_group balance_options = {
    "Balance",
    (const option[]){
        {TEXT("by", batch.by, "tile"), .help = "a row for each tile, in place of one for each set",
         .choices = (const char *const[]){"tile", NULL}},
        {TEXT("html", summary.html, "FILE"), .help = "also write a page with the sets side by side"},
        {FLAG("tune", tune), .help = "write the set again, with points that balance it better"},
        {0},
    }};

static const command balance_command = {
    .name = "balance",
    .summary = "see how tile sets play, or tune one's points",
    .examples = {{"tilesift game balance english words-with-friends --lexicon words.txt --games 50",
                  "Compare two sets."},
                 {"tilesift game balance --lexicon words.txt --games 50 --by tile",
                  "See which tiles are good to keep, and which are a burden."}},
    .operands = "[SET...]",
    .operand_choices = embedded_tilesets_names,
    .max_operands = ANY_NUMBER,
    .groups = {&balance_options, &trial_options, &game_options, &general_options},
    .common_options = "by html tune games seed lexicon lowercase-only board output",
    .is_cancellable = true,
    .run = run_game_balance,
};

static const command playability_command = {
    .name = "playability",
    .summary = "count how often each word is the best move",
    .examples = {{"tilesift game playability --lexicon words.txt --games 50 -o plays.csv",
                  "Find the order in which to study words."}},
    .groups = {&trial_options, &advice_options, &game_options, &general_options},
    .common_options = "games seed lexicon strategy leaves board tiles output",
    .is_cancellable = true,
    .run = run_game_playability,
};

const command game_command = {
    .name = "game",
    .summary = "play and study the crossword game",
    .examples =
        {
            {"tilesift game new friday.json --players Ann,Bo --lexicon words.txt", "Deal a game."},
            {"tilesift game play friday.json --computer Bo", "Play it in the terminal."},
        },
    .subcommands =
        (const command *const[]){&new_command, &play_command, &show_command, &moves_command, &solve_command,
                                 &audit_command, &analyse_command, &selfplay_command, &learn_command,
                                 &balance_command, &playability_command, NULL},
};
