// `analyze structure`: a function as nested blocks, loops and ifs.
#ifndef REPORT_TABLE_STRUCTURE_H
#define REPORT_TABLE_STRUCTURE_H

#include "ir/naming.h"

// Lines of pseudo-code, without a heading.
void structure_write_text(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                          Arena *scratch);
// One JSON array.
void structure_write_json(Out *out, const Function *fn, const Naming *naming, Arena *arena,
                          Arena *scratch);

#endif
