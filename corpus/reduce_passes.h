// What the reducer's passes share. A pass offers candidates, and goes on from any that is taken.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include <mlir-c/IR.h>

typedef struct Reduction Reduction;

// The best program so far. Both are replaced when a candidate is taken.
const char *reduction_text(const Reduction *reduction);
MlirOperation reduction_module(const Reduction *reduction);

// Whether the time is up, after which no candidate is taken.
bool reduction_is_spent(const Reduction *reduction);

// Whether to make this edit of the best program. It is true once for each pair of numbers, so an
// edit that crashes MLIR is not made again.
bool reduction_begin_edit(Reduction *reduction, unsigned kind, unsigned place);

// Takes the candidate if it is valid, smaller than the best, and shows the fault.
bool reduction_offer(Reduction *reduction, const char *text);

void reduce_ops(Reduction *reduction);
void reduce_signatures(Reduction *reduction);
void reduce_ranks(Reduction *reduction);
void reduce_numbers(Reduction *reduction);

// Every op nested in `root`, in pre-order, as an array of MlirOperation.
GArray *reduce_nested_ops(MlirOperation root);
bool reduce_is_terminator(MlirOperation op);

typedef enum { TOKEN_INTEGER, TOKEN_FLOAT, TOKEN_SIZE, TOKEN_TYPE, TOKEN_LIST } TokenKind;

// A stretch of printed IR that an edit may replace. A shaped type is followed by its sizes, and a
// list, which is in brackets or is one side of an affine map, by what it holds.
typedef struct {
  TokenKind kind;
  size_t start, end; // a scalable size leaves out its brackets
  double value;      // of a number or size; -1 for a dynamic size
  unsigned rank;     // of a type
} Token;

GArray *reduce_tokens(const char *text);

// Whether two tokens are spelled alike.
bool reduce_tokens_match(const char *text, const Token *one, const Token *other);
