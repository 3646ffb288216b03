#include "report/viewer/sources.h"

#include "ir/debug_info.h"
#include "report/json.h"
#include "support/context.h"
#include <sluice/module.h>
#include <sys/stat.h>

static uint32_t file_in_history(History *history, Str name, Str directory) {
  uint32_t index = 0;
  while (index < history->files.count &&
         (!str_equal(history->files.at[index].name, name) ||
          !str_equal(history->files.at[index].directory, directory)))
    index++;
  if (index < history->files.count) return index;
  PlaceFile file = {arena_copy_str(&history->arena, name),
                    arena_copy_str(&history->arena, directory), 0};
  vec_push(&history->arena, &history->files, file);
  return index;
}

static bool is_own_source(const Module *module) {
  return module->format == SL_FORMAT_BRIL && !module->generation;
}

Place moment_place(Moment *moment, InstId id) {
  const Function *fn = moment->fn;
  History *history = moment->history;
  if (is_own_source(fn->module) && inst_at(fn, id)->origin != NONE) {
    Location where = inst_location(fn, id);
    return (Place){file_in_history(history, str_of(where.file), STR("")), where.line};
  }
  SourcePosition position = inst_position(fn, id);
  if (!position.line) return (Place){0};
  if (position.scope != history->last_scope) {
    SourceFile file = position_file(moment->arena, fn->module, position);
    history->last_file = file_in_history(history, file.name, file.directory);
    history->last_scope = position.scope;
  }
  return (Place){history->last_file, position.line};
}

static uint32_t file_number(ShownFiles *files, Str name, Str directory) {
  Out path = out_to_memory(files->arena);
  if (directory.length && !str_starts_with(name, STR("/")))
    out_printf(&path, "%.*s/", STR_ARGS(directory));
  out_printf(&path, "%.*s%c", STR_ARGS(name), '\0');
  uint32_t number = intern(files->arena, &files->paths, out_text(&path));
  if (number < files->files.count) return number;
  // The folders that led to a file are nobody's business when the page is passed on.
  const char *slash = strrchr(path.begin, '/');
  vec_push(files->arena, &files->files,
           (ShownFile){.name = str_of(slash ? slash + 1 : path.begin), .path = str_of(path.begin)});
  return number;
}

void shown_files_add_inputs(ShownFiles *files, const Module *module) {
  if (!is_own_source(module)) return;
  FOR_EACH(Source *const, source, module->sources) {
    uint32_t number = file_number(files, str_of((*source)->name), STR(""));
    files->files.at[number].text = arena_copy_str(files->arena, (*source)->text);
  }
}

void shown_files_add_history(ShownFiles *files, History *history) {
  FOR_EACH(PlaceFile, file, history->files)
    file->number = file_number(files, file->name, file->directory);
  for (uint32_t id = 0; history->files.count && id < history->lines.strings.count; id++) {
    Place place = history_line(history, id)->place;
    if (place.line)
      vec_push(files->arena, &files->files.at[history->files.at[place.file].number].lines,
               place.line);
  }
}

// A few lines around each that is named, so that a header of which little is used costs little.
static void write_lines(Out *out, Str text, IdVec named, Arena *scratch) {
  enum { CONTEXT = 8 };
  const char *end = text.at + text.length;
  uint32_t count = 1;
  for (const char *at = text.at; (at = memchr(at, '\n', (size_t)(end - at))); at++) count++;
  BitWord *is_shown = bitset_new(scratch, count + 1);
  FOR_EACH(const uint32_t, line, named)
    for (uint32_t near = *line - MIN(*line, CONTEXT); near <= MIN(*line + CONTEXT, count); near++)
      bitset_add(is_shown, near);
  uint32_t number = 1, next = 0;
  for (const char *at = text.at, *stop; at < end; at = stop + 1, number++) {
    stop = memchr(at, '\n', (size_t)(end - at));
    if (!stop) stop = end;
    if (!bitset_has(is_shown, number)) continue;
    if (number != next) put_number(out, number);
    next = number + 1;
    out_char(out, ',');
    json_string(out, str_between(at, stop - (stop > at && stop[-1] == '\r')));
  }
}

// A file that is missing, or is not text, leaves the pane empty and is no error.
static void write_lines_from_disk(Out *out, const ShownFile *file, Arena *scratch) {
  sl_context *context = scratch->context;
  struct stat status;
  if (stat(file->path.at, &status) != 0 || !S_ISREG(status.st_mode)) return;
  uint32_t messages = context->diagnostics.count;
  Source *source = NEW(scratch, Source);
  source_init(source, context);
  Trap trap;
  if (TRAP_SET(context, &trap)) {
    source_load_file(source, file->path.at);
    write_lines(out, source->text, file->lines, scratch);
  }
  source_free(source);
  context->diagnostics.count = messages;
  if (trap_clear(&trap) == SL_ERROR_MEMORY) trap_raise(context, SL_ERROR_MEMORY);
}

// Each is its name, and then its lines, with a line's number before it where some are left out.
void shown_files_write(Out *out, const ShownFiles *files, bool reads_files, Arena *scratch) {
  out_char(out, '[');
  FOR_EACH(const ShownFile, file, files->files) {
    out_cstr(out, file == files->files.at ? "[" : ",[");
    json_string(out, file->name);
    if (file->text.at)
      write_lines(out, file->text, file->lines, scratch);
    else if (reads_files)
      write_lines_from_disk(out, file, scratch);
    out_char(out, ']');
  }
  out_char(out, ']');
}
