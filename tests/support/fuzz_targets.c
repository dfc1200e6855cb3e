#include "support/fuzz_targets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "core/base/numeral.h"
#include "darts/checkouts/check.h"
#include "engine/run/score_run.h"
#include "engine/shards/merge.h"
#include "engine/shards/partial_file.h"
#include "engine/sort/record_chunk.h"
#include "game/endgame/posing.h"
#include "game/model/leaves.h"
#include "game/model/notation.h"
#include "game/model/stated_rules.h"
#include "game/play/saved.h"
#include "game/records/analysis.h"
#include "game/records/audit.h"
#include "game/records/record_encoding.h"
#include "game/views/views.h"
#include "io/codecs/little_endian.h"
#include "tiles/graphs/kwg_reader.h"
#include "tiles/graphs/kwg_writer.h"
#include "tiles/score/scorer.h"

static tilesift_error error;

static void insist(bool holds) {
    if (!holds)
        abort();
}

typedef struct {
    int descriptor;
    char path[32];
} memory_file;

static memory_file memory_file_of(text content) {
    memory_file self = {memfd_create("fuzz", 0), ""};
    insist(self.descriptor >= 0 &&
           write(self.descriptor, content.data, content.size) == (ssize_t)content.size);
    (void)snprintf(self.path, sizeof self.path, "/proc/self/fd/%d", self.descriptor);
    return self;
}

static bool score_with(const char *list, tilesift_batch_options options, const char *kernel,
                       size_t chunk_size, const memory_file *report) {
    static tilesift_scorer *scorers[2];
    tilesift_scorer **scorer = &scorers[kernel != NULL];
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.kernel = kernel;
    insist(*scorer != NULL || tilesift_scorer_new(&rules, scorer, &error) == TILESIFT_OK);
    options.report = report->path;
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = 1;
    return score_run_execute(&(score_request){*scorer, &list, 1, &options, &run, chunk_size, 0}, &error);
}

static bool score_into(const char *list, const char *shard, size_t chunk_size, const memory_file *report) {
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.shard = shard;
    return score_with(list, options, NULL, chunk_size, report);
}

static bool same_content(const memory_file *left, const memory_file *right) {
    char pieces[2][4096];
    for (off_t at = 0;; at += (off_t)sizeof pieces[0]) {
        ssize_t size = pread(left->descriptor, pieces[0], sizeof pieces[0], at);
        if (size != pread(right->descriptor, pieces[1], sizeof pieces[1], at) || size < 0 ||
            memcmp(pieces[0], pieces[1], (size_t)size) != 0)
            return false;
        if (size == 0)
            return true;
    }
}

/* The shards of any list that can be read join up to its report. */
static bool fuzz_list(text input) {
    memory_file files[] = {memory_file_of(input), memory_file_of(text_of("")), memory_file_of(text_of(""))};
    bool read = score_into(files[0].path, NULL, 4096, &files[1]);
    if (read)
        insist(score_into(files[0].path, "1/2", 61, &files[2]) &&
               score_into(files[0].path, "2/2", 61, &files[2]) && same_content(&files[1], &files[2]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    return read;
}

/* Kept fields, and their order, depend on neither the kernel nor where the blocks are cut. */
static bool fuzz_kept_fields(text input) {
    memory_file files[] = {memory_file_of(input), memory_file_of(text_of("")), memory_file_of(text_of(""))};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.keep = input.size % 2 ? "all" : "3,2,1";
    options.sort = input.size % 2 ? NULL : "field_2,field_1:desc,alphagram";
    options.to = input.size % 3 ? NULL : "jsonl";
    options.unique = input.size % 5 == 0;
    bool read = score_with(files[0].path, options, NULL, 4096, &files[1]);
    if (read)
        insist(score_with(files[0].path, options, "portable", 61, &files[2]) &&
               same_content(&files[1], &files[2]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    return read;
}

/* The input is the value of each option that has a syntax. What is accepted does not depend on the kernel. */
static bool fuzz_filter(text input) {
    buffer typed = {0};
    buffer_append_text(&typed, input);
    const char *const values[] = {buffer_string(&typed), NULL};
    bool any_accepted = false;
    for (size_t i = 0; i < 6; i++) {
        memory_file files[] = {
            memory_file_of(text_of("word,n\nado,1\nodé,-1.5\nit's,x\nunderachievements,\ndo,2\n")),
            memory_file_of(text_of("")), memory_file_of(text_of(""))};
        tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
        const char *const **members[] = {&options.matches, &options.anagram,      &options.subanagram,
                                         &options.count,   &options.takes_suffix, &options.where};
        *members[i] = values;
        options.keep = "all";
        if (score_with(files[0].path, options, NULL, 4096, &files[1])) {
            insist(score_with(files[0].path, options, "portable", 4096, &files[2]) &&
                   same_content(&files[1], &files[2]));
            any_accepted = true;
        }
        for (size_t file = 0; file < COUNT_OF(files); file++)
            close(files[file].descriptor);
    }
    buffer_free(&typed);
    return any_accepted;
}

/* The input is a --where, then a --type and a --decimal-mark, a line each. The cells are at the edges of what
 * the quick ways of reading a number take. */
static bool fuzz_typed_fields(text input) {
    buffer typed[3] = {{0}, {0}, {0}};
    const char *values[3] = {NULL, NULL, NULL};
    text line;
    for (size_t i = 0; i < COUNT_OF(typed) && text_next_line(&input, &line); i++) {
        buffer_append_text(&typed[i], line);
        values[i] = line.size > 0 ? buffer_string(&typed[i]) : NULL;
    }
    memory_file files[] = {memory_file_of(text_of("word\tn\tx\ta<b=c\nado\t99999999\t-1.5\tÉ\n"
                                                  "ox\t100000000\t1e-05\t1.200,5\nza\t\t+.5\t2024-05\n"
                                                  "do\t-9223372036854775807\t12.0\t007\n")),
                           memory_file_of(text_of("")), memory_file_of(text_of(""))};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.keep = "all";
    options.to = "json";
    options.sort = "x";
    options.where = (const char *const[]){values[0], NULL};
    options.type = values[1];
    options.decimal_mark = values[2];
    bool accepted = score_with(files[0].path, options, NULL, 4096, &files[1]);
    insist(score_with(files[0].path, options, "portable", 61, &files[2]) == accepted &&
           (!accepted || same_content(&files[1], &files[2])));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        close(files[i].descriptor);
        buffer_free(&typed[i]);
    }
    return accepted;
}

/* As JSON it is the same number, and the C library makes the same of that. */
static void check_numeral(const numeral *number) {
    buffer json = {0};
    numeral again;
    numeral_append_json(number, &json);
    double wanted = strtod(buffer_string(&json), NULL);
    double real = 0;
    int64_t integer = 0;
    insist(numeral_to_double(number, &real) ? real == wanted : isinf(wanted));
    insist(!numeral_to_integer(number, &integer) || integer == strtoll(buffer_string(&json), NULL, 10));
    /* An exponent has a limit, which moving the point may cross. */
    if (abs(number->magnitude) < 999999999)
        insist(numeral_parse(buffer_text(&json), MARK_UNKNOWN, &again) && again.is_json &&
               numeral_compare(number, &again) == 0);
    buffer_free(&json);
}

static int sign(int number) {
    return (number > 0) - (number < 0);
}

static void check_sort_keys(numeral left, numeral right) {
    uint8_t *keys[] = {malloc(left.digits.size + NUMERAL_KEY_OVERHEAD),
                       malloc(right.digits.size + NUMERAL_KEY_OVERHEAD)};
    insist(keys[0] != NULL && keys[1] != NULL);
    size_t left_size = (size_t)(numeral_write_key(&left, keys[0]) - keys[0]);
    size_t right_size = (size_t)(numeral_write_key(&right, keys[1]) - keys[1]);
    left.negative = right.negative = false;
    insist(sign(memcmp(keys[0], keys[1], MIN(left_size, right_size))) ==
           sign(numeral_compare(&left, &right)));
    free(keys[0]);
    free(keys[1]);
}

/* The input is two numbers, a line each, which are read with each decimal mark. */
static bool fuzz_numeral(text input) {
    text written[2];
    bool any_accepted = false;
    if (!text_next_line(&input, &written[0]) || !text_next_line(&input, &written[1]))
        return false;
    for (decimal_mark mark = MARK_UNKNOWN; mark <= MARK_POINT; mark++) {
        numeral left;
        numeral right;
        if (!numeral_parse(written[0], mark, &left) || !numeral_parse(written[1], mark, &right))
            continue;
        insist(numeral_has_commas(written[0]) == text_contains(written[0], ','));
        insist(sign(numeral_compare(&left, &right)) == -sign(numeral_compare(&right, &left)));
        check_numeral(&left);
        check_sort_keys(left, right);
        any_accepted = true;
    }
    return any_accepted;
}

/* The input comes after a sample that settles the reading. Cutting it quickly, in small blocks, gives what
 * parsing it in order does, which the column `line` calls for. */
static bool reads_alike_after(const char *start, const char *padding, text input) {
    buffer list = {0};
    buffer_append_string(&list, start);
    buffer_append_repeated(&list, padding, (66 << 10) / strlen(padding));
    buffer_append_text(&list, input);
    memory_file files[] = {memory_file_of(buffer_text(&list)), memory_file_of(text_of("")),
                           memory_file_of(text_of(""))};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.keep = "2";
    bool read = score_with(files[0].path, options, NULL, 61, &files[1]);
    options.where = (const char *const[]){"line=0-", NULL};
    insist(score_with(files[0].path, options, "portable", 4096, &files[2]) == read &&
           (!read || same_content(&files[1], &files[2])));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    buffer_free(&list);
    return read;
}

#define WIDE_CELL "a cell that is wide enough for few rows to fill the sample, as the input is what matters"
#define JSON_RECORD "{\"word\": \"ox\", \"note\": \"" WIDE_CELL "\"}"

static bool fuzz_json(text input) {
    bool read = input.size % 2 ? reads_alike_after("[", JSON_RECORD ",", input)
                               : reads_alike_after("", JSON_RECORD "\n", input);
    return fuzz_kept_fields(input) || read;
}

static bool fuzz_table(text input) {
    return input.size % 2 ? reads_alike_after("word,note\n", "ox,\"" WIDE_CELL "\"\n", input)
                          : reads_alike_after("word\tnote\n", "ox\t" WIDE_CELL "\n", input);
}

/* What a parser reads does not depend on where its text is cut. The spaces put the input past the sample. */
static bool parses_alike(const char *format, const char *field, text input) {
    buffer list = {0};
    buffer_append_repeated(&list, " ", input.size % 2 ? (65 << 10) - input.size % 1024 : 0);
    buffer_append_text(&list, input);
    memory_file files[] = {memory_file_of(buffer_text(&list)), memory_file_of(text_of("")),
                           memory_file_of(text_of(""))};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.format = format;
    options.field = field;
    bool read = score_with(files[0].path, options, NULL, 61, &files[1]);
    /* How far entities may expand is the exception. */
    if (score_with(files[0].path, options, NULL, 4096, &files[2]) && read)
        insist(same_content(&files[1], &files[2]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    buffer_free(&list);
    return read;
}

static bool fuzz_source_code(text input) {
    bool read = parses_alike("strings", NULL, input);
    return fuzz_list(input) || read;
}

static bool fuzz_xml(text input) {
    bool read = parses_alike("xml", "w", input);
    return fuzz_list(input) || read;
}

/* The input is an .aff and a .dic with a zero between them. A limit on length drops only what the filter
 * would. */
static bool fuzz_affixes(text input) {
    const char *end = input.size > 0 ? memchr(input.data, '\0', input.size) : NULL;
    text affixes = end != NULL ? text_between(input.data, end) : input;
    memory_file files[] = {memory_file_of(affixes),
                           memory_file_of(text_from(input, affixes.size + (end != NULL))),
                           memory_file_of(text_of("")), memory_file_of(text_of(""))};
    tilesift_batch_options options = TILESIFT_BATCH_OPTIONS_INIT;
    options.affixes = files[0].path;
    options.keep = "all";
    options.where = (const char *const[]){"length=2-6", NULL};
    bool read = score_with(files[1].path, options, NULL, 4096, &files[2]);
    options.length = "2-6";
    if (read)
        insist(score_with(files[1].path, options, NULL, 4096, &files[3]) &&
               same_content(&files[2], &files[3]));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        close(files[i].descriptor);
    return read;
}

static void append_zip_numbers(buffer *out, const uint32_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        little_endian_append(out, numbers[i]);
}

/* The input is a workbook's five parts with a zero between them. They are zipped here, since a fuzzer seldom
 * gets past a zip's checksums. */
static bool fuzz_workbook(text input) {
    static const char *const names[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                        "xl/sharedStrings.xml", "xl/sheet.xml", "_rels/.rels"};
    enum { VERSION = 20, COUNT = COUNT_OF(names) };
    buffer zip = {0};
    buffer directory = {0};
    for (size_t i = 0; i < COUNT; i++) {
        const char *end = input.size > 0 ? memchr(input.data, '\0', input.size) : NULL;
        text part = end != NULL ? text_between(input.data, end) : input;
        input = text_from(input, part.size + (end != NULL));
        uint32_t sizes[] = {(uint32_t)crc32(0, (const Bytef *)part.data, (uInt)part.size),
                            (uint32_t)part.size, (uint32_t)part.size, (uint32_t)strlen(names[i])};
        append_zip_numbers(&directory, (uint32_t[]){0x02014B50, VERSION << 16 | VERSION, 0, 0}, 4);
        append_zip_numbers(&directory, sizes, COUNT_OF(sizes));
        buffer_append(&directory, (char[10]){0}, 10);
        little_endian_append(&directory, (uint32_t)zip.size);
        buffer_append_string(&directory, names[i]);
        append_zip_numbers(&zip, (uint32_t[]){0x04034B50, VERSION, 0}, 3);
        buffer_append(&zip, (char[2]){0}, 2);
        append_zip_numbers(&zip, sizes, COUNT_OF(sizes));
        buffer_append_string(&zip, names[i]);
        buffer_append_text(&zip, part);
    }
    append_zip_numbers(
        &directory,
        (uint32_t[]){0x06054B50, 0, COUNT << 16 | COUNT, (uint32_t)directory.size, (uint32_t)zip.size}, 5);
    buffer_append(&directory, (char[2]){0}, 2);
    buffer_append_text(&zip, buffer_text(&directory));
    bool read = fuzz_list(buffer_text(&zip));
    buffer_free(&zip);
    buffer_free(&directory);
    return read;
}

static bool fuzz_seek_table(text input) {
    memory_file files[] = {memory_file_of(input), memory_file_of(text_of(""))};
    bool read = score_into(files[0].path, NULL, 1, &files[1]);
    read = score_into(files[0].path, "2/3", 1, &files[1]) && read;
    close(files[0].descriptor);
    close(files[1].descriptor);
    return read;
}

static bool fuzz_tile_set(text input) {
    static tile_set sets[2];
    if (!tile_set_parse(&sets[0], input, "fuzz", &error))
        return false;
    buffer written = {0};
    tile_set_write(&sets[0], &written);
    insist(tile_set_parse(&sets[1], buffer_text(&written), "fuzz", &error) && sets[0].size == sets[1].size);
    memory_file file = memory_file_of(buffer_text(&written));
    tilesift_scorer_rules rules = TILESIFT_SCORER_RULES_INIT;
    rules.tiles = file.path;
    rules.min_length = 1;
    tilesift_scorer *scorer = NULL;
    if (tilesift_scorer_new(&rules, &scorer, &error) == TILESIFT_OK) {
        spelling spelled = {0};
        for (size_t i = 0; i < sets[0].size && i < 8; i++) {
            const char *word = sets[0].tiles[i].lower;
            tilesift_verdict fast;
            insist(tilesift_score_words(scorer, &word, 1, &fast, &error) == TILESIFT_OK &&
                   fast.score == scorer_judge(scorer, text_trim(text_of(word)), &spelled).score);
        }
        spelling_free(&spelled);
    }
    tilesift_scorer_free(scorer);
    close(file.descriptor);
    buffer_free(&written);
    return true;
}

static bool fuzz_board(text input) {
    static board_layout boards[2];
    static dartboard darts;
    bool is_dartboard = dartboard_parse(&darts, input, "fuzz", &error);
    if (!board_parse(&boards[0], input, "fuzz", &error))
        return is_dartboard;
    buffer written = {0};
    board_write(&boards[0], &written);
    insist(board_parse(&boards[1], buffer_text(&written), "fuzz", &error) &&
           memcmp(boards[0].squares, boards[1].squares, sizeof boards[0].squares) == 0);
    buffer_free(&written);
    return true;
}

static bool fuzz_chart(text input) {
    static tilesift_darts *rules;
    insist(rules != NULL || tilesift_darts_new(NULL, &rules, &error) == TILESIFT_OK);
    buffer findings = {0};
    bool read = chart_check(rules, input, "fuzz", &findings, &(monitor){0}, &error);
    insist(text_is_utf8(buffer_text(&findings)));
    buffer_free(&findings);
    return read;
}

static bool fuzz_dart_scores(text input) {
    memory_file file = memory_file_of(input);
    double sigma = 0;
    bool read = tilesift_darts_fit_sigma(file.path, NULL, &sigma, NULL, &error) == TILESIFT_OK;
    insist(!read || (sigma >= 1 && sigma <= 200));
    close(file.descriptor);
    return read;
}

static const game_rules *spanish_rules(void) {
    static game_rules *rules;
    if (rules == NULL) {
        monitor silent = {0};
        memory_file words = memory_file_of(text_of("ah\neh\nha\nhe\nche\nechar\naño\ncasa\nas\nes\n"));
        tilesift_game_rules options = TILESIFT_GAME_RULES_INIT;
        options.tiles = "spanish";
        options.lexicon = words.path;
        insist(game_rules_new(&options, true, NULL, &silent, &rules, &error));
        insist(alphagram_table_build(&rules->lexicon.alphagrams, &rules->lexicon.graph, &error));
        close(words.descriptor);
    }
    return rules;
}

/* For the tiles that are read without brackets. It has no lexicon. */
static const game_rules *catalan_rules(void) {
    static game_rules *rules;
    tilesift_game_rules options = TILESIFT_GAME_RULES_INIT;
    options.tiles = "catalan";
    insist(rules != NULL || game_rules_new(&options, false, NULL, &(monitor){0}, &rules, &error));
    return rules;
}

/* The first few words, as a graph can hold any number. */
static bool read_graph(text file, buffer *words) {
    enum { ENOUGH = 1024 };
    kwg_reader *reader = NULL;
    bool read = kwg_reader_open(file, &spanish_rules()->alphabet.speller, &reader, &error);
    for (text word;
         read && words->size < ENOUGH && (read = kwg_reader_next(reader, &word, &error)) && word.size > 0;)
        buffer_printf(words, "%.*s\n", (int)word.size, word.data);
    kwg_reader_free(reader);
    return read;
}

/* The words of any graph that can be read make a graph with the same words, in the same order. */
static bool fuzz_word_graph(text input) {
    enum { LONGEST = 2 * MAX_WORD_LENGTH };
    buffer words[2] = {{0}, {0}};
    buffer file = {0};
    spelling spelled = {0};
    kwg_writer writer = {0};
    bool read = read_graph(input, &words[0]);
    bool fits = read;
    text rest = buffer_text(&words[0]);
    for (text word; fits && text_next_line(&rest, &word) && (fits = word.size <= LONGEST);) {
        insist(speller_spell(&spanish_rules()->alphabet.speller, word, &spelled));
        for (size_t i = 0; i < spelled.tiles.size; i++)
            spelled.tiles.data[i]++;
        kwg_writer_add(&writer, buffer_text(&spelled.tiles));
    }
    if (fits)
        insist(kwg_writer_finish(&writer, 1, &(monitor){0}, &file, &error) &&
               read_graph(buffer_text(&file), &words[1]) &&
               text_equals(buffer_text(&words[0]), buffer_text(&words[1])));
    kwg_writer_free(&writer);
    spelling_free(&spelled);
    buffer_free(&file);
    buffer_free(&words[0]);
    buffer_free(&words[1]);
    return read;
}

static bool fuzz_position(text input) {
    static move_generator generator;
    static position board;
    rack in_hand;
    tilesift_game_rules stated = TILESIFT_GAME_RULES_INIT;
    position_apply_statements(input, &stated, &error);
    endgame problem;
    if (endgame_pose_position(&problem, spanish_rules(), input, &board, &error))
        insist(board.count + problem.racks[0].size + problem.racks[1].size ==
               tile_set_total(&spanish_rules()->alphabet.set));
    endgame_pose_position(&problem, catalan_rules(), input, &board, &error);
    return position_parse(spanish_rules(), input, &board, &in_hand, &error) &&
           generate_moves(&generator, &(move_query){spanish_rules(), &board, &in_hand, 0, NULL}, 5, NULL,
                          &error);
}

static bool fuzz_decoded_gcg(text input) {
    buffer rows = {0};
    uint64_t faults = 0;
    gcg_check_nicknames(input, "fuzz", &error);
    audit_record(catalan_rules(), input, "fuzz", &rows, &faults, &error);
    bool read = audit_record(spanish_rules(), input, "fuzz", &rows, &faults, &error);
    static move_generator generator;
    replay record;
    record_results results = {0};
    monitor silent = {0};
    if (replay_open(&record, spanish_rules(), input, "fuzz", &silent, &error) &&
        analyse_record(&record, 1, true, &generator, &results, &error)) {
        buffer_append_text(&rows, buffer_text(&results.rows));
        buffer_append_text(&rows, buffer_text(&results.page));
        game_write_text(&record.state, true, &rows);
        game_write_svg(&record.state, false, &rows);
        insist(text_is_utf8(buffer_text(&rows)));
    }
    replay_free(&record);
    buffer_free(&results.rows);
    buffer_free(&results.page);
    buffer_free(&rows);
    return read;
}

static bool fuzz_gcg(text input) {
    buffer content = {0};
    bool read =
        record_decode(input, "fuzz", NULL, &content, &error) && fuzz_decoded_gcg(buffer_text(&content));
    buffer_free(&content);
    return read;
}

static bool fuzz_leaves(text input) {
    static game_rules rules;
    rules.alphabet = spanish_rules()->alphabet;
    bool read = leaves_parse(&rules, input, "fuzz", &error);
    insist(read == game_rules_have_leaves(&rules));
    insist(!read ||
           abs(leaves_find(&rules.leaves, &(rack){1, {PIECE_BLANK}})) <= MAX_LEAVE_POINTS * PER_POINT);
    return read;
}

/* What follows the first NUL is its lexicon, for the stored readings or the search for an older game's. */
static bool fuzz_saved_game(text input) {
    text words = text_from(input, strnlen(input.data, input.size));
    input.size -= words.size;
    dom_value *document = NULL;
    tilesift_game *game = calloc(1, sizeof *game);
    insist(game != NULL);
    bool read = dom_parse(input, "fuzz", &document, &error) && game_from_json(game, document, "fuzz", &error);
    buffer shown = {0};
    if (read) {
        memory_file lexicon = memory_file_of(text_from(words, words.size > 0));
        (void)tilesift_game_open_lexicon(game, lexicon.path, NULL, &error);
        close(lexicon.descriptor);
        game_write_text(&game->state, true, &shown);
        game_write_svg(&game->state, true, &shown);
        game_write_gcg(&game->state, &(monitor){0}, &shown);
        insist(text_is_utf8(buffer_text(&shown)));
    }
    buffer_free(&shown);
    dom_release(document);
    tilesift_game_free(game);
    return read;
}

static bool fuzz_summary(text input) {
    memory_file file = memory_file_of(input);
    const char *path = file.path;
    tilesift_summary_outputs outputs = TILESIFT_SUMMARY_OUTPUTS_INIT;
    outputs.json = outputs.text = outputs.html = "/dev/null";
    bool read = tilesift_merge(&path, 1, &outputs, &error) == TILESIFT_OK;
    close(file.descriptor);
    return read;
}

static bool merge_one(const memory_file *file) {
    tilesift_run_options run = TILESIFT_RUN_OPTIONS_INIT;
    run.threads = 1;
    merge_request request = {(const char *const[]){file->path}, 1, NULL, "/dev/null", NULL, &run, 1 << 10};
    bool merged = merge_shards(&request, &error);
    close(file->descriptor);
    return merged;
}

/* Gives the header and the first chunk's records true checksums, so that what lies behind those is tried. */
static bool seal_partial_report(text input, const memory_file *sealed) {
    enum { BEFORE_RECORDS = 1 + 8 + 16 };
    const char *line_end = text_contains(input, '\n') ? memchr(input.data, '\n', input.size) : NULL;
    dom_value *header = NULL;
    if (line_end == NULL || text_end(input) - line_end < BEFORE_RECORDS ||
        !dom_parse(text_between(input.data, line_end), "fuzz", &header, &error))
        return false;
    monitor silent = {0};
    partial_writer writer = {0};
    bool written =
        partial_writer_open(&writer, &(sink_plan){sealed->path, OUTPUT_REPLACE, 1, &silent}, &error) &&
        partial_writer_start(&writer, dom_share((dom_value *)dom_member(header, "shard")),
                             dom_share((dom_value *)dom_member(header, "report")), &error);
    for (text rest = text_between(line_end + BEFORE_RECORDS, text_end(input)), key, rows;
         written && record_chunk_take(&rest, &key, &rows);)
        written = partial_writer_add(&writer, key, rows, &error);
    written = written && partial_writer_finish(&writer, &error) && sink_commit(writer.out, &error);
    partial_writer_close(&writer);
    dom_release(header);
    return written;
}

static bool fuzz_partial_report(text input) {
    memory_file stored = memory_file_of(input);
    memory_file sealed = memory_file_of(text_of(""));
    bool is_sealed = seal_partial_report(input, &sealed);
    bool is_read = merge_one(&stored);
    return merge_one(&sealed) && is_sealed && is_read;
}

const fuzz_target fuzz_targets[] = {
    {"list", fuzz_list},
    {"kept_fields", fuzz_kept_fields},
    {"filter", fuzz_filter},
    {"typed_fields", fuzz_typed_fields},
    {"numeral", fuzz_numeral},
    {"json", fuzz_json},
    {"table", fuzz_table},
    {"source_code", fuzz_source_code},
    {"xml", fuzz_xml},
    {"workbook", fuzz_workbook},
    {"affixes", fuzz_affixes},
    {"seek_table", fuzz_seek_table},
    {"tile_set", fuzz_tile_set},
    {"board", fuzz_board},
    {"chart", fuzz_chart},
    {"dart_scores", fuzz_dart_scores},
    {"position", fuzz_position},
    {"gcg", fuzz_gcg},
    {"leaves", fuzz_leaves},
    {"saved_game", fuzz_saved_game},
    {"summary", fuzz_summary},
    {"partial_report", fuzz_partial_report},
    {"word_graph", fuzz_word_graph},
    {NULL, NULL},
};
