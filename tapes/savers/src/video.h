/* A screen of 320 by 256 at 50 frames a second, as in RISC OS's modes 9 and 13, with two banks. */

#pragma once

#include "types.h"

enum { WIDTH = 320, HEIGHT = 256, SCREEN_BYTES = WIDTH * HEIGHT };

/* As the bytes in a row. */
typedef enum { COLOURS_16 = WIDTH / 2, COLOURS_256 = WIDTH } Depth;

/* This entry of the palette can have another colour every four lines. */
enum { SKY = 1, SKY_BANDS = HEIGHT / 4 };

extern volatile int frames;
/* The bank to draw on. */
extern u8 *screen;
/* What the banks start with. It is also the place to rub out from. */
extern u8 backdrop[SCREEN_BYTES];

void start_video(void);
void serve_flyback(void);
void serve_raster(void);
void wait_for_frame(void);

/* The screen must be black. Entry 0 of the palette always is. */
void set_depth(Depth depth);
void set_colour(int entry, Colour colour);
void set_sky(int band, Colour colour);
/* Makes `screen` the bank that is not on show. */
void draw_on_hidden_bank(void);
/* Shows `screen` from the next frame on. */
void show_screen(void);
void open_blinds(void);
void close_blinds(void);

/* Shows some words up the left edge for a while, in the hardware cursor. */
void show_label(const char *words);
