// Buffers: their elements, their storage, and their exchange with tensors.
#include "corpus/ops/common.h"

static const char *draw_hint(Builder *b) { return chance(b, RARE) ? " {nontemporal = true}" : ""; }

static Value *write_load(Builder *b, const Request *request) {
  Type type, element = scalar_type(request->type.element);
  if (!container_for(b, request, KIND_MEMREF, &type))
    return NULL;
  Values position = position_in(b, &type, NULL);
  Value *buffer = operand(b, &type);
  if (!request->recipe->variant)
    return emit_op(b, &element, "memref.load $v[$V]$s : $t", buffer, &position, draw_hint(b),
                   buffer);
  emit(b, "memref.prefetch $v[$V], read, locality<1>, data : $t\n", buffer, &position, buffer);
  return buffer;
}

static Value *emit_generic_atomic(Builder *b, Value *value, Value *buffer, const Values *position) {
  Value *result = begin_op(b, &value->type);
  Region region = open_region(b, true);
  Value *old = new_block_argument(b, &value->type);
  emit(b, "memref.generic_atomic_rmw $v[$V] : $t {\n^bb0($a):\n", buffer, position, buffer, old);
  Value *updated = emit_combination(b, old, value, false);
  close_region(b, region);
  emit(b, "memref.atomic_yield $u\n}", updated);
  return end_op(b, result);
}

enum { PLAIN_STORE, ATOMIC, GENERIC_ATOMIC };

static Value *write_store(Builder *b, const Request *request) {
  static const char *const integer[] = {"addi", "assign", "muli", "andi", "ori",
                                        "xori", "maxs",   "maxu", "mins", "minu"};
  static const char *const floating[] = {"addf",     "assign",  "mulf",   "maximumf",
                                         "minimumf", "maxnumf", "minnumf"};
  Type type, element = scalar_type(request->type.element);
  if (!container_for(b, request, KIND_MEMREF, &type))
    return NULL;
  Values position = position_in(b, &type, NULL);
  Value *buffer = destination_operand(b, &type), *value = operand(b, &element);
  if (request->recipe->variant == PLAIN_STORE)
    emit(b, "memref.store $v, $v[$V]$s : $t\n", value, buffer, &position, draw_hint(b), buffer);
  else if (request->recipe->variant == GENERIC_ATOMIC)
    emit_generic_atomic(b, value, buffer, &position);
  else
    emit_op(b, &element, "memref.atomic_rmw $s $v, $v[$V] : ($R, $t) -> $R",
            type_in(&element, SCALAR | OF_FLOAT) ? PICK(b, floating) : PICK(b, integer), value,
            buffer, &position, buffer);
  buffer->written = true;
  return buffer;
}

// What tensor.insert_slice or tensor.extract_slice does, on a buffer.
static Value *write_partial_copy(Builder *b, const Type *type, bool inserts) {
  Value *whole = inserts ? destination_operand(b, type) : operand(b, type);
  Value *view = write_op(b, menu_op(b->menu, "memref.subview"),
                         &(Request){.type = whole->type, .forward = true}, whole);
  if (!view)
    return NULL;
  Type part = type_as(KIND_MEMREF, &view->type);
  Value *other = new_argument(b, &part), *source = inserts ? other : view,
        *target = inserts ? view : other;
  emit(b, "memref.copy $v, $v : $t to $t", source, target, source, target);
  return end_update(b, inserts ? whole : other);
}

static Value *write_copy(Builder *b, const Request *request) {
  if (chance(b, OFTEN))
    return write_partial_copy(b, &request->type, !request->forward || !chance(b, EVEN));
  Value *source = operand(b, &request->type);
  Type type = type_as(KIND_MEMREF, &request->type);
  Value *target = destination_operand(b, &type);
  emit(b, "memref.copy $v, $v : $t to $t", source, target, source, target);
  return end_update(b, target);
}

// Fresh storage holds poison, which any rewrite may change, so it mostly gets contents.
static Value *initialise(Builder *b, Value *buffer) {
  if (!chance(b, EVEN))
    return buffer;
  Type type = type_as(KIND_MEMREF, &buffer->type);
  Value *source = new_argument(b, &type);
  emit(b, "memref.copy $v, $v : $t to $t\n", source, buffer, source, buffer);
  return buffer;
}

static Value *emit_allocation(Builder *b, const char *name, const Type *like) {
  Type type = type_as(KIND_MEMREF, like);
  Values sizes = hidden_sizes(b, &type);
  return emit_op(b, &type, "$s($V)$s : $R", name, &sizes,
                 chance(b, SELDOM) ? " {alignment = 64}" : "");
}

static Value *write_lifetime(Builder *b, const Request *request);

// The variant says that it is on the stack.
static Value *write_allocation(Builder *b, const Request *request) {
  if (request->root && !request->recipe->variant && chance(b, OFTEN))
    return write_lifetime(b, request);
  // It might be yielded out of the region with which it ends.
  if (request->recipe->variant && b->yields_buffer && !request->root)
    return NULL;
  b->short_lived |= request->recipe->variant;
  return initialise(b, emit_allocation(b, request->name, &request->type));
}

static Value *write_realloc(Builder *b, const Request *request) {
  Type old = draw_shape(b, KIND_MEMREF, request->type.element, 1),
       type = type_as(KIND_MEMREF, &request->type);
  old.space = type.space;
  Value *source = initialise(b, emit_allocation(b, "memref.alloc", &old));
  source->visible = false;
  Values sizes = hidden_sizes(b, &type);
  return emit_op(
      b, &type, sizes.count ? "memref.realloc $v($V) : $t to $R" : "memref.realloc $v$V : $t to $R",
      source, &sizes, source);
}

// Neither side may be written afterwards, as the clone may be an alias.
static Value *emit_clone(Builder *b, Value *source, const Type *type) {
  Value *clone = emit_op(b, type, "bufferization.clone $u to $R", source);
  source->type.read_only = clone->type.read_only = true;
  return clone;
}

static Value *write_clone(Builder *b, const Request *request) {
  Value *source = identity_buffer_operand(b, &request->type);
  Type type = type_as(KIND_MEMREF, &source->type);
  if (chance(b, CORNER))
    type = redraw_hidden(b, &type);
  return emit_clone(b, source, &type);
}

static void emit_conditional_release(Builder *b, const Values *owned) {
  Values conditions = {0}, retained = {0}, results = {0};
  for (int i = 0; i < owned->count; i++)
    values_add(&conditions, condition_operand(b));
  Type flag = scalar_type(I1);
  for (int count = pick(b, 3); count > 0; count--) {
    values_add(&retained, chance(b, EVEN) ? owned->at[0] : new_argument(b, &owned->at[0]->type));
    values_add(&results, new_value(b, &flag));
  }
  emit(b, results.count ? "$N = " : "", &results);
  emit(b, "bufferization.dealloc ($U) if ($V)", owned, &conditions);
  emit(b, retained.count ? " retain ($U)" : "", &retained);
  end_op_with(b, &results);
}

// A buffer's whole life: it is made, perhaps cloned, used, and released. Nothing that could alias
// it is on offer afterwards. The variant says that the release has conditions.
static Value *write_lifetime(Builder *b, const Request *request) {
  int first = b->value_count;
  Value *buffer = !g_str_has_suffix(request->name, ".alloc") && chance(b, OFTEN)
                      ? write_named(b, "bufferization.clone", &request->type)
                      : initialise(b, emit_allocation(b, "memref.alloc", &request->type));
  Value *survivor = chance(b, OFTEN) ? emit_clone(b, buffer, &buffer->type) : NULL;
  if (chance(b, 100 - CORNER))
    consume(b, buffer);
  buffer->uses++;
  for (int i = first; i < b->value_count; i++) {
    Value *value = value_at(b, i);
    if (value->type.kind == KIND_MEMREF && value != survivor && !value->is_argument &&
        value->visible) {
      observe_value(b, value, NULL);
      value->visible = false;
    }
  }
  Values owned = {1 + (request->recipe->variant && chance(b, CORNER)), {buffer, buffer}};
  if (chance(b, CORNER)) {
    Type other = redraw_hidden(b, &buffer->type);
    owned.at[0] = emit_op(b, &other, "memref.cast $u to $R", buffer);
    owned.at[0]->visible = false;
  } else if (buffer->type.rank <= 6 && chance(b, CORNER)) {
    owned.at[0] = emit_base_buffer(b, buffer);
  }
  if (request->recipe->variant)
    emit_conditional_release(b, &owned);
  else
    emit(b, "memref.dealloc $u\n", owned.at[0]);
  return survivor ? survivor : new_argument(b, &request->type);
}

static Value *write_global(Builder *b, const Request *request) {
  Type type = type_as(KIND_MEMREF, &request->type);
  type.hidden = 0;
  type.read_only = chance(b, EVEN);
  int label = b->label_count++;
  b->out = b->symbols;
  emit(b, "memref.global \"private\" $s@global_$d : $T = ", type.read_only ? "constant " : "",
       label, &type);
  if (!type.read_only && chance(b, CORNER))
    emit(b, "uninitialized");
  else
    emit_dense(b, &type);
  emit(b, "\n");
  b->out = b->body;
  return emit_op(b, &type, "memref.get_global @global_$d : $R", label);
}

static Value *write_to_tensor(Builder *b, const Request *request) {
  Type type = type_as(KIND_MEMREF, &request->type);
  Value *buffer = operand(b, request->forward ? &request->type : &type);
  type = type_as(KIND_TENSOR, &buffer->type);
  type.space = 0;
  // Bufferization lets the tensor share the buffer's memory, so that must not change afterwards.
  buffer->type.read_only = true;
  return emit_op(b, &type, "bufferization.to_tensor $v$s : $t to $R", buffer,
                 chance(b, CORNER) ? " restrict" : "", buffer);
}

static Value *write_to_buffer(Builder *b, const Request *request) {
  Type type = type_as(KIND_TENSOR, &request->type);
  Value *tensor = operand(b, &type);
  type = type_as(KIND_MEMREF, &tensor->type);
  type.read_only = true;
  if (chance(b, OFTEN)) {
    type.layout = (Layout){.strided = true, .offset = DYNAMIC};
    for (int i = 0; i < type.rank; i++)
      type.layout.strides[i] = DYNAMIC;
  }
  return emit_op(b, &type, "bufferization.to_buffer $v$s : $t to $R", tensor,
                 chance(b, EVEN) ? " read_only" : "", tensor);
}

static Value *write_alloc_tensor(Builder *b, const Request *request) {
  if (request->forward || chance(b, EVEN)) {
    Value *source = operand(b, &request->type);
    return emit_op(b, &source->type, "bufferization.alloc_tensor() copy($v) : $R", source);
  }
  Values sizes = hidden_sizes(b, &request->type);
  return emit_op(b, &request->type, "bufferization.alloc_tensor($V) : $R", &sizes);
}

static Value *write_dealloc_tensor(Builder *b, const Request *request) {
  Value *tensor = write_named(b, "bufferization.alloc_tensor", &request->type);
  emit(b, "bufferization.dealloc_tensor $u\n", tensor);
  tensor->visible = false;
  return new_argument(b, &request->type);
}

static Value *write_materialize(Builder *b, const Request *request) {
  Type type = type_as(KIND_TENSOR, &request->type);
  Value *source = operand(b, &type);
  type = type_as(request->type.kind, &source->type);
  Value *destination = updated_operand(b, &type, NULL), *result = begin_update(b, destination);
  emit(b,
       result == destination ? "$s $v in writable $v : ($t, $t) -> ()"
                             : "$s $v in $v : ($t, $t) -> $t",
       request->name, source, destination, source, destination, result);
  return end_update(b, result);
}

#define NUMBER_BUFFERS (MEMREF | OF_NUMBER)

const Recipe memref_access_recipes[] = {
    {"memref.load", write_load, SCALARS, MEMREFS, .effect = true},
    {"memref.store", write_store, MEMREFS, MEMREFS | SCALAR, PLAIN_STORE, .effect = true},
    {"memref.copy", write_copy, MEMREFS, MEMREFS},
    {"memref.dim", write_dim, INDICES, MEMREFS, .minimum_rank = 1, .effect = true},
    {0}};

const Recipe memref_other_recipes[] = {
    {"memref.atomic_rmw", write_store, NUMBER_BUFFERS, NUMBER_BUFFERS, ATOMIC},
    {"memref.generic_atomic_rmw", write_store, NUMBER_BUFFERS, NUMBER_BUFFERS, GENERIC_ATOMIC},
    {"memref.prefetch", write_load, 0, MEMREFS, true},
    {"memref.rank", write_dim, 0, MEMREFS, true},
    {0}};

const Recipe memref_storage_recipes[] = {
    {"memref.alloc", write_allocation, MEMREFS},
    {"memref.alloca", write_allocation, MEMREFS, 0, true},
    {"memref.realloc", write_realloc, MEMREFS, .minimum_rank = 1, .maximum_rank = 1},
    {"memref.dealloc", write_lifetime, MEMREFS},
    {"memref.get_global", write_global, MEMREFS},
    {0}};

const Recipe bufferization_recipes[] = {
    {"bufferization.to_tensor", write_to_tensor, TENSORS, MEMREFS, .effect = true},
    {"bufferization.to_buffer", write_to_buffer, MEMREFS, TENSORS, .effect = true},
    {"bufferization.clone", write_clone, MEMREFS, MEMREFS},
    {"bufferization.dealloc", write_lifetime, MEMREFS, 0, true},
    {"bufferization.alloc_tensor", write_alloc_tensor, TENSORS, TENSORS},
    {"bufferization.dealloc_tensor", write_dealloc_tensor, TENSORS, .effect = true},
    {"bufferization.materialize_in_destination", write_materialize, SHAPED | OF_ANY, TENSORS},
    {0}};
