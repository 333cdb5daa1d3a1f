// Everything that a function's behaviour depends on is an input term, named by a key.
#pragma once

#include <stdint.h>

// Witnesses store keys, so these numbers never change.
typedef enum {
  ROLE_VALUE = 0,  // of argument `number`, at a position
  ROLE_SIZE = 1,   // of argument `number`, in dimension `part`
  ROLE_STRIDE = 2, // likewise
  ROLE_OFFSET = 3,
  ROLE_BASE = 4,        // where argument `number` lies in the heap of its element type
  ROLE_GLOBAL_BASE = 5, // at the hash of a global's name
  ROLE_MEMORY = 6,      // of storage `number`, at (the count of calls so far, an address)
  ROLE_VSCALE = 7,
  ROLE_RESULT = 8,      // result `number` of an external call, at (its hash, its turn, a position)
  ROLE_RESULT_SIZE = 9, // likewise, in dimension `part`
  ROLE_PURE = 10,       // result `number` of an unknown op without effects, at (its hash, operands)
  ROLE_STATE = 11,      // the state of a summarised loop; never part of a witness
  ROLE_POSITION = 12,   // coordinate `part` of the place where observation `number` differs
  ROLE_FRESH = 13,      // what uninitialised memory holds, if that is not poison; or a pointer
  ROLE_AUXILIARY = 14,  // stands for a reduction, or a position in one; never part of a witness
} Role;

enum { INPUT_MOST_NUMBER = (1 << 17) - 1 };

typedef union {
  struct {
    unsigned role : 4, is_poison : 1, part : 5, number : 17, unused : 5;
  };
  uint32_t key;
} InputKey;
