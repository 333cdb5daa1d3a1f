// On generated programs, watching a rewrite does not change it, and its steps add up to it.
#include "tests/support/testing.h"

#include "core/functions.h"
#include "core/ir.h"
#include "core/isolate.h"
#include "corpus/generator.h"
#include "patterns/catalogue.h"
#include "tests/support/mlir_22.h"

typedef struct {
  bool skips_tidying;
  char *latest;   // the last `after`
  GString *names; // of all steps
  unsigned moves;
} Trace;

static bool holds(MlirOperation function, MlirValue value) {
  MlirOperation op = mlirValueIsABlockArgument(value)
                         ? mlirBlockGetParentOperation(mlirBlockArgumentGetOwner(value))
                         : ir_definition(value);
  while (op.ptr && op.ptr != function.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static bool trace_step(const Step *step, void *data) {
  Trace *trace = data;
  g_string_append_printf(trace->names, "%s %s\n", step->name, fault_name(step->fault));
  assert_int_equal(step->first_index, step->index);
  if (!step->before.function.ptr) {
    assert_true(trace->skips_tidying && !step_kind_fires(step->kind));
    return true;
  }
  assert_true(mlirOperationVerify(step->before.function));
  g_autofree char *before = ir_op_text(step->before.function);
  if (!trace->skips_tidying)
    assert_string_equal(before, trace->latest);
  g_free(trace->latest);
  trace->latest = ir_op_text(step->after.function);
  for (size_t i = 0; i < step->move_count; i++, trace->moves++) {
    assert_true(holds(step->before.function, step->moves[i].old_value));
    assert_true(holds(step->after.function, step->moves[i].new_value));
  }
  return true;
}

// Constants are hoisted in silence, so the last step's copy may have them elsewhere.
static size_t count_lines(const char *text) {
  size_t count = 0;
  for (; *text; text++)
    count += *text == '\n';
  return count;
}

static char *rewrite(Driver *driver, MlirOperation original, Stage stage, Trace *trace) {
  MlirOperation module = mlirOperationClone(original);
  g_autoptr(GArray) functions = functions_collect(module);
  MlirOperation function = g_array_index(functions, NamedFunction, functions->len - 1).op;
  if (trace) {
    trace->latest = ir_op_text(function);
    DriverOptions options = {{trace_step, NULL, trace}, .skips_tidying = trace->skips_tidying};
    assert_true(driver_apply(driver, function, &stage, 1, &options, NULL));
  } else {
    stock_apply_greedily(function, stage.patterns);
  }
  char *text = ir_op_text(function);
  mlirOperationDestroy(module);
  return text;
}

// Returns how many handles moved.
static unsigned compare_runs(Driver *driver, MlirOperation module, Stage stage) {
  g_autoptr(GString) all_names = g_string_new(NULL), lean_names = g_string_new(NULL);
  Trace all = {false, NULL, all_names}, lean = {true, NULL, lean_names};
  g_autofree char *plain = rewrite(driver, module, stage, NULL);
  g_autofree char *watched = rewrite(driver, module, stage, &all);
  g_autofree char *skimmed = rewrite(driver, module, stage, &lean);
  // MLIR's patterns for region branches go through values in the order of their addresses.
  if (!strstr(all_names->str, "RegionBranchOp")) {
    assert_string_equal(watched, plain);
    assert_string_equal(skimmed, plain);
    assert_string_equal(lean_names->str, all_names->str);
  }
  assert_int_equal(count_lines(all.latest), count_lines(watched));
  g_free(all.latest);
  g_free(lean.latest);
  return lean.moves;
}

enum { CASES = 400 };

typedef struct {
  Session *session;
  Selection *selection;
  Driver *driver;
  Generator *generator;
  unsigned seed;
} Fixture;

static MlirOperation generate(const Fixture *fixture) {
  static const char *const roots[] = {"arith", "scf.if", "scf.for", "cf"};
  Choices choices = choices_from_seed(fixture->seed);
  Focus focus = {roots[fixture->seed % G_N_ELEMENTS(roots)]};
  const Program *program =
      generator_write(fixture->generator, &choices, focus, scope_for_fuzzing());
  return session_parse(fixture->session, program->text, program->length, "case", NULL);
}

static bool quit_on_fault(const Step *step, void *data) {
  (void)data;
  if (step->fault)
    _Exit(EXIT_FAILURE);
  return true;
}

// Leaves in the note the first seed, from this one on, that MLIR crashes or breaks a rule on.
static void screen(Channel *channel, void *data) {
  Fixture *fixture = data;
  for (; (*(unsigned *)channel_note(channel) = fixture->seed) < CASES; fixture->seed++) {
    MlirOperation module = generate(fixture);
    if (module.ptr)
      driver_apply(fixture->driver, module,
                   &(Stage){STAGE_GREEDY, selection_frozen(fixture->selection)}, 1,
                   &(DriverOptions){{quit_on_fault}}, NULL);
  }
}

static void steps_add_up(void **state) {
  (void)state;
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_autoptr(Selection) selection = catalogue_select(catalogue, "canonicalization", NULL);
  g_autoptr(Driver) driver = driver_new(session, NULL, NULL);
  g_autoptr(Generator) generator = generator_new();
  unsigned moves = 0, skipped = 0;
  for (Fixture fixture = {session, selection, driver, generator}; fixture.seed < CASES;
       fixture.seed++, skipped++) {
    g_auto(Isolated) screened = isolate_run(screen, &fixture, (IsolateLimits){.silent = true});
    unsigned faulty;
    memcpy(&faulty, screened.note, sizeof faulty);
    for (; fixture.seed < faulty; fixture.seed++) {
      MlirOperation module = generate(&fixture);
      if (!module.ptr)
        continue;
      moves += compare_runs(driver, module, (Stage){STAGE_GREEDY, selection_frozen(selection)});
      mlirOperationDestroy(module);
    }
  }
  assert_in_range(skipped, 1, CASES / 20);
  assert_true(moves > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(steps_add_up)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
