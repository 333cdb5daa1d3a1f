#include "tests/support/testing.h"

#include "verify/recipe.h"

static void survives_json(void **state) {
  (void)state;
  Recipe recipe = {.script = "transform.sequence\n",
                   .script_name = "my script.mlir",
                   .entry_point = "main",
                   .control = "single-use",
                   .tracking = TRACKING_CONSERVATIVE,
                   .require_isolated = true,
                   .order_seed = UINT64_MAX,
                   .veto_seed = 7};
  json_t *object = recipe_to_json(&recipe);
  g_auto(Recipe) read = {0};
  assert_true(recipe_from_json(&read, object, NULL));
  json_decref(object);
  assert_string_equal(read.script, recipe.script);
  g_auto(GStrv) arguments = recipe_to_arguments(&read);
  g_autofree char *line = g_strjoinv("|", arguments);
  assert_string_equal(line, "--transform=my script.mlir|--entry-point|main|--control|single-use|"
                            "--require-isolated|--order-seed|18446744073709551615|--veto-seed|7|"
                            "--tracking|conservative");
}

static void refuses_malformed_fields(void **state) {
  (void)state;
  static const char *const texts[] = {"{\"patterns\": 3}", "{\"once\": \"yes\"}",
                                      "{\"order_seed\": \"-1\"}", "{\"tracking\": \"loose\"}"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    json_t *object = json_loads(texts[i], 0, NULL);
    g_autoptr(GError) error = NULL;
    assert_false(recipe_from_json(&(Recipe){0}, object, &error));
    assert_non_null(error);
    json_decref(object);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(survives_json),
                                     cmocka_unit_test(refuses_malformed_fields)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
