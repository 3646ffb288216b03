// What a pass is, and what it is given to work with.
#ifndef PASS_PASS_H
#define PASS_PASS_H

#include "analysis/cache.h"
#include "analysis/loop.h"
#include "ir/cfg.h"
#include "ir/naming.h"
#include "pass/cost.h"
#include "pass/walk.h"
#include <sluice/pass.h>

typedef struct Pass Pass;
typedef struct PassRun PassRun;

// Lets a caller follow a pipeline. Both are optional. Calls for one function come in order, and
// those for different functions may come at once from different threads.
typedef struct {
  void (*remark)(void *user, const PassRun *run, InstId about, Str text,
                 const TextMentions *mentions);
  // For a module pass, called for each function with `changed` true for those it touched.
  void (*after_pass)(void *user, const PassRun *run, bool changed);
  void *user;
} PassObserver;

struct PassRun {
  const Pass *pass;
  Module *module;
  Function *fn;       // a module pass sets it only to make remarks
  Arena *scratch;     // emptied after the pass
  Analyses *analyses; // of `fn`
  Arena *spare;       // a second arena for temporary use; in a function pass, that of `analyses`
  unsigned worker;    // the thread's index, below MAX_WORKERS
  const sl_pass_options *options;
  const PassObserver *observer;
  Walk *walk;     // while functions go callees first; else null
  Arena *lasting; // then, for what must last as long as the walk
};

typedef enum {
  FORM_ANY,
  // The manager builds SSA form first, and skips a function that cannot have it. All blocks are
  // reachable only if the pass also asks for `needs_reachable`.
  FORM_SSA
} PassForm;

struct Pass {
  const char *name;
  const char *summary; // one line
  const char *textbook_name;
  const char *llvm_name; // of the passes that do the same job there, or null
  const char *description;
  const char *follows; // a pass that asking for this one pulls in before it, or null
  PassForm form;
  bool needs_reachable; // unreachable blocks are removed first
  bool needs_loops;   // skipped without any; otherwise all that can have a preheader get one first
  bool preserves_cfg; // checked by --verify-each
  bool serial;        // keeps the whole pipeline on the calling thread
  const void *user;   // for a pass that a user registered
  bool (*suits)(const Module *module); // null: any; else it is left out of other pipelines
  bool (*applies)(const Function *fn); // null: always

  // Exactly one of these is set. Each returns whether it changed anything but preheaders.
  bool (*run_on_module)(PassRun *run);
  bool (*run_on_function)(PassRun *run);
  // Called for each reducible loop, outer loops first and in dominator order. Every loop that can
  // have a preheader has one. `state` is null at first, for the pass to keep between its loops.
  // The CFG must stay as it is.
  bool (*run_on_loop)(PassRun *run, LoopId loop, void **state);
  // Makes a function pass go callees first. It is called on every function, even one that must not
  // change, once that is through all steps of the walk and before its callers can see it.
  void (*settle)(PassRun *run);
};

// For `applies`.
static inline bool has_static_types(const Function *fn) { return !(fn->flags & FUNCTION_DYNAMIC); }

// A module pass must ask before it changes a function or relies on its body, and say when it has
// changed one.
bool pass_may_change(const PassRun *run, const Function *fn);
static inline void pass_touch(Function *fn) {
  fn->flags |= FUNCTION_MODIFIED | FUNCTION_TOUCHED;
  fn->references = NULL;
}

// Says what the pass did, or why it did not. `about` gives the place and may be NONE. Besides %s
// and %u, the format has %I for an InstId, %B for a BlockId, %V for a ValueId and %F for a
// Function pointer. Remark before changing what the remark shows.
#define REMARK(run, about, ...)                                                                    \
  (UNLIKELY((run)->observer->remark) ? pass_remark(run, about, __VA_ARGS__) : (void)0)
void pass_remark(const PassRun *run, InstId about, const char *format, ...);

#endif
