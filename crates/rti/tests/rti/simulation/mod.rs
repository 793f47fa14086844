//! Seeded simulations of random federates. A failure prints its seed.

mod anything;
mod arguments;
mod faults;
mod sharing;
mod timed;

/// Runs a simulation with many seeds. `WSHLA_SIMULATION_SCALE` multiplies their number.
fn for_seeds(count: u64, simulate: impl Fn(u64)) {
    struct Seed(u64);

    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the seed was {}", self.0);
            }
        }
    }

    let scale = std::env::var("WSHLA_SIMULATION_SCALE").map_or(1, |scale| scale.parse().unwrap());
    (0..count * scale).map(Seed).for_each(|seed| simulate(seed.0));
}
