// Nothing that the interpreter can tell apart is ever proved. Generated programs are mutated, and
// each mutant that concrete runs refute goes to the symbolic half of the checker alone.
// Usage: test-soundness [MUTANTS [SEED]]
#include <stdio.h>

#include "core/ir.h"
#include "corpus/generator.h"
#include "corpus/mutator.h"
#include "tests/support/testing.h"
#include "verify/checker.h"

enum { MUTANTS_OF_A_PROGRAM = 12, SOLVER_MILLISECONDS = 400, PROGRAMS_OF_A_SESSION = 500 };

typedef struct {
  uint64_t wanted, seed;
  uint64_t mutants, distinct, refuted, wrong;
} Audit;

static MlirOperation parse_or_null(Session *session, const Program *program) {
  return session_parse(session, program->text, program->length, "mutant.mlir", NULL);
}

static void compare_halves(Audit *audit, Checker *checker, Comparison comparison) {
  comparison.effort = EFFORT_ONLY_CONCRETE;
  g_auto(Outcome) concrete = checker_compare(checker, &comparison);
  audit->mutants += concrete.verdict != VERDICT_UNSUPPORTED;
  if (concrete.verdict != VERDICT_REFUTED)
    return;
  comparison.effort = EFFORT_ONLY_SYMBOLIC;
  comparison.solver_milliseconds = SOLVER_MILLISECONDS;
  g_auto(Outcome) symbolic = checker_compare(checker, &comparison);
  audit->distinct++;
  audit->refuted += symbolic.verdict == VERDICT_REFUTED;
  if (symbolic.verdict != VERDICT_PROVED && symbolic.verdict != VERDICT_VACUOUS)
    return;
  g_autofree char *before = ir_op_text(comparison.before.symbols);
  g_autofree char *after = ir_op_text(comparison.after.symbols);
  printf("%s, though %s:\n%s\n%s\n", verdict_name(symbolic.verdict), concrete.message, before,
         after);
  audit->wrong++;
}

static void audit_program(Audit *audit, Session *session, Checker *checker,
                          const Program *program) {
  g_autoptr(Mutator) mutator = mutator_new();
  if (!mutator_add_text(mutator, session, program->text) || mutator_seed_count(mutator) != 1)
    return;
  Choices none = choices_from_bytes(NULL, 0);
  g_autofree char *original = g_strdup(mutator_write(mutator, &none, 0)->text);
  MlirOperation module = testing_parse(session, original);
  for (unsigned i = 0; i < MUTANTS_OF_A_PROGRAM; i++) {
    Choices choices = choices_from_seed(audit->seed * MUTANTS_OF_A_PROGRAM + i);
    const Program *mutated = mutator_write(mutator, &choices, 0);
    MlirOperation mutant = strcmp(mutated->text, original) != 0 ? parse_or_null(session, mutated)
                                                                : (MlirOperation){NULL};
    if (!mutant.ptr)
      continue;
    Subject sides[] = {testing_subject(module), testing_subject(mutant)};
    compare_halves(
        audit, checker,
        (Comparison){sides[i % 2], sides[1 - i % 2], .seed = i, .hints = &program->hints});
    mlirOperationDestroy(mutant);
  }
  mlirOperationDestroy(module);
}

static void no_mutant_is_wrongly_proved(void **state) {
  Audit *audit = *state;
  g_autoptr(Generator) generator = generator_new();
  g_autoptr(Checker) checker = checker_new(&(CheckerOptions){0});
  while (audit->mutants < audit->wanted) {
    g_autoptr(Session) session = session_new();
    for (unsigned i = 0; i < PROGRAMS_OF_A_SESSION && audit->mutants < audit->wanted; i++) {
      Choices choices = choices_from_seed(++audit->seed);
      audit_program(audit, session, checker,
                    generator_write(generator, &choices, (Focus){0}, scope_for_fuzzing()));
    }
  }
  printf("%lu mutants, %lu told apart by the interpreter, %lu of those refuted by Z3, %lu wrongly "
         "proved\n",
         audit->mutants, audit->distinct, audit->refuted, audit->wrong);
  assert_int_equal(audit->wrong, 0);
  assert_true(audit->distinct * 5 > audit->mutants);
  assert_true(audit->refuted * 2 > audit->distinct);
}

int main(int count, char **arguments) {
  Audit audit = {count > 1 ? g_ascii_strtoull(arguments[1], NULL, 10) : 400,
                 count > 2 ? g_ascii_strtoull(arguments[2], NULL, 10) << 32 : 0};
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(no_mutant_is_wrongly_proved, &audit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
