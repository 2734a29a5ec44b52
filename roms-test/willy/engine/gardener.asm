; The hero, who is two cells wide and two high, and moves two pixels at a step.

GARDENER        equ $9D00               ; four strides facing right, then four facing left

move_gardener:  ld a,(airborne)
                cp JUMPING
                jr nz,look_down
                ld a,(jump_count)
                and $FE
                sub 8
                call move_down
                cp 240
                jp nc,leave_up
                ld de,0
                call kinds_at
                ld a,EARTH
                call is_either
                jr z,bump_head
                ld hl,jump_count
                inc (hl)
                ld a,(hl)
                cp 18
                jr z,end_jump
; He can land only on the way down, when his feet are level with a cell's top.
                cp 13
                jr z,look_down
                cp 16
                jp nz,step

look_down:      ld a,(height)
                and 15
                jr nz,fall
                ld a,(height)
                cp 224
                jp nc,leave_down
                ld de,64
                call kinds_at
                ld a,FIRE
                call is_either
                jr z,fall
                ld a,b
                or c
                jr nz,stand

fall:           ld a,(airborne)
                cp JUMPING
                jp z,step
                or a
                jr z,begin_fall
                cp TOO_FAR
                adc a,0
                call drop
                ld a,8
                jr move_down

end_jump:       ld a,6
                ld (airborne),a
                ret

bump_head:      ld a,(height)
                cpl
                and 15
                inc a
                call move_down
begin_fall:     ld a,FALLING
drop:           ld (airborne),a
                ld hl,heading
                res 1,(hl)
                ret

; By A half pixels. Gives the new height.
move_down:      ld hl,height
                add a,(hl)
set_height:     ld (height),a
                push af
                and $F0
                ld l,a
                ld h,high COLOURS / 2
                add hl,hl
                ld a,(position)
                and 31
                or l
                ld l,a
                ld (position),hl
                pop af
                ret

; On cells of the kinds B and C.
stand:          ld a,(airborne)
                cp TOO_FAR
                jp nc,kill
                ld a,$DF
                in a,($FE)
                cpl
                and 3
                ld e,a                  ; bit 0: urged right; bit 1: urged left
                ld a,CONVEYOR_RIGHT
                call is_either
                jr nz,_not_right
                set 0,e
_not_right:     ld a,CONVEYOR_LEFT
                call is_either
                jr nz,_not_left
                set 1,e
_not_left:      ld a,(heading)
                add a,a
                add a,a
                add a,e
                ld e,a
                ld d,0
                ld hl,headings
                add hl,de
                ld a,(hl)
                ld (heading),a
                ld de,64
                call crumble
                ld de,65
                call crumble
                xor a
                ld (jump_count),a
                ld a,$7F
                in a,($FE)
                cpl
                and JUMPING
                ld (airborne),a

step:           ld a,(heading)
                bit 1,a
                ret z
                rra
                ld hl,stride
                ld a,(hl)
                jr c,step_left
                cp 3
                jr z,cross_right
                inc (hl)
                ret
step_left:      or a
                jr z,cross_left
                dec (hl)
                ret

; The next heading, for each heading and urge. He takes a move to turn round.
headings:       defb 0, 2, 1, 0
                defb 1, 0, 3, 1
                defb 0, 2, 1, 2
                defb 1, 0, 3, 3

cross_right:    ld a,(position)
                and 31
                cp 30
                jr z,leave_right
                ld ix,rightwards
                jr cross
cross_left:     ld a,(position)
                and 31
                jr z,leave_left
                ld ix,leftwards
cross:          ld c,0                  ; how far a ramp takes him down
                ld a,(airborne)
                or a
                jr nz,_look_ahead
                ld a,(ix + 3)
                call kind_near
                cp (ix + 4)
                jr nz,_no_way_down
                ld c,16
_no_way_down:   ld a,(ix + 2)
                add a,32
                call kind_near
                cp (ix + 5)
                jr nz,_look_ahead
                ld c,-16
_look_ahead:    ld a,(height)
                add a,c
                cp 240
                jr nc,leave_up
                and 15
                ld b,2
                jr z,_rows
                inc b
_rows:          ld a,c
                add a,a
                add a,(ix + 2)
_row:           push af
                call kind_near
                cp EARTH
                pop de
                ret z
                ld a,d
                add a,32
                djnz _row
                ld a,(position)
                add a,(ix)
                ld (position),a
                ld a,(ix + 1)
                ld (stride),a
                ld a,c
                jp move_down

; The change of column and the new stride; the column ahead; the cell under his back foot; the ramps
; that lead down and up.
rightwards:     defb 1, 0, 2, 64, RAMP_LEFT, RAMP_RIGHT
leftwards:      defb -1, 3, -1, 65, RAMP_RIGHT, RAMP_LEFT

leave_left:     ld bc,30 * 256 + 0
                jr leave_sideways
leave_right:    ld bc,0 * 256 + 1
leave_sideways: ld a,(position)
                and $E0
                or b
                ld (position),a
                jr leave
leave_up:       xor a
                ld (airborne),a
                ld a,208
                ld c,2
                jr leave_at
leave_down:     ld a,(airborne)
                cp TOO_FAR - 1
                call c,begin_fall
                xor a
                ld c,3
leave_at:       call set_height
; By exit C.
leave:          ld b,0
                ld hl,EXITS
                add hl,bc
                ld a,(hl)
                ld (room),a
                jp enter_room

; Wears the cell that is DE after his own down by a row of pixels, if it is a crumbling one.
crumble:        call kind_at
                cp CRUMBLING
                ret nz
                push hl
                ld a,high EMPTY_PIXELS
                ex de,hl
                call find_cell
                ex de,hl
                ld b,8
                xor a
_row:           ld c,(hl)
                ld (hl),a
                ld a,c
                inc h
                djnz _row
                dec h
                ld a,(hl)
                pop hl
                or a
                ret nz
                ld a,(ROOM + TILES_AT)
                ld (hl),a
                ret

; The kind of the cell that is A, signed, or DE after his own. Points HL at it in the empty room.
kind_near:      ld e,a
                rla
                sbc a,a
                ld d,a
kind_at:        ld hl,(position)
                add hl,de
                inc h
                inc h
                ld a,h
                sub high EMPTY_COLOURS
                and $FE
                ld a,AIR
                ret nz
                ld e,(hl)
                ld d,high KIND_OF
                ld a,(de)
                ret

; Gives in B and C the kinds of that cell and of the one to its right.
kinds_at:       push de
                call kind_at
                ld b,a
                pop de
                inc de
                call kind_at
                ld c,a
                ret

is_either:      cp b
                ret z
                cp c
                ret

; Fire kills in the six cells from his head down. The air that he is in gets white ink.
draw_gardener:  ld c,0
_cell:          ld a,c
                call kind_near
                cp FIRE
                jp z,kill
                or a
                jr nz,_next
                bit 6,c
                jr z,_whiten
                ld a,(height)
                and 15
                jr z,_next
_whiten:        dec h
                dec h
                bit 1,h
                jr nz,_next
                ld a,(hl)
                or 7
                ld (hl),a
_next:          ld a,c
                xor 1
                ld c,a
                rra
                jr c,_cell
                ld a,c
                add a,32
                ld c,a
                cp 96
                jr c,_cell

                ld a,(heading)
                add a,a
                add a,a
                ld hl,stride
                or (hl)
                rrca
                rrca
                rrca
                and $E0
                ld e,a
                ld d,high GARDENER
                ld a,(position)
                ld c,a
                ld a,(height)
                jp draw_sprite
