// A term as bytes, to carry it to another process of the same program.
#pragma once

#include "semantics/terms/term.h"

// The term has no binders.
void term_pack(GByteArray *bytes, Term term);
Term term_unpack(Terms *terms, const GByteArray *bytes);
