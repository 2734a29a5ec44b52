#include "window.h"

enum { MARGIN_X = 8, MARGIN_Y = 3, SIZE_GADGET_WIDTH = 18 };

struct Board game_board;

static struct Window *window;
static struct Field *const field = &setup.field;
/* What the window has besides the field. */
static int extra_width, extra_height;

static int message_height(void)
{
    return desktop.font->height + 2;
}

static void measure_extras(int borders_width, int borders_height)
{
    extra_width = borders_width + 2 * MARGIN_X;
    extra_height = borders_height + message_height() + 3 * MARGIN_Y + 1;
}

static struct CellSize cell_size(int width, int height)
{
    enum { USUAL_FONT_HEIGHT = 8 };
    height = max(height * desktop.stretch, desktop.font->height + height - USUAL_FONT_HEIGHT);
    return (struct CellSize){width, min((height + 1) & ~1, MAX_CELL_HEIGHT)};
}

static struct CellSize large_cell(void)
{
    return cell_size(24, 12);
}
static struct CellSize small_cell(void)
{
    return cell_size(16, 10);
}

static int columns_in(int width, struct CellSize cell)
{
    return (width - extra_width) / cell.width;
}
static int rows_in(int height, struct CellSize cell)
{
    return (height - extra_height) / cell.height;
}

static bool fits(int columns, int rows, struct CellSize cell)
{
    return columns <= columns_in(desktop.screen.width, cell) &&
           rows <= rows_in(desktop.screen.height, cell);
}

struct CellSize cell_size_for(int columns, int rows)
{
    return fits(columns, rows, large_cell()) ? large_cell() : small_cell();
}

static int wanted_width(void)
{
    return extra_width + field->columns * game_board.cell.width;
}
static int wanted_height(void)
{
    return extra_height + field->rows * game_board.cell.height;
}

static void set_field_size(int columns, int rows)
{
    columns = clamp(columns, MIN_CELLS, columns_in(desktop.screen.width, small_cell()));
    rows = clamp(rows, MIN_CELLS, rows_in(desktop.screen.height, small_cell()));
    if (columns != field->columns || rows != field->rows)
        resize_field(field, columns, rows);
    game_board.cell = cell_size_for(field->columns, field->rows);
}

static struct Box message_box(void)
{
    return (struct Box){game_board.box.left, window->border_top + MARGIN_Y, game_board.box.width,
                        message_height()};
}

static bool has_wanted_size(void)
{
    return window->width == wanted_width() && window->height == wanted_height();
}

/* Intuition resizes a window some time after it is asked to. */
static void take_wanted_size(void)
{
    int dx = min(0, desktop.screen.width - wanted_width() - window->left);
    int dy = min(0, desktop.screen.height - wanted_height() - window->top);

    /* Kickstart 1.3 crashes if any part of a window leaves the screen, so shrink, move, grow. */
    int shrink_x = min(0, wanted_width() - window->width);
    int shrink_y = min(0, wanted_height() - window->height);
    int grow_x = max(0, wanted_width() - window->width);
    int grow_y = max(0, wanted_height() - window->height);
    WindowLimits(window, 1, 1, desktop.screen.width, desktop.screen.height);
    if (shrink_x || shrink_y)
        SizeWindow(window, shrink_x, shrink_y);
    if (dx || dy)
        MoveWindow(window, dx, dy);
    if (grow_x || grow_y)
        SizeWindow(window, grow_x, grow_y);
    for (int waited = 0; waited < 2 * TICKS_PER_SECOND && !has_wanted_size(); waited++)
        Delay(1);
}

static bool lay_out(void)
{
    if (!has_wanted_size())
        take_wanted_size();
    limit_window_size();
    close_board(&game_board);
    game_board.window = window;
    game_board.columns = field->columns;
    game_board.rows = field->rows;
    game_board.box.left = window->border_left + MARGIN_X;
    game_board.box.top = window->border_top + message_height() + 2 * MARGIN_Y + 1;
    fill(window, inside_of(window), BACKGROUND);
    if (!open_board(&game_board))
        return false;
    draw_sunken_frame(window, message_box());
    show_field();
    return true;
}

bool open_game_window(void)
{
    /* These are the borders of Kickstart 1.3. Later systems use the tags instead. */
    int borders_width = desktop.screen.border_left + SIZE_GADGET_WIDTH;
    int borders_height = title_height() + desktop.screen.border_bottom;

    measure_extras(borders_width, borders_height);
    set_field_size(field->columns, field->rows);
    const uint32_t tags[] = {WA_INNER_WIDTH,  wanted_width() - borders_width,
                             WA_INNER_HEIGHT, wanted_height() - borders_height,
                             WA_AUTO_ADJUST,  true,
                             TAG_END};
    window = open_window(&(struct NewWindow){
        .width = wanted_width(),
        .height = wanted_height(),
        .events = GAME_EVENTS,
        .flags = WINDOWSIZING | WINDOWDRAG | WINDOWDEPTH | WINDOWCLOSE | NW_EXTENDED,
        .title = "Mines",
        .tags = tags,
    });
    if (!window)
        return false;
    measure_extras(window->border_left + window->border_right,
                   window->border_top + window->border_bottom);
    set_field_size(field->columns, field->rows);
    return lay_out();
}

void close_game_window(void)
{
    close_board(&game_board);
    if (window)
        CloseWindow(window);
}

bool follow_window_size(void)
{
    struct CellSize cell = game_board.cell;

    if (!has_wanted_size() && field->stage != PLAYING) {
        /* A window as large as the screen allows asks for more cells than fit at this size. */
        if (!fits(columns_in(window->width, cell) + 1, rows_in(window->height, cell) + 1, cell))
            cell = small_cell();
        set_field_size(columns_in(window->width + cell.width / 2, cell),
                       rows_in(window->height + cell.height / 2, cell));
    }
    return lay_out();
}

void limit_window_size(void)
{
    struct CellSize cell = game_board.cell;

    if (field->stage == PLAYING)
        WindowLimits(window, window->width, window->height, window->width, window->height);
    else
        WindowLimits(window, extra_width + MIN_CELLS * cell.width,
                     extra_height + MIN_CELLS * cell.height, desktop.screen.width,
                     desktop.screen.height);
}

void show_field(void)
{
    set_tiles(&game_board, field, field->stage != PLAYING && setup.options[SHOW_RESULTS]);
    show_board(&game_board);
}

void show_message(const char *text)
{
    /* What a narrow window cannot hold goes in the screen's title bar too. */
    static char title[80];
    static bool has_hint;

    fill(window, message_box(), WHITE);
    bool overflows = !draw_text(window, message_box(), text, BLACK);
    if (overflows)
        SetWindowTitles(window, SAME_TITLE, memcpy(title, text, strlen(text) + 1));
    else if (!has_hint)
        SetWindowTitles(window, SAME_TITLE, "Hold the right mouse button for Mines' menus");
    has_hint = !overflows;
}
