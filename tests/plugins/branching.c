// A pattern that never fires, and gives no reason, but takes one of 256 branches by a digest of
// its operand's type. Only edge coverage can tell those cases apart.
#include "include/mlir-assay.h"

static void add_to_digest(MlirStringRef text, void *data) {
  unsigned *digest = data;
  for (size_t i = 0; i < text.length; i++)
    *digest = *digest * 31 + (unsigned char)text.data[i];
}

#define ONE(number)                                                                                \
  if (digest % 256 == (number))                                                                    \
    taken = (number);
#define FOUR(first) ONE(first) ONE((first) + 1) ONE((first) + 2) ONE((first) + 3)
#define SIXTEEN(first) FOUR(first) FOUR((first) + 4) FOUR((first) + 8) FOUR((first) + 12)
#define SIXTY_FOUR(first)                                                                          \
  SIXTEEN(first) SIXTEEN((first) + 16) SIXTEEN((first) + 32) SIXTEEN((first) + 48)

// NOLINTNEXTLINE(readability-function-*)
static bool rewrite(const AssayMatch *match) {
  unsigned digest = 0;
  mlirTypePrint(mlirValueGetType(mlirOperationGetOperand(match->op, 0)), add_to_digest, &digest);
  [[maybe_unused]] volatile unsigned taken = 0;
  SIXTY_FOUR(0) SIXTY_FOUR(64) SIXTY_FOUR(128) SIXTY_FOUR(192);
  return false;
}

static const AssayPattern patterns[] = {{"Branching", "arith.negf", rewrite}, {}};
static const AssaySet sets[] = {{"branching", "A pattern with many branches", patterns}, {}};
static const AssayPlugin plugin = {sets};
ASSAY_PLUGIN(plugin);
