// Accesses through views, and the checks that an access makes.
#include "semantics/memory.h"

#include "semantics/race.h"

// Up to this many elements, a view is read or written one element at a time.
enum { MOST_SYMBOLIC_STORES = 64, MOST_CONCRETE_ACCESSES = 1 << 14 };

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
  race_note_access(run, block->storage, active, address, writes);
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
  Term condition = memref_locate(run, memref, term_quotient(terms, distance, cells), position);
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
      Term hit = memref_locate(run, other, linear, found);
      if (allowed)
        hit = term_and(terms, hit,
                       term_differs(terms, address, address_of(run, other, there.block, allowed)));
      collides =
          term_or(terms, collides, term_and(terms, term_and(terms, at.chosen, there.chosen), hit));
    }
  }
  return collides;
}
