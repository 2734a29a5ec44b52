/* The interrupts, and the queue of keys and clicks that they fill. */
#pragma once
#include "types.h"

typedef enum { UP, RIGHT, DOWN, LEFT } Direction;

/* The first four are directions. */
typedef enum {
    GO_UP, GO_RIGHT, GO_DOWN, GO_LEFT,
    UNDO, RESTART, PREVIOUS, NEXT, LEVELS, SOUND, CONFIRM, CLICK, NOTHING
} Command;

typedef struct {
    Command command;
    Point at;
} Event;

extern volatile Point pointer;

void start_input(void);
void wait_for_frame(void);
int waiting_events(void);
/* A direction or Undo repeats while its key is held. */
Event next_event(void);
