// Scalars as text, and back.
#pragma once

#include "semantics/value.h"

void text_append_integer(GString *text, Bits bits, unsigned width, bool is_signed);

// The shortest text that reads back as the same value: signed decimal, or a float.
void text_append_scalar(GString *text, Element type, Bits bits);

// Reads `true`, `false`, a decimal or `0x` integer, or a float. Returns where it stopped, or null
// if there is no number of that type.
const char *text_read_scalar(const char *text, Element type, Bits *bits);
