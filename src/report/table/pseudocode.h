// The text of `analyze structure`: a function as a person would write its control flow.
#ifndef REPORT_TABLE_PSEUDOCODE_H
#define REPORT_TABLE_PSEUDOCODE_H

#include "report/report.h"

void pseudocode_write(Report *report);

#endif
