// The known faults of MLIR's lowering, and the places where two answers are legal, each with the
// programs that it can affect. A program that matches is still compared: a match only excuses it.
#include "tests/differential/differential.h"

#define ODD_MEMORY "(memref|tensor)<([0-9?]+x)*(i(?!(8|16|32|64|128)\\b)\\d|f[46]E|tf32)"
#define VECTOR_ACCESS "vector[._](transfer_|load|store|masked|expandload|compressstore)"
#define SMALL_FLOAT "f[468]E\\dM"
#define HUGE_NUMBER "\\d{18}"
#define BOTH(one, other) "(?s)^(?=.*(" one "))(?=.*(" other "))"

const Explanation explanations[] = {
    {"padded-vectors", "vector\\.type_cast"},
    {"packed-vectors", VECTOR_ACCESS ".*" ODD_MEMORY},
    {"wide-lanes", "vector<[][0-9x]*i(6[5-9]|[7-9]\\d|1[01]\\d|12[0-7])>"},
    {"empty-reduction", "vector\\.multi_reduction .* \\[\\] :"},
    {"switch-aliases", "scf\\.index_switch.*tensor<"},
    {"while-in-place", "scf\\.while.*tensor<"},
    {"map-reads-init", "linalg\\.map .*tensor<.*\\n.*%init\\w*: .*\\{\\n(.*[^}\\n]\\n)*?.*%init"},
    {"masked-write",
     "vector\\.transfer_write [^]]*\\], %.*tensor<|vector\\.mask .*transfer_write.*tensor<"},
    {"row-write", "transfer_write .*\\[%c0\\w*(, %c0\\w*)+\\].*, tensor<\\d"},
    {"strided-slice", "tensor\\.extract_slice .* to tensor<[0-9?x]+x\\?"},
    {"odd-lanes", "vector<([][0-9]+x)*(6|1[0248]|2[0-8]|[3-9]\\d|\\[\\d+\\])x(f6E|tf32|i(?!(1|2|4|"
                  "8|16|32|64)>)\\d+>)"},
    {"scale-nan", BOTH("f8E8M0FNU", "nan|0xFF")},
    {"emulated-rounding", "(fpto[su]i|linalg\\.).*" SMALL_FLOAT ".*[ x<]i(\\d|ndex)"},
    {"emulated-remainder", "arith\\.remf.*" SMALL_FLOAT},
    {"rounding-mode",
     BOTH("truncf.* (upward|downward|toward_zero|to_nearest_away)", SMALL_FLOAT "|scaling_|tf32")},
    {"strict-bf16", "truncf.* (upward|downward|toward_zero|to_nearest_\\w+) .*bf16"},
    {"mask-in-mask", "vector\\.mask .*vector\\.gather"},
    {"index-division", BOTH("index\\.(ceil|floor)divs", HUGE_NUMBER)},
    {"sum-of-negative-zero",
     BOTH("is 0, not -0\\n", "vector\\.(reduction <add>|multi_reduction <add>|contract)")},
    {"coarse-math", "(math|linalg)\\.rsqrt.*" SMALL_FLOAT},
    {"step-wraps", BOTH("scf\\.(for|parallel)", HUGE_NUMBER)},
    {"affine-wraps", BOTH("affine\\.", HUGE_NUMBER)},
    {"address", "extract_aligned_pointer_as_index"},
};
const size_t explanation_count = G_N_ELEMENTS(explanations);

const Explanation *explanation_find(const Specimen *specimen) {
  g_autofree char *description = specimen_describe(specimen);
  for (size_t index = 0; index < explanation_count; index++)
    if (g_regex_match_simple(explanations[index].pattern, description, 0, 0))
      return &explanations[index];
  return NULL;
}
