#include "report/viewer/run.h"

#include "interp/interp.h"
#include "support/context.h"

typedef struct {
  const Module *module;
  Profile profile;
} Profiler;

// Byte by byte, since the pieces are cut by the clock.
static bool hash_output(void *user, const char *bytes, size_t size) {
  uint64_t *hash = user;
  for (size_t i = 0; i < size; i++) *hash = hash_mix(*hash, (unsigned char)bytes[i]);
  return true;
}

static void count_block(void *user, size_t function, uint32_t block, uint64_t entries) {
  Profiler *profiler = user;
  profiler->profile.has_started = true;
  profiler->profile.counts[profiler->module->functions.at[function]->symbol][block] = entries;
}

static Profile run_counting(Arena *arena, const Module *module, sl_run_options options) {
  Profiler profiler = {module,
                       .profile.counts = NEW_ZEROED(arena, uint64_t *, module->symbols.count)};
  Profile *profile = &profiler.profile;
  FOR_EACH(Function *, fn, module->functions)
    profile->counts[(*fn)->symbol] = NEW_ZEROED(arena, uint64_t, (*fn)->blocks.count);
  options.output = (sl_sink){hash_output, &profile->output_hash};
  options.report_block = count_block;
  options.user = &profiler;
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    profile->executed = interpret(module, &options, &trap.scratch);
  profile->status = trap_clear(&trap);
  if (profile->status == SL_ERROR_MEMORY) trap_raise(module->context, SL_ERROR_MEMORY);
  return *profile;
}

Profile profile_quietly(Arena *arena, const Module *module, sl_run_options options) {
  uint32_t earlier = module->context->diagnostics.count;
  Profile profile = run_counting(arena, module, options);
  module->context->diagnostics.count = earlier;
  return profile;
}

Profile profile_program(Arena *arena, const Module *module, sl_run_options options,
                        const Profile *input) {
  sl_context *context = module->context;
  uint32_t earlier = context->diagnostics.count;
  Profile profile = run_counting(arena, module, options);
  if (profile.status == SL_OK) return profile;
  if (!profile.has_started && !input)
    trap_raise(context, profile.status == SL_ERROR_FAULT ? SL_ERROR_ARGUMENT : profile.status);
  sl_diagnostic *error = &context->diagnostics.at[earlier].shown;
  error->severity = SL_WARNING;
  profile.fault = error->message;
  if (input && input->fault) context->diagnostics.count = earlier;
  return profile;
}

// A pass may remove a fault with dead code, so only a clean run of the input binds the result.
bool profiles_differ(const Profile *input, const Profile *result) {
  return input->status == SL_OK && result->status != SL_ERROR_LIMIT &&
         (result->status != SL_OK || input->output_hash != result->output_hash);
}
