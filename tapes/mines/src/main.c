/* Mines: a rewrite after Gary W. Milliorn's game of 1990, made from its manual. */
#include "dialogs.h"
#include "menus.h"
#include "sound.h"

/* Kickstart 1.2 and later. */
enum { MIN_LIBRARY_VERSION = 33 };

static struct Field *const field = &setup.field;

/* A stray click at the end of a game must not wipe it away. */
static bool shows_outcome;

static void invite(void)
{
    shows_outcome = false;
    show_message("Click the field to play");
}

static void show_size(void)
{
    show_message(with_numbers("# x # cells, # mines", field->columns, field->rows, field->mines));
}

static void show_progress(void)
{
    show_message(with_numbers("Mines: #  Marked: #", field->mines, count_marked_mines(field), 0));
}

static void show_scores(void)
{
    int games = setup.wins + setup.losses;
    int percent = games ? (100 * setup.wins + games / 2) / games : 0;
    show_message(with_numbers("Won #, lost #: #%", setup.wins, setup.losses, percent));
}

static void stage_changed(void)
{
    show_field();
    limit_window_size();
    update_menus(game_board.window);
    shows_outcome = field->stage == WON || field->stage == LOST;
}

static void begin_game(const struct IntuiMessage *event)
{
    uint32_t seed = event->seconds * 1000000 + event->micros;

    lay_mines(field, seed + ((uint32_t)setup.wins << 24) + ((uint32_t)setup.losses << 16));
    if (setup.options[AUTO_ADVANCE])
        advance(field);
    play(SOUND_START);
    stage_changed();
    show_progress();
}

static void end_game(void)
{
    bool has_won = field->stage == WON;
    uint16_t *score = has_won ? &setup.wins : &setup.losses;
    int wrong = setup.options[SHOW_RESULTS] ? count_wrong_guesses(field) : 0;

    *score = min(*score + 1, UINT16_MAX);
    play(has_won ? SOUND_WIN : SOUND_BOOM);
    stage_changed();
    if (wrong)
        show_message(with_numbers(has_won ? "You win! Wrong guesses: #" : "Boom! Wrong guesses: #",
                                  wrong, 0, 0));
    else
        show_message(has_won ? "You made it across!" : "Boom! You lose.");
}

static void refuse(const char *why)
{
    play(SOUND_REFUSAL);
    show_message(why);
}

static void moved(enum Effect effect)
{
    play(effect);
    show_field();
    show_progress();
}

static void walk_to(int x, int y)
{
    switch (step_on(field, x, y)) {
    case STEPPED:
        if (setup.options[AUTO_ADVANCE] && !mines_near(field, x, y))
            advance(field);
        moved(SOUND_STEP);
        break;
    case TOO_FAR:
        refuse("You can't get there yet");
        break;
    case GUARDED:
        refuse("You marked that as a mine");
        break;
    case REACHED_END:
    case BLOWN_UP:
        end_game();
        break;
    case ALREADY_SEEN:
        break;
    }
}

static void click(const struct IntuiMessage *event)
{
    int x = event->mouse_x - game_board.box.left, y = event->mouse_y - game_board.box.top;

    if (x < 0 || y < 0 || x >= game_board.box.width || y >= game_board.box.height)
        return;
    x /= game_board.cell.width;
    y /= game_board.cell.height;
    if (field->stage != PLAYING && shows_outcome)
        invite();
    else if (field->stage != PLAYING)
        begin_game(event);
    else if (!(event->qualifier & EITHER_SHIFT))
        walk_to(x, y);
    else if (mark(field, x, y))
        moved(SOUND_MARK);
}

static void change_mine_count(void)
{
    if (field->stage != PLAYING) {
        ask_mine_count(field);
        show_size();
    }
}

/* A click on the field while a dialog is open must not become a step when it closes. */
static void run_modal(void (*dialog)(void))
{
    ModifyIDCMP(game_board.window, GAME_EVENTS & ~(MOUSEBUTTONS | MENUPICK));
    dialog();
    ModifyIDCMP(game_board.window, GAME_EVENTS);
}

/* Returns false for Quit. */
static bool handle_menus(const struct IntuiMessage *event)
{
    uint16_t number = event->code;

    for (;;) {
        switch (take_pick(&number)) {
        case ABOUT:
            run_modal(show_about);
            break;
        case HELP:
            run_modal(show_help);
            break;
        case NEW_GAME:
            begin_game(event);
            break;
        case RESIGN:
            clear_field(field);
            stage_changed();
            show_size();
            break;
        case SCORES:
            show_scores();
            break;
        case MINE_COUNT:
            run_modal(change_mine_count);
            break;
        case QUIT:
            return false;
        case ITEMS:
            return true;
        default:
            show_field();
        }
    }
}

static void play_until_quit(void)
{
    if (field->stage == PLAYING)
        show_progress();
    else
        invite();
    for (;;) {
        struct IntuiMessage event = next_event(game_board.window);
        if (event.class == CLOSEWINDOW || (event.class == MENUPICK && !handle_menus(&event)))
            return;
        if (event.class == MOUSEBUTTONS && event.code == SELECTDOWN)
            click(&event);
        if (event.class == NEWSIZE) {
            if (!follow_window_size())
                return;
            (field->stage == PLAYING ? show_progress : show_size)();
        }
    }
}

static int run_on_workbench(void)
{
    bool has_window = read_desktop() && open_game_window();

    if (has_window) {
        attach_menus(game_board.window);
        play_until_quit();
        ClearMenuStrip(game_board.window);
        if (setup.options[SAVE_SETUP] && !save_setup())
            DisplayBeep(NULL);
    }
    close_sound();
    close_game_window();
    return has_window ? RETURN_OK : RETURN_FAIL;
}

int run(const char *command_line, struct WBStartup *startup)
{
    int result = RETURN_FAIL;

    load_setup();
    if (startup)
        read_tool_types(&startup->arguments[0]);
    else if (!read_command_line(command_line))
        return RETURN_ERROR;
    if ((GfxBase = OpenLibrary("graphics.library", MIN_LIBRARY_VERSION))) {
        if ((IntuitionBase = OpenLibrary("intuition.library", MIN_LIBRARY_VERSION))) {
            result = run_on_workbench();
            CloseLibrary(IntuitionBase);
        }
        CloseLibrary(GfxBase);
    }
    return result;
}
