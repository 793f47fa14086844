//! Classes by their last names, and misspelt federations, in each command.

use super::*;

/// Joins with a module that gives `parent` a subclass `Taxi`, and registers one under the parent's name.
fn taxi(world: &World, parent: &str) -> Ambassador {
    let fed =
        format!("(FED (objects (class ObjectRoot (class {parent} (class Taxi (attribute Fare reliable receive))))))");
    let rti = connect(&world.server.url()).unwrap();
    rti.join_federation_execution(
        parent,
        "test",
        "road",
        [FomModule::File { name: "taxi.fed".into(), content: fed.into() }],
    )
    .unwrap();
    let class = rti.get_object_class_handle(format!("{parent}.Taxi")).unwrap();
    rti.publish_object_class_attributes(class, [rti.get_attribute_handle(class, "Fare").unwrap()]).unwrap();
    rti.register_object_instance(class, None).unwrap();
    rti
}

#[test]
fn each_command_takes_a_last_name_and_a_running_one_keeps_its_class() {
    let world = World::new();
    let (a, recorder, car) = (world.join("a"), world.record("all.mcap"), taxi(&world, "Car"));
    assert!(world.run("ls road --objects --class Taxi").unwrap().contains("Car.Taxi"));
    assert!(world.run("why --federate a --class Taxi --attribute Fare").unwrap().contains("has not subscribed"));
    let mut tail = world.start("tail --class Taxi --json");
    let mut lines = BufReader::new(tail.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("Car.Taxi")));
    world.run("record road one.mcap --seconds 0.01").unwrap();
    assert!(world.run("export one.mcap --class Taxi").unwrap().contains("Car.Taxi"));

    let bus = taxi(&world, "Bus");
    let class = car.get_object_class_handle("Car.Taxi").unwrap();
    car.register_object_instance(class, None).unwrap();
    let next = lines.find(|line| line.contains("Taxi")).unwrap();
    assert!(next.contains("Car.Taxi"), "{next}");
    for command in ["tail --class Taxi", "ls road --objects --class Taxi"] {
        let refusal = world.run(command).unwrap_err();
        assert!(refusal.contains("Car.Taxi") && refusal.contains("Bus.Taxi"), "{command}: {refusal}");
    }
    [car, bus].iter().for_each(|rti| rti.resign_federation_execution(ResignAction::DeleteObjects).unwrap());
    world.destroy([a]);
    recorder.end().unwrap();
    let refusal = world.run("export all.mcap --class Taxi").unwrap_err();
    assert!(refusal.contains("Car.Taxi") && refusal.contains("Bus.Taxi"), "{refusal}");
}

#[test]
fn each_command_suggests_the_federation_that_was_meant() {
    let world = World::new();
    let _a = world.join("a");
    let suggestion = r#"there is no federation "raod"; did you mean "road"?"#;
    for command in ["ls raod", "ls raod --objects", "top raod", "why raod", "tail raod"] {
        assert!(world.run(command).unwrap_err().contains(suggestion), "{command}");
    }
    // These wait, since the federation may yet be created.
    for command in ["record raod typo.mcap", "bridge road raod"] {
        let mut waiting = world.start(command);
        let mut said = BufReader::new(waiting.0.stderr.take().unwrap()).lines();
        assert!(said.any(|line| line.unwrap().contains(suggestion)), "{command}");
    }
}
