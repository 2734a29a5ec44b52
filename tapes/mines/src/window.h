/* The game's window: a message area above the field. Its size is the field's size. */
#ifndef WINDOW_H
#define WINDOW_H

#include "board.h"

enum { GAME_EVENTS = MOUSEBUTTONS | MENUPICK | CLOSEWINDOW | NEWSIZE };

extern struct Board game_board;

/* The field is cut down if the screen cannot hold it. */
bool open_game_window(void);
void close_game_window(void);

/* Makes the field as large as the window now is. Returns false if memory has run out. */
bool follow_window_size(void);
/* The window can be resized only between games. */
void limit_window_size(void);

void show_field(void);
void show_message(const char *text);

/* The largest cell size at which this many cells fit on the screen. */
struct CellSize cell_size_for(int columns, int rows);

#endif
