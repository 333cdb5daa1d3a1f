#include "results/triage.h"

#include "core/ir.h"
#include "corpus/reduce.h"
#include "results/json.h"
#include "results/repeat.h"
#include "results/runner/agreement.h"
#include "results/runner/runner.h"

enum {
  REFINE_MILLISECONDS = 5000,
  FIRST_SOLVER_MILLISECONDS = 3000,    // to see the fault again at all
  CANDIDATE_SOLVER_MILLISECONDS = 200, // for each smaller program
  CANDIDATE_HANG_MILLISECONDS = 500,
  CANDIDATE_MILLISECONDS = 3000,
  CANDIDATE_MEGABYTES = 128, // some send MLIR off to fill all the memory that there is
  SMALL_ENOUGH_OPS = 3,      // a result with more is worth a second search, with the solver
};

static json_t *find_evidence(const Repeater *repeater, GPtrArray *results) {
  const RewriteResult *result = repeater_find(repeater, results);
  json_t *evidence = NULL;
  if (result) {
    g_auto(Counterexample) example =
        counterexample_from_result(result, "", rewriter_recipe(repeater->rewriter));
    evidence = counterexample_to_json(&example);
  }
  g_clear_pointer(&results, g_ptr_array_unref);
  return evidence;
}

// The reducer cannot see the time of a tool that is held, so that has a limit of its own.
static json_t *shows_fault(MlirOperation module, const json_t *known, void *data) {
  const Repeater *repeater = data;
  if (rewriter_held_milliseconds(repeater->rewriter) > repeater->held_milliseconds)
    return NULL;
  return find_evidence(repeater,
                       repeater_run(repeater, module, field_value(known, "witness"), NULL));
}

static bool try_text(const Repeater *repeater, Reduced *best, const char *text) {
  const json_t *witness =
      best->evidence ? field_value(best->evidence, "witness") : repeater->sought->witness;
  json_t *evidence = find_evidence(repeater, repeater_run_text(repeater, text, witness, NULL));
  if (evidence) {
    Reduced better = {g_strdup(text), evidence};
    reduced_clear(best);
    *best = better;
  }
  return evidence != NULL;
}

// A fault that needs no shuffling and no vetoes is one that stock tools can show.
static void simplify_recipe(const Repeater *repeater, Reduced *best) {
  const Recipe *recipe = rewriter_recipe(repeater->rewriter);
  uint64_t order = recipe->order_seed, veto = recipe->veto_seed;
  const uint64_t trials[][2] = {{0, 0}, {order, 0}, {0, veto}, {order, veto}};
  for (size_t index = 0; index < G_N_ELEMENTS(trials); index++) {
    rewriter_set_seeds(repeater->rewriter, trials[index][0], trials[index][1]);
    if ((trials[index][0] == order && trials[index][1] == veto) ||
        try_text(repeater, best, best->text))
      return;
  }
}

// The steps that led up to the faulty one need not be part of the case.
static void skip_earlier_steps(const Repeater *repeater, Reduced *best) {
  const char *before = field_text(best->evidence, "before");
  g_autofree char *text =
      before ? program_with_function(repeater->session, best->text, before) : NULL;
  if (text)
    try_text(repeater, best, text);
}

static GPtrArray *essential_ops(Session *session, const char *text) {
  MlirOperation module = session_parse(session, text, strlen(text), "reduced.mlir", NULL);
  if (!module.ptr)
    return g_ptr_array_new();
  GPtrArray *names = reduce_essential_ops(module);
  mlirOperationDestroy(module);
  return names;
}

// After these faults MLIR may die before the run returns.
static bool kills_process(FaultKind kind) {
  return (kind >= FAULT_CRASH && kind <= FAULT_DANGLING_HANDLE) || kind == FAULT_NO_CONVERGENCE;
}

static void search(const Repeater *repeater, Reduced *best, unsigned milliseconds) {
  Repeater candidates = *repeater;
  candidates.in_process = !kills_process(repeater->sought->kind);
  candidates.solver_milliseconds =
      MIN(repeater->solver_milliseconds, CANDIDATE_SOLVER_MILLISECONDS);
  bool needs_solver = candidates.solver_milliseconds && repeater->sought->kind != FAULT_CRASH;
  unsigned megabytes = needs_solver ? 0 : CANDIDATE_MEGABYTES + strlen(best->text) / 1024;
  reduce_program(
      repeater->session, best,
      &(ReduceOptions){shows_fault, &candidates, CANDIDATE_MILLISECONDS, milliseconds, megabytes});
}

void triage_measure(Counterexample *example, Session *session) {
  g_autoptr(GPtrArray) names = essential_ops(session, example->program);
  example->op_count = names->len;
  g_ptr_array_add(names, NULL);
  example->form = example->op_count ? g_strjoinv(" ", (char **)names->pdata) : g_strdup("no ops");
}

static void adopt(Counterexample *example, Session *session, const Reduced *best) {
  counterexample_clear(example);
  *example = counterexample_from_json(best->evidence);
  g_free(example->program);
  example->program = g_strdup(best->text);
  triage_measure(example, session);
}

void triage_reduce(Counterexample *example, Session *session, Catalogue *catalogue,
                   const InputHints *hints, unsigned milliseconds) {
  g_auto(Repeater) repeater = {0};
  g_auto(Reduced) best = {0};
  if (!repeater_start(&repeater, session, catalogue, example->recipe, example, NULL))
    return;
  repeater.hints = hints;
  repeater.hang_milliseconds = CANDIDATE_HANG_MILLISECONDS;
  repeater.is_hasty = example->kind == FAULT_NO_CONVERGENCE;
  if (!try_text(&repeater, &best, example->program)) {
    repeater.solver_milliseconds = FIRST_SOLVER_MILLISECONDS;
    repeater.hang_milliseconds = 0; // a crash for want of memory takes its time
    if (!try_text(&repeater, &best, example->program))
      return;
  }
  skip_earlier_steps(&repeater, &best);
  simplify_recipe(&repeater, &best);
  repeater.held_milliseconds = milliseconds;
  rewriter_hold_tool(repeater.rewriter);
  search(&repeater, &best, milliseconds);
  g_autoptr(GPtrArray) names = essential_ops(session, best.text);
  if (!repeater.solver_milliseconds && example->witness && names->len > SMALL_ENOUGH_OPS) {
    repeater.solver_milliseconds = CANDIDATE_SOLVER_MILLISECONDS;
    search(&repeater, &best, milliseconds / 4);
  }
  rewriter_release_tool(repeater.rewriter);
  simplify_recipe(&repeater, &best);
  // The result must hold as `replay` will run it. Candidates share a process, which one may have
  // damaged, and under their low limits a fault may have shrunk into something merely dear.
  repeater.hang_milliseconds = example->kind == FAULT_HANG ? REPEAT_HANG_MILLISECONDS : 0;
  repeater.is_hasty = false;
  if (try_text(&repeater, &best, best.text))
    adopt(example, session, &best);
}

static char *describe_failure(const json_t *run, const char *side) {
  return g_strdup_printf("the program %s the rewrite failed in %s: %s", side,
                         field_text(run, "stage"), field_text(run, "reason"));
}

// The first program must give what the interpreter said, and the second something else.
static RunnerResult judge_runs(const json_t *witness, const json_t *runs, char **message) {
  const json_t *expected = field_value(witness, "before");
  const json_t *before = field_value(json_array_get(runs, 0), "values");
  const json_t *after = field_value(json_array_get(runs, 1), "values");
  if (!before || !after) {
    *message = describe_failure(json_array_get(runs, before != NULL), before ? "after" : "before");
    return RUNNER_NOT_RUNNABLE;
  }
  g_autofree char *surprise = agreement_check(expected, before, true);
  g_autofree char *difference = agreement_check(expected, after, false);
  if (surprise)
    *message = g_strdup_printf("already before the rewrite, %s", surprise);
  else if (!difference || json_equal(before, after))
    *message = g_strdup("both programs gave the same");
  else
    *message = g_strdup_printf("after the rewrite, %s", difference);
  return !surprise && difference && !json_equal(before, after) ? RUNNER_CONFIRMED
                                                               : RUNNER_NOT_CONFIRMED;
}

// A run shows nothing about poison or undefined behaviour, so only wrong results are tried.
void triage_confirm(Counterexample *example, Session *session) {
  if (example->kind > FAULT_WRONG_CALL || !example->witness || !example->before || !example->after)
    return;
  g_autofree char *before = program_with_function(session, example->program, example->before);
  g_autofree char *after = program_with_function(session, example->program, example->after);
  RunnerCase cases[] = {{before, example->witness}, {after, example->witness}};
  json_auto_t *runs = runner_run(session, cases, G_N_ELEMENTS(cases));
  g_clear_pointer(&example->runner_message, g_free);
  example->tried_on_runner = true;
  example->runner = judge_runs(example->witness, runs, &example->runner_message);
}

void triage_refine(Counterexample *example, Session *session, Catalogue *catalogue,
                   const InputHints *hints) {
  triage_reduce(example, session, catalogue, hints, REFINE_MILLISECONDS);
  triage_confirm(example, session);
}
