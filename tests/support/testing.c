#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void assert_contains(const char *whole, const char *part) {
    if (strstr(whole, part) == NULL)
        fail_msg("\"%s\" is not in \"%s\"", part, whole);
}

void assert_same_text(text got, text wanted) {
    if (text_equals(got, wanted))
        return;
    text got_line = {"", 0};
    text wanted_line = {"", 0};
    for (size_t line = 1;; line++) {
        bool more = text_next_line(&got, &got_line);
        if (!text_next_line(&wanted, &wanted_line) || !more || !text_equals(got_line, wanted_line))
            fail_msg("line %zu: got \"%.*s\", wanted \"%.*s\"", line, TEXT_SHOWN(got_line),
                     TEXT_SHOWN(wanted_line));
    }
}

unsigned random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((*seed >> 32) * limit >> 32);
}

static char scratch_folder[4096];

int enter_scratch_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch_folder, sizeof scratch_folder, "%s/tilesift-test-XXXXXX",
                   parent ? parent : "/tmp");
    return mkdtemp(scratch_folder) == NULL || chdir(scratch_folder) != 0 ||
           setenv("XDG_CACHE_HOME", scratch_folder, 1) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    return nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *write_file(const char *path, text content) {
    FILE *file = fopen(path, "wb");
    require(file != NULL);
    assert_int_equal(fwrite(content.data, 1, content.size, file), content.size);
    assert_int_equal(fclose(file), 0);
    return path;
}

void read_file(const char *path, buffer *content) {
    FILE *file = fopen(path, "rb");
    require(file != NULL);
    char piece[4096];
    content->size = 0;
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        buffer_append(content, piece, size);
    assert_int_equal(fclose(file), 0);
}

guarded guarded_new(size_t size, bool at_end) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t usable = (size + page - 1) / page * page;
    guarded self = {.mapping_size = usable + 2 * page};
    self.mapping = mmap(NULL, self.mapping_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(self.mapping != MAP_FAILED && mprotect(self.mapping + page, usable, PROT_READ | PROT_WRITE) == 0);
    self.data = self.mapping + page + (at_end ? usable - size : 0);
    return self;
}

void guarded_free(guarded *self) {
    munmap(self->mapping, self->mapping_size);
}
