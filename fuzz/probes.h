// How far a pattern or folder got. Packaged MLIR has no coverage instrumentation, but a
// pattern works its way through a match by asking for producers, shapes and constants, and each
// place that asks is a point that it has reached.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PROBE_LIMIT = 64 };

// The distinct places, by numbers that are the same in every run, and how often each asked.
typedef struct {
  unsigned count;
  uint16_t places[PROBE_LIMIT], visits[PROBE_LIMIT];
  uint16_t last;   // the place that asked most recently
  uint16_t branch; // of a folder: the last place of its latest fold that succeeded
} Probes;

// Only a program that is linked from MLIR's archives sees the calls within MLIR.
bool probes_are_linked(void);

// Empties `probes`, and records there until the next call. Null stops recording.
void probes_record(Probes *probes);

// Adds to `probes` in the folders of ops with this name, whose attempts MLIR does not announce.
void probes_record_folds(Probes *probes, const char *op);
