// One compilation: clang's front end, the optimiser, and a back end.
#include "cc.h"
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAVE_UP = -100, NOTE_SIZE = 512 }; // an outcome besides those of process_run

// A job of `clang -cc1` ends in `-x LANGUAGE INPUT`.
static size_t language_index(Words job) {
  size_t index = job.count - 1;
  while (strcmp(job.at[index - 1], "-x") != 0) index--;
  return index;
}

static const char *source_name(Words job) {
  const char *name = words_value(job, "-main-file-name");
  return name ? name : "-";
}

void job_note(Words job, const char *format, ...) {
  static char last[NOTE_SIZE];
  char note[NOTE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(note, sizeof note, format, arguments);
  va_end(arguments);
  if (strcmp(note, last) != 0) fprintf(stderr, "sluice: note: %s: %s\n", source_name(job), note);
  memcpy(last, note, strlen(note) + 1);
}

void job_note_route(Words job, Route route) {
  if (!route.cause) return;
  job_note(job, "%.*s needs %s, so clang %s", (int)strcspn(route.cause, "="), route.cause,
           route.need,
           route.kind == ROUTE_CLANG ? "compiles it alone" : "takes over after the optimiser");
}

static int run(Words command, const Captured *input, Captured *errors) {
  return process_run(&(Process){.argv = command.at,
                                .input = input ? input->bytes : NULL,
                                .input_size = input ? input->size : 0,
                                .errors = errors});
}

int job_run_as_planned(Words job, const Captured *input) { return run(job, input, NULL); }

static void print(const Captured *messages) {
  if (messages->size) fwrite(messages->bytes, 1, messages->size, stderr);
}

// The library's first error, for a note. A place in IR that nobody sees would be of no use.
static void take_error(Cli *cli, sl_status status, char reason[NOTE_SIZE]) {
  const char *message = sl_status_text(status);
  for (size_t i = sl_diagnostic_count(cli->context); i--;)
    if (sl_diagnostic_at(cli->context, i)->severity == SL_ERROR)
      message = sl_diagnostic_at(cli->context, i)->message;
  snprintf(reason, NOTE_SIZE, "%s", message);
  sl_diagnostics_clear(cli->context);
}

static sl_status read_ir(Cli *cli, const char *path, Route route, const char **objection) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  struct stat facts = {0};
  if (file < 0) return SL_ERROR_IO;
  unlink(path);
  fstat(file, &facts);
  size_t size = (size_t)facts.st_size;
  char *text = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
  close(file);
  if (text == MAP_FAILED) return SL_ERROR_IO;
  sl_read_options options = {.format = SL_FORMAT_LLVM,
                             .streaming = route.level,
                             .streamed_to =
                                 route.kind == ROUTE_WASM ? SL_FORMAT_COMPILED : SL_FORMAT_LLVM};
  sl_module_free(cli->module);
  cli->module = NULL;
  sl_status status = (*objection = route_objection(route, text, size))
                         ? SL_ERROR_UNSUPPORTED
                         : sl_module_read(cli->context, path, text, size, &options, &cli->module);
  munmap(text, size);
  return status;
}

// The job itself, on optimised IR and with LLVM's optimiser off.
static int run_clang_back_end(Cli *cli, Words job, Captured *messages) {
  Captured ir = {0};
  FILE *stream = open_memstream(&ir.bytes, &ir.size);
  if (!stream) return GAVE_UP;
  sl_status status =
      sl_module_write(cli->module, SL_FORMAT_LLVM, (sl_sink){output_write_to_stream, stream});
  if (fclose(stream) != 0) status = SL_ERROR_MEMORY;
  Words command = {0};
  words_add(&command, job.at, job.count);
  command.at[language_index(job)] = "ir";
  command.at[language_index(job) + 1] = "-";
  words_remove(&command, "-discard-value-names", 0);
  words_remove(&command, "-serialize-diagnostic-file", 1);
  WORDS_ADD(&command, "-disable-llvm-passes");
  int outcome = status == SL_OK ? run(command, &ir, messages) : GAVE_UP;
  free(command.at);
  free(ir.bytes);
  return outcome;
}

// As in clang, a link's target is spared: it may be a cached object that other builds share.
static sl_status write_wasm(Cli *cli, Words job) {
  const char *path = words_value(job, "-o");
  cli->output = (Output){.path = strcmp(path, "-") == 0 ? NULL : path,
                         .replaces_link = !words_have(job, "-fno-temp-file")};
  sl_status status =
      sl_compile(cli->module, &(sl_compile_options){.target = SL_TARGET_WASM}, cli_output(cli));
  if (status == SL_OK && !output_commit(&cli->output)) status = SL_ERROR_IO;
  output_abandon(&cli->output);
  return status;
}

// Returns GAVE_UP, with `reason` set, or else 0.
static int translate(Cli *cli, Words job, Route route, const char *ir_path,
                     Captured *back_end_messages, char reason[NOTE_SIZE]) {
  const char *objection = NULL;
  sl_status status = read_ir(cli, ir_path, route, &objection);
  if (status == SL_OK && route.level)
    status = sl_optimize(cli->module, &(sl_pass_options){.level = route.level});
  if (status != SL_OK) {
    take_error(cli, status, reason);
    if (objection) snprintf(reason, NOTE_SIZE, "%s", objection);
    return GAVE_UP;
  }
  sl_diagnostics_clear(cli->context);
  if (route.kind == ROUTE_WASM) {
    if ((status = write_wasm(cli, job)) == SL_OK) return 0;
    take_error(cli, status, reason);
  }
  bool is_refused = run_clang_back_end(cli, job, back_end_messages) != 0;
  // Such a warning has no place in the source, and may be about code that LLVM would have removed.
  if (!is_refused && !strstr(back_end_messages->bytes, "warning: ")) return 0;
  snprintf(reason, NOTE_SIZE, "clang's back end %s the optimised IR",
           is_refused ? "refused" : "warned about");
  return GAVE_UP;
}

// If the program is at fault, as with bad assembly, clang's messages say all there is to say.
static int give_up(Words job, const Captured *input, const char *reason) {
  int outcome = job_run_as_planned(job, input);
  if (!outcome) job_note(job, "%s, so clang compiles it alone", reason);
  return outcome;
}

int job_finish(Cli *cli, Words job, Route route, const Captured *input, const char *ir_path,
               const Captured *messages) {
  char reason[NOTE_SIZE] = "";
  Captured back_end_messages = {0};
  int outcome = translate(cli, job, route, ir_path, &back_end_messages, reason);
  if (outcome == GAVE_UP) {
    outcome = give_up(job, input, reason);
  } else {
    print(messages);
    print(&back_end_messages);
    job_note_route(job, route);
    if (*reason) job_note(job, "%s, so clang takes over after the optimiser", reason);
  }
  free(back_end_messages.bytes);
  return outcome;
}

int job_compile(Cli *cli, Words job, Route route, const Captured *input, const char *ir_path) {
  Words front_end = {0};
  words_add(&front_end, job.at, job.count);
  // Of each kind of option, the last counts. At -O0, LLVM's passes only inline what must be.
  WORDS_ADD(&front_end, "-emit-llvm", "-o", ir_path);
  if (route.level) WORDS_ADD(&front_end, "-disable-llvm-passes");
  Captured messages;
  int outcome = run(front_end, input, &messages), error = errno;
  if (!outcome)
    outcome = job_finish(cli, job, route, input, ir_path, &messages);
  else if (outcome > 0 && outcome < PROCESS_SIGNALLED)
    outcome = give_up(job, input, "these options leave no IR"); // as with -Xclang ACTION
  else
    print(&messages);
  free(messages.bytes);
  free(front_end.at);
  errno = error;
  return outcome;
}
