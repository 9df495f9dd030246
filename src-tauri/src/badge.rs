//! The app's icon with a mark for what the engine is doing. The marks differ in shape as well as colour.

use filewright_engine::api::Activity;
use tauri::image::Image;

const WHITE: [u8; 4] = [255, 255, 255, 255];

pub fn icon_for(activity: Activity, plain: &Image<'_>) -> Image<'static> {
    let (width, mut pixels) = (plain.width(), plain.rgba().to_vec());
    let radius = width as f32 * 0.3;
    for (index, pixel) in (0..).zip(pixels.chunks_exact_mut(4)) {
        // From the middle of the mark in the lower right corner, whose edge is at 1.
        let [x, y] = [index % width, index / width].map(|at| (at as f32 + 0.5 - width as f32 + radius) / radius);
        let (colour, is_in_shape) = match activity {
            _ if x.hypot(y) > 1.0 => continue,
            Activity::Idle => break,
            Activity::Busy => ([22, 140, 84, 255], x > -0.35 && y.abs() < (0.6 - x) * 0.55),
            Activity::Paused => ([90, 94, 104, 255], (0.12..0.45).contains(&x.abs()) && y.abs() < 0.5),
            Activity::Failed => ([208, 44, 44, 255], x.abs() < 0.17 && y.abs() < 0.65 && !(0.15..0.35).contains(&y)),
        };
        pixel.copy_from_slice(if is_in_shape { &WHITE } else { &colour });
    }
    Image::new_owned(pixels, width, plain.height())
}
