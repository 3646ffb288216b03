#include "testing/finding.h"
#include "testing/divergence.h"

enum { MOST_PROGRAM_LINES = 200, MOST_MESSAGE_LINES = 24, MOST_COLUMNS = 200, NOTE_COLUMN = 36 };

typedef struct {
  Out *out;
  Arena *scratch;
  bool colour;
} Page;

void finding_write_summary(Out *out, const Trial *trial) {
  static const char *const behaviours[] = {[RUN_FAULTS] = "the result faults",
                                           [RUN_TOO_LONG] = "the result does not end",
                                           [RUN_ENDS] = "the result prints something else"};
  switch (trial->verdict) {
  case TRIAL_CRASHES:
  case TRIAL_HANGS:
    out_cstr(out, "the pass ");
    command_write_ending(out, trial->pass.ending);
    if (trial->pass.ending == SL_COMMAND_TIMED_OUT)
      out_printf(out, " within %.0f s", trial->seconds_allowed);
    break;
  case TRIAL_UNREADABLE:
    out_cstr(out, trial->pass.output.length ? "what the pass wrote is not Bril"
                                            : "the pass wrote nothing");
    break;
  case TRIAL_ILL_FORMED: out_cstr(out, "the result is not well formed"); break;
  default: out_cstr(out, behaviours[trial->actual.ending]);
  }
}

static void write_heading(const Page *page, const char *text) {
  out_printf(page->out, page->colour ? "\n\033[1m%s\033[0m\n" : "\n%s\n", text);
}

// Whatever a pass wrote must not be able to send control codes to the terminal.
static void write_line(Out *out, Str line) {
  size_t length = MIN(line.length, MOST_COLUMNS);
  while (length < line.length && (line.at[length] & 0xc0) == 0x80) length++;
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)line.at[i];
    out_char(out, (byte < ' ' && byte != '\t') || byte == 0x7f ? '?' : line.at[i]);
  }
  if (length < line.length) out_cstr(out, "...");
}

static uint32_t line_count(Str text) {
  return lines_in_common(text, text) + (text.length && text.at[text.length - 1] != '\n');
}

// Indented, from line `first` on. `marked` may be null.
static void write_lines(const Page *page, Str text, uint32_t first, uint32_t most,
                        const DivergentStep *marked) {
  Out *out = page->out;
  const char *end = text.at + text.length;
  uint32_t count = line_count(text), index = first;
  if (first) out_cstr(out, "  ...\n");
  for (Str line = line_of_text(text, first); index < MIN(count, first + most); index++) {
    bool is_marked = marked && str_is_within(line, text.at + marked->offset);
    out_cstr(out, is_marked && page->colour ? "\033[1;31m  " : "  ");
    write_line(out, line);
    if (is_marked) {
      out_repeat(out, ' ', line.length < NOTE_COLUMN ? NOTE_COLUMN - line.length : 0);
      out_cstr(out, " # <- ");
      write_line(out, marked->value);
    }
    out_cstr(out, is_marked && page->colour ? "\033[0m\n" : "\n");
    line = line_of_text(str_between(line.at, end), 1);
  }
  if (index < count) out_printf(out, "  ... and %u more lines\n", count - index);
}

static void write_last_lines(const Page *page, const char *heading, Str text) {
  uint32_t count = line_count(text);
  if (!count) return;
  write_heading(page, heading);
  write_lines(page, text, count - MIN(count, MOST_MESSAGE_LINES), MOST_MESSAGE_LINES, NULL);
}

static void write_step(const Page *page, const char *side, Str text, const DivergentStep *step) {
  Str line = line_of_text(str_between(text.at + step->offset, text.at + text.length), 0);
  out_printf(page->out, "  %s ", side);
  write_line(page->out, line);
  out_cstr(page->out, str_starts_with(line, STR("print")) ? "  prints " : "  gives ");
  write_line(page->out, step->value);
  if (step->visit > 1) out_printf(page->out, ", on run %u of that instruction", step->visit);
  out_char(page->out, '\n');
}

static void write_outputs(const Page *page, Str expected, Str actual) {
  enum { LINES_BEFORE = 2, LINES_SHOWN = 6 };
  uint32_t good = lines_in_common(expected, actual), first = good - MIN(good, LINES_BEFORE);
  write_heading(page, expected.length ? "It should print" : "It should print nothing");
  write_lines(page, expected, first, LINES_SHOWN, NULL);
  write_heading(page, actual.length ? "but prints" : "but prints nothing");
  write_lines(page, actual, first, LINES_SHOWN, NULL);
}

// The result is shown as text and run again as that, so that messages name the lines shown.
static void write_result(const Page *page, const Trial *trial, Str result) {
  RunRequest after = request_for_result(trial, page->scratch, "after", result), before = after;
  RunResult actual = sandbox_run(page->scratch, &after);
  if (actual.ending != trial->actual.ending) actual = trial->actual;
  before.text = trial->program;
  Divergence divergence = trial->verdict == TRIAL_BEHAVES_DIFFERENTLY
                              ? find_divergence(page->scratch, before, after)
                              : (Divergence){0};
  write_heading(page, "Before the pass");
  write_lines(page, before.text, 0, MOST_PROGRAM_LINES,
              divergence.is_found ? &divergence.before : NULL);
  write_heading(page, "After the pass");
  write_lines(page, result, 0, MOST_PROGRAM_LINES, divergence.is_found ? &divergence.after : NULL);
  if (divergence.is_found) {
    write_heading(page, "The first instruction whose value differs");
    write_step(page, "before:", before.text, &divergence.before);
    write_step(page, "after: ", result, &divergence.after);
  }
  if (actual.messages.length) {
    write_heading(page, trial->verdict == TRIAL_ILL_FORMED ? "What is wrong" : "How it ends");
    write_lines(page, actual.messages, 0, MOST_MESSAGE_LINES, NULL);
  }
  if (trial->verdict == TRIAL_BEHAVES_DIFFERENTLY &&
      !str_equal(trial->expected.output, actual.output))
    write_outputs(page, trial->expected.output, actual.output);
}

void finding_write_details(Out *out, Arena *scratch, const Trial *trial, bool colour) {
  Page page = {out, scratch, colour};
  Str result = trial->verdict >= TRIAL_ILL_FORMED
                   ? sandbox_translate(scratch, trial->pass.output, SL_FORMAT_BRIL)
                   : (Str){0};
  if (result.at) {
    write_result(&page, trial, result);
  } else {
    write_heading(&page, "On this program");
    write_lines(&page, trial->program, 0, MOST_PROGRAM_LINES, NULL);
    if (trial->verdict >= TRIAL_UNREADABLE && trial->pass.output.length) {
      write_heading(&page, "The pass wrote");
      write_lines(&page, trial->pass.output, 0, MOST_MESSAGE_LINES / 2, NULL);
      write_heading(&page, "What is wrong (a pass's own messages belong on standard error)");
      write_lines(&page, trial->actual.messages, 0, MOST_MESSAGE_LINES, NULL);
    }
  }
  write_last_lines(&page, "The pass's standard error", trial->pass.errors);
}
