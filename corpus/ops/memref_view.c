// Other ways of looking at a buffer's memory, and its strided metadata.
#include "corpus/ops/common.h"

static Value *write_transpose(Builder *b, const Request *request) {
  int rank = request->type.rank, permutation[MAXIMUM_RANK], inverse[MAXIMUM_RANK];
  draw_permutation(b, rank, permutation);
  invert_permutation(rank, permutation, inverse);
  Type type = type_permute(&request->type, inverse);
  Value *source = operand(b, request->forward ? &request->type : &type);
  type = type_permute(&source->type, permutation);
  type.read_only = source->type.read_only;
  Layout layout = type.layout = type_strides(&source->type);
  Value *result = begin_op(b, &type);
  emit(b, "memref.transpose $v (", source);
  for (int i = 0; i < rank; i++) {
    result->type.layout.strides[i] = layout.strides[permutation[i]];
    emit(b, i ? ", d$d" : "d$d", i);
  }
  emit(b, ") -> (");
  for (int i = 0; i < rank; i++)
    emit(b, i ? ", d$d" : "d$d", permutation[i]);
  emit(b, ") : $t to $t", source, result);
  return end_op(b, result);
}

typedef struct {
  Value *base;
  Mixed offset, sizes[MAXIMUM_RANK], strides[MAXIMUM_RANK];
} Metadata;

static Value *emit_reinterpret(Builder *b, const Type *like, const Metadata *metadata) {
  Type type = type_begin(KIND_MEMREF, &metadata->base->type);
  type.read_only = metadata->base->type.read_only;
  type.layout = (Layout){.strided = true, .offset = mixed_stated(metadata->offset)};
  for (int i = 0; i < like->rank; i++) {
    type_add(&type, like->sizes[i], metadata->sizes[i].value);
    type.layout.strides[i] = mixed_stated(metadata->strides[i]);
  }
  return emit_op(b, &type,
                 "memref.reinterpret_cast $v to offset: [$m], sizes: $M, strides: $M : $t to $R",
                 metadata->base, &metadata->offset, type.rank, metadata->sizes, type.rank,
                 metadata->strides, metadata->base);
}

// The results are visible, except for the base, which need not hold an element.
static Metadata emit_metadata(Builder *b, Value *source) {
  Type base = type_begin(KIND_MEMREF, &source->type);
  base.read_only = source->type.read_only;
  Values results = {1, {new_value(b, &base)}};
  int rank = source->type.rank;
  while (results.count < 2 + 2 * rank)
    values_add(&results, new_value(b, &INDEX_TYPE));
  emit(b, "$N = memref.extract_strided_metadata $u -> $Y", &results, source, &results);
  end_op_with(b, &results)->visible = false;
  Metadata metadata = {results.at[0], {results.at[1]}};
  for (int i = 0; i < rank; i++) {
    metadata.sizes[i].value =
        with_range(results.at[2 + i], source->type.sizes[i], source->type.sizes[i]);
    metadata.strides[i].value = results.at[2 + rank + i];
  }
  return metadata;
}

Value *emit_base_buffer(Builder *b, Value *buffer) { return emit_metadata(b, buffer).base; }

// Gives the numbers themselves, or the buffer put together from them again.
static Value *write_metadata(Builder *b, const Request *request) {
  Value *source = operand(b, &request->type);
  Metadata metadata = emit_metadata(b, source);
  if (request->forward && !chance(b, EVEN))
    return metadata.offset.value;
  Layout layout = type_strides(&source->type);
  for (int i = 0; i < source->type.rank; i++) {
    if (chance(b, OFTEN))
      metadata.sizes[i] = (Mixed){.number = source->type.sizes[i]};
    if (layout.strides[i] != DYNAMIC && chance(b, OFTEN))
      metadata.strides[i] = (Mixed){.number = layout.strides[i]};
  }
  return emit_reinterpret(b, &source->type, &metadata);
}

// Backward, the source is long enough for any layout; forward, the result is a dense run of it.
static Value *write_reinterpret(Builder *b, const Request *request) {
  bool same = chance(b, OFTEN), forward = request->forward && !request->root;
  Type type = forward && !same ? draw_same_count(b, &request->type) : request->type;
  Metadata metadata = {0};
  int offset = forward || same ? 0 : pick(b, 3),
      stride = !forward && !same && chance(b, CORNER) ? 2 : 1;
  for (int i = type.rank - 1; i >= 0; i--) {
    metadata.sizes[i] = mixed_equal(b, type.sizes[i], has_bit(type.hidden, i));
    metadata.strides[i] = mixed_equal(b, stride, draw_hidden(b));
    stride *= MAX(type.sizes[i], 1);
  }
  metadata.offset = mixed_equal(b, offset, draw_hidden(b));
  Type flat = type_begin(KIND_MEMREF, &type);
  type_add(&flat, offset + stride, draw_hidden(b));
  metadata.base = operand(b, forward || same ? &request->type : &flat);
  // Offsets count from the start of the allocation, all of which lies before a view's end.
  if (metadata.base->type.layout.strided && metadata.base->is_argument)
    metadata.base = new_argument(b, &flat);
  return emit_reinterpret(b, &type, &metadata);
}

static Value *write_view(Builder *b, const Request *request) {
  Type type = type_as(KIND_MEMREF, &request->type), bytes = {.kind = KIND_MEMREF, .element = I8};
  int width = element_width(type.element), shift = pick(b, 2) * width / 8;
  if (width < 8 || (width & (width - 1)))
    return NULL;
  type_add(&bytes, shift + type_count(&type) * width / 8, draw_hidden(b));
  Value *source = identity_buffer_operand(b, &bytes), *offset = index_equal(b, shift);
  Values sizes = hidden_sizes(b, &type);
  type.read_only = source->type.read_only;
  type.space = source->type.space;
  return emit_op(b, &type, "memref.view $v[$v][$V] : $t to $R", source, offset, &sizes, source);
}

static Value *write_space_cast(Builder *b, const Request *request) {
  Type type = request->type;
  type.space = request->forward ? type.space : !type.space;
  Value *source = operand(b, &type);
  type = source->type;
  type.space = !type.space;
  return emit_op(b, &type, "memref.memory_space_cast $u to $R", source);
}

static Value *write_assume_alignment(Builder *b, const Request *request) {
  Value *source = operand(b, &request->type);
  return emit_op(b, &source->type, "memref.assume_alignment $v, 1 : $R", source);
}

static Value *write_distinct(Builder *b, const Request *request) {
  Value *source = operand(b, &request->type);
  return emit_op(b, &source->type, "memref.distinct_objects $u", source);
}

// An address means nothing by itself, so two that should be equal are subtracted.
static Value *write_pointer(Builder *b, const Request *request) {
  Value *source = operand(b, &request->type);
  Value *view = write_op(b, menu_op(b->menu, chance(b, EVEN) ? "memref.cast" : "memref.subview"),
                         &(Request){.type = source->type, .forward = true}, source);
  Value *first = emit_op(b, &INDEX_TYPE, "$s $u -> index", request->name, source);
  Value *second = emit_op(b, &INDEX_TYPE, "$s $u -> index", request->name, view ? view : source);
  return emit_op(b, &INDEX_TYPE, "arith.subi $v, $u", first, second);
}

const Recipe memref_view_recipes[] = {
    {"memref.cast", write_shaped_cast, MEMREFS, MEMREFS},
    {"memref.reinterpret_cast", write_reinterpret, MEMREFS, MEMREFS},
    {"memref.extract_strided_metadata", write_metadata, MEMREFS, MEMREFS, .maximum_rank = 6},
    {0}};

const Recipe memref_alias_recipes[] = {
    {"memref.transpose", write_transpose, MEMREFS, MEMREFS},
    {"memref.view", write_view, MEMREF | OF_NUMBER},
    {"memref.memory_space_cast", write_space_cast, MEMREFS, MEMREFS},
    {"memref.assume_alignment", write_assume_alignment, MEMREFS, MEMREFS},
    {"memref.extract_aligned_pointer_as_index", write_pointer, 0, MEMREFS},
    {"memref.distinct_objects", write_distinct, MEMREFS, MEMREFS},
    {0}};
