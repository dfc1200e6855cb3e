#include "io/files/binary.h"

#define BYTES(literal)                                                                                       \
    { literal, sizeof(literal) - 1 }
#define THEN_PIPE " FILE | tilesift score"

static const struct {
    size_t offset;
    text magic;
    text inside; /* must also occur in the head */
    const char *format;
    const char *command;
} formats[] = {
    {0, BYTES("PK\3\4"), BYTES("xl/"), "an xlsx workbook (a zip archive)", "xlsx2csv" THEN_PIPE},
    {0, BYTES("PK\3\4"), BYTES("opendocument."), "an OpenDocument file (a zip archive)",
     "libreoffice --convert-to csv FILE"},
    {0, BYTES("PK\3\4"), BYTES("word/document"), "a docx document (a zip archive)",
     "pandoc -t plain" THEN_PIPE},
    {0, BYTES("PK\3\4"), BYTES(""), "a zip archive", "unzip -p" THEN_PIPE},
    {0, BYTES("PK\5\6"), BYTES(""), "a zip archive", "unzip -p" THEN_PIPE},
    {0, BYTES("\3757zXZ\0"), BYTES(""), "an xz file", "xz -dc" THEN_PIPE},
    {0, BYTES("]\0\0"), BYTES("\xFF\xFF\xFF"), "an lzma file", "xz -dc" THEN_PIPE},
    {0, BYTES("BZh"), BYTES("1AY&SY"), "a bzip2 file", "bzip2 -dc" THEN_PIPE},
    {0, BYTES("BZh"), BYTES("\x17rE8P"), "a bzip2 file", "bzip2 -dc" THEN_PIPE},
    {0, BYTES("\4\"M\x18"), BYTES(""), "an lz4 file", "lz4 -dc" THEN_PIPE},
    {0, BYTES("LZIP\1"), BYTES(""), "an lzip file", "lzip -dc" THEN_PIPE},
    {0, BYTES("\x1F\x9D"), BYTES(""), "a compress (.Z) file", "gzip -dc" THEN_PIPE},
    {0, BYTES("\x1F\x8B"), BYTES(""), "a gzip file inside a compressed one", "zstd -dc" THEN_PIPE},
    {0, BYTES("\x28\xB5\x2F\xFD"), BYTES(""), "a zstd file inside a compressed one", "zstd -dc" THEN_PIPE},
    {0, BYTES("7z\xBC\xAF"), BYTES(""), "a 7z archive", "7z x -so" THEN_PIPE},
    {0, BYTES("Rar!\x1A"), BYTES(""), "a rar archive", "unrar p -inul" THEN_PIPE},
    {257, BYTES("ustar\0"), BYTES(""), "a tar archive", "tar -xOf" THEN_PIPE},
    {257, BYTES("ustar  \0"), BYTES(""), "a tar archive", "tar -xOf" THEN_PIPE},
    {0, BYTES("\xD0\xCF\x11\xE0"), BYTES(""), "an xls or doc file", "libreoffice --convert-to csv FILE"},
    {0, BYTES("%PDF-"), BYTES(""), "a PDF document", "pdftotext FILE - | tilesift score"},
    {0, BYTES("{\\rtf"), BYTES(""), "an RTF document", "unrtf --text" THEN_PIPE},
    {0, BYTES("SQLite format 3\0"), BYTES(""), "an SQLite database",
     "sqlite3 FILE 'SELECT ...' | tilesift score"},
    {0, BYTES("PAR1\x15"), BYTES(""), "a Parquet file", "duckdb -csv -c \"FROM 'FILE'\" | tilesift score"},
    {0, BYTES("{\"name\":\"tilesift partial report\""), BYTES(""), "a partial report",
     "tilesift merge FILE... | tilesift score"},
    {0, BYTES("\x89PNG"), BYTES(""), "a PNG picture", "tesseract FILE - | tilesift score"},
    {0, BYTES("\xFF\xD8\xFF"), BYTES(""), "a JPEG picture", "tesseract FILE - | tilesift score"},
    {0, BYTES("\177ELF"), BYTES(""), "a binary program", "strings" THEN_PIPE},
};

bool binary_refuse_known(text head, const char *name, tilesift_error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        text magic = formats[i].magic;
        text inside = formats[i].inside;
        if (head.size > formats[i].offset &&
            text_equals(text_first(text_from(head, formats[i].offset), magic.size), magic) &&
            memmem(head.data, head.size, inside.data, inside.size) != NULL)
            return error_input(error, name, 0, "this is %s, not plain text; unpack it with `%s`",
                               formats[i].format, formats[i].command);
    }
    return true;
}

/* It has no signature, but its two roots have a flag and no tile. Text in UTF-16 can start so too. */
static bool starts_like_word_graph(text head) {
    const uint8_t *bytes = (const uint8_t *)head.data;
    return head.size >= 8 && bytes[2] >> 6 == 1 && bytes[3] == 0 && bytes[6] >> 6 == 1 && bytes[7] == 0;
}

/* A tenth of random bytes are controls, and far fewer are line ends. */
bool binary_refuse_unknown(text head, const char *name, tilesift_error *error) {
    enum { MIN_CONTROLS = 16, MIN_PERCENT = 5 };
    size_t controls = 0;
    for (size_t i = 0; i < head.size; i++)
        controls += (uint8_t)head.data[i] < ' ' && (head.data[i] < '\t' || head.data[i] > '\r') &&
                    head.data[i] != '\x1B';
    if (controls < MIN_CONTROLS || controls * 100 < head.size * MIN_PERCENT ||
        controls <= 2 * text_count_line_ends(head) ||
        (head.size < 256 && text_is_utf8(head) && controls * 2 < head.size))
        return true;
    if (starts_like_word_graph(head))
        return error_input(error, name, 0,
                           "this looks like a word graph, which is read only from a file named .kwg; save it "
                           "under such a name");
    return error_input(error, name, 0,
                       "this is a binary file, not text; `file FILE` may name its format and `strings "
                       "FILE` extracts its text, or give --encoding if it is text");
}
