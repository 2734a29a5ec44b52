/* The windows that the menus open. Each function returns when its window has closed. */
#ifndef DIALOGS_H
#define DIALOGS_H

#include "window.h"

void show_about(void);
void show_help(void);
void ask_mine_count(struct Field *field);

enum { DIALOG_MARGIN_X = 16, DIALOG_MARGIN_Y = 6 };

/* Opens a window with an area the size of `room` inside its margins, and sets its position. */
struct Window *open_dialog(const char *title, struct Box *room, struct Gadget *gadgets);
/* Waits some tenths of a second. Returns false at a click, a key or the close gadget. */
bool pause(struct Window *window, uint32_t tenths);

/* For the dialog that shows tiles. */
extern struct Board dialog_board;

#endif
