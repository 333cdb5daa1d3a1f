// Names, order and vetoes, under MLIR's plain greedy driver.
#include "tests/support/testing.h"

#include "core/ir.h"
#include "patterns/group.h"
#include "patterns/index.h"
#include "patterns/naming.h"
#include "tests/support/mlir_22.h"

typedef struct {
  Session *session;
  Catalogue *catalogue;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = g_new(Fixture, 1);
  fixture->session = session_new();
  fixture->catalogue = catalogue_new(fixture->session);
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  catalogue_free(fixture->catalogue);
  session_free(fixture->session);
  g_free(fixture);
  return 0;
}

static void names_drop_namespaces_and_arguments(void **state) {
  (void)state;
  const PatternFacts patterns[] = {
      {NULL, ir_string("(anonymous namespace)::Plain"), "a.x"},
      {NULL, ir_string("n::Twice<n::X, n::Pair<n::Y>>"), "a.x"},
      {NULL, ir_string("n::Twice<n::Y>"), "a.y"},
      {NULL, ir_string("n::Twice<n::Z>"), "a.y"},
      {NULL, ir_string("(anonymous namespace)::Plain"), "a.x"},
      {NULL, ir_string(""), "a.x"},
      {NULL, ir_string(""), "a.y"},
      {NULL, ir_string(""), "a.y"},
      {NULL, ir_string("{anonymous}::Outer<int>::Inner"), "any"},
  };
  g_auto(GStrv) names = name_patterns(patterns, G_N_ELEMENTS(patterns));
  g_autofree char *joined = g_strjoinv(" ", names);
  assert_string_equal(joined,
                      "Plain Twice@a.x Twice@a.y#1 Twice@a.y#2 Plain @a.x @a.y#1 @a.y#2 Inner");
}

// Fails if the key has another value already.
static void assert_consistent(GHashTable *table, const char *key, const char *value) {
  const char *known = g_hash_table_lookup(table, key);
  if (known && strcmp(known, value) != 0)
    fail_msg("'%s' goes with both '%s' and '%s'", key, known, value);
  g_hash_table_insert(table, g_strdup(key), g_strdup(value));
}

// The address of a pattern's virtual table tells two C++ classes of one name apart.
static void a_name_means_one_pattern_in_every_set(void **state) {
  Fixture *fixture = *state;
  g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GHashTable) by_class = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  const GPtrArray *sets = catalogue_sets(fixture->catalogue);
  for (guint i = 0; i < sets->len; i++) {
    const Set *set = sets->pdata[i];
    if (set->info.kind != SET_PATTERNS || set->blueprint->source == SOURCE_EVERY_DIALECT)
      continue;
    Group *group = group_new(fixture->session, set, NULL, NULL);
    for (size_t j = 0; j < group->count; j++) {
      PatternFacts facts = pattern_list_at(group->list, j);
      g_autofree char *class = g_strdup_printf("%.*s at %s, %p", (int)facts.debug_name.length,
                                               facts.debug_name.length ? facts.debug_name.data : "",
                                               facts.root, *(void *const *)facts.pattern);
      assert_consistent(by_name, group->members[j].info.name, class);
      if (facts.debug_name.length)
        assert_consistent(by_class, class, group->members[j].info.name);
    }
    group_free(group);
  }
  assert_true(g_hash_table_size(by_name) > 700);
}

static void a_set_loads_only_what_it_needs(void **state) {
  Fixture *fixture = *state;
  MlirContext context = session_context(fixture->session);
  g_autoptr(Selection) small = catalogue_select(fixture->catalogue, "canonicalization.arith", NULL);
  assert_false(mlirContextIsRegisteredOperation(context, ir_string("linalg.pack")));
  g_autoptr(Selection) large = catalogue_select(
      fixture->catalogue, "canonicalization,fold_into_pack_and_unpack,IndexCastOfIndexCast", NULL);
  assert_true(mlirContextIsRegisteredOperation(context, ir_string("linalg.pack")));
  assert_false(mlirContextIsRegisteredOperation(context, ir_string("transform.yield")));
}

static bool result_holds(Fixture *fixture, Selection *selection, const char *text, const char *op) {
  MlirOperation module = testing_parse(fixture->session, text);
  stock_apply_greedily(module, selection_frozen(selection));
  g_autofree char *result = ir_op_text(module);
  mlirOperationDestroy(module);
  return strstr(result, op);
}

static void canonicalization_follows_dialects_loaded_later(void **state) {
  Fixture *fixture = *state;
  g_autoptr(Selection) selection = catalogue_select(fixture->catalogue, "canonicalization", NULL);
  selection_frozen(selection);
  assert_true(result_holds(fixture, selection,
                           "func.func @f(%a: i32, %b: i32) -> i1 {\n"
                           "  %e = spirv.IEqual %a, %b : i32\n"
                           "  %r = spirv.LogicalNot %e : i1\n"
                           "  return %r : i1\n}",
                           "spirv.INotEqual"));
}

// Two patterns match, and a single walk applies whichever comes first.
static bool elementwise_wins(Fixture *fixture, Selection *selection, unsigned seed) {
  MlirOperation module =
      testing_parse(fixture->session, "func.func @f(%a: tensor<2xi8>) -> tensor<2xi8> {\n"
                                      "  %r = linalg.add ins(%a, %a : tensor<2xi8>, tensor<2xi8>)\n"
                                      "      outs(%a : tensor<2xi8>) -> tensor<2xi8>\n"
                                      "  return %r : tensor<2xi8>\n}");
  selection_shuffle(selection, seed);
  stock_walk(module, selection_frozen(selection));
  mlirOperationDestroy(module);
  return strstr(selection_last_application(selection).pattern->name, "Elementwise");
}

static void the_seed_alone_decides_the_order(void **state) {
  require_mlir_22();
  Fixture *fixture = *state;
  g_autoptr(Selection) selection =
      catalogue_select(fixture->catalogue, "linalg.named_to_elementwise,linalg.generalize", NULL);
  bool won[16];
  unsigned wins = 0;
  for (unsigned seed = 0; seed < 16; seed++)
    wins += won[seed] = elementwise_wins(fixture, selection, seed);
  assert_true(won[0]);
  assert_in_range(wins, 3, 13);
  for (unsigned seed = 16; seed-- > 0;)
    assert_int_equal(won[seed], elementwise_wins(fixture, selection, seed));
}

static void random_vetoes_repeat_and_are_obeyed(void **state) {
  static const char text[] =
      "func.func @f(%a: tensor<2x2xi8>, %d: tensor<4xi8>) -> tensor<3xi8> {\n"
      "  %x = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [2] into %d\n"
      "      : tensor<2x2xi8> -> tensor<4xi8>\n"
      "  %r = tensor.extract_slice %x[0] [3] [1] : tensor<4xi8> to tensor<3xi8>\n"
      "  return %r : tensor<3xi8>\n}";
  Fixture *fixture = *state;
  g_autoptr(Selection) selection =
      catalogue_select(fixture->catalogue, "FoldUnpackWithExtractSliceOp", NULL);
  unsigned vetoes = 0;
  for (unsigned seed = 0; seed < 100; seed++) {
    selection_set_veto_seed(selection, seed);
    bool is_vetoed = result_holds(fixture, selection, text, "extract_slice");
    assert_false(seed == 0 && is_vetoed);
    assert_int_equal(is_vetoed, result_holds(fixture, selection, text, "extract_slice"));
    assert_false(selection_last_application(selection).ignored_veto);
    vetoes += is_vetoed;
  }
  assert_in_range(vetoes, 35, 65);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_drop_namespaces_and_arguments),
      TEST(a_name_means_one_pattern_in_every_set),
      TEST(a_set_loads_only_what_it_needs),
      TEST(canonicalization_follows_dialects_loaded_later),
      TEST(the_seed_alone_decides_the_order),
      TEST(random_vetoes_repeat_and_are_obeyed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
