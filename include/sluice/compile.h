#ifndef SLUICE_COMPILE_H
#define SLUICE_COMPILE_H

#include <sluice/module.h>

#endif
