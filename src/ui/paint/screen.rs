//! The window's pixels. A game changes little from frame to frame, so only what differs is drawn,
//! and only that need be sent to the display.

use super::{
    Area, Placement, Scene, Size, blend::Blender, font::Glyphs, raster::Canvas, scaler,
    television::Television,
};
use crate::{
    ui::settings::Look,
    video::{Frame, Rgb},
};

/// The colour beside the picture. Any other colour would outshine the picture's own black.
const SURROUND: Rgb = 0;
/// Changes are gathered into one area for each band of this many rows.
const BAND: usize = 24;

#[derive(Default)]
pub struct Screen {
    pixels: Vec<Rgb>,
    /// What the pixels show.
    picture: Vec<Rgb>,
    placement: Placement,
    scene: Scene,
    television: Option<Television>,
    blending: Option<(Blender, u64)>,
    glyphs: Glyphs,
    changes: Vec<Area>,
    is_small: bool,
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

    /// For a host that knows the display to be as small as a phone's, however many pixels it has.
    #[cfg(target_family = "wasm")]
    pub fn set_small(&mut self, is_small: bool) {
        self.is_small = is_small;
    }

    pub fn is_small(&self) -> bool {
        self.is_small
    }

    pub fn set_look(&mut self, look: Look) {
        if (look == Look::Television) != self.television.is_some() {
            self.television = self.television.is_none().then(Television::default);
            self.placement = Placement::default();
        }
    }

    /// Gives the machine's number for the frame that is shown next, if frames are to be blended.
    pub fn set_blending(&mut self, frame_number: Option<u64>) {
        let blender = self.blending.take().map(|(blender, _)| blender);
        self.blending = frame_number.map(|number| (blender.unwrap_or_default(), number));
    }

    /// Shows `scene` over `frame`.
    pub fn show(&mut self, frame: &Frame, placement: Placement, scene: Scene) {
        let mut blending = self.blending.take();
        let frame = blending.as_mut().map_or(frame, |(it, number)| it.blend(frame, *number));
        self.find_changes(frame, placement, scene);
        for index in 0..self.changes.len() {
            self.draw(frame, self.changes[index]);
        }
        self.blending = blending;
    }

    fn find_changes(&mut self, frame: &Frame, placement: Placement, scene: Scene) {
        let size = scene.size;
        self.changes.clear();
        self.changes.resize(size.height.div_ceil(BAND), Area::default());
        let old = std::mem::replace(&mut self.scene, scene);
        let is_laid_out_alike = size == old.size && placement == self.placement;
        if let Some(television) = &mut self.television
            && (!is_laid_out_alike || self.picture != frame.pixels())
        {
            *television = Television::showing(frame);
        }
        if is_laid_out_alike {
            self.compare_picture(frame);
            self.compare_scene(&old);
        } else {
            self.pixels.resize(size.width * size.height, 0);
            self.picture = frame.pixels().to_vec();
            self.placement = placement;
            self.mark(size.into());
        }
        self.changes.retain(|area| !area.is_empty());
        self.changes.dedup_by(|lower, upper| {
            let joins =
                (lower.left, lower.right, lower.top) == (upper.left, upper.right, upper.bottom);
            if joins {
                upper.bottom = lower.bottom;
            }
            joins
        });
    }

    fn draw(&mut self, frame: &Frame, clip: Area) {
        let mut canvas = Canvas { pixels: &mut self.pixels, stride: self.scene.size.width, clip };
        let shapes = &self.scene.shapes;
        let lowest = shapes.iter().rposition(|it| it.hides(clip));
        if lowest.is_none() {
            let area = self.placement.area;
            if clip.within(area) != clip {
                canvas.clear(SURROUND);
            }
            scaler::draw(frame, area, self.television.as_ref(), &mut canvas);
        }
        for clipped in &shapes[lowest.unwrap_or(0)..] {
            canvas.clip = clip.within(clipped.clip);
            canvas.draw(&clipped.shape, &mut self.glyphs);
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
        let reach = self.television.as_ref().map_or(0, |it| it.glow.reach());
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
            self.mark(
                self.placement.area_of(part.grown(reach)).grown(1).within(self.placement.area),
            );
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
