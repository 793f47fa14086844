//! Steady traffic to watch and record: one federate updates objects in turn, and another takes every reflection.
//!
//!     cargo run --release -p wshla-bench --example load -- URL FEDERATION OBJECTS BYTES SECONDS [UPDATES-A-SECOND]
//!
//! It prints "ready" once the objects exist, starts at a line or the end of its input, and prints what it reached as
//! JSON. Without a rate it sends as fast as it can.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rand::RngCore;
use wshla_client::{Callback, FomModule, ResignAction, connect};

/// How many updates go between looks at the clock.
const RUN: u64 = 256;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [url, federation, objects, bytes, seconds, rate @ ..] = &arguments[..] else {
        bail!("usage: load URL FEDERATION OBJECTS BYTES SECONDS [UPDATES-A-SECOND]");
    };
    let (objects, bytes, seconds): (usize, usize, f64) = (objects.parse()?, bytes.parse()?, seconds.parse()?);
    let rate = rate.first().map_or(Ok(f64::INFINITY), |rate| rate.parse())?;

    let (sender, receiver) = (connect(url)?, connect(url)?);
    let fom = FomModule::File { name: "bench.xml".into(), content: include_str!("../src/fom.xml").into() };
    sender.create_federation_execution(federation, [fom], None, None)?;
    sender.join_federation_execution("sender", "load", federation, [])?;
    receiver.join_federation_execution("receiver", "load", federation, [])?;
    let class = sender.get_object_class_handle("Thing")?;
    let attribute = sender.get_attribute_handle(class, "Plain")?;
    sender.publish_object_class_attributes(class, [attribute])?;
    receiver.subscribe_object_class_attributes(class, [attribute], None, false)?;
    let counter = std::thread::spawn(move || {
        let mut reflections = 0u64;
        loop {
            match receiver.next_callback(Duration::MAX)? {
                Some(Callback::ReflectAttributeValues { .. }) => reflections += 1,
                Some(Callback::RemoveObjectInstance { .. }) => break,
                _ => {}
            }
        }
        let ended = Instant::now();
        receiver.resign_federation_execution(ResignAction::NoAction).map(|()| (reflections, ended))
    });
    let pending: Result<Vec<_>, _> =
        (0..objects).map(|_| sender.pipeline().register_object_instance(class, None)).collect();
    let handles = pending?.into_iter().map(|pending| sender.wait(pending)).collect::<Result<Vec<_>, _>>()?;
    // Random values, since a recorder would make short work of repeated ones.
    let mut noise = vec![0; bytes * 16_411];
    rand::rng().fill_bytes(&mut noise);
    noise.chunks_mut(bytes).for_each(|value| value[..4].copy_from_slice(&(bytes as u32 / 4 - 1).to_be_bytes()));
    println!("ready");
    std::io::stdin().read_line(&mut String::new())?;

    let (began, mut sent) = (Instant::now(), 0);
    let mut updates = handles.iter().cycle().zip(noise.chunks(bytes).cycle());
    while began.elapsed().as_secs_f64() < seconds {
        for (object, value) in updates.by_ref().take(RUN as usize) {
            sender.update_attribute_values(*object, [(attribute, value)], "", None)?;
        }
        sent += RUN;
        std::thread::sleep(Duration::from_secs_f64(sent as f64 / rate).saturating_sub(began.elapsed()));
    }
    sender.delete_object_instance(handles[0], "", None)?;
    sender.flush()?;
    let (reflections, ended) = counter.join().ok().context("the receiver has failed")??;
    let rate = reflections as f64 / (ended - began).as_secs_f64();
    println!(r#"{{"updates":{sent},"reflections":{reflections},"updatesPerSecond":{rate:.0}}}"#);
    sender.resign_federation_execution(ResignAction::DeleteObjects)?;
    Ok(sender.destroy_federation_execution(federation)?)
}
