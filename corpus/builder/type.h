// The types of generated values. Unlike MLIR's, a type also holds the sizes that its value has at
// run time on the hinted input, which is how the generator keeps programs defined.
#pragma once

#include <assert.h>
#include <glib.h>
#include <limits.h>
#include <stdbool.h>

#include "core/subject.h"

enum { MAXIMUM_RANK = HINT_MAXIMUM_RANK, DYNAMIC = INT_MIN };

typedef enum { KIND_SCALAR, KIND_VECTOR, KIND_TENSOR, KIND_MEMREF, KINDS } Kind;
typedef enum { CLASS_INTEGER, CLASS_FLOAT, CLASS_INDEX, CLASS_BOOL, CLASSES } Class;

// 1 to 128 are the integers of that width. The floats follow the order of FLOAT_WEIGHTS.
typedef int Element;
enum { I1 = 1, I8 = 8, I32 = 32, I64 = 64, INDEX = 129, F32, F16, F64, BF16, F8E8M0 };

typedef struct {
  const char *name;
  int width;
  const char *infinity, *negative_infinity, *nan; // bit patterns; the nearest thing if it has none
} FloatFormat;

// A set of types is the product of some kinds and some classes of element.
typedef unsigned TypeSet;
enum {
  SCALAR = 1 << KIND_SCALAR,
  VECTOR = 1 << KIND_VECTOR,
  TENSOR = 1 << KIND_TENSOR,
  MEMREF = 1 << KIND_MEMREF,
  OF_INTEGER = 16 << CLASS_INTEGER,
  OF_FLOAT = 16 << CLASS_FLOAT,
  OF_INDEX = 16 << CLASS_INDEX,
  OF_BOOL = 16 << CLASS_BOOL,
  OF_BITS = OF_INTEGER | OF_BOOL,
  OF_WHOLE = OF_BITS | OF_INDEX,
  OF_NUMBER = OF_INTEGER | OF_FLOAT,
  OF_ANY = OF_WHOLE | OF_FLOAT,
  LIFTED = SCALAR | VECTOR | TENSOR, // what elementwise ops take
  SHAPED = TENSOR | MEMREF,
  SCALARS = SCALAR | OF_ANY,
  VECTORS = VECTOR | OF_ANY,
  TENSORS = TENSOR | OF_ANY,
  MEMREFS = MEMREF | OF_ANY,
  INDICES = SCALAR | OF_INDEX,
  ANY_TYPE = LIFTED | MEMREF | OF_ANY,
};

typedef struct {
  bool strided;                      // otherwise the identity, and the rest is unset
  int offset, strides[MAXIMUM_RANK]; // may be DYNAMIC
} Layout;

typedef struct {
  Kind kind;
  Element element;
  int rank;
  int sizes[MAXIMUM_RANK];
  unsigned hidden; // a bit per dimension: written `?`, or scalable in a vector
  bool unranked;   // written `*`
  bool read_only;  // a buffer that must not be written
  int space;
  Layout layout;
} Type;

static inline bool has_bit(unsigned bits, int position) { return bits >> position & 1; }
static inline unsigned low_bits(int count) { return (1U << count) - 1; }

Class element_class(Element element);
int element_width(Element element);
const FloatFormat *element_format(Element element);

static inline Type scalar_type(Element element) { return (Type){.element = element}; }

// A type with no dimensions yet, of the same element.
static inline Type type_begin(Kind kind, const Type *like) {
  return (Type){.kind = kind, .element = like->element, .space = like->space};
}

static inline void type_add(Type *type, int size, bool hidden) {
  assert(type->rank < MAXIMUM_RANK);
  type->hidden |= (unsigned)hidden << type->rank;
  type->sizes[type->rank++] = size;
}

static inline void type_add_from(Type *type, const Type *from, int dimension) {
  type_add(type, from->sizes[dimension], has_bit(from->hidden, dimension));
}

static inline Type type_with_element(const Type *type, Element element) {
  Type result = *type;
  result.element = element;
  return result;
}

// The size as the type states it.
static inline int type_stated_size(const Type *type, int dimension) {
  return has_bit(type->hidden, dimension) ? DYNAMIC : type->sizes[dimension];
}

bool type_in(const Type *type, TypeSet set);
int type_count(const Type *type);
bool type_same_sizes(const Type *a, const Type *b);

// Whether values of the two types are alike at run time, whatever the types state.
bool type_alike(const Type *a, const Type *b);
bool type_identical(const Type *a, const Type *b);

// The same sizes in another kind, with the identity layout.
Type type_as(Kind kind, const Type *type);

// The dimensions whose bits are set, with the identity layout.
Type type_select(const Type *type, unsigned dimensions);

// Dimension i of the result is dimension permutation[i] of the type.
Type type_permute(const Type *type, const int *permutation);

// The layout with its strides spelled out, even if it is the identity.
Layout type_strides(const Type *type);
bool type_has_unit_stride(const Type *type);

// Arithmetic on numbers that may be DYNAMIC, as MLIR does it when it infers a layout.
int stated_product(int a, int b);
int stated_sum(int a, int b);

void type_append(GString *text, const Type *type);
void append_decimal(GString *text, long long number);
