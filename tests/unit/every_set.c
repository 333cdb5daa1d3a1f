// Every listed set fires, and gets a verdict, on one of the inputs in tests/sets/ that names it.
// A line `// SETS: A B` there begins an input; what stands before the first is shared by all.
#include "tests/support/testing.h"

#include "core/ir.h"
#include "patterns/catalogue.h"
#include "tests/support/mlir_22.h"
#include "verify/rewrite.h"

static const char label[] = "// SETS: ";

typedef struct {
  GString *sets; // each followed by a space
  GString *text;
} Input;

static void input_free(void *data) {
  Input *input = data;
  g_string_free(input->sets, true);
  g_string_free(input->text, true);
  g_free(input);
}

static void read_inputs(const char *path, GPtrArray *inputs) {
  g_autofree char *contents = NULL;
  assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  g_auto(GStrv) lines = g_strsplit(contents, "\n", -1);
  g_autoptr(GString) shared = g_string_new(NULL);
  Input *input = NULL;
  for (char **line = lines; *line; line++) {
    if (!g_str_has_prefix(*line, label)) {
      g_string_append_printf(input ? input->text : shared, "%s\n", *line);
      continue;
    }
    if (!input || input->text->len > shared->len) {
      input = g_memdup2(&(Input){g_string_new(" "), g_string_new(shared->str)}, sizeof(Input));
      g_ptr_array_add(inputs, input);
    }
    g_string_append_printf(input->sets, "%s ", *line + strlen(label));
  }
}

static GPtrArray *read_all_inputs(void) {
  GPtrArray *inputs = g_ptr_array_new_with_free_func(input_free);
  g_autoptr(GDir) folder = g_dir_open(ASSAY_SOURCE_DIR "/tests/sets", 0, NULL);
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autofree char *path = g_build_filename(ASSAY_SOURCE_DIR "/tests/sets", name, NULL);
    read_inputs(path, inputs);
  }
  return inputs;
}

// Folding alone does not count for a set that has patterns.
static bool fired(const RewriteResult *result, bool needs_pattern) {
  for (guint i = 0; needs_pattern && i < result->steps->len; i++)
    if (g_array_index(result->steps, FiredStep, i).kind == STEP_PATTERN)
      return true;
  return !needs_pattern && result->fired;
}

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Checker *checker;
} Bench;

// VERDICT_UNCHANGED if the set does not fire.
static Verdict try_set(const Bench *bench, const SetInfo *set, const char *text, bool once) {
  g_autoptr(GError) error = NULL;
  MlirOperation module = testing_parse(bench->session, text);
  g_autoptr(Selection) selection = catalogue_select(bench->catalogue, set->name, &error);
  g_autoptr(Rewriter) rewriter =
      rewriter_new(bench->session, bench->catalogue,
                   &(Recipe){.patterns = (char *)set->name, .once = once}, NULL);
  RewriteOptions options = {bench->checker, EFFORT_TEST, .seed = 1};
  g_autoptr(GPtrArray) results = rewriter ? rewriter_run(rewriter, module, &options, &error) : NULL;
  if (!results)
    print_message("%s: %s\n", set->name, error->message);
  Verdict verdict = VERDICT_UNCHANGED;
  for (guint i = 0; results && i < results->len; i++) {
    const RewriteResult *result = results->pdata[i];
    if (fired(result, selection_patterns(selection)->len > 0))
      verdict = MAX(verdict, result->outcome.verdict);
  }
  mlirOperationDestroy(module);
  return verdict;
}

// With its default options, a set of the default campaign must get a verdict that rests on
// comparing the two sides.
static bool passes(const Bench *bench, const SetInfo *set, const GPtrArray *inputs) {
  g_autofree char *word = g_strdup_printf(" %.*s ", (int)strcspn(set->name, "{"), set->name);
  Verdict verdict = VERDICT_UNCHANGED;
  for (guint i = 0; verdict == VERDICT_UNCHANGED && i < inputs->len; i++) {
    const Input *input = inputs->pdata[i];
    if (!strstr(input->sets->str, word))
      continue;
    verdict = try_set(bench, set, input->text->str, false);
    // A pattern that repeats its op's folder never gets a turn under the greedy driver.
    if (verdict == VERDICT_UNCHANGED && set->dialect)
      verdict = try_set(bench, set, input->text->str, true);
  }
  bool is_compared = verdict != VERDICT_VACUOUS && verdict != VERDICT_UNSUPPORTED;
  bool is_fine =
      verdict != VERDICT_UNCHANGED && (is_compared || !set->is_default || strchr(set->name, '{'));
  if (!is_fine)
    print_message("%s: %s\n", set->name, verdict_name(verdict));
  return is_fine;
}

static void every_set_fires(void **state) {
  (void)state;
  require_mlir_22();
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_autoptr(Checker) checker = checker_new(&(CheckerOptions){0});
  g_autoptr(GPtrArray) inputs = read_all_inputs();
  const GPtrArray *sets = catalogue_sets(catalogue);
  assert_true(sets->len >= 120);
  unsigned failures = 0;
  for (guint i = 0; i < sets->len; i++)
    failures += !passes(&(Bench){session, catalogue, checker}, sets->pdata[i], inputs);
  assert_int_equal(failures, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_set_fires)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
