// The known faults of MLIR's lowering, each with the programs that it can affect. A program that
// matches is still compared: a match only excuses a disagreement.
#include "tests/differential/differential.h"

const Explanation explanations[] = {
    {"none", "xxxxx"},
};
const size_t explanation_count = G_N_ELEMENTS(explanations);

const Explanation *explanation_find(const char *program) {
  for (size_t index = 0; index < explanation_count; index++)
    if (g_regex_match_simple(explanations[index].pattern, program, 0, 0))
      return &explanations[index];
  return NULL;
}
