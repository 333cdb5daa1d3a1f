// What the schedule hands to workers, and what steers a search towards a pattern.
#include "tests/support/testing.h"

#include <unistd.h>

#include "fuzz/input.h"
#include "fuzz/mentions.h"
#include "fuzz/probes.h"
#include "fuzz/schedule.h"

enum { SEEDS = 300 };

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Plan *plan;
} Fixture;

// A folder has no hunt, so its one target must get through the seeds by itself.
static int set_up(void **state) {
  Fixture *fixture = *state = g_new(Fixture, 1);
  fixture->session = session_new();
  fixture->catalogue = catalogue_new(fixture->session);
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < SEEDS; i++)
    g_string_append_printf(text,
                           "func.func @f%d(%%a: i%d) { %%r = arith.subi %%a, %%a : i%d return }\n",
                           i, i + 1, i + 1);
  char *paths[2] = {NULL};
  int file = g_file_open_tmp("seeds-XXXXXX.mlir", &paths[0], NULL);
  g_file_set_contents(paths[0], text->str, -1, NULL);
  fixture->plan = plan_new(fixture->session, fixture->catalogue,
                           &(PlanOptions){&(Recipe){"fold:arith.subi"}, paths}, NULL);
  bool failed = close(file) || unlink(paths[0]) || !fixture->plan;
  g_free(paths[0]);
  return failed;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  plan_free(fixture->plan);
  catalogue_free(fixture->catalogue);
  session_free(fixture->session);
  g_free(fixture);
  return 0;
}

// Plays a worker that dies after `most` inputs, or before it has begun if that is 0.
static void play(Schedule *schedule, Shift *shift, unsigned most, unsigned *runs) {
  Board *board = board_new();
  const Assignment *assignment = &g_array_index(shift->assignments, Assignment, 0);
  unsigned count = MIN(most, assignment->inputs->len);
  if (most)
    board_add(board, ENTRY_TARGET, assignment->target->name, NULL, 0)->numbers[TARGET_REPLAYED] =
        count;
  for (unsigned i = 0; i < count; i++) {
    GBytes *bytes = g_ptr_array_index(assignment->inputs, i);
    Input input;
    input_read(&input, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    assert_in_range(input.seed, 1, SEEDS);
    runs[input.seed - 1]++;
  }
  schedule_settle(schedule, shift, board, 0);
  board_free(board);
}

static void each_seed_runs_once_though_workers_overlap_and_die(void **state) {
  const Plan *plan = ((Fixture *)*state)->plan;
  assert_int_equal(mutator_seed_count(plan->mutator), SEEDS);
  Census *census = census_new(plan);
  Store *store = store_open(NULL, "inputs", NULL);
  Schedule *schedule = schedule_new(plan, census, store, 1);
  unsigned runs[SEEDS] = {0};
  for (unsigned round = 0; round < 12; round++) {
    Shift first = schedule_next(schedule, 2, G_USEC_PER_SEC);
    Shift second = schedule_next(schedule, 2, G_USEC_PER_SEC);
    play(schedule, &first, round < 4 ? round % 2 * 5 : SEEDS, runs);
    play(schedule, &second, SEEDS, runs);
  }
  for (unsigned i = 0; i < SEEDS; i++)
    assert_int_equal(runs[i], 1);
  schedule_free(schedule);
  store_free(store);
  census_free(census);
}

static bool mentions(const Generator *generator, const char *name, const char *op) {
  g_autoptr(GArray) ops = g_array_new(false, false, sizeof(unsigned));
  mentions_of_ops(generator, name, ops);
  for (unsigned i = 0; i < ops->len; i++)
    if (strcmp(generator_op_name(generator, g_array_index(ops, unsigned, i)), op) == 0)
      return true;
  return false;
}

static void a_name_mentions_ops_by_short_words(void **state) {
  const Generator *generator = ((Fixture *)*state)->plan->generator;
  assert_true(mentions(generator, "HoistSubOfMul", "arith.subi"));
  assert_true(mentions(generator, "SinkCollapse@tensor.pad", "memref.collapse_shape"));
  assert_false(mentions(generator, "HoistSubOfMul", "arith.xori"));
  assert_false(mentions(generator, "SinkConv", "linalg.conv_2d"));
}

static Probes probe_fold(const Fixture *fixture, const char *op, const char *text) {
  Probes probes = {0};
  MlirOperation module = testing_parse(fixture->session, text);
  probes_record_folds(&probes, op);
  g_autoptr(GPtrArray) results =
      rewriter_run(plan_target(fixture->plan, 0)->rewriter, module, &(RewriteOptions){0}, NULL);
  probes_record_folds(NULL, NULL);
  mlirOperationDestroy(module);
  return probes;
}

static void probes_tell_the_branches_of_a_folder_apart(void **state) {
  if (!probes_are_linked())
    skip();
#define OF(producer)                                                                               \
  "func.func @f(%s: i8, %v: vector<2xi8>) -> i8 { %p = " producer                                  \
  " %r = vector.extract %p[1] : i8 from vector<2xi8> return %r : i8 }"
  static const char splat[] = OF("vector.broadcast %s : i8 to vector<2xi8>");
  static const char insert[] = OF("vector.insert %s, %v[1] : i8 into vector<2xi8>");
  static const char sum[] = OF("arith.addi %v, %v : vector<2xi8>");
  Probes first = probe_fold(*state, "vector.extract", splat);
  Probes miss = probe_fold(*state, "vector.extract", sum);
  assert_int_not_equal(first.branch, 0);
  assert_int_not_equal(first.branch, probe_fold(*state, "vector.extract", insert).branch);
  assert_true(miss.count > 0 && miss.branch == 0);
  assert_int_equal(probe_fold(*state, "tensor.pad", splat).count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_seed_runs_once_though_workers_overlap_and_die),
      cmocka_unit_test(a_name_mentions_ops_by_short_words),
      cmocka_unit_test(probes_tell_the_branches_of_a_folder_apart),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
