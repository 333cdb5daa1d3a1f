#include "semantics/ops/loop.h"

#include "semantics/race.h"

// Even a proof unrolls a loop that runs at most this often.
enum { ALWAYS_UNROLLED = 2 };

const Value **values_choose(Run *run, Term condition, unsigned count, const Value **yes,
                            const Value **no) {
  if (!yes || !no || term_is_constant(condition))
    return !no || (yes && condition != run->terms->no) ? yes : no;
  const Value **chosen = TERMS_NEW(run->terms, const Value *, count);
  for (unsigned i = 0; i < count; i++)
    chosen[i] = value_choose(run, condition, yes[i], no[i]);
  return chosen;
}

void op_set_results(Op *op, const Value *const *values) {
  for (unsigned i = 0; i < op->result_count; i++) {
    Shape shape;
    if (!values)
      shape = shape_of(op->run, op_result_type(op, i));
    op->out[i] = values ? values[i] : value_poison(op->run, &shape);
  }
}

const Value **run_guarded(Run *run, Term condition, MlirRegion region,
                          const Value *const *arguments) {
  Term outer = run->guard;
  run->guard = term_and(run->terms, outer, condition);
  bool is_reached = run->guard != run->terms->no && mlirRegionGetFirstBlock(region).ptr;
  const Value **results = is_reached ? run_region(run, region, arguments) : NULL;
  run->guard = outer;
  return results;
}

void branch_between(Op *op, Term condition, MlirRegion yes, MlirRegion no) {
  const Value **first = run_guarded(op->run, condition, yes, NULL);
  const Value **second = run_guarded(op->run, term_not(op->terms, condition), no, NULL);
  op_set_results(op, values_choose(op->run, condition, op->result_count, first, second));
}

MlirOperation loop_run_block(const Loop *loop, const Term *induction, const Value **carried) {
  Run *run = loop->op->run;
  MlirBlock block = ir_block(loop->op->op, 0);
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++) {
    MlirValue argument = mlirBlockGetArgument(block, i);
    if (i >= loop->rank) {
      run_bind(run, argument, carried[i - loop->rank]);
      continue;
    }
    Element type = element_of(run, mlirValueGetType(argument));
    Term bits = term_to_bits(run->terms, induction[i], type.width);
    Value *value = value_scalar(run, type, scalar_defined(run->terms, bits));
    value->integer = op_has(loop->op, "unsignedCmp") ? NULL : induction[i];
    run_bind(run, argument, value);
  }
  return run_block(run, block, NULL);
}

const Value **loop_region_body(const Loop *loop, const Term *induction, const Value **carried) {
  return run_operands(loop->op->run, loop_run_block(loop, induction, carried));
}

const Value **loop_run_from(const Loop *loop, unsigned dimension, Term *induction,
                            const Value **carried) {
  Run *run = loop->op->run;
  if (dimension == loop->rank) {
    if (loop->is_parallel)
      race_next_iteration(run);
    return loop->body(loop, induction, carried);
  }
  Terms *terms = run->terms;
  Term lower = loop->lower[dimension], upper = loop->upper[dimension], outer = run->guard;
  Wide reach = term_subtract(terms, upper, lower)->high;
  if (run->options.summarises_loops && !run->domain_count &&
      reach > ALWAYS_UNROLLED * MAX(loop->step[dimension]->low, 1))
    return loop_summarise(loop, dimension, induction, carried);
  unsigned undecided = 0;
  for (Term position = lower;; position = term_add(terms, position, loop->step[dimension])) {
    Term active = term_less(terms, position, upper);
    if (!run_continues(run, active, &undecided))
      return carried;
    run->guard = term_and(terms, outer, active);
    induction[dimension] = position;
    int64_t fuel = terms->fuel;
    const Value **next = loop_run_from(loop, dimension + 1, induction, carried);
    // There is no use in going on with a loop that is sure to outlast the limit on work.
    Wide left = term_subtract(terms, upper, position)->low / MAX(loop->step[dimension]->high, 1);
    if (position == lower && left > 2 && left / 2 > terms->fuel / (fuel - terms->fuel + 1))
      terms_fail(terms, "%s runs too often for the limit on work", ir_name(loop->op->op));
    run->guard = outer;
    carried = values_choose(run, active, loop->count, next, carried);
  }
}

const Value **loop_run(const Loop *loop, const Value **carried) {
  Op *op = loop->op;
  Term induction[MOST_RANK];
  Loop checked = *loop;
  for (unsigned d = 0; d < loop->rank; d++) {
    run_undefined(op->run, term_at_most(op->terms, loop->step[d], op->terms->zero),
                  "the step is not positive");
    checked.step[d] = term_maximum(op->terms, loop->step[d], op->terms->one);
  }
  // Nothing is written inside a domain, and without effects nothing can race.
  checked.is_parallel &= !op->run->domain_count && !operation_is_free_of_effects(op->op);
  if (checked.is_parallel)
    race_open(op->run);
  carried = loop_run_from(&checked, 0, induction, carried);
  if (checked.is_parallel)
    race_close(op->run);
  return carried;
}
