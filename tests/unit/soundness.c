// Nothing that the interpreter can tell apart is ever proved. Generated programs are rewritten by
// MLIR and then mutated, and each mutant that concrete runs refute goes to the symbolic half of the
// checker alone. Usage: test-soundness [MUTANTS [SEED]]
#include <stdio.h>

#include <mlir-c/Pass.h>

#include "core/ir.h"
#include "core/isolate.h"
#include "corpus/generator.h"
#include "corpus/mutator.h"
#include "tests/support/testing.h"
#include "verify/checker.h"

enum {
  PROGRAM_MILLISECONDS = 120000,
  MUTANTS_OF_A_PROGRAM = 12,
  SOLVER_MILLISECONDS = 400,
  PROGRAMS_OF_A_SESSION = 500,
  MOST_CRASHES = 20
};

typedef struct {
  uint64_t wanted, seed;
  uint64_t mutants, distinct, refuted, wrong, crashes;
  bool is_in_mlir;
} Audit;

static MlirOperation parse_or_null(Audit *audit, Session *session, const Program *program) {
  audit->is_in_mlir = true;
  MlirOperation module =
      session_parse(session, program->text, program->length, "mutant.mlir", NULL);
  audit->is_in_mlir = false;
  return module;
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

// The first of these passes that changes the program, starting from one that the seed picks.
static char *rewrite(Audit *audit, Session *session, const char *text) {
  static const char *const passes[] = {"canonicalize",
                                       "linalg-generalize-named-ops",
                                       "fold-tensor-subset-ops",
                                       "linalg-fuse-elementwise-ops",
                                       "fold-memref-alias-ops",
                                       "expand-strided-metadata",
                                       "lower-affine",
                                       "arith-expand",
                                       "func.func(lower-vector-multi-reduction)",
                                       "func.func(lower-vector-mask)",
                                       "linalg-fold-unit-extent-dims",
                                       "convert-vector-to-scf{full-unroll}",
                                       "loop-invariant-code-motion",
                                       "affine-expand-index-ops"};
  g_autofree char *unchanged = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(passes); i++) {
    MlirOperation module = testing_parse(session, text);
    unchanged = unchanged ? unchanged : ir_op_text(module);
    MlirPassManager manager = mlirPassManagerCreate(session_context(session));
    g_autoptr(GString) complaint = g_string_new(NULL);
    mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                 ir_string(passes[(audit->seed + i) % G_N_ELEMENTS(passes)]),
                                 ir_append, complaint);
    assert_string_equal(complaint->str, "");
    audit->is_in_mlir = true;
    g_autofree char *rewritten = mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module))
                                     ? ir_op_text(module)
                                     : NULL;
    audit->is_in_mlir = false;
    session_drop_diagnostics(session);
    mlirPassManagerDestroy(manager);
    mlirOperationDestroy(module);
    if (rewritten && strcmp(rewritten, unchanged) != 0)
      return g_steal_pointer(&rewritten);
  }
  return g_steal_pointer(&unchanged);
}

static void audit_program(Audit *audit, Session *session, Checker *checker,
                          const Program *program) {
  g_autoptr(Mutator) first = mutator_new(), mutator = mutator_new();
  if (!mutator_add_text(first, session, program->text) || mutator_seed_count(first) != 1)
    return;
  Choices none = choices_from_bytes(NULL, 0);
  const char *source = mutator_write(first, &none, 0)->text;
  g_autofree char *rewritten = rewrite(audit, session, source);
  if (!mutator_add_text(mutator, session, rewritten) || mutator_seed_count(mutator) != 1)
    return;
  none = choices_from_bytes(NULL, 0);
  g_autofree char *original = g_strdup(mutator_write(mutator, &none, 0)->text);
  MlirOperation module = testing_parse(session, source);
  for (unsigned i = 0; i < MUTANTS_OF_A_PROGRAM; i++) {
    Choices choices = choices_from_seed(audit->seed * MUTANTS_OF_A_PROGRAM + i);
    const Program *mutated = mutator_write(mutator, &choices, 0);
    MlirOperation mutant = strcmp(mutated->text, original) != 0
                               ? parse_or_null(audit, session, mutated)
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

static void audit_programs(Channel *channel, void *start) {
  Audit *audit = channel_note(channel);
  *audit = *(Audit *)start;
  g_autoptr(Generator) generator = generator_new();
  g_autoptr(Checker) checker = checker_new(&(CheckerOptions){.keeps_solver = true});
  g_autoptr(Session) session = session_new();
  for (unsigned i = 0; i < PROGRAMS_OF_A_SESSION && audit->mutants < audit->wanted; i++) {
    Choices choices = choices_from_seed(++audit->seed);
    channel_restart_clock(channel, PROGRAM_MILLISECONDS);
    audit_program(audit, session, checker,
                  generator_write(generator, &choices, (Focus){0}, scope_for_fuzzing()));
    fflush(stdout);
  }
}

static void no_mutant_is_wrongly_proved(void **state) {
  Audit *audit = *state;
  session_register_passes();
  while (audit->mutants < audit->wanted) {
    g_auto(Isolated) child = isolate_run(
        audit_programs, audit,
        (IsolateLimits){PROGRAM_MILLISECONDS, .counts_cpu_time = true, .megabytes = 1536});
    memcpy(audit, child.note, sizeof *audit);
    // MLIR crashes on some programs; nothing of ours may.
    if (child.end != ISOLATE_RETURNED && !audit->is_in_mlir) {
      printf("the program of seed %lu crashed the checker, or ran out of time\n", audit->seed);
      assert_true(++audit->crashes < MOST_CRASHES);
    }
    fflush(stdout);
    audit->is_in_mlir = false;
  }
  printf("%lu mutants, %lu told apart by the interpreter, %lu of those refuted by Z3, %lu wrongly "
         "proved\n",
         audit->mutants, audit->distinct, audit->refuted, audit->wrong);
  assert_int_equal(audit->wrong, 0);
  assert_int_equal(audit->crashes, 0);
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
