// The source lines that instructions came from, for the pane beside the graph.
#ifndef REPORT_VIEWER_SOURCES_H
#define REPORT_VIEWER_SOURCES_H

#include "report/viewer/history.h"

typedef struct {
  Str text;       // null if it has to be read
  IdVec lines;    // that instructions name
  Str name, path; // the former without its folders
} ShownFile;

typedef struct {
  Arena *arena;
  Interner paths;
  VEC(ShownFile) files;
} ShownFiles;

// Keeps the texts of Bril's files, which a command in the pipeline would replace.
void shown_files_add_inputs(ShownFiles *files, const Module *module);
// Numbers the history's files, and notes the lines that it names.
void shown_files_add_history(ShownFiles *files, History *history);
// A JSON array. Files that only debug information names are read if `reads_files` is set.
void shown_files_write(Out *out, const ShownFiles *files, bool reads_files, Arena *scratch);

#endif
