#include "starter.h"

enum { OPEN_DEVICE = -444, OPEN_LIBRARY = -552, LIBRARY_LIST = 378 };
/* The ROM looks for things on its own account, and does without them. */
#define FIRST_ROM 0xE00000

/* In glue.s. Each calls the function that it replaced, and then note_opening. */
void watch_open_library(void), watch_open_device(void);
void *real_open_library, *real_open_device;
struct Library *FindName(struct List *list, const char *name);

void note_opening(int32_t has_opened, uint32_t version, const char *name, uintptr_t caller)
{
    int count = 0;

    if (!name || caller >= FIRST_ROM)
        return;
    Forbid();
    for (int n = 0; n < report.missing_count; n++) {
        report.missing[n].carried_on |= has_opened != 0;
        if (!same_text(report.missing[n].name, name))
            report.missing[count++] = report.missing[n];
    }
    /* One that is there, and new enough, has refused for a reason of its own. */
    struct Library *library = has_opened ? NULL : FindName((void *)SysBase + LIBRARY_LIST, name);
    if (!has_opened && count < MAX_MISSING && (!library || library->version < version)) {
        struct Missing *missing = &report.missing[count++];
        *missing = (struct Missing){.is_too_old = library};
        memcpy(missing->name, name, min(strlen(name), MAX_MISSING_NAME));
        report.asker = FindTask(NULL);
    }
    report.missing_count = count;
    Permit();
}

void watch_for_missing(void)
{
    Forbid();
    real_open_library = SetFunction(SysBase, OPEN_LIBRARY, watch_open_library);
    real_open_device = SetFunction(SysBase, OPEN_DEVICE, watch_open_device);
    Permit();
}
