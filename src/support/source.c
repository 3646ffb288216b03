#include "support/source.h"
#include "support/context.h"
#include "support/parallel.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Offsets are 32 bits wide, and a module's sources share that range.
#define LARGEST_SOURCE ((size_t)2 << 30)
// A large file is read straight into its place, a piece to a thread.
enum { LARGE_FILE = 64 << 10, PIECE = 2 << 20 };

void source_init(Source *source, sl_context *context) {
  *source = (Source){.arena = arena_make(context), .last_column = 1};
  pthread_mutex_init(&source->lock, NULL);
}

void source_free(Source *source) {
  arena_free(&source->arena);
  pthread_mutex_destroy(&source->lock);
}

static _Noreturn void refuse(Source *source, sl_status status, const char *why) {
  fail_at(source->arena.context, status, (Location){.file = source->name}, "%s", why);
}

static _Noreturn void refuse_for_errno(Source *source) {
  if (errno == ENOMEM) trap_raise(source->arena.context, SL_ERROR_MEMORY);
  if (errno == EISDIR) refuse(source, SL_ERROR_IO, "this is a folder, not a file");
  refuse(source, SL_ERROR_IO, strerror(errno));
}

static void check_size(Source *source, size_t size) {
  if (size > LARGEST_SOURCE) refuse(source, SL_ERROR_LIMIT, "the input is larger than 2 GiB");
}

static void accept_text(Source *source, Str text) {
  if (str_starts_with(text, STR("\xff\xfe")) || str_starts_with(text, STR("\xfe\xff")))
    refuse(source, SL_ERROR_SYNTAX, "the file is UTF-16; save it as UTF-8");
  if (str_starts_with(text, STR("\xef\xbb\xbf"))) text = (Str){text.at + 3, text.length - 3};
  source->text = text;
}

Str padded_copy(Arena *arena, Str text) {
  char *copy = arena_alloc(arena, text.length + SOURCE_PADDING);
  if (text.length) memcpy(copy, text.at, text.length);
  memset(copy + text.length, 0, SOURCE_PADDING);
  return (Str){copy, text.length};
}

void source_load_text(Source *source, const char *name, Str text) {
  source->name = arena_copy_str(&source->arena, str_of(name)).at;
  check_size(source, text.length);
  accept_text(source, padded_copy(&source->arena, text));
}

typedef struct {
  Source *source;
  int file;
  char *bytes;
  size_t size;
} Reading;

static _Noreturn void refuse_as_changed(Source *source) {
  refuse(source, SL_ERROR_IO, "the file changed while it was being read");
}

static void read_piece(void *job, uint32_t piece, UNUSED Worker *worker) {
  const Reading *reading = job;
  size_t at = (size_t)piece * PIECE, end = MIN(at + PIECE, reading->size);
  while (at < end) {
    ssize_t got = pread(reading->file, reading->bytes + at, end - at, (off_t)at);
    if (got == 0) refuse_as_changed(reading->source);
    if (got < 0 && errno != EINTR) refuse_for_errno(reading->source);
    at += (size_t)MAX(got, 0);
  }
}

// A mapping would spare the copy, but the text is consulted until the last byte is written, and
// another process could change it meanwhile.
static Str read_large_file(Source *source, int file, size_t size) {
  Reading reading = {source, file, arena_alloc(&source->arena, size + SOURCE_PADDING), size};
  uint32_t pieces = (uint32_t)((size + PIECE - 1) / PIECE);
  parallel_for(source->arena.context, pieces, pieces > 1 ? size : 0, read_piece, &reading);
  memset(reading.bytes + size, 0, SOURCE_PADDING);
  return (Str){reading.bytes, size};
}

static Str read_stream(Source *source, int file) {
  size_t size = 0, capacity = 16 << 10;
  char *bytes = arena_alloc(&source->arena, capacity);
  for (;;) {
    ssize_t got = read(file, bytes + size, capacity - SOURCE_PADDING - size);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) refuse_for_errno(source);
    size += (size_t)MAX(got, 0);
    check_size(source, size);
    if (size + SOURCE_PADDING < capacity) continue;
    bytes = arena_grow(&source->arena, bytes, capacity, capacity * 2);
    capacity *= 2;
  }
  memset(bytes + size, 0, SOURCE_PADDING);
  return (Str){bytes, size};
}

static bool is_unchanged(const struct stat *before, const struct stat *after) {
  return before->st_size == after->st_size && before->st_mtim.tv_sec == after->st_mtim.tv_sec &&
         before->st_mtim.tv_nsec == after->st_mtim.tv_nsec;
}

static void load_open_file(Source *source, int file) {
  struct stat before, after;
  if (fstat(file, &before) != 0) refuse_for_errno(source);
  bool whole_file = S_ISREG(before.st_mode) && lseek(file, 0, SEEK_CUR) == 0;
  size_t size = whole_file ? (size_t)before.st_size : 0;
  check_size(source, size);
  Str text = size >= LARGE_FILE ? read_large_file(source, file, size) : read_stream(source, file);
  if (fstat(file, &after) != 0) refuse_for_errno(source);
  if (whole_file && !is_unchanged(&before, &after)) refuse_as_changed(source);
  accept_text(source, text);
}

void source_load_file(Source *source, const char *path) {
  source->name = path ? arena_copy_str(&source->arena, str_of(path)).at : "<stdin>";
  int file = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (file < 0) refuse_for_errno(source);
  sl_context *context = source->arena.context;
  if (path && context->notice_file) context->notice_file(context->file_watcher, path);
  Trap trap;
  if (TRAP_SET(context, &trap)) load_open_file(source, file);
  if (path) close(file);
  trap_propagate(&trap);
}

typedef struct {
  Source *source;
  uint32_t offset;
  Location found;
} Search;

static void index_lines(Source *source) {
  IdVec starts = {0};
  const char *text = source->text.at, *end = text + source->text.length;
  vec_push(&source->arena, &starts, 0);
  for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at)));) {
    at++;
    vec_push(&source->arena, &starts, (uint32_t)(at - text));
  }
  source->line_starts = starts;
}

static uint32_t column_at(Source *source, uint32_t line_start, uint32_t offset) {
  if (source->last_offset < line_start || offset - line_start < 256) {
    source->last_offset = line_start;
    source->last_column = 1;
  }
  const char *text = source->text.at;
  while (source->last_offset < offset)
    source->last_column += (text[source->last_offset++] & 0xc0) != 0x80;
  while (source->last_offset > offset)
    source->last_column -= (text[--source->last_offset] & 0xc0) != 0x80;
  return source->last_column;
}

static void search(void *data) {
  Search *wanted = data;
  Source *source = wanted->source;
  if (!source->line_starts.count) index_lines(source);
  const uint32_t *starts = source->line_starts.at;
  uint32_t line = 0, after = source->line_starts.count;
  while (after - line > 1) {
    uint32_t middle = line + (after - line) / 2;
    *(starts[middle] <= wanted->offset ? &line : &after) = middle;
  }
  size_t end = after < source->line_starts.count ? starts[after] - 1 : source->text.length;
  if (end > starts[line] && source->text.at[end - 1] == '\r') end--;
  wanted->found = (Location){source->name,
                             line + 1,
                             column_at(source, starts[line], wanted->offset),
                             {source->text.at + starts[line], end - starts[line]},
                             wanted->offset - starts[line]};
}

Location source_locate(Source *source, size_t offset) {
  Search wanted = {.source = source, .offset = (uint32_t)MIN(offset, source->text.length)};
  trap_locked(source->arena.context, &source->lock, search, &wanted);
  return wanted.found;
}
