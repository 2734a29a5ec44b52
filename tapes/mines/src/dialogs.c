#include "dialogs.h"

enum { LOGO_TENTHS = 35 };

struct Board dialog_board;

static int line_height(void)
{
    return desktop.font->height + 2;
}

static struct Box room_in_dialog(const char *title, int width, int height)
{
    int top = title ? title_height() : desktop.screen.border_top;
    return (struct Box){desktop.screen.border_left + DIALOG_MARGIN_X, top + DIALOG_MARGIN_Y, width,
                        height};
}

struct Window *open_dialog(const char *title, struct Box *room, struct Gadget *gadgets)
{
    *room = room_in_dialog(title, room->width, room->height);
    struct Window *window = open_window(&(struct NewWindow){
        .width = room->left + room->width + DIALOG_MARGIN_X + desktop.screen.border_right,
        .height = room->top + room->height + DIALOG_MARGIN_Y + desktop.screen.border_bottom,
        .events = MOUSEBUTTONS | VANILLAKEY | CLOSEWINDOW | GADGETUP | INTUITICKS,
        .flags = RMBTRAP | (title ? WINDOWDRAG | WINDOWDEPTH | WINDOWCLOSE : 0),
        .first_gadget = gadgets,
        .title = title,
    });
    if (window)
        fill(window, inside_of(window), BACKGROUND);
    return window;
}

static bool is_dismissal(const struct IntuiMessage *event)
{
    /* The key that picked the menu item may still be held. */
    if (event->class == VANILLAKEY)
        return !(event->qualifier & (REPEATED_KEY | RIGHT_AMIGA));
    return event->class == CLOSEWINDOW ||
           (event->class == MOUSEBUTTONS && event->code == SELECTDOWN);
}

bool pause(struct Window *window, uint32_t tenths)
{
    for (uint32_t first = 0;;) {
        struct IntuiMessage event = next_event(window);
        uint32_t now = 1 + event.seconds * 10 + event.micros / 100000;
        first = first ? first : now;
        if (is_dismissal(&event) || now - first >= tenths)
            return !is_dismissal(&event);
    }
}

static void show_logo(void)
{
    /* clang-format off */
    static const char LOGO[][24] = {
        "                       ",
        " #   # * #  # ####  ## ",
        " ## ##   ## # #    #   ",
        " # # # # # ## ###   #  ",
        " #   # # #  # #      # ",
        " #   # # #  # #### ##  ",
        "                       ",
    };
    /* clang-format on */
    struct Board *board = &dialog_board;

    board->columns = sizeof LOGO[0] - 1;
    board->rows = COUNT(LOGO);
    board->cell = cell_size_for(MAX_COLUMNS, MAX_ROWS);
    board->box.width = board->columns * board->cell.width;
    board->box.height = board->rows * board->cell.height;
    if (!(board->window = open_dialog(NULL, &board->box, NULL)))
        return;
    if (open_board(board)) {
        FOR_EACH_CELL(board, x, y)
            board->tiles[y][x] = LOGO[y][x] == '#'   ? TILE_SOLID
                                 : LOGO[y][x] == '*' ? TILE_MINE
                                                     : TILE_EMPTY;
        show_board(board);
        pause(board->window, LOGO_TENTHS);
        close_board(board);
    }
    CloseWindow(board->window);
}

void show_about(void)
{
    static const char *const LINES[] = {
        "Mines",
        "",
        "A rewrite after the game of 1990",
        "by Gary W. Milliorn, made from its",
        "manual. It has none of his code.",
        "",
        "Part of Orangery. MIT licence.",
    };
    struct Box room = {.height = COUNT(LINES) * line_height()};

    show_logo();
    for (int n = 0; n < COUNT(LINES); n++)
        room.width = max(room.width, text_width(LINES[n]));
    struct Window *window = open_dialog("About Mines", &room, NULL);
    if (!window)
        return;
    room.height = line_height();
    for (int n = 0; n < COUNT(LINES); n++, room.top += room.height)
        draw_text(window, room, LINES[n], n ? BLACK : WHITE);
    pause(window, UINT32_MAX);
    CloseWindow(window);
}

static struct Gadget gadget_at(struct Box box, uint16_t type, struct Gadget *next)
{
    return (struct Gadget){
        next, box.left, box.top, box.width, box.height, .activation = RELVERIFY, .type = type};
}

static void draw_button(struct Window *window, struct Box box, const char *label)
{
    draw_raised_frame(window, box);
    draw_text(window, box, label, BLACK);
}

/* Returns true for OK or Return, false for Cancel or the close gadget. */
static bool wait_for_answer(struct Window *window, const struct Gadget *cancel)
{
    for (;;) {
        struct IntuiMessage event = next_event(window);
        if (event.class & (GADGETUP | CLOSEWINDOW))
            return event.class == GADGETUP && event.address != cancel;
    }
}

void ask_mine_count(struct Field *field)
{
    const char *title = "Mine Count";
    char digits[5];
    int line = line_height(), button = text_width(" Cancel ");
    struct Box room = room_in_dialog(title, text_width("Now 000. From 0 to 000 mines:"), 5 * line);
    struct Box entry_box = {room.left + (room.width - button) / 2, room.top + 2 * line - 4, button,
                            desktop.font->height};
    struct Box ok_box = {room.left, room.top + 4 * line - 2, button, line + 2};
    struct Box cancel_box = {room.left + room.width - button, ok_box.top, button, ok_box.height};
    struct StringInfo string = {.buffer = digits, .most_characters = sizeof digits};
    struct Gadget cancel = gadget_at(cancel_box, BOOLGADGET, NULL);
    struct Gadget ok = gadget_at(ok_box, BOOLGADGET, &cancel);
    struct Gadget entry = gadget_at(entry_box, STRGADGET, &ok);

    *digits = 0;
    entry.string = &string;
    struct Window *window = open_dialog(title, &room, &entry);
    if (!window)
        return;
    room.height = line;
    draw_text(window, room,
              with_numbers("Now #. From 0 to # mines:", field->mines, max_mines(field), 0), BLACK);
    draw_sunken_frame(window,
                      (struct Box){entry_box.left - 2, entry_box.top - 1, button + 4, line});
    draw_button(window, ok_box, "OK");
    draw_button(window, cancel_box, "Cancel");
    RefreshGadgets(&entry, window, NULL);
    ActivateGadget(&entry, window, NULL);
    while (wait_for_answer(window, &cancel) && *digits) {
        const char *end = digits;
        int count = read_number(&end);
        if (!*end && count <= max_mines(field)) {
            field->mines = count;
            break;
        }
        DisplayBeep(NULL);
        ActivateGadget(&entry, window, NULL);
    }
    CloseWindow(window);
}
