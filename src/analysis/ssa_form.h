#ifndef ANALYSIS_SSA_FORM_H
#define ANALYSIS_SSA_FORM_H

#include "ir/module.h"

// Whether each variable has one assignment, which dominates its uses. Reports those that do not.
// Unlike FUNCTION_SSA, this is about a program as a person wrote it, with `set` and `get`.
bool module_check_ssa_form(const Module *module, Arena *arena, Arena *scratch);

#endif
