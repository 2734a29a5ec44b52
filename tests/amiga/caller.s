| Calls a library's functions for a table of cases, and leaves the answers in their places.
| A case is the function's offset, D0 to D3, the condition codes, and room for a second result.
| The table's address goes to 240 when all is done.
        move.l  4.w,a6
        lea     name(pc),a1
        moveq   #0,d0
        jsr     -552(a6)
        move.l  d0,a6
        lea     cases(pc),a4
next:   move.l  (a4)+,d7
        beq.s   done
        movem.l (a4),d0-d3
        lea     20(a4),a0
        .if     POINTER_IN_D1
        cmp.w   #-54,d7
        bne.s   1f
        move.l  a0,d1
        .endif
1:      movem.l d7/a4/a6,-(sp)
        jsr     (a6,d7.l)
        move.w  sr,d4
        movem.l (sp)+,d7/a4/a6
        and.l   #15,d4
        movem.l d0-d4,(a4)
        lea     28(a4),a4
        bra.s   next
done:   lea     cases(pc),a4
        move.l  a4,240.w
