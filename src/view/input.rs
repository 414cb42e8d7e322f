//! From held keys, d-pads and sticks to moves: chords, a dead zone, a steady repeat, and no press counted twice.

use crate::grid::Direction;

/// In milliseconds.
const CHORD_WINDOW: f64 = 55.0;
const FIRST_REPEAT: f64 = 300.0;
const REPEAT: f64 = 95.0;
/// A pad that also sends key presses sends the two within this time.
const ECHO: f64 = 120.0;
/// How far a stick must lean to count, and to keep counting.
const DEAD_ZONE: f64 = 0.5;
const HELD_DEAD_ZONE: f64 = 0.35;

/// East and south are positive.
pub type Lean = [i32; 2];

#[derive(Clone, Copy)]
pub enum Source {
    Keys,
    Pad,
}

#[derive(Clone, Copy, Default)]
struct Held {
    lean: Lean,
    /// What a repeat sends.
    sends: Lean,
    /// When the next move is due.
    due: f64,
    /// The first move is held back, in case a second key makes it a diagonal.
    waiting: bool,
    /// The press is the other source's echo.
    muted: bool,
    pressed_at: Option<f64>,
}

#[derive(Default)]
pub struct Input {
    held: [Held; 2],
    buttons: u32,
    buttons_due: f64,
}

words! {
    /// What a gamepad's buttons do, in the order of the standard layout.
    pub enum PadCommand {
        Act = "act",
        Undo = "undo",
        Hint = "hint",
        Reroll = "reroll",
        Back = "back",
        Forward = "forward",
        ZoomOut = "zoom-out",
        ZoomIn = "zoom-in",
        Generator = "generator",
        Mode = "mode",
        Restart = "restart",
    }
}

impl PadCommand {
    fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Back | Self::Forward | Self::ZoomOut | Self::ZoomIn)
    }
}

/// What gamepads ask for now.
#[derive(serde::Serialize, schemars::JsonSchema)]
pub struct PadReading {
    direction: Option<Direction>,
    command: Option<PadCommand>,
}

fn direction(lean: Lean) -> Option<Direction> {
    const LEANS: [Lean; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
    LEANS.iter().position(|&own| own == lean).map(|index| Direction::ALL[index])
}

impl Input {
    /// Reports what a source holds now. With `diagonals`, two directions held together make one.
    pub fn hold(&mut self, source: Source, lean: Lean, now: f64, diagonals: bool) -> Option<Direction> {
        let other = self.held[1 - source as usize];
        let held = &mut self.held[source as usize];
        let before = std::mem::replace(&mut held.lean, lean);
        let gained = [0, 1].map(|axis| if lean[axis] == before[axis] { 0 } else { lean[axis] });
        let straight = |lean: Lean| if diagonals || lean[0] == 0 { lean } else { [lean[0], 0] };
        let sent = if gained != [0, 0] {
            let is_fresh = before == [0, 0];
            if is_fresh {
                let echoes = other.sends == straight(lean)
                    && !other.muted
                    && other.pressed_at.is_some_and(|then| now - then < ECHO);
                held.muted = echoes;
                held.pressed_at = Some(now);
            }
            held.sends = if diagonals { lean } else { straight(gained) };
            held.waiting = is_fresh && diagonals && lean.contains(&0);
            held.due = now + if held.waiting { CHORD_WINDOW } else { FIRST_REPEAT };
            (!held.waiting).then_some(held.sends)
        } else if held.waiting && (lean != before || now >= held.due) {
            held.waiting = false;
            held.due = now + FIRST_REPEAT;
            Some(held.sends)
        } else if lean != before {
            held.due = now + FIRST_REPEAT;
            held.sends = if lean == [0, 0] { held.sends } else { straight(lean) };
            None
        } else if lean != [0, 0] && now >= held.due {
            // Counting from when it was due keeps the pace steady, whatever the rate of reports.
            held.due = (held.due + REPEAT).max(now + REPEAT / 2.0);
            Some(held.sends)
        } else {
            None
        };
        if held.muted { None } else { direction(sent?) }
    }

    /// Whether a key's move is being held back for a chord.
    pub fn is_waiting(&self) -> bool {
        self.held[Source::Keys as usize].waiting
    }

    /// Reads a pad: a bit for each pressed button, and the left stick.
    pub fn pad(&mut self, buttons: u32, stick: [f64; 2], now: f64, diagonals: bool) -> PadReading {
        let pressed = |button: u32| (buttons >> button & 1) as i32;
        let lean = match [pressed(15) - pressed(14), pressed(13) - pressed(12)] {
            [0, 0] => stick_lean(stick, self.held[Source::Pad as usize].lean, diagonals),
            d_pad => d_pad,
        };
        let fresh = buttons & !self.buttons;
        self.buttons = buttons;
        let fires = |&command: &PadCommand| {
            let is_held = command.repeats() && pressed(command as u32) == 1;
            fresh >> command as u32 & 1 == 1 || is_held && now >= self.buttons_due
        };
        let command = PadCommand::ALL.iter().copied().find(fires);
        if command.is_some() {
            self.buttons_due = now + if fresh == 0 { REPEAT } else { FIRST_REPEAT };
        }
        PadReading { direction: self.hold(Source::Pad, lean, now, diagonals), command }
    }
}

/// What counts already is kept a little longer, so that a stick on a boundary does not flutter.
fn stick_lean([x, y]: [f64; 2], before: Lean, diagonals: bool) -> Lean {
    let dead_zone = if before == [0, 0] { DEAD_ZONE } else { HELD_DEAD_ZONE };
    if x * x + y * y <= dead_zone * dead_zone {
        return [0, 0];
    }
    let strongest = x.abs().max(y.abs());
    [(x, before[0]), (y, before[1])].map(|(lean, counted)| {
        let least_share = match (diagonals, counted) {
            (false, _) => 1.0,
            (true, 0) => 0.45,
            (true, _) => 0.3,
        };
        if lean.abs() >= strongest * least_share { lean.signum() as i32 } else { 0 }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_stick_moves_at_once_then_at_a_steady_pace() {
        let mut input = Input::default();
        let times: Vec<_> = (0..60)
            .map(|frame| frame * 10)
            .filter(|&now| input.pad(0, [0.9, 0.1], now.into(), false).direction.is_some())
            .collect();
        assert_eq!(times, [0, 300, 400, 490, 590]);
    }

    #[test]
    fn two_arrows_pressed_together_are_one_diagonal_move() {
        let mut input = Input::default();
        let moves = [([0, -1], 0.0), ([-1, -1], 20.0), ([-1, 0], 90.0), ([0, 0], 110.0)]
            .map(|(lean, now)| input.hold(Source::Keys, lean, now, true));
        assert_eq!(moves, [None, Some(Direction::NorthWest), None, None]);
    }

    #[test]
    fn a_quick_tap_is_not_lost_while_waiting_for_a_chord() {
        let mut input = Input::default();
        let moves = [([1, 0], 0.0), ([0, 0], 5.0)].map(|(lean, now)| input.hold(Source::Keys, lean, now, true));
        assert_eq!(moves, [None, Some(Direction::East)]);
    }
}
