/* The settings, the scores and the game in progress: from the save file, then the arguments. */
#ifndef SETUP_H
#define SETUP_H

#include "field.h"

#define VERSION "Mines 1.0, a rewrite after Gary W. Milliorn's game"

/* In the order of the Options menu. */
enum Option { AUTO_ADVANCE, SHOW_RESULTS, SOUND, SAVE_SETUP, OPTIONS };

enum Colour { BACKGROUND, WHITE, BLACK, RED, COLOURS };

/* What is saved. */
struct Setup {
    uint8_t options[OPTIONS];
    uint16_t wins, losses;
    struct Field field;
};

/* Which pen each colour has. */
struct ColourChoices {
    bool automatic;
    /* Negative where the user has not said. */
    int pens[COLOURS];
};

extern struct Setup setup;
extern struct ColourChoices colour_choices;

/* Loads the defaults if the save file is missing or damaged. */
void load_setup(void);
bool save_setup(void);

void read_tool_types(const struct WBArg *file);
/* Returns false, having shown the usage, if the line makes no sense. */
bool read_command_line(const char *line);

#endif
