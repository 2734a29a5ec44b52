#include "patches.h"

enum { FREE_MEM = -210, FIRST_FUNCTION = -30, FUNCTION_SIZE = 6 };

/* In glue.s. */
void free_if_whole(void), acknowledge_servers(void);
void *FindResident(const char *name);
struct Library *InitResident(void *module, BPTR segments);
void *real_free_mem;
/* In ffp.s, and ending with NULL. */
extern void (*const ffp_functions[])(void);

/*
 * AROS's 2015 build is a debug build, which puts guard bytes round each block of memory and stops a
 * program that frees part of one. Kickstart allows that, and PowerPacker's programs do it as they
 * unpack. Such a part is left allocated instead.
 */
static void allow_partial_frees(void)
{
    const uint32_t wall = 0xDBDBDBDB;
    uint32_t *block = AllocMem(sizeof *block, 0);

    if (block && block[-1] == wall && block[1] == wall)
        real_free_mem = SetFunction(SysBase, FREE_MEM, free_if_whole);
    if (block)
        FreeMem(block, sizeof *block);
}

/* AROS has not made the library yet. It is left open, so that it is never made afresh. */
static void replace_fast_floating_point(void)
{
    const char *name = "mathffp.library";
    void *module = FindResident(name);

    if (module && !OpenLibrary(name, 0))
        InitResident(module, 0);
    struct Library *library = OpenLibrary(name, 0);
    for (int n = 0; library && ffp_functions[n]; n++)
        SetFunction(library, FIRST_FUNCTION - n * FUNCTION_SIZE, ffp_functions[n]);
}

void patch(void)
{
    replace_fast_floating_point();
    patch_trackdisk();
    patch_display();
    acknowledge_servers();
    Forbid();
    allow_partial_frees();
    Permit();
}
