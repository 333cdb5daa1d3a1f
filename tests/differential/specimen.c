#include "tests/differential/differential.h"

#include "core/functions.h"
#include "core/ir.h"
#include "corpus/reduce.h"
#include "results/json.h"
#include "results/runner/agreement.h"
#include "results/runner/runner.h"
#include "verify/evaluation.h"
#include "verify/outcome.h"

enum {
  INPUT_STYLES = 5,
  WORK_LIMIT = 2000000,
  REDUCTION_SEEDS = 3,
  REDUCTION_MILLISECONDS = 20000
};

static MlirWalkResult note_op(MlirOperation op, void *names) {
  g_ptr_array_add(names, (void *)ir_name(op));
  return MlirWalkResultAdvance;
}

static bool has_defined_element(const json_t *outputs) {
  for (size_t index = 0; index < json_array_size(outputs); index++) {
    const json_t *values = field_value(json_array_get(outputs, index), "values");
    for (size_t position = 0; position < json_array_size(values); position++)
      if (strcmp(json_string_value(json_array_get(values, position)), "poison") != 0)
        return true;
  }
  return false;
}

// There must be one right answer, and a lowering must be free to compute it naively.
static bool is_comparable(const Evaluation *evaluation) {
  return evaluation->end == EVALUATION_FINISHED && !evaluation->is_arbitrary &&
         !evaluation->is_strained && !evaluation->makes_calls &&
         has_defined_element(evaluation->outputs);
}

// A witness does not list the cells around a memref argument. A reinterpret_cast of a strided one
// can reach them, and so can printing a view whose shift nothing has checked.
static bool may_read_unlisted_memory(const char *program) {
  return g_regex_match_simple(
      "func\\.func .*strided<(?s).*memref\\.reinterpret_cast|return .*%view", program, 0, 0);
}

Specimen specimen_prepare(MlirOperation module, const InputHints *hints, uint64_t seed) {
  Specimen specimen = {ir_op_text(module), .ops = g_ptr_array_new()};
  mlirOperationWalk(module, note_op, specimen.ops, MlirWalkPreOrder);
  g_autoptr(GArray) functions = functions_collect(module);
  if (functions->len == 0 || may_read_unlisted_memory(specimen.program))
    return specimen;
  g_autoptr(Evaluator) evaluator = evaluator_new();
  // The styles of input take turns to go first, and the plainest comes last.
  for (unsigned round = 0; !specimen.witness && round <= INPUT_STYLES; round++) {
    EvaluationRequest request = {{g_array_index(functions, NamedFunction, 0).op, module},
                                 seed,
                                 round < INPUT_STYLES ? (seed + round) % INPUT_STYLES : 0,
                                 hints,
                                 .work_limit = WORK_LIMIT};
    g_auto(Evaluation) evaluation = evaluator_run(evaluator, &request);
    if (!is_comparable(&evaluation))
      continue;
    specimen.witness = json_pack("{s:O, s:O, s:i}", "arguments", evaluation.arguments, "before",
                                 evaluation.outputs, "vscale", (int)evaluation.vscale);
    specimen.is_inexact = evaluation.is_approximate;
    specimen.result = SPECIMEN_AGREES;
  }
  return specimen;
}

void specimen_clear(Specimen *specimen) {
  g_free(specimen->program);
  g_free(specimen->reason);
  json_decref(specimen->witness);
  g_clear_pointer(&specimen->ops, g_ptr_array_unref);
}

// A defined program that dies when it is run is a disagreement too.
static void judge(Specimen *specimen, const json_t *run) {
  const json_t *values = field_value(run, "values");
  if (values) {
    specimen->reason =
        agreement_check(field_value(specimen->witness, "before"), values, specimen->is_inexact);
    specimen->result = specimen->reason ? SPECIMEN_DISAGREES : SPECIMEN_AGREES;
  } else {
    specimen->reason =
        g_strdup_printf("%s: %s", field_text(run, "stage"), field_text(run, "reason"));
    specimen->result =
        g_str_has_prefix(specimen->reason, "running") ? SPECIMEN_DISAGREES : SPECIMEN_NOT_RUNNABLE;
  }
}

void specimens_run(Session *session, Specimen *specimens, size_t count) {
  g_autofree RunnerCase *cases = g_new(RunnerCase, count);
  size_t ready = 0;
  for (const Specimen *specimen = specimens; specimen < specimens + count; specimen++)
    if (specimen->result != SPECIMEN_SKIPPED)
      cases[ready++] = (RunnerCase){specimen->program, specimen->witness};
  json_auto_t *runs = runner_run(session, cases, ready);
  ready = 0;
  for (Specimen *specimen = specimens; specimen < specimens + count; specimen++)
    if (specimen->result != SPECIMEN_SKIPPED)
      judge(specimen, json_array_get(runs, ready++));
}

char *specimen_describe(const Specimen *specimen) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "// On the runner, %s\n", specimen->reason);
  witness_append_text(text, specimen->witness, "// ");
  return g_string_free(g_string_append(text, specimen->program), false);
}

static json_t *still_disagrees(MlirOperation module, const json_t *known, void *session) {
  (void)known;
  Specimen specimens[REDUCTION_SEEDS];
  for (int seed = 0; seed < REDUCTION_SEEDS; seed++)
    specimens[seed] = specimen_prepare(module, NULL, seed);
  specimens_run(session, specimens, REDUCTION_SEEDS);
  g_autofree char *description = NULL;
  for (Specimen *specimen = specimens; specimen < specimens + REDUCTION_SEEDS;
       specimen_clear(specimen++))
    if (!description && specimen->result == SPECIMEN_DISAGREES)
      description = specimen_describe(specimen);
  return description ? json_string(description) : NULL;
}

char *specimen_reduce(Session *session, const Specimen *specimen) {
  g_autofree char *description = specimen_describe(specimen);
  g_auto(Reduced) program = {g_strdup(specimen->program), json_string(description)};
  reduce_program(
      session, &program,
      &(ReduceOptions){still_disagrees, session, REDUCTION_MILLISECONDS, REDUCTION_MILLISECONDS});
  return g_strdup(json_string_value(program.evidence));
}
