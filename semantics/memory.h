// Memory. A Storage is a flat array of one element type. A Block is an allocation within one.
// Arguments and globals of one element type share a storage, their heap, and so may overlap; each
// local allocation has a storage of its own.
#pragma once

#include "semantics/run.h"

// Addresses that a run may have written: one, or all the elements of a view.
typedef struct Write {
  Term address;
  const Value *addresses;
  struct Write *earlier;
} Write;

struct Storage {
  Element type;
  unsigned key;    // names it in inputs; 0 while the outside cannot see it
  Scalar contents; // over the address variable
  Map recent;      // from constant addresses to Scalars, on top of `contents`
  Write *writes;
  const Block *escaped; // the local allocation that it holds, once the outside has seen that
  bool has_freed;       // some block in it
  Storage *next;
};

typedef enum {
  BLOCK_ARGUMENT,
  BLOCK_GLOBAL,
  BLOCK_CONSTANT,
  BLOCK_HEAP,
  BLOCK_STACK,
  BLOCK_CAST
} BlockKind;

struct Block {
  BlockKind kind;
  Storage *storage;
  Term base, extent, alive;
  Term read_only;
  Term lent;            // a tensor stands for its contents
  const char *name;     // of a global
  const Value *whole;   // the view of all of a global
  MlirType type;        // of a global
  unsigned outlived_by; // how many blocks there were when it was freed
};

// The keys of local allocations that an external function was given. Those of heaps are lower.
enum { FIRST_ESCAPED_KEY = FORMAT_COUNT << 8 };

// storage.c
Storage *storage_new(Run *run, Element type, Scalar contents);
Storage *storage_heap(Run *run, Element type);
Term storage_address(Run *run); // the variable that `contents` is written over
Scalar storage_load(Run *run, Storage *storage, Term address);
void storage_evaluate(Run *run, const Storage *storage, Wide address, Bits *bits, bool *is_poison);
void storage_store(Run *run, Storage *storage, Term condition, Term address, Scalar scalar);

// Replaces the contents by `scalar` wherever `condition` holds; both are over the address variable.
void storage_overlay(Run *run, Storage *storage, Term condition, Scalar scalar);
void storage_log(Run *run, Storage *storage, Term address, const Value *addresses);

// The storage of that key in a snapshot, as it would be if the run never touched it.
Storage *snapshot_storage(Run *run, const Snapshot *snapshot, const Storage *like);

// Takes a snapshot, and then lets an external function change all that it can see.
Snapshot memory_clobber(Run *run);
void memory_escape(Run *run, const Value *memref);

// blocks.c
Block *block_new(Run *run, BlockKind kind, Storage *storage, Term base, Term extent);

// A new block, uninitialised or holding `contents`, in the layout of `type`.
Value *memory_allocate(Run *run, BlockKind kind, MlirType type, const Term *sizes,
                       const Value *contents);

// The blocks that a memref may name, one by one. `chosen` says when it names this one.
typedef struct {
  const Value *memref;
  Wide next;
  Block *block;
  Term chosen;
} Candidates;
bool candidates_next(Run *run, Candidates *candidates);
#define FOR_EACH_BLOCK(run, candidates, value)                                                     \
  for (Candidates candidates = {value}; candidates_next(run, &(candidates));)

void memory_free(Run *run, const Value *memref, Term condition);
void memory_leave_scope(Run *run, unsigned first_block); // ends stack allocations from there on

// strides.c
// A view of all of the newest block. Strides and an offset that `layout` leaves open are dense.
Value *memref_new(Run *run, const Shape *shape, const Term *sizes, const View *layout);
Term memref_extent(Run *run, const Value *memref);

// A copy of the value whose view can be changed through `view`.
Value *memref_derive(Run *run, const Value *memref, unsigned rank, const Term *sizes, View **view);

// Whether the strides keep all positions apart in the plain way, each beyond the smaller ones'
// reach.
Term memref_nests(Terms *terms, const Value *memref);

// The distance from the origin to an element, in elements.
Term memref_linear(Terms *terms, const Value *memref, const Term *position);

// Finds the position that has this distance from the origin, and returns whether there is one.
Term memref_locate(Run *run, const Value *memref, Term linear, Term *position);

// memory.c
// These check the block, where `active` holds. The caller checks positions against sizes.
Scalar memory_load(Run *run, const Value *memref, const Term *position, Term active);
void memory_store(Run *run, const Value *memref, const Term *position, Term active, Scalar scalar);

// All elements of a view. Only those that `mask` selects are accessed; it may be null.
Value *memory_read(Run *run, const Value *memref, const Value *mask);
void memory_write(Run *run, const Value *memref, const Value *data, const Value *mask);

// The same elements, without counting as an access.
Value *memory_peek(Run *run, const Value *memref);

// Each element's address, or -1 in a buffer that the outside has not seen; poison where a copy and
// an alias are both legal.
Value *memory_places(Run *run, const Value *memref);
enum { PLACE_WIDTH = 96 };

// Whether the element at `position` of `memref` is also one of `other`, at another position than
// `allowed`, which may be null.
Term memory_collides(Run *run, const Value *memref, const Term *position, const Value *other,
                     const Term *allowed);
