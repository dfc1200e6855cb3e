#include "game/records/gcg.h"

#include "core/base/number.h"
#include "game/model/layout.h"

enum { MAX_TOKENS = 8 };

/* "+5", "-5", and for a score also "+-5". A total has no plus. */
static bool parse_figure(text token, bool is_score, int64_t *figure) {
    bool plus = is_score && text_starts_with(token, "+");
    token = text_from(token, plus);
    bool minus = text_starts_with(token, "-");
    uint64_t size = 0;
    bool valid = number_parse(text_from(token, minus), INT64_MAX, &size);
    *figure = minus ? -(int64_t)size : (int64_t)size;
    return valid && (plus || minus || !is_score);
}

static bool is_square(text token) {
    square at = 0;
    size_t step = 0;
    return square_parse(token, &at, &step);
}

/* `tokens` are those before the score: perhaps a rack, and then the action. */
static bool classify(const text *tokens, size_t count, text score, gcg_event *event) {
    text last = tokens[count - 1];
    event->action = last;
    event->rack = count == 2 ? tokens[0] : text_of("");
    if (count <= 2 && text_starts_with(last, "-")) {
        event->kind = text_equals(last, text_of("--")) ? EVENT_WITHDRAWAL : EVENT_EXCHANGE;
        return true;
    }
    if (count <= 2 && text_starts_with(last, "(") && text_ends_with(last, ")") &&
        !(count == 2 && is_square(tokens[0]))) {
        event->tiles = (text){last.data + 1, last.size - 2};
        bool penalty = text_contains(score, '-') || (count == 2 && text_equals(tokens[0], event->tiles));
        event->kind = text_equals_ignore_case(event->tiles, "challenge") ? EVENT_CHALLENGE
                      : text_equals_ignore_case(event->tiles, "time")    ? EVENT_TIME
                      : penalty                                          ? EVENT_RACK_PENALTY
                                                                         : EVENT_GOING_OUT;
        return true;
    }
    if (count < 2 || count > 3)
        return false;
    event->kind = EVENT_PLACEMENT;
    event->rack = count == 3 ? tokens[0] : text_of("");
    event->square = tokens[count - 2];
    event->tiles = last;
    event->action = text_between(event->square.data, text_end(last));
    return true;
}

static bool parse_event(text line, gcg_event *event) {
    const char *colon = memchr(line.data, ':', line.size);
    if (colon == NULL)
        return false;
    *event = (gcg_event){.nickname = text_trim(text_between(line.data + 1, colon))};
    text rest = text_between(colon + 1, text_end(line));
    text tokens[MAX_TOKENS];
    /* Text may follow the total, and an exchange such as -3 looks like a score. */
    for (size_t count = 0; count < MAX_TOKENS && text_next_word(&rest, &tokens[count]); count++)
        if (count >= 2 && parse_figure(tokens[count - 1], true, &event->score) &&
            parse_figure(tokens[count], false, &event->total))
            return event->nickname.size > 0 && classify(tokens, count - 1, tokens[count - 1], event);
    return false;
}

/* Whether a line in a note is meant as an event, rather than a quotation. */
static bool starts_like_event(text line) {
    text word = {"", 0};
    int64_t ignored = 0;
    size_t figures = 0; /* at its end */
    bool has_nickname = text_next_word(&line, &word) && word.size > 2 && text_ends_with(word, ":");
    while (text_next_word(&line, &word))
        figures = parse_figure(word, true, &ignored) || parse_figure(word, false, &ignored) ? figures + 1 : 0;
    return has_nickname || figures >= 2;
}

gcg_step gcg_next(gcg_reader *self, gcg_event *event, tilesift_error *error) {
    for (text line; text_next_line(&self->rest, &line);) {
        self->line++;
        line = text_trim(line);
        if (text_starts_with(line, "#")) {
            /* A description may run on as a note does. */
            self->in_note =
                self->in_note || text_starts_with(line, "#note") || text_starts_with(line, "#description");
            self->is_record |= text_starts_with(line, "#player");
        } else if (text_starts_with(line, ">") && parse_event(line, event)) {
            self->in_note = false;
            self->is_record = true;
            return GCG_EVENT;
        } else if (line.size > 0 && !text_starts_with(line, "```") &&
                   (!self->in_note || (text_starts_with(line, ">") && starts_like_event(line)))) {
            error_set(error, TILESIFT_BAD_INPUT,
                      "'%.*s' is not a GCG event; write >nick: RACK 8D WORD +SCORE TOTAL", TEXT_SHOWN(line));
            return GCG_FAILED;
        }
    }
    if (self->is_record)
        return GCG_END;
    self->line = 0;
    error_set(error, TILESIFT_BAD_INPUT,
              "this is not a GCG record, as it has no players or events; check the name");
    return GCG_FAILED;
}

bool gcg_next_pragma(gcg_reader *self, gcg_pragma *pragma) {
    for (text line; text_next_line(&self->rest, &line);) {
        self->line++;
        if (text_next_word(&line, &pragma->name) && text_starts_with(pragma->name, "#")) {
            *pragma = (gcg_pragma){text_from(pragma->name, 1), text_trim(line)};
            return true;
        }
    }
    return false;
}

bool gcg_pragma_is_numbered(const gcg_pragma *self, const char *prefix, size_t *index) {
    uint64_t number = 0;
    bool is = text_starts_with(self->name, prefix) &&
              number_parse(text_from(self->name, strlen(prefix)), GCG_MAX_PLAYERS, &number);
    *index = (size_t)number - 1;
    return is && number > 0;
}

bool gcg_check_nicknames(text content, const char *file, tilesift_error *error) {
    text nicknames[GCG_MAX_PLAYERS] = {0};
    gcg_reader reader = {.rest = content};
    size_t index = 0;
    for (gcg_pragma pragma; gcg_next_pragma(&reader, &pragma);) {
        text nickname;
        if (!gcg_pragma_is_numbered(&pragma, "player", &index) || !text_next_word(&pragma.value, &nickname))
            continue;
        for (size_t other = 0; other < GCG_MAX_PLAYERS; other++)
            if (other != index && text_equals(nicknames[other], nickname))
                return error_input(
                    error, file, reader.line,
                    "two players have the nickname '%.*s'; give each their own, in the events too",
                    TEXT_SHOWN(nickname));
        nicknames[index] = nickname;
    }
    return true;
}
