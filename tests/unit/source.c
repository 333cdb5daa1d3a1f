#include "tests/support/testing.h"

#include <string.h>

#include "core/source.h"

static gssize find_excess(const char *part, unsigned times) {
  g_autoptr(GString) text = g_string_new(NULL);
  while (times--)
    g_string_append(text, part);
  return source_find_excess_nesting(text->str, text->len);
}

static void counts_only_real_brackets(void **state) {
  (void)state;
  assert_int_equal(find_excess("{", SOURCE_MAXIMUM_NESTING), -1);
  assert_int_equal(find_excess("{", SOURCE_MAXIMUM_NESTING + 1), SOURCE_MAXIMUM_NESTING);
  static const char *const flat[] = {"// {(\n", "\"{\\\"(\" ",
                                     "affine_set<(i) : (i >= 0, i <= 4)> ",
                                     "affine_set<(i) : (i < = 4)> ", "tensor<2xvector<[4]xi1>> "};
  for (size_t i = 0; i < G_N_ELEMENTS(flat); i++)
    assert_int_equal(find_excess(flat[i], 1000), -1);
  static const char *const deep[] = {"tuple<() -> ", "{ // }\n", "[\"]\", "};
  for (size_t i = 0; i < G_N_ELEMENTS(deep); i++)
    assert_true(find_excess(deep[i], 1000) > 0);
}

static void chunks_cover_the_source(void **state) {
  (void)state;
  static const char *const parts[] = {"\n", "\r\n", "// -----", "// ----", "-", "x"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 500; round++) {
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 12); count; count--)
      g_string_append(text, parts[g_rand_int_range(random, 0, G_N_ELEMENTS(parts))]);
    g_auto(GStrv) pieces = g_strsplit(text->str, "// -----", -1);
    const char *next = text->str;
    g_autoptr(GBytes) source = g_string_free_to_bytes(text);
    g_autoptr(GArray) chunks = source_chunks(source, true);
    assert_int_equal(chunks->len, MAX(g_strv_length(pieces), 1));
    for (unsigned i = 0, line = 1; i < chunks->len; i++) {
      Chunk chunk = g_array_index(chunks, Chunk, i);
      assert_ptr_equal(chunk.bytes, next);
      assert_int_equal(chunk.line, line);
      for (; next < chunk.bytes + chunk.length; next++)
        line += *next == '\n';
    }
    assert_int_equal(*next, '\0');
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(counts_only_real_brackets),
                                     cmocka_unit_test(chunks_cover_the_source)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
