#include "game/model/notation.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "io/text/unicode.h"

#define bad_notation(error, ...) error_set(error, TILESIFT_BAD_INPUT, __VA_ARGS__)

void piece_append(buffer *out, const tile_set *set, piece shown) {
    if (shown == PIECE_NONE || shown == PIECE_BLANK) {
        buffer_append_byte(out, shown == PIECE_NONE ? '.' : '?');
        return;
    }
    const tile *laid = &set->tiles[piece_tile(shown)];
    /* Bare, these would read as part of the notation. */
    if (!laid->is_long && !piece_is_blank(shown) && strchr("0123456789./()-+", laid->name[0]) != NULL)
        buffer_printf(out, "[%s]", laid->name);
    else
        tile_set_append_tile(set, piece_tile(shown), piece_is_blank(shown), out);
}

void pieces_append(buffer *out, const tile_set *set, const piece *pieces, size_t count) {
    for (size_t i = 0; i < count; i++)
        piece_append(out, set, pieces[i]);
}

void move_append(buffer *out, const tile_set *set, const move *shown) {
    if (shown->kind == MOVE_PLACE)
        square_append(out, shown->start, shown->step);
    buffer_append_string(out, shown->kind == MOVE_PLACE      ? " "
                              : shown->kind == MOVE_EXCHANGE ? "exchange "
                                                             : "pass");
    pieces_append(out, set, shown->pieces, shown->length);
}

void position_append(buffer *out, const game_rules *rules, const position *shown) {
    for (size_t row = 0; row < rules->layout.height; row++) {
        buffer_append_string(out, row > 0 ? "/" : "");
        size_t empty = 0;
        for (size_t column = 0; column <= rules->layout.width; column++) {
            piece here = shown->squares[square_at(row, column)];
            if (empty > 0 && (here != PIECE_NONE || column == rules->layout.width))
                buffer_append_number(out, empty);
            if (here != PIECE_NONE)
                piece_append(out, &rules->alphabet.set, here);
            empty = here == PIECE_NONE ? empty + 1 : 0;
        }
    }
}

/* Takes one character, with its combining marks. */
static text next_character(text *rest) {
    const char *end = text_end(*rest);
    const char *at = rest->data;
    utf8_next(&at, end);
    for (const char *after = at; at < end && unicode_is_mark(utf8_next(&after, end));)
        at = after;
    text taken = text_between(rest->data, at);
    *rest = text_between(at, end);
    return taken;
}

static bool has_tile_named(const tile_set *set, text name) {
    for (size_t id = 0; id < set->size; id++)
        if (text_equals(name, text_of(set->tiles[id].name)))
            return true;
    return false;
}

/* Catalan has no Y, so NY can only be one tile. A Spanish rack may hold a C and an H. */
static bool is_clear_without_brackets(const tile_set *set, const tile *candidate) {
    if (!candidate->is_long || strpbrk(candidate->name, "0123456789./()[]|? ") != NULL)
        return false;
    for (text rest = text_of(candidate->name); rest.size > 0;)
        if (!has_tile_named(set, next_character(&rest)))
            return true;
    return false;
}

void notation_prepare(alphabet *tiles) {
    tiles->has_bar_tile = has_tile_named(&tiles->set, text_of("|"));
    tiles->bare_count = 0;
    for (size_t id = 0; id < tiles->set.size; id++)
        if (is_clear_without_brackets(&tiles->set, &tiles->set.tiles[id]))
            tiles->bare_tiles[tiles->bare_count++] = (tile_id)id;
}

/* The size of the longest bare tile that `written` starts with, or 0. */
static size_t measure_bare_tile(const alphabet *tiles, text written) {
    size_t longest = 0;
    for (size_t i = 0; i < tiles->bare_count; i++) {
        const tile *each = &tiles->set.tiles[tiles->bare_tiles[i]];
        if (text_starts_with(written, each->name))
            longest = MAX(longest, strlen(each->name));
        if (text_starts_with(written, each->lower))
            longest = MAX(longest, strlen(each->lower));
    }
    return longest;
}

/* Takes what is in square brackets or between bars, or a bare tile, or else one character. */
static text next_tile_text(const alphabet *tiles, text *rest) {
    text whole = *rest;
    bool has_bar = whole.data[0] == '|' && !tiles->has_bar_tile;
    const char *closing =
        has_bar || whole.data[0] == '[' ? memchr(whole.data + 1, has_bar ? '|' : ']', whole.size - 1) : NULL;
    if (closing != NULL) {
        *rest = text_between(closing + 1, text_end(whole));
        return text_between(whole.data + 1, closing);
    }
    size_t size = measure_bare_tile(tiles, whole);
    if (size == 0)
        return next_character(rest);
    *rest = text_from(whole, size);
    return (text){whole.data, size};
}

static bool find_piece(const alphabet *tiles, text written, piece *found, tilesift_error *error) {
    bool marked_blank = written.size > 1 && written.data[0] == '?';
    written = text_from(written, marked_blank);
    for (unsigned id = 0; id < tiles->set.size; id++) {
        /* A file of leaves has millions of tiles. */
        if (written.size > 0 && written.data[0] != tiles->set.tiles[id].name[0] &&
            written.data[0] != tiles->set.tiles[id].lower[0])
            continue;
        bool upper = text_equals(written, text_of(tiles->set.tiles[id].name));
        *found = piece_of(id, marked_blank || !upper);
        if (upper || text_equals(written, text_of(tiles->set.tiles[id].lower)))
            return true;
    }
    spelling spelled = {0};
    bool is_tile = speller_spell(&tiles->speller, written, &spelled) && spelled.tiles.size == 1;
    if (is_tile)
        *found = piece_of(spelling_tiles(&spelled)[0], marked_blank || (unicode_has_lower_case(written) &&
                                                                        !unicode_has_upper_case(written)));
    is_tile = spelling_check(&spelled, error) &&
              (is_tile || bad_notation(error, "'%.*s' is not a tile of this set; check it, and --tiles",
                                       TEXT_SHOWN(written)));
    spelling_free(&spelled);
    return is_tile;
}

bool pieces_parse(const alphabet *tiles, text typed, pieces_kind kind, piece *pieces, size_t capacity,
                  size_t *count, tilesift_error *error) {
    *count = 0;
    for (text rest = typed; rest.size > 0;) {
        char first = rest.data[0];
        text written = next_tile_text(tiles, &rest);
        /* Some records put the tiles that are on the board in round brackets. */
        if (kind == PIECES_OF_WORD ? first == '(' || first == ')' : first == ' ')
            continue;
        if (*count == capacity)
            return bad_notation(error, "'%.*s' has more than %zu tiles; check it", TEXT_SHOWN(typed),
                                capacity);
        piece *next = &pieces[(*count)++];
        if (first == (kind == PIECES_OF_WORD ? '.' : '?'))
            *next = kind == PIECES_OF_WORD ? PIECE_NONE : PIECE_BLANK;
        else if (!find_piece(tiles, written, next, error))
            return false;
        else if (kind == PIECES_OF_RACK)
            *next = piece_of(piece_tile(*next), false);
    }
    return true;
}

bool rack_parse(const alphabet *tiles, text typed, size_t capacity, rack *parsed, tilesift_error *error) {
    piece pieces[MAX_RACK_SIZE];
    size_t count = 0;
    parsed->size = 0;
    if (!pieces_parse(tiles, typed, PIECES_OF_RACK, pieces, capacity, &count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        rack_add(parsed, pieces[i]);
    return true;
}

bool placement_parse(const alphabet *tiles, text square_name, text word, move *parsed,
                     tilesift_error *error) {
    square start = 0;
    size_t step = 0;
    size_t length = 0;
    if (!square_parse(square_name, &start, &step))
        return bad_notation(error, "'%.*s' is not a square; write 8D for across, or D8 for down",
                            TEXT_SHOWN(square_name));
    *parsed = (move){.kind = MOVE_PLACE, .start = (uint16_t)start, .step = (uint8_t)step};
    bool read = pieces_parse(tiles, word, PIECES_OF_WORD, parsed->pieces, MAX_BOARD_SIDE, &length, error);
    parsed->length = (uint8_t)length;
    return read;
}

bool move_parse(const alphabet *tiles, text typed, move *parsed, bool *any_case, tilesift_error *error) {
    text rest = text_trim(typed);
    text first = {"", 0};
    text_next_word(&rest, &first);
    rest = text_trim(rest);
    *parsed = (move){.kind = MOVE_PASS};
    *any_case = false;
    if (text_equals_ignore_case(first, "pass") && rest.size == 0)
        return true;
    if (rest.size == 0 || (!text_equals_ignore_case(first, "exchange") && text_contains(rest, ' ')))
        return bad_notation(error,
                            "'%.*s' is not a move; write 8D WORD, D8 WORD, exchange TILES, pass or best",
                            TEXT_SHOWN(typed));
    if (!text_equals_ignore_case(first, "exchange")) {
        *any_case = !unicode_has_upper_case(rest) && !text_contains(rest, '.') && !text_contains(rest, '?');
        return placement_parse(tiles, first, rest, parsed, error);
    }
    size_t length = 0;
    bool read = pieces_parse(tiles, rest, PIECES_OF_RACK, parsed->pieces, MAX_BOARD_SIDE, &length, error);
    parsed->kind = MOVE_EXCHANGE;
    parsed->length = (uint8_t)length;
    return read;
}

/* Takes a row and its slash off the front of *rest. */
static bool parse_row(const game_rules *rules, text *rest, size_t row, position *board,
                      tilesift_error *error) {
    size_t column = 0;
    while (rest->size > 0 && rest->data[0] != '/' && column <= rules->layout.width) {
        size_t empty = 0;
        for (; rest->size > 0 && ascii_is_digit(rest->data[0]) && empty <= MAX_BOARD_SIDE;
             *rest = text_from(*rest, 1))
            empty = 10 * empty + (size_t)(rest->data[0] - '0');
        column += empty;
        if (empty > 0 || rest->size == 0)
            continue;
        square at = square_at(row, column++);
        if (!find_piece(&rules->alphabet, next_tile_text(&rules->alphabet, rest), &board->squares[at], error))
            return false;
        if (column <= rules->layout.width && !board_has(&rules->layout, at))
            return bad_notation(
                error, "row %zu has a tile in column %zu, where the board has no square; check --board",
                row + 1, column);
        board->count++;
    }
    *rest = text_from(*rest, rest->size > 0);
    return column == rules->layout.width ||
           bad_notation(error, "row %zu is too %s for a board %zu wide; check it, and --board", row + 1,
                        column < rules->layout.width ? "short" : "long", rules->layout.width);
}

/* Takes a rack and its slash off the front of *racks. */
static text next_rack_text(const alphabet *tiles, text *racks) {
    const char *start = racks->data;
    while (racks->size > 0 && racks->data[0] != '/')
        next_tile_text(tiles, racks);
    text taken = text_between(start, racks->data);
    *racks = text_from(*racks, racks->size > 0);
    return taken;
}

bool position_parse(const game_rules *rules, text cgp, position *board, rack *in_hand,
                    tilesift_error *error) {
    text rows = {"", 0};
    text racks = rows;
    size_t row = 0;
    memset(board, 0, sizeof *board);
    text_next_token(&cgp, " \t\r\n", &rows);
    for (; rows.size > 0 && row < rules->layout.height; row++)
        if (!parse_row(rules, &rows, row, board, error))
            return false;
    if (rows.size > 0 || row < rules->layout.height)
        return bad_notation(error, "there are too %s rows for a board of %zu; check them, and --board",
                            rows.size > 0 ? "many" : "few", rules->layout.height);
    if (!text_next_token(&cgp, " \t\r\n", &racks))
        return bad_notation(error, "there is no rack; put one after the rows, such as AEINRS?/");
    return rack_parse(&rules->alphabet, next_rack_text(&rules->alphabet, &racks), rules->rack_size, in_hand,
                      error);
}

bool position_parse_sequel(const game_rules *rules, text cgp, position_sequel *sequel,
                           tilesift_error *error) {
    enum { RACKS = 1, SCORELESS_TURNS = 3 };
    text fields[SCORELESS_TURNS + 1];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!text_next_token(&cgp, " \t\r\n;", &fields[i]))
            fields[i] = text_of("");
    *sequel = (position_sequel){0};
    /* Without the scores, this field may be the value of an operation. */
    if (!text_contains(fields[SCORELESS_TURNS - 1], '/') ||
        !number_parse(fields[SCORELESS_TURNS], UINT64_MAX, &sequel->scoreless_turns))
        sequel->scoreless_turns = 0;
    next_rack_text(&rules->alphabet, &fields[RACKS]);
    text other = next_rack_text(&rules->alphabet, &fields[RACKS]);
    sequel->has_more_players = text_end(other) < text_end(fields[RACKS]);
    return rack_parse(&rules->alphabet, other, rules->rack_size, &sequel->other_rack, error);
}
