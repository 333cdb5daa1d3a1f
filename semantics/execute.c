// Executes ops: finds each one's rule, and does around it what all rules would otherwise repeat.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

// Of ops within ops, through calls too. It keeps the stack from overflowing.
enum { MOST_OP_DEPTH = 1000 };

const Value *run_value(Run *run, MlirValue value) {
  const Value *meaning = map_find(&run->values, value.ptr);
  if (!meaning)
    run_unsupported(run, "a use of a value from outside the function, or before its definition");
  return meaning;
}

// Turns the index variables around a value into its first dimensions.
static const Value *close_over_slots(Run *run, const Value *value) {
  unsigned outer = run->slot_count;
  if (!outer)
    return value;
  if (outer + value->rank > MOST_RANK || run->guard->free || value->spoiled->free)
    return NULL;
  Term sizes[MOST_RANK];
  for (unsigned d = 0; d < outer + value->rank; d++) {
    sizes[d] = d < outer ? run->slot_sizes[d] : value->sizes[d - outer];
    if (!sizes[d] || sizes[d]->free)
      return NULL;
  }
  Domain domain;
  domain_open(run, &domain, value->rank, value->sizes);
  Scalar element = value_at(run, value, domain.index);
  domain_close(run, &domain);
  Value *closed = value_new(run, VALUE_TENSOR, value->type, outer + value->rank, sizes);
  closed->first_slot = 0;
  closed->element = element;
  closed->spoiled = value->spoiled;
  return closed;
}

void run_bind(Run *run, MlirValue value, const Value *meaning) {
  map_set(run->terms, &run->values, value.ptr, meaning);
  for (size_t i = 0; i < run->probe_count && run->call_depth == 1; i++) {
    Probe *probe = &run->probes[i];
    if (probe->value.ptr != value.ptr)
      continue;
    const Value *seen = meaning->kind == VALUE_MEMREF ? memory_places(run, meaning) : meaning;
    Sighting *sighting = TERMS_NEW(run->terms, Sighting, 1);
    *sighting = (Sighting){run->guard, run->slot_count, close_over_slots(run, seen), probe->latest};
    probe->latest = sighting;
    probe->count++;
  }
}

const Value **run_operands(Run *run, MlirOperation op) {
  intptr_t count = mlirOperationGetNumOperands(op);
  const Value **operands = TERMS_NEW(run->terms, const Value *, count);
  for (intptr_t i = 0; i < count; i++)
    operands[i] = run_value(run, mlirOperationGetOperand(op, i));
  return operands;
}

static void check_operands(Op *op) {
  unsigned flags = op->row->flags;
  op->is_strict = flags & OP_STRICT;
  for (unsigned i = 0; i < op->count; i++) {
    op->is_strict |= (flags & OP_ACCESSES) && op->in[i]->kind == VALUE_MEMREF;
    if (op->in[i]->lane_rank && !(flags & (OP_LANES | OP_FORWARDS)))
      run_unsupported(op->run, "a vector as the element type");
  }
  for (unsigned i = 0; i < op->count && !(flags & OP_FORWARDS); i++)
    if (op->in[i]->spoiled != op->terms->no)
      op_fail_if(op, op->in[i]->spoiled, "an operand is poison as a whole");
}

static void finish_results(Op *op) {
  Run *run = op->run;
  bool forwards = op->row->flags & OP_FORWARDS;
  for (unsigned i = 0; i < op->result_count && !forwards && op->spoiled != op->terms->yes; i++)
    if (op->out[i]->kind == VALUE_TENSOR || op->out[i]->kind == VALUE_MEMREF)
      op_fail_if(op, value_conform(run, &op->out[i], op_result_type(op, i)),
                 "the sizes or the layout are not those of the result's type");
  for (unsigned i = 0; i < op->result_count; i++) {
    const Value *result = op->out[i];
    if (op->spoiled == op->terms->yes) {
      Shape shape = shape_of(run, op_result_type(op, i));
      result = value_spoil(run, value_poison(run, &shape), op->spoiled);
    } else if (op->spoiled != op->terms->no) {
      result = value_spoil(run, result, op->spoiled);
    } else if (result->rank && result->kind != VALUE_MEMREF) {
      result = value_settle(run, result);
    }
    run_bind(run, mlirOperationGetResult(op->op, i), result);
  }
}

void run_op(Run *run, MlirOperation operation) {
  static const OpRow opaque = {"", rule_opaque, OP_FORWARDS | OP_EFFECTS};
  const OpRow *row = op_table_find(run->options.ops, ir_name(operation));
  MlirOperation outer = run->op;
  run->op = operation;
  terms_spend(run->terms, 16);
  if (run->op_depth++ == MOST_OP_DEPTH)
    run_unsupported(run, "nesting this deep, counted through calls,");
  Op op = {run,
           run->terms,
           operation,
           row ? row : &opaque,
           mlirOperationGetNumOperands(operation),
           mlirOperationGetNumResults(operation),
           run_operands(run, operation),
           .spoiled = run->terms->no};
  if (!op.row->rule)
    run_unsupported(run, "this op in this place");
  op.out = TERMS_NEW(run->terms, const Value *, op.result_count);
  check_operands(&op);
  if (op.spoiled != run->terms->yes || (op.row->flags & OP_PARTIAL))
    op.row->rule(&op);
  finish_results(&op);
  run->op = outer;
  run->op_depth--;
}

MlirOperation run_block(Run *run, MlirBlock block, const Value *const *arguments) {
  for (intptr_t i = 0; arguments && i < mlirBlockGetNumArguments(block); i++)
    run_bind(run, mlirBlockGetArgument(block, i), arguments[i]);
  MlirOperation op = mlirBlockGetFirstOperation(block);
  for (MlirOperation next; (next = mlirOperationGetNextInBlock(op)).ptr; op = next)
    run_op(run, op);
  return op;
}
