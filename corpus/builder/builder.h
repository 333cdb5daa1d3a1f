// What a recipe's writer works with: the program so far, and ways to draw types, get operands and
// emit text. A writer gets all its operands first, as getting one may emit other ops, and then
// emits its own. No call that makes a choice may be an argument beside another: C leaves their
// order open.
#pragma once

#include "corpus/builder/menu.h"
#include "corpus/builder/ratios.h"
#include "corpus/builder/recipe.h"
#include "corpus/scope.h"

struct Value {
  Type type;
  int number, uses;
  int depth; // of the region that defines it; 0 for arguments and constants
  bool visible, is_argument, is_constant, is_poison, is_block_argument, is_root;
  bool affine;  // though inside a region, it may be a dimension of an affine load or bound
  bool written; // a buffer that was written since it was last used
  bool known;   // an integer that lies from `low` to `high` on the hinted input
  int low, high;
};

typedef struct {
  int count;
  Value *at[LISTED_ELEMENT_LIMIT];
} Values;

// An entry of a list that mixes attributes and operands. `number` is its greatest run-time value.
typedef struct {
  Value *value;
  int number;
} Mixed;

#include "corpus/builder/echo.h"

enum { HISTORY_LIMIT = 8 };

struct Builder {
  const Menu *menu;
  Choices *choices;
  const Scope *scope;

  GString *symbols, *constants, *body;
  GString *out;      // one of those, where `emit` writes
  GPtrArray *values; // kept from one program to the next; the first `value_count` are in use
  int bodies, value_count, argument_count, label_count;
  int vscale; // on the hinted input; 0 until it matters

  SizeStyle size_style;
  unsigned dynamic_chance;

  int budget;         // neighbours that may still be added
  int depth;          // of regions around the next op
  int loop_depth;     // of loops around it that write one buffer, a dimension each
  Value *loop_source; // the buffer that they read
  bool unordered;     // inside a body whose iterations may run in any order
  bool affine_only;   // indices must be valid affine dimensions
  bool yields_buffer; // inside a body that passes a buffer out
  bool short_lived;   // some buffer dies with the function, so none is returned
  const Op *current;  // the op being written
  Value *subject;     // what it is to consume, until it has
  const Op *twin;     // what produced its last operand, if that was new
  const Op *history[HISTORY_LIMIT];
  int history_count;
  const Op *partner; // to be placed next to the root
  const Op *guest;   // the root, while it waits for a body to stand in
  Request guest_request;
  Echo echo;
};

static inline void values_add(Values *values, Value *value) {
  assert(values->count < LISTED_ELEMENT_LIMIT);
  values->at[values->count++] = value;
}

// The value's position, or the count if it is not among them.
static inline int values_find(const Values *values, const Value *value) {
  int position = 0;
  while (position < values->count && values->at[position] != value)
    position++;
  return position;
}

static inline Value *value_at(const Builder *b, int number) { return b->values->pdata[number]; }

// --- Choices (draw.c) ---

static inline bool chance(Builder *b, unsigned percent) {
  return choices_chance(b->choices, percent);
}
static inline int pick(Builder *b, int options) { return (int)choices_pick(b->choices, options); }
static inline int pick_between(Builder *b, int low, int high) {
  return low + pick(b, high - low + 1);
}
static inline bool echoes(Builder *b) { return !chance(b, FRESH_DETAIL); }
static inline bool walking(const Builder *b) { return b->choices->source == CHOICES_WALK; }

#define PICK(b, array) ((array)[pick(b, G_N_ELEMENTS(array))])
#define WEIGHTED(b, weights) choices_weighted((b)->choices, weights, G_N_ELEMENTS(weights))

// The empty string, or now and then one of the others.
const char *draw_option(Builder *b, const char *const *options, int count);
#define OPTION(b, array) draw_option(b, array, G_N_ELEMENTS(array))

void draw_style(Builder *b);
bool draw_hidden(Builder *b);
int draw_size(Builder *b);
int draw_positive_size(Builder *b);
int draw_divisor(Builder *b, int number);
int draw_rank(Builder *b, int minimum, int maximum);
Element draw_element(Builder *b, TypeSet set);
Kind draw_kind(Builder *b, TypeSet set);
void draw_dimension(Builder *b, Type *type); // adds one
Type draw_shape(Builder *b, Kind kind, Element element, int rank);
Type draw_type(Builder *b, TypeSet set, int minimum_rank, int maximum_rank);
void draw_layout(Builder *b, Type *type);
Type redraw_hidden(Builder *b, const Type *type);
unsigned draw_subset(Builder *b, int count, int members);
unsigned draw_spared_dimensions(Builder *b, int rank); // those that an op is to leave as they are
void draw_permutation(Builder *b, int count, int *permutation);
void invert_permutation(int count, const int *permutation, int *inverse);

// Relates a type to one with more dimensions, whichever the request gives. Returns those added.
unsigned draw_added_dimensions(Builder *b, const Type *type, bool is_larger, Type *larger);

// The number of lanes along a vector's dimension on the hinted input.
int vector_lanes(Builder *b, const Type *vector, int dimension);
int hinted_vscale(Builder *b);

// --- Text (emit.c) ---

// Appends to the program. `$` starts a directive:
//   $d int         $s string           $T const Type *
//   $v a use of a Value *   $t its type   $u both, as `%v : type`   $n its name   $a `%v: type`
//   $V uses of a const Values *   $Y their types   $U both   $N their names   $A as block arguments
//   $L count, const int *: `[1, 2]`    $M count, const Mixed *: `[1, %v]`    $m const Mixed *
//   $B the set bits of an unsigned, as a list
void emit(Builder *b, const char *format, ...);

// A whole op with one result, whose type is also `$R`.
Value *emit_op(Builder *b, const Type *result, const char *format, ...);

// An op in pieces. Its results become visible at the end, after its regions.
Value *begin_op(Builder *b, const Type *result);
Value *end_op(Builder *b, Value *result);
Values begin_op_like(Builder *b, const Values *like);
Value *end_op_with(Builder *b, const Values *results); // returns the first, if any

// Likewise for an op that updates a destination: its result is a new tensor, or the same buffer.
Value *begin_update(Builder *b, Value *destination);
Value *end_update(Builder *b, Value *result);

// --- Values (value.c, constant.c) ---

Value *new_value(Builder *b, const Type *type); // not yet visible
Value *new_argument(Builder *b, const Type *type);
Value *known_argument(Builder *b, Element element, int number);
Value *new_block_argument(Builder *b, const Type *type);
Value *with_range(Value *value, int low, int high);

// One of the visible values that pass a test, the latest being the plain choice. Null if none do.
typedef bool (*ValueTest)(const Value *value, const void *context);
Value *find_value(Builder *b, ValueTest test, const void *context);

Value *new_constant(Builder *b, const Type *type);
Value *known_constant(Builder *b, Element element, int number);
Value *new_listed_constant(Builder *b, const Type *type, const int *numbers); // row-major
Value *new_poison(Builder *b, const Type *type);
void emit_dense(Builder *b, const Type *type);

// --- Operands (operand.c) ---

// A value that is alike at run time: the subject, an argument, an earlier value, a constant or the
// result of a new op.
Value *operand_for(Builder *b, const Type *type, Role role);
static inline Value *operand(Builder *b, const Type *type) {
  return operand_for(b, type, ROLE_MAIN);
}

// The same, with exactly this type.
Value *exact_operand(Builder *b, const Type *type, Role role);

// Several of one type, any of which may be the subject.
Values same_operands(Builder *b, const Type *type, int count);

Value *scalar_operand(Builder *b, Element element);
Value *destination_operand(Builder *b, const Type *type);
Value *padding_operand(Builder *b, Element element);
Value *condition_operand(Builder *b);
Value *identity_buffer_operand(Builder *b, const Type *type);

// A destination that states the same sizes as the type, and is not the buffer `source`.
Value *updated_operand(Builder *b, const Type *type, const Value *source);

// Runs a recipe, which makes no charge on the budget.
Value *write_op(Builder *b, const Op *op, const Request *request, Value *subject);
Value *write_named(Builder *b, const char *name, const Type *result);

// Adds an op that uses the value, if the budget allows and one is found.
Value *consume(Builder *b, Value *value);

// --- Indices with known values (index.c) ---

Value *index_equal(Builder *b, int number);
Value *index_within(Builder *b, int low, int high);
Mixed mixed_equal(Builder *b, int number, bool hidden);
Mixed mixed_within(Builder *b, int low, int high);
static inline int mixed_stated(Mixed mixed) { return mixed.value ? DYNAMIC : mixed.number; }
Values hidden_sizes(Builder *b, const Type *type);

// The position of a block of elements inside a shaped value; `block` gives its trailing sizes, and
// may be null for one element. It must fit.
Values position_in(Builder *b, const Type *type, const Type *block);

// --- Regions (region.c) ---

typedef struct {
  int first_value;
  bool was_unordered;
} Region;

Region open_region(Builder *b, bool unordered);

// Adds what a body of control flow may hold beside its results: the root if it waits, and effects.
void fill_region(Builder *b);

// Hides the region's values. Its terminator is emitted afterwards.
void close_region(Builder *b, Region region);

// Makes the values from `first` on matter, where nothing uses them yet: those that can be returned
// are added to `returned`, or if that is null, passed to an external function.
void observe_values(Builder *b, int first, Values *returned);
void observe_value(Builder *b, Value *value, Values *returned);

// Declares an external function, and returns the number in its name `@external_N`.
int declare_external(Builder *b, const Values *arguments, const Type *result);
