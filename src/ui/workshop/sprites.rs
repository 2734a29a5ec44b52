//! The pages for drawing sprites, and for choosing one for a guardian.

use super::{
    Workshop,
    action::Action,
    art,
    controls::Group,
    frame::digit,
    sheet::{CAPTION, Sheet, row},
};
use crate::{
    games::willy::{
        edit::{Art, Change},
        world::{Animation, Guardian, Patrol},
    },
    ui::{
        paint::{Align, Rect},
        theme::*,
    },
};

const FRAMES: u8 = 8;

/// Places for so many square cards, as large as fit.
fn cards(room: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let columns = |side: f32| (room.width / side).max(1.0) as usize;
    let fits = |&side: &f32| count.div_ceil(columns(side)) as f32 * side <= room.height;
    let side = [80.0, 62.0, 46.0, 40.0, 28.0, 22.0].into_iter().find(fits).unwrap_or(16.0);
    let columns = columns(side);
    (0..count).map(move |index| {
        let (x, y) = ((index % columns) as f32 * side, (index / columns) as f32 * side);
        Rect::new(room.x + x, room.y + y, side - 4.0, side - 4.0)
    })
}

/// The preview cycles through the first four frames or the last four, starting at `edited`.
fn previewed_frame(edited: u8, moves: usize) -> u8 {
    edited & 4 | ((usize::from(edited) + moves / 2) % 4) as u8
}

impl Workshop {
    fn draw_sprite(&self, sheet: &mut Sheet, card: Rect, page: Option<u8>, frame: u8) {
        art::thumbnail(
            sheet.scene,
            card.inset(2.0, 2.0),
            &self.picture_of(Art::Sprite { page, frame }),
        );
    }

    pub(super) fn draw_sprites(&self, sheet: &mut Sheet, stage: Rect) {
        let mut room = stage.centred(stage.width.min(1020.0), stage.height).inset(16.0, 24.0);
        let art = Art::Sprite { page: self.tools.page, frame: self.tools.frame };
        self.draw_pixels(sheet, room.cut_left(room.height), art);
        room.cut_left(20.0);
        sheet.group = Group::Choices;
        sheet.scene.text(room.cut_top(36.0).cut_top(24.0), "The game's sprites", BODY.bold());
        let own = self.room().sprites.is_some().then_some(None);
        let pages: Vec<_> =
            own.into_iter().chain(self.world().sprites.keys().copied().map(Some)).collect();
        for (card, page) in cards(room, pages.len()).zip(pages) {
            let about = match page {
                None => "This cavern's own guardians".into(),
                _ if page == self.world().limits.willy_page => "Willy".into(),
                Some(page) => format!("The eight frames in page {page}"),
            };
            sheet.card(card, Action::Sprite(page, 0).about(about).on(page == self.tools.page));
            self.draw_sprite(sheet, card, page, 0);
        }
    }

    /// The panel that goes with the sprites.
    pub(super) fn draw_frames(&self, sheet: &mut Sheet, mut panel: Rect) {
        let (page, art) =
            (self.tools.page, Art::Sprite { page: self.tools.page, frame: self.tools.frame });
        let mut right = panel.cut_right(248.0);
        panel.cut_right(16.0);
        sheet.group = Group::Details;
        sheet.scene.text(row(&mut panel), "Frames", BODY.bold());
        let (mut strip, width) = (panel.cut_top(84.0), panel.width / f32::from(FRAMES));
        for frame in 0..FRAMES {
            let mut card = strip.cut_left(width).cut_left(width - 4.0);
            let spec =
                Action::Sprite(page, frame).about("Draw this frame").key(digit(frame.into()));
            sheet.card(card, spec.on(frame == self.tools.frame));
            let style = CAPTION.coloured(MOSS).aligned(Align::Centre);
            sheet.scene.text(card.cut_bottom(22.0), digit(frame.into()), style);
            self.draw_sprite(sheet, card.moved(0.0, 3.0), page, frame);
        }
        panel.cut_top(4.0);
        let text = "One that walks is drawn two pixels further along in each of four frames.";
        sheet.paragraph(panel, text, SMALL);

        sheet.group = Group::Colours;
        let mut preview = right.cut_top(62.0).cut_top(56.0);
        let frame = previewed_frame(self.tools.frame, self.moves());
        self.draw_sprite(sheet, preview.cut_left(56.0), page, frame);
        sheet.scene.text(preview.moved(10.0, 0.0), "Four frames in motion", SMALL);
        self.draw_transforms(sheet, [row(&mut right), row(&mut right)], art);
        let copy = Action::CopySprite(art.bitmap(self.world(), self.room()));
        let paste = self.tools.copied_sprite.map(|it| Action::Change(Change::Bitmap(art, it)));
        let paste = paste.unwrap_or_else(|| Action::refuse("Copy a frame first"));
        let buttons = vec![
            ("Copy", copy.about("Copy this frame").key("Ctrl+C")),
            ("Paste", paste.about("Make this frame like the copy").key("Ctrl+V")),
        ];
        sheet.buttons(row(&mut right), buttons);
    }

    pub(super) fn draw_gallery(&self, sheet: &mut Sheet, stage: Rect) {
        let selected = self.selected.map(|index| (index, self.room().guardians[index]));
        let Some((index, Guardian::Patrol(patrol))) = selected else { return };
        let mut room = stage.centred(stage.width.min(1020.0), stage.height).inset(16.0, 16.0);
        sheet.scene.text(room.cut_top(40.0).cut_top(28.0), "Choose a sprite", BODY.bold());
        let animations = self.world().animations();
        for (card, Animation { page, first, mask, .. }) in
            cards(room, animations.len()).zip(animations)
        {
            let animation = Animation { page, first, mask, ..patrol.animation };
            let change = Change::Guardian(index, Guardian::Patrol(Patrol { animation, ..patrol }));
            let is_on = page == patrol.animation.page && patrol.animation.shows(first);
            sheet.card(card, Action::Change(change).about("").on(is_on));
            let is_pointed = sheet.scene.area(card).contains(self.pointer);
            let count = if is_pointed { (self.moves() / 2) as u8 } else { 0 };
            self.draw_sprite(sheet, card, Some(page), (first | count & mask) & 7);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::previewed_frame;

    #[test]
    fn the_preview_cycles_however_long_it_has_run() {
        assert_eq!([0, 2, 4, 510, 512].map(|moves| previewed_frame(7, moves)), [7, 4, 5, 6, 7]);
    }
}
