// Reshapes of tensors and buffers. A grouping relates a fine type to a coarse one, and is drawn
// from either.
#include "corpus/ops/common.h"

enum { FINEST_RANK = 6 };

static unsigned group_bits(const Grouping *grouping, int group) {
  return low_bits(grouping->starts[group + 1]) & ~low_bits(grouping->starts[group]);
}

static Type coarse_type(const Grouping *grouping, const Type *fine) {
  Type coarse = type_begin(fine->kind, fine);
  for (int group = 0; group < grouping->groups; group++) {
    Type members = type_select(fine, group_bits(grouping, group));
    type_add(&coarse, type_count(&members), members.hidden);
  }
  return coarse;
}

static Grouping merge_dimensions(Builder *b, const Type *fine) {
  Grouping grouping = b->echo.grouping;
  if (!grouping.valid || grouping.fine.rank != fine->rank || !echoes(b)) {
    grouping = (Grouping){.valid = true};
    // A bit for each gap between dimensions; not all are cut, as then nothing would be merged.
    unsigned cuts = fine->rank > 1 ? (unsigned)pick(b, (int)low_bits(fine->rank - 1)) << 1 | 1 : 1;
    bool to_scalar =
        type_count(fine) == 1 && !fine->hidden && (fine->rank == 1 || chance(b, CORNER));
    for (int i = 0; i < fine->rank && !to_scalar; i++)
      if (has_bit(cuts, i))
        grouping.starts[grouping.groups++] = i;
    grouping.starts[grouping.groups] = fine->rank;
  }
  grouping.fine = *fine;
  if (grouping.groups == 0 && (type_count(fine) != 1 || fine->hidden))
    grouping = (Grouping){true, *fine, 1, {0, fine->rank}};
  return b->echo.grouping = grouping;
}

static void add_factors(Builder *b, Type *fine, int size, int count) {
  for (; count > 1; count--) {
    int factor = draw_divisor(b, size);
    type_add(fine, factor, false);
    size /= factor;
  }
  type_add(fine, size, false);
}

// A neighbour's groups are kept with their sizes, or with other factors of the same products.
static Grouping split_dimensions(Builder *b, const Type *coarse) {
  const Grouping *last = &b->echo.grouping;
  Type last_coarse = coarse_type(last, &last->fine);
  bool repeat = last->valid && type_same_sizes(&last_coarse, coarse) && echoes(b);
  Grouping grouping = {true, type_begin(coarse->kind, coarse), coarse->rank};
  if (repeat && echoes(b)) {
    grouping = *last;
    grouping.fine = type_as(coarse->kind, &last->fine);
    grouping.fine.element = coarse->element;
    return grouping;
  }
  int counts[MAXIMUM_RANK] = {0};
  for (int extra = coarse->rank + 2 <= FINEST_RANK ? pick_between(b, 1, 2) : 1; extra > 0; extra--)
    counts[coarse->rank ? pick(b, coarse->rank) : 0]++;
  for (int i = 0; i < coarse->rank; i++) {
    add_factors(b, &grouping.fine, coarse->sizes[i],
                repeat ? last->starts[i + 1] - last->starts[i] : 1 + counts[i]);
    grouping.starts[i + 1] = grouping.fine.rank;
  }
  if (coarse->rank == 0)
    add_factors(b, &grouping.fine, 1, counts[0]);
  return b->echo.grouping = grouping;
}

// A group has a dynamic member exactly if its coarse dimension is dynamic.
static void hide_like(Builder *b, Grouping *grouping, const Type *coarse) {
  unsigned hidden = 0;
  for (int group = 0; group < grouping->groups; group++) {
    unsigned members = group_bits(grouping, group), kept = grouping->fine.hidden & members;
    if (has_bit(coarse->hidden, group))
      hidden |= kept ? kept
                     : (unsigned)pick_between(b, 1, (int)(members >> grouping->starts[group]))
                           << grouping->starts[group];
  }
  grouping->fine.hidden = hidden;
}

static void emit_groups(Builder *b, const Grouping *grouping) {
  emit(b, "[");
  for (int group = 0; group < grouping->groups; group++)
    emit(b, group ? ", $B" : "$B", group_bits(grouping, group));
  emit(b, "]");
}

// MLIR takes one strided layout for the identity.
static Layout written_layout(const Type *type) {
  Layout layout = type->layout;
  layout.strided &= type->rank != 1 || layout.strides[0] != 1 || layout.offset != 0;
  return layout;
}

// False if a group is not known to be contiguous.
static bool collapse_layout(const Grouping *grouping, const Type *fine, Layout *layout) {
  *layout = written_layout(fine);
  for (int group = 0; layout->strided && group < grouping->groups; group++) {
    int first = grouping->starts[group], last = grouping->starts[group + 1] - 1, inner = last;
    while (inner > first && type_stated_size(fine, inner) == 1)
      inner--;
    int stride = fine->layout.strides[inner];
    layout->strides[group] = has_bit(fine->hidden, inner) && inner > first ? DYNAMIC : stride;
    for (int i = inner; i > first; i--) {
      stride = stated_product(stride, type_stated_size(fine, i));
      if (type_stated_size(fine, i - 1) != 1 &&
          (stride == DYNAMIC || stride != fine->layout.strides[i - 1]))
        return false;
    }
  }
  return true;
}

static Value *write_collapse(Builder *b, const Request *request) {
  Grouping grouping =
      request->forward ? merge_dimensions(b, &request->type) : split_dimensions(b, &request->type);
  if (!request->forward)
    hide_like(b, &grouping, &request->type);
  Value *source =
      grouping.groups ? operand(b, &grouping.fine) : exact_operand(b, &grouping.fine, ROLE_MAIN);
  b->echo.grouping = grouping;
  Type type = coarse_type(&grouping, &source->type);
  type.read_only = source->type.read_only;
  if (!collapse_layout(&grouping, &source->type, &type.layout))
    return request->forward ? NULL : write_named(b, "memref.alloc", &request->type);
  Value *result = begin_op(b, &type);
  emit(b, "$s $v ", request->name, source);
  emit_groups(b, &grouping);
  emit(b, " : $t into $t", source, result);
  return end_op(b, result);
}

static Layout expand_layout(const Grouping *grouping, const Type *coarse) {
  Layout layout = written_layout(coarse);
  for (int i = 0; i < grouping->fine.rank; i++)
    layout.strides[i] = 1;
  for (int group = 0; group < grouping->groups; group++) {
    int stride = coarse->layout.strides[group];
    for (int i = grouping->starts[group + 1] - 1; i >= grouping->starts[group]; i--) {
      layout.strides[i] = stride;
      stride = stated_product(stride, type_stated_size(&grouping->fine, i));
    }
  }
  return layout;
}

static Value *write_expand(Builder *b, const Request *request) {
  Grouping grouping =
      request->forward ? split_dimensions(b, &request->type) : merge_dimensions(b, &request->type);
  Type coarse = coarse_type(&grouping, &grouping.fine);
  Value *source = operand(b, request->forward ? &request->type : &coarse);
  hide_like(b, &grouping, &source->type);
  b->echo.grouping = grouping;
  Type type = grouping.fine;
  type.layout = expand_layout(&grouping, &source->type);
  type.read_only = source->type.read_only;
  type.space = source->type.space;
  Mixed sizes[MAXIMUM_RANK];
  for (int i = 0; i < type.rank; i++)
    sizes[i] = mixed_equal(b, type.sizes[i], has_bit(type.hidden, i));
  Value *result = begin_op(b, &type);
  emit(b, "$s $v ", request->name, source);
  emit_groups(b, &grouping);
  emit(b, " output_shape $M : $t into $t", type.rank, sizes, source, result);
  return end_op(b, result);
}

Type draw_same_count(Builder *b, const Type *type) {
  Type other = type_begin(type->kind, type);
  int count = type_count(type), rank = draw_rank(b, count != 1, MAXIMUM_RANK);
  if (rank > 0)
    add_factors(b, &other, count, rank);
  return other;
}

// The sizes of a type as a tensor or buffer of rank 1.
static Value *shape_operand(Builder *b, const Type *type) {
  Type list = {.kind = KIND_TENSOR, .element = INDEX};
  type_add(&list, type->rank, false);
  if (type->kind == KIND_TENSOR && !chance(b, EVEN))
    return new_listed_constant(b, &list, type->sizes);
  Values sizes = {0};
  for (int i = 0; i < type->rank; i++)
    values_add(&sizes, index_equal(b, type->sizes[i]));
  if (type->kind == KIND_TENSOR)
    return emit_op(b, &list, "tensor.from_elements $V : $R", &sizes);
  list.kind = KIND_MEMREF;
  Value *buffer = emit_op(b, &list, "memref.alloca() : $R");
  for (int i = 0; i < type->rank; i++)
    emit(b, "memref.store $v, $v[$v] : $t\n", sizes.at[i], buffer, known_constant(b, INDEX, i),
         buffer);
  // Another op could overwrite it.
  buffer->visible = false;
  return buffer;
}

static Value *write_reshape(Builder *b, const Request *request) {
  Type other = chance(b, CORNER) ? type_as(request->type.kind, &request->type)
                                 : draw_same_count(b, &request->type);
  if (draw_hidden(b))
    other = redraw_hidden(b, &other);
  Type type = type_as(other.kind, request->forward ? &other : &request->type);
  Value *source = identity_buffer_operand(b, request->forward ? &request->type : &other);
  Value *shape = shape_operand(b, &type);
  type.read_only = source->type.read_only;
  type.space = source->type.space;
  return emit_op(b, &type, "$s $v($v) : ($t, $t) -> $R", request->name, source, shape, source,
                 shape);
}

const Recipe tensor_reshape_recipes[] = {
    {"tensor.collapse_shape", write_collapse, TENSORS, TENSORS, .maximum_rank = FINEST_RANK},
    {"tensor.expand_shape", write_expand, TENSORS, TENSORS, .maximum_rank = FINEST_RANK},
    {"tensor.reshape", write_reshape, TENSORS, TENSORS},
    {0}};

const Recipe memref_reshape_recipes[] = {
    {"memref.collapse_shape", write_collapse, MEMREFS, MEMREFS, .maximum_rank = FINEST_RANK},
    {"memref.expand_shape", write_expand, MEMREFS, MEMREFS, .maximum_rank = FINEST_RANK},
    {"memref.reshape", write_reshape, MEMREFS, MEMREFS},
    {0}};
