/* The rules of the game. Nothing here knows of the Amiga. */
#ifndef FIELD_H
#define FIELD_H

#include "runtime.h"

enum { MIN_CELLS = 4, MAX_COLUMNS = 30, MAX_ROWS = 20 };

enum Stage { IDLE, PLAYING, WON, LOST };

/* A cell's bits. */
enum { MINE = 1, SEEN = 2, MARKED_MINE = 4, MARKED_OK = 8, MARKED = MARKED_MINE | MARKED_OK };

enum Step { STEPPED, ALREADY_SEEN, TOO_FAR, GUARDED, REACHED_END, BLOWN_UP };

/* Start is the top left cell and End the bottom right. */
struct Field {
    uint8_t columns, rows, stage;
    uint16_t mines;
    /* One cell wider than the field on every side, so that each cell has eight neighbours. */
    uint8_t cells[MAX_ROWS + 2][32];
};

#define CELL(field, x, y) ((field)->cells[(y) + 1][(x) + 1])
#define FOR_EACH_CELL(field, x, y) \
    for (int y = 0; y < (field)->rows; y++) \
        for (int x = 0; x < (field)->columns; x++)

/* Four fifths of the cells. */
int max_mines(const struct Field *field);

/* Ends any game. The share of the cells that are mines stays the same. */
void resize_field(struct Field *field, int columns, int rows);
void clear_field(struct Field *field);
void lay_mines(struct Field *field, uint32_t seed);

enum Step step_on(struct Field *field, int x, int y);
/* Reveals the cells round each seen cell that has no mine near it, and so on. */
void advance(struct Field *field);
/* Moves on to the next marker, where the cell can have one. */
bool mark(struct Field *field, int x, int y);

bool is_end(const struct Field *field, int x, int y);
int mines_near(const struct Field *field, int x, int y);
bool is_wrong_guess(uint8_t cell);
int count_wrong_guesses(const struct Field *field);
int count_marked_mines(const struct Field *field);

#endif
