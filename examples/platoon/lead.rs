//! The car at the head of the platoon. It creates the federation, and starts when all the cars have joined.
//!
//!     cargo run -p wshla-federate --example lead -- CARS

use wshla_federate::{Join, json};

const ROAD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/road.xml");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cars = std::env::args().nth(1).ok_or("usage: lead CARS")?.parse()?;
    let federate = Join::new("platoon").name("rust").module(ROAD).step(1).connect()?;
    let car = federate.register("Car", Some("rust"))?;
    println!("waiting for {cars} cars");
    federate.synchronize("ready", cars)?;

    let mut position = 0.0;
    for step in federate.steps(10) {
        position = 30.0 * step?.time.as_f64();
        federate.update(&car, &json!({ "Position": position }))?;
    }
    println!("rust is at {position} m");
    Ok(federate.close()?)
}
