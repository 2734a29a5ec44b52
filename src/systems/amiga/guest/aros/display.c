#include "patches.h"

enum { FREE_RASTER = -498, GET_COLOR_MAP = -570, MAKE_SCREEN = -378, REMAKE_DISPLAY = -384 };

struct ColorMap {
    uint8_t flags, type;
    uint16_t count;
    uint16_t *colours;
};

struct IntuitionLibrary {
    struct Library library;
    uint8_t view[18];
    void *active_window, *active_screen;
    struct Screen *first_screen;
};
CHECK_OFFSET(IntuitionLibrary, first_screen, 60);

/* In glue.s. */
void free_unshown_raster(void), get_filled_colour_map(void), make_screen_in_a0(void);
int32_t MakeVPort(void *view, struct ViewPort *port);
int32_t RethinkDisplay(void);
void *real_free_raster, *real_get_colour_map;

static struct Screen *first_screen(void)
{
    return ((struct IntuitionLibrary *)IntuitionBase)->first_screen;
}

/*
 * Many disks gain memory by giving an open screen one plane fewer, and freeing that plane. AROS
 * goes on drawing in it, so it must stay allocated.
 */
int32_t is_dropped_plane(const uint8_t *raster)
{
    for (struct Screen *screen = first_screen(); screen; screen = screen->next) {
        const struct BitMap *bitmap = screen->rast_port.bitmap;
        if (bitmap->depth < COUNT(bitmap->planes) && bitmap->planes[bitmap->depth] == raster)
            return true;
    }
    return false;
}

/* Kickstart gives a new colour map 16 colours and then 16 greys. In AROS's they are all black. */
void fill_colour_map(struct ColorMap *map)
{
    static const uint16_t colours[] = {0x000, 0xF00, 0x0F0, 0xFF0, 0x00F, 0xF0F, 0x0FF, 0xFFF,
                                       0x620, 0xE50, 0x9F1, 0xEB0, 0x55F, 0x92F, 0x0F8, 0xCCC};

    for (int pen = 0; map && pen < min(map->count, 2 * COUNT(colours)); pen++)
        map->colours[pen] = pen < COUNT(colours) ? colours[pen] : (pen - COUNT(colours)) * 0x111;
}

/*
 * AROS's RemakeDisplay() locks Intuition and then waits for the input task, which needs that lock.
 * Its MakeScreen() does the same when the screen's interlace has changed.
 */
int32_t make_screen(struct Screen *screen)
{
    return !screen ||
           MakeVPort(((struct IntuitionLibrary *)IntuitionBase)->view, &screen->view_port);
}

static int32_t remake_display(void)
{
    for (struct Screen *screen = first_screen(); screen; screen = screen->next)
        make_screen(screen);
    return RethinkDisplay();
}

void patch_display(void)
{
    GfxBase = OpenLibrary("graphics.library", 0);
    IntuitionBase = OpenLibrary("intuition.library", 0);
    if (GfxBase && IntuitionBase) {
        Forbid();
        real_free_raster = SetFunction(GfxBase, FREE_RASTER, free_unshown_raster);
        real_get_colour_map = SetFunction(GfxBase, GET_COLOR_MAP, get_filled_colour_map);
        SetFunction(IntuitionBase, MAKE_SCREEN, make_screen_in_a0);
        SetFunction(IntuitionBase, REMAKE_DISPLAY, (void (*)(void))remake_display);
        Permit();
    }
}
