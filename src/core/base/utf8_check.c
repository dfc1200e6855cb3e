#include "core/base/utf8_check.h"

bool utf8_check(text used, const char *file, uint64_t line, tilesift_error *error) {
    if (text_is_utf8(used))
        return true;
    text faulty = used;
    while (text_next_line(&used, &faulty) && text_is_utf8(faulty))
        line++;
    return error_input(error, file, line,
                       "'%.*s' is not UTF-8; convert the text from its encoding, as with " ICONV_COMMAND,
                       TEXT_SHOWN(text_trim(faulty)), "Windows-1252");
}
