/* The Workbench screen: its size, font and colours, and plain drawing in windows on it. */
#ifndef DESKTOP_H
#define DESKTOP_H

#include "intuition.h"
#include "setup.h"

struct Box {
    int left, top, width, height;
};

struct Desktop {
    struct Screen screen;
    struct TextFont *font;
    /* 2 where the screen is interlaced and its pixels are half as tall; otherwise 1. */
    int16_t stretch;
    uint8_t pens[COLOURS];
};

extern struct Desktop desktop;

bool read_desktop(void);

/* The height of a window's title bar, before there is a window to ask. */
int title_height(void);
int text_width(const char *text);

/* The plan gives the window's size; it opens in the middle of the screen. */
struct Window *open_window(struct NewWindow *plan);
struct Box inside_of(const struct Window *window);
/* Waits for the window's next event. */
struct IntuiMessage next_event(struct Window *window);

void fill(struct Window *window, struct Box box, enum Colour colour);
/* These draw just outside the box. */
void draw_raised_frame(struct Window *window, struct Box box);
void draw_sunken_frame(struct Window *window, struct Box box);
/* Centres the text in the box. Returns false if its end had to be left off. */
bool draw_text(struct Window *window, struct Box box, const char *text, enum Colour colour);

/* Puts the numbers in place of each '#'. The result lasts until the next call. */
const char *with_numbers(const char *pattern, int first, int second, int third);

#endif
