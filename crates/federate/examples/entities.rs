//! The Rust federate of `interop/load/distance.py`, which describes its input and output.

use std::time::Instant;

use wshla_federate::{Join, Result};

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Job {
    url: String,
    module: String,
    objects: Vec<String>,
    interactions: Vec<String>,
    entity_class: String,
    names: Vec<String>,
    steps: u32,
}

fn main() -> Result<()> {
    let job: Job = serde_json::from_reader(std::io::stdin()).expect("a job as JSON");
    let start = Instant::now();
    let report = || println!("{}", start.elapsed().as_secs_f64());
    let federate = Join::new("rpr").url(&job.url).module(&job.module).step(1.0).connect()?;
    report();
    job.objects.iter().try_for_each(|class| federate.subscribe_objects(class, &[]))?;
    job.interactions.iter().try_for_each(|class| federate.subscribe_interactions(class))?;
    federate.register_all(&job.entity_class, &job.names)?;
    report();
    (1..=job.steps).try_for_each(|time| federate.advance(f64::from(time)).map(drop))?;
    report();
    federate.close()
}
