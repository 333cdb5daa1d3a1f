// The ops that have a recipe, indexed by name, by dialect and by the types that they accept.
#pragma once

#include "corpus/builder/recipe.h"
#include "corpus/choices.h"

typedef struct Menu Menu;

Menu *menu_new(void);
void menu_free(Menu *menu);

// The ops of this name or dialect, as an array of `const Op *`: all if it is null, null if unknown.
const GPtrArray *menu_named(const Menu *menu, const char *name);

const Op *menu_op(const Menu *menu, const char *name); // which must be known

// The ops whose body can hold the root.
const GPtrArray *menu_enclosing(const Menu *menu);

bool op_accepts(const Op *op, const Type *type, bool forward);

// An op for a type, likelier a relative of its neighbour. Null if the draw finds none.
const Op *menu_draw(const Menu *menu, Choices *choices, const Type *type, bool forward,
                    const Op *neighbour);
