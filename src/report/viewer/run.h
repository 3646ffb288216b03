// A run of the program, for the viewer.
#ifndef REPORT_VIEWER_RUN_H
#define REPORT_VIEWER_RUN_H

#include "ir/module.h"
#include <sluice/run.h>

typedef struct {
  sl_status status;
  const char *fault; // or null
  uint64_t executed; // 0 after a fault
  uint64_t output_hash;
  bool has_started;
  uint64_t **counts; // by symbol, then by block; null for what is not a function
} Profile;

// A fault of the program becomes a warning, unless the `input`, if given, had one too. That the
// input cannot even start stays an error.
Profile profile_program(Arena *arena, const Module *module, sl_run_options options,
                        const Profile *input);

// The same, but it says nothing, whatever happens.
Profile profile_quietly(Arena *arena, const Module *module, sl_run_options options);

// Whether the passes changed what the program does.
bool profiles_differ(const Profile *input, const Profile *result);

#endif
