// Ways to make a listing simpler. None need keep it well formed: the shrinker checks that. Each
// leaves all other lines at their indices, unless it says otherwise.
#ifndef TESTING_SHRINK_EDITS_H
#define TESTING_SHRINK_EDITS_H

#include "testing/shrink/listing.h"

// Removes the instructions, the labels that nothing names any more, and the functions that lie
// wholly in the range. The `free`s of an allocation go with it.
void remove_lines(Listing *listing, LineRange range, Arena *scratch);
// Removes what did not run, and makes a jump of each branch that went one way.
void remove_unseen(Listing *listing, Arena *scratch);

// An edit of one line has variants, from 0. It returns false past the last, and may leave the
// listing as it is for others.
typedef bool Edit(Listing *listing, uint32_t line, uint32_t variant);

// removals.c

// An instruction becomes a constant, and a branch a jump.
Edit make_trivial;
// All that mentions a variable goes, or becomes a constant.
Edit remove_variable;
Edit remove_printed_value;
// Prints an instruction's result, in place of all that follows in its function but the `free`s.
Edit print_and_stop;

// substitutions.c

// An instruction goes, and another variable stands in for its result.
Edit replace_result;
// An instruction becomes a copy of such a variable.
Edit copy_instead;
// A label goes, and jumps to it go where it leads.
Edit bypass_label;
Edit simplify_constant;

// calls.c. These move lines.

Edit remove_parameter;
// Makes a parameter of a constant in main, and an argument of its value.
Edit pass_as_argument;
Edit inline_call;

// The operands, in an array of the line's own.
Spelling *operands_to_edit(Listing *listing, Line *line);

#endif
