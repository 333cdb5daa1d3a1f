// Every ratio that shapes the mix of programs, with its reason. Chances are in percent. The first
// entry of each menu is the plain one, which exhausted bytes and the start of a walk give.
#pragma once

#include <stdint.h>

enum {
  // Two forms of an op that patterns match about equally often.
  EVEN = 50,
  // A form that real programs often have, though not mostly.
  OFTEN = 30,
  // An odd corner of an op, such as a stride or a flag. An op has about five, and most patterns
  // refuse most of them, so a third of the ops should have none and a quarter two or more.
  CORNER = 20,
  // A corner that nearly every pattern refuses, or that makes most of the program trivial.
  RARE = 5,
  // A corner that leaves nothing to compare, or that tends to crash MLIR, which costs a restart.
  VERY_RARE = 1,
  // A corner that some patterns handle, but that hides the other corners of its op from most.
  SELDOM = 10,
  // Not repeating a detail of a neighbouring op. Patterns mostly match where details coincide, and
  // are mostly wrong where all but one do.
  FRESH_DETAIL = 30,
  // Passing over a block argument or result that nothing uses yet. Bodies must mostly depend on
  // their arguments, but those that do not are a known source of faults.
  IGNORE_UNUSED = 30,
  // Another consumer after the root. Most patterns look only at the root's producers.
  CONSUMER = 35,
  // A second user for an inner value, which single-use conditions must notice.
  SECOND_USER = 15,
  // The root inside a loop or branch. Few patterns care, and loops are dear to check.
  ENCLOSED_ROOT = 12,
  // An operand made by the same op as the one before it, at no charge. Many patterns move an op
  // past another only if all of that one's operands come from it.
  TWIN_PRODUCER = 35,
  // An op that the program already has. Chains often come back to one, or to its inverse.
  RECURRING_OP = 15,
  // A buffer's producer drawn among the relatives of subview. Patterns of every dialect look
  // through
  // views, while few look at who wrote a buffer.
  VIEW_PRODUCER = 50,
  // A branch inside a region that a condition already governs, which patterns propagate and merge.
  NESTED_BRANCH = 25,
  // A destination that was just filled, as most accumulators in real programs are.
  FILLED_DESTINATION = 12,
  // Passing over a place where the focus's partner would fit, so that it reaches every operand.
  SKIP_PARTNER = 30,
  // Tries at finding an op that accepts a type; each fails about one time in three.
  ATTEMPTS = 3,
  // Freely chosen types hold no more elements than this, which keeps the interpreter quick.
  ELEMENT_LIMIT = 64,
  // The same under large sizes: hardware-shaped unrolling starts at 16 x 32.
  LARGE_ELEMENT_LIMIT = 512,
  // No op is grown from a larger type. Each slice or broadcast in a chain can multiply the count.
  GROWTH_ELEMENT_LIMIT = 4096,
  // Elements that a constant or an op lists one by one.
  LISTED_ELEMENT_LIMIT = 16,
};

// Ops around the root, from 0. Most patterns span two or three ops; checking grows with the count.
static const uint8_t NEIGHBOUR_WEIGHTS[] = {2, 6, 8, 6, 4, 2, 2};

// Where an operand comes from, by what it is for.
typedef enum { FROM_ARGUMENT, FROM_OP, FROM_EXISTING, FROM_CONSTANT, FROM_POISON, ORIGINS } Origin;
typedef enum { ROLE_MAIN, ROLE_SIDE, ROLE_DESTINATION, ROLE_LEAF, ROLE_FIXED, ROLES } Role;
static const uint8_t ORIGIN_WEIGHTS[ROLES][ORIGINS] = {
    [ROLE_MAIN] = {12, 30, 9, 12, 1},        // patterns match on what produces these
    [ROLE_SIDE] = {18, 9, 14, 22, 1},        // padding, conditions: patterns ask if it is constant
    [ROLE_DESTINATION] = {24, 20, 16, 3, 1}, // beside tensor.empty, which is half of them
    [ROLE_LEAF] = {16, 0, 32, 15, 1},        // a lone yield, mostly of a block argument
    [ROLE_FIXED] = {0, 0, 0, 1, 0},          // the `c` of `x + c`, as chains of these are folded
};

// Which op stands next to another. Chains of one op and of close relatives are what patterns match.
typedef enum { NEXT_SAME_OP, NEXT_SAME_FAMILY, NEXT_SAME_DIALECT, NEXT_ANY, KINSHIPS } Kinship;
static const uint8_t KINSHIP_WEIGHTS[KINSHIPS] = {5, 8, 8, 11};

// How often a family of ops is drawn: by how many patterns look for it beside another op.
enum { FAMILY_NEVER = 0, FAMILY_RARE = 1, FAMILY_USUAL = 3, FAMILY_COMMON = 6 };

// How a known index is written. Patterns fold constants, and must leave the others alone.
typedef enum { AS_CONSTANT, AS_ARGUMENT, AS_DIMENSION, AS_COMPUTED, DISGUISES } Disguise;
static const uint8_t DISGUISE_WEIGHTS[DISGUISES] = {14, 11, 4, 3};

// A program keeps to one style of sizes, as a pattern may need every size static, or many of them
// 1, which independent choices would seldom give.
typedef enum { SIZES_SMALL, SIZES_UNIT, SIZES_EVEN, SIZES_LARGE, SIZE_STYLES } SizeStyle;
static const uint8_t SIZE_STYLE_WEIGHTS[SIZE_STYLES] = {34, 18, 10, 2};
static const int SIZE_MENU[] = {2, 3, 1, 4, 0, 5, 6, 8, 16, 32};
static const uint8_t SIZE_WEIGHTS[SIZE_STYLES][10] = {
    [SIZES_SMALL] = {18, 15, 10, 11, 1, 4, 3, 2, 0, 0},
    [SIZES_UNIT] = {12, 9, 36, 6, 1, 0, 0, 0, 0, 0},
    [SIZES_EVEN] = {24, 0, 6, 22, 0, 0, 4, 8, 0, 0}, // these divide one another
    [SIZES_LARGE] = {0, 0, 2, 8, 0, 0, 0, 18, 26, 10},
};

// Likewise for the chance that a size is hidden behind `?` or a value.
static const uint8_t DYNAMIC_STYLE_WEIGHTS[] = {9, 5, 2};
static const unsigned DYNAMIC_CHANCES[] = {2, 35, 90};

// A vector type with scalable dimensions. Most vector patterns refuse them.
enum { SCALABLE = 10 };

// Two dimensions are the fewest on which a permutation or a rank reduction shows.
static const int RANK_MENU[] = {2, 1, 0, 3, 4};
static const uint8_t RANK_WEIGHTS[] = {24, 19, 4, 14, 3};

// Scalar, vector, tensor, memref. An op that takes scalars has few patterns for anything else.
static const uint8_t KIND_WEIGHTS[] = {10, 3, 3, 2};

// The same for an op that takes any type, such as a loop, whose passes mostly work on buffers.
static const uint8_t CONTROL_KIND_WEIGHTS[] = {7, 1, 3, 7};

// Integer, float, index, i1.
static const uint8_t CLASS_WEIGHTS[] = {7, 5, 2, 2};

// Widths of integers; 0 stands for any up to 128. The first two make up the narrow scopes.
static const int WIDTH_MENU[] = {8, 32, 16, 64, 4, 2, 128, 0};
static const uint8_t WIDTH_WEIGHTS[] = {16, 20, 8, 8, 4, 2, 2, 4};

// f32, f16, f64, bf16 and the small formats, which only a few conversion patterns know. The
// fifth has no sign and no zero, so it is only converted to and from.
static const uint8_t FLOAT_WEIGHTS[] = {26, 10, 10, 6, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

// Mutations of one of the user's functions, from 0. Each leaves it valid about two times in three.
static const uint8_t MUTATION_COUNT_WEIGHTS[] = {1, 18, 9, 4};

// An integer, a float, a size, the order of a list, a keyword, an element type; an operand replaced
// by another value, an argument or a constant; a second user; an op slipped in before a use; a
// flag; a mask. Tests tend to fix the attributes that a pattern forgot to look at, so those get
// most.
static const uint8_t MUTATION_WEIGHTS[] = {12, 2, 10, 7, 9, 3, 9, 5, 5, 2, 5, 3, 4};
