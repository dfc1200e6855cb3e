/* Commands and their options as tables, which drive parsing, --help, the man page, completions and the
 * Python package's keywords. */
#pragma once

#include "core/base/arena.h"
#include "core/base/error.h"
#include "tilesift/batch.h"
#include "tilesift/darts.h"
#include "tilesift/game.h"

/* Everything that a command line can say. */
typedef struct {
    const char **operands;
    size_t operand_count;
    arena arrays;      /* of the operands, and of the values of repeated options */
    size_t max_values; /* in each of those */
    bool help;
    bool help_all;
    bool quiet;
    const char *output;
    tilesift_run_options run;

    tilesift_scorer_rules rules;
    tilesift_batch_options batch;
    tilesift_summary_outputs summary;
    const char *pack_to;
    bool letters;
    const char *ignore;
    bool sorted;
    bool explain;
    bool json;
    bool draft;
    int bag_size;
    const char *alphabet;

    tilesift_darts_rules darts;
    bool by_score;
    bool force;
    bool markdown;
    int start;
    const char *sigma;
    const char *heat_map;

    tilesift_game_rules game;
    const char *players;
    const char *computers;
    const char *seed;
    const char *position;
    int games;
    int turn;
    bool hide_racks;
    bool svg;
    bool gcg;
    bool tune;
} arguments;

/* An option's kind also says what it means to give it again. */
typedef enum {
    /* Settings keep the last value, so a later one can overrule an alias or a script. */
    OPTION_FLAG,
    OPTION_NUMBER,
    OPTION_TEXT,
    /* Two values for what picks or filters could mean both or either, so they are an error. */
    OPTION_PICK,
    /* Lists add up. */
    OPTION_COMMAS, /* in one string */
    OPTION_LINES,  /* the same, for values that may hold commas */
    OPTION_TEXTS   /* in an array */
} option_kind;

typedef struct {
    const char *name;
    option_kind kind;
    size_t offset;     /* in `arguments`, of a bool, an int, a string or an array of them */
    const char *value; /* as help shows it. Completions offer files if it has FILE or LIST */
    const char *help;
    const char *const *choices; /* for completions; may be NULL */
    bool shows_choices;         /* after its help */
    char letter;
} option;

#define OPTION_ROW(label, its_kind, member, shown)                                                           \
    .name = label, .kind = its_kind, .offset = offsetof(arguments, member), .value = shown
#define FLAG(label, member) OPTION_ROW(label, OPTION_FLAG, member, NULL)
#define NUMBER(label, member) OPTION_ROW(label, OPTION_NUMBER, member, "N")
#define TEXT(label, member, shown) OPTION_ROW(label, OPTION_TEXT, member, shown)
#define PICK(label, member, shown) OPTION_ROW(label, OPTION_PICK, member, shown)
#define COMMAS(label, member, shown) OPTION_ROW(label, OPTION_COMMAS, member, shown)
#define LINES(label, member, shown) OPTION_ROW(label, OPTION_LINES, member, shown)
#define TEXTS(label, member, shown) OPTION_ROW(label, OPTION_TEXTS, member, shown)

typedef struct {
    const char *title;
    const option *options; /* ends in one with no name */
} option_group;

enum { MAX_OPTION_GROUPS = 10, MAX_EXAMPLES = 6, MAX_OPTIONS = 80 };
#define ANY_NUMBER SIZE_MAX

typedef struct command {
    const char *name;
    const char *summary;
    struct {
        const char *line;
        const char *purpose;
    } examples[MAX_EXAMPLES];

    /* Either this, which ends in NULL, */
    const struct command *const *subcommands;
    /* or these. */
    const char *operands;
    const char *const *operand_choices; /* for completions; may be NULL */
    size_t min_operands;
    size_t max_operands;
    const option_group *groups[MAX_OPTION_GROUPS];
    /* The names of the options that --help shows, with spaces between. If it is NULL, all are shown. */
    const char *common_options;
    bool is_cancellable; /* else an interrupt ends it at once */
    bool has_forms;      /* its output's name can choose a form; else it writes only text */
    bool (*run)(arguments *given, tilesift_error *error);
    /* Adds advice that suits only a command line to the error of a run. It may be NULL. */
    void (*advise)(const arguments *given, tilesift_error *error);
} command;

extern const command root_command, word_command, score_command, stats_command, check_command, diff_command,
    tiles_command, pack_command, merge_command, darts_command, game_command;

/* Lists a command's options, and returns how many. */
size_t command_options(const command *self, const option *listed[MAX_OPTIONS]);

arguments arguments_default(void);
/* Makes room for that many operands and values. The caller frees self->arrays. */
bool arguments_reserve(arguments *self, size_t max_values, tilesift_error *error);
/* It keeps `value`, which a flag does not need. */
bool arguments_store(arguments *self, const option *found, const char *value, tilesift_error *error);

/* Parses what follows the command's name, which is words[0]. The caller frees given->arrays. */
bool command_parse(const command *self, int count, char **words, arguments *given, tilesift_error *error);

/* Replaces what `out` holds, and returns it. */
const char *option_help(const option *self, buffer *out);
/* `path` is the command as typed, such as "tilesift darts list". */
void command_write_help(const command *self, const char *path, bool shows_all, buffer *out);
