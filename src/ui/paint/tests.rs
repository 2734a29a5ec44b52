use std::rc::Rc;

use super::*;
use crate::{
    ui::settings::{Look, Scaling},
    video::{Frame, Rgb},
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
    let row = [0x12_3456, 0x12_3456, 0xFE_DCBA, 0xFE_DCBA, 0];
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
        match random.u8(0..7) {
            6 => scene.fill(rect, 40.0, colour),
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
        let mut look = [Look::Plain, Look::Television][random.usize(0..2)];
        for _ in 0..10 {
            for _ in 0..random.usize(0..4) {
                frame.pixels_mut()[random.usize(..47 * 36)] = random.u32(..1 << 24);
            }
            let (scene, mut fresh) = (random_scene(&mut random, size), Screen::default());
            if random.u8(0..5) == 0 {
                look = [Look::Plain, Look::Television][random.usize(0..2)];
            }
            kept.set_look(look);
            fresh.set_look(look);
            show(&mut kept, &frame, aspect, scaling, scene.clone());
            show(&mut fresh, &frame, aspect, scaling, scene);
            assert!(kept.pixels() == fresh.pixels(), "{size:?} {aspect} {scaling:?}");
        }
    }
}

const WHITE: Rgb = 0xFF_FFFF;

/// The light of a pixel's blue, on a display with a gamma of 2.2.
fn emitted(colour: Rgb) -> f64 {
    (f64::from(colour & 0xFF) / 255.0).powf(2.2)
}

/// The frame stretched over a whole window of this size.
fn stretched(frame: &Frame, look: Look, width: usize, height: usize) -> Vec<Rgb> {
    let (size, mut screen) = (Size { width, height }, Screen::default());
    screen.set_look(look);
    screen.show(frame, Placement::stretched(frame, size.into()), Scene::new(size));
    screen.pixels().to_vec()
}

#[test]
fn every_value_of_a_channel_comes_through_a_whole_scale() {
    let frame = frame_of(256, 1, |x, _| (x * 0x01_0101) as Rgb ^ 0xFF00);
    let shown = stretched(&frame, Look::Plain, 768, 3);
    assert!(shown.iter().enumerate().all(|(at, &it)| it == frame.pixels()[at % 768 / 3]));
}

#[test]
fn at_a_fractional_scale_every_pixel_is_equally_wide_and_has_a_sharp_edge() {
    let stripes = frame_of(64, 1, |x, _| if x % 2 == 1 { WHITE } else { 0 });
    let shown = stretched(&stripes, Look::Plain, 237, 1);
    for stripe in shown.split(|&it| it == 0).filter(|it| !it.is_empty()) {
        let width: f64 = stripe.iter().map(|&it| emitted(it)).sum();
        assert!((width - 237.0 / 64.0).abs() < 0.08, "{width}");
        assert!(stripe.iter().filter(|&&it| it != WHITE).count() <= 2);
    }
}

#[test]
fn a_shrunk_chequer_is_an_even_grey_of_half_the_light() {
    let chequer = frame_of(120, 120, |x, y| if (x + y) % 2 == 0 { WHITE } else { 0 });
    for side in [60, 17, 7, 1] {
        let shown = stretched(&chequer, Look::Plain, side, side);
        assert!(shown.iter().all(|&it| (emitted(it) - 0.5).abs() < 0.05), "{side}");
    }
}

#[test]
fn shapes_stay_within_their_clip_and_a_level_line_is_sharp() {
    let mut scene = Scene::new(Size { width: 960, height: 720 });
    scene.clipped(Rect::new(10.0, 10.0, 20.0, 20.0), |scene| {
        let picture = Rc::new(frame_of(2, 2, |_, _| 0xFF));
        scene.picture(Rect::new(-1e6, -1e6, 2e6, 2e6), &picture);
        scene.line((0.0, 15.0), (900.0, 15.0), 2.0, WHITE);
    });
    let mut screen = Screen::default();
    show(&mut screen, &Frame::new(4, 3), 1.0, Scaling::Fill, scene);
    let count = |colour| screen.pixels().iter().filter(|&&it| it == colour).count();
    assert_eq!([WHITE, 0xFF, 0].map(count), [40, 360, 960 * 720 - 400]);
}

#[test]
fn there_is_a_scanline_for_each_line_of_the_monitor() {
    for (rows, lines) in [(240, 240), (342, 342), (512, 256), (572, 286)] {
        let shown = stretched(&frame_of(8, rows, |_, _| 0xC0_C0C0), Look::Television, 1, 1080);
        let is_peak = |it: &&[Rgb]| it[0] < it[1] && it[1] >= it[2];
        assert_eq!(shown.windows(3).filter(is_peak).count(), lines);
    }
}

/// Moiré is a slow rise and fall, which is left when the scanlines themselves are blurred away.
#[test]
fn scanlines_make_no_moire_at_any_scale() {
    let bell: Vec<f64> = (-24..=24).map(|y| (-f64::from(y * y) / 72.0).exp()).collect();
    for (rows, grey) in [(240, WHITE), (342, 0x80_8080), (572, 0xD7_D7D7)] {
        let frame = frame_of(8, rows, |_, _| grey);
        for height in (300..1500).step_by(23).chain([480, 720, 1080]) {
            let shown = stretched(&frame, Look::Television, 1, height);
            let light: Vec<f64> = shown.into_iter().map(emitted).collect();
            let blur = |it: &[f64]| it.iter().zip(&bell).map(|(a, b)| a * b).sum::<f64>();
            let blurred = || light.windows(bell.len()).map(blur);
            let ratio = blurred().fold(0.0, f64::max) / blurred().fold(f64::MAX, f64::min);
            assert!(ratio < 1.015, "{rows} rows in {height}: {ratio}");
        }
    }
}

#[test]
fn what_is_bright_glows_a_short_way_in_its_own_colour() {
    let frame = frame_of(80, 60, |x, _| if x < 20 { 0xFF } else { 0 });
    let shown = stretched(&frame, Look::Television, 320, 240);
    let row = &shown[121 * 320..][..320];
    assert!(row[84] > 16 && row[84] < 80 && row[84..].is_sorted_by(|a, b| a >= b));
    assert_eq!(row[150], 0);
}

#[test]
fn neighbouring_frames_are_blended_in_linear_light_and_no_others() {
    // Half the light of white is 188 in sRGB.
    const GREY: Rgb = 0xBC_BCBC;
    let mut screen = Screen::default();
    let mut shown = |number, width, colour| {
        screen.set_blending(number);
        let scene = Scene::new(Size { width, height: 1 });
        show(&mut screen, &frame_of(width, 1, |_, _| colour), 1.0, Scaling::Fill, scene);
        screen.pixels()[0]
    };
    assert_eq!(shown(Some(1), 4, WHITE), WHITE);
    assert_eq!(shown(Some(2), 4, 0), GREY);
    assert_eq!(shown(Some(3), 4, WHITE), GREY);
    assert_eq!(shown(Some(3), 4, WHITE), GREY, "paused");
    assert_eq!(shown(Some(2), 4, 0), GREY, "rewinding");
    assert_eq!(shown(Some(2), 4, 0xFF), 0xFF, "another game at the same moment");
    assert_eq!(shown(Some(90), 4, 0), 0, "a save was loaded");
    assert_eq!(shown(Some(91), 6, WHITE), WHITE, "another size");
    assert_eq!(shown(Some(92), 6, 0xFF_0000), 0xFF_BCBC);
    assert_eq!(shown(None, 6, 0xFF_0000), 0xFF_0000, "switched off");
}

#[test]
fn a_tall_picture_on_a_television_is_also_the_same_when_drawn_in_parts() {
    let mut random = fastrand::Rng::with_seed(3);
    for height in [300, 500, 902, 1080] {
        let mut frame = frame_of(61, 451, |x, y| ((x * 7919 + y / 2 * 104_729) % (1 << 24)) as Rgb);
        let (size, mut kept) = (Size { width: 140, height }, Screen::default());
        kept.set_look(Look::Television);
        for _ in 0..6 {
            frame.pixels_mut()[random.usize(..61 * 451)] = WHITE;
            kept.show(&frame, Placement::stretched(&frame, size.into()), Scene::new(size));
            assert!(kept.pixels() == stretched(&frame, Look::Television, 140, height));
        }
    }
}
