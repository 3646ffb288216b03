/* The context that every other call needs: memory, threads, errors and output. */
#ifndef SLUICE_CONTEXT_H
#define SLUICE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SL_API extern "C" __attribute__((visibility("default")))
#else
#define SL_API __attribute__((visibility("default")))
#endif

/** Stands for "no node", "no block", "no value" and so on wherever an id is expected. */
#define SL_NONE UINT32_MAX

/** The outcome of a call. The context's diagnostics say more about a failure. */
typedef enum sl_status {
  SL_OK = 0,
  SL_ERROR_MEMORY,      /**< An allocation failed. Nothing leaks. */
  SL_ERROR_ARGUMENT,    /**< A bad id, an unknown name, a null pointer. */
  SL_ERROR_SYNTAX,      /**< The input cannot be read. */
  SL_ERROR_INVALID,     /**< The input was read, but is not a well-formed program. */
  SL_ERROR_UNSUPPORTED, /**< The job cannot be done for this language or construct. */
  SL_ERROR_LIMIT,       /**< A documented limit or a budget was passed. */
  SL_ERROR_IO,          /**< A file could not be read, or a sink refused its bytes. */
  SL_ERROR_FAULT        /**< The program being run did something illegal. */
} sl_status;

/** A short description of `status`, in static storage. */
SL_API const char *sl_status_text(sl_status status);

/** The library's version, such as "1.2.3". */
SL_API const char *sl_version(void);

/**
 * The caller's own memory. `resize` allocates when `block` is null, frees when `new_size` is 0
 * and otherwise acts as realloc. It returns memory aligned as by malloc, or null on failure.
 * A context that has several threads calls it from all of them.
 */
typedef struct sl_allocator {
  void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
  void *user;
} sl_allocator;

/**
 * Where output goes. `write` returns false to give up, and the call in progress then ends with
 * SL_ERROR_IO. Calls come in order and never overlap, but may come from the context's threads.
 */
typedef struct sl_sink {
  bool (*write)(void *user, const char *bytes, size_t size);
  void *user;
} sl_sink;

/** One thread at a time may use a context and what was made from it. Contexts share nothing. */
typedef struct sl_context sl_context;

/** Makes a context on `allocator`, or on malloc if that is null. Returns null without memory. */
SL_API sl_context *sl_context_new(const sl_allocator *allocator);

/** Frees a context, or does nothing for null. Free what was made from it first. */
SL_API void sl_context_free(sl_context *context);

/**
 * Lets one call use up to `threads` threads; 0 means one for each core. The default is 1.
 * Results are the same bytes for every number.
 */
SL_API void sl_context_set_threads(sl_context *context, unsigned threads);

/**
 * Has `notice` told of each file that a later call opens to read, such as an import or a source
 * that debug information names. It may be called from any thread. Null ends that.
 */
SL_API void sl_context_watch_files(sl_context *context,
                                   void (*notice)(void *user, const char *path), void *user);

typedef enum sl_severity { SL_ERROR, SL_WARNING, SL_NOTE, SL_REMARK } sl_severity;

/** A message about the input. It lives until the diagnostics are cleared. */
typedef struct sl_diagnostic {
  sl_severity severity;
  const char *message;
  const char *file;    /**< Null when the message is about no file. */
  uint32_t line;       /**< From 1; 0 when the message is about no particular place. */
  uint32_t column;     /**< From 1, in characters. */
  const char *excerpt; /**< The source line, shortened if it is long; or null. */
  uint32_t caret;      /**< The offset in `excerpt` of the place meant. */
} sl_diagnostic;

/** How many messages have gathered since they were last cleared. */
SL_API size_t sl_diagnostic_count(const sl_context *context);

/** The message at `index`, or null past the end. */
SL_API const sl_diagnostic *sl_diagnostic_at(const sl_context *context, size_t index);

/** Writes every message as `file:line:col: error: ...`, with its source line and a caret. */
SL_API sl_status sl_diagnostics_write(sl_context *context, sl_sink sink, bool colour);

/** Forgets every message. */
SL_API void sl_diagnostics_clear(sl_context *context);

#endif
