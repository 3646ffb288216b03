// What a module carries for the caller's own passes and analyses.
#ifndef API_ATTACHMENTS_H
#define API_ATTACHMENTS_H

#include "ir/module.h"
#include <sluice/extend.h>

typedef enum {
  CALLBACK_NONE,
  CALLBACK_ANALYSIS,
  CALLBACK_FUNCTION_PASS,
  CALLBACK_MODULE_PASS
} CallbackKind;

// The caller's code that is running.
typedef struct {
  CallbackKind kind;
  const Function *fn; // of a function or loop pass
} Callback;

typedef struct CachedResult {
  const sl_analysis *analysis;
  enum { RESULT_ABSENT, RESULT_UNDER_WAY, RESULT_PRESENT } state;
  uint32_t version; // of the function, or of its CFG
  void *result;
  struct CachedResult *next;
} CachedResult;

typedef struct Attachments {
  Callback callback;
  VEC(CachedResult *) results; // a list for each symbol
} Attachments;

static inline CallbackKind callback_of(const Module *module) {
  return module->attachments ? module->attachments->callback.kind : CALLBACK_NONE;
}

// `fn` is null for an edit of the module itself.
static inline bool callback_may_edit(const Module *module, const Function *fn) {
  CallbackKind kind = callback_of(module);
  return kind == CALLBACK_FUNCTION_PASS ? module->attachments->callback.fn == fn
                                        : kind != CALLBACK_ANALYSIS;
}

// Hands the cached results back to their analyses.
void attachments_release(Module *module);

#endif
