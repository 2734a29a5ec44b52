/* The pictures of cells. */
#ifndef TILES_H
#define TILES_H

#include "desktop.h"

enum Tile {
    /* TILE_EMPTY + n is a seen cell with n mines near it. */
    TILE_EMPTY,
    TILE_UNSEEN = TILE_EMPTY + 9,
    TILE_START,
    TILE_END,
    TILE_REACHED,
    TILE_MARKED_MINE,
    TILE_MARKED_OK,
    TILE_MINE,
    TILE_EXPLOSION,
    TILE_WRONG_MINE,
    TILE_WRONG_OK,
    TILE_POINTED_AT,
    TILE_SOLID,
    TILES
};

enum { MAX_CELL_HEIGHT = 40 };

/* The width is 16 or 24. */
struct CellSize {
    int width, height;
};

/* For each colour, the pixels that have it: a row is a long, from its top bit down. */
struct Painting {
    struct CellSize size;
    uint32_t rows[COLOURS][MAX_CELL_HEIGHT];
};

const struct Painting *painting_of(enum Tile tile, struct CellSize size);

#endif
