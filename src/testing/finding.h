// Tells the user of a failed trial.
#ifndef TESTING_FINDING_H
#define TESTING_FINDING_H

#include "testing/trial.h"

// A few words, such as "the result prints something else".
void finding_write_summary(Out *out, const Trial *trial);
// The program, what the pass made of it, and where the two part.
void finding_write_details(Out *out, Arena *scratch, const Trial *trial, bool colour);

#endif
