#include "reader/xml/html.h"

#include "reader/model/cells.h"

enum { MAX_TAGS = 32, LONGEST_TAG_NAME = 40 };

typedef struct {
    text name;
    size_t words;     /* that follow it at once */
    size_t lines;     /* that have one of those */
    const char *line; /* the latest of them */
} tag_count;

static void count_tags(tag_count *tags, text line) {
    text rest = line;
    for (text tag; text_next_token(&rest, "<", &tag);) {
        const char *end = memchr(tag.data, '>', tag.size);
        size_t size = 0;
        while (size < tag.size && (ascii_is_letter(tag.data[size]) || ascii_is_digit(tag.data[size])))
            size++;
        if (end == NULL || size == 0 || size > LONGEST_TAG_NAME ||
            !cell_is_word(text_trim(text_between(end + 1, text_end(tag)))))
            continue;
        tag_count *found = tags;
        while (found < tags + MAX_TAGS && found->words > 0 &&
               !text_equals(found->name, text_first(tag, size)))
            found++;
        if (found < tags + MAX_TAGS)
            *found = (tag_count){text_first(tag, size), found->words + 1,
                                 found->lines + (found->line != line.data), line.data};
    }
}

bool html_propose(const list_sample *sample, bool is_sure, reading_choice *choice) {
    tag_count tags[MAX_TAGS] = {0};
    text rest = sample->body;
    for (text line; text_next_line(&rest, &line);)
        count_tags(tags, line);
    while (choice->count < MAX_OFFERS - 1) {
        tag_count *best = tags;
        for (tag_count *tag = tags; tag < tags + MAX_TAGS; tag++)
            best = tag->words > best->words ? tag : best;
        if (best->words < 2)
            break;
        is_sure = true;
        /* A pattern takes one entry from a line, which for a table's row is its first cell. */
        if (best->lines == best->words || (best->lines > 1 && text_is_among(best->name, "td")))
            choice_add_pattern(choice, sample, "<%.*s\\b[^>]*>([^<]+)", TEXT_SHOWN(best->name));
        best->words = 0;
    }
    if (!is_sure)
        return false;
    choice_ask(choice, 0, "this is HTML, or markup like it; which text holds the words?");
    return choice_add_format(choice, sample, FORMAT_LINES);
}
