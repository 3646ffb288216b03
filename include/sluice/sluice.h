/* Sluice: control-flow analysis, optimisation and structuring. This includes every other header. */
#ifndef SLUICE_SLUICE_H
#define SLUICE_SLUICE_H

#include <sluice/bril.h>
#include <sluice/compile.h>
#include <sluice/context.h>
#include <sluice/edit.h>
#include <sluice/extend.h>
#include <sluice/graph.h>
#include <sluice/ir.h>
#include <sluice/lint.h>
#include <sluice/module.h>
#include <sluice/pass.h>
#include <sluice/report.h>
#include <sluice/run.h>
#include <sluice/shell.h>
#include <sluice/structure.h>
#include <sluice/testing.h>
#include <sluice/typed.h>
#include <sluice/view.h>

#endif
