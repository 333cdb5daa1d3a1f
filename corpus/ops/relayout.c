// linalg.pack, unpack and transpose. A packing relates a plain type to a tiled one, and is drawn
// from either.
#include "corpus/ops/common.h"

#include <string.h>

enum { TILED_RANK = 6 };

static Type tiled_type(const Packing *packing, unsigned hidden_tiles) {
  Type outer = packing->plain;
  for (int i = 0; i < packing->count; i++) {
    int *size = &outer.sizes[packing->positions[i]];
    *size = (*size + packing->tiles[i] - 1) / packing->tiles[i];
    outer.hidden |= (unsigned)has_bit(hidden_tiles, i) << packing->positions[i];
  }
  Type tiled = type_permute(&outer, packing->outer);
  for (int i = 0; i < packing->count; i++)
    type_add(&tiled, packing->tiles[i], has_bit(hidden_tiles, i));
  return tiled;
}

// Which dimensions are tiled, in what order, and the order of the outer ones.
static Packing draw_arrangement(Builder *b, int rank, int count) {
  Packing packing = {.valid = true, .count = count};
  int order[MAXIMUM_RANK], sorted[MAXIMUM_RANK];
  unsigned tiled = draw_subset(b, rank, count);
  for (int i = 0, found = 0; i < rank; i++) {
    packing.outer[i] = order[i] = i;
    if (has_bit(tiled, i))
      sorted[found++] = i;
  }
  if (count > 1 && chance(b, EVEN))
    draw_permutation(b, count, order);
  for (int i = 0; i < count; i++)
    packing.positions[i] = sorted[order[i]];
  if ((packing.permuted = chance(b, EVEN)))
    draw_permutation(b, rank, packing.outer);
  return packing;
}

static int draw_tile_count(Builder *b, int most) {
  return most == 0 || chance(b, RARE) ? 0 : pick_between(b, 1, most);
}

static Packing packing_of(Builder *b, const Type *plain) {
  Packing packing = b->echo.packing;
  if (!packing.valid || packing.plain.rank != plain->rank || !echoes(b)) {
    packing = draw_arrangement(b, plain->rank,
                               draw_tile_count(b, MIN(plain->rank, TILED_RANK - plain->rank)));
    bool partial = chance(b, EVEN);
    for (int i = 0; i < packing.count; i++)
      packing.tiles[i] =
          partial ? draw_positive_size(b) : draw_divisor(b, plain->sizes[packing.positions[i]]);
  }
  packing.plain = *plain;
  return packing;
}

static Packing packing_around(Builder *b, const Type *tiled) {
  Packing packing = b->echo.packing;
  Type last = tiled_type(&packing, 0);
  if (!packing.valid || !type_same_sizes(&last, tiled) || !echoes(b)) {
    int count = draw_tile_count(b, tiled->rank / 2);
    packing = draw_arrangement(b, tiled->rank - count, count);
  } else if (echoes(b)) {
    packing.plain.element = tiled->element;
    return packing;
  }
  int rank = tiled->rank - packing.count, inverse[MAXIMUM_RANK];
  invert_permutation(rank, packing.outer, inverse);
  Type outer = type_select(tiled, low_bits(rank));
  packing.plain = type_permute(&outer, inverse);
  bool partial = chance(b, EVEN);
  for (int i = 0; i < packing.count; i++) {
    int tile = packing.tiles[i] = tiled->sizes[rank + i],
        *size = &packing.plain.sizes[packing.positions[i]];
    packing.valid &= tile > 0;
    *size = *size * tile - (partial && *size * tile > 0 ? (1 + pick(b, tile)) % tile : 0);
  }
  return packing;
}

static bool has_partial_tile(const Packing *packing) {
  for (int i = 0; i < packing->count; i++)
    if (packing->plain.sizes[packing->positions[i]] % packing->tiles[i])
      return true;
  return false;
}

// Draws the packing and the tiled type from whichever side the request gives.
static bool draw_packing(Builder *b, const Type *type, bool is_plain, Packing *packing,
                         Type *tiled) {
  *packing = is_plain ? packing_of(b, type) : packing_around(b, type);
  if (!packing->valid)
    return false;
  unsigned hidden_tiles = 0;
  for (int i = 0; is_plain && i < packing->count; i++)
    hidden_tiles |= (unsigned)(draw_hidden(b) && chance(b, EVEN)) << i;
  *tiled = is_plain ? tiled_type(packing, hidden_tiles) : *type;
  b->echo.packing = *packing;
  return true;
}

// A tile size is an operand exactly where the tiled type does not state it.
static Value *emit_relayout(Builder *b, const Request *request, const Packing *packing,
                            Value *source, Value *padding, Value *destination) {
  const Type *tiled = request->recipe->variant ? &destination->type : &source->type;
  Mixed tiles[MAXIMUM_RANK];
  for (int i = 0; i < packing->count; i++)
    tiles[i] = mixed_equal(b, packing->tiles[i], has_bit(tiled->hidden, packing->plain.rank + i));
  b->echo.packing = *packing;
  Value *result = begin_op(b, &destination->type);
  emit(b, "$s $v", request->name, source);
  if (padding)
    emit(b, " padding_value($u)", padding);
  if (packing->permuted)
    emit(b, " outer_dims_perm = $L", packing->plain.rank, packing->outer);
  emit(b, " inner_dims_pos = $L inner_tiles = $M into $v : $t -> $t", packing->count,
       packing->positions, packing->count, tiles, destination, source, destination);
  return end_op(b, result);
}

static Value *write_pack(Builder *b, const Request *request) {
  Packing packing;
  Type tiled;
  if (!draw_packing(b, &request->type, request->forward, &packing, &tiled))
    return NULL;
  // Without padding, MLIR's verifier divides by the number of tiles.
  Value *padding = has_partial_tile(&packing) || type_count(&tiled) == 0 || chance(b, OFTEN)
                       ? padding_operand(b, tiled.element)
                       : NULL;
  Value *source = operand(b, &packing.plain);
  return emit_relayout(b, request, &packing, source, padding, destination_operand(b, &tiled));
}

static Value *write_unpack(Builder *b, const Request *request) {
  Packing packing;
  Type tiled;
  if (!draw_packing(b, &request->type, !request->forward, &packing, &tiled))
    return NULL;
  Value *source = operand(b, &tiled);
  return emit_relayout(b, request, &packing, source, NULL, destination_operand(b, &packing.plain));
}

static Value *write_transpose(Builder *b, const Request *request) {
  int rank = request->type.rank, permutation[MAXIMUM_RANK], inverse[MAXIMUM_RANK];
  draw_permutation(b, rank, permutation);
  invert_permutation(rank, permutation, inverse);
  Type other = type_permute(&request->type, request->forward ? permutation : inverse);
  Value *source = operand(b, request->forward ? &request->type : &other);
  Type type = type_permute(&source->type, permutation);
  Value *destination = updated_operand(b, &type, source), *result = begin_update(b, destination);
  emit(b, "linalg.transpose ins($u) outs($u) permutation = $L", source, destination, rank,
       permutation);
  return end_update(b, result);
}

const Recipe relayout_recipes[] = {
    {"linalg.pack", write_pack, TENSORS, TENSORS, true, .minimum_rank = 1,
     .maximum_rank = TILED_RANK},
    {"linalg.unpack", write_unpack, TENSORS, TENSORS, .minimum_rank = 1,
     .maximum_rank = TILED_RANK},
    {"linalg.transpose", write_transpose, TENSORS | MEMREF, TENSORS | MEMREF, .minimum_rank = 1},
    {0}};
