//! The smallest time-managed federation. Each federate sends its name at each step, and prints what it gets.
//!
//!     cargo run -p wshla-client --example steps -- ws://127.0.0.1:15164 NAME MEMBERS STEPS

use std::process::ExitCode;
use std::time::Duration;

use wshla_client::{Ambassador, Callback, ExceptionKind, FomModule, ResignAction};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FOM: &str = "(FED (objects (class ObjectRoot (class Member (attribute Step reliable timestamp)))))";

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [url, name, members, steps] = &arguments[..] else { return Err("usage: steps URL NAME MEMBERS STEPS".into()) };
    let rti = wshla_client::connect(url)?;
    let module = FomModule::File { name: "steps.fed".into(), content: FOM.into() };
    match rti.create_federation_execution("steps", [module], None, None) {
        Err(error) if error.kind() != ExceptionKind::FederationExecutionAlreadyExists => return Err(error.into()),
        _ => rti.join_federation_execution(name, "steps", "steps", [])?,
    };
    rti.enable_time_constrained()?;
    until(&rti, |callback| matches!(callback, Callback::TimeConstrainedEnabled { .. }))?;
    rti.enable_time_regulation(0.5)?;
    until(&rti, |callback| matches!(callback, Callback::TimeRegulationEnabled { .. }))?;

    // A federate registers its object last, so whoever discovers it knows that it is ready.
    let class = rti.get_object_class_handle("Member")?;
    let attribute = rti.get_attribute_handle(class, "Step")?;
    rti.publish_object_class_attributes(class, [attribute])?;
    rti.subscribe_object_class_attributes(class, [attribute], None, false)?;
    let object = rti.register_object_instance(class, None)?;
    for _ in 1..members.parse()? {
        until(&rti, |callback| matches!(callback, Callback::DiscoverObjectInstance { .. }))?;
    }

    for step in 1..=steps.parse::<u32>()? {
        rti.update_attribute_values(object, [(attribute, name)], "", f64::from(step))?;
        rti.time_advance_request(f64::from(step))?;
        until(&rti, |callback| {
            if let Callback::ReflectAttributeValues { values, .. } = callback {
                println!("{step} {}", String::from_utf8_lossy(values.get(attribute).unwrap_or_default()));
            }
            matches!(callback, Callback::TimeAdvanceGrant { .. })
        })?;
        println!("{step} granted");
    }
    Ok(rti.resign_federation_execution(ResignAction::UnconditionallyDivestAttributes)?)
}

fn until(rti: &Ambassador, is_awaited: impl Fn(&Callback) -> bool) -> Result {
    while !is_awaited(&rti.next_callback(Duration::from_secs(60))?.ok_or("the federation has stalled")?) {}
    Ok(())
}
