// The generator's programs verify, hold their root, and follow from their choices alone.
#include "tests/support/testing.h"

#include "core/ir.h"
#include "corpus/generator.h"
#include "corpus/mutation/seed.h"
#include "semantics/op_table.h"
#include "tests/support/mlir_22.h"
#include "verify/evaluation.h"

typedef struct {
  Session *session;
  Generator *generator;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = g_new(Fixture, 1);
  *fixture = (Fixture){session_new(), generator_new()};
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  session_free(fixture->session);
  generator_free(fixture->generator);
  g_free(fixture);
  return 0;
}

typedef struct {
  const char *name;
  bool found;
} Search;

static MlirWalkResult look_for_op(MlirOperation op, void *context) {
  Search *search = context;
  search->found |= ir_is(op, search->name);
  return MlirWalkResultAdvance;
}

typedef struct {
  unsigned programs, valid, with_op;
} Tally;

static void tally_program(Fixture *fixture, const Program *program, const char *op, Tally *tally) {
  MlirOperation module =
      session_parse(fixture->session, program->text, program->length, "generated", NULL);
  tally->programs++;
  if (!module.ptr)
    return;
  Search search = {op};
  mlirOperationWalk(module, look_for_op, &search, MlirWalkPreOrder);
  tally->valid++;
  tally->with_op += search.found;
  mlirOperationDestroy(module);
}

static void programs_verify_and_hold_their_root(void **state) {
  require_mlir_22();
  Fixture *fixture = *state;
  Choices choices = choices_from_seed(1);
  for (unsigned i = 0; i < generator_op_count(fixture->generator); i++) {
    Focus focus = {generator_op_name(fixture->generator, i)};
    Tally tally = {0};
    while (tally.programs < 60)
      tally_program(fixture,
                    generator_write(fixture->generator, &choices, focus, scope_for_fuzzing()),
                    focus.root, &tally);
    if (tally.valid < 60 || tally.with_op < 50)
      fail_msg("%s: %u of 60 verify, %u hold it", focus.root, tally.valid, tally.with_op);
  }
}

// A campaign copies records, so that ops repeat and build on one another's details.
static void draw_repetitive_bytes(GRand *random, uint8_t *bytes) {
  for (size_t i = 0; i < CHOICES_USEFUL_SIZE; i++)
    bytes[i] = g_rand_int(random);
  for (size_t record = 1; record < CHOICES_USEFUL_SIZE / CHOICES_RECORD_SIZE; record++)
    if (g_rand_boolean(random))
      memcpy(bytes + record * CHOICES_RECORD_SIZE,
             bytes + g_rand_int(random) % record * CHOICES_RECORD_SIZE, CHOICES_RECORD_SIZE);
}

// These ops derive sizes, layouts or operands from one another, in ways that seldom go wrong.
static void chains_of_related_ops_verify(void **state) {
  require_mlir_22();
  static const Focus chains[] = {{"affine.delinearize_index", "affine.linearize_index"},
                                 {"memref.subview", "memref.subview"},
                                 {"linalg.generic", "linalg.generic"},
                                 {"scf.while", "scf.for"},
                                 {"affine.store", "affine.load"},
                                 {"vector.maskedstore", "vector.type_cast"}};
  Fixture *fixture = *state;
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  uint8_t bytes[CHOICES_USEFUL_SIZE];
  for (unsigned run = 0; run < 12000; run++) {
    draw_repetitive_bytes(random, bytes);
    Choices choices = choices_from_bytes(bytes, sizeof bytes);
    Focus focus = chains[run % G_N_ELEMENTS(chains)];
    const Program *program =
        generator_write(fixture->generator, &choices, focus, scope_for_fuzzing());
    Tally tally = {0};
    tally_program(fixture, program, focus.root, &tally);
    if (!tally.valid)
      fail_msg("this does not verify:\n%s", program->text);
  }
}

static void a_choice_may_have_any_number_of_options(void **state) {
  (void)state;
  static const uint8_t bytes[] = {0xFE, 0xFF};
  Choices choices = choices_from_bytes(bytes, sizeof bytes);
  assert_int_equal(choices_pick(&choices, 1 << 20), 0xFFFE);
}

static MlirWalkResult collect_name(MlirOperation op, void *names) {
  g_hash_table_add(names, (void *)ir_name(op));
  return MlirWalkResultAdvance;
}

static void every_op_with_semantics_is_written(void **state) {
  require_mlir_22();
  Fixture *fixture = *state;
  Choices choices = choices_from_seed(4);
  g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < 5 * generator_op_count(fixture->generator); i++) {
    Focus focus = {generator_op_name(fixture->generator, i / 5)};
    const Program *program =
        generator_write(fixture->generator, &choices, focus, scope_for_fuzzing());
    MlirOperation module =
        session_parse(fixture->session, program->text, program->length, "generated", NULL);
    if (module.ptr) {
      mlirOperationWalk(module, collect_name, written, MlirWalkPreOrder);
      mlirOperationDestroy(module);
    }
  }
  g_autoptr(OpTable) table = op_table_new();
  g_autoptr(GString) missing = g_string_new(NULL);
  for (unsigned i = 0; i < op_table_count(table); i++)
    if (!g_hash_table_contains(written, op_table_name(table, i)))
      g_string_append_printf(missing, "%s ", op_table_name(table, i));
  assert_string_equal(missing->str, "");
}

static void programs_are_defined_on_their_hints(void **state) {
  require_mlir_22();
  Fixture *fixture = *state;
  g_autoptr(Evaluator) evaluator = evaluator_new();
  Choices choices = choices_from_seed(5);
  unsigned runs = 2000, defined = 0;
  for (unsigned run = 0; run < runs; run++) {
    const Program *program =
        generator_write(fixture->generator, &choices, (Focus){0}, scope_for_fuzzing());
    MlirOperation module =
        session_parse(fixture->session, program->text, program->length, "generated", NULL);
    if (!module.ptr)
      continue;
    EvaluationRequest request = {{seed_function(module), module}, run, .hints = &program->hints};
    g_auto(Evaluation) evaluation = evaluator_run(evaluator, &request);
    defined += evaluation.end == EVALUATION_FINISHED;
    mlirOperationDestroy(module);
  }
  assert_in_range(defined, runs * 95 / 100, runs);
}

static void no_bytes_give_the_root_in_a_valid_program(void **state) {
  require_mlir_22();
  Fixture *fixture = *state;
  for (unsigned i = 0; i < generator_op_count(fixture->generator); i++) {
    Focus focus = {generator_op_name(fixture->generator, i)};
    Choices choices = choices_from_bytes(NULL, 0);
    Tally tally = {0};
    tally_program(fixture,
                  generator_write(fixture->generator, &choices, focus, scope_for_fuzzing()),
                  focus.root, &tally);
    if (!tally.with_op)
      fail_msg("the plainest program for %s lacks it or does not verify", focus.root);
  }
}

static void only_the_used_bytes_decide_the_program(void **state) {
  Fixture *fixture = *state;
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  uint8_t bytes[CHOICES_USEFUL_SIZE];
  for (int run = 0; run < 2000; run++) {
    // Runs of 0 and 255 reach the ends of every menu.
    for (size_t i = 0; i < sizeof bytes; i++)
      bytes[i] =
          g_rand_int(random) % 8 < (unsigned)run % 8 ? 255U * (run / 8 % 2) : g_rand_int(random);
    Choices all = choices_from_bytes(bytes, sizeof bytes);
    g_autofree char *first =
        g_strdup(generator_write(fixture->generator, &all, (Focus){0}, scope_for_fuzzing())->text);
    Choices used = choices_from_bytes(bytes, choices_bytes_used(&all));
    assert_string_equal(
        first, generator_write(fixture->generator, &used, (Focus){0}, scope_for_fuzzing())->text);
  }
}

static void a_partner_stands_next_to_the_root(void **state) {
  Fixture *fixture = *state;
  Choices choices = choices_from_seed(3);
  Focus focus = {"linalg.pack", "tensor.pad"};
  Tally tally = {0};
  while (tally.programs < 100)
    tally_program(fixture,
                  generator_write(fixture->generator, &choices, focus, scope_for_fuzzing()),
                  focus.partner, &tally);
  assert_true(tally.with_op >= 90);
}

// Faults hide in the second result, the odd element and the op that undoes its neighbour.
static void rarer_forms_are_written(void **state) {
  require_mlir_22();
  static const char *const forms[][2] = {
      {"scf.forall", "shared_outs\\([^)]*,"},
      {"scf.parallel", "scf.reduce\\(%\\w+, "},
      {"linalg.reduce", ", %\\w+ = linalg.reduce"},
      {"linalg.map", "linalg.map outs"},
      {"memref.alloc", "(%\\w+) = memref.alloc\\((?s:.*)memref.dealloc \\1 "},
      {"memref.copy", "(%\\w+) = memref.subview.*\\nmemref.copy \\1,"},
      {"arith.constant", "dense<\\[1, 1, 0, 0\\]> : vector<4xi"},
      {"scf.for", "iter_args\\((%\\w+)(?s:.*)extract_slice \\1\\[(?s:.*) into \\1\\["}};
  Fixture *fixture = *state;
  Choices choices = choices_from_seed(7);
  for (unsigned i = 0; i < G_N_ELEMENTS(forms); i++) {
    g_autoptr(GRegex) form = g_regex_new(forms[i][1], G_REGEX_RAW, 0, NULL);
    const Program *program;
    unsigned runs = 0;
    do
      program =
          generator_write(fixture->generator, &choices, (Focus){forms[i][0]}, scope_for_fuzzing());
    while (!g_regex_match(form, program->text, 0, NULL) && ++runs < 100000);
    Tally tally = {0};
    tally_program(fixture, program, forms[i][0], &tally);
    if (runs == 100000 || !tally.valid)
      fail_msg("no valid program matches %s", forms[i][1]);
  }
}

static void a_walk_visits_each_sequence_once(void **state) {
  (void)state;
  // Three choices of three options: 1 plain sequence, 6 with one departure, 12 with two, 8 with
  // all.
  static const unsigned expected[] = {1, 7, 19, 27};
  static ChoiceWalk walk;
  for (unsigned departures = 0; departures < G_N_ELEMENTS(expected); departures++) {
    Choices choices = choices_from_walk(&walk, departures);
    unsigned seen = 0, count = 0;
    do {
      unsigned code = 0;
      for (int i = 0; i < 3; i++)
        code = 3 * code + choices_pick(&choices, 3);
      seen |= 1U << code;
      count++;
    } while (choices_advance(&choices));
    assert_int_equal(count, expected[departures]);
    assert_int_equal(__builtin_popcount(seen), count);
  }
}

static void the_first_rung_is_small_and_verifies(void **state) {
  Fixture *fixture = *state;
  static ChoiceWalk walk;
  static const char *const roots[] = {"arith.addi", "linalg.pack", "vector.transfer_read"};
  for (unsigned i = 0; i < G_N_ELEMENTS(roots); i++) {
    Choices choices = choices_from_walk(&walk, scope_rung(0)->departures);
    Tally tally = {0};
    do
      tally_program(fixture,
                    generator_write(fixture->generator, &choices, (Focus){roots[i]}, scope_rung(0)),
                    roots[i], &tally);
    while (choices_advance(&choices));
    assert_in_range(tally.programs, 50, 5000);
    assert_true(tally.with_op >= 0.95 * tally.programs);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(programs_verify_and_hold_their_root),
      cmocka_unit_test(chains_of_related_ops_verify),
      cmocka_unit_test(a_choice_may_have_any_number_of_options),
      cmocka_unit_test(every_op_with_semantics_is_written),
      cmocka_unit_test(programs_are_defined_on_their_hints),
      cmocka_unit_test(no_bytes_give_the_root_in_a_valid_program),
      cmocka_unit_test(only_the_used_bytes_decide_the_program),
      cmocka_unit_test(a_partner_stands_next_to_the_root),
      cmocka_unit_test(rarer_forms_are_written),
      cmocka_unit_test(a_walk_visits_each_sequence_once),
      cmocka_unit_test(the_first_rung_is_small_and_verifies),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
