/* A level is a run of rows. Any other line ends it: a blank one, a comment after a semicolon, a
   title in quotation marks, or prose. Lines end with a line feed, and files with a form feed. */
#include "levels.h"
#include "canvas.h"

extern const char level_text[];

const int offsets[4] = {-STRIDE, 1, STRIDE, -1};
int level_count;

static struct Entry {
    const char *text, *title;
    u16 line, rows;
} entries[MAX_LEVELS];

static bool ends_line(char character)
{
    return character <= '\f' && (character == '\n' || character == '\f' || !character);
}

static bool is_blank(char character) { return character == ' ' || character == '\t'; }

static const char *line_end(const char *text)
{
    while (!ends_line(*text))
        text++;
    return text;
}

static const char *trimmed(const char *start, const char *end)
{
    while (end > start && is_blank(end[-1]))
        end--;
    return end;
}

/* A wall at either end is enough, so that a row with a mistake in it still counts as a row. */
static bool is_row(const char *first, const char *end)
{
    return end > first && *first != ';' && (*first == '#' || end[-1] == '#');
}

void find_levels(void)
{
    const char *title = 0;
    struct Entry *open = 0;
    u16 line = 1;
    for (const char *text = level_text, *end; *text; text = end + (*end != 0)) {
        const char *first = text;
        while (is_blank(*first))
            first++;
        end = line_end(first);
        if (*first == '"' || *first == '\'') {
            title = first;
            open = 0;
        } else if (!is_row(first, trimmed(first, end))) {
            open = 0;
        } else if (open) {
            open->rows++;
        } else if (level_count < MAX_LEVELS) {
            open = &entries[level_count++];
            *open = (struct Entry){text, title, line, 1};
            title = 0;
        }
        line++;
        if (*end == '\f') {
            line = 1;
            title = 0;
            open = 0;
        }
    }
}

static void copy_text(char *to, const char *from)
{
    while ((*to++ = *from++)) {}
}

static void read_title(const char *quote, char *title)
{
    const char *end = trimmed(quote, line_end(quote));
    if (end > quote + 1 && end[-1] == *quote)
        end--;
    for (int length = 0; ++quote < end && length < MAX_TITLE; length++)
        *title++ = *quote;
    *title = 0;
}

/* Marks the floor, and says whether walls enclose it. */
static bool flood(Board *board)
{
    static int pending[CELLS];
    int count = 1;
    board->cells[pending[0] = board->player] |= FLOOR;
    while (count) {
        int cell = pending[--count], column = cell % STRIDE, row = cell / STRIDE;
        if (column == 0 || column > board->columns || row == 0 || row > board->rows)
            return false;
        for (Direction to = UP; to <= LEFT; to++) {
            int next = cell + offsets[to];
            if (!(board->cells[next] & (WALL | FLOOR)))
                board->cells[pending[count++] = next] |= FLOOR;
        }
    }
    return true;
}

/* Each of these returns a fault, or null. */
static const char *read_rows(const struct Entry *entry, Board *board)
{
    const char *text = entry->text;
    if (entry == &entries[MAX_LEVELS - 1])
        return format("Only the first % levels can be played.", MAX_LEVELS - 1, 0);
    if (entry->rows > MAX_ROWS)
        return format("It has % rows, and the limit is %.", entry->rows, MAX_ROWS);
    for (int row = 0; row < (int)entry->rows; row++, text = line_end(text) + 1) {
        const char *end = trimmed(text, line_end(text));
        u16 line = entry->line + row;
        if (end - text > MAX_COLUMNS)
            return format("Line % is wider than the limit of % columns.", line, MAX_COLUMNS);
        for (int column = 0; column < end - text; column++) {
            int cell = cell_at(column, row);
            char symbol = text[column];
            switch (symbol) {
            case '#': board->cells[cell] = WALL; break;
            case '$': board->cells[cell] = CRATE; break;
            case '*': board->cells[cell] = CRATE | GOAL; break;
            case '.': case '+': board->cells[cell] = GOAL; break;
            case '@': case ' ': case '-': case '_': break;
            case '\t': return format("Line % has a tab in column %. Use spaces.", line, column + 1);
            default: return format("Line %, column % is none of  # . $ * @ +", line, column + 1);
            }
            if (symbol != '@' && symbol != '+')
                continue;
            if (board->player)
                return format("Line % has a second player, in column %.", line, column + 1);
            board->player = cell;
        }
        board->columns = max(board->columns, end - text);
        board->rows++;
    }
    return 0;
}

static const char *check(Board *board)
{
    if (!board->player)
        return "It has no player. Add @, or + for one on a goal.";
    if (!flood(board))
        return "There is a gap in its outer wall.";
    int goals = 0, astray = 0, walled_off = 0;
    for (int cell = 0; cell < STRIDE * (board->rows + 1); cell++) {
        u8 bits = board->cells[cell];
        if (!(bits & (CRATE | GOAL)))
            continue;
        board->crates += (bits & CRATE) != 0;
        goals += (bits & GOAL) != 0;
        astray += !(bits & GOAL);
        walled_off += bits == CRATE || bits == GOAL;
    }
    if (board->crates != goals)
        return format("It has % crate~ but % goal~.", board->crates, goals);
    if (walled_off)
        return "A crate or a goal is walled off from the player.";
    return astray ? 0 : "It has no crate that needs to be moved.";
}

void read_level(int number, Board *board)
{
    const struct Entry *entry = &entries[number];
    for (u16 *word = (u16 *)board; word < (u16 *)(board + 1);)
        *word++ = 0;
    board->line = entry->line;
    if (entry->title)
        read_title(entry->title, board->title);
    if (!board->title[0])
        copy_text(board->title, format("Level %", number + 1, 0));
    const char *fault = level_count ? read_rows(entry, board) : "The file has no rows of # in it.";
    if (fault || (fault = check(board)))
        copy_text(board->fault, fault);
}
