// How one op is generated. A recipe's writer is handed one type, and builds the op around it:
//
// - Backward, the type is that of the result. This grows producers.
// - Forward, it is that of an operand, which the writer gets from `operand`. This grows consumers.
//
// An op that writes a buffer counts that buffer as its result, as its twin on tensors would. So a
// store can "produce" the buffer of a load, and chains through memory need no code of their own.
#pragma once

#include "corpus/builder/type.h"

typedef struct Builder Builder;
typedef struct Value Value;
typedef struct Recipe Recipe;

typedef struct {
  const char *name; // of the op
  const Recipe *recipe;
  Type type;
  bool forward;
  bool root;   // nothing depends on the type, so the writer may draw another
  bool masked; // the op is to stand inside a vector.mask
} Request;

// Returns the result, or null if the op does not suit the type. A backward result has the
// requested sizes at run time, but may differ in which of them its type states, and in its layout.
typedef Value *(*Writer)(Builder *builder, const Request *request);

struct Recipe {
  const char *names; // the ops that are written this way, with spaces between
  Writer write;
  TypeSet gives, takes;           // the types accepted backward and forward
  unsigned variant;               // for the writer
  const char *text;               // likewise
  int minimum_rank, maximum_rank; // of a shaped type; a maximum of 0 is no limit
  bool effect;                    // it cannot stand in a body whose iterations are unordered
  bool encloses;                  // it can hold the root in its body
};

// Close relatives, which patterns tend to match together. The last row is empty.
typedef struct {
  const Recipe *recipes;
  unsigned weight;
} Family;

// A recipe under one of its names.
typedef struct {
  char *name;
  const Recipe *recipe;
  unsigned family, dialect;
} Op;
