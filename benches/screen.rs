//! Drawing a frame into a window of 1920×1080, when every pixel of the picture has changed.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use orangery::internals::ui::{
    paint::{Placement, Scene, Screen, Size, frame_of},
    settings::{Look, Scaling},
};

const WINDOW: Size = Size { width: 1920, height: 1080 };

/// Each with its width, its height, how many rows show the same line, and its pixels' aspect.
const PICTURES: [(&str, usize, usize, usize, f32); 5] = [
    ("spectrum", 320, 240, 1, 1.0),
    ("macintosh", 512, 342, 1, 1.0),
    ("archimedes", 640, 512, 2, 1.0),
    ("amiga", 752, 572, 2, 1.04),
    ("amiga-interlaced", 752, 572, 1, 1.04),
];

const LOOKS: [(&str, Look, bool); 3] = [
    ("plain", Look::Plain, false),
    ("television", Look::Television, false),
    ("television-blended", Look::Television, true),
];

fn frames(criterion: &mut Criterion) {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, width, height, repeats, aspect) in PICTURES {
        // Two frames in turn would blend to a picture that never changes.
        let frames = [(); 3].map(|()| {
            let noise: Vec<u32> = (0..width * height).map(|_| random.u32(..1 << 24)).collect();
            frame_of(width, height, |x, y| noise[y / repeats * width + x])
        });
        let placement = Placement::fitted(&frames[0], aspect, WINDOW.into(), Scaling::Fill);
        for (label, look, blends) in LOOKS {
            let (mut screen, mut number) = (Screen::default(), 0);
            screen.set_look(look);
            criterion.bench_function(&format!("screen/{name}/{label}"), |bencher| {
                bencher.iter(|| {
                    number += 1;
                    screen.set_blending(blends.then_some(number));
                    screen.show(&frames[number as usize % 3], placement, Scene::new(WINDOW));
                    black_box(screen.pixels());
                });
            });
        }
    }
}

criterion_group!(benches, frames);
criterion_main!(benches);
