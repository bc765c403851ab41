/* What holds for all input, tried on random input. The seeds are fixed, so a failure repeats. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../fuzz/object_checks.h"
#include "../fuzz/reply_checks.h"
#include "../fuzz/text_checks.h"

static size_t below(unsigned *seed, size_t limit)
{
    return rand_r(seed) % limit;
}

#define PICK(seed, array) (array)[below(seed, COUNT_OF(array))]

static void cleaning_keeps_every_lines_number(void **state)
{
    (void)state;
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    static const char *const pieces[] = {
        " ", "\t", "\u00a0", "\ufeff", "\f", "nop", ";", "\"",   "'",     "\\",   "/*",  "*/",
        "#", "//", "1a:",    "90 ",    "|3", "2*|", "|", "f(x)", ".LC0:", ".end", "ret", ":"};
    unsigned seed = 1;
    for (int trial = 0; trial < 5000; trial++) {
        AUTO_BUFFER struct buffer text = {0};
        int lines = 1 + (int)below(&seed, 8);
        for (int line = 0; line < lines; line++) {
            for (size_t count = below(&seed, 6); count > 0; count--)
                buffer_printf(&text, "%s", PICK(&seed, pieces));
            buffer_printf(&text, " %s", PICK(&seed, ends));
        }
        AUTO_SOURCE struct source_text source = source_text_read(text.data);
        assert_int_equal(source.line_count, lines);
        check_text(text.data);
    }
}

static void spell_byte(unsigned *seed, uint8_t byte, struct buffer *text)
{
    static const char *const prefixes[] = {"", "0x", "0X", "\\x"};
    static const char *const gaps[] = {"", " ", ", ", ",", "\r\n", "\t", "\u00a0", " // 12\n"};
    const char *prefix = PICK(seed, prefixes), *gap = PICK(seed, gaps);
    /* "0x" straight after a digit would be ambiguous. */
    buffer_printf(text, "%s%s", *prefix == '0' && !*gap ? " " : gap, prefix);
    buffer_printf(text, below(seed, 2) ? "%02x" : "%02X", byte);
}

static void any_spelling_of_hex_reads_back(void **state)
{
    (void)state;
    unsigned seed = 2;
    for (int trial = 0; trial < 5000; trial++) {
        uint8_t bytes[32];
        size_t size = 1 + below(&seed, sizeof bytes);
        AUTO_BUFFER struct buffer text = {0}, read = {0};
        for (size_t i = 0; i < size; i++) {
            bytes[i] = below(&seed, 256);
            spell_byte(&seed, bytes[i], &text);
        }
        struct error error;
        assert_true(source_read_hex(text.data, &read, &error));
        assert_int_equal(read.size, size);
        assert_memory_equal(read.data, bytes, size);
    }
}

static bool assemble_seed(struct buffer *object)
{
    struct utsname host;
    uname(&host);
    char path[] = "/tmp/uopd-object-XXXXXX";
    AUTO_CLOSE int fd = mkstemp(path);
    AUTO_FREE char *source =
        xasprintf("%s/tests/fuzz/seeds/object-%s.s", getenv("UOPD_SOURCE_DIR"), host.machine);
    char *arguments[] = {"as", "-o", path, source, NULL};
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, "as", NULL, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    AUTO_CLOSE int written = open(path, O_RDONLY | O_CLOEXEC);
    unlink(path);
    return fd >= 0 && status == 0 && buffer_read(object, written, MAX_MODULE_BYTES) == 0;
}

static void a_damaged_object_is_linked_or_refused(void **state)
{
    (void)state;
    AUTO_BUFFER struct buffer object = {0};
    if (!assemble_seed(&object))
        skip();
    assert_true(check_object((uint8_t *)object.data, object.size));
    unsigned seed = 3;
    int linked = 0, trials = 600;
    for (int trial = 0; trial < trials; trial++) {
        AUTO_FREE uint8_t *copy = memcpy(xcalloc(object.size, 1), object.data, object.size);
        for (size_t count = 1 + below(&seed, 12); count > 0; count--)
            copy[below(&seed, object.size)] = below(&seed, 256);
        linked += check_object(copy, object.size);
    }
    assert_in_range(linked, trials / 10, trials - 1);
}

static void a_damaged_report_gives_finite_figures_or_a_fault(void **state)
{
    (void)state;
    assert_true(check_report(NULL, 0));
    unsigned seed = 4;
    int results = 0, trials = 3000;
    for (int trial = 0; trial < trials; trial++) {
        uint8_t flips[sizeof(struct report)] = {0};
        size_t reach = trial % 2 ? sizeof flips : offsetof(struct report, samples.disturbances);
        for (size_t count = 1 + below(&seed, reach / 32); count > 0; count--)
            flips[below(&seed, reach)] = below(&seed, 256);
        results += check_report(flips, sizeof flips);
    }
    assert_in_range(results, trials / 10, trials - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleaning_keeps_every_lines_number),
        cmocka_unit_test(any_spelling_of_hex_reads_back),
        cmocka_unit_test(a_damaged_object_is_linked_or_refused),
        cmocka_unit_test(a_damaged_report_gives_finite_figures_or_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
