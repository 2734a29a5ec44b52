#include "field.h"

/* Only while mines are being laid: this cell must not have one. */
enum { SPARED = 16 };

enum { STRIDE = sizeof((struct Field *)0)->cells[0] };
static const int8_t NEIGHBOURS[] = {-STRIDE - 1, -STRIDE,    -STRIDE + 1, -1,
                                    1,           STRIDE - 1, STRIDE,      STRIDE + 1};

static uint32_t random_state;

/* Marsaglia's xorshift, scaled to below the limit. */
static int random_below(uint16_t limit)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    return (uint32_t)(uint16_t)random_state * limit >> 16;
}

static int count_near(const uint8_t *cell, uint8_t bit)
{
    int count = 0;
    for (int n = 0; n < COUNT(NEIGHBOURS); n++)
        if (cell[NEIGHBOURS[n]] & bit)
            count++;
    return count;
}

int mines_near(const struct Field *field, int x, int y)
{
    return count_near(&CELL(field, x, y), MINE);
}

bool is_end(const struct Field *field, int x, int y)
{
    return x == field->columns - 1 && y == field->rows - 1;
}

int max_mines(const struct Field *field)
{
    return field->columns * field->rows * 4 / 5;
}

void clear_field(struct Field *field)
{
    field->stage = IDLE;
    memset(field->cells, 0, sizeof field->cells);
}

void resize_field(struct Field *field, int columns, int rows)
{
    int old_area = field->columns * field->rows;

    field->columns = clamp(columns, MIN_CELLS, MAX_COLUMNS);
    field->rows = clamp(rows, MIN_CELLS, MAX_ROWS);
    int mines = (field->mines * field->columns * field->rows + old_area / 2) / old_area;
    field->mines = min(mines, max_mines(field));
    clear_field(field);
}

/* Keeps mines off a cell if the rest can hold them all. Returns how many cells can have one. */
static int spare(struct Field *field, int x, int y, int open)
{
    if (open <= field->mines || CELL(field, x, y) & SPARED)
        return open;
    CELL(field, x, y) |= SPARED;
    return open - 1;
}

/* Spares Start and End, then a way between them, then the first step in any direction. */
static int spare_a_way(struct Field *field)
{
    int right = field->columns - 1, down = field->rows - 1;
    int open = spare(field, 0, 0, spare(field, right, down, field->columns * field->rows));

    for (int x = 0, y = 0; right || down;) {
        int steps = max(right, down);
        /* The way wanders only where there are cells enough for a longer one. */
        int wander = open - field->mines > right + down ? steps : 0;
        if (random_below(steps + wander) < right)
            x++, right--;
        if (random_below(steps + wander) < down)
            y++, down--;
        open = spare(field, x, y, open);
    }
    return spare(field, 1, 1, spare(field, 1, 0, spare(field, 0, 1, open)));
}

void lay_mines(struct Field *field, uint32_t seed)
{
    random_state = (random_state + seed * 2654435761u) | 1;
    clear_field(field);
    int open = spare_a_way(field), wanted = field->mines;
    FOR_EACH_CELL(field, x, y) {
        bool is_mine = !(CELL(field, x, y) & SPARED) && random_below(open--) < wanted;
        CELL(field, x, y) = is_mine ? MINE : 0;
        wanted -= is_mine;
    }
    CELL(field, 0, 0) = SEEN;
    field->stage = PLAYING;
}

enum Step step_on(struct Field *field, int x, int y)
{
    uint8_t *cell = &CELL(field, x, y);

    if (*cell & SEEN)
        return ALREADY_SEEN;
    if (!count_near(cell, SEEN))
        return TOO_FAR;
    if (*cell & MARKED_MINE)
        return GUARDED;
    *cell |= SEEN;
    if (*cell & MINE) {
        field->stage = LOST;
        return BLOWN_UP;
    }
    if (is_end(field, x, y)) {
        field->stage = WON;
        return REACHED_END;
    }
    return STEPPED;
}

void advance(struct Field *field)
{
    static struct {
        uint8_t x, y;
    } waiting[MAX_COLUMNS * MAX_ROWS];
    int count = 0;

    FOR_EACH_CELL(field, x, y)
        if (CELL(field, x, y) & SEEN)
            waiting[count].x = x, waiting[count++].y = y;
    while (count--) {
        int from_x = waiting[count].x, from_y = waiting[count].y;
        if (mines_near(field, from_x, from_y))
            continue;
        for (int y = max(from_y - 1, 0); y < min(from_y + 2, field->rows); y++) {
            for (int x = max(from_x - 1, 0); x < min(from_x + 2, field->columns); x++) {
                /* The last step is the player's own. */
                if (CELL(field, x, y) & SEEN || is_end(field, x, y))
                    continue;
                CELL(field, x, y) = SEEN;
                waiting[count].x = x, waiting[count++].y = y;
            }
        }
    }
}

bool mark(struct Field *field, int x, int y)
{
    uint8_t *cell = &CELL(field, x, y);

    if (*cell & SEEN)
        return false;
    uint8_t next = *cell & MARKED_MINE ? MARKED_OK : *cell & MARKED_OK ? 0 : MARKED_MINE;
    *cell = (*cell & ~MARKED) | next;
    return true;
}

bool is_wrong_guess(uint8_t cell)
{
    return cell & (cell & MINE ? MARKED_OK : MARKED_MINE);
}

int count_wrong_guesses(const struct Field *field)
{
    int count = 0;
    FOR_EACH_CELL(field, x, y)
        count += is_wrong_guess(CELL(field, x, y));
    return count;
}

int count_marked_mines(const struct Field *field)
{
    int count = 0;
    FOR_EACH_CELL(field, x, y)
        count += (CELL(field, x, y) & MARKED_MINE) != 0;
    return count;
}
