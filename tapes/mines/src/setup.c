#include "setup.h"

#define SAVE_FILE "S:.MineScores"

/* "MNS1". A change to struct Setup needs a new one. */
enum { SIGNATURE = 0x4D4E5331 };

struct Setup setup;

static struct {
    uint32_t signature, checksum;
    struct Setup setup;
} saved;

static uint32_t checksum(const struct Setup *of)
{
    uint32_t sum = 0;
    for (const uint16_t *word = (const void *)of; word < (const uint16_t *)(of + 1); word++)
        sum = (sum << 1 | sum >> 31) + *word;
    return sum;
}

static bool is_valid(const struct Field *field)
{
    return field->columns == clamp(field->columns, MIN_CELLS, MAX_COLUMNS) &&
           field->rows == clamp(field->rows, MIN_CELLS, MAX_ROWS) &&
           field->mines <= max_mines(field);
}

void load_setup(void)
{
    BPTR file = Open(SAVE_FILE, MODE_OLDFILE);
    bool is_whole = file && Read(file, &saved, sizeof saved) == sizeof saved;

    if (file)
        Close(file);
    if (is_whole && saved.signature == SIGNATURE && saved.checksum == checksum(&saved.setup) &&
        is_valid(&saved.setup.field)) {
        setup = saved.setup;
    } else {
        memset(setup.options, true, sizeof setup.options);
        setup.field.columns = setup.field.rows = 10;
        setup.field.mines = 15;
    }
    if (setup.field.stage != PLAYING)
        clear_field(&setup.field);
}

bool save_setup(void)
{
    BPTR file = Open(SAVE_FILE, MODE_NEWFILE);

    if (!file)
        return false;
    saved.signature = SIGNATURE;
    saved.checksum = checksum(&setup);
    saved.setup = setup;
    bool is_whole = Write(file, &saved, sizeof saved) == sizeof saved;
    Close(file);
    return is_whole;
}
