// The cases that a campaign has run lately, in memory that all its workers share. It keeps a few
// bits of each case's hash, so it may forget a case and, very seldom, mistake a new one.
#pragma once

#include <stdint.h>

typedef enum {
  SEEN_NEVER,
  SEEN_IDLE,   // it fired nothing of interest, or has not come to its end
  SEEN_FIRING, // it fired, and was not refuted
} Seen;

typedef struct Repeats Repeats;

Repeats *repeats_new(void);
void repeats_free(Repeats *repeats);

Seen repeats_find(const Repeats *repeats, uint64_t hash);
void repeats_note(Repeats *repeats, uint64_t hash, Seen seen);
