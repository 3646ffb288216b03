#ifndef SLUICE_REPORT_H
#define SLUICE_REPORT_H

#include <sluice/module.h>

#endif
