/* Holds this build's gzip decoding against plain zlib, however the input is divided, cut or damaged. */
#include <sys/socket.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "io/codecs/compressor.h"
#include "io/codecs/decompressor.h"
#include "support/testing.h"

enum { GZIP_WINDOW_AND_WRAPPER = 15 + 16, MAX_DECODED = 1 << 20, USUAL_STEP = 128 << 10, FLAGS_OFFSET = 3 };

typedef enum { WHOLE, CUT_SHORT, DAMAGED } outcome;

static buffer file;
static buffer wanted;
static buffer got;
static bool zlib_refused_a_table;

static void append_member(size_t content_size, int level, int strategy, bool with_every_field) {
    static uint64_t seed = 1;
    buffer content = {0};
    while (content.size < content_size)
        buffer_append_byte(&content, "eeeaatinsq\n"[random_below(&seed, 11)]);
    gz_header header = {.extra = (Bytef *)"AB\3\0x\0z",
                        .extra_len = 7,
                        .name = (Bytef *)"words.txt",
                        .comment = (Bytef *)"a comment",
                        .hcrc = 1};
    z_stream zlib = {.next_in = (const Bytef *)content.data, .avail_in = (uInt)content.size};
    require(deflateInit2(&zlib, level, Z_DEFLATED, GZIP_WINDOW_AND_WRAPPER, 8, strategy) == Z_OK);
    require(!with_every_field || deflateSetHeader(&zlib, &header) == Z_OK);
    zlib.avail_out = (uInt)(2 * content_size + 100);
    require(buffer_reserve(&file, zlib.avail_out));
    zlib.next_out = (Bytef *)buffer_end(&file);
    require(deflate(&zlib, Z_FINISH) == Z_STREAM_END);
    file.size += zlib.total_out;
    deflateEnd(&zlib);
    buffer_free(&content);
}

/* Every optional header field, every kind of block, an empty member, and padding between and after. */
static int make_varied_file(void **state) {
    (void)state;
    append_member(200, 9, Z_DEFAULT_STRATEGY, true);
    append_member(30, 6, Z_FIXED, true);
    buffer_append(&file, "\0\0", 2);
    append_member(0, 6, Z_DEFAULT_STRATEGY, false);
    append_member(3, 0, Z_DEFAULT_STRATEGY, false);
    buffer_append(&file, "\0", 1);
    return 0;
}

static int free_buffers(void **state) {
    (void)state;
    buffer_free(&file);
    buffer_free(&wanted);
    buffer_free(&got);
    return 0;
}

static outcome ask_zlib(text stored) {
    wanted.size = 0;
    require(buffer_reserve(&wanted, MAX_DECODED));
    z_stream zlib = {.next_in = (const Bytef *)stored.data,
                     .avail_in = (uInt)stored.size,
                     .next_out = (Bytef *)wanted.data,
                     .avail_out = MAX_DECODED};
    require(inflateInit2(&zlib, GZIP_WINDOW_AND_WRAPPER) == Z_OK);
    int result = Z_STREAM_END;
    while (result == Z_STREAM_END && zlib.avail_in > 0) {
        if (*zlib.next_in == 0) {
            zlib.next_in++;
            zlib.avail_in--;
        } else {
            inflateReset(&zlib);
            result = inflate(&zlib, Z_NO_FLUSH);
        }
    }
    wanted.size = MAX_DECODED - zlib.avail_out;
    zlib_refused_a_table = result == Z_DATA_ERROR && text_ends_with(text_of(zlib.msg), " set");
    inflateEnd(&zlib);
    return result == Z_STREAM_END ? WHOLE : result == Z_DATA_ERROR ? DAMAGED : CUT_SHORT;
}

/* Sends `first_size` bytes and then pieces of `later_size`. Unlike a pipe, a packet socket never joins two
 * writes into one read. */
static outcome decode(text stored, size_t first_size, size_t later_size, size_t output_step) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    for (size_t size = first_size; stored.size > 0; size = later_size) {
        text piece = text_first(stored, size);
        require(send(ends[1], piece.data, piece.size, MSG_DONTWAIT) == (ssize_t)piece.size);
        stored = text_from(stored, piece.size);
    }
    close(ends[1]);
    monitor silent = {0};
    input_file input = {.name = "list.gz",
                        .descriptor = ends[0],
                        .owned = true,
                        .compression = &compression_formats[COMPRESSION_GZIP],
                        .monitor = &silent};
    decompressor reader = {0};
    decompressor_start(&reader, &input, 0, DECOMPRESS_TO_END);
    tilesift_error error;
    bool read = true;
    got.size = 0;
    for (bool ended = false; read && !ended;)
        read = decompressor_fill(&reader, &got, output_step, &ended, &error);
    decompressor_free(&reader);
    input_file_close(&input);
    if (read)
        return WHOLE;
    assert_int_equal(error.status, TILESIFT_BAD_INPUT);
    if (strstr(error.message, "the gzip stream is cut short") != NULL)
        return CUT_SHORT;
    assert_contains(error.message, "the gzip stream is damaged");
    return DAMAGED;
}

static outcome decode_at_once(text stored) {
    return decode(stored, stored.size, 0, USUAL_STEP);
}

static void input_may_be_split_anywhere(void **state) {
    (void)state;
    assert_int_equal(ask_zlib(buffer_text(&file)), WHOLE);
    assert_int_equal(wanted.size, 233);
    for (size_t split = 1; split <= file.size; split++) {
        assert_int_equal(decode(buffer_text(&file), split, file.size, USUAL_STEP), WHOLE);
        assert_same_text(buffer_text(&got), buffer_text(&wanted));
    }
    /* Not single bytes, as a socket holds under 300 packets. */
    for (size_t size = 2; size <= 12; size++) {
        for (size_t first_size = 1; first_size <= size; first_size++) {
            assert_int_equal(decode(buffer_text(&file), first_size, size, first_size), WHOLE);
            assert_same_text(buffer_text(&got), buffer_text(&wanted));
        }
    }
}

/* ISA-L decodes up to 64 KiB into a buffer of its own, and treats a member that ends near there apart. */
static void a_member_may_end_at_any_place_in_the_output(void **state) {
    (void)state;
    static const size_t sizes[] = {32768, 65535, 65536, 65537, 65536 + 288, USUAL_STEP, USUAL_STEP + 1};
    static const size_t steps[] = {7, 4096, 65536, USUAL_STEP};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        file.size = 0;
        append_member(sizes[i], i % 2 ? 1 : 0, Z_DEFAULT_STRATEGY, false);
        append_member(5, 1, Z_DEFAULT_STRATEGY, true);
        assert_int_equal(ask_zlib(buffer_text(&file)), WHOLE);
        for (size_t j = 0; j < COUNT_OF(steps); j++) {
            assert_int_equal(decode(buffer_text(&file), 1, 50000, steps[j]), WHOLE);
            assert_same_text(buffer_text(&got), buffer_text(&wanted));
        }
    }
}

static void every_cut_is_judged_as_by_zlib(void **state) {
    (void)state;
    size_t whole = 0;
    for (size_t size = 1; size < file.size; size++) {
        text cut = text_first(buffer_text(&file), size);
        outcome expected = ask_zlib(cut);
        assert_int_equal(decode_at_once(cut), expected);
        assert_true(got.size <= wanted.size && (expected != WHOLE || got.size == wanted.size));
        assert_same_text(buffer_text(&got), text_first(buffer_text(&wanted), got.size));
        whole += expected == WHOLE;
    }
    assert_int_equal(whole, 6); /* after each member, and after each zero between two */
}

/* Damage can make a stream run off its end, so the two libraries may differ on whether it was cut. */
static void every_flipped_bit_is_judged_as_by_zlib(void **state) {
    (void)state;
    buffer undamaged = {0};
    assert_int_equal(ask_zlib(buffer_text(&file)), WHOLE);
    buffer_swap(&undamaged, &wanted);
    size_t refused = 0;
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        uint8_t *byte = (uint8_t *)file.data + bit / 8;
        *byte ^= (uint8_t)(1U << bit % 8);
        bool whole = ask_zlib(buffer_text(&file)) == WHOLE;
        bool accepted = decode_at_once(buffer_text(&file)) == WHOLE;
        /* ISA-L lets an incomplete Huffman table pass, but only if the text comes out right. */
        if (accepted != whole && !zlib_refused_a_table)
            fail_msg("zlib %s the file with bit %zu flipped", whole ? "accepts" : "refuses", bit);
        if (accepted)
            assert_same_text(buffer_text(&got), buffer_text(&undamaged));
        refused += !accepted;
        *byte ^= (uint8_t)(1U << bit % 8);
    }
    assert_true(refused > 7 * file.size);
    buffer_free(&undamaged);
}

static void reserved_flags_and_trailing_garbage_are_damage(void **state) {
    (void)state;
    append_member(20, 6, Z_DEFAULT_STRATEGY, false);
    for (int flag = 0x20; flag <= 0x80; flag <<= 1) {
        file.data[FLAGS_OFFSET] = (char)flag;
        assert_int_equal(decode_at_once(buffer_text(&file)), DAMAGED);
    }
    file.data[FLAGS_OFFSET] = 0;
    assert_int_equal(decode_at_once(buffer_text(&file)), WHOLE);
    for (size_t garbage = 1; garbage <= 12; garbage++) {
        buffer_append_byte(&file, 'x');
        assert_int_equal(decode_at_once(buffer_text(&file)), garbage == 1 ? CUT_SHORT : DAMAGED);
    }
}

/* A compressor's address and its earlier blocks could each change about one block in thousands. */
static void deflated_bytes_depend_on_the_block_alone(void **state) {
    (void)state;
    enum { BLOCKS = 20000, BLOCK_SIZE = 1000, OPENING_SIZE = 8 };
    compressor compressors[2] = {0};
    buffer *outputs[] = {&wanted, &got};
    uint64_t seed = 1;
    for (size_t block = 0; block < BLOCKS; block++) {
        char bytes[BLOCK_SIZE];
        for (size_t i = 0; i < BLOCK_SIZE; i++)
            bytes[i] = (char)('a' + random_below(&seed, 26));
        for (size_t start = 0; start < 4; start++)
            memcpy(bytes + 100 * (start + 1), bytes + start, OPENING_SIZE);
        for (size_t i = 0; i < COUNT_OF(compressors); i++) {
            outputs[i]->size = 0;
            require(compressor_deflate(&compressors[i], (text){bytes, BLOCK_SIZE}, outputs[i], &(uint32_t){0},
                                       &(tilesift_error){0}));
        }
        assert_true(text_equals(buffer_text(&wanted), buffer_text(&got)));
    }
    for (size_t i = 0; i < COUNT_OF(compressors); i++)
        compressor_free(&compressors[i]);
}

static void noise_of_any_size_can_be_deflated(void **state) {
    (void)state;
    compressor own = {0};
    uint64_t seed = 1;
    buffer noise = {0};
    for (size_t size = 1; size < MAX_DECODED; size += size / 2 + 1) {
        while (noise.size < size)
            buffer_append_byte(&noise, (char)random_below(&seed, 256));
        uint32_t checksum = 0;
        file.size = 0;
        buffer_append_text(&file, GZIP_HEADER);
        require(compressor_deflate(&own, buffer_text(&noise), &file, &checksum, &(tilesift_error){0}));
        gzip_append_trailer(&file, checksum, size);
        assert_int_equal(ask_zlib(buffer_text(&file)), WHOLE);
        assert_true(text_equals(buffer_text(&wanted), buffer_text(&noise)));
    }
    buffer_free(&noise);
    compressor_free(&own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(input_may_be_split_anywhere, make_varied_file, free_buffers),
        cmocka_unit_test_teardown(a_member_may_end_at_any_place_in_the_output, free_buffers),
        cmocka_unit_test_setup_teardown(every_cut_is_judged_as_by_zlib, make_varied_file, free_buffers),
        cmocka_unit_test_setup_teardown(every_flipped_bit_is_judged_as_by_zlib, make_varied_file,
                                        free_buffers),
        cmocka_unit_test_teardown(deflated_bytes_depend_on_the_block_alone, free_buffers),
        cmocka_unit_test_teardown(noise_of_any_size_can_be_deflated, free_buffers),
        cmocka_unit_test_teardown(reserved_flags_and_trailing_garbage_are_damage, free_buffers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
