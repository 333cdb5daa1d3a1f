// Regions with several blocks, and calls. Paths wait at a block until every path that can still
// reach it from above has arrived, and then go on as one.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

enum { MOST_CALL_DEPTH = 200, MOST_UNDECIDED_CALL_DEPTH = 8 };

typedef struct {
  MlirBlock block;
  Term guard; // of the paths that wait here
  const Value **arguments;
  unsigned undecided;
  bool has_run;
} Stop;

typedef struct {
  Run *run;
  Map stops;    // by block
  Stop **order; // reverse post-order, filled from the end
  unsigned count, first;
  Stop exit;
} Flow;

bool run_continues(Run *run, Term active, unsigned *undecided) {
  Terms *terms = run->terms;
  Term reached = term_and(terms, run->guard, active);
  terms_spend(terms, 1);
  if (reached == terms->no)
    return false;
  if (active == terms->yes || (*undecided)++ < run->options.loop_bound)
    return true;
  run->exceeded = term_or(terms, run->exceeded, reached);
  return false;
}

static void order_from(Flow *flow, MlirBlock block, unsigned depth) {
  if (map_find(&flow->stops, block.ptr))
    return;
  if (depth > TERM_MAXIMUM_DEPTH)
    run_unsupported(flow->run, "a path through so many blocks");
  Stop *stop = TERMS_NEW(flow->run->terms, Stop, 1);
  *stop = (Stop){block, flow->run->terms->no};
  map_set(flow->run->terms, &flow->stops, block.ptr, stop);
  MlirOperation terminator = mlirBlockGetTerminator(block);
  for (intptr_t i = terminator.ptr ? mlirOperationGetNumSuccessors(terminator) : 0; i--;)
    order_from(flow, mlirOperationGetSuccessor(terminator, i), depth + 1);
  flow->order[--flow->first] = stop;
}

static void arrive(Run *run, Stop *stop, Term guard, unsigned count, const Value **arguments) {
  Terms *terms = run->terms;
  if (guard == terms->no)
    return;
  const Value **merged = TERMS_NEW(terms, const Value *, count);
  for (unsigned i = 0; i < count; i++)
    merged[i] = stop->guard == terms->no
                    ? arguments[i]
                    : value_choose(run, guard, arguments[i], stop->arguments[i]);
  stop->arguments = merged;
  stop->guard = term_or(terms, stop->guard, guard);
}

// When each successor is taken.
static void find_conditions(Run *run, MlirOperation branch, const Value *chooser,
                            Term *conditions) {
  Terms *terms = run->terms;
  run_undefined(run, chooser->element.poison, "the branch depends on poison");
  Term value = chooser->element.value;
  if (ir_is(branch, "cf.cond_br")) {
    conditions[0] = value;
    conditions[1] = term_not(terms, value);
    return;
  }
  intptr_t cases = mlirOperationGetNumSuccessors(branch) - 1;
  uint64_t *words = TERMS_NEW(terms, uint64_t, 2 * cases);
  if (cases)
    attribute_bits(ir_attribute(branch, "case_values"), cases, words);
  conditions[0] = terms->yes;
  for (intptr_t i = 0; i < cases; i++) {
    Term label = term_constant(terms, value->width, (Bits)words[2 * i + 1] << 64 | words[2 * i]);
    conditions[i + 1] = term_and(terms, conditions[0], term_equal(terms, value, label));
    conditions[0] = term_and(terms, conditions[0], term_not(terms, conditions[i + 1]));
  }
}

static void leave(Flow *flow, MlirOperation terminator) {
  Run *run = flow->run;
  Terms *terms = run->terms;
  const Value **operands = run_operands(run, terminator);
  intptr_t successors = mlirOperationGetNumSuccessors(terminator);
  run->op = terminator;
  if (!op_table_find(run->options.ops, ir_name(terminator)))
    run_unsupported(run, "this terminator");
  if (ir_is(terminator, "ub.unreachable")) {
    run_undefined(run, terms->yes, "control reaches it");
    return;
  }
  if (!successors) {
    arrive(run, &flow->exit, run->guard, mlirOperationGetNumOperands(terminator), operands);
    return;
  }
  Term *conditions = TERMS_NEW(terms, Term, successors);
  conditions[0] = terms->yes;
  if (!ir_is(terminator, "cf.br"))
    find_conditions(run, terminator, *operands++, conditions);
  for (intptr_t i = 0; i < successors; i++) {
    MlirBlock block = mlirOperationGetSuccessor(terminator, i);
    unsigned count = mlirBlockGetNumArguments(block);
    arrive(run, (Stop *)map_find(&flow->stops, block.ptr),
           term_and(terms, run->guard, conditions[i]), count, operands);
    operands += count;
  }
}

// A path that left the loop earlier still needs the values that it saw then.
static void keep_earlier_values(Run *run, const Map *earlier) {
  for (uint32_t i = 0; i < earlier->size; i++) {
    MapEntry entry = earlier->entries[i];
    if (entry.key)
      map_set(run->terms, &run->values, entry.key,
              value_choose(run, run->guard, map_find(&run->values, entry.key), entry.value));
  }
}

static Map values_of_block(Run *run, MlirBlock block) {
  Map values = {0};
  for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++) {
    MlirValue value = mlirBlockGetArgument(block, i);
    map_set(run->terms, &values, value.ptr, run_value(run, value));
  }
  IR_FOR_EACH_OP(op, block) {
    for (intptr_t i = 0; i < mlirOperationGetNumResults(op); i++) {
      MlirValue value = mlirOperationGetResult(op, i);
      map_set(run->terms, &values, value.ptr, run_value(run, value));
    }
  }
  return values;
}

static void visit(Flow *flow, Stop *stop, Term outer) {
  Run *run = flow->run;
  Terms *terms = run->terms;
  Term guard = stop->guard;
  stop->guard = terms->no;
  run->guard = outer;
  bool is_repeat = stop->has_run && guard != outer;
  if (is_repeat && !run_continues(run, guard, &stop->undecided))
    return;
  run->guard = guard;
  Map earlier = is_repeat ? values_of_block(run, stop->block) : (Map){0};
  stop->has_run = true;
  terms_spend(terms, 16);
  leave(flow, run_block(run, stop->block, stop->arguments));
  keep_earlier_values(run, &earlier);
}

static const Value **run_blocks(Run *run, MlirRegion region, const Value *const *arguments) {
  Terms *terms = run->terms;
  MlirBlock entry = mlirRegionGetFirstBlock(region);
  MlirOperation holder = run->op;
  Flow flow = {run, .exit.guard = terms->no};
  for (MlirBlock block = entry; block.ptr; block = mlirBlockGetNextInRegion(block))
    flow.first = ++flow.count;
  flow.order = TERMS_NEW(terms, Stop *, flow.count);
  order_from(&flow, entry, 0);
  Term outer = flow.order[flow.first]->guard = run->guard;
  flow.order[flow.first]->arguments = (const Value **)arguments;
  for (unsigned i = flow.first; i < flow.count;) {
    if (flow.order[i]->guard == terms->no) {
      i++;
      continue;
    }
    visit(&flow, flow.order[i], outer);
    i = flow.first;
  }
  run->guard = outer;
  run->op = holder;
  if (flow.exit.guard == terms->no)
    run_unsupported(run, "a region that no path leaves within the bound");
  return flow.exit.arguments;
}

const Value **run_region(Run *run, MlirRegion region, const Value *const *arguments) {
  MlirBlock entry = mlirRegionGetFirstBlock(region);
  if (mlirBlockGetNextInRegion(entry).ptr || ir_is(mlirBlockGetTerminator(entry), "ub.unreachable"))
    return run_blocks(run, region, arguments);
  MlirOperation terminator = run_block(run, entry, arguments);
  if (!op_table_find(run->options.ops, ir_name(terminator)))
    terms_fail(run->terms, "%s: this terminator is not supported", ir_name(terminator));
  return run_operands(run, terminator);
}

const Value **run_call(Run *run, MlirOperation function, const Value *const *arguments) {
  unsigned limit = run->guard == run->terms->yes ? MOST_CALL_DEPTH : MOST_UNDECIDED_CALL_DEPTH;
  if (run->call_depth++ >= limit)
    run_unsupported(run, "recursion this deep");
  Map caller = run->values;
  unsigned first_block = run->block_count;
  run->values = (Map){0};
  const Value **results = run_region(run, mlirOperationGetRegion(function, 0), arguments);
  memory_leave_scope(run, first_block);
  run->values = caller;
  run->call_depth--;
  return results;
}
