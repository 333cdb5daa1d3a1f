// A flat array that is a term over one address variable, with a table for constant addresses.
#include <stdlib.h>

#include "semantics/memory.h"

enum { ADDRESS_SLOT = TERM_SLOT_COUNT - 1, MOST_ESCAPED = 256 };

Term storage_address(Run *run) {
  return term_variable(run->terms, ADDRESS_SLOT, WIDTH_INTEGER, WIDE_INFINITY);
}

Storage *storage_new(Run *run, Element type, Scalar contents) {
  Storage *storage = TERMS_NEW(run->terms, Storage, 1);
  storage->type = type;
  storage->contents = contents;
  return storage;
}

static Scalar unknown_contents(Run *run, Element type, unsigned key, Term epoch) {
  InputKey input = {{.role = ROLE_MEMORY, .number = key}};
  return scalar_input(run, input, type, 2, (Term[]){epoch, storage_address(run)});
}

Storage *snapshot_storage(Run *run, const Snapshot *snapshot, const Storage *like) {
  for (Storage *storage = snapshot->storages; storage; storage = storage->next) {
    terms_spend(run->terms, 1);
    if (storage->key == like->key)
      return storage;
  }
  Storage *storage =
      storage_new(run, like->type,
                  like->escaped ? scalar_poison(run->terms, like->type)
                                : unknown_contents(run, like->type, like->key, snapshot->epoch));
  storage->key = like->key;
  return storage;
}

static void publish(Run *run, Storage *storage) {
  for (Storage *other = run->memory.storages; other; other = other->next)
    if (other == storage)
      return;
  storage->next = run->memory.storages;
  run->memory.storages = storage;
}

Storage *storage_heap(Run *run, Element type) {
  unsigned width = type.format == FORMAT_INDEX ? 0 : type.width;
  Storage like = {type, (unsigned)type.format << 8 | width};
  Storage *storage = snapshot_storage(run, &run->memory, &like);
  publish(run, storage);
  return storage;
}

// A buffer takes a new key each time, so that one buffer may serve in place of several freed ones.
void memory_escape(Run *run, const Value *memref) {
  FOR_EACH_BLOCK(run, candidates, memref) {
    Block *block = candidates.block;
    Storage *storage = block->storage;
    if (storage->key ? !storage->escaped
                     : block->kind == BLOCK_CONSTANT || block->kind == BLOCK_CAST)
      continue;
    if (FIRST_ESCAPED_KEY + run->escape_count > INPUT_MOST_NUMBER ||
        (!storage->key && run->escaped_buffers++ == MOST_ESCAPED))
      run_unsupported(run, "passing so many buffers to external functions");
    storage->key = FIRST_ESCAPED_KEY + run->escape_count++;
    storage->escaped = storage->escaped ? storage->escaped : block;
    publish(run, storage);
  }
}

static int compare_addresses(const void *left, const void *right) {
  const struct TermNode *first = ((const MapEntry *)left)->key;
  const struct TermNode *second = ((const MapEntry *)right)->key;
  return (first->low > second->low) - (first->low < second->low);
}

static Scalar search_tree(Run *run, const MapEntry *entries, size_t count, Scalar below) {
  Terms *terms = run->terms;
  Term address = storage_address(run), middle = (Term)entries[count / 2].key;
  if (count == 1)
    return scalar_choose(terms, term_equal(terms, address, middle), *(const Scalar *)entries->value,
                         below);
  return scalar_choose(terms, term_less(terms, address, middle),
                       search_tree(run, entries, count / 2, below),
                       search_tree(run, entries + count / 2, count - count / 2, below));
}

static void flush(Run *run, Storage *storage) {
  if (!storage->recent.count)
    return;
  MapEntry *entries = TERMS_NEW(run->terms, MapEntry, storage->recent.count);
  size_t count = 0;
  for (uint32_t i = 0; i < storage->recent.size; i++)
    if (storage->recent.entries[i].key)
      entries[count++] = storage->recent.entries[i];
  qsort(entries, count, sizeof *entries, compare_addresses);
  storage->contents = search_tree(run, entries, count, storage->contents);
  storage->recent = (Map){0};
}

void storage_evaluate(Run *run, const Storage *storage, Wide address, Bits *bits, bool *is_poison) {
  Terms *terms = run->terms;
  const Scalar *scalar =
      storage->recent.count ? map_find(&storage->recent, term_integer(terms, address)) : NULL;
  scalar = scalar ? scalar : &storage->contents;
  terms_set_variable(terms, ADDRESS_SLOT, (Bits)address);
  *is_poison = address < 0 || term_evaluate(terms, scalar->poison);
  *bits = *is_poison ? 0 : term_evaluate(terms, scalar->value);
}

Scalar storage_load(Run *run, Storage *storage, Term address) {
  Terms *terms = run->terms;
  if (!term_is_constant(address))
    flush(run, storage);
  const Scalar *recent = map_find(&storage->recent, address);
  if (recent)
    return *recent;
  if (run_is_concrete(run) && term_is_constant(address)) {
    Bits bits;
    bool is_poison;
    storage_evaluate(run, storage, address->low, &bits, &is_poison);
    return (Scalar){term_constant(terms, storage->type.width, bits), term_truth(terms, is_poison)};
  }
  uint64_t slot = (uint64_t)1 << ADDRESS_SLOT;
  return (Scalar){term_substitute(terms, storage->contents.value, slot, &address),
                  term_substitute(terms, storage->contents.poison, slot, &address)};
}

void storage_log(Run *run, Storage *storage, Term address, const Value *addresses) {
  Write *write = TERMS_NEW(run->terms, Write, 1);
  *write = (Write){address, addresses, storage->writes};
  storage->writes = write;
}

void storage_overlay(Run *run, Storage *storage, Term condition, Scalar scalar) {
  if (run->domain_count)
    run_unsupported(run, "writing memory from a body that has no order");
  flush(run, storage);
  storage->contents = scalar_choose(run->terms, condition, scalar, storage->contents);
}

void storage_store(Run *run, Storage *storage, Term condition, Term address, Scalar scalar) {
  Terms *terms = run->terms;
  if (condition == terms->no)
    return;
  if (!term_is_constant(address) || run->domain_count) {
    condition = term_and(terms, condition, term_equal(terms, storage_address(run), address));
    storage_overlay(run, storage, condition, scalar);
    storage_log(run, storage, address, NULL);
    return;
  }
  Scalar *cell = TERMS_NEW(terms, Scalar, 1);
  *cell = condition == terms->yes
              ? scalar
              : scalar_choose(terms, condition, scalar, storage_load(run, storage, address));
  uint32_t count = storage->recent.count;
  map_set(terms, &storage->recent, address, cell);
  if (storage->recent.count > count)
    storage_log(run, storage, address, NULL);
}

Snapshot memory_clobber(Run *run) {
  Terms *terms = run->terms;
  for (unsigned i = 0; i < run->block_count; i++) {
    const Block *block = run->blocks[i];
    if (block->lent != terms->no && block->storage->key && !run_reads(run, READING_BUFFER_CASTS))
      run_undefined(run, block->lent, "the callee may write a buffer that a tensor stands for");
  }
  Snapshot snapshot = {NULL, run->memory.epoch};
  run->memory.epoch = term_add(terms, snapshot.epoch, term_from_bits(terms, run->guard, false));
  for (Storage *storage = run->memory.storages; storage; storage = storage->next) {
    if (run->guard != terms->yes)
      flush(run, storage);
    Storage *copy = TERMS_NEW(terms, Storage, 1);
    *copy = *storage;
    copy->next = snapshot.storages;
    snapshot.storages = copy;
    storage->recent = (Map){0};
    storage->writes = NULL;
    Scalar fresh = unknown_contents(run, storage->type, storage->key, run->memory.epoch);
    const Block *own = storage->escaped;
    Term exists =
        own ? term_and(terms, own->alive, term_within(terms, storage_address(run), own->extent))
            : terms->yes;
    storage_overlay(run, storage, term_and(terms, run->guard, exists), fresh);
  }
  return snapshot;
}
