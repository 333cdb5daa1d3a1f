// The life of blocks: allocation, which block a view names, and freeing.
#include "semantics/memory.h"

#include <string.h>

Block *block_new(Run *run, BlockKind kind, Storage *storage, Term base, Term extent) {
  Terms *terms = run->terms;
  if (!(run->block_count & (run->block_count + 1))) {
    Block **blocks = TERMS_NEW(terms, Block *, 2 * run->block_count + 1);
    if (run->block_count)
      memcpy(blocks, run->blocks, run->block_count * sizeof *blocks);
    run->blocks = blocks;
  }
  Block *block = run->blocks[run->block_count++] = TERMS_NEW(terms, Block, 1);
  *block = (Block){kind, storage, base, extent, terms->yes, terms->no, terms->no};
  return block;
}

Value *memory_allocate(Run *run, BlockKind kind, MlirType type, const Term *sizes,
                       const Value *contents) {
  Terms *terms = run->terms;
  Shape shape = shape_of(run, type);
  View layout = {0};
  bool is_dense = !shape_layout(run, type, &shape, &layout);
  if (shape.is_unranked)
    shape.rank = contents->rank;
  if (run->domain_count)
    run_unsupported(run, "allocating in a body that has no order");
  Scalar initial = scalar_poison(terms, shape.type);
  if (!contents) {
    initial = scalar_uninitialised(run, shape.type);
  } else if (is_dense) {
    Term position[MOST_RANK];
    position_unflatten(terms, shape.rank, sizes, storage_address(run), position);
    initial = value_at(run, contents, position);
  }
  Block *block = block_new(run, kind, storage_new(run, shape.type, initial), terms->zero, NULL);
  Value *memref = memref_new(run, &shape, sizes, &layout);
  block->extent = memref_extent(run, memref);
  if (contents && !is_dense)
    memory_write(run, memref, contents, NULL);
  return memref;
}

static bool may_equal(Term term, Wide number) {
  if (term->low > number || term->high < number)
    return false;
  return term->kind != TERM_IF || term->depth > 8 || may_equal(term->operands[1], number) ||
         may_equal(term->operands[2], number);
}

bool candidates_next(Run *run, Candidates *candidates) {
  Term number = candidates->memref->view->block;
  Wide next = MAX(candidates->next, number->low);
  for (; next <= number->high && next < run->block_count; next++) {
    if (!may_equal(number, next))
      continue;
    candidates->next = next + 1;
    candidates->block = run->blocks[next];
    candidates->chosen = term_equal(run->terms, number, term_integer(run->terms, next));
    return true;
  }
  return false;
}

void memory_free(Run *run, const Value *memref, Term condition) {
  Terms *terms = run->terms;
  if (run->domain_count)
    run_unsupported(run, "freeing in a body that has no order");
  run_undefined(run, term_and(terms, condition, memref->view->is_partial), "a subview is freed");
  FOR_EACH_BLOCK(run, at, memref) {
    Block *block = at.block;
    Term chosen = term_and(terms, condition, at.chosen);
    run_undefined(run, term_and(terms, chosen, term_not(terms, block->alive)),
                  "the buffer is freed twice");
    if (block->kind == BLOCK_GLOBAL || block->kind == BLOCK_CONSTANT || block->kind == BLOCK_STACK)
      run_undefined(run, chosen, "the buffer is not on the heap");
    chosen = term_and(terms, chosen, run->guard);
    block->alive = term_and(terms, block->alive, term_not(terms, chosen));
    if (!block->storage->key || chosen == terms->no)
      continue;
    // Other arguments may name the same memory, and the caller sees that it is gone.
    block->storage->has_freed = true;
    block->outlived_by = run->block_count;
    Term distance = term_subtract(terms, storage_address(run), block->base);
    storage_overlay(run, block->storage,
                    term_and(terms, chosen, term_within(terms, distance, block->extent)),
                    scalar_poison(terms, block->storage->type));
    storage_log(run, block->storage, block->base, NULL);
  }
}

void memory_leave_scope(Run *run, unsigned first_block) {
  for (unsigned i = first_block; i < run->block_count; i++) {
    Block *block = run->blocks[i];
    if (block->kind != BLOCK_STACK)
      continue;
    block->alive = run->terms->no;
    block->storage->contents = scalar_poison(run->terms, block->storage->type);
    block->storage->recent = (Map){0};
  }
}
