//! Reading gamepads.

use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

/// All pads as one: a bit for each pressed button, and the left stick that leans the most.
/// `None` if there is no pad, or the page may not ask.
pub fn read() -> Option<(u32, [f64; 2])> {
    let pads = web_sys::window()?.navigator().get_gamepads().ok()?;
    let pads = pads.iter().filter(|pad| pad.is_object()).map(JsCast::unchecked_into::<Gamepad>);
    let read = |pad: Gamepad| {
        let buttons = pad.buttons();
        let axes = pad.axes();
        let is_pressed = |index: &u32| buttons.get(*index).unchecked_into::<GamepadButton>().pressed();
        let bits: u32 = (0..buttons.length().min(16)).filter(is_pressed).map(|index| 1 << index).sum();
        (bits, [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0)))
    };
    let lean = |[x, y]: [f64; 2]| x.abs() + y.abs();
    pads.map(read).reduce(|a, b| (a.0 | b.0, if lean(a.1) >= lean(b.1) { a.1 } else { b.1 }))
}
