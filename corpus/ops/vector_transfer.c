// Transfers. Their geometry (two types and a map), indices, bounds and mask each repeat those of a
// neighbouring transfer or not, independently: the faults lie where all but one of them agree.
#include "corpus/ops/common.h"

enum { BROADCAST = -1 };

// A minor identity, or one that skips, permutes or (in a read) broadcasts dimensions.
static void draw_map(Builder *b, Transfer *transfer, int source_rank, int rank,
                     unsigned broadcast) {
  int used = rank - __builtin_popcount(broadcast), sorted[MAXIMUM_RANK], order[MAXIMUM_RANK];
  unsigned chosen = chance(b, CORNER) ? draw_subset(b, source_rank, used)
                                      : low_bits(used) << (source_rank - used);
  for (int i = 0, found = 0; i < source_rank; i++) {
    order[i] = i;
    if (has_bit(chosen, i))
      sorted[found++] = i;
  }
  if (used > 1 && chance(b, CORNER))
    draw_permutation(b, used, order);
  for (int i = 0, next = 0; i < rank; i++)
    transfer->dimensions[i] = has_bit(broadcast, i) ? BROADCAST : sorted[order[next++]];
}

static int lane_dimension(const Transfer *transfer, int source_dimension) {
  for (int i = 0; i < transfer->vector.rank; i++)
    if (transfer->dimensions[i] == source_dimension)
      return i;
  return BROADCAST;
}

static unsigned draw_broadcast(Builder *b, int rank, bool reads) {
  return reads && rank > 0 && chance(b, CORNER) ? (unsigned)pick_between(b, 1, (int)low_bits(rank))
                                                : 0;
}

// One size from the other: equal, with room to spare, or too small.
static int draw_fit(Builder *b) {
  static const int margins[] = {0, 1, 2, -1};
  static const uint8_t weights[] = {8, 3, 3, 2};
  return margins[WEIGHTED(b, weights)];
}

static Transfer transfer_of_vector(Builder *b, const Type *vector, bool reads) {
  Transfer transfer = {
      true, type_begin(!b->unordered && chance(b, EVEN) ? KIND_MEMREF : KIND_TENSOR, vector),
      *vector};
  unsigned broadcast = draw_broadcast(b, vector->rank, reads);
  int rank = vector->rank - __builtin_popcount(broadcast) + (vector->rank < 5 && chance(b, OFTEN));
  draw_map(b, &transfer, rank, vector->rank, broadcast);
  for (int i = 0; i < rank; i++) {
    int lane = lane_dimension(&transfer, i);
    int size = lane == BROADCAST ? draw_positive_size(b) : vector_lanes(b, vector, lane);
    size += lane == BROADCAST ? 0 : draw_fit(b);
    type_add(&transfer.source, size, draw_hidden(b));
  }
  return transfer;
}

static Transfer transfer_of_source(Builder *b, const Type *source, bool reads) {
  Transfer transfer = {true, *source, type_begin(KIND_VECTOR, source)};
  int rank = source->rank - (chance(b, OFTEN) ? pick(b, source->rank + 1) : 0);
  unsigned broadcast = draw_broadcast(b, rank + 1, reads);
  rank += broadcast != 0;
  draw_map(b, &transfer, source->rank, rank, broadcast);
  bool scalable = chance(b, SCALABLE);
  for (int i = 0; i < rank; i++) {
    int dimension = transfer.dimensions[i];
    int size =
        dimension == BROADCAST ? draw_positive_size(b) : source->sizes[dimension] - draw_fit(b);
    type_add(&transfer.vector, MAX(size, 1), scalable && (i == rank - 1 || chance(b, CORNER)));
  }
  return transfer;
}

// All of a source in one piece, as vectorization writes it. Independent choices would seldom give
// that in every dimension at once.
static Transfer whole_transfer(Builder *b, const Type *type) {
  bool of_vector = type->kind == KIND_VECTOR;
  Kind kind = of_vector && !b->unordered && chance(b, OFTEN) ? KIND_MEMREF : KIND_TENSOR;
  Transfer transfer = {true, of_vector ? type_as(kind, type) : *type, type_as(KIND_VECTOR, type)};
  transfer.vector.hidden = transfer.vector.space = 0;
  transfer.in_bounds = low_bits(type->rank);
  for (int i = 0; i < type->rank; i++) {
    transfer.dimensions[i] = i;
    values_add(&transfer.indices, known_constant(b, INDEX, 0));
  }
  return transfer;
}

static bool can_be_whole(const Type *type) {
  return type_count(type) > 0 && !(type->kind == KIND_VECTOR && type->hidden);
}

static bool broadcasts(const Transfer *transfer) {
  return lane_dimension(transfer, BROADCAST) != BROADCAST;
}

// Returns whether it comes with indices and bounds: those of the last transfer, or of a whole one.
static bool draw_geometry(Builder *b, const Type *type, bool reads, Transfer *transfer) {
  const Transfer *last = &b->echo.transfer;
  bool of_vector = type->kind == KIND_VECTOR;
  if (last->valid && type_alike(of_vector ? &last->vector : &last->source, type) &&
      (reads || !broadcasts(last)) && echoes(b)) {
    *transfer = *last;
    transfer->source = of_vector ? type_as(last->source.kind, &last->source) : *type;
    return true;
  }
  if (!walking(b) && can_be_whole(type) && chance(b, CORNER)) {
    *transfer = whole_transfer(b, type);
    return true;
  }
  *transfer = of_vector ? transfer_of_vector(b, type, reads) : transfer_of_source(b, type, reads);
  return false;
}

// The greatest index at which a dimension is in bounds; negative if there is none.
static int room_in(Builder *b, const Transfer *transfer, int dimension) {
  int lane = lane_dimension(transfer, dimension);
  return transfer->source.sizes[dimension] -
         (lane == BROADCAST ? 1 : vector_lanes(b, &transfer->vector, lane));
}

static bool draw_indices(Builder *b, Transfer *transfer) {
  transfer->indices.count = 0;
  for (int i = 0; i < transfer->source.rank; i++) {
    int room = room_in(b, transfer, i);
    bool checked = lane_dimension(transfer, i) != BROADCAST;
    if (room < 0 && !checked)
      return false;
    int highest = checked && chance(b, CORNER) ? transfer->source.sizes[i] + 1 : MAX(room, 0);
    values_add(&transfer->indices, index_within(b, 0, highest));
  }
  return true;
}

static void draw_bounds(Builder *b, Transfer *transfer) {
  bool claims = !chance(b, OFTEN);
  transfer->in_bounds = 0;
  for (int i = 0; i < transfer->vector.rank; i++) {
    int dimension = transfer->dimensions[i];
    bool fits = dimension == BROADCAST ||
                transfer->indices.at[dimension]->high <= room_in(b, transfer, dimension);
    transfer->in_bounds |= (unsigned)(fits && claims != chance(b, SELDOM)) << i;
  }
}

// The vector's dimensions in the order of the source's.
static Type mask_type(const Transfer *transfer) {
  Type mask = {.kind = KIND_VECTOR, .element = I1};
  for (int i = 0; i < transfer->source.rank; i++)
    if (lane_dimension(transfer, i) != BROADCAST)
      type_add_from(&mask, &transfer->vector, lane_dimension(transfer, i));
  if (mask.rank == 0)
    type_add(&mask, 1, false);
  return mask;
}

static bool draw_transfer(Builder *b, const Request *request, Transfer *transfer,
                          Value **enclosing) {
  bool is_placed = draw_geometry(b, &request->type, request->recipe->variant, transfer);
  bool same_place = is_placed && !chance(b, CORNER);
  if (!same_place && !draw_indices(b, transfer))
    return false;
  if (!same_place || chance(b, CORNER))
    draw_bounds(b, transfer);
  Type mask = mask_type(transfer);
  if (!transfer->mask || chance(b, EVEN))
    transfer->mask = !request->masked && chance(b, CORNER) ? mask_operand(b, &mask) : NULL;
  *enclosing = transfer->mask && !request->masked ? NULL : draw_enclosing_mask(b, request, &mask);
  b->echo.transfer = *transfer;
  return true;
}

static bool is_minor_identity(const Transfer *transfer) {
  int skipped = transfer->source.rank - transfer->vector.rank;
  for (int i = 0; i < transfer->vector.rank; i++)
    if (transfer->dimensions[i] != skipped + i)
      return false;
  return skipped >= 0;
}

static void emit_attributes(Builder *b, const Transfer *transfer) {
  emit(b, transfer->mask ? ", $v {in_bounds = [" : " {in_bounds = [", transfer->mask);
  for (int i = 0; i < transfer->vector.rank; i++)
    emit(b, i ? ", $s" : "$s", has_bit(transfer->in_bounds, i) ? "true" : "false");
  if (is_minor_identity(transfer)) {
    emit(b, "]}");
    return;
  }
  emit(b, "], permutation_map = affine_map<(");
  for (int i = 0; i < transfer->source.rank; i++)
    emit(b, i ? ", d$d" : "d$d", i);
  emit(b, ") -> (");
  for (int i = 0; i < transfer->vector.rank; i++)
    emit(b, transfer->dimensions[i] == BROADCAST ? "$s0" : "$sd$d", i ? ", " : "",
         transfer->dimensions[i]);
  emit(b, ")>}");
}

static Value *write_read(Builder *b, const Request *request) {
  Transfer transfer;
  Value *enclosing;
  if (!draw_transfer(b, request, &transfer, &enclosing))
    return NULL;
  Value *padding = padding_operand(b, transfer.vector.element),
        *source = operand(b, &transfer.source);
  b->echo.transfer = transfer;
  Value *result = begin_op(b, &transfer.vector);
  begin_masked(b, enclosing);
  emit(b, "vector.transfer_read $v[$V], $v", source, &transfer.indices, padding);
  emit_attributes(b, &transfer);
  emit(b, " : $t, $t", source, result);
  end_masked(b, enclosing, result);
  return end_op(b, result);
}

static Value *write_write(Builder *b, const Request *request) {
  Transfer transfer;
  Value *enclosing;
  if (!draw_transfer(b, request, &transfer, &enclosing))
    return NULL;
  Value *destination =
      chance(b, CORNER) ? destination_operand(b, &transfer.source) : operand(b, &transfer.source);
  if (destination->type.read_only)
    destination = new_argument(b, &transfer.source);
  b->echo.transfer = transfer;
  Value *vector = operand(b, &transfer.vector);
  b->echo.transfer = transfer;
  Value *result = begin_update(b, destination);
  begin_masked(b, enclosing);
  emit(b, "vector.transfer_write $v, $v[$V]", vector, destination, &transfer.indices);
  emit_attributes(b, &transfer);
  emit(b, " : $t, $t", vector, destination);
  end_masked(b, enclosing, result);
  return end_update(b, result);
}

const Recipe vector_transfer_recipes[] = {
    {"vector.transfer_read", write_read, VECTORS, SHAPED | OF_ANY, true, .maximum_rank = 5},
    {"vector.transfer_write", write_write, SHAPED | OF_ANY, SHAPED | VECTORS, .maximum_rank = 5},
    {0}};
