#ifndef REPORT_VALUES_RESULT_SLOT_H
#define REPORT_VALUES_RESULT_SLOT_H

#include "ir/function.h"

// The stack slot in which a front end gathers the values of several `return` statements, or NONE.
// It is the first one, only the function's `ret` reads it, and each store to it goes on to that.
ValueId result_slot(const Function *fn);

#endif
