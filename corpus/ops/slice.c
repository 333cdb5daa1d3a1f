// Slices of tensors and buffers. A slice relates a whole to a part, and is drawn from either.
#include "corpus/ops/common.h"

static Type part_type(const Slice *slice) {
  Type part = type_begin(slice->whole.kind, &slice->whole);
  for (int i = 0; i < slice->whole.rank; i++)
    if (!has_bit(slice->dropped, i))
      type_add(&part, slice->sizes[i].number, slice->sizes[i].value);
  return part;
}

typedef struct {
  bool shifted, strided, reducing;
} SliceStyle;

static SliceStyle draw_slice_style(Builder *b) {
  SliceStyle style;
  style.shifted = !chance(b, OFTEN);
  style.strided = chance(b, OFTEN);
  style.reducing = chance(b, EVEN);
  return style;
}

static int span_of(int size, int stride) { return size ? (size - 1) * stride + 1 : 0; }

// Sets the offset and stride of a dimension whose sizes are settled.
static void place(Builder *b, Slice *slice, int dimension, int stride, SliceStyle style) {
  int whole = slice->whole.sizes[dimension];
  int room = whole - MAX(span_of(slice->sizes[dimension].number, stride), whole > 0);
  slice->offsets[dimension] = style.shifted ? mixed_within(b, 0, room) : (Mixed){0};
  // The verifier refuses a stated offset into an empty dimension.
  if (whole == 0)
    slice->offsets[dimension] = mixed_equal(b, 0, true);
  slice->strides[dimension] = mixed_equal(b, stride, style.strided && draw_hidden(b));
}

static void cut_dimension(Builder *b, Slice *slice, int dimension, SliceStyle style) {
  int whole = slice->whole.sizes[dimension];
  int stride = style.strided ? 1 + (1 + pick(b, 3)) % 3 : 1, most = (whole + stride - 1) / stride;
  bool unit = style.reducing && most > 0 && chance(b, EVEN);
  int size = most;
  if (unit)
    size = 1;
  else if (most > 0 && !chance(b, OFTEN))
    size = chance(b, RARE) ? 0 : pick_between(b, 1, most);
  bool dropped = unit && !chance(b, CORNER);
  slice->dropped |= (unsigned)dropped << dimension;
  slice->sizes[dimension] = mixed_equal(b, size, !unit && draw_hidden(b));
  place(b, slice, dimension, stride, style);
}

static void keep_dimension(Builder *b, Slice *slice, int dimension, bool hidden) {
  slice->sizes[dimension] = mixed_equal(b, slice->whole.sizes[dimension], hidden);
  place(b, slice, dimension, 1, (SliceStyle){0});
}

void echo_part(Builder *b, const Type *whole, const Type *part, const Mixed *offsets) {
  // The verifier refuses a stated offset at the very end.
  Slice slice = {.valid = type_count(part) > 0, .whole = *whole};
  for (int i = 0; i < whole->rank; i++) {
    slice.offsets[i] = offsets[i];
    slice.sizes[i] = (Mixed){.number = part->sizes[i]};
    slice.strides[i] = (Mixed){.number = 1};
  }
  b->echo.slice = slice;
}

// Repeats the last slice, perhaps moved along one dimension.
static Slice repeat_slice(Builder *b, const Type *like) {
  Slice slice = b->echo.slice;
  Type whole = type_as(like->kind, &slice.whole);
  slice.whole = type_with_element(&whole, like->element);
  if (whole.rank > 0 && chance(b, CORNER)) {
    int dimension = pick(b, whole.rank);
    place(b, &slice, dimension, chance(b, CORNER) ? 1 : slice.strides[dimension].number,
          (SliceStyle){true});
  }
  return slice;
}

static Slice slice_of(Builder *b, const Type *whole) {
  Slice slice = {.valid = true, .whole = *whole};
  if (b->echo.slice.valid && type_same_sizes(&b->echo.slice.whole, whole) && echoes(b)) {
    slice = repeat_slice(b, whole);
    slice.whole = *whole;
  } else {
    SliceStyle style = draw_slice_style(b);
    unsigned spared = draw_spared_dimensions(b, whole->rank);
    for (int i = 0; i < whole->rank; i++)
      if (has_bit(spared, i))
        keep_dimension(b, &slice, i, has_bit(whole->hidden, i));
      else
        cut_dimension(b, &slice, i, style);
  }
  return b->echo.slice = slice;
}

static Slice slice_around(Builder *b, const Type *part) {
  Type last = part_type(&b->echo.slice);
  if (b->echo.slice.valid && type_same_sizes(&last, part) && chance(b, EVEN))
    return b->echo.slice = repeat_slice(b, part);
  SliceStyle style = draw_slice_style(b);
  int extra = style.reducing && part->rank < 5 ? pick_between(b, 1, 2) : 0,
      rank = part->rank + extra;
  Slice slice = {true, type_begin(part->kind, part), .dropped = draw_subset(b, rank, extra)};
  unsigned spared = draw_spared_dimensions(b, rank);
  for (int i = 0, kept = 0; i < rank; i++) {
    bool dropped = has_bit(slice.dropped, i), hidden = !dropped && has_bit(part->hidden, kept);
    int size = dropped ? 1 : part->sizes[kept++];
    if (has_bit(spared, i)) {
      type_add(&slice.whole, size, hidden);
      keep_dimension(b, &slice, i, hidden);
      continue;
    }
    int stride = style.strided ? 1 + (1 + pick(b, 3)) % 3 : 1;
    int margin = (1 + pick(b, 3)) % 3;
    type_add(&slice.whole, span_of(size, stride) + margin, draw_hidden(b));
    slice.sizes[i] = mixed_equal(b, size, hidden);
    place(b, &slice, i, stride, style);
  }
  return b->echo.slice = slice;
}

static void emit_slice(Builder *b, const Slice *slice) {
  int rank = slice->whole.rank;
  emit(b, "$M $M $M", rank, slice->offsets, rank, slice->sizes, rank, slice->strides);
}

static Type view_type(const Slice *slice, const Type *source) {
  Type view = part_type(slice);
  Layout layout = type_strides(source);
  view.layout = (Layout){.strided = true, .offset = layout.offset};
  view.read_only = source->read_only;
  view.space = source->space;
  for (int i = 0, kept = 0; i < source->rank; i++) {
    view.layout.offset = stated_sum(
        view.layout.offset, stated_product(mixed_stated(slice->offsets[i]), layout.strides[i]));
    if (!has_bit(slice->dropped, i))
      view.layout.strides[kept++] =
          stated_product(layout.strides[i], mixed_stated(slice->strides[i]));
  }
  return view;
}

// A view's type does not say which unit dimensions it drops. MLIR takes the first that has a stride
// to spare, and refuses the type unless the strides that remain are in the same order.
static bool is_read_as_meant(const Slice *slice, const Type *source, const Type *view) {
  Slice all = *slice;
  all.dropped = 0;
  Layout full = view_type(&all, source).layout;
  const int *strides = full.strides;
  unsigned unmatched = slice->dropped;
  for (int i = 0, kept = 0; i < source->rank; i++) {
    int twin = 0;
    while (twin < source->rank && !(has_bit(unmatched, twin) && strides[twin] == strides[i]))
      twin++;
    if (twin < source->rank && mixed_stated(slice->sizes[i]) == 1)
      unmatched &= ~(1U << twin);
    else if (strides[i] != view->layout.strides[kept++])
      return false;
  }
  return true;
}

static Value *write_extract(Builder *b, const Request *request) {
  Slice slice = request->forward ? slice_of(b, &request->type) : slice_around(b, &request->type);
  Value *source = operand(b, &slice.whole);
  b->echo.slice = slice;
  Type type =
      source->type.kind == KIND_MEMREF ? view_type(&slice, &source->type) : part_type(&slice);
  if (type.kind == KIND_MEMREF && !is_read_as_meant(&slice, &source->type, &type))
    return NULL;
  Value *result = begin_op(b, &type);
  emit(b, "$s $v", request->name, source);
  emit_slice(b, &slice);
  emit(b, " : $t to $t", source, result);
  return end_op(b, result);
}

// Gets the part to insert, and makes the sizes agree with what its type states.
static Value *inserted_operand(Builder *b, Slice *slice) {
  Type type = part_type(slice);
  Value *part = operand(b, &type);
  for (int i = 0, kept = 0; i < slice->whole.rank; i++) {
    if (has_bit(slice->dropped, i))
      continue;
    bool hidden = has_bit(part->type.hidden, kept++);
    if (hidden != (slice->sizes[i].value != NULL))
      slice->sizes[i] = mixed_equal(b, slice->sizes[i].number, hidden);
  }
  return part;
}

static Value *write_insert(Builder *b, const Request *request) {
  bool from_part = request->forward && !chance(b, OFTEN);
  Slice slice = from_part ? slice_around(b, &request->type) : slice_of(b, &request->type);
  // The part may be cut from the destination, which must then exist first.
  Value *whole = from_part ? NULL : operand(b, &slice.whole);
  b->echo.slice = slice;
  Value *part = inserted_operand(b, &slice);
  b->echo.slice = slice;
  whole = whole ? whole : destination_operand(b, &slice.whole);
  Value *result = begin_op(b, &whole->type);
  emit(b, "tensor.insert_slice $v into $v", part, whole);
  emit_slice(b, &slice);
  emit(b, " : $t into $t", part, whole);
  return end_op(b, result);
}

ParallelInsert prepare_parallel_insert(Builder *b, Value *shared, const Values *inductions,
                                       const int *steps) {
  Slice slice = {.valid = true, .whole = shared->type};
  SliceStyle style = draw_slice_style(b);
  shared->visible = true; // for its sizes
  for (int i = 0; i < shared->type.rank; i++) {
    if (i >= inductions->count) {
      cut_dimension(b, &slice, i, style);
      continue;
    }
    slice.offsets[i] = (Mixed){inductions->at[i], inductions->at[i]->high};
    slice.strides[i] = (Mixed){.number = 1};
    slice.sizes[i] = mixed_equal(b, steps[i], draw_hidden(b));
    slice.dropped |= (unsigned)(style.reducing && mixed_stated(slice.sizes[i]) == 1) << i;
  }
  b->echo.slice = slice;
  // Reading another iteration's part would be a race, so only its own is on offer.
  shared->visible = false;
  if (chance(b, EVEN)) {
    Type type = part_type(&slice);
    Value *own = begin_op(b, &type);
    emit(b, "tensor.extract_slice $v", shared);
    emit_slice(b, &slice);
    emit(b, " : $t to $t", shared, own);
    end_op(b, own);
  }
  Value *part = inserted_operand(b, &slice);
  return (ParallelInsert){slice, part};
}

void emit_parallel_insert(Builder *b, const ParallelInsert *insert, Value *shared) {
  emit(b, "tensor.parallel_insert_slice $v into $v", insert->part, shared);
  emit_slice(b, &insert->slice);
  emit(b, " : $t into $t\n", insert->part, shared);
}

const Recipe tensor_slice_recipes[] = {
    {"tensor.extract_slice", write_extract, TENSORS, TENSORS},
    {"tensor.insert_slice", write_insert, TENSORS, TENSORS},
    {"tensor.pad", write_pad, TENSORS, TENSORS, .minimum_rank = 1},
    {0}};

const Recipe memref_slice_recipes[] = {{"memref.subview", write_extract, MEMREFS, MEMREFS}, {0}};
