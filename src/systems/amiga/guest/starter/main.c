#include "intuition.h"
#include "starter.h"

#define ORDERS "DF0:S/Starter-Orders"

enum {
    MAX_ORDERS = 4095,
    POLL_TICKS = 2,
    /* How long a disk may take to be noticed and mounted. */
    MOUNT_TICKS = 20 * TICKS_PER_SECOND,
    /* AROS looks into the drives every 2.5 seconds, and has just done so when it misses a disk. */
    TICKS_TO_NEXT_LOOK = 110,
};

struct Report report = {.port.node = {.type = NT_MSGPORT, .name = "Orangery starter"}};

static char orders[MAX_ORDERS + 1];

static bool read_orders(void)
{
    BPTR file = Open(ORDERS, MODE_OLDFILE);
    if (file) {
        Read(file, orders, MAX_ORDERS);
        Close(file);
    }
    return file;
}

static void wait_for_orders(void)
{
    BPTR disk;

    report.phase = WANTS_EJECT;
    while ((disk = Lock("DF0:", SHARED_LOCK))) {
        UnLock(disk);
        Delay(POLL_TICKS);
    }
    Delay(TICKS_TO_NEXT_LOOK);
    report.phase = WANTS_DISKS;
    while (!read_orders())
        Delay(POLL_TICKS);
}

/* Locks a drawer on a disk that may only just have been inserted. */
static BPTR lock_when_mounted(const char *path)
{
    BPTR lock = Lock(path, SHARED_LOCK);
    for (int waited = 0; !lock && waited < MOUNT_TICKS; waited += POLL_TICKS) {
        Delay(POLL_TICKS);
        lock = Lock(path, SHARED_LOCK);
    }
    return lock;
}

/* Programs for Kickstart 2.0 take these for granted. Before that, RAM: is not in ROM. */
static void assign_scratch_space(void)
{
    if (has_new_dos()) {
        AssignPath("ENV", "RAM:");
        AssignPath("ENVARC", "RAM:");
        AssignPath("T", "RAM:");
    }
}

/* Cuts the text at the separator and returns what follows. */
static char *cut(char *text, char separator)
{
    while (*text && *text != separator)
        text++;
    if (*text)
        *text++ = '\0';
    return text;
}

/* An order is a word and its operands. ../../launcher/orders.rs writes them. */
static void obey(const char *order, char *operand, struct Program *program)
{
    static char command_line[MAX_ORDERS + 1];

    if (same_text(order, "assign")) {
        assign(operand, lock_when_mounted(cut(operand, ' ')));
    } else if (same_text(order, "add")) {
        add_to_assign(operand, lock_when_mounted(cut(operand, ' ')));
    } else if (same_text(order, "drawer")) {
        CurrentDir(lock_when_mounted(operand));
    } else if (same_text(order, "program")) {
        program->name = operand;
    } else if (same_text(order, "stack")) {
        program->stack = read_number((const char **)&operand);
    } else if (same_text(order, "arguments")) {
        program->arguments = memcpy(command_line, operand, strlen(operand));
        command_line[strlen(operand)] = '\n';
    } else if (same_text(order, "project-drawer")) {
        program->project.drawer = lock_when_mounted(operand);
    } else if (same_text(order, "project")) {
        program->project.name = operand;
    }
}

static void load_and_run(struct Program *program)
{
    program->segments = LoadSeg(program->name);
    if (!program->segments) {
        report.result = IoErr();
        report.phase = FAILED;
        return;
    }
    if (is_aros() && !report.is_unshielded)
        shield_interrupts();
    watch_for_missing();
    report.is_from_shell = program->arguments;
    report.phase = RUNNING;
    /* The emulator looks once a frame, and should see this before the program's first step. */
    Delay(2);
    report.result = program->arguments ? run_from_shell(program) : run_from_workbench(program);
    report.phase = ENDED;
}

int run(const char *command_line, struct WBStartup *startup)
{
    struct Process *self = FindTask(NULL);
    struct CommandLineInterface *cli = FROM_BPTR(self->cli);
    struct Program program = {0};

    (void)command_line;
    IntuitionBase = OpenLibrary("intuition.library", 0);
    if (startup || !IntuitionBase)
        return RETURN_FAIL;
    /* The report and the patches outlive this command, so the shell must not unload it. */
    cli->module = 0;
    AddPort(&report.port);

    OpenWorkBench();
    self->requester_window = NO_REQUESTERS;
    assign_scratch_space();
    if (!read_orders())
        wait_for_orders();
    report.phase = LOADING;
    mount_hard_disks();
    for (char *line = orders, *next; *line; line = next) {
        next = cut(line, '\n');
        obey(line, cut(line, ' '), &program);
    }
    self->requester_window = NULL;

    if (program.name) {
        load_and_run(&program);
    } else {
        report.is_from_shell = true;
        report.phase = ENDED;
    }
    /* Arguments that were not read would be taken for the shell's next command. */
    if (has_new_dos())
        Flush(Input());
    return RETURN_OK;
}
