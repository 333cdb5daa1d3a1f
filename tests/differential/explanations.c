// The known faults of MLIR's lowering, each with the programs that it can affect. A program that
// matches is still compared: a match only excuses a disagreement.
#include "tests/differential/differential.h"

#define SIZES "([0-9?]+x)*"
#define ODD_WIDTH "(i(?!(8|16|32|64|128)\\b)\\d|f[46]E|tf32)"
#define VECTOR_ACCESS "vector[._](transfer_|load|store|masked|expandload|compressstore)"

const Explanation explanations[] = {
    {"padded-vectors", "vector\\.type_cast"},
    {"packed-vectors", VECTOR_ACCESS ".*(memref|tensor)<" SIZES ODD_WIDTH},
    {"scale-nan", "(?s)(nan|0xFF).*f8E8M0FNU|f8E8M0FNU.*(nan|0xFF)"},
{"address", "extract_aligned_pointer_as_index"},
{"empty-reduction", "vector\\.multi_reduction .* \\[\\] :"},
    {"yielded-twice", "scf\\.yield.* (%[\\w#]+),.* \\1[, ].*tensor<"},
    {"affine-wraps", "(?s)\\d{18}.*affine\\.|affine\\..*\\d{18}"},
};
const size_t explanation_count = G_N_ELEMENTS(explanations);

const Explanation *explanation_find(const Specimen *specimen) {
  g_autofree char *description = specimen_describe(specimen);
  for (size_t index = 0; index < explanation_count; index++)
    if (g_regex_match_simple(explanations[index].pattern, description, 0, 0))
      return &explanations[index];
  return NULL;
}
