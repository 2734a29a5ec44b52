| The starter's library calls, and the routines that need control of registers or the stack.

        .include "call.i"

        call    SysBase, FindResident, 96, a1
        call    SysBase, FindName, 276, a0, a1
        call    ExpansionBase, FindConfigDev, 72, a0, d0, d1
        call    DOSBase, Flush, 360, d1
        call    DOSBase, RunCommand, 504, d1, d2, d3, d4
        call    DOSBase, SetProgramName, 570, d1
        call    DOSBase, SetProgramDir, 594, d1
        call    DOSBase, AssignLock, 612, d1, d2
        call    DOSBase, AssignPath, 624, d1, d2
        call    DOSBase, AssignAdd, 630, d1, d2

        .text
        .globl  watch_open_library, watch_open_device, call_on_stack, shield_interrupts

| Old programs rely on the flags and scratch registers that these calls leave, so both are kept.
watch_open_library:
        move.l  %a1,-(%sp)              | the name
        move.l  %d0,-(%sp)              | the version
        pea     1f(%pc)
        move.l  real_open_library,-(%sp)
        rts
1:      movem.l %d0-%d1/%a0-%a1,-(%sp)
        bra.s   note

watch_open_device:
        move.l  %a0,-(%sp)              | the name
        pea     0.w
        pea     1f(%pc)
        move.l  real_open_device,-(%sp)
        rts
1:      movem.l %d0-%d1/%a0-%a1,-(%sp)
        addq.b  #1,%d0                  | only IOERR_OPENFAIL means that it is missing
        ext.w   %d0
        ext.l   %d0
note:   movem.l 16(%sp),%d1/%a0-%a1     | the version, the name and the caller
        movem.l %d0-%d1/%a0-%a1,-(%sp)
        jsr     note_opening
        lea     16(%sp),%sp
        movem.l (%sp)+,%d0-%d1/%a0-%a1
        addq.l  #8,%sp
        tst.l   %d0
        rts

| Old games hook the level 3 interrupt and trust A5 to be as they left it. Under Kickstart a lower
| interrupt leaves A5 pointing into ROM, where a stray write does no harm; under AROS it points into
| the stack. So levels 1 and 2 are made to hold level 3 off until they are done.
shield_interrupts:
        move.l  0x64.w,level_1+6
        move.l  0x68.w,level_2+6
        move.l  #level_1,0x64.w
        move.l  #level_2,0x68.w
        rts
level_1:
        move.w  #0x2300,%sr
        jmp     0:l
level_2:
        move.w  #0x2300,%sr
        jmp     0:l

| A command finds its stack's size above its return address, and may change every register.
| Exit() returns through the pointer to that size which is kept in the process.
call_on_stack:
        movem.l %d2-%d7/%a2-%a6,-(%sp)
        move.l  %sp,%a2
        move.l  48(%a2),%a1             | entry
        move.l  52(%a2),%sp             | stack_top
        move.l  %a2,-(%sp)
        move.l  56(%a2),-(%sp)          | stack_size
        move.l  60(%a2),%a0             | arguments
        move.l  64(%a2),%d0             | length
        move.l  68(%a2),%a2             | return_address
        move.l  %sp,(%a2)
        jsr     (%a1)
        move.l  4(%sp),%sp
        movem.l (%sp)+,%d2-%d7/%a2-%a6
        rts
