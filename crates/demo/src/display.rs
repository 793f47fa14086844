//! Draws the orbits on a terminal, in Braille dots.

use std::collections::VecDeque;

use wshla_traffic::Event;

use super::body::{Body, State};

/// How far from the centre the picture reaches.
const VIEW_RADIUS: f64 = 2.4;
const TRAIL_STEPS: usize = 250;
/// Each body's colour, from the terminal's palette of 256.
const COLOURS: [u8; 5] = [220, 203, 39, 179, 159];
/// The bit of each dot in a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub struct OrbitDisplay {
    trails: Vec<(Body, VecDeque<State>)>,
    step: f64,
}

fn coloured(body: usize, text: impl std::fmt::Display) -> String {
    format!("\x1b[38;5;{}m{text}\x1b[m", COLOURS[body])
}

impl OrbitDisplay {
    pub fn new(bodies: &[Body]) -> Self {
        Self { trails: bodies.iter().map(|body| (*body, [body.start].into())).collect(), step: 0.0 }
    }

    pub fn record(&mut self, event: &Event<'_>) {
        if let Some(time) = event.time
            && let Some((_, trail)) = self.trails.iter_mut().find(|(body, _)| body.name == event.federate)
            && let Some(state) = event.values.iter().find_map(|(_, value)| State::decode(value))
        {
            trail.push_front(state);
            trail.truncate(TRAIL_STEPS);
            self.step = time.as_f64();
        }
    }

    pub fn line(&self) -> String {
        let place = |(body, trail): &(Body, VecDeque<State>)| {
            format!("  {} ({:+.2}, {:+.2})", body.name, trail[0].position[0], trail[0].position[1])
        };
        format!("step {:>6}{}", self.step, self.trails.iter().map(place).collect::<String>())
    }

    /// A whole screen: the orbits, a legend beside them, and the footer.
    pub fn draw(&self, width: usize, height: usize, footer: &str) -> String {
        let rows = height.saturating_sub(footer.lines().count() + 2).min(width.saturating_sub(40) / 2).max(8);
        let (columns, dots) = (2 * rows, 4 * rows);
        let dot = |state: &State| {
            let [x, y] = [state.position[0], -state.position[1]].map(|at| (at / VIEW_RADIUS + 1.0) / 2.0 * dots as f64);
            [x, y].iter().all(|at| (0.0..dots as f64).contains(at)).then_some((x as usize, y as usize))
        };
        let mut cells = vec![(0, 0); rows * columns];
        for (body, (_, trail)) in self.trails.iter().enumerate() {
            for (x, y) in trail.iter().filter_map(dot) {
                let cell = &mut cells[y / 4 * columns + x / 2];
                *cell = (body, cell.1 | DOTS[y % 4][x % 2]);
            }
        }
        let braille = |&(body, bits): &(usize, u32)| match char::from_u32(0x2800 + bits).filter(|_| bits > 0) {
            Some(character) => coloured(body, character),
            None => " ".into(),
        };
        let mut cells: Vec<_> = cells.iter().map(braille).collect();
        let mut legend = vec![format!("step {}", self.step), String::new()];
        for (index, (body, trail)) in self.trails.iter().enumerate() {
            dot(&trail[0]).inspect(|(x, y)| cells[y / 4 * columns + x / 2] = coloured(index, '●'));
            let (mark, name, binding) = (coloured(index, '●'), body.name, body.binding.name());
            legend.push(format!("{mark} {name:<6} {binding:<10} speed {:.2}", trail[0].speed()));
        }
        let legend = legend.into_iter().chain(std::iter::repeat(String::new()));
        let picture = cells.chunks(columns).zip(legend).map(|(row, label)| format!("{}  {label}", row.concat()));
        let lines: String = picture.chain(footer.lines().map(String::from)).map(|line| line + "\x1b[K\n").collect();
        format!("\x1b[H{lines}\x1b[J")
    }
}
