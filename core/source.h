// Input files: reading them within the limits, and cutting them into chunks.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
  SOURCE_MAXIMUM_MEGABYTES = 64,
  SOURCE_MAXIMUM_NESTING = 256, // of brackets in text, and of regions in bytecode
};

// Reads a file, or standard input for `-`. A NUL follows the bytes.
GBytes *source_read(const char *path, GError **error);

// What diagnostics call the file.
const char *source_name(const char *path);

bool source_is_bytecode(const char *bytes, size_t length);

// The offset of the first bracket that is nested too deep, or -1.
gssize source_find_excess_nesting(const char *text, size_t length);

typedef struct {
  const char *bytes; // within the source
  size_t length;
  unsigned line; // of its first byte, from 1
} Chunk;

// An array of Chunk: the parts between `// -----` markers if `split`, or else the whole source.
GArray *source_chunks(GBytes *source, bool split);
