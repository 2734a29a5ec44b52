| The patches' library calls, and the entry points that take their arguments in registers.

        .include "call.i"

        call    SysBase, FindResident, 96, a1
        call    SysBase, InitResident, 102, a1, d1
        call    GfxBase, MakeVPort, 216, a0, a1
        call    IntuitionBase, RethinkDisplay, 390

        .section .start,"ax"
        .globl  _start
_start: move.l  4.w,SysBase
        jmp     patch

        .text
        .globl  free_if_whole, get_filled_colour_map, make_screen_in_a0, watch_begin_io
        .globl  acknowledge_servers, free_unshown_raster

| FreeMem, but only for a block that has guard bytes at each end.
free_if_whole:
        cmp.b   #0xDB,-1(%a1)
        bne.s   1f
        cmp.b   #0xDB,(%a1,%d0.l)
        bne.s   1f
        move.l  real_free_mem,-(%sp)
1:      rts

free_unshown_raster:
        movem.l %d0-%d1/%a0,-(%sp)
        move.l  %a0,-(%sp)
        jsr     is_dropped_plane
        addq.l  #4,%sp
        tst.l   %d0
        movem.l (%sp)+,%d0-%d1/%a0
        bne.s   1f
        move.l  real_free_raster,-(%sp)
1:      rts

get_filled_colour_map:
        move.l  real_get_colour_map,%a0
        jsr     (%a0)
        move.l  %d0,-(%sp)
        move.l  %d0,-(%sp)
        jsr     fill_colour_map
        addq.l  #4,%sp
        move.l  (%sp)+,%d0
        rts

make_screen_in_a0:
        move.l  %a0,-(%sp)
        jsr     make_screen
        addq.l  #4,%sp
        rts

| No other task may queue a request between this one and any that is put before it.
watch_begin_io:
        move.l  %a1,-(%sp)              | the request
        jsr     Forbid
        move.l  (%sp),-(%sp)
        jsr     note_request
        addq.l  #4,%sp
        move.l  (%sp)+,%a1
        move.l  real_begin_io,%a0
        jsr     (%a0)
        jmp     Permit

| Kickstart's chain of servers clears its interrupt's request, and AROS leaves that to the caller.
| A program that has its own copy of Kickstart's caller would be interrupted without end.
        .macro  acknowledge bit
        move.l  84+12*\bit+4(%a0),real_\bit     | iv_Code
        move.l  #serve_\bit,84+12*\bit+4(%a0)
        .pushsection .text.servers,"ax"
serve_\bit:
        move.l  real_\bit,%a5
        jsr     (%a5)
        move.w  #1<<\bit,0xDFF09C
        rts
        .popsection
        .lcomm  real_\bit, 4
        .endm

acknowledge_servers:
        move.l  SysBase,%a0
        .irp    bit, 3, 4, 5, 13        | PORTS, COPER, VERTB and EXTER
        acknowledge \bit
        .endr
        rts
