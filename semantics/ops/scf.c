// Structured control flow.
#include "semantics/memory.h"
#include "semantics/ops/loop.h"

static MlirRegion region_of(const Op *op, intptr_t index) {
  return mlirOperationGetRegion(op->op, index);
}

static void if_else(Op *op) {
  branch_between(op, op_condition(op, op->in[0]), region_of(op, 0), region_of(op, 1));
}

static void index_switch(Op *op) {
  Terms *terms = op->terms;
  MlirAttribute cases = ir_attribute(op->op, "cases");
  Term chooser = op_integer(op, op->in[0]), is_default = terms->yes;
  const Value **results = NULL;
  for (intptr_t i = 0; i < mlirDenseArrayGetNumElements(cases); i++) {
    Term is_chosen =
        term_equal(terms, chooser, term_integer(terms, mlirDenseI64ArrayGetElement(cases, i)));
    is_default = term_and(terms, is_default, term_not(terms, is_chosen));
    results = values_choose(op->run, is_chosen, op->result_count,
                            run_guarded(op->run, is_chosen, region_of(op, i + 1), NULL), results);
  }
  const Value **otherwise = run_guarded(op->run, is_default, region_of(op, 0), NULL);
  op_set_results(op, values_choose(op->run, is_default, op->result_count, otherwise, results));
}

static void execute_region(Op *op) {
  unsigned first_block = op->run->block_count;
  op_set_results(op, run_region(op->run, region_of(op, 0), NULL));
  if (op->row->variant)
    memory_leave_scope(op->run, first_block);
}

static void for_loop(Op *op) {
  Loop loop = {op, 1, .count = op->result_count, .yields_carried = true, .body = loop_region_body};
  Term *bounds[] = {loop.lower, loop.upper, loop.step};
  for (int i = 0; i < 3; i++) {
    *bounds[i] = op_integer(op, op->in[i]);
    if (op_has(op, "unsignedCmp"))
      *bounds[i] = term_from_bits(op->terms, op->in[i]->element.value, false);
  }
  op_set_results(op, loop_run(&loop, op->in + 3));
}

static bool are_same_values(unsigned count, const Value *const *left, const Value *const *right) {
  for (unsigned i = 0; i < count; i++)
    if (left[i] != right[i] && (left[i]->kind != VALUE_SCALAR || right[i]->kind != VALUE_SCALAR ||
                                left[i]->element.value != right[i]->element.value ||
                                left[i]->element.poison != right[i]->element.poison))
      return false;
  return true;
}

static void while_loop(Op *op) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Term outer = run->guard, is_running = terms->yes;
  const Value **state = op->in, **results = NULL;
  for (unsigned undecided = 0;;) {
    const Value **forwarded = run_region(run, region_of(op, 0), state);
    Term goes_on = op_condition(op, *forwarded++);
    results = values_choose(run, is_running, op->result_count, forwarded, results);
    is_running = term_and(terms, is_running, goes_on);
    if (!run_continues(run, goes_on, &undecided))
      break;
    run->guard = term_and(terms, run->guard, goes_on);
    const Value **next = run_region(run, region_of(op, 1), forwarded);
    // MLIR erases such a loop when its results are unused, so it promises nothing.
    if (are_same_values(op->count, state, next) && operation_is_free_of_effects(op->op)) {
      run_undefined(run, terms->yes, "the loop never ends");
      break;
    }
    state = next;
  }
  run->guard = outer;
  op_set_results(op, results);
}

static const Value **parallel_body(const Loop *loop, const Term *induction, const Value **carried) {
  Run *run = loop->op->run;
  MlirOperation reduce = loop_run_block(loop, induction, carried);
  const Value **next = run_operands(run, reduce);
  unsigned freedom = run->reduction_freedom;
  run->reduction_freedom = FAST_REASSOCIATE;
  for (unsigned i = 0; i < loop->count; i++)
    next[i] = run_region(run, mlirOperationGetRegion(reduce, i),
                         (const Value *[]){carried[i], next[i]})[0];
  run->reduction_freedom = freedom;
  return next;
}

static void parallel(Op *op) {
  Loop loop = {op, (op->count - op->result_count) / 3, .count = op->result_count,
               .body = parallel_body, .is_parallel = true};
  if (loop.rank > MOST_RANK)
    run_unsupported(op->run, "a rank above 16");
  op_take_integers(op, loop.rank, loop.lower);
  op_take_integers(op, loop.rank, loop.upper);
  op_take_integers(op, loop.rank, loop.step);
  op_set_results(op, loop_run(&loop, op->in + op->next));
}

static const Value *insert_in_parallel(Run *run, MlirOperation insertion, const Value *whole) {
  Op op = {run,
           run->terms,
           insertion,
           NULL,
           mlirOperationGetNumOperands(insertion),
           0,
           run_operands(run, insertion),
           .next = 2,
           .spoiled = run->terms->no};
  if (!ir_is(insertion, "tensor.parallel_insert_slice") || whole->lane_rank)
    run_unsupported(run, "this way of combining results");
  op_fail_if(&op, term_or(run->terms, whole->spoiled, op.in[0]->spoiled),
             "an operand is poison as a whole");
  Slice slice = op_take_slice(&op, whole, mlirValueGetType(mlirOperationGetOperand(insertion, 0)));
  const Value *result = slice_insert(&op, &slice, op.in[0], whole);
  return value_settle(run, value_spoil(run, result, op.spoiled));
}

static const Value **forall_body(const Loop *loop, const Term *induction, const Value **carried) {
  Run *run = loop->op->run;
  // No thread can count on seeing what another inserts.
  bool is_concurrent = loop->count && run_reads(run, READING_DATA_RACES);
  MlirOperation terminator =
      loop_run_block(loop, induction, is_concurrent ? loop->op->in + loop->op->next : carried);
  const Value **next = TERMS_NEW(run->terms, const Value *, loop->count);
  for (unsigned i = 0; i < loop->count; i++)
    next[i] = carried[i];
  IR_FOR_EACH_OP(insertion, ir_block(terminator, 0)) {
    MlirValue destination =
        mlirOperationGetOperand(insertion, MIN(1, mlirOperationGetNumOperands(insertion) - 1));
    if (!mlirValueIsABlockArgument(destination) ||
        mlirBlockArgumentGetOwner(destination).ptr != ir_block(loop->op->op, 0).ptr ||
        mlirBlockArgumentGetArgNumber(destination) < loop->rank)
      run_unsupported(run, "an insertion into anything but a shared output");
    intptr_t index = mlirBlockArgumentGetArgNumber(destination) - loop->rank;
    next[index] = insert_in_parallel(run, insertion, next[index]);
  }
  return next;
}

static void forall(Op *op) {
  Loop loop = {op, .count = op->result_count, .body = forall_body, .is_parallel = true};
  loop.rank = op_take_mixed(op, "staticLowerBound", loop.lower);
  op_take_mixed(op, "staticUpperBound", loop.upper);
  op_take_mixed(op, "staticStep", loop.step);
  op_set_results(op, loop_run(&loop, op->in + op->next));
}

enum { CONTROL = OP_FORWARDS | OP_STRICT };

const OpRow scf_ops[] = {
    {"scf.if", if_else, CONTROL},
    {"scf.index_switch", index_switch, CONTROL},
    {"scf.execute_region", execute_region, CONTROL, false},
    {"memref.alloca_scope", execute_region, CONTROL, true},
    {"scf.for", for_loop, CONTROL},
    {"scf.while", while_loop, CONTROL},
    {"scf.parallel", parallel, CONTROL},
    {"scf.forall", forall, CONTROL},
    {"scf.yield"},
    {"scf.condition"},
    {"scf.reduce"},
    {"scf.reduce.return"},
    {"scf.forall.in_parallel"},
    {"tensor.parallel_insert_slice"},
    {"memref.alloca_scope.return"},
    {NULL},
};
