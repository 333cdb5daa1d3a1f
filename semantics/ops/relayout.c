// linalg.pack and linalg.unpack.
#include "semantics/ops/rule.h"

typedef struct {
  Numbers axes;              // the tiled dimensions of the plain tensor, in the order of the tiles
  unsigned outer[MOST_RANK]; // where each of its dimensions is in the packed one
  int tile_of[MOST_RANK];    // -1 if the dimension is not tiled
  Term tiles[MOST_RANK];
} Tiling;

static void check_tiled(Op *op, Term size, Term tile, Term tile_size, Term tile_count,
                        bool may_pad) {
  Run *run = op->run;
  Terms *terms = op->terms;
  Term room = term_multiply(terms, tile_count, tile);
  Term is_exact = term_equal(terms, room, size);
  Term fits = term_within(terms, term_subtract(terms, room, size), tile);
  Term is_wrong =
      term_or(terms, term_at_most(terms, tile, terms->zero), term_differs(terms, tile, tile_size));
  op_fail_if(op, is_wrong, "a tile's size is not that of the packed tensor");
  if (op->row->variant && is_exact != terms->yes)
    may_pad = run_reads(run, READING_UNPACK_PADDING);
  op_require(op, may_pad ? fits : is_exact,
             may_pad ? "the number of tiles does not fit the size"
                     : "the tiles do not divide the size");
}

static Tiling take_tiling(Op *op, const Value *plain, const Value *packed, bool may_pad) {
  Terms *terms = op->terms;
  Tiling tiling = {op_numbers(op, "inner_dims_pos")};
  Numbers permutation = op_numbers(op, "outer_dims_perm");
  op_take_mixed(op, "static_inner_tiles", tiling.tiles);
  for (unsigned d = 0; d < plain->rank; d++) {
    tiling.outer[permutation.count ? permutation.at[d] : d] = d;
    tiling.tile_of[d] = -1;
  }
  // Only the tiled sizes can make it undefined, and only where it is not speculatable.
  op->is_strict = !operation_is_speculatable(op->op);
  if (op->is_strict)
    run_undefined(op->run, op->spoiled, "a tiled size is poison");
  for (unsigned t = 0; t < tiling.axes.count; t++) {
    unsigned d = tiling.axes.at[t];
    tiling.tile_of[d] = (int)t;
    check_tiled(op, plain->sizes[d], tiling.tiles[t], packed->sizes[plain->rank + t],
                packed->sizes[tiling.outer[d]], may_pad);
    if (term_is_constant(packed->sizes[plain->rank + t]))
      tiling.tiles[t] = packed->sizes[plain->rank + t];
  }
  op->is_strict = false;
  for (unsigned d = 0; d < plain->rank; d++) {
    Term size = packed->sizes[tiling.outer[d]];
    if (tiling.tile_of[d] >= 0 || size == plain->sizes[d])
      continue;
    bool may_drop = op->row->variant && !run_reads(op->run, READING_UNPACK_PADDING);
    op_fail_if(op, (may_drop ? term_less : term_differs)(terms, size, plain->sizes[d]),
               "the sizes of an untiled dimension differ");
  }
  return tiling;
}

static void pack(Op *op) {
  Terms *terms = op->terms;
  const Value *source = op_take(op), *destination = op_take(op);
  bool has_padding = mlirDenseI32ArrayGetElement(ir_attribute(op->op, "operandSegmentSizes"), 2);
  const Value *padding = has_padding ? op_take(op) : NULL;
  Tiling tiling = take_tiling(op, source, destination, has_padding);
  Domain domain;
  Term position[MOST_RANK], is_inside = terms->yes;
  result_open(op, &domain, destination->rank, destination->sizes);
  for (unsigned d = 0; d < source->rank; d++) {
    int t = tiling.tile_of[d];
    position[d] = domain.index[tiling.outer[d]];
    if (t < 0)
      continue;
    position[d] = term_add(terms, term_multiply(terms, position[d], tiling.tiles[t]),
                           domain.index[source->rank + t]);
    is_inside = term_and(terms, is_inside, term_less(terms, position[d], source->sizes[d]));
  }
  Scalar element = value_at(op->run, source, position);
  result_close(op, &domain,
               padding ? scalar_choose(terms, is_inside, element, padding->element) : element);
}

static void unpack(Op *op) {
  const Value *source = op_take(op), *destination = op_take(op);
  Tiling tiling = take_tiling(op, destination, source, true);
  Domain domain;
  Term position[MOST_RANK];
  result_open(op, &domain, destination->rank, destination->sizes);
  for (unsigned d = 0; d < destination->rank; d++) {
    int t = tiling.tile_of[d];
    position[tiling.outer[d]] =
        t < 0 ? domain.index[d] : term_quotient(op->terms, domain.index[d], tiling.tiles[t]);
    if (t >= 0)
      position[destination->rank + t] = term_modulo(op->terms, domain.index[d], tiling.tiles[t]);
  }
  result_close(op, &domain, value_at(op->run, source, position));
}

const OpRow relayout_ops[] = {
    {"linalg.pack", pack, OP_PARTIAL, false},
    {"linalg.unpack", unpack, OP_PARTIAL, true},
    {NULL},
};
