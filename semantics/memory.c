// Blocks and the views of them: allocation, access, and the checks that an access makes.
#include "semantics/memory.h"

#include <string.h>

#include "semantics/race.h"

// Up to this many elements, a view is read or written one element at a time.
enum { MOST_SYMBOLIC_STORES = 64, MOST_CONCRETE_ACCESSES = 1 << 14 };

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

Term memref_linear(Terms *terms, const Value *memref, const Term *position) {
  Term linear = memref->view->offset;
  for (unsigned d = 0; d < memref->rank; d++)
    linear = term_add(terms, linear, term_multiply(terms, position[d], memref->view->strides[d]));
  return linear;
}

Term memref_nests(Terms *terms, const Value *memref) {
  const Term *sizes = memref->sizes, *strides = memref->view->strides;
  Term nests = terms->yes, reach[MOST_RANK], span[MOST_RANK];
  bool is_dense = true;
  for (unsigned d = 0; d < memref->rank; d++) {
    span[d] = term_maximum(terms, strides[d], term_scale(terms, strides[d], -1));
    reach[d] = term_multiply(terms, term_offset(terms, sizes[d], -1), span[d]);
    is_dense &=
        strides[d] ==
        (d + 1 == memref->rank ? terms->one : term_multiply(terms, strides[d + 1], sizes[d + 1]));
  }
  for (unsigned d = 0; d < memref->rank && !is_dense; d++) {
    Term below = terms->zero;
    for (unsigned e = 0; e < memref->rank; e++)
      if (e != d)
        below =
            term_add(terms, below,
                     term_if(terms, term_at_most(terms, span[e], span[d]), reach[e], terms->zero));
    nests = term_and(terms, nests,
                     term_or(terms, term_at_most(terms, sizes[d], terms->one),
                             term_less(terms, below, span[d])));
  }
  return nests;
}

Term memref_extent(Run *run, const Value *memref) {
  Terms *terms = run->terms;
  Term last[MOST_RANK];
  for (unsigned d = 0; d < memref->rank; d++)
    last[d] = term_offset(terms, memref->sizes[d], -1);
  return term_offset(terms, memref_linear(terms, memref, last), 1);
}

Value *memref_new(Run *run, const Shape *shape, const Term *sizes, const View *layout) {
  Terms *terms = run->terms;
  Value *memref = value_new(run, VALUE_MEMREF, shape->type, shape->rank, sizes);
  View *view = TERMS_NEW(terms, View, 1);
  *view = (View){term_integer(terms, run->block_count - 1), run->blocks[run->block_count - 1]->base,
                 layout->offset ? layout->offset : terms->zero, terms->yes, terms->no};
  Term dense = terms->one;
  for (unsigned d = shape->rank; d--;) {
    view->strides[d] = layout->strides[d] ? layout->strides[d] : dense;
    if (view->strides[d]->high < 0 || view->offset->high < 0)
      run_unsupported(run, "a buffer with a negative stride or offset");
    dense = d ? term_multiply(terms, view->strides[d], sizes[d]) : dense;
  }
  memref->lane_rank = shape->lane_rank;
  memref->element = scalar_poison(terms, shape->type);
  memref->view = view;
  return memref;
}

Value *memref_derive(Run *run, const Value *memref, unsigned rank, const Term *sizes, View **view) {
  Value *result = value_new(run, VALUE_MEMREF, memref->type, rank, sizes);
  result->view = *view = TERMS_NEW(run->terms, View, 1);
  result->element = memref->element;
  result->spoiled = memref->spoiled;
  **view = *memref->view;
  return result;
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

// How many cells of the storage one element takes; more than one in a view of bytes.
static unsigned cells_of(const Value *memref, const Block *block) {
  unsigned cell = block->storage->type.width;
  return (memref->type.width + cell - 1) / cell;
}

static Term address_of(Run *run, const Value *memref, const Block *block, const Term *position) {
  Term linear = memref_linear(run->terms, memref, position);
  return term_add(run->terms, memref->view->origin,
                  term_scale(run->terms, linear, cells_of(memref, block)));
}

// Whether the address went with another block, such as an argument that this one overlaps.
static Term is_freed_elsewhere(Run *run, const Candidates *at, Term address) {
  Terms *terms = run->terms;
  Term is_freed = terms->no;
  for (unsigned i = 0; at->block->storage->has_freed && i < run->block_count; i++) {
    const Block *other = run->blocks[i];
    terms_spend(terms, 1);
    if (other != at->block && other->storage == at->block->storage &&
        at->next <= other->outlived_by)
      is_freed = term_or(
          terms, is_freed,
          term_and(terms, term_not(terms, other->alive),
                   term_within(terms, term_subtract(terms, address, other->base), other->extent)));
  }
  return is_freed;
}

static void check_access(Run *run, const Candidates *at, Term address, Term active, bool writes) {
  Terms *terms = run->terms;
  const Block *block = at->block;
  active = term_and(terms, active, at->chosen);
  Term is_freed =
      term_or(terms, term_not(terms, block->alive), is_freed_elsewhere(run, at, address));
  run_undefined(run, term_and(terms, active, is_freed), "the buffer has been freed");
  race_note_access(run, block->storage, active, address);
  if (at->memref->view->contained != terms->yes) {
    Term room = term_offset(terms, block->extent, 1 - (Wide)cells_of(at->memref, block));
    Term inside = term_or(terms, at->memref->view->contained,
                          term_within(terms, term_subtract(terms, address, block->base), room));
    run_undefined(run, term_and(terms, active, term_not(terms, inside)),
                  "the access is outside the allocation");
  }
  if (!writes)
    return;
  run_undefined(run, term_and(terms, active, block->read_only), "the buffer is read-only");
  if (block->lent != terms->no && !run_reads(run, READING_BUFFER_CASTS))
    run_undefined(run, term_and(terms, active, block->lent), "a tensor stands for the buffer");
}

static Scalar load_cells(Run *run, const Value *memref, const Block *block, Term address) {
  Terms *terms = run->terms;
  Scalar result = storage_load(run, block->storage, address);
  unsigned width = memref->type.width;
  result.value = term_resize(terms, result.value, width, false);
  for (unsigned i = 1; i < cells_of(memref, block); i++) {
    Scalar cell = storage_load(run, block->storage, term_offset(terms, address, i));
    Term shifted = term_binary(terms, TERM_SHIFT_LEFT, term_resize(terms, cell.value, width, false),
                               term_constant(terms, width, 8 * i));
    result = (Scalar){term_binary(terms, TERM_OR, result.value, shifted),
                      term_or(terms, result.poison, cell.poison)};
  }
  return result;
}

// The part of an element that goes into one cell, least significant first.
static Scalar cell_part(Run *run, const Value *memref, const Block *block, Scalar scalar,
                        Term part) {
  Terms *terms = run->terms;
  Element type = memref->type, cell = block->storage->type;
  if (type.width == cell.width && type.format == cell.format)
    return scalar;
  Term bits = scalar.value;
  if (format_is_float(type.format))
    bits = float_apply(terms, (FloatOperation){{FLOAT_EXPOSE, type.format}}, type.width, 1, &bits);
  Term shift = term_to_bits(terms, term_scale(terms, part, 8), type.width);
  bits = term_binary(terms, TERM_UNSIGNED_SHIFT_RIGHT, bits, shift);
  return (Scalar){term_resize(terms, bits, cell.width, false), scalar.poison};
}

Scalar memory_load(Run *run, const Value *memref, const Term *position, Term active) {
  Scalar result = scalar_poison(run->terms, memref->type);
  bool is_first = true;
  FOR_EACH_BLOCK(run, at, memref) {
    Term address = address_of(run, memref, at.block, position);
    check_access(run, &at, address, active, false);
    Scalar loaded = load_cells(run, memref, at.block, address);
    result = is_first ? loaded : scalar_choose(run->terms, at.chosen, loaded, result);
    is_first = false;
  }
  return result;
}

void memory_store(Run *run, const Value *memref, const Term *position, Term active, Scalar scalar) {
  Terms *terms = run->terms;
  FOR_EACH_BLOCK(run, at, memref) {
    Term address = address_of(run, memref, at.block, position);
    check_access(run, &at, address, active, true);
    Term condition = term_and(terms, run->guard, term_and(terms, active, at.chosen));
    for (unsigned i = 0; i < cells_of(memref, at.block); i++) {
      Term cell = term_offset(terms, address, i);
      storage_store(run, at.block->storage, condition, cell,
                    cell_part(run, memref, at.block, scalar, term_integer(terms, i)));
      race_note_write(run, at.block->storage, condition, cell);
    }
  }
}

static Term selects(Run *run, const Value *mask, const Term *position) {
  return mask ? value_at(run, mask, position).value : run->terms->yes;
}

static Value *read_view(Run *run, const Value *memref, const Value *mask, Term is_access) {
  Terms *terms = run->terms;
  int64_t count = sizes_count(memref->rank, memref->sizes, MOST_CONCRETE_ACCESSES);
  bool has_recent = false;
  FOR_EACH_BLOCK(run, at, memref)
  has_recent |= at.block->storage->recent.count > 0;
  Value *result;
  if (run_is_concrete(run) && has_recent && count >= 0 && !run->domain_count) {
    Term *values = TERMS_NEW(terms, Term, 2 * count), *poisons = values + count;
    unsigned i = 0;
    for (Walk walk = walk_start(run, memref->rank, memref->sizes); walk_next(run, &walk); i++) {
      Term active = term_and(terms, is_access, selects(run, mask, walk.index));
      Scalar scalar = memory_load(run, memref, walk.index, active);
      values[i] = scalar.value;
      poisons[i] = scalar.poison;
    }
    result = value_listed(run, VALUE_TENSOR, memref->type, memref->rank, memref->sizes, count,
                          values, poisons);
  } else {
    Domain domain;
    domain_open(run, &domain, memref->rank, memref->sizes);
    Term active = term_and(terms, is_access, selects(run, mask, domain.index));
    result = domain_finish(run, &domain, VALUE_TENSOR, memref->type,
                           memory_load(run, memref, domain.index, active));
  }
  result->lane_rank = memref->lane_rank;
  return result;
}

Value *memory_read(Run *run, const Value *memref, const Value *mask) {
  return read_view(run, memref, mask, run->terms->yes);
}

Value *memory_peek(Run *run, const Value *memref) {
  Value *result = read_view(run, memref, NULL, run->terms->no);
  FOR_EACH_BLOCK(run, at, memref) {
    Term is_gone = term_and(run->terms, at.chosen, term_not(run->terms, at.block->alive));
    result->element.poison = term_or(run->terms, result->element.poison, is_gone);
  }
  result->spoiled = memref->spoiled;
  return result;
}

// Whether the strides are constants, each beyond the reach of all that follow it in `order`.
static bool strides_nest(const Value *memref, unsigned count, const unsigned *order) {
  Wide reach = 0;
  for (unsigned i = count; i--;) {
    Term stride = memref->view->strides[order[i]], size = memref->sizes[order[i]];
    if (!term_is_constant(stride) || stride->low <= reach || stride->low > INT64_MAX)
      return false;
    reach += (MIN(size->high, INT64_MAX) - 1) * stride->low;
  }
  return true;
}

// Finds the position that has this distance from the origin, and returns whether there is one.
static Term locate(Run *run, const Value *memref, Term linear, Term *position) {
  Terms *terms = run->terms;
  const View *view = memref->view;
  Term rest = term_subtract(terms, linear, view->offset), operands[1 + 2 * MOST_RANK] = {rest};
  unsigned order[MOST_RANK], count = 0;
  for (unsigned d = 0; d < memref->rank; d++) {
    position[d] = terms->zero;
    if (memref->sizes[d]->high <= 1)
      continue;
    unsigned place = count++;
    for (; place && view->strides[order[place - 1]]->high < view->strides[d]->high; place--)
      order[place] = order[place - 1];
    order[place] = d;
  }
  bool nests = strides_nest(memref, count, order);
  for (unsigned i = 0; i < count; i++) {
    operands[1 + 2 * i] = memref->sizes[order[i]];
    operands[2 + 2 * i] = view->strides[order[i]];
  }
  for (unsigned i = 0; i < count; i++) {
    Term stride = view->strides[order[i]];
    position[order[i]] =
        nests ? term_quotient(terms, rest, stride)
              : term_node(terms, TERM_COORDINATE, WIDTH_INTEGER, i, 1 + 2 * count, operands);
    rest = nests ? term_modulo(terms, rest, stride) : rest;
  }
  Term exact = nests ? term_is_zero(terms, rest)
                     : term_equal(terms, memref_linear(terms, memref, position), linear);
  return term_and(terms, exact, sizes_hold(terms, memref->rank, memref->sizes, position));
}

static void write_region(Run *run, const Candidates *at, const Value *data, const Value *mask) {
  Terms *terms = run->terms;
  const Value *memref = at->memref;
  Domain domain;
  domain_open(run, &domain, memref->rank, memref->sizes);
  Term address = address_of(run, memref, at->block, domain.index);
  check_access(run, at, address, selects(run, mask, domain.index), true);
  Value *addresses = domain_finish(run, &domain, VALUE_TENSOR, (Element){WIDTH_INTEGER},
                                   scalar_defined(terms, address));
  storage_log(run, at->block->storage, NULL, addresses);

  Term cells = term_integer(terms, cells_of(memref, at->block)), position[MOST_RANK];
  Term distance = term_subtract(terms, storage_address(run), memref->view->origin);
  Term condition = locate(run, memref, term_quotient(terms, distance, cells), position);
  condition = term_and(terms, condition, selects(run, mask, position));
  Scalar part = cell_part(run, memref, at->block, value_at(run, data, position),
                          term_modulo(terms, distance, cells));
  condition = term_and(terms, term_and(terms, run->guard, at->chosen), condition);
  storage_overlay(run, at->block->storage, condition, part);
  race_note_write(run, at->block->storage, condition, NULL);
}

void memory_write(Run *run, const Value *memref, const Value *data, const Value *mask) {
  Terms *terms = run->terms;
  bool concrete = run_is_concrete(run) && !run->domain_count;
  if (sizes_count(memref->rank, memref->sizes,
                  concrete ? MOST_CONCRETE_ACCESSES : MOST_SYMBOLIC_STORES) < 0) {
    FOR_EACH_BLOCK(run, at, memref)
    write_region(run, &at, data, mask);
    return;
  }
  for (Walk walk = walk_start(run, memref->rank, memref->sizes); walk_next(run, &walk);) {
    Term active = selects(run, mask, walk.index);
    if (active == terms->no)
      continue;
    Scalar scalar;
    if (concrete) {
      Bits bits;
      bool poison;
      value_evaluate(run, data, walk.position, &bits, &poison);
      scalar = (Scalar){term_constant(terms, data->type.width, bits), term_truth(terms, poison)};
    } else {
      scalar = value_at(run, data, walk.index);
    }
    memory_store(run, memref, walk.index, active, scalar);
  }
}

Value *memory_places(Run *run, const Value *memref) {
  Terms *terms = run->terms;
  Element type = {PLACE_WIDTH, FORMAT_INTEGER};
  Domain domain;
  domain_open(run, &domain, memref->rank, memref->sizes);
  Term place = terms->zero, is_free = terms->no;
  FOR_EACH_BLOCK(run, at, memref) {
    BlockKind kind = at.block->kind;
    Term address = address_of(run, memref, at.block, domain.index);
    unsigned key = at.block->storage->key;
    if (key >= FIRST_ESCAPED_KEY)
      address = term_offset(terms, address, (Wide)(key - FIRST_ESCAPED_KEY + 1) << 70);
    else if (kind > BLOCK_GLOBAL)
      address = term_integer(terms, -1);
    place = term_if(terms, at.chosen, address, place);
    if (kind == BLOCK_CAST || kind == BLOCK_CONSTANT)
      is_free = term_or(terms, is_free, at.chosen);
  }
  Value *places = domain_finish(run, &domain, VALUE_TENSOR, type,
                                (Scalar){term_to_bits(terms, place, PLACE_WIDTH), is_free});
  places->spoiled = memref->spoiled;
  return places;
}

Term memory_collides(Run *run, const Value *memref, const Term *position, const Value *other,
                     const Term *allowed) {
  Terms *terms = run->terms;
  Term collides = terms->no, found[MOST_RANK];
  FOR_EACH_BLOCK(run, at, memref) {
    FOR_EACH_BLOCK(run, there, other) {
      if (at.block->storage != there.block->storage)
        continue;
      Term address = address_of(run, memref, at.block, position);
      if (allowed && address == address_of(run, other, there.block, allowed))
        continue;
      Term distance = term_subtract(terms, address, other->view->origin);
      // Most views are far apart, which their intervals show without a search.
      if (distance->high < 0 && other->view->contained == terms->yes &&
          there.block->base == other->view->origin)
        continue;
      Term linear =
          term_quotient(terms, distance, term_integer(terms, cells_of(other, there.block)));
      if (other->view->contained == terms->yes &&
          term_less(terms, term_subtract(terms, address, there.block->base), there.block->extent) ==
              terms->no)
        continue;
      Term hit = locate(run, other, linear, found);
      if (allowed)
        hit = term_and(terms, hit,
                       term_differs(terms, address, address_of(run, other, there.block, allowed)));
      collides =
          term_or(terms, collides, term_and(terms, term_and(terms, at.chosen, there.chosen), hit));
    }
  }
  return collides;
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
