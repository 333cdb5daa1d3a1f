#include "verify/evaluation.h"

#include "core/ir.h"
#include "semantics/op_table.h"
#include "verify/describe.h"
#include "verify/literal.h"
#include "verify/repair.h"

enum { USUAL_WORK_LIMIT = 1000 * 1000 * 1000, SYMBOLIC_WORK_LIMIT = 200 * 1000, LOOP_BOUND = 64 };

struct Evaluator {
  Terms *terms;
  OpTable *ops;
};

Evaluator *evaluator_new(void) {
  Evaluator *evaluator = g_new(Evaluator, 1);
  *evaluator = (Evaluator){terms_new(), op_table_new()};
  return evaluator;
}

void evaluator_free(Evaluator *evaluator) {
  terms_free(evaluator->terms);
  op_table_free(evaluator->ops);
  g_free(evaluator);
}

void evaluation_clear(Evaluation *evaluation) {
  g_free(evaluation->message);
  g_free(evaluation->printed);
  json_decref(evaluation->arguments);
  json_decref(evaluation->outputs);
  *evaluation = (Evaluation){0};
}

// With nothing to go by, looks for sizes and indices on which the function is defined.
static void choose_sizes(Terms *terms, RunOptions options, const EvaluationRequest *request,
                         World *world) {
  terms_reset(terms, SYMBOLIC_WORK_LIMIT);
  options.is_program = false;
  options.loop_bound = 2;
  Run *run = run_new(terms, &options, request->subject);
  if (run_execute(run))
    repair_world(run, world);
}

static void report_end(Evaluation *evaluation, const Run *run, bool has_ended) {
  const Hazard *first = NULL;
  for (const Hazard *hazard = run->hazards; hazard; hazard = hazard->earlier)
    first = hazard->condition == run->terms->yes ? hazard : first;
  if (first && (has_ended || run->options.keeps_going)) {
    evaluation->end = EVALUATION_UNDEFINED;
    evaluation->culprit = first->op;
    evaluation->message = g_strdup(first->reason);
  } else if (!has_ended || run->halted || run->exceeded != run->terms->no) {
    evaluation->end = EVALUATION_UNSUPPORTED;
    evaluation->culprit = run->op;
    evaluation->message =
        g_strdup(has_ended && !run->halted ? "a loop in a parallel body runs too long"
                                           : run->terms->failure);
  }
}

Evaluation evaluator_run(Evaluator *evaluator, const EvaluationRequest *request) {
  Terms *terms = evaluator->terms;
  Evaluation evaluation = {0};
  GString *printed = g_string_new(NULL);
  RunOptions options = {evaluator->ops,
                        .loop_bound = LOOP_BOUND,
                        .is_program = request->is_program,
                        .keeps_going = request->keeps_going,
                        .output = printed,
                        .meaning = request->meaning,
                        .meaning_data = request->meaning_data};
  g_auto(World) world = world_for_attempt(request->seed, request->attempt, request->hints);
  world.flags &= ~(unsigned)(WORLD_POISONS | WORLD_OVERLAPS);
  terms->index_width = request->index_width ? request->index_width : 64;
  if (!request->hints && !request->arguments &&
      mlirBlockGetNumArguments(ir_block(request->subject.function, 0)))
    choose_sizes(terms, options, request, &world);
  if (request->vscale)
    world_set(&world, &(InputType){(InputKey){{.role = ROLE_VSCALE}}.key}, 0, NULL,
              request->vscale);
  terms_enter_world(terms, &world, terms->index_width, INT64_MAX);
  if (request->arguments)
    evaluation.message =
        literals_read(run_new(terms, &options, request->subject), request->arguments, &world);
  if (evaluation.message) {
    evaluation.end = EVALUATION_BAD_ARGUMENT;
  } else {
    terms_enter_world(terms, &world, terms->index_width,
                      request->work_limit ? request->work_limit : USUAL_WORK_LIMIT);
    Run *run = run_new(terms, &options, request->subject);
    report_end(&evaluation, run, run_execute(run));
    terms->fuel = USUAL_WORK_LIMIT;
    evaluation.arguments = describe_arguments(run);
    evaluation.outputs = describe_outputs(run);
    evaluation.vscale = run->vscale ? (unsigned)run->vscale->low : 1;
    evaluation.is_approximate = terms->looseness & LOOSE_APPROXIMATE;
    evaluation.is_arbitrary = terms->looseness & LOOSE_ARBITRARY;
    evaluation.is_strained = run->strained != terms->no;
    evaluation.makes_calls = run->consulted & readings_of(READING_OPAQUE);
  }
  evaluation.printed = g_string_free(printed, false);
  return evaluation;
}
