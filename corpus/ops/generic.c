// The linalg ops whose body or indexing is spelled out: generic, map, reduce, broadcast, fill,
// copy.
#include "corpus/ops/nest.h"

enum { WITH_INDEX = 1 };

// Leaves the reduced loops out of the output.
static void reduce_output(Nest *nest, unsigned reductions) {
  Access *output = &nest->accesses[nest->inputs];
  nest->reductions = reductions;
  output->rank = 0;
  for (int loop = 0; loop < nest->loops; loop++)
    if (!has_bit(reductions, loop))
      output->subscripts[output->rank++] = plain_subscript(loop);
}

// A subscript that is no mere loop: a constant, a multiple, a shift, a sum or a repeated loop.
static void complicate_access(Builder *b, const Nest *nest, Access *access) {
  if (access->rank == 0 || (access->rank < 5 && chance(b, EVEN))) {
    int position = pick(b, access->rank + 1);
    for (int i = access->rank++; i > position; i--)
      access->subscripts[i] = access->subscripts[i - 1];
    access->subscripts[position] = (Subscript){NO_LOOP, 0, NO_LOOP, 0, chance(b, CORNER)};
    return;
  }
  Subscript *at = &access->subscripts[pick(b, access->rank)];
  int form = pick(b, 4);
  if (form == 0)
    at->stride = 2;
  else if (form == 1)
    at->offset = 1;
  else if (form == 2)
    *at = (Subscript){at->loop, 1, pick(b, nest->loops), 1};
  else
    at->loop = pick(b, nest->loops);
}

static void vary_input(Builder *b, Nest *nest, Access *access) {
  Access old = *access;
  if (chance(b, OFTEN))
    nest_permute_access(b, access);
  if (chance(b, CORNER))
    nest_project_access(b, access);
  if (chance(b, SELDOM))
    complicate_access(b, nest, access);
  access->scalar |= access->rank == 0 && chance(b, EVEN);
  if (!nest_is_complete(nest))
    *access = old;
}

static Nest draw_free_nest(Builder *b, const Request *request) {
  static const uint8_t input_weights[] = {10, 8, 2, 2};
  int inputs = (1 + (int)WEIGHTED(b, input_weights)) % 4, rank = request->type.rank;
  int reduced = inputs > 0 && rank < 5 && chance(b, OFTEN) ? pick_between(b, 1, 2) : 0;
  reduced = request->forward ? MIN(reduced, rank) : reduced;
  Nest nest = elementwise_nest(request->forward ? rank : rank + reduced, inputs);
  reduce_output(&nest, draw_subset(b, nest.loops, reduced));
  // Forward, the first input keeps the request's rank.
  if (request->forward && inputs > 0 && chance(b, OFTEN))
    nest_permute_access(b, &nest.accesses[0]);
  for (int i = request->forward && !request->root; i < inputs; i++)
    vary_input(b, &nest, &nest.accesses[i]);
  if (chance(b, SELDOM))
    nest.accesses[nest.count++] = nest.accesses[inputs];
  for (int i = inputs; i < nest.count; i++)
    if (chance(b, CORNER))
      nest_permute_access(b, &nest.accesses[i]);
  return nest;
}

// The nest of a copy, transpose, broadcast or fill, which patterns recognise in a generic too.
static Nest draw_moving_nest(Builder *b, const Request *request) {
  Nest nest = elementwise_nest(request->type.rank, 1);
  nest.only_moves = true;
  if (!chance(b, OFTEN))
    nest_permute_access(b, &nest.accesses[chance(b, CORNER)]);
  if (chance(b, OFTEN))
    nest_project_access(b, &nest.accesses[0]);
  nest.accesses[0].scalar = nest.accesses[0].rank == 0 && chance(b, EVEN);
  return nest;
}

// The nest of a named op, or one that differs from it in a detail.
static Nest draw_near_named_nest(Builder *b) {
  bool strided;
  const char *signature = draw_signature(b, &strided);
  Nest nest = nest_parse(b, signature, strided);
  for (int i = 0; i < nest.count; i++)
    if (nest.accesses[i].rank <= 4 && chance(b, CORNER))
      nest_permute_access(b, &nest.accesses[i]);
  if (chance(b, CORNER))
    nest_permute_loops(b, &nest);
  return nest;
}

// All operands have the anchor's element type, or now and then another.
static void draw_elements(Builder *b, const Nest *nest, Element element, Element *elements) {
  bool mixed = chance(b, CORNER);
  for (int i = 0; i < nest->count; i++)
    elements[i] = mixed && i != nest->anchor && chance(b, EVEN) ? draw_element(b, OF_ANY) : element;
}

static Values body_arguments(Builder *b, const Values *inputs, const Values *outputs) {
  Values arguments = {0};
  for (int i = 0; i < inputs->count + outputs->count; i++) {
    Type type = scalar_type(
        (i < inputs->count ? inputs->at[i] : outputs->at[i - inputs->count])->type.element);
    values_add(&arguments, new_block_argument(b, &type));
  }
  return arguments;
}

static Value *emit_loop_index(Builder *b, const Nest *nest) {
  int loop = pick(b, nest->loops);
  return with_range(emit_op(b, &INDEX_TYPE, "linalg.index $d : index", loop), 0,
                    MAX(nest->extents[loop] - 1, 0));
}

// Combines the inputs, and accumulates into the output if the nest reduces.
static Value *fold_arguments(Builder *b, const Nest *nest, const Values *terms, Value *output) {
  Element element = output->type.element;
  Value *result = NULL;
  for (int i = 0; i < terms->count; i++) {
    if (chance(b, SELDOM))
      continue;
    Value *term = twist_value(b, convert_element(b, terms->at[i], element));
    result = result ? twist_value(b, emit_combination(b, result, term, nest->reductions)) : term;
  }
  if (!result)
    result = scalar_operand(b, element);
  bool accumulates = nest->reductions ? !chance(b, RARE) : output->visible && chance(b, SELDOM);
  return accumulates ? emit_combination(b, output, result, false) : result;
}

static Value *draw_body_result(Builder *b, const Nest *nest, const Values *terms, Value *output) {
  enum { FOLDED, GROWN, LONE };
  static const uint8_t weights[] = {10, 5, 4}, reducing_weights[] = {16, 1, 1};
  unsigned form = LONE;
  if (!nest->only_moves)
    form = nest->reductions ? WEIGHTED(b, reducing_weights) : WEIGHTED(b, weights);
  if (form == FOLDED)
    return fold_arguments(b, nest, terms, output);
  if (form == LONE) {
    // An input that counts as used has no head start on values from outside.
    for (int i = 0, ignored = chance(b, OFTEN); i < terms->count; i++)
      terms->at[i]->uses += ignored;
    return operand_for(b, &output->type, ROLE_LEAF);
  }
  b->budget++;
  Value *result = terms->count && chance(b, EVEN) ? consume(b, terms->at[0]) : NULL;
  if (result && result->type.kind == KIND_SCALAR)
    return convert_element(b, result, output->type.element);
  return operand(b, &output->type);
}

// `opening` is a format for the block arguments.
static void emit_body(Builder *b, const Nest *nest, const char *opening, const Values *inputs,
                      const Values *outputs, bool with_index) {
  Region region = open_region(b, true);
  Values arguments = body_arguments(b, inputs, outputs), terms = arguments, yielded = {0};
  emit(b, opening, &arguments);
  terms.count = inputs->count;
  // An output that is not accumulated mostly holds nothing yet.
  for (int i = inputs->count; i < arguments.count; i++)
    arguments.at[i]->uses = !nest->reductions;
  if (with_index && nest->loops > 0)
    values_add(&terms, emit_loop_index(b, nest));
  if (b->guest)
    fill_region(b);
  for (int i = inputs->count; i < arguments.count; i++)
    values_add(&yielded, draw_body_result(b, nest, &terms, arguments.at[i]));
  close_region(b, region);
  emit(b, "linalg.yield $U\n}", &yielded);
}

static Value *write_generic(Builder *b, const Request *request) {
  Nest nest;
  if (chance(b, request->root ? OFTEN : RARE))
    nest = draw_near_named_nest(b);
  else if (!request->recipe->variant && chance(b, CORNER))
    nest = draw_moving_nest(b, request);
  else
    nest = draw_free_nest(b, request);
  if (!nest_bind(b, &nest, request))
    return NULL;
  Element elements[MAXIMUM_OPERANDS];
  Values inputs, outputs, none = {0};
  draw_elements(b, &nest, request->type.element, elements);
  nest_operands(b, &nest, request->type.kind, elements, &inputs, &outputs);
  bool buffers = request->type.kind == KIND_MEMREF;
  Values results = begin_op_like(b, buffers ? &none : &outputs);
  emit(b, "linalg.generic {");
  emit_indexing_maps(b, &nest);
  emit(b, ", ");
  emit_iterator_types(b, &nest);
  emit(b, inputs.count ? "} ins($U)" : "}", &inputs);
  emit(b, " outs($U)", &outputs);
  emit_body(b, &nest, " {\n^bb0($A):\n", &inputs, &outputs,
            request->recipe->variant ||
                (!nest.only_moves && chance(b, nest.reductions ? RARE : CORNER)));
  if (buffers)
    return end_update(b, outputs.at[0]);
  emit(b, " -> ($Y)", &results);
  if (results.count > 1)
    results.at[1]->uses = chance(b, EVEN);
  return end_op_with(b, &results);
}

static Value *write_map(Builder *b, const Request *request) {
  static const int counts[] = {1, 2, 3, 0};
  static const uint8_t weights[] = {6, 6, 1, 1};
  int count = counts[WEIGHTED(b, weights)];
  Values inputs = count ? same_operands(b, &request->type, count) : (Values){0};
  Type type = type_as(request->type.kind, count ? &inputs.at[0]->type : &request->type);
  Values outputs = {1, {updated_operand(b, &type, NULL)}};
  Nest nest = elementwise_nest(type.rank, inputs.count);
  Value *result = begin_update(b, outputs.at[0]);
  emit(b, count ? "linalg.map ins($U)" : "linalg.map", &inputs);
  emit(b, " outs($U)", &outputs);
  emit_body(b, &nest, " ($A) {\n", &inputs, &outputs, false);
  return end_update(b, result);
}

static Value *write_reduce(Builder *b, const Request *request) {
  Type larger;
  unsigned reduced = draw_added_dimensions(b, &request->type, request->forward, &larger);
  Values inputs = {1, {operand(b, &larger)}};
  Type type = type_select(&inputs.at[0]->type, ~reduced);
  Values outputs = {1, {updated_operand(b, &type, inputs.at[0])}};
  bool buffers = type.kind == KIND_MEMREF;
  if (!buffers && chance(b, CORNER)) {
    values_add(&inputs, exact_operand(b, &inputs.at[0]->type, ROLE_MAIN));
    values_add(&outputs, updated_operand(b, &type, NULL));
  }
  Values results = begin_op_like(b, buffers ? &(Values){0} : &outputs);
  emit(b, "linalg.reduce ins($U) outs($U) dimensions = $B", &inputs, &outputs, reduced);
  emit_body(b, &(Nest){.reductions = 1}, " ($A) {\n", &inputs, &outputs, false);
  return buffers ? end_update(b, outputs.at[0]) : end_op_with(b, &results);
}

static Value *write_broadcast(Builder *b, const Request *request) {
  Type larger;
  unsigned added = draw_added_dimensions(b, &request->type, !request->forward, &larger);
  Type smaller = type_select(&larger, ~added);
  Value *source = operand(b, &smaller);
  for (int i = 0, kept = 0; i < larger.rank; i++)
    if (!has_bit(added, i))
      larger.hidden = (larger.hidden & ~(1U << i)) | (unsigned)has_bit(source->type.hidden, kept++)
                                                         << i;
  Value *destination = updated_operand(b, &larger, source), *result = begin_update(b, destination);
  emit(b, "linalg.broadcast ins($u) outs($u) dimensions = $B", source, destination, added);
  return end_update(b, result);
}

static Value *write_fill(Builder *b, const Request *request) {
  Value *scalar = padding_operand(b, request->type.element);
  Value *destination = destination_operand(b, &request->type),
        *result = begin_update(b, destination);
  emit(b, "linalg.fill ins($u) outs($u)", scalar, destination);
  return end_named(b, result);
}

const Recipe generic_recipes[] = {{"linalg.generic", write_generic, TENSORS | MEMREF,
                                   TENSORS | MEMREF, .maximum_rank = 6, .encloses = true},
                                  {"linalg.index", write_generic, TENSORS | MEMREF,
                                   TENSORS | MEMREF, WITH_INDEX, .minimum_rank = 1,
                                   .maximum_rank = 6},
                                  {0}};

const Recipe structured_recipes[] = {
    {"linalg.fill", write_fill, TENSORS | MEMREF, TENSORS | MEMREF},
    {"linalg.broadcast", write_broadcast, TENSORS | MEMREF, TENSORS | MEMREF, .maximum_rank = 5},
    {"linalg.reduce", write_reduce, TENSORS | MEMREF, TENSORS | MEMREF, .maximum_rank = 5},
    {"linalg.map", write_map, TENSORS | MEMREF, TENSORS | MEMREF},
    {0}};
