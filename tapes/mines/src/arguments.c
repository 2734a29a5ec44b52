#include "setup.h"

#define USAGE "Usage: Mines [-c0 n] [-cb n] [-cr n] [-cw n] [-dnsv] [-wWxH]\n"

struct ColourChoices colour_choices = {true, {-1, -1, -1, -1}};

static const struct {
    char flag;
    const char *tool_type;
} COLOUR_NAMES[COLOURS] = {
    [BACKGROUND] = {'0', "COLOR_BACKGROUND"},
    [WHITE] = {'w', "COLOR_WHITE"},
    [BLACK] = {'b', "COLOR_BLACK"},
    [RED] = {'r', "COLOR_RED"},
};

/* Reads a size such as "20x10". A saved game survives only if that is its size. */
static bool read_size(const char **text)
{
    struct Field *field = &setup.field;
    int columns = read_number(text);

    if (columns < 0 || (**text != 'x' && **text != 'X'))
        return false;
    ++*text;
    int rows = read_number(text);
    if (rows < 0)
        return false;
    if (clamp(columns, MIN_CELLS, MAX_COLUMNS) != field->columns ||
        clamp(rows, MIN_CELLS, MAX_ROWS) != field->rows)
        resize_field(field, columns, rows);
    return true;
}

static bool read_switch(char **tool_types, const char *name, bool otherwise)
{
    const char *value = FindToolType(tool_types, name);
    return value ? !same_text(value, "OFF") : otherwise;
}

static void apply_tool_types(char **tool_types)
{
    const char *value;

    colour_choices.automatic = read_switch(tool_types, "AUTOCOLOR", colour_choices.automatic);
    setup.options[SAVE_SETUP] = read_switch(tool_types, "AUTOSAVE", setup.options[SAVE_SETUP]);
    setup.options[SOUND] = read_switch(tool_types, "SOUND", setup.options[SOUND]);
    for (int colour = 0; colour < COLOURS; colour++)
        if ((value = FindToolType(tool_types, COLOUR_NAMES[colour].tool_type)))
            colour_choices.pens[colour] = read_number(&value);
    if ((value = FindToolType(tool_types, "SIZE")))
        read_size(&value);
}

void read_tool_types(const struct WBArg *file)
{
    /* Kickstart 1.3 loads this library from disk, so it may be missing. */
    IconBase = OpenLibrary("icon.library", 0);
    if (!IconBase)
        return;
    BPTR old_drawer = CurrentDir(file->drawer);
    struct DiskObject *icon = GetDiskObject(file->name);
    if (icon) {
        if (icon->tool_types)
            apply_tool_types(icon->tool_types);
        FreeDiskObject(icon);
    }
    CurrentDir(old_drawer);
    CloseLibrary(IconBase);
}

static void print(const char *text)
{
    Write(Output(), text, strlen(text));
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\n';
}

/* Returns whether anything follows. */
static bool skip_spaces(const char **text)
{
    while (is_space(**text))
        ++*text;
    return **text;
}

static bool read_colour(const char **text)
{
    for (int colour = 0; colour < COLOURS; colour++) {
        if (**text == COLOUR_NAMES[colour].flag) {
            ++*text;
            skip_spaces(text);
            colour_choices.pens[colour] = read_number(text);
            return colour_choices.pens[colour] >= 0;
        }
    }
    return false;
}

static bool read_flag(const char **text)
{
    switch (*(*text)++) {
    case 'c':
        return read_colour(text);
    case 'd':
        colour_choices.automatic = false;
        return true;
    case 'n':
        setup.options[SAVE_SETUP] = false;
        return true;
    case 's':
        setup.options[SOUND] = false;
        return true;
    case 'v':
        print(VERSION "\n");
        return true;
    case 'w':
        return skip_spaces(text) && read_size(text);
    default:
        return false;
    }
}

bool read_command_line(const char *line)
{
    bool makes_sense = true;

    while (makes_sense && skip_spaces(&line)) {
        makes_sense = *line++ == '-';
        while (makes_sense && *line && !is_space(*line))
            makes_sense = read_flag(&line);
    }
    if (!makes_sense)
        print(USAGE);
    return makes_sense;
}
