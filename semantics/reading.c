#include "semantics/reading.h"

const char *reading_name(Reading reading) {
  static const char *const names[] = {
#define X(identifier, name) name,
      READINGS(X)
#undef X
  };
  return names[reading];
}

json_t *readings_to_json(Readings readings) {
  json_t *names = json_array();
  for (Reading reading = 0; reading < READING_COUNT; reading++)
    if (readings & readings_of(reading))
      json_array_append_new(names, json_string(reading_name(reading)));
  return names;
}
