// Finds a way to show a fault with an unmodified mlir-opt, by trying the likely ones for real.
#pragma once

#include "results/finding.h"
#include "verify/rewrite.h"

// It owns its fields.
typedef struct {
  char *input;  // the program, and the transform script if the option needs one
  char *option; // one argument of mlir-opt
  char *output; // the wrong function, the handle's two ops, or the error
  bool fails;   // mlir-opt itself ends with an error, a crash or not at all
} StockRoute;

void stock_route_clear(StockRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StockRoute, stock_route_clear)

// All zeros if there is none, as for a plugin's pattern or a fault that needs vetoes.
StockRoute stock_find_route(Session *session, Catalogue *catalogue, const Counterexample *example);

// The options of mlir-opt that have most words in common with `name`, best first, for g_strfreev.
char **stock_similar_options(const char *name);
