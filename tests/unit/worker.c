// What a worker counts, and the choices that its nudges rest on.
#include "tests/support/testing.h"

#include "core/snapshot.h"
#include "fuzz/visit.h"
#include "fuzz/worker.h"

typedef struct {
  Session *session;
  Catalogue *catalogue;
  Plan *plan;
  Board *board;
  WorkerOptions options;
  GRand *random;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = g_new0(Fixture, 1);
  fixture->session = session_new();
  fixture->catalogue = catalogue_new(fixture->session);
  Plan *plan = fixture->plan = plan_new(fixture->session, fixture->catalogue,
                                        &(PlanOptions){&(Recipe){"rank_reducing_vector"}}, NULL);
  fixture->board = board_new();
  fixture->options =
      (WorkerOptions){plan, .examiner = {plan, ledger_new(&(LedgerOptions){plan}, NULL)},
                      .is_repeatable = true, .repeats = repeats_new()};
  fixture->random = g_rand_new_with_seed(1);
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  g_rand_free(fixture->random);
  repeats_free(fixture->options.repeats);
  ledger_free(fixture->options.examiner.ledger);
  board_free(fixture->board);
  plan_free(fixture->plan);
  catalogue_free(fixture->catalogue);
  session_free(fixture->session);
  g_free(fixture);
  return 0;
}

static void the_log_says_which_bytes_matter(void **state) {
  const Fixture *fixture = *state;
  g_autofree Draft *drafts = g_new0(Draft, 2);
  unsigned nudges = 0, changes = 0;
  for (unsigned i = 0; i < 60; i++) {
    const Target *target = plan_target(fixture->plan, i % fixture->plan->targets->len);
    input_draw(&drafts[0].input, fixture->plan, target, fixture->random);
    draft_write(&drafts[0], fixture->plan, target);
    for (unsigned j = 0; j < drafts[0].log.count; j++) {
      const ChoiceRead *read = &drafts[0].log.reads[j];
      assert_false(choice_is_changed_by(read, drafts[0].input.choices[read->position]));
      drafts[1].input = drafts[0].input;
      uint8_t byte = drafts[1].input.choices[read->position] = g_rand_int(fixture->random);
      draft_write(&drafts[1], fixture->plan, target);
      bool differs = drafts[1].hash != drafts[0].hash;
      assert_true(!differs || choice_is_changed_by(read, byte));
      nudges += choice_is_changed_by(read, byte);
      changes += differs;
    }
  }
  assert_true(changes > nudges / 2);
}

static void a_case_counts_once_in_all_shifts(void **state) {
  const Fixture *fixture = *state;
  const Target *target = plan_target(fixture->plan, 0);
  g_autoptr(GArray) assignments = g_array_new(false, false, sizeof(Assignment));
  g_array_append_vals(assignments, &(Assignment){.target = target, .weight = 1}, 1);
  for (unsigned turn = 0; turn < 2; turn++) {
    board_reset(fixture->board);
    Shift shift = {assignments, turn};
    Worker *worker = worker_new(&fixture->options, &shift, fixture->board, NULL);
    g_rand_set_seed(fixture->random, 1);
    for (unsigned i = 0; i < 100; i++) {
      Input input = {0};
      input_draw(&input, fixture->plan, target, fixture->random);
      worker_run(worker, (const uint8_t *)&input, sizeof input);
    }
    worker_free(worker);
    assert_int_equal(fixture->board->counts[COUNT_CASES], 100);
    assert_int_equal(fixture->board->counts[COUNT_CHECKED] > 0, turn == 0);
  }
}

static void an_invalid_program_that_was_trusted_is_not_blamed_on_a_pattern(void **state) {
  const Fixture *fixture = *state;
  static const char text[] = "func.func @f(%v: vector<1x2xi8>, %x: i8) -> (vector<1x2xi8>, i8) {\n"
                             "  %sum = arith.addi %v, %v : vector<1x2xi8>\n"
                             "  %bad = arith.extsi %x : i8 to i8\n"
                             "  return %sum, %sum : vector<1x2xi8>, vector<1x2xi8>\n"
                             "}\n";
  Examiner examiner;
  board_reset(fixture->board);
  examiner_start(&examiner, &fixture->options.examiner, fixture->board, NULL);
  Program program = {.text = text, .length = sizeof text - 1};
  assert_null(examiner_run(&examiner, &(Case){plan_target(fixture->plan, 0), &program,
                                              .is_generated = true, .is_trusted = true}));
  examiner_end(&examiner);
  assert_int_equal(fixture->board->counts[COUNT_INVALID], 1);
  assert_int_equal(fixture->board->counts[COUNT_CHECKED], 0);
  BOARD_FOR_EACH(entry, fixture->board)
  assert_true(entry->kind != ENTRY_HITS && entry->kind != ENTRY_SUSPECT);
}

static void a_trusted_program_is_as_if_it_had_been_verified(void **state) {
  const Fixture *fixture = *state;
  static const char text[] =
      "func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {\n"
      "  %r = linalg.matvec ins(%a, %b : tensor<2x3xf32>, tensor<3xf32>)\n"
      "                     outs(%c : tensor<2xf32>) -> tensor<2xf32>\n"
      "  return %r : tensor<2xf32>\n"
      "}\n";
  MlirOperation module = session_parse_trusted(fixture->session, text);
  uint64_t fingerprint = function_fingerprint(module, (MlirOperation){NULL});
  assert_true(mlirOperationVerify(module));
  assert_int_equal(function_fingerprint(module, (MlirOperation){NULL}), fingerprint);
  mlirOperationDestroy(module);
}

// Hands `inputs` over as the corpus of the plan's first target, and returns those that are kept.
static GPtrArray *take_up(const Fixture *fixture, Memos *memos, GPtrArray *inputs,
                          bool is_starving) {
  g_autoptr(GArray) assignments = g_array_new(false, false, sizeof(Assignment));
  g_array_append_vals(assignments,
                      &(Assignment){plan_target(fixture->plan, 0), inputs, is_starving, 1}, 1);
  WorkerOptions options = fixture->options;
  options.memos = memos;
  Shift shift = {assignments};
  board_reset(fixture->board);
  Worker *worker = worker_new(&options, &shift, fixture->board, NULL);
  uint8_t bytes[sizeof(Input)];
  for (unsigned i = 0; i < inputs->len; i++)
    worker_run(worker, bytes, worker_mutate(worker, bytes, 0, sizeof bytes, 1));
  worker_free(worker);
  GPtrArray *kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  BOARD_FOR_EACH(entry, fixture->board) {
    if (entry->kind == ENTRY_INPUT)
      g_ptr_array_add(kept, g_bytes_new(entry_payload(entry), entry->payload_size));
  }
  return kept;
}

static void memos_keep_the_inputs_that_runs_would(void **state) {
  const Fixture *fixture = *state;
  g_autoptr(GPtrArray) drawn = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (unsigned i = 0; i < 200; i++) {
    Input input = {0};
    input_draw(&input, fixture->plan, plan_target(fixture->plan, 0), fixture->random);
    g_ptr_array_add(drawn, g_bytes_new(&input, sizeof input));
  }
  Memos *memos = memos_new();
  g_autoptr(GPtrArray) corpus = take_up(fixture, memos, drawn, true);
  for (int is_starving = 0; is_starving < 2; is_starving++) {
    g_autoptr(GPtrArray) run = take_up(fixture, NULL, corpus, is_starving);
    assert_int_equal(fixture->board->counts[COUNT_CASES], corpus->len);
    g_autoptr(GPtrArray) recalled = take_up(fixture, memos, corpus, is_starving);
    assert_true(fixture->board->counts[COUNT_CASES] < corpus->len / 4);
    assert_true(run->len > 0 && (is_starving || run->len < corpus->len));
    assert_int_equal(recalled->len, run->len);
    for (unsigned i = 0; i < run->len; i++)
      assert_true(g_bytes_equal(recalled->pdata[i], run->pdata[i]));
  }
  memos_free(memos);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_log_says_which_bytes_matter),
      cmocka_unit_test(a_case_counts_once_in_all_shifts),
      cmocka_unit_test(an_invalid_program_that_was_trusted_is_not_blamed_on_a_pattern),
      cmocka_unit_test(a_trusted_program_is_as_if_it_had_been_verified),
      cmocka_unit_test(memos_keep_the_inputs_that_runs_would),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
