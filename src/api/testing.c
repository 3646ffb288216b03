#include "analysis/ssa_form.h"
#include "api/ready.h"
#include "testing/campaign.h"
#include "testing/sandbox.h"
#include "testing/shrink.h"

sl_status sl_test_pass(sl_context *context, const sl_test_options *options, sl_sink report,
                       bool *kept) {
  if (!context || !options || !options->command || !report.write || !kept ||
      !are_strings(options->paths, options->path_count) || !(options->seconds >= 0))
    return SL_ERROR_ARGUMENT;
  *kept = false;
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    Out out = out_to_sink(&trap.scratch, report);
    *kept = test_pass(&trap.scratch, options, &out);
  }
  return trap_clear(&trap);
}

typedef struct {
  Arena *scratch;
  const sl_reduce_options *options;
  sl_format format;
} Reducing;

static Str in_format(const Reducing *job, Str program) {
  if (job->format == SL_FORMAT_BRIL) return program;
  return sandbox_translate(job->scratch, program, job->format);
}

static bool is_interesting(void *user, Str program) {
  const Reducing *job = user;
  ArenaMark mark = arena_mark(job->scratch);
  Str text = in_format(job, program);
  sl_interest interest = job->options->judge(job->options->user, text.at, text.length);
  arena_release(job->scratch, mark);
  if (interest == SL_GIVE_UP) trap_raise(job->scratch->context, SL_ERROR_IO);
  return interest == SL_INTERESTING;
}

static sl_reduction reduce(Module *module, Reducing *job, sl_sink sink) {
  if (module->format == SL_FORMAT_LLVM || job->format == SL_FORMAT_LLVM)
    fail_at(module->context, SL_ERROR_UNSUPPORTED, module_locate(module, NONE),
            "only Bril can be reduced; for LLVM IR there is llvm-reduce");
  Str program = module_to_testable_text(job->scratch, module);
  if (!is_interesting(job, program))
    fail_at(module->context, SL_ERROR_ARGUMENT, module_locate(module, NONE),
            "the test does not find this program interesting, so there is nothing to reduce");
  Shrunk shrunk =
      shrink_bril(job->scratch, program,
                  &(ShrinkOptions){is_interesting, job, .most_runs = job->options->most_runs});
  Out out = out_to_sink(job->scratch, sink);
  out_str(&out, in_format(job, shrunk.text));
  out_flush(&out);
  return (sl_reduction){shrunk.instructions_before, shrunk.instructions_after, shrunk.runs + 1,
                        shrunk.ran_out};
}

sl_status sl_reduce(sl_module *module, const sl_reduce_options *options, sl_sink sink,
                    sl_reduction *reduction) {
  if (!options || !options->judge || !sink.write || (unsigned)options->format > SL_FORMAT_LLVM)
    return SL_ERROR_ARGUMENT;
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    Reducing job = {&trap.scratch, options,
                    options->format ? options->format : sl_module_format(module)};
    sl_reduction result = reduce(module, &job, sink);
    if (reduction) *reduction = result;
  }
  return trap_clear(&trap);
}

sl_status sl_module_check_ssa(sl_module *module) {
  sl_status status = module_ready(module);
  if (status != SL_OK) return status;
  Arena spare = arena_make(module->context);
  Trap trap;
  if (TRAP_SET(module->context, &trap)) {
    if (!module_check_ssa_form(module, &trap.scratch, &spare))
      trap_raise(module->context, SL_ERROR_INVALID);
  }
  arena_free(&spare);
  return trap_clear(&trap);
}
