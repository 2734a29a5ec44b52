#include "starter.h"

/* In glue.s. */
int32_t call_on_stack(void *entry, void *stack_top, uint32_t stack_size, const char *arguments,
                      int32_t length, void **return_address);

static BPTR copy_of_current_drawer(void)
{
    BPTR drawer = CurrentDir(0);
    CurrentDir(drawer);
    return DupLock(drawer);
}

/* What the shell of Kickstart 1.3 does with a command that it has loaded. */
static int32_t run_on_old_dos(const struct Program *program, struct Process *self)
{
    struct CommandLineInterface *cli = FROM_BPTR(self->cli);
    uint8_t *name = FROM_BPTR(cli->command_name);
    uint8_t *stack = AllocMem(program->stack, MEMF_PUBLIC);
    void *entry = (BPTR *)FROM_BPTR(program->segments) + 1;
    void *own_return_address = self->return_address;

    if (!stack)
        return RETURN_FAIL;
    *name = strlen(program->name);
    memcpy(name + 1, program->name, *name);
    int32_t result =
        call_on_stack(entry, stack + program->stack, program->stack, program->arguments,
                      strlen(program->arguments), &self->return_address);
    self->return_address = own_return_address;
    FreeMem(stack, program->stack);
    return result;
}

int32_t run_from_shell(const struct Program *program)
{
    struct Process *self = FindTask(NULL);
    struct CommandLineInterface *cli = FROM_BPTR(self->cli);
    int32_t result;

    report.runner = self;
    cli->module = program->segments;
    cli->stack_longs = program->stack / 4;
    if (has_new_dos()) {
        BPTR own_drawer = SetProgramDir(copy_of_current_drawer());
        SetProgramName(program->name);
        result = RunCommand(program->segments, program->stack, program->arguments,
                            strlen(program->arguments));
        UnLock(SetProgramDir(own_drawer));
    } else {
        result = run_on_old_dos(program, self);
    }
    /* A program that carries on in the background has taken its segments away from here. */
    if (cli->module)
        UnLoadSeg(cli->module);
    cli->module = 0;
    return result;
}

int32_t run_from_workbench(const struct Program *program)
{
    struct MsgPort replies;
    struct WBArg arguments[] = {{copy_of_current_drawer(), program->name}, program->project};
    struct WBStartup startup = {
        .message = {.node.type = NT_MESSAGE, .reply_port = &replies, .length = sizeof startup},
        .segments = program->segments,
        .argument_count = program->project.name ? 2 : 1,
        .arguments = arguments,
    };
    BPTR home = copy_of_current_drawer();

    if (!open_port(&replies))
        return RETURN_FAIL;
    Forbid();
    startup.process = CreateProc(program->name, 0, program->segments, program->stack);
    if (startup.process) {
        struct Process *process = (void *)startup.process - offsetof(struct Process, port);
        report.runner = process;
        if (has_new_dos())
            process->home_drawer = home;
        PutMsg(startup.process, &startup.message);
    }
    Permit();
    if (startup.process)
        WaitPort(&replies);
    close_port(&replies);
    UnLock(arguments[0].drawer);
    UnLoadSeg(program->segments);
    return startup.process ? RETURN_OK : RETURN_FAIL;
}
