// The reducer, with predicates that look at the text in place of a real fault.
#include "tests/support/testing.h"

#include <signal.h>

#include "core/ir.h"
#include "corpus/generator.h"
#include "corpus/reduce.h"

typedef struct {
  const char *needed; // a regular expression that the fault needs
  const char *crashes, *hangs;
} Fault;

static json_t *shows_fault(MlirOperation module, const json_t *known, void *data) {
  (void)known;
  const Fault *fault = data;
  g_autofree char *text = ir_op_text(module);
  if (fault->crashes && g_regex_match_simple(fault->crashes, text, G_REGEX_DOTALL, 0))
    raise(SIGKILL);
  for (volatile bool spins = fault->hangs && g_regex_match_simple(fault->hangs, text, 0, 0); spins;)
    continue;
  return g_regex_match_simple(fault->needed, text, G_REGEX_DOTALL, 0) ? json_string(text) : NULL;
}

static void expect(Session *session, const char *text, Fault fault, const char *expected) {
  g_auto(Reduced) program = {g_strdup(text)};
  reduce_program(session, &program,
                 &(ReduceOptions){shows_fault, &fault, fault.hangs ? 100 : 10000, 60000});
  if (!strstr(program.text, expected))
    fail_msg("expected `%s` in:\n%s", expected, program.text);
  assert_string_equal(json_string_value(program.evidence), program.text);
}

static const char arithmetic[] =
    "func.func @f(%a: vector<4x3xi32>, %b: vector<4x3xi32>, %unused: f32)"
    "    -> (vector<4x3xi32>, vector<4x3xi32>) {\n"
    "  %c = arith.constant dense<1000> : vector<4x3xi32>\n"
    "  %0 = arith.addi %a, %b overflow<nsw> : vector<4x3xi32>\n"
    "  %1 = arith.muli %0, %c overflow<nuw> : vector<4x3xi32>\n"
    "  %2 = arith.xori %1, %a : vector<4x3xi32>\n"
    "  return %2, %0 : vector<4x3xi32>, vector<4x3xi32>\n}";

static void keeps_only_what_the_fault_needs(void **state) {
  expect(*state, arithmetic, (Fault){"constant [^ ]*[3-9].*muli.*return %"},
         "@f(%arg0: i32) -> i32 {\n    %c3_i32 = arith.constant 3 : i32\n"
         "    %0 = arith.muli %arg0, %c3_i32 : i32\n    return %0 : i32");
}

static void survives_candidates_that_crash_or_hang(void **state) {
  expect(*state, arithmetic,
         (Fault){"addi.*return %", .crashes = "^(?!.*addi)", .hangs = "addi.* : i32"},
         "@f(%arg0: vector<i32>) -> vector<i32> {\n    %0 = arith.addi %arg0, %arg0 : vector<i32>");
}

static void shrinks_sizes_that_depend_on_each_other(void **state) {
  expect(*state,
         "func.func @f(%a: tensor<7x128x96xf32>) -> tensor<7x16x3x8x32xf32> {\n"
         "  %e = tensor.empty() : tensor<7x16x3x8x32xf32>\n"
         "  %0 = linalg.pack %a inner_dims_pos = [1, 2] inner_tiles = [8, 32] into %e"
         "    : tensor<7x128x96xf32> -> tensor<7x16x3x8x32xf32>\n"
         "  return %0 : tensor<7x16x3x8x32xf32>\n}",
         (Fault){"inner_tiles = \\[[^1]\\d*, [^1]\\d*\\]"},
         "inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg1 : tensor<2x2xf32> -> "
         "tensor<1x1x2x2xf32>");
}

static void lowers_the_rank_of_slices_maps_and_permutations(void **state) {
  expect(*state,
         "func.func @f(%a: tensor<9x8x7xf32>, %b: tensor<5x3x4xf32>) -> tensor<5x3x4xf32> {\n"
         "  %0 = tensor.extract_slice %a[1, 0, 2] [3, 4, 5] [2, 2, 1]"
         "    : tensor<9x8x7xf32> to tensor<3x4x5xf32>\n"
         "  %1 = linalg.transpose ins(%0 : tensor<3x4x5xf32>) outs(%b : tensor<5x3x4xf32>)"
         "    permutation = [2, 0, 1]\n"
         "  return %1 : tensor<5x3x4xf32>\n}",
         (Fault){"extract_slice.*ins\\(%extracted.*permutation = \\[[12]"},
         "@f(%arg0: tensor<1x1xf32>");
  expect(*state,
         "func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<2x4x3xf32>) -> tensor<2x4x3xf32> {\n"
         "  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>,"
         "    affine_map<(i, j, k) -> (i, k, j)>],"
         "    iterator_types = [\"parallel\", \"parallel\", \"parallel\"]}"
         "    ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<2x4x3xf32>) {\n"
         "  ^bb0(%x: f32, %y: f32):\n    linalg.yield %x : f32\n  } -> tensor<2x4x3xf32>\n"
         "  return %0 : tensor<2x4x3xf32>\n}",
         (Fault){"d2, d1|d1, d0"}, "affine_map<(d0, d1) -> (d1, d0)>");
}

static void takes_ops_out_of_regions_and_blocks(void **state) {
  expect(*state,
         "func.func @f(%n: index, %a: i8, %c: i1) -> i8 {\n"
         "  cf.cond_br %c, ^one(%a : i8), ^two(%a : i8)\n"
         "^one(%b: i8):\n"
         "  %0 = scf.for %i = %n to %n step %n iter_args(%x = %b) -> i8 {\n"
         "    %1 = arith.shli %x, %x : i8\n    scf.yield %1 : i8\n  }\n"
         "  cf.br ^two(%0 : i8)\n"
         "^two(%r: i8):\n  return %r : i8\n}",
         (Fault){"shli"}, "@f(%arg0: i8) {\n    %0 = arith.shli %arg0, %arg0 : i8\n    return\n");
}

static void drops_the_operands_and_results_that_do_not_matter(void **state) {
  expect(*state,
         "#map = affine_map<() -> ()>\n"
         "func.func @f(%a: tensor<f32>, %b: tensor<i8>) -> (tensor<f32>, tensor<i8>) {\n"
         "  %0:2 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = []}"
         "    ins(%a, %b : tensor<f32>, tensor<i8>) outs(%a, %b : tensor<f32>, tensor<i8>) {\n"
         "  ^bb0(%w: f32, %x: i8, %y: f32, %z: i8):\n    linalg.yield %w, %x : f32, i8\n"
         "  } -> (tensor<f32>, tensor<i8>)\n  return %0#0, %0#1 : tensor<f32>, tensor<i8>\n}",
         (Fault){"yield.*%in\\w* : [^\n]*i8"}, "ins(%arg0 : tensor<i8>) outs(%arg0 : tensor<i8>)");
}

static void finds_one_function_among_many(void **state) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int index = 0; index < 300; index++)
    g_string_append_printf(text,
                           "func.func @f%d(%%a: i8) -> i8 {\n  %%0 = arith.%s %%a, %%a : i8\n"
                           "  return %%0 : i8\n}\n",
                           index, index == 171 ? "subi" : "addi");
  expect(*state, text->str, (Fault){"subi"},
         "module {\n  func.func @f171(%arg0: i8) {\n    %0 = arith.subi %arg0, %arg0 : i8\n"
         "    return\n  }\n}");
}

static json_t *holds_op(MlirOperation module, const json_t *known, void *name) {
  (void)known;
  g_autoptr(GPtrArray) ops = reduce_essential_ops(module);
  return g_ptr_array_find_with_equal_func(ops, name, g_str_equal, NULL) ? json_true() : NULL;
}

// Some ops need another in their body, or to define an operand.
static void leaves_little_but_the_wanted_op_of_a_generated_program(void **state) {
  g_autoptr(Generator) generator = generator_new();
  for (unsigned seed = 0; seed < generator_op_count(generator); seed += 9) {
    Choices choices = choices_from_seed(seed);
    const char *root = generator_op_name(generator, seed);
    g_auto(Reduced) program = {
        g_strdup(generator_write(generator, &choices, (Focus){root}, scope_for_fuzzing())->text)};
    reduce_program(*state, &program, &(ReduceOptions){holds_op, (void *)root, 10000, 60000});
    MlirOperation module = testing_parse(*state, program.text);
    g_autoptr(GPtrArray) ops = reduce_essential_ops(module);
    mlirOperationDestroy(module);
    if (program.evidence && ops->len > 3)
      fail_msg("for %s:\n%s", root, program.text);
  }
}

int main(void) {
  g_autoptr(Session) session = session_new();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(keeps_only_what_the_fault_needs, session),
      cmocka_unit_test_prestate(survives_candidates_that_crash_or_hang, session),
      cmocka_unit_test_prestate(shrinks_sizes_that_depend_on_each_other, session),
      cmocka_unit_test_prestate(lowers_the_rank_of_slices_maps_and_permutations, session),
      cmocka_unit_test_prestate(takes_ops_out_of_regions_and_blocks, session),
      cmocka_unit_test_prestate(drops_the_operands_and_results_that_do_not_matter, session),
      cmocka_unit_test_prestate(finds_one_function_among_many, session),
      cmocka_unit_test_prestate(leaves_little_but_the_wanted_op_of_a_generated_program, session),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
