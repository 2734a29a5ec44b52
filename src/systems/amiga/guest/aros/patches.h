/* Where AROS differs from Kickstart in ways that programs of the time trip over. */
#ifndef PATCHES_H
#define PATCHES_H

#include "intuition.h"
#include "runtime.h"

void patch_trackdisk(void);
void patch_display(void);

#endif
