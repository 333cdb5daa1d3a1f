// The details that the latest op of each sort chose. Patterns match ops whose details coincide,
// which independent choices would seldom give, so the next such op mostly repeats them. A writer
// records its details before it gets its operands, for their producers to see.
// Only builder.h includes this.
#pragma once

typedef struct {
  bool valid;
  Type whole;
  Mixed offsets[MAXIMUM_RANK], sizes[MAXIMUM_RANK], strides[MAXIMUM_RANK];
  unsigned dropped; // the unit dimensions that the part's type leaves out
} Slice;

// Consecutive dimensions of `fine` that are one dimension of a coarser type.
typedef struct {
  bool valid;
  Type fine;
  int groups, starts[MAXIMUM_RANK + 1];
} Grouping;

typedef struct {
  bool valid, permuted;
  Type plain; // before packing
  int count, positions[MAXIMUM_RANK], tiles[MAXIMUM_RANK], outer[MAXIMUM_RANK];
} Packing;

typedef struct {
  bool valid;
  Type source, vector;
  int dimensions[MAXIMUM_RANK]; // of the source, for each of the vector's; -1 broadcasts
  Values indices;
  unsigned in_bounds;
  Value *mask;
} Transfer;

typedef struct {
  Slice slice;
  Grouping grouping;
  Packing packing;
  Transfer transfer;
  Type reshaped;      // one side of a vector.shape_cast
  Type position_type; // what `position` points into
  Values position;
  int basis_count, basis[MAXIMUM_RANK];
  Value *padding, *condition, *mask;
  int permutation_count, permutation[MAXIMUM_RANK];
  Element element; // the far side of a cast, for a round trip
  const char *fastmath;
  bool has_literal;
  int literal;
} Echo;
