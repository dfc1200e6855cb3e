#include "game/migration/old_text.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"
#include "io/tables/record.h"
#include "io/text/encoding.h"
#include "reader/archives/affix_files.h"
#include "reader/archives/list_source.h"
#include "reader/hunspell/affixes.h"

static bool transcode(const char *encoding, text stored, buffer *out, tilesift_error *error) {
    transcoder converter = {0};
    bool opened = transcoder_open(&converter, encoding, stored, error);
    if (opened)
        transcoder_convert(&converter, stored, true, out);
    transcoder_close(&converter);
    return opened && buffer_check(out, error);
}

/* In UTF-16, most alphabets have a high byte below tab, which other text never holds. */
static const char *unmarked_utf16_of(text stored) {
    size_t small[2] = {0, 0};
    size_t units = text_first(stored, OLD_HEAD_SIZE).size / 2;
    for (size_t i = 0; i < 2 * units; i++)
        small[i % 2] += (uint8_t)stored.data[i] < '\t';
    size_t high = small[1] > small[0];
    if (small[high] < 2 || small[high] * 3 < units * 2 || small[1 - high] * 4 >= small[high])
        return NULL;
    return high == 1 ? "UTF-16LE" : "UTF-16BE";
}

static bool find_declared_encoding(const old_text_source *source, const char *member, char *declared,
                                   tilesift_error *error) {
    affix_files files = {0};
    text content;
    bool is_read = affix_files_find(&files, source->path, member, source->watcher, &content, error);
    if (is_read && content.data != NULL)
        affixes_find_encoding(content, declared);
    affix_files_free(&files);
    return is_read;
}

static bool decode(old_text_source *source, const char *member, text stored, buffer *out,
                   tilesift_error *error) {
    const char *encoding = source->encoding;
    bool has_mark = text_starts_with(stored, "\xFF\xFE") || text_starts_with(stored, "\xFE\xFF") ||
                    text_equals(text_first(stored, 4), (text){"\0\0\xFE\xFF", 4});
    const char *unmarked = has_mark ? NULL : unmarked_utf16_of(stored);
    char declared[ENCODING_NAME_CAPACITY] = "";
    if (has_mark || unmarked != NULL)
        encoding = encoding == NULL || text_is_among(text_of(encoding), "UTF-16") ? unmarked : encoding;
    else if (encoding == NULL && source->follows_affixes && !text_starts_with(stored, UTF8_BOM) &&
             !find_declared_encoding(source, member, declared, error))
        return false;
    source->has_met_affixes |= declared[0] != '\0';
    if (!transcode(declared[0] != '\0' ? declared : encoding, stored, out, error))
        return false;
    if (text_starts_with(buffer_text(out), UTF8_BOM))
        buffer_consume(out, strlen(UTF8_BOM));
    out->size -= text_ends_with(buffer_text(out), "\x1A");
    return true;
}

typedef struct {
    buffer *out;
    size_t row_start;
    size_t cells;
    bool starts_with_hash;
} sheet_writer;

static void add_cell(void *context, text value) {
    sheet_writer *self = context;
    if (self->cells++ == 0)
        self->starts_with_hash = text_starts_with(value, "#") && text_count_line_ends(value) == 0;
    else
        buffer_append_byte(self->out, ',');
    field_append_quoted(self->out, value);
}

/* A row of one cell could be a comment. */
static bool end_row(void *context, uint64_t number) {
    (void)number;
    sheet_writer *self = context;
    if (self->cells == 1 && self->starts_with_hash)
        self->out->size = self->row_start;
    buffer_append_byte(self->out, '\n');
    *self = (sheet_writer){.out = self->out, .row_start = self->out->size};
    return true;
}

static bool read_sheet(workbook *book, buffer *out, tilesift_error *error) {
    workbook_rows rows = {add_cell, end_row, &(sheet_writer){.out = out}};
    workbook_allow_bare_formulas(book);
    bool ended = false;
    return workbook_read(book, rows, &ended, error) && buffer_check(out, error);
}

static bool read_next(old_text_source *source, list_source *lists, old_text *read, bool *is_last,
                      tilesift_error *error) {
    chunk piece = {0};
    buffer stored = {0};
    list_chunk_info step = {0};
    bool is_whole = true;
    while (is_whole && !step.ends_list && lists->book == NULL) {
        is_whole = monitor_check(source->watcher, error) && list_source_next(lists, &piece, &step, error);
        if (is_whole)
            buffer_append_text(&stored, chunk_text(&piece));
    }
    read->is_sheet = lists->book != NULL;
    *is_last = step.stored.ends_file || read->is_sheet;
    const char *member = lists->name.size > 0 ? buffer_string(&lists->name) + strlen(source->path) + 1 : NULL;
    if (member != NULL && strrchr(member, '.') != NULL)
        read->extension = hash_add(HASH_START, text_of(strrchr(member, '.')));
    is_whole = is_whole && buffer_check(&stored, error) &&
               (read->is_sheet ? read_sheet(lists->book, &read->content, error)
                               : decode(source, member != NULL ? buffer_string(&lists->name) : NULL,
                                        buffer_text(&stored), &read->content, error));
    buffer_free(&piece.bytes);
    buffer_free(&stored);
    return is_whole;
}

bool old_texts_read(old_text_source *source, buffer *texts, tilesift_error *error) {
    prefetch_plan plan = {&source->path, 1, CHUNK_USUAL_SIZE, source->watcher, 0, 0};
    list_source lists;
    bool read = list_source_open(&lists, &plan, NULL, (archive_choice){.sheet = "1"}, error);
    for (bool is_last = false; read && !is_last;) {
        buffer_append(texts, &(old_text){0}, sizeof(old_text));
        read = buffer_check(texts, error) &&
               read_next(source, &lists, BUFFER_ITEMS(old_text, texts) + BUFFER_COUNT(old_text, texts) - 1,
                         &is_last, error);
    }
    list_source_close(&lists);
    return read;
}

void old_texts_free(buffer *texts) {
    for (size_t i = 0; i < BUFFER_COUNT(old_text, texts); i++)
        buffer_free(&BUFFER_ITEMS(old_text, texts)[i].content);
    buffer_free(texts);
}

/* `characters` gets the upper half in UTF-8. */
static bool load_code_page(old_code_page *page, const char *name, buffer *characters, tilesift_error *error) {
    char bytes[COUNT_OF(page->upper_half)];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(0x80 + i);
    characters->size = 0;
    if (!transcode(name, (text){bytes, sizeof bytes}, characters, error))
        return false;
    *page = (old_code_page){0};
    const char *at = characters->data;
    for (size_t i = 0; i < sizeof bytes && at < buffer_end(characters); i++, at += utf8_size(*at))
        memcpy(page->upper_half[i], at, utf8_size(*at));
    return true;
}

static bool has_letters(text characters, const tile_set *set) {
    for (size_t i = 0; i < set->size; i++)
        for (const char *at = set->tiles[i].name; *at != '\0'; at += utf8_size(*at))
            if (utf8_size(*at) > 1 && memmem(characters.data, characters.size, at, utf8_size(*at)) == NULL)
                return false;
    return true;
}

bool old_code_page_choose(old_code_page *page, const tile_set *set, tilesift_error *error) {
    static const char *const names[] = {"Windows-1252", "Windows-1250", "Windows-1251",
                                        "Windows-1254", "Windows-1253", "Windows-1252"};
    buffer characters = {0};
    bool loaded = true;
    for (size_t i = 0;
         loaded && i < COUNT_OF(names) && (i == 0 || !has_letters(buffer_text(&characters), set)); i++)
        loaded = load_code_page(page, names[i], &characters, error);
    buffer_free(&characters);
    return loaded;
}
