// Every family of recipes, with how often it is drawn. Only the menu includes this.
#pragma once

#include "corpus/builder/ratios.h"
#include "corpus/builder/recipe.h"

#define FOR_EACH_FAMILY(X)                                                                         \
  X(integer, COMMON)                                                                               \
  X(float, COMMON)                                                                                 \
  X(comparison, USUAL)                                                                             \
  X(cast, COMMON)                                                                                  \
  X(math, RARE)                                                                                    \
  X(index, RARE)                                                                                   \
  X(leaf, RARE)                                                                                    \
  X(affine_map, COMMON)                                                                            \
  X(affine_index, USUAL)                                                                           \
  X(affine_control, RARE)                                                                          \
  X(affine_access, USUAL)                                                                          \
  X(branch, USUAL)                                                                                 \
  X(jump, RARE)                                                                                    \
  X(loop, USUAL)                                                                                   \
  X(nested, NEVER)                                                                                 \
  X(tensor, COMMON)                                                                                \
  X(tensor_cast, COMMON)                                                                           \
  X(tensor_slice, COMMON)                                                                          \
  X(tensor_reshape, COMMON)                                                                        \
  X(relayout, COMMON)                                                                              \
  X(generic, COMMON)                                                                               \
  X(structured, COMMON)                                                                            \
  X(named, USUAL)                                                                                  \
  X(convolution, RARE)                                                                             \
  X(vector_shape, COMMON)                                                                          \
  X(vector_shuffle, USUAL)                                                                         \
  X(vector_other, RARE)                                                                            \
  X(vector_part, COMMON)                                                                           \
  X(vector_element, USUAL)                                                                         \
  X(vector_mask, COMMON)                                                                           \
  X(vector_masked, RARE)                                                                           \
  X(vector_reduction, USUAL)                                                                       \
  X(vector_transfer, COMMON)                                                                       \
  X(vector_access, USUAL)                                                                          \
  X(memref_access, USUAL)                                                                          \
  X(memref_other, RARE)                                                                            \
  X(memref_storage, USUAL)                                                                         \
  X(memref_slice, COMMON)                                                                          \
  X(memref_reshape, USUAL)                                                                         \
  X(memref_view, COMMON)                                                                           \
  X(memref_alias, USUAL)                                                                           \
  X(bufferization, RARE)

#define DECLARE_FAMILY(name, weight) extern const Recipe name##_recipes[];
FOR_EACH_FAMILY(DECLARE_FAMILY)

#define LIST_FAMILY(name, weight) {name##_recipes, FAMILY_##weight},
static const Family FAMILIES[] = {FOR_EACH_FAMILY(LIST_FAMILY)};
