#include "verify/describe.h"

#include "core/ir.h"
#include "semantics/text.h"

enum { MOST_DESCRIBED = 4096 };

static json_t *text_json(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return json_string(valid);
}

static json_t *sample_json(Element type, Sample sample) {
  if (sample.is_poison)
    return json_string("poison");
  g_autoptr(GString) text = g_string_new(NULL);
  text_append_scalar(text, type, sample.bits);
  return json_string(text->str);
}

static json_t *integers_json(unsigned count, const Term *integers) {
  json_t *array = json_array();
  for (unsigned i = 0; i < count; i++)
    json_array_append_new(array, json_integer((json_int_t)integers[i]->low));
  return array;
}

typedef struct {
  Run *run;
  const Value *value;
  Sample *samples;
  int64_t count;
} Listing;

static void list_samples(void *data) {
  Listing *listing = data;
  Run *run = listing->run;
  const Value *value =
      listing->value->kind == VALUE_MEMREF ? memory_peek(run, listing->value) : listing->value;
  Wide sizes[MOST_RANK], position[MOST_RANK] = {0};
  for (unsigned d = 0; d < value->rank; d++)
    sizes[d] = value->sizes[d]->low;
  listing->samples = TERMS_NEW(run->terms, Sample, listing->count);
  for (Sample *sample = listing->samples; sample < listing->samples + listing->count; sample++) {
    value_evaluate(run, value, position, &sample->bits, &sample->is_poison);
    sample->is_poison |= value->spoiled != run->terms->no;
    position_advance(value->rank, sizes, position);
  }
}

json_t *describe_value(Run *run, const char *name, MlirType type, const Value *value) {
  g_autofree char *type_text = ir_type_text(type);
  json_t *object = json_pack("{s:o, s:o}", "name", text_json(name), "type", text_json(type_text));
  if (value->kind != VALUE_SCALAR && value->kind != VALUE_FUNCTION)
    json_object_set_new(object, "shape", integers_json(value->rank, value->sizes));
  if (value->spoiled != run->terms->no)
    json_object_set_new(object, "poison", json_true());
  Listing listing = {run, value, .count = sizes_count(value->rank, value->sizes, MOST_DESCRIBED)};
  if (listing.count < 0 || !terms_attempt(run->terms, list_samples, &listing))
    return object;
  json_t *values = json_array();
  for (int64_t i = 0; i < listing.count; i++)
    json_array_append_new(values, sample_json(value->type, listing.samples[i]));
  json_object_set_new(object, "values", values);
  return object;
}

static json_t *describe_argument(Run *run, unsigned number, const Value *value) {
  char name[24];
  g_snprintf(name, sizeof name, "%%arg%u", number);
  MlirValue argument = mlirBlockGetArgument(ir_block(run->subject.function, 0), number);
  json_t *object = describe_value(run, name, mlirValueGetType(argument), value);
  if (value->kind == VALUE_MEMREF) {
    json_object_set_new(object, "strides", integers_json(value->rank, value->view->strides));
    json_object_set_new(object, "offset", json_integer((json_int_t)value->view->offset->low));
    json_object_set_new(object, "base", json_integer((json_int_t)value->view->origin->low));
  }
  return object;
}

static json_t *describe_global(Run *run, const Block *block, const Value *value) {
  g_autofree char *name = g_strconcat("@", block->name, NULL);
  return describe_value(run, name, block->type, value);
}

// The run as it was before its first op: every block alive, and every heap untouched.
static void rewind_memory(void *data) {
  Run *run = data;
  Block **blocks = TERMS_NEW(run->terms, Block *, run->block_count);
  Snapshot untouched = {NULL, run->terms->zero};
  for (unsigned i = 0; i < run->block_count; i++) {
    *(blocks[i] = TERMS_NEW(run->terms, Block, 1)) = *run->blocks[i];
    blocks[i]->alive = run->terms->yes;
    if (blocks[i]->kind <= BLOCK_GLOBAL && blocks[i]->storage->key)
      blocks[i]->storage = snapshot_storage(run, &untouched, blocks[i]->storage);
  }
  run->blocks = blocks;
}

static void append_globals(json_t *values, Run *run) {
  for (unsigned i = 0; i < run->block_count; i++)
    if (run->blocks[i]->kind == BLOCK_GLOBAL && run->blocks[i]->whole && !run->options.is_program)
      json_array_append_new(values, describe_global(run, run->blocks[i], run->blocks[i]->whole));
}

json_t *describe_arguments(const Run *run) {
  json_t *values = json_array();
  Run start = *run;
  if (!terms_attempt(run->terms, rewind_memory, &start))
    return values;
  for (unsigned i = 0; i < run->argument_count && run->arguments[i]; i++)
    json_array_append_new(values, describe_argument(&start, i, run->arguments[i]));
  append_globals(values, &start);
  return values;
}

json_t *describe_outputs(Run *run) {
  json_t *values = json_array();
  if (!run->results)
    return values;
  MlirType signature = mlirTypeAttrGetValue(ir_attribute(run->subject.function, "function_type"));
  for (unsigned i = 0; i < run->result_count; i++) {
    char name[24];
    g_snprintf(name, sizeof name, "result %u", i);
    json_array_append_new(values, describe_value(run, name, mlirFunctionTypeGetResult(signature, i),
                                                 run->results[i]));
  }
  for (unsigned i = 0; i < run->argument_count; i++)
    if (run->arguments[i]->kind == VALUE_MEMREF)
      json_array_append_new(values, describe_argument(run, i, run->arguments[i]));
  append_globals(values, run);
  return values;
}

json_t *describe_hazard(const Hazard *hazard) {
  g_autofree char *location = ir_location_text(mlirOperationGetLocation(hazard->op));
  return json_pack("{s:o, s:o, s:s}", "op", text_json(ir_name(hazard->op)), "location",
                   text_json(location), "reason", hazard->reason);
}

// Whether a view holds the address, and where. It tries the strides from the largest down.
static bool find_position(const Value *memref, Wide address, Wide *position) {
  Wide rest = address - memref->view->origin->low - memref->view->offset->low;
  for (uint32_t done = 0; done != (1U << memref->rank) - 1;) {
    int best = -1;
    for (int d = 0; d < memref->rank; d++)
      if (!(done >> d & 1) &&
          (best < 0 || memref->view->strides[d]->low > memref->view->strides[best]->low))
        best = d;
    done |= 1U << best;
    Wide stride = memref->view->strides[best]->low, size = memref->sizes[best]->low;
    if (size < 1 || rest < 0)
      return false;
    position[best] = stride > 0 ? MIN(rest / stride, size - 1) : 0;
    rest -= position[best] * stride;
  }
  return rest == 0;
}

// Names the argument or global that holds the differing address, and gives the position in it.
static void name_memory(const Pair *pair, GString *place, Trial *trial) {
  unsigned key = trial->observation->memory_before->key;
  Wide address = trial->position[0];
  for (int side = 0; side < 2; side++) {
    const Run *run = side ? pair->after : pair->before;
    for (unsigned i = 0; i < run->argument_count + run->block_count; i++) {
      const Value *memref =
          i < run->argument_count ? run->arguments[i] : run->blocks[i - run->argument_count]->whole;
      if (!memref || memref->kind != VALUE_MEMREF ||
          run->blocks[memref->view->block->low]->storage->key != key ||
          !find_position(memref, address, trial->position))
        continue;
      if (i < run->argument_count)
        g_string_append_printf(place, "%%arg%u", i);
      else
        g_string_append_printf(place, "@%s", run->blocks[i - run->argument_count]->name);
      trial->rank = memref->rank;
      return;
    }
  }
  trial->position[0] = address;
  g_string_append(place, "memory");
}

static void name_place(const Pair *pair, GString *place, Trial *trial) {
  const Observation *observation = trial->observation;
  if (observation->is_location)
    g_string_append(place, "the address of ");
  if (observation->memory_before && trial->has_element)
    name_memory(pair, place, trial);
  if (observation->place == PLACE_RESULT)
    g_string_append_printf(place, "result %u", observation->number);
  else if (observation->place == PLACE_HANDLE)
    g_string_append(place, "the handle's value");
  else if (observation->place == PLACE_CALL && !observation->op.ptr)
    g_string_append(place, observation->complaint ? "the calls"
                                                  : "the digest of the calls in parallel bodies");
  else if (observation->place == PLACE_CALL)
    g_string_append_printf(place, "%s external call %u (%s)",
                           observation->memory_before ? " as seen by"
                           : observation->complaint   ? ""
                                                      : "an operand of",
                           observation->number + 1, ir_name(observation->op));
}

static json_t *side_json(const Trial *trial, bool is_before) {
  const Observation *observation = trial->observation;
  const Value *value = is_before ? observation->before : observation->after;
  if (trial->has_element)
    return sample_json(value ? value->type : observation->memory_before->type,
                       is_before ? trial->before : trial->after);
  if (observation->complaint)
    return json_string(is_before ? "one way" : "another way");
  if (!term_is(value->spoiled, false))
    return json_string("poison");
  g_autoptr(GString) text = g_string_new("shape [");
  for (unsigned d = 0; d < value->rank; d++)
    g_string_append_printf(text, "%s%lld", d ? ", " : "", (long long)value->sizes[d]->low);
  return json_string(g_string_append_c(text, ']')->str);
}

char *describe_difference(const Pair *pair, const Trial *found, json_t *witness) {
  if (!found->observation) {
    json_object_set_new(witness, "undefined", describe_hazard(found->hazard));
    return g_strdup_printf("%s becomes undefined: %s", ir_name(found->hazard->op),
                           found->hazard->reason);
  }
  Trial trial = *found;
  g_autoptr(GString) text = g_string_new(NULL);
  name_place(pair, text, &trial);
  g_strstrip(text->str);
  g_string_set_size(text, strlen(text->str));
  json_t *position = json_array(), *before = side_json(&trial, true),
         *after = side_json(&trial, false);
  json_object_set_new(witness, "difference",
                      json_pack("{s:o, s:o, s:o, s:o}", "place", text_json(text->str), "position",
                                position, "before", before, "after", after));
  for (unsigned d = 0; d < trial.rank; d++) {
    json_array_append_new(position, json_integer((json_int_t)trial.position[d]));
    g_string_append_printf(text, "%s%lld%s", d ? ", " : " at [", (long long)trial.position[d],
                           d + 1 == trial.rank ? "]" : "");
  }
  if (trial.observation->complaint)
    return g_strdup_printf("%s: %s", text->str, trial.observation->complaint);
  return g_strdup_printf("%s was %s and becomes %s", text->str, json_string_value(before),
                         json_string_value(after));
}
