// The loops of scf.
#include "corpus/ops/control.h"

enum { MOST_SHARED = 2 }; // outputs of an scf.forall

static Value *bound_operand(Builder *b, Element element, int number) {
  if (element == INDEX)
    return index_equal(b, number);
  return (chance(b, OFTEN) ? known_argument : known_constant)(b, element, number);
}

static Element draw_counter(Builder *b) {
  static const Element elements[] = {I32, I8, I64};
  return chance(b, CORNER) ? PICK(b, elements) : INDEX;
}

// A step that the checker may vary is mostly not positive, so steps lean to constants.
static Value *step_operand(Builder *b, Element element, int step) {
  return chance(b, OFTEN) ? bound_operand(b, element, step) : known_constant(b, element, step);
}

static Value *write_for(Builder *b, const Request *request) {
  Element element = draw_counter(b);
  Trips trips = draw_nested_trips(b, request);
  Value *lower = bound_operand(b, element, trips.lower),
        *upper = bound_operand(b, element, trips.upper);
  Value *step = step_operand(b, element, trips.step);
  Payload payload = draw_payload(b, request, true);
  Values results = begin_op_like(b, &payload.values);
  bool is_unsigned = trips.lower >= 0 && trips.upper >= 0 && chance(b, SELDOM);
  Region region = open_region(b, false);
  Value *induction = new_induction(b, element, trips);
  Values carried = block_arguments_like(b, &payload.values);
  emit(b, "scf.for $s$n = $v to $v step $v", is_unsigned ? "unsigned " : "", induction, lower,
       upper, step);
  if (carried.count) {
    emit(b, " iter_args(");
    emit_initialisers(b, &carried, &payload.values);
    emit(b, ") -> ($Y)", &results);
  }
  emit(b, " : $t {\n", induction);
  use_induction(b, induction, trips, upper);
  finish_body(b, region, &payload, "scf.yield");
  return end_control(b, &payload, &results);
}

static Value *emit_increment(Builder *b, Value *counter, Value *step) {
  return emit_op(b, &counter->type, "arith.addi $v, $u", counter, step);
}

static Values with_inserted(const Values *values, int position, Value *inserted) {
  Values all = {0};
  for (int i = 0; i <= values->count; i++)
    values_add(&all, i == position ? inserted : values->at[i - (i > position)]);
  return all;
}

static Values without(const Values *values, int position) {
  Values rest = {0};
  for (int i = 0; i < values->count; i++)
    if (i != position)
      values_add(&rest, values->at[i]);
  return rest;
}

// A counter makes the loop end. It is the first value into the first region, and passes to the
// second at any position, among values that need not be as many as those carried.
static Value *write_while(Builder *b, const Request *request) {
  Element element = draw_counter(b);
  Trips trips = draw_trips(b, NULL, 0);
  Value *start = bound_operand(b, element, trips.lower),
        *limit = bound_operand(b, element, trips.upper);
  Value *step = known_constant(b, element, trips.step);
  Payload carried = draw_payload(b, request, true), passed = carried;
  if (passed.values.count && chance(b, EVEN))
    values_add(&passed.values, passed.values.at[passed.values.count - 1]);
  int position = pick(b, passed.values.count + 1);
  bool counts_first = chance(b, CORNER);
  Values initial = with_inserted(&carried.values, 0, start),
         types = with_inserted(&passed.values, position, start);
  Values results = begin_op_like(b, &types);

  Region region = open_region(b, false);
  Values before = block_arguments_like(b, &initial);
  emit(b, "scf.while (");
  emit_initialisers(b, &before, &initial);
  emit(b, ") : ($Y) -> ($Y) {\n", &initial, &results);
  Value *counter = counts_first ? emit_increment(b, before.at[0], step) : before.at[0];
  Type flag = scalar_type(I1);
  Value *condition = chance(b, CORNER)
                         ? emit_op(b, &flag, "arith.cmpi sgt, $v, $u", limit, counter)
                         : emit_op(b, &flag, "arith.cmpi slt, $v, $u", counter, limit);
  b->echo.condition = condition;
  condition->uses++;
  Values onward = write_body(b, region, &passed);
  onward = with_inserted(&onward, position, counter);
  emit(b, "scf.condition($v) $U\n} do {\n", condition, &onward);

  region = open_region(b, false);
  Values after = block_arguments_like(b, &types);
  emit(b, "^bb0($A):\n", &after);
  counter = with_range(after.at[position], trips.lower, trips.last + counts_first * trips.step);
  if (chance(b, CORNER))
    emit_op(b, &flag, "arith.cmpi $s, $v, $u", chance(b, EVEN) ? "sge" : "slt", counter, limit);
  counter = counts_first ? counter : emit_increment(b, counter, step);
  counter->uses++;
  onward = write_body(b, region, &carried);
  onward = with_inserted(&onward, 0, counter);
  emit(b, "scf.yield $U\n}", &onward);
  results.at[position]->visible = true;
  results.at[position]->uses = chance(b, EVEN);
  results = without(&results, position);
  return end_control(b, &passed, &results);
}

static int draw_loop_count(Builder *b, const Type *indexed) {
  return pick_between(b, 1, indexed ? MIN(indexed->rank, 3) : 2);
}

static void emit_reduction_body(Builder *b, Value *element) {
  static const char *const integer[] = {"addi", "muli", "maxsi", "xori"}, *const floating[] = {
                                                                              "addf", "mulf",
                                                                              "maximumf"};
  Region region = open_region(b, true);
  Values pair = block_arguments_like(b, &(Values){2, {element, element}});
  emit(b, " {\n^bb0($A):\n", &pair);
  bool is_float = element_class(element->type.element) == CLASS_FLOAT;
  Value *sum = emit_op(b, &element->type, "arith.$s $V : $R",
                       is_float ? PICK(b, floating) : PICK(b, integer), &pair);
  close_region(b, region);
  emit(b, "scf.reduce.return $u\n}", sum);
}

static void emit_reductions(Builder *b, const Values *initial) {
  Values elements = operands_like(b, initial, ROLE_MAIN);
  emit(b, "scf.reduce($U)", &elements);
  for (int i = 0; i < elements.count; i++) {
    emit(b, i ? "," : "");
    emit_reduction_body(b, elements.at[i]);
  }
  emit(b, "\n");
}

// Emits the header of an scf.parallel over some of the dimensions, and adds its induction
// variables. Returns its results.
static Values open_parallel(Builder *b, const Trips *trips, int count, const Values *initial,
                            Values *inductions) {
  Values lower = {0}, upper = {0}, steps = {0}, own = {0};
  for (int i = 0; i < count; i++) {
    values_add(&lower, index_equal(b, trips[i].lower));
    values_add(&upper, index_equal(b, trips[i].upper));
    values_add(&steps, step_operand(b, INDEX, trips[i].step));
  }
  Values results = begin_op_like(b, initial);
  open_region(b, true);
  for (int i = 0; i < count; i++) {
    values_add(&own, new_induction(b, INDEX, trips[i]));
    values_add(inductions, own.at[i]);
  }
  emit(b, "scf.parallel ($N) = ($V) to ($V) step ($V)", &own, &lower, &upper, &steps);
  emit(b, initial->count ? " init ($V) -> ($Y) {\n" : " {\n", initial, initial);
  return results;
}

// On a buffer it stores, perhaps from a second loop within; on a scalar it reduces.
static Value *write_parallel(Builder *b, const Request *request) {
  const Type *indexed = request->type.kind == KIND_MEMREF ? &request->type : NULL;
  if (type_count(&request->type) == 0)
    return NULL;
  Payload payload = indexed ? draw_buffers(b, indexed) : (Payload){0};
  if (!indexed)
    payload.values = same_operands(b, &request->type, 1 + chance(b, OFTEN));
  Trips trips[MAXIMUM_RANK] = {};
  int count = draw_loop_count(b, indexed), inner = indexed && count > 1 && chance(b, EVEN);
  for (int i = 0; i < count; i++)
    trips[i] = draw_trips(b, indexed, i);
  Values inductions = {0};
  Region region = {b->value_count, b->unordered};
  Values results = open_parallel(b, trips, count - inner, &payload.values, &inductions);
  if (inner)
    open_parallel(b, trips + count - 1, 1, &payload.values, &inductions);
  fill_region(b);
  if (indexed)
    emit_parallel_store(b, "memref", &payload, &inductions);
  else
    emit_reductions(b, &payload.values);
  for (int i = 0; i <= inner; i++) {
    close_region(b, region);
    emit(b, i < inner ? "}\n" : "}");
  }
  return end_control(b, &payload, &results);
}

static void emit_mixed_tuple(Builder *b, const char *prefix, const Mixed *entries, int count) {
  emit(b, "$s (", prefix);
  for (int i = 0; i < count; i++)
    emit(b, i ? ", $m" : "$m", &entries[i]);
  emit(b, ")");
}

// Each iteration writes its own part of each output, and now and then leaves one alone.
static void emit_parallel_inserts(Builder *b, const Values *shared, const Values *inductions,
                                  const int *steps) {
  ParallelInsert inserts[MOST_SHARED] = {0};
  for (int i = 0; i < shared->count; i++)
    if (!chance(b, shared->count > 1 ? CORNER : VERY_RARE))
      inserts[i] = prepare_parallel_insert(b, shared->at[i], inductions, steps);
  emit(b, "scf.forall.in_parallel {\n");
  for (int i = 0; i < shared->count; i++)
    if (inserts[i].part)
      emit_parallel_insert(b, &inserts[i], shared->at[i]);
  emit(b, "}\n");
}

static Value *write_forall(Builder *b, const Request *request) {
  if (type_count(&request->type) == 0)
    return NULL;
  bool tensor = request->type.kind == KIND_TENSOR;
  Payload payload = tensor ? (Payload){0} : draw_buffers(b, &request->type);
  for (int left = !tensor ? 0 : chance(b, CORNER) ? MOST_SHARED : 1; left > 0; left--)
    values_add(&payload.values, chance(b, EVEN) ? operand(b, &request->type)
                                                : destination_operand(b, &request->type));
  int count = draw_loop_count(b, &request->type), steps[MAXIMUM_RANK];
  Trips trips[MAXIMUM_RANK];
  Mixed lower[MAXIMUM_RANK], upper[MAXIMUM_RANK], step[MAXIMUM_RANK];
  for (int i = 0; i < count; i++) {
    trips[i] = draw_trips(b, &request->type, i);
    // A part as wide as the step, unless the last would then stick out.
    int room = request->type.sizes[i] - trips[i].last;
    steps[i] = room > 0 ? MIN(trips[i].step, room) : 0;
    lower[i] = mixed_equal(b, trips[i].lower, draw_hidden(b));
    upper[i] = mixed_equal(b, trips[i].upper, draw_hidden(b));
    step[i] = mixed_equal(b, trips[i].step, draw_hidden(b));
  }
  Values results = begin_op_like(b, &payload.values);
  Region region = open_region(b, true);
  Values inductions = {0};
  for (int i = 0; i < count; i++)
    values_add(&inductions, new_induction(b, INDEX, trips[i]));
  emit(b, "scf.forall ($N)", &inductions);
  emit_mixed_tuple(b, " =", lower, count);
  emit_mixed_tuple(b, " to", upper, count);
  emit_mixed_tuple(b, " step", step, count);
  Values shared = {0};
  for (int i = 0; i < results.count; i++)
    values_add(&shared, new_value(b, &results.at[i]->type));
  if (tensor) {
    emit(b, " shared_outs(");
    emit_initialisers(b, &shared, &payload.values);
    emit(b, ") -> ($Y)", &results);
  }
  emit(b, " {\n");
  fill_region(b);
  if (tensor)
    emit_parallel_inserts(b, &shared, &inductions, steps);
  else
    emit_parallel_store(b, "memref", &payload, &inductions);
  close_region(b, region);
  emit(b, "}");
  return end_control(b, &payload, &results);
}

const Recipe loop_recipes[] = {{"scf.for", write_for, ANY_TYPE, ANY_TYPE, .encloses = true},
                               {"scf.while", write_while, ANY_TYPE, ANY_TYPE, .encloses = true},
                               {"scf.parallel", write_parallel, SCALARS | MEMREF, SCALARS | MEMREF,
                                .minimum_rank = 1, .encloses = true},
                               {"scf.forall", write_forall, TENSORS | MEMREF, TENSORS | MEMREF,
                                .minimum_rank = 1, .encloses = true},
                               {0}};

// Ops that stand only inside another are written by writing that one.
const Recipe nested_recipes[] = {{"scf.condition", write_while, ANY_TYPE},
                                 {"scf.reduce scf.reduce.return", write_parallel, SCALARS},
                                 {"scf.forall.in_parallel tensor.parallel_insert_slice",
                                  write_forall, TENSORS, .minimum_rank = 1},
                                 {0}};
