// Users' test files become seeds that stand alone, and choices turn those into varied programs.
#include "tests/support/testing.h"

#include <glib/gstdio.h>

#include "corpus/mutator.h"

static const char tests_text[] =
    "#map = affine_map<(d0) -> (d0 + 1)>\r\n"
    "memref.global \"private\" constant @table : memref<2xi32> = dense<[1, 2]>\r\n"
    "memref.global \"private\" @unused : memref<2xi32>\r\n"
    "func.func private @f() -> memref<2xi32> {\r\n"
    "  %0 = memref.get_global @table : memref<2xi32>\r\n"
    "  return %0 : memref<2xi32>\r\n"
    "}\r\n"
    "func.func @caller(%i: index) {\r\n"
    "  %0 = call @f() : () -> memref<2xi32>\r\n"
    "  %1 = affine.apply #map(%i)\r\n"
    "  \"test.use\"(%0, %1) : (memref<2xi32>, index) -> ()\r\n"
    "  return\r\n"
    "}\r\n"
    "// -----\n"
    "func.func @invalid() -> i32 { return }\n"
    "// -----\n"
    // MLIR 22's verifier divides by zero on this one.
    "func.func @crash(%t: tensor<0xi8>, %d: tensor<0x?xi8>, %n: index) -> tensor<0x?xi8> {\n"
    "  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%n] into %d\n"
    "      : tensor<0xi8> -> tensor<0x?xi8>\n"
    "  return\n"
    "}\n"
    "// -----\n"
    "func.func @large(%t: tensor<1024x768xf32>, %pad: f32) -> vector<4x8xf32> {\n"
    "  %c2 = arith.constant 2 : index\n"
    "  %s = tensor.extract_slice %t[0, 1] [1024, 5] [1, 1]\n"
    "      : tensor<1024x768xf32> to tensor<1024x5xf32>\n"
    "  %v = vector.transfer_read %s[%c2, %c2], %pad {in_bounds = [true, false]}\n"
    "      : tensor<1024x5xf32>, vector<4x8xf32>\n"
    "  %w = arith.addf %v, %v : vector<4x8xf32>\n"
    "  return %w : vector<4x8xf32>\n"
    "}\n";

typedef struct {
  Session *session;
  Mutator *mutator;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = g_new(Fixture, 1);
  *fixture = (Fixture){session_new(), mutator_new()};
  g_autofree char *directory = g_dir_make_tmp("assay seeds XXXXXX", NULL);
  g_autofree char *path = g_build_filename(directory, "tests.mlir", NULL);
  bool loaded = g_file_set_contents(path, tests_text, -1, NULL) &&
                mutator_load(fixture->mutator, fixture->session, directory, NULL);
  return g_remove(path) || g_remove(directory) || !loaded;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  mutator_free(fixture->mutator);
  session_free(fixture->session);
  g_free(fixture);
  return 0;
}

static unsigned only_seed_with(const Fixture *fixture, const char *op) {
  const GArray *seeds = mutator_seeds_with(fixture->mutator, op);
  assert_non_null(seeds);
  assert_int_equal(seeds->len, 1);
  return g_array_index(seeds, unsigned, 0);
}

static const char *unchanged_text(const Fixture *fixture, const char *op) {
  Choices none = choices_from_bytes(NULL, 0);
  const char *text = mutator_write(fixture->mutator, &none, only_seed_with(fixture, op))->text;
  mlirOperationDestroy(testing_parse(fixture->session, text));
  return text;
}

static void each_valid_function_is_a_seed(void **state) {
  Fixture *fixture = *state;
  assert_int_equal(mutator_seed_count(fixture->mutator), 3);
  assert_int_equal(mutator_skipped_count(fixture->mutator), 2);
  assert_null(mutator_seeds_with(fixture->mutator, "scf.for"));
}

static void a_seed_has_just_the_symbols_that_it_needs(void **state) {
  const char *text = unchanged_text(*state, "affine.apply");
  assert_non_null(strstr(text, "func.func @f(%arg0: index)"));
  assert_non_null(strstr(text, "call @formerly_f()"));
  assert_non_null(strstr(text, "constant @table"));
  assert_non_null(strstr(text, "call @unregistered_"));
  assert_null(strstr(text, "@unused"));
}

static void large_sizes_shrink(void **state) {
  const char *text = unchanged_text(*state, "vector.transfer_read");
  assert_null(strstr(text, "1024"));
  assert_null(strstr(text, "768"));
  assert_non_null(strstr(text, "vector<4x8xf32>"));
}

static void mutants_vary_every_part_and_mostly_verify(void **state) {
  static const char *const signs[] = {
      "[false, false]", "[false, true]",    "[1, 2] :",       "x?x",
      "xf16>",          "%hidden_2: index", "%fixed_",        "@user_",
      "x[8]x",          "%slipped_",        "vector<4x8xi1>", "fastmath<nsz>"};
  Fixture *fixture = *state;
  Choices choices = choices_from_seed(1);
  unsigned seen = 0, valid = 0, runs = 3000;
  for (unsigned run = 0; run < runs; run++) {
    const Program *program =
        mutator_write(fixture->mutator, &choices, only_seed_with(fixture, "vector.transfer_read"));
    MlirOperation module =
        session_parse(fixture->session, program->text, program->length, "mutant", NULL);
    if (!module.ptr)
      continue;
    mlirOperationDestroy(module);
    valid++;
    for (unsigned i = 0; i < G_N_ELEMENTS(signs); i++)
      seen |= (unsigned)(strstr(program->text, signs[i]) != NULL) << i;
  }
  assert_true(valid > runs / 2);
  assert_int_equal(seen, (1U << G_N_ELEMENTS(signs)) - 1);
}

static void a_missing_path_is_an_error(void **state) {
  Fixture *fixture = *state;
  g_autoptr(GError) error = NULL;
  assert_false(mutator_load(fixture->mutator, fixture->session, "no/such/tests", &error));
  assert_non_null(strstr(error->message, "no/such/tests"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_valid_function_is_a_seed),
      cmocka_unit_test(a_seed_has_just_the_symbols_that_it_needs),
      cmocka_unit_test(large_sizes_shrink),
      cmocka_unit_test(mutants_vary_every_part_and_mostly_verify),
      cmocka_unit_test(a_missing_path_is_an_error),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
