; Drawing and printing.

FONT            equ $3C00

clear_screen:   ld hl,$4000
                ld de,$4001
                ld bc,6144
                ld (hl),l
                ldir
                ld bc,767
                ld (hl),70
                ldir
                ret

; The C letters at IX, at DE on the screen.
print:          ld a,(ix)
                push de
                call print_letter
                pop de
                inc e
                inc ix
                dec c
                jr nz,print
                ret

print_letter:   add a,a
                ld l,a
                ld h,high FONT / 4
                add hl,hl
                add hl,hl
                jr draw_rows

; The pixels at HL, in the cell whose attribute is at DE, in the buffer at page A.
draw_cell:      call find_cell
draw_rows:      ld b,8
_row:           ld a,(hl)
                ld (de),a
                inc l
                inc d
                djnz _row
                ret

; Moves DE from an attribute to its pixels in the buffer at page A.
find_cell:      rr d
                ld d,a
                ret nc
                set 3,d
                ret

; Points HL into COLOURS, at height A and the column in the low five bits of C.
find_colour:    and $F0
                ld l,a
                ld h,high COLOURS / 2
                add hl,hl
                jr add_column

; The same, into PIXELS.
find_pixels:    ld l,a
                rra
                and 7
                or high PIXELS
                ld h,a
                ld a,l
                and $70
                sla l
                jr nc,_upper
                set 3,h
_upper:         add a,a
                ld l,a
add_column:     ld a,c
                and 31
                or l
                ld l,a
                ret

; Lays the sprite at DE over PIXELS, at height A and column C. Clears the zero flag if it met ink.
draw_sprite:    call find_pixels
                ld bc,16 * 256
_row:           call lay_byte
                inc l
                call lay_byte
                dec l
                inc h
                ld a,h
                and 7
                jr nz,_on
                ld a,l
                add a,32
                ld l,a
                jr c,_half
                ld a,h
                sub 8
                ld h,a
_half:          bit 4,h
                jr nz,_done
_on:            djnz _row
_done:          ld a,c
                or a
                ret

lay_byte:       ld a,(de)
                and (hl)
                or c
                ld c,a
                ld a,(de)
                or (hl)
                ld (hl),a
                inc e
                ret
