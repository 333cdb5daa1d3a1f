// Loop nests: parsing signatures, varying them, and deriving operand types.
#include "corpus/ops/nest.h"

#include <string.h>

static const char windows[] = "DHW", outputs_of[] = "dhw", kernels_of[] = "xyz";

static int loop_of(char *letters, char letter) {
  const char *found = strchr(letters, letter);
  if (found)
    return (int)(found - letters);
  size_t count = strlen(letters);
  letters[count] = letter;
  return (int)count;
}

static void add_letters(char *letters, const char *text, const char *stops) {
  for (; *text && !strchr(stops, *text); text++)
    if (g_ascii_islower(*text))
      loop_of(letters, *text);
}

static Subscript parse_window(Builder *b, Nest *nest, char *letters, char letter, bool strided) {
  long window = strchr(windows, letter) - windows;
  int stride = nest->strides[nest->windows] = 1 + (strided && chance(b, CORNER));
  int dilation = nest->dilations[nest->windows++] = 1 + (strided && chance(b, CORNER));
  return (Subscript){loop_of(letters, outputs_of[window]), stride,
                     loop_of(letters, kernels_of[window]), dilation};
}

Nest nest_parse(Builder *b, const char *signature, bool strided) {
  char letters[MAXIMUM_LOOPS + 1] = {0};
  const char *colon = strchr(signature, ':'), *output = strrchr(signature, ',') + 1;
  add_letters(letters, colon ? signature : output, ":");
  add_letters(letters, strchr(signature, ','), "");
  Nest nest = {0};
  for (const char *at = colon ? colon + 1 : signature; *at; at++) {
    Access *access = &nest.accesses[nest.inputs];
    if (*at == ',')
      nest.inputs++;
    else if (*at == '.')
      access->scalar = true;
    else if (g_ascii_isupper(*at))
      access->subscripts[access->rank++] = parse_window(b, &nest, letters, *at, strided);
    else
      access->subscripts[access->rank++] = plain_subscript(loop_of(letters, *at));
  }
  nest.count = nest.inputs + 1;
  nest.loops = (int)strlen(letters);
  for (int i = 0; i < nest.loops; i++)
    nest.reductions |= (unsigned)!strchr(output, letters[i]) << i;
  return nest;
}

void nest_permute_access(Builder *b, Access *access) {
  int permutation[MAXIMUM_RANK];
  Access old = *access;
  draw_permutation(b, access->rank, permutation);
  for (int i = 0; i < access->rank; i++)
    access->subscripts[i] = old.subscripts[permutation[i]];
}

void nest_project_access(Builder *b, Access *access) {
  unsigned dropped = access->rank ? (unsigned)pick_between(b, 1, (int)low_bits(access->rank)) : 0;
  int kept = 0;
  for (int i = 0; i < access->rank; i++)
    if (!has_bit(dropped, i))
      access->subscripts[kept++] = access->subscripts[i];
  access->rank = kept;
}

void nest_permute_loops(Builder *b, Nest *nest) {
  int permutation[MAXIMUM_RANK];
  if (nest->loops > 5)
    return;
  draw_permutation(b, nest->loops, permutation);
  unsigned reductions = 0;
  for (int i = 0; i < nest->loops; i++)
    reductions |= (unsigned)has_bit(nest->reductions, i) << permutation[i];
  nest->reductions = reductions;
  for (Access *access = nest->accesses; access < nest->accesses + nest->count; access++)
    for (Subscript *at = access->subscripts; at < access->subscripts + access->rank; at++) {
      at->loop = at->loop == NO_LOOP ? NO_LOOP : permutation[at->loop];
      at->kernel = at->kernel == NO_LOOP ? NO_LOOP : permutation[at->kernel];
    }
}

static bool is_plain(const Subscript *at) {
  return at->loop != NO_LOOP && at->stride == 1 && at->kernel == NO_LOOP && at->offset == 0;
}

static unsigned plain_loops(const Access *access) {
  unsigned loops = 0;
  for (int i = 0; i < access->rank; i++)
    if (is_plain(&access->subscripts[i]))
      loops |= 1U << access->subscripts[i].loop;
  return loops;
}

bool nest_is_complete(const Nest *nest) {
  unsigned loops = 0;
  for (int i = 0; i < nest->count; i++)
    loops |= plain_loops(&nest->accesses[i]);
  return loops == low_bits(nest->loops);
}

// The operand that can take the request's type, or -1.
static int draw_anchor(Builder *b, const Nest *nest, const Request *request) {
  int fitting[MAXIMUM_OPERANDS], count = 0;
  for (int i = request->forward ? 0 : nest->inputs; i <= nest->inputs; i++) {
    const Access *access = &nest->accesses[i];
    if (!access->scalar && access->rank == request->type.rank &&
        __builtin_popcount(plain_loops(access)) == access->rank)
      fitting[count++] = i;
  }
  return count ? fitting[pick(b, count)] : -1;
}

bool nest_bind(Builder *b, Nest *nest, const Request *request) {
  const Type *type = &request->type;
  bool vector = type->kind == KIND_VECTOR;
  nest->anchor = nest->windows && type_count(type) == 0 ? -1 : draw_anchor(b, nest, request);
  if (nest->anchor < 0 && !request->root)
    return false;
  unsigned bound = 0;
  int points = 1;
  for (int i = 0; nest->anchor >= 0 && i < type->rank; i++) {
    int loop = nest->accesses[nest->anchor].subscripts[i].loop;
    points *= nest->extents[loop] = type->sizes[i];
    nest->hidden |= (unsigned)has_bit(type->hidden, i) << loop;
    bound |= 1U << loop;
  }
  int limit = b->size_style == SIZES_LARGE ? LARGE_ELEMENT_LIMIT * 16 : ELEMENT_LIMIT * 2;
  // From a drawn start, so that the limit does not always flatten the same loops.
  for (int i = 0, start = walking(b) || !nest->loops ? 0 : pick(b, nest->loops); i < nest->loops;
       i++) {
    int loop = (start + i) % nest->loops;
    if (has_bit(bound, loop))
      continue;
    int extent = vector || nest->windows ? draw_positive_size(b) : draw_size(b);
    points *= nest->extents[loop] = points * extent > limit ? 1 : extent;
    nest->hidden |= (unsigned)(vector ? chance(b, VERY_RARE) : draw_hidden(b)) << loop;
  }
  return true;
}

Type nest_operand_type(const Nest *nest, int operand, Kind kind, Element element) {
  const Access *access = &nest->accesses[operand];
  Type type = {.kind = access->scalar ? KIND_SCALAR : kind, .element = element};
  for (const Subscript *at = access->subscripts; at < access->subscripts + access->rank; at++) {
    int last = at->offset + (at->loop == NO_LOOP ? 0 : (nest->extents[at->loop] - 1) * at->stride);
    if (at->kernel != NO_LOOP)
      last += (nest->extents[at->kernel] - 1) * at->dilation;
    // The verifier takes an empty loop to run from 0 down to -1, except in an empty dimension.
    bool is_empty = (at->loop != NO_LOOP && nest->extents[at->loop] == 0) ||
                    (at->kernel != NO_LOOP && nest->extents[at->kernel] == 0);
    type_add(&type, is_empty ? 0 : last + 1,
             at->loop != NO_LOOP && has_bit(nest->hidden, at->loop));
  }
  return type;
}

static bool is_among(const Value *value, const Values *values) {
  return values_find(values, value) < values->count;
}

static bool is_elementwise(const Nest *nest) {
  if (nest->reductions || nest->loops > MAXIMUM_RANK)
    return false;
  for (int i = 0; i < nest->count; i++)
    if (nest->accesses[i].rank != nest->loops ||
        memcmp(nest->accesses[i].subscripts, nest->accesses[0].subscripts,
               nest->loops * sizeof(Subscript)) != 0)
      return false;
  return true;
}

void nest_operands(Builder *b, const Nest *nest, Kind kind, const Element *elements, Values *inputs,
                   Values *outputs) {
  Value *subject = b->subject;
  *inputs = *outputs = (Values){0};
  for (int i = 0; i < nest->count; i++) {
    Type type = nest_operand_type(nest, i, kind, elements[i]);
    if (i != nest->anchor && chance(b, RARE))
      type = redraw_hidden(b, &type);
    b->subject = i == nest->anchor ? subject : NULL;
    if (i < nest->inputs) {
      values_add(inputs, operand(b, &type));
      continue;
    }
    // An accumulator's contents matter, so it is seldom a tensor.empty.
    Value *output =
        nest->reductions && !chance(b, OFTEN) ? operand(b, &type) : destination_operand(b, &type);
    // Reading and writing one buffer is only independent of order at the same position.
    bool clash = is_among(output, outputs) || (is_among(output, inputs) && !is_elementwise(nest));
    values_add(outputs, kind == KIND_MEMREF && (clash || output->type.read_only)
                            ? new_argument(b, &type)
                            : output);
  }
}

static void emit_subscript(Builder *b, const Subscript *at) {
  if (at->loop == NO_LOOP) {
    emit(b, "$d", at->offset);
    return;
  }
  emit(b, at->stride == 1 ? "d$d" : "d$d * $d", at->loop, at->stride);
  if (at->kernel != NO_LOOP)
    emit(b, " + d$d * $d", at->kernel, at->dilation);
  if (at->offset)
    emit(b, " + $d", at->offset);
}

void emit_indexing_maps(Builder *b, const Nest *nest) {
  emit(b, "indexing_maps = [");
  for (int operand = 0; operand < nest->count; operand++) {
    emit(b, operand ? ", affine_map<(" : "affine_map<(");
    for (int loop = 0; loop < nest->loops; loop++)
      emit(b, loop ? ", d$d" : "d$d", loop);
    emit(b, ") -> (");
    for (int i = 0; i < nest->accesses[operand].rank; i++) {
      emit(b, i ? ", " : "");
      emit_subscript(b, &nest->accesses[operand].subscripts[i]);
    }
    emit(b, ")>");
  }
  emit(b, "]");
}

void emit_iterator_types(Builder *b, const Nest *nest) {
  emit(b, "iterator_types = [");
  for (int loop = 0; loop < nest->loops; loop++)
    emit(b, loop ? ", \"$s\"" : "\"$s\"",
         has_bit(nest->reductions, loop) ? "reduction" : "parallel");
  emit(b, "]");
}

static Access identity_access(int rank) {
  Access access = {.rank = rank};
  for (int i = 0; i < rank; i++)
    access.subscripts[i] = plain_subscript(i);
  return access;
}

Nest elementwise_nest(int loops, int inputs) {
  Nest nest = {.loops = loops, .inputs = inputs, .count = inputs + 1};
  for (int i = 0; i < nest.count; i++)
    nest.accesses[i] = identity_access(loops);
  return nest;
}
