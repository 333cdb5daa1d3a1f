// The interpreter and Z3 agree on generated programs. Each program runs once with concrete inputs
// and once with symbolic ones. Its symbolic terms must evaluate to the concrete results, and Z3,
// told those inputs, must find that they cannot be anything else.
// Usage: test-agreement [PROGRAMS [SEED]]
#include <stdio.h>

#include "core/ir.h"
#include "corpus/generator.h"
#include "semantics/op_table.h"
#include "tests/support/testing.h"
#include "verify/lowering.h"
#include "verify/solver.h"
#include "verify/trial.h"

enum { MOST_CHECKED = 6, FUEL = 2 * 1000 * 1000 };

typedef struct {
  uint64_t wanted, seed;
  unsigned evaluated, solved, disagreements;
  Run *concrete, *symbolic;
  World world;
  Term claim; // that the symbolic run does what the concrete one did
  Term formula;
  bool is_exact, has_integers, has_conversions;
} Experiment;

static void claim(Experiment *experiment, Term term) {
  experiment->claim = term_and(experiment->symbolic->terms, experiment->claim, term);
}

static void claim_value(Experiment *experiment, const Value *concrete, const Value *symbolic) {
  Terms *terms = experiment->symbolic->terms;
  if (concrete->kind == VALUE_MEMREF) {
    concrete = memory_peek(experiment->concrete, concrete);
    symbolic = memory_peek(experiment->symbolic, symbolic);
  }
  claim(experiment,
        term_equal(terms, symbolic->spoiled, term_truth(terms, concrete->spoiled->bits)));
  if (concrete->spoiled->bits)
    return;
  Wide position[MOST_RANK];
  Term index[MOST_RANK];
  bool is_empty = false;
  for (unsigned d = 0; d < concrete->rank; d++) {
    claim(experiment,
          term_equal(terms, symbolic->sizes[d], term_integer(terms, concrete->sizes[d]->low)));
    is_empty |= !concrete->sizes[d]->low;
  }
  for (unsigned i = 0; !is_empty && i < (concrete->rank ? MOST_CHECKED : 1); i++) {
    for (unsigned d = 0; d < concrete->rank; d++)
      index[d] = term_integer(terms, position[d] = hash_mix(experiment->seed, i << 8 | d) %
                                                   concrete->sizes[d]->low);
    Sample sample;
    value_evaluate(experiment->concrete, concrete, position, &sample.bits, &sample.is_poison);
    Scalar scalar = value_at(experiment->symbolic, symbolic, index);
    claim(experiment, term_equal(terms, scalar.poison, term_truth(terms, sample.is_poison)));
    if (!sample.is_poison)
      claim(experiment, float_same(terms, concrete->type.format, scalar.value,
                                   term_constant(terms, concrete->type.width, sample.bits)));
  }
}

static void claim_outputs(void *data) {
  Experiment *experiment = data;
  Run *concrete = experiment->concrete, *symbolic = experiment->symbolic;
  Terms *terms = symbolic->terms;
  Term is_undefined = term_not(terms, symbolic->facts);
  for (const Hazard *hazard = symbolic->hazards; hazard; hazard = hazard->earlier)
    is_undefined = term_or(terms, is_undefined, hazard->condition);
  experiment->claim = term_equal(terms, is_undefined, term_truth(terms, concrete->halted));
  if (concrete->halted || symbolic->halted)
    return;
  for (unsigned i = 0; i < concrete->result_count; i++)
    claim_value(experiment, concrete->results[i], symbolic->results[i]);
  for (unsigned i = 0; i < concrete->argument_count; i++)
    if (concrete->arguments[i]->kind == VALUE_MEMREF)
      claim_value(experiment, concrete->arguments[i], symbolic->arguments[i]);
}

static void build_claim(void *data) {
  Experiment *experiment = data;
  if (!terms_attempt(experiment->concrete->terms, claim_outputs, experiment))
    terms_fail(experiment->symbolic->terms, "the concrete run is too long");
}

static void evaluate_claim(void *data) {
  Experiment *experiment = data;
  Terms *terms = experiment->symbolic->terms;
  if (term_evaluate(terms, experiment->symbolic->exceeded))
    terms_fail(terms, "a loop runs past the bound");
  experiment->formula = term_truth(terms, term_evaluate(terms, experiment->claim));
}

// Z3 is told each input that the claim reads, and has no exact meaning for some terms.
static void pin_input(void *data, Term term) {
  Experiment *experiment = data;
  Terms *terms = experiment->symbolic->terms;
  FloatOperation operation = float_operation(term);
  experiment->has_integers |= !term->width;
  experiment->has_conversions |= term->kind == TERM_TO_BITS || term->kind == TERM_FROM_BITS;
  if (term->kind >= TERM_COMBINE || term->kind == TERM_COORDINATE ||
      (term->kind == TERM_FLOAT &&
       (operation.freedom || operation.code == FLOAT_REMAINDER ||
        operation.code >= FLOAT_INTEGER_POWER || format_layouts[operation.format].specials ||
        format_layouts[operation.source].specials)))
    experiment->is_exact = false;
  if (term->kind != TERM_INPUT)
    return;
  terms->source = world_read;
  Bits value = term_evaluate(terms, term);
  terms->source = NULL;
  experiment->formula = term_and(terms, experiment->formula,
                                 term_equal(terms, term, term_constant(terms, term->width, value)));
}

static void build_formula(void *data) {
  Experiment *experiment = data;
  Terms *terms = experiment->symbolic->terms;
  lower_small_binders(terms, 1, &experiment->claim, 64);
  experiment->formula = term_not(terms, experiment->claim);
  experiment->is_exact = true;
  experiment->has_integers = experiment->has_conversions = false;
  term_visit_all(terms, 1, &experiment->claim, pin_input, experiment);
}

// Returns who disagrees with the concrete run, or null.
static const char *compare_runs(Experiment *experiment, Solver *solver) {
  Terms *terms = experiment->symbolic->terms;
  experiment->concrete->terms->looseness = experiment->concrete->looseness;
  if (!terms_attempt(terms, build_claim, experiment) || experiment->concrete->exceeded->bits ||
      (experiment->concrete->terms->looseness & LOOSE_ARBITRARY))
    return NULL;
  terms->source = world_read;
  terms->source_data = &experiment->world;
  bool is_evaluated = terms_attempt(terms, evaluate_claim, experiment);
  terms->source = NULL;
  if (!is_evaluated)
    return NULL;
  experiment->evaluated++;
  if (experiment->formula != terms->yes)
    return "the symbolic terms";
  if (!terms_attempt(terms, build_formula, experiment) || !experiment->is_exact ||
      experiment->formula == terms->no)
    return NULL;
  Encoding encoding = {
      experiment->has_conversions || !experiment->has_integers || experiment->seed % 2, true, true};
  g_auto(World) model = {0};
  Answer answer =
      solver_check(solver, terms, experiment->formula, encoding, 300, "agreement", &model);
  experiment->solved += answer == ANSWER_UNSATISFIABLE;
  return answer == ANSWER_SATISFIABLE ? "Z3" : NULL;
}

static void interpreter_and_solver_agree(void **state) {
  Experiment *experiment = *state;
  g_autoptr(Session) session = session_new();
  g_autoptr(Generator) generator = generator_new();
  g_autoptr(OpTable) ops = op_table_new();
  Terms *concrete = terms_new(), *symbolic = terms_new();
  Solver *solver = solver_new(NULL);
  RunOptions options = {ops, .loop_bound = 4};
  for (unsigned i = 0; i < experiment->wanted; i++) {
    Choices choices = choices_from_seed(++experiment->seed);
    const Program *program = generator_write(generator, &choices, (Focus){0}, scope_for_fuzzing());
    MlirOperation module =
        session_parse(session, program->text, program->length, "generated.mlir", NULL);
    if (!module.ptr)
      continue;
    experiment->world = world_for_attempt(experiment->seed, i, &program->hints);
    experiment->world.log =
        g_ptr_array_new(); // so that both runs see the strides that the first invents
    terms_enter_world(concrete, &experiment->world, 64, FUEL);
    terms_reset(symbolic, FUEL);
    experiment->concrete = run_new(concrete, &options, testing_subject(module));
    experiment->symbolic = run_new(symbolic, &options, testing_subject(module));
    const char *culprit = run_execute(experiment->concrete) && run_execute(experiment->symbolic)
                              ? compare_runs(experiment, solver)
                              : NULL;
    if (culprit)
      printf("%s and the interpreter disagree on seed %lu:\n%s\n", culprit, experiment->seed,
             program->text);
    experiment->disagreements += culprit != NULL;
    world_clear(&experiment->world);
    mlirOperationDestroy(module);
  }
  terms_free(concrete);
  terms_free(symbolic);
  solver_free(solver);
  printf("%u programs evaluated both ways, %u also solved, %u disagreements\n",
         experiment->evaluated, experiment->solved, experiment->disagreements);
  assert_int_equal(experiment->disagreements, 0);
  assert_true(experiment->evaluated * 4 > experiment->wanted * 3);
  assert_true(experiment->solved * 3 > experiment->wanted);
}

int main(int count, char **arguments) {
  Experiment experiment = {count > 1 ? g_ascii_strtoull(arguments[1], NULL, 10) : 400,
                           count > 2 ? g_ascii_strtoull(arguments[2], NULL, 10) << 32 : 0};
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(interpreter_and_solver_agree, &experiment)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
