/* Reading and writing whole programs. */
#ifndef SLUICE_MODULE_H
#define SLUICE_MODULE_H

#include <sluice/context.h>

/** A program in Bril or LLVM IR. */
typedef struct sl_module sl_module;

typedef enum sl_format {
  SL_FORMAT_AUTO, /**< Reading: by the file's extension, else its first token. Writing: as read. */
  SL_FORMAT_BRIL,
  SL_FORMAT_JSON,
  SL_FORMAT_LLVM,
  SL_FORMAT_COMPILED /**< Only for `streamed_to`: whatever sl_compile writes. */
} sl_format;

typedef enum sl_checking {
  SL_CHECK_ALL,    /**< Refuse a program that is not well formed, reporting every error. */
  SL_CHECK_LABELS, /**< Enough to analyse: it must parse, and its labels must resolve. */
  SL_CHECK_AT_RUN  /**< Enough to interpret: a bad instruction is a fault only if it runs. */
} sl_checking;

/** A zeroed value gives the defaults. */
typedef struct sl_read_options {
  sl_format format;
  sl_checking checking;
  /** If set, the bodies of the functions that it does not choose may be skipped; with `streaming`,
   * only if they can still be written. It chooses as in sl_report_options. */
  const char *function;
  /** Folders to search for Bril imports, after that of the importing file. */
  const char *const *import_paths;
  size_t import_path_count;
  /**
   * Promises that the module will only be optimised once and then written, which is faster and
   * takes less memory. sl_optimize may then be the one to read, check and free each function's
   * body, so other calls may refuse the module, or see functions without bodies.
   */
  bool streaming;
  /**
   * With `streaming`: the format that will be written. With SL_FORMAT_COMPILED the next call must
   * be sl_compile, which uses the module up, or sl_optimize, which leaves an ordinary module.
   */
  sl_format streamed_to;
  /**
   * Optional: called for input that is LLVM bitcode, to write it to `text` as llvm-dis does. It
   * returns null, or else a message that says why it could not. Without it, bitcode is refused.
   */
  const char *(*disassemble)(void *user, const char *bitcode, size_t size, sl_sink text);
  void *user;
} sl_read_options;

/** Reads a program from a copy of `text`. `name` is for messages. `options` may be null. */
SL_API sl_status sl_module_read(sl_context *context, const char *name, const char *text,
                                size_t size, const sl_read_options *options, sl_module **module);

/**
 * Reads a program from a file, or from standard input if `path` is null. The module keeps a
 * copy of the text. A file that changes while it is being read gives SL_ERROR_IO.
 */
SL_API sl_status sl_module_read_file(sl_context *context, const char *path,
                                     const sl_read_options *options, sl_module **module);

/** Writes the program. Bril can go to either of its formats, and LLVM IR to its own. */
SL_API sl_status sl_module_write(sl_module *module, sl_format format, sl_sink sink);

/** The format that the extension of `path` names, in any case; else SL_FORMAT_AUTO. */
SL_API sl_format sl_format_of_path(const char *path);

/** The format that the module was read from. */
SL_API sl_format sl_module_format(const sl_module *module);

/** The path of each file that was read for a Bril module's imports, from 0; null past the last. */
SL_API const char *sl_module_import_path(const sl_module *module, size_t index);

/** Frees a module, or does nothing for null. */
SL_API void sl_module_free(sl_module *module);

#endif
