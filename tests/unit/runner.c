// Running functions on mlir-runner, with inputs and results that are written out here.
#include "tests/support/testing.h"

#include "results/json.h"
#include "results/runner/agreement.h"
#include "results/runner/runner.h"

// JSON with single quotes.
static json_t *parse(const char *text) {
  g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
  json_t *value = json_loads(quoted, 0, NULL);
  assert_non_null(value);
  return value;
}

static const struct {
  const char *program, *witness, *expected;
} cases[] = {
    {"func.func @f(%a: i128, %b: f16, %c: i1) -> (i128, f16, i1) {\n"
     "  %0 = arith.muli %a, %a : i128\n  %1 = arith.negf %b : f16\n"
     "  return %0, %1, %c : i128, f16, i1\n}",
     "{'arguments': [{'values': ['-8589934593']}, {'values': ['inf']}, {'values': ['1']}]}",
     "{'values': [{'shape': [], 'values': ['0x40000000400000001']},"
     " {'shape': [], 'values': ['-inf']}, {'shape': [], 'values': ['1']}]}"},
    {"func.func @f(%a: i32) -> i32 {\n  %0 = arith.divui %a, %a : i32\n  return %0 : i32\n}",
     "{'arguments': [{'values': ['0']}]}", NULL}, // it dies on some machines, and costs no other
    {"func.func @f(%t: tensor<?xi8>, %d: tensor<2x2xi8>, %p: i8) -> tensor<2x2xi8> {\n"
     "  %0 = linalg.pack %t padding_value(%p : i8) inner_dims_pos = [0] inner_tiles = [2] into %d"
     "    : tensor<?xi8> -> tensor<2x2xi8>\n  return %0 : tensor<2x2xi8>\n}",
     "{'arguments': [{'shape': [3], 'values': ['1', '2', '3']},"
     " {'shape': [2, 2], 'values': ['poison', '0', '0', '0']}, {'values': ['-9']}]}",
     "{'values': [{'shape': [2, 2], 'values': ['1', '2', '3', '-9']}]}"},
    {"func.func @f(%m: memref<2xf32, strided<[3], offset: 1>>, %v: f32) {\n"
     "  %i = arith.constant 1 : index\n"
     "  memref.store %v, %m[%i] : memref<2xf32, strided<[3], offset: 1>>\n  return\n}",
     "{'arguments': [{'name': '%m', 'shape': [2], 'strides': [3], 'offset': 1,"
     " 'values': ['0.5', '2']}, {'name': '%v', 'values': ['-0']}], 'before': [{'name': '%m'}]}",
     "{'values': [{'shape': [2], 'values': ['0.5', '-0']}]}"},
    {"func.func @f() -> (vector<[2]xindex>, index) {\n  %0 = vector.step : vector<[2]xindex>\n"
     "  %1 = vector.vscale\n  return %0, %1 : vector<[2]xindex>, index\n}",
     "{'vscale': 2}",
     "{'values': [{'shape': [4], 'values': ['0', '1', '2', '3']}, {'shape': [], 'values': "
     "['2']}]}"},
    // MLIR 22 folds this pair away, in lowering too, unless the value between them is hidden.
    {"func.func @f(%a: index) -> index {\n  %0 = arith.index_cast %a : index to i8\n"
     "  %1 = arith.index_cast %0 : i8 to index\n  return %1 : index\n}",
     "{'arguments': [{'values': ['257']}]}", "{'values': [{'shape': [], 'values': ['1']}]}"},
    {"func.func private @g()\nfunc.func @f() {\n  call @g() : () -> ()\n  return\n}", "{}",
     "{'stage': 'harness', 'reason': 'it calls a function that has no body'}"},
};

static void runs_a_batch_and_prints_exactly(void **state) {
  (void)state;
  g_autoptr(Session) session = session_new();
  json_auto_t *witnesses = json_array();
  RunnerCase batch[G_N_ELEMENTS(cases)];
  for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
    json_array_append_new(witnesses, parse(cases[index].witness));
    batch[index] = (RunnerCase){cases[index].program, json_array_get(witnesses, index)};
  }
  json_auto_t *runs = runner_run(session, batch, G_N_ELEMENTS(cases));
  for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
    g_autofree char *actual = json_dumps(json_array_get(runs, index), 0);
    if (cases[index].expected)
      assert_string_equal(g_strdelimit(actual, "\"", '\''), cases[index].expected);
  }
}

static bool agree(const char *type, const char *expected, const char *printed, bool is_inexact) {
  json_auto_t *ours =
      json_pack("[{s:s, s:s, s:[s]}]", "name", "", "type", type, "values", expected);
  json_auto_t *theirs = json_pack("[{s:[s]}]", "values", printed);
  g_autofree char *difference = agreement_check(ours, theirs, is_inexact);
  return !difference;
}

static void compares_values_and_not_their_spelling(void **state) {
  (void)state;
  assert_true(agree("i8", "255", "-1", false));
  assert_false(agree("vector<i9>", "255", "-1", false));
  assert_true(agree("i128", "-1", "0xffffffffffffffffffffffffffffffff", false));
  assert_true(agree("i1", "true", "1", false));
  assert_true(agree("f32", "poison", "nan", false));
  assert_true(agree("f64", "nan", "-nan", false));
  assert_false(agree("f32", "0", "-0", false));
  assert_true(agree("tensor<f32>", "0.1", "0.10000000149011612", false));
  assert_false(agree("f32", "0.1", "0.10000000894069672", false));
  assert_true(agree("f32", "0.1", "0.10000000894069672", true));
  assert_false(agree("bf16", "1", "1.0078125", false));
  assert_false(agree("f32", "1", "1.1", true));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(runs_a_batch_and_prints_exactly),
      cmocka_unit_test(compares_values_and_not_their_spelling),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
