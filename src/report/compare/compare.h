// `analyze --compare`: someone's own answer against ours.
#ifndef REPORT_COMPARE_COMPARE_H
#define REPORT_COMPARE_COMPARE_H

#include "report/report.h"

// Writes that they agree, or else the first difference and its reason. Returns whether they do.
// Without `text`, it reads the file `name`.
bool compare_answer(Out *out, const Module *module, sl_report kind,
                    const sl_report_options *options, const char *name, const Str *text);

#endif
