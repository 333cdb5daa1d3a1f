// Between tensors and buffers. A cast copies, and marks the buffer as lent: whether it may be
// written after that is a reading.
#include "semantics/memory.h"
#include "semantics/ops/rule.h"

static void restrict_writes(Op *op, const Value *memref, bool is_forbidden) {
  FOR_EACH_BLOCK(op->run, at, memref) {
    Term *flag = is_forbidden ? &at.block->read_only : &at.block->lent;
    *flag = term_or(op->terms, *flag, term_and(op->terms, op->run->guard, at.chosen));
  }
}

static void to_tensor(Op *op) {
  run_reads(op->run, READING_BUFFER_CASTS);
  op->out[0] = memory_read(op->run, op->in[0], NULL);
  restrict_writes(op, op->in[0], false);
}

static void to_buffer(Op *op) {
  run_reads(op->run, READING_BUFFER_CASTS);
  op->out[0] =
      memory_allocate(op->run, BLOCK_CAST, op_result_type(op, 0), op->in[0]->sizes, op->in[0]);
  restrict_writes(op, op->out[0], op_has(op, "read_only"));
}

static void clone_buffer(Op *op) {
  const Value *source = op->in[0];
  op->out[0] = memory_allocate(op->run, BLOCK_CAST, op_result_type(op, 0), source->sizes,
                               memory_read(op->run, source, NULL));
  restrict_writes(op, source, true);
  // A clone may be an alias, which a write through an overlapping argument would change.
  bool may_alias = !run_reads(op->run, READING_BUFFER_CASTS);
  FOR_EACH_BLOCK(op->run, at, source)
  for (unsigned i = 0; may_alias && i < op->run->block_count; i++) {
    Block *other = op->run->blocks[i];
    if (other->storage == at.block->storage)
      other->lent = term_or(op->terms, other->lent, term_and(op->terms, op->run->guard, at.chosen));
  }
  restrict_writes(op, op->out[0], true);
}

static void materialize(Op *op) {
  const Value *source = op->in[0], *destination = op->in[1];
  if (source->rank != destination->rank)
    run_unsupported(op->run, "operands of different ranks");
  op_fail_if(op, sizes_differ(op->terms, source->rank, source->sizes, destination->sizes),
             "the operands' sizes differ");
  shaped_assign(op, destination, source, 0);
}

static Term same_allocation(Op *op, const Value *left, const Value *right) {
  Terms *terms = op->terms;
  Term same = terms->no;
  FOR_EACH_BLOCK(op->run, one, left)
  FOR_EACH_BLOCK(op->run, other, right)
  if (one.block->storage == other.block->storage)
    same = term_or(terms, same,
                   term_and(terms, term_and(terms, one.chosen, other.chosen),
                            term_equal(terms, one.block->base, other.block->base)));
  return same;
}

static void deallocate(Op *op) {
  Terms *terms = op->terms;
  unsigned count = (op->count - op->result_count) / 2;
  const Value **retained = op->in + 2 * count;
  Term *owned = TERMS_NEW(terms, Term, op->result_count + count), *freed = owned + op->result_count;
  for (unsigned r = 0; r < op->result_count; r++)
    owned[r] = terms->no;
  for (unsigned i = 0; i < count; i++) {
    Term is_owner = freed[i] = op_condition(op, op->in[count + i]);
    for (unsigned r = 0; r < op->result_count; r++) {
      Term is_retained = same_allocation(op, op->in[i], retained[r]);
      owned[r] = term_or(terms, owned[r], term_and(terms, is_owner, is_retained));
      freed[i] = term_and(terms, freed[i], term_not(terms, is_retained));
    }
    for (unsigned j = 0; j < i; j++)
      freed[i] = term_and(
          terms, freed[i],
          term_not(terms, term_and(terms, freed[j], same_allocation(op, op->in[i], op->in[j]))));
    memory_free(op->run, op->in[i], freed[i]);
  }
  for (unsigned r = 0; r < op->result_count; r++)
    op->out[r] = value_scalar(op->run, (Element){1}, scalar_defined(terms, owned[r]));
}

const OpRow bufferization_ops[] = {
    {"bufferization.to_tensor", to_tensor, OP_LANES},
    {"bufferization.to_buffer", to_buffer, OP_LANES},
    {"bufferization.clone", clone_buffer, OP_LANES | OP_STRICT | OP_EFFECTS},
    {"bufferization.materialize_in_destination", materialize, OP_LANES | OP_ACCESSES | OP_EFFECTS},
    {"bufferization.dealloc", deallocate, OP_LANES | OP_STRICT | OP_EFFECTS},
    {"bufferization.dealloc_tensor", rule_forward, OP_FORWARDS},
    {NULL},
};
