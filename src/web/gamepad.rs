//! Reading gamepads.

use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

/// How far from its centre a stick may rest.
const RESTING: f64 = 0.3;

/// All pads as one.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// A bit for each pressed button.
    pub buttons: u32,
    /// The left stick that leans the most.
    pub stick: [f64; 2],
}

fn lean([x, y]: [f64; 2]) -> f64 {
    x.abs().max(y.abs())
}

#[derive(Default)]
pub struct Gamepads {
    /// The devices of unknown layout whose first two axes have been seen at their centre, as a stick's are at rest.
    /// A pedal's or a throttle's rest at one end.
    centred: Vec<u32>,
}

impl Gamepads {
    /// `None` if there is no pad, or the page may not ask.
    pub fn read(&mut self) -> Option<Reading> {
        let pads = web_sys::window()?.navigator().get_gamepads().ok()?;
        let pads: Vec<Gamepad> = pads.iter().filter(|pad| pad.is_object()).map(JsCast::unchecked_into).collect();
        self.centred.retain(|&index| pads.iter().any(|pad| pad.index() == index));
        let mut all = Reading::default();
        for pad in &pads {
            let Reading { buttons, stick } = self.read_one(pad);
            all.buttons |= buttons;
            if lean(stick) > lean(all.stick) {
                all.stick = stick;
            }
        }
        (!pads.is_empty()).then_some(all)
    }

    fn read_one(&mut self, pad: &Gamepad) -> Reading {
        let axes = pad.axes();
        let stick = [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0));
        if pad.mapping() == GamepadMappingType::Standard {
            let buttons = pad.buttons();
            let is_pressed = |index: &u32| buttons.get(*index).unchecked_into::<GamepadButton>().pressed();
            let buttons = (0..buttons.length().min(16)).filter(is_pressed).map(|index| 1 << index).sum();
            return Reading { buttons, stick };
        }
        // Its buttons could be anything, and a wrong guess might replace the level.
        let is_stick = self.centred.contains(&pad.index());
        if !is_stick && lean(stick) < RESTING {
            self.centred.push(pad.index());
        }
        Reading { buttons: 0, stick: if is_stick { stick } else { [0.0; 2] } }
    }
}
