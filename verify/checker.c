// The ladder: equal terms, the interpreter, and then the solver.
#include "verify/checker.h"

#include "core/ir.h"
#include "semantics/op_table.h"
#include "verify/goal.h"
#include "verify/inquiry.h"
#include "verify/proof.h"
#include "verify/solver.h"
#include "verify/witness.h"

// Work is counted in terms made and evaluated, so that verdicts do not depend on the machine.
typedef struct {
  int64_t symbolic, replay, testing;
  unsigned attempts, loop_bound;
} Budget;

static const Budget budgets[] = {
    [EFFORT_TEST] = {8 * 1000, 40 * 1000, 2000, 24, 2},
    [EFFORT_PROVE] = {1000 * 1000, 20 * 1000 * 1000, 200 * 1000, 64, 4},
    [EFFORT_ONLY_CONCRETE] = {0, 400 * 1000, 30 * 1000, 48, 4},
    [EFFORT_ONLY_SYMBOLIC] = {2 * 1000 * 1000, 4 * 1000 * 1000, 0, 0, 4},
};

enum { CONCRETE_LOOP_BOUND = 16 };

struct Checker {
  CheckerOptions options;
  OpTable *ops;
  Terms *symbolic, *concrete;
  GArray *constants;
  Solver *solver;
};

Checker *checker_new(const CheckerOptions *options) {
  Checker *checker = g_new(Checker, 1);
  *checker = (Checker){*options,
                       op_table_new(),
                       terms_new(),
                       terms_new(),
                       g_array_new(false, false, sizeof(Bits)),
                       solver_new(options->dump_directory)};
  return checker;
}

void checker_free(Checker *checker) {
  op_table_free(checker->ops);
  terms_free(checker->symbolic);
  terms_free(checker->concrete);
  g_array_unref(checker->constants);
  solver_free(checker->solver);
  g_free(checker);
}

typedef struct {
  const Pair *pair;
  Goal goal;
} Equality;

static void build_goal(void *data) {
  Equality *equality = data;
  goal_build(&equality->goal, equality->pair, 0);
}

static bool has_equal_terms(const Inquiry *inquiry) {
  Equality equality = {&inquiry->pair};
  return inquiry->has_pair && !inquiry->pair.before->halted &&
         terms_attempt(inquiry->symbolic, build_goal, &equality) &&
         equality.goal.violation == inquiry->symbolic->no &&
         equality.goal.assumptions != inquiry->symbolic->no;
}

static Outcome refutation(Inquiry *inquiry) {
  Replayer *replayer = &inquiry->replayer;
  bool is_detailed = inquiry->comparison->wants_witness;
  if (is_detailed) {
    g_auto(World) shrunk = world_copy(&inquiry->counterexample);
    witness_shrink(replayer, &shrunk, inquiry->kind);
    Readings depends_on = witness_dependencies(replayer, &shrunk);
    if (!depends_on || inquiry->depends_on) {
      Outcome outcome = witness_outcome(replayer, &shrunk, true);
      outcome.depends_on = depends_on;
      return outcome;
    }
  }
  Outcome outcome = witness_outcome(replayer, &inquiry->counterexample, is_detailed);
  outcome.depends_on = inquiry->depends_on;
  return outcome;
}

static Outcome undecided(const Inquiry *inquiry) {
  unsigned count = inquiry->defined_inputs;
  if (count && !inquiry->is_unexplained)
    return (Outcome){VERDICT_TESTED, .message = g_strdup_printf(
                                         "no proof; the interpreter agreed on %u defined input%s",
                                         count, count == 1 ? "" : "s")};
  const char *reason = inquiry->replayer.failure[0] ? inquiry->replayer.failure : inquiry->failure;
  if (reason[0] && (inquiry->replayer.failure[0] || !inquiry->undefined))
    return (Outcome){VERDICT_UNSUPPORTED, .message = g_strdup(reason)};
  return (Outcome){VERDICT_UNSUPPORTED,
                   .message =
                       g_strconcat("no input was found on which the two sides can be compared",
                                   inquiry->undefined ? "; " : NULL, inquiry->undefined, NULL)};
}

static Outcome climb(Inquiry *inquiry, const Budget *budget) {
  const Comparison *comparison = inquiry->comparison;
  bool is_thorough =
      comparison->effort == EFFORT_PROVE || comparison->effort == EFFORT_ONLY_SYMBOLIC;
  RunOptions options = inquiry->options;
  options.summarises_loops = is_thorough;
  inquiry_run_symbolic(inquiry, &options, budget->symbolic);
  bool is_equal = has_equal_terms(inquiry);
  bool is_whole = is_equal && inquiry->pair.before->exceeded == inquiry->symbolic->no &&
                  inquiry->pair.after->exceeded == inquiry->symbolic->no;
  // Equal terms need an input only to show that the proof is not vacuous.
  if (is_whole && (!is_thorough || (!inquiry->pair.before->hazards &&
                                    inquiry->pair.before->facts == inquiry->pair.after->facts)))
    return inquiry_proof(inquiry, NULL);
  inquiry_test(inquiry, is_whole ? budget->attempts / 8 : budget->attempts,
               is_whole ? 0 : budget->testing);
  bool is_shown =
      is_whole ? inquiry->defined_inputs : is_equal && is_thorough && inquiry->screened_inputs;
  if (is_shown && !inquiry->is_refuted)
    return inquiry_proof(inquiry, NULL);
  Outcome outcome = {VERDICT_UNCHANGED};
  if (is_thorough && !inquiry_is_settled(inquiry))
    outcome = proof_search(inquiry, budget->symbolic);
  if (is_thorough && outcome.verdict == VERDICT_UNCHANGED && !inquiry->is_refuted &&
      inquiry->defined_inputs) {
    // With no proof to be had, the rest of the effort goes into inputs.
    inquiry_run_symbolic(inquiry, &inquiry->options, budget->symbolic / 8);
    inquiry_test(inquiry, 32 * budget->attempts, 8 * budget->testing);
  }
  if (inquiry->is_refuted) {
    outcome_clear(&outcome);
    return refutation(inquiry);
  }
  return outcome.verdict != VERDICT_UNCHANGED ? outcome : undecided(inquiry);
}

static MlirType signature_of(Subject subject) {
  return mlirTypeAttrGetValue(ir_attribute(subject.function, "function_type"));
}

Outcome checker_compare(Checker *checker, const Comparison *comparison) {
  if (!mlirTypeEqual(signature_of(comparison->before), signature_of(comparison->after)))
    return (Outcome){VERDICT_UNSUPPORTED, .message = g_strdup("the function's signature changes")};
  const Budget *budget = &budgets[comparison->effort];
  RunOptions options = {checker->ops, .loop_bound = budget->loop_bound,
                        .meaning = checker->options.meaning,
                        .meaning_data = checker->options.meaning_data};
  Inquiry inquiry = {comparison, options, checker->symbolic, .constants = checker->constants,
                     .solver = checker->solver};
  options.loop_bound = CONCRETE_LOOP_BOUND;
  inquiry.replayer =
      (Replayer){checker->concrete, options, comparison,
                 checker->options.index_width ? checker->options.index_width : 64, budget->replay};
  Outcome outcome = climb(&inquiry, budget);
  if (!checker->options.keeps_solver)
    solver_rest(checker->solver);
  outcome.defined_inputs = inquiry.defined_inputs;
  outcome.uncompared_handles = inquiry.uncompared_handles;
  world_clear(&inquiry.counterexample);
  g_free(inquiry.undefined);
  return outcome;
}
