/* What Bril's reference tools do, on a program's syntax alone: no module is made, no type is
 * inferred and no import is followed. To optimise or run Bril, start from sl_module_read. */
#ifndef SLUICE_BRIL_H
#define SLUICE_BRIL_H

#include <sluice/module.h>

/** A program in either notation, which its first token tells. A zeroed value is standard input. */
typedef struct sl_bril_input {
  const char *path; /**< The file to read; or, if `text` is given, only a name for messages. */
  const char *text;
  size_t size; /**< Of `text`. */
} sl_bril_input;

/**
 * Writes the program as SL_FORMAT_JSON or SL_FORMAT_BRIL, laid out as bril2json and bril2txt do.
 * It need not be well formed: unknown operations and types pass through. With `add_positions`,
 * JSON made from text says where each function, label and instruction stood.
 * If the program cannot be parsed, the sink may have been given a part of it.
 */
SL_API sl_status sl_bril_translate(sl_context *context, sl_bril_input input, sl_format format,
                                   bool add_positions, sl_sink sink);

/**
 * Checks the program by the rules of brilck. The result is SL_ERROR_INVALID if that tool would
 * complain, and the diagnostics are then its messages, in its order. For JSON their lines and
 * columns are the positions that it states, or 0.
 */
SL_API sl_status sl_bril_check(sl_context *context, sl_bril_input input);

#endif
