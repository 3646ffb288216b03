#ifndef SLUICE_RUN_H
#define SLUICE_RUN_H

#include <sluice/module.h>

#endif
