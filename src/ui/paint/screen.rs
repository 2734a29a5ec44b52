//! The window's pixels. A game changes little from frame to frame, so only what differs is drawn,
//! and only that need be sent to the display.

use super::{Area, Placement, Scene, Size, font::Glyphs, raster::Canvas, scaler};
use crate::{
    ui::theme,
    video::{Frame, Rgb},
};

/// Changes are gathered into one area for each band of this many rows.
const BAND: usize = 24;

#[derive(Default)]
pub struct Screen {
    pixels: Vec<Rgb>,
    /// What the pixels show.
    picture: Vec<Rgb>,
    placement: Placement,
    scene: Scene,
    glyphs: Glyphs,
    changes: Vec<Area>,
}

impl Screen {
    pub fn size(&self) -> Size {
        self.scene.size
    }

    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// What the last [`show`](Self::show) drew.
    pub fn changes(&self) -> &[Area] {
        &self.changes
    }

    #[cfg(test)]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Goes on showing the same.
    pub fn keep(&mut self) {
        self.changes.clear();
    }

    /// Shows `scene` over `frame`.
    pub fn show(&mut self, frame: &Frame, placement: Placement, scene: Scene) {
        let size = scene.size;
        self.changes.clear();
        self.changes.resize(size.height.div_ceil(BAND), Area::default());
        let old = std::mem::replace(&mut self.scene, scene);
        if size == old.size && placement == self.placement {
            self.compare_picture(frame);
            self.compare_scene(&old);
        } else {
            self.pixels.resize(size.width * size.height, 0);
            self.picture = frame.pixels().to_vec();
            self.placement = placement;
            self.mark(size.into());
        }
        self.changes.retain(|area| !area.is_empty());
        for &clip in &self.changes {
            let mut canvas = Canvas { pixels: &mut self.pixels, stride: size.width, clip };
            if clip.within(placement.area) != clip {
                canvas.clear(theme::NIGHT);
            }
            scaler::draw(frame, placement.area, &mut canvas);
            for clipped in &self.scene.shapes {
                canvas.clip = clip.within(clipped.clip);
                canvas.draw(&clipped.shape, &mut self.glyphs);
            }
        }
    }

    fn mark(&mut self, area: Area) {
        let area = area.within(self.size().into());
        if area.is_empty() {
            return;
        }
        for band in area.top as usize / BAND..(area.bottom as usize).div_ceil(BAND) {
            let (top, bottom) = ((band * BAND) as i32, ((band + 1) * BAND) as i32);
            let part = area.within(Area { top, bottom, ..area });
            self.changes[band] = self.changes[band].joined(part);
        }
    }

    fn compare_picture(&mut self, frame: &Frame) {
        let width = frame.width();
        for (y, new) in frame.pixels().chunks(width.max(1)).enumerate() {
            let old = &mut self.picture[y * width..][..width];
            if old == new {
                continue;
            }
            let differs = |(old, new): (&Rgb, &Rgb)| old != new;
            let left = old.iter().zip(new).position(differs).unwrap_or(0) as i32;
            let right = old.iter().zip(new).rposition(differs).unwrap_or(width) as i32 + 1;
            old.copy_from_slice(new);
            let part = Area { left, top: y as i32, right, bottom: y as i32 + 1 };
            // At a scale that is not whole, a pixel reaches into its neighbours.
            self.mark(self.placement.area_of(part).grown(1));
        }
    }

    fn compare_scene(&mut self, old: &Scene) {
        let (old, new) = (&old.shapes, &self.scene.shapes);
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[same_start..], &new[same_start..]);
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
        let changed: Vec<Area> = old.iter().chain(new).map(|shape| shape.bounds()).collect();
        changed.into_iter().for_each(|area| self.mark(area));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ui::paint::{Rect, Style},
        ui::settings::Scaling,
    };

    fn show(screen: &mut Screen, frame: &Frame, aspect: f32, scaling: Scaling, scene: Scene) {
        screen.show(frame, Placement::fitted(frame, aspect, scene.size.into(), scaling), scene);
    }

    #[test]
    fn a_whole_scale_repeats_each_pixel_exactly() {
        let mut frame = Frame::new(2, 1);
        frame.pixels_mut().copy_from_slice(&[0x12_3456, 0xFE_DCBA]);
        let mut screen = Screen::default();
        show(&mut screen, &frame, 1.0, Scaling::Whole, Scene::new(Size { width: 5, height: 2 }));
        let row = [0x12_3456, 0x12_3456, 0xFE_DCBA, 0xFE_DCBA, theme::NIGHT];
        assert_eq!(screen.pixels(), [row, row].concat());
    }

    #[test]
    fn nothing_is_drawn_when_nothing_has_changed() {
        let (frame, mut screen) = (Frame::new(32, 24), Screen::default());
        let scene = Scene::new(Size { width: 96, height: 72 });
        show(&mut screen, &frame, 1.0, Scaling::Whole, scene.clone());
        assert!(!screen.changes().is_empty());
        show(&mut screen, &frame, 1.0, Scaling::Whole, scene);
        assert_eq!(screen.changes(), []);
    }

    fn random_scene(random: &mut fastrand::Rng, size: Size) -> Scene {
        let mut scene = Scene::new(size);
        for _ in 0..random.usize(0..4) {
            let [x, y, width, height] = [(); 4].map(|()| random.f32() * 900.0 - 100.0);
            let (rect, colour) = (Rect { x, y, width, height }, random.u32(..1 << 24));
            match random.u8(0..6) {
                4 => scene.line((x, y), (width, height), 20.0, colour),
                5 => scene.clipped(rect, |scene| {
                    let mut frame = Frame::new(random.usize(1..90), random.usize(1..90));
                    frame.pixels_mut().fill_with(|| random.u32(..1 << 24));
                    scene.fitted_picture(rect.inset(-90.0, -90.0), &frame.into());
                }),
                0 => scene.tint(rect, 40.0, colour, random.u8(..)),
                1 => scene.outline(rect, 30.0, 9.0, colour),
                2 => scene.shadow(rect, 30.0, 50.0),
                _ => scene.text(rect, "Åjg ⚙ quick", Style::new(90.0, colour)),
            }
        }
        scene
    }

    #[test]
    fn drawing_only_the_changes_gives_the_same_pixels_as_drawing_everything() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..40 {
            let size = Size { width: random.usize(1..200), height: random.usize(1..150) };
            let aspect = [1.0, 1.04, 2.0][random.usize(0..3)];
            let scaling = [Scaling::Whole, Scaling::Fill][random.usize(0..2)];
            let (mut frame, mut kept) = (Frame::new(47, 36), Screen::default());
            for _ in 0..10 {
                for _ in 0..4 {
                    frame.pixels_mut()[random.usize(..47 * 36)] = random.u32(..1 << 24);
                }
                let (scene, mut fresh) = (random_scene(&mut random, size), Screen::default());
                show(&mut kept, &frame, aspect, scaling, scene.clone());
                show(&mut fresh, &frame, aspect, scaling, scene);
                assert!(kept.pixels() == fresh.pixels(), "{size:?} {aspect} {scaling:?}");
            }
        }
    }
}
