| mathffp.library, for AROS. Kickstart's changes no register but D0 and sets the condition codes.
| Programs rely on both, as does Commodore's mathtrans.library, and AROS's own does neither.
|
| A number has 24 bits of fraction, a sign, and 7 bits of exponent in excess 64.

        .section .rodata
        .globl  ffp_functions
        .even
ffp_functions:
        .long   fix, float, compare, test, absolute, negate
        .long   add, subtract, multiply, divide, floor, ceiling, 0

        .macro  enter
        movem.l %d1-%d5,-(%sp)
        .endm

| Takes the exponent out of a number.
        .macro  split number, exponent
        moveq   #0x7F,\exponent
        and.b   \number,\exponent
        clr.b   \number
        .endm

        .text
fix:    enter
        move.b  %d0,%d4
        split   %d0,%d2
        moveq   #64+32,%d3
        sub.w   %d2,%d3
        bgt.s   1f
        moveq   #-1,%d0
        lsr.l   #1,%d0
        tst.b   %d4
        bpl     overflowed
        not.l   %d0
        bra     overflowed
1:      cmp.w   #32,%d3
        bcc     zero
        lsr.l   %d3,%d0
        tst.b   %d4
        bpl.s   2f
        neg.l   %d0
2:      movem.l (%sp)+,%d1-%d5
        rts

float:  enter
        moveq   #64+32,%d2
        tst.l   %d0
        smi     %d4
        bpl     normalise
        neg.l   %d0
        bra     normalise

| The result is the sign of D1 - D0, and yet the condition codes are those of D0 - D1.
compare:
        enter
        bsr.s   rank
        exg     %d0,%d1
        bsr.s   rank
        cmp.l   %d1,%d0
        sgt     %d0
        slt     %d1
        sub.b   %d0,%d1
        move.b  %d1,%d0
        ext.w   %d0
        ext.l   %d0
        move.l  %d0,%d1
        neg.l   %d1
        movem.l (%sp)+,%d1-%d5
        rts

| Makes D0 an integer that is in the same order among others.
rank:   tst.b   %d0
        beq.s   2f
        ror.l   #8,%d0
        bclr    #31,%d0
        beq.s   1f
        neg.l   %d0
1:      rts
2:      moveq   #0,%d0
        rts

test:   moveq   #0,%d0
        tst.b   %d1
        beq.s   1f
        moveq   #-1,%d0
        tst.b   %d1
        bmi.s   1f
        moveq   #1,%d0
1:      rts

absolute:
        and.b   #0x7F,%d0
        rts

negate: tst.b   %d0
        beq.s   1f
        eor.b   #0x80,%d0
1:      rts

subtract:
        enter
        tst.b   %d1
        beq     leave
        eor.b   #0x80,%d1
        bra.s   1f
add:    enter
        tst.b   %d1
        beq     leave
1:      move.b  %d0,%d4
        move.b  %d1,%d5
        split   %d0,%d2
        split   %d1,%d3
        cmp.w   %d3,%d2
        bhi.s   3f
        bcs.s   2f
        cmp.l   %d1,%d0
        bcc.s   3f
2:      exg     %d0,%d1                 | D0 is to be the larger
        exg     %d2,%d3
        exg     %d4,%d5
3:      sub.w   %d2,%d3
        neg.w   %d3
        cmp.w   #32,%d3
        bcc.s   round
        lsr.l   %d3,%d1
        eor.b   %d4,%d5
        bmi.s   4f
        add.l   %d1,%d0
        bcc.s   round
        roxr.l  #1,%d0
        addq.w  #1,%d2
        bra.s   round
4:      sub.l   %d1,%d0

| From here on, D0 is the fraction, D2 the exponent, and bit 7 of D4 the sign.
normalise:
        tst.l   %d0
        bmi.s   round
        beq.s   zero
1:      subq.w  #1,%d2
        add.l   %d0,%d0
        bpl.s   1b
round:  add.l   #0x80,%d0
        bcc.s   1f
        roxr.l  #1,%d0
        addq.w  #1,%d2
1:      tst.w   %d2
        ble.s   zero
        cmp.w   #0x7F,%d2
        bgt.s   too_large
        and.b   #0x80,%d4
        or.b    %d4,%d2
        move.b  %d2,%d0
leave:  movem.l (%sp)+,%d1-%d5
        tst.b   %d0
        rts
zero:   moveq   #0,%d0
        bra.s   leave
too_large:
        moveq   #-1,%d0
        move.b  %d4,%d0
        or.b    #0x7F,%d0
overflowed:
        movem.l (%sp)+,%d1-%d5
        or.b    #2,%ccr
        rts

multiply:
        enter
        move.b  %d0,%d4
        beq.s   zero
        tst.b   %d1
        beq.s   zero
        eor.b   %d1,%d4
        split   %d0,%d2
        split   %d1,%d3
        add.w   %d3,%d2
        sub.w   #64,%d2
        move.w  %d0,%d3                 | the low halves' product is too small to count
        move.w  %d1,%d5
        swap    %d0
        swap    %d1
        mulu.w  %d1,%d3
        mulu.w  %d0,%d5
        mulu.w  %d1,%d0
        add.l   %d5,%d3
        clr.w   %d3
        addx.w  %d3,%d3
        swap    %d3
        add.l   %d3,%d0
        bra     normalise

divide: enter
        move.b  %d0,%d4
        eor.b   %d1,%d4
        tst.b   %d1
        beq.s   too_large
        tst.b   %d0
        beq.s   zero
        split   %d0,%d2
        split   %d1,%d3
        sub.w   %d3,%d2
        add.w   #64+1,%d2
        lsr.l   #1,%d1
        lsr.l   #1,%d0
        move.l  %d0,%d5
        moveq   #0,%d0
        moveq   #25,%d3
1:      add.l   %d0,%d0
        cmp.l   %d1,%d5
        bcs.s   2f
        sub.l   %d1,%d5
        addq.w  #1,%d0
2:      add.l   %d5,%d5
        dbra    %d3,1b
        lsl.l   #6,%d0
        bra     normalise

ceiling:
        bsr     negate
        bsr.s   floor
        bra     negate

floor:  enter
        move.l  %d0,%d5
        move.l  %d0,%d1
        split   %d1,%d2
        sub.w   #64,%d2
        cmp.w   #24,%d2
        bge     leave
        moveq   #0,%d0
        tst.w   %d2
        ble.s   1f
        moveq   #-1,%d0
        lsr.l   %d2,%d0
        not.l   %d0
        and.l   %d5,%d0
        move.b  %d5,%d0
1:      cmp.l   %d5,%d0
        beq     leave
        tst.b   %d5
        bpl     leave
        move.l  #0x800000C1,%d1         | minus one
        bsr     add
        bra     leave
