; Horizontal and vertical guardians, and arrows. Each is eight bytes:
;
;   0   bits 0 to 2: its kind; bits 5 and 6: its frame; bit 7: it goes right
;   1   its ink, and in the top three bits a mask for its frame
;   2   its column, and in the top three bits its first frame; an arrow's height
;   3   its height, in half pixels
;   4   its speed downwards; an arrow's column
;   5   the page of its sprites
;   6   its least column or height; an arrow's feathers
;   7   its greatest

HORIZONTAL      equ 1
VERTICAL        equ 2
ARROW           equ 4

move_guardians: ld ix,GUARDIANS
_guardian:      ld a,(ix)
                cp 255
                ret z
                and 3
                call nz,move_guardian
                ld de,8
                add ix,de
                jr _guardian

move_guardian:  cp VERTICAL
                ld a,(ix)
                jr z,_vertical
                ret nc
                ld b,a
                ld a,(ix + 2)
                and 31
                bit 7,b
                jr z,_left
                ld c,(ix + 7)
                ld de,32 * 256 + 1
                ld l,$60
                jr _stride
_left:          ld c,(ix + 6)
                ld de,$E0FF
                ld l,0
; At column A with bound C: D changes the frame, and past frame L, E changes the column.
_stride:        ld h,a
                ld a,b
                and $60
                cp l
                jr nz,_frame
                ld a,h
                cp c
                ld a,b
                jr z,_turn
                ld a,(ix + 2)
                add a,e
                ld (ix + 2),a
_frame:         ld a,b
                add a,d
                xor b
                and $7F
                xor b
                ld (ix),a
                ret
_turn:          xor $80
                ld (ix),a
                ret

_vertical:      add a,32
                ld (ix),a
                ld a,(ix + 3)
                add a,(ix + 4)
                ld (ix + 3),a
                cp (ix + 7)
                jr nc,_bounce
                ld b,a
                ld a,(ix + 6)
                cp b
                ret c
                ld (ix + 3),a
_bounce:        xor a
                sub (ix + 4)
                ld (ix + 4),a
                ret

draw_guardians: ld ix,GUARDIANS
_guardian:      ld a,(ix)
                cp 255
                ret z
                and 7
                cp ARROW
                jr z,_arrow
                dec a
                cp VERTICAL
                jr nc,_next
                call ink_guardian
                ld a,(ix)
                and (ix + 1)
                or (ix + 2)
                and $E0
                ld e,a
                ld d,(ix + 5)
                ld c,(ix + 2)
                ld a,(ix + 3)
                call draw_sprite
                jp nz,kill
                jr _next
_arrow:         call fly_arrow
                jp nz,kill
_next:          ld de,8
                add ix,de
                jr _guardian

ink_guardian:   ld a,(ix + 3)
                ld c,(ix + 2)
                call find_colour
                ld a,(ix + 3)
                and 15
                ld b,4
                jr z,_ink
                ld b,6
_ink:           ld a,(ix + 1)
                and 15
                add a,$38
                and $47
                ld c,a
_cell:          bit 1,h
                ret nz
                ld a,(hl)
                and $38
                or c
                ld (hl),a
                ld de,1
                bit 0,b
                jr z,_on
                ld e,31
_on:            add hl,de
                djnz _cell
                ret

; Clears the zero flag if it meets the gardener.
fly_arrow:      ld a,(ix)
                rla
                sbc a,a
                cpl
                or 1
                add a,(ix + 4)
                ld (ix + 4),a
                ld c,a
                and $E0
                jr nz,_missed
                ld a,(ix + 2)
                call find_pixels
                ld b,(hl)
                ld (hl),255
                ld a,(ix + 2)
                call find_colour
                ld a,(hl)
                ld c,a
                or 7
                ld (hl),a
                cp c
                jr nz,_missed
                ld a,b
                or a
                ret
_missed:        xor a
                ret
