#ifndef SLUICE_VIEW_H
#define SLUICE_VIEW_H

#include <sluice/module.h>

#endif
