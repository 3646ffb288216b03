/* Warnings about code that is well formed, but probably not what its author meant. */
#ifndef SLUICE_LINT_H
#define SLUICE_LINT_H

#include <sluice/module.h>

typedef enum sl_finding_kind {
  SL_UNSET_VARIABLE,     /**< A use that some path reaches without an assignment. */
  SL_UNUSED_ASSIGNMENT,  /**< An assignment that no path reads. */
  SL_UNREACHABLE_CODE,   /**< The first statement of a region that cannot run. */
  SL_CONSTANT_CONDITION, /**< A branch that always goes one way. */
  SL_DIVISION_BY_ZERO,   /**< A divisor that is always zero. */
  SL_NEVER_EXITS,        /**< A loop with no way out and no effect. */
  SL_UNUSED_FUNCTION     /**< A function that nothing reaches. */
} sl_finding_kind;

/** Such as "unset-variable"; null past the last kind. */
SL_API const char *sl_finding_kind_name(sl_finding_kind kind);

/** A zeroed value looks for every kind in every function, and gives diagnostics. */
typedef struct sl_lint_options {
  const char *function; /**< Only these functions, if set: as in sl_report_options. */
  unsigned ignored;     /**< Bit `1 << kind` is set for each kind that is not wanted. */
  /** If it has a `write`, the findings go there as JSON, and not to the context's diagnostics. */
  sl_sink json;
} sl_lint_options;

/**
 * Looks through one or more modules of one context, which together are the program. They need only
 * have been read with SL_CHECK_LABELS, and are left as they are. Each finding is an SL_WARNING,
 * perhaps with an SL_NOTE after it. `options` and `finding_count` may be null.
 */
SL_API sl_status sl_lint(sl_module *const *modules, size_t count, const sl_lint_options *options,
                         size_t *finding_count);

#endif
