/*
 * The one command on the boot disk that Orangery builds. It reads its orders from that disk, makes
 * the assigns, and starts a program as the shell or as Workbench would.
 *
 * A boot disk without orders is the same for every program, so the emulator can keep the machine
 * as it is when that disk has booted. The starter then waits for it to be changed for one that
 * has orders.
 */
#ifndef STARTER_H
#define STARTER_H

#include "runtime.h"

/* ../../launcher/report.rs reads these. */
enum Phase { BOOTING, WANTS_EJECT, WANTS_DISKS, LOADING, RUNNING, ENDED, FAILED };
enum { MAX_MISSING = 8, MAX_MISSING_NAME = 39 };

/* The emulator finds this among Exec's public ports. */
struct Report {
    struct MsgPort port;
    volatile uint16_t phase;
    /* The program's return code once it has ended; AmigaDOS's error once it has failed. */
    volatile int32_t result;
    /* The emulator sets this one. */
    volatile bool is_unshielded;
    bool is_from_shell;
    volatile uint16_t missing_count;
    struct Missing {
        bool is_too_old, carried_on;
        char name[MAX_MISSING_NAME + 1];
    } missing[MAX_MISSING];
    /* The task that asked for the last of those, and the one that runs the program. */
    void *asker, *runner;
};
CHECK_OFFSET(Report, missing, 44);
CHECK_OFFSET(Report, asker, 380);

struct Program {
    /* Relative to the current drawer. */
    const char *name;
    BPTR segments;
    uint32_t stack;
    /* For a start from the shell: the command line, with its newline. NULL for Workbench. */
    const char *arguments;
    /* For a start from Workbench: the document to open, if it has a name. */
    struct WBArg project;
};

extern struct Report report;

/* From now on, libraries and devices that fail to open are named in the report. */
void watch_for_missing(void);

void mount_hard_disks(void);

/* In glue.s, and only for AROS. */
void shield_interrupts(void);

void *FindResident(const char *name);
static inline bool is_aros(void)
{
    return FindResident("aros.library");
}

/* These take over the lock. Before Kickstart 2.0 a name has one drawer, so nothing is added. */
void assign(const char *name, BPTR lock);
void add_to_assign(const char *name, BPTR lock);

/* These return when the program has ended. */
int32_t run_from_shell(const struct Program *program);
int32_t run_from_workbench(const struct Program *program);

/* The calls of Kickstart 2.0, for where there is one. */
static inline bool has_new_dos(void)
{
    return DOSBase->version >= 36;
}
void Flush(BPTR file);
int32_t RunCommand(BPTR segments, uint32_t stack, const char *arguments, int32_t length);
void SetProgramName(const char *name);
BPTR SetProgramDir(BPTR lock);
void AssignLock(const char *name, BPTR lock);
void AssignPath(const char *name, const char *path);
void AssignAdd(const char *name, BPTR lock);

#endif
