// Whether a handle that moved names what computes the same: the two ends of the move are watched
// in their runs, and compared each time that they are defined, in row-major order.
#include "core/ir.h"
#include "verify/pair.h"

// Keeps the first `outer` dimensions, and flattens the rest.
static const Value *flatten(Run *run, const Value *value, unsigned outer) {
  Term sizes[MOST_RANK + 1];
  for (unsigned d = 0; d < outer; d++)
    sizes[d] = value->sizes[d];
  sizes[outer] = sizes_product(run->terms, value->rank - outer, value->sizes + outer);
  return value_reshape(run, value, outer + 1, sizes);
}

// Repeats a value from outside a body over that body's dimensions.
static const Value *repeat(Run *run, const Value *value, unsigned outer, const Term *outer_sizes) {
  Term sizes[2 * MOST_RANK];
  for (unsigned d = 0; d < outer + value->rank; d++)
    sizes[d] = d < outer ? outer_sizes[d] : value->sizes[d - outer];
  Domain domain;
  domain_open(run, &domain, outer + value->rank, sizes);
  Value *result = domain_finish(run, &domain, VALUE_TENSOR, value->type,
                                value_at(run, value, domain.index + outer));
  result->spoiled = value->spoiled;
  return result;
}

static bool observe_sightings(Pair *pair, unsigned number, const Sighting *old,
                              const Sighting *new) {
  const HandleMove *move = &pair->comparison->moves[number];
  const Value *before = old->value, *after = new->value;
  unsigned outer = old->outer_rank;
  if (!before || !after || before->type.width != after->type.width ||
      before->type.format != after->type.format ||
      (new->outer_rank &&
       (new->outer_rank != outer ||
        sizes_differ(pair->terms, outer, before->sizes, after->sizes) != pair->terms->no)) ||
      outer + MAX(after->rank, 1) > MOST_RANK)
    return false;
  if (outer && !new->outer_rank)
    after = repeat(pair->after, after, outer, before->sizes);
  before = value_as_typed(pair->before, before, mlirValueGetType(move->old_value));
  after = value_as_typed(pair->after, after, mlirValueGetType(move->new_value));
  // Only a rule that looks past the replacement may lead to another shape.
  if (before->rank != after->rank ||
      (move->rule && before->rank > outer + 1 &&
       sizes_differ(pair->terms, before->rank, before->sizes, after->sizes) != pair->terms->no)) {
    before = flatten(pair->before, before, outer);
    after = flatten(pair->after, after, outer);
  }
  // A pattern may trust a later cast or slice to be right about the value that it refines.
  Term guard = term_and(pair->terms, old->guard, term_not(pair->terms, pair->before->strained));
  pair_add_values(pair, PLACE_HANDLE, number, term_and(pair->terms, guard, new->guard), before,
                  after)
      ->is_location = mlirTypeIsAMemRef(mlirValueGetType(move->old_value));
  return true;
}

static bool is_memref(MlirValue value) {
  MlirType type = mlirValueGetType(value);
  return mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type);
}

static MlirOperation holder_of(MlirValue value) {
  return mlirBlockGetParentOperation(mlirValueIsAOpResult(value)
                                         ? mlirOperationGetBlock(mlirOpResultGetOwner(value))
                                         : mlirBlockArgumentGetOwner(value));
}

// Whether the two sit in the same kinds of op, so that their n-th definitions correspond.
static bool are_nested_alike(const HandleMove *move) {
  MlirOperation old = holder_of(move->old_value), new = holder_of(move->new_value);
  for (; old.ptr && new.ptr && !ir_is(old, "func.func");
       old = mlirOperationGetParentOperation(old), new = mlirOperationGetParentOperation(new))
    if (ir_name(old) != ir_name(new))
      return false;
  return ir_is(new, "func.func");
}

static bool observe_move(Pair *pair, unsigned number) {
  const HandleMove *move = &pair->comparison->moves[number];
  const Probe *old = &pair->before->probes[number], *new = &pair->after->probes[number];
  if (!move->old_value.ptr || !move->new_value.ptr ||
      is_memref(move->old_value) != is_memref(move->new_value))
    return false;
  if (!old->count || !new->count)
    return true;
  bool is_fixed = new->count == 1 && ir_is(holder_of(move->new_value), "func.func");
  if (!is_fixed && (old->count != new->count || !are_nested_alike(move)))
    return false;
  bool is_compared = true;
  pair->count = 0;
  for (const Sighting *one = old->latest, *other = new->latest; one; one = one->earlier) {
    is_compared &= observe_sightings(pair, number, one, other);
    other = is_fixed ? other : other->earlier;
  }
  return is_compared;
}

void pair_observe_handles(Pair *pair) {
  for (unsigned i = 0; i < pair->comparison->move_count; i++)
    pair->uncompared_handles += !observe_move(pair, i);
}
