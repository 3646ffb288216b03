// Colour, progress and messages on standard error.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <sluice/context.h>

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

void terminal_choose_colour(ColourChoice choice);
// By default: the descriptor is a terminal that is not dumb, and NO_COLOR is unset or empty.
bool terminal_has_colour(int descriptor);

// Names the work now starting, with a string literal such as "optimising". Once the work has gone
// on for a second, a terminal shows the name and the time so far.
void progress_show(const char *stage);
// The same, with how many things are done, out of `total` unless that is 0.
void progress_count(const char *stage, uint64_t done, uint64_t total);
// Takes that line away until the next progress_show. Call it before printing to the terminal.
void progress_hide(void);

// Writes to standard error.
sl_sink terminal_sink(void);
// Prints "sluice: error: ..." and a newline.
void terminal_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
