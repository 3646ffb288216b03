#ifndef SLUICE_STRUCTURE_H
#define SLUICE_STRUCTURE_H

#include <sluice/module.h>

#endif
