//! Folders of modules, classes by their last names, and misspelt federations.

use super::*;

#[test]
fn a_folder_gives_its_modules_and_a_class_goes_by_its_last_name() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    for (module, name) in [(ROAD, "road.xml"), (TRUCKS, "trucks.xml")] {
        std::fs::copy(module, folder.path().join(name)).unwrap();
    }
    let alice = Join::new("road").url(&server.url()).module(&folder).connect().unwrap();
    let bob = Join::new("road").url(&server.url()).module(&folder).follow_fom(false).connect().unwrap();
    bob.subscribe_objects("Truck", &[]).and_then(|()| bob.rti().flush()).unwrap();
    let truck = alice.register("Truck", Some("big")).unwrap();
    assert_eq!(truck.class().name(), "Car.Truck");
    expect(&bob, &["found big"]);

    let fed = "(FED (objects (class ObjectRoot (class Toy (class Truck)))))";
    std::fs::write(folder.path().join("toys.fed"), fed).unwrap();
    let carol = Join::new("road").url(&server.url()).module(&folder).connect().unwrap();
    assert!(refusal(carol.register("Truck", None)).ends_with(r#"give one of "Car.Truck", "Toy.Truck""#));
    // Alice takes the new FOM on her way to Carol's car.
    alice.subscribe_objects("Car", &[]).and_then(|()| alice.rti().flush()).unwrap();
    carol.register("Car", Some("red")).unwrap();
    expect(&alice, &["found red"]);
    assert_eq!(alice.object_class("Toy.Truck").unwrap().name(), "Toy.Truck");
    assert_eq!(alice.register("Truck", None).unwrap().class().name(), "Car.Truck");
    assert!(client::module(&folder).unwrap_err().message().ends_with("holds 3 modules; name one, or use `modules`"));
}

#[test]
fn a_last_name_keeps_its_class_when_a_later_module_makes_it_the_path_of_another() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let alice = Join::new("road").url(&server.url()).module(ROAD).module(TRUCKS).connect().unwrap();
    assert_eq!(alice.object_class("Truck").unwrap().name(), "Car.Truck");
    let toys = folder.path().join("toys.fed");
    std::fs::write(&toys, "(FED (objects (class ObjectRoot (class Truck (attribute Wheels reliable receive)))))")
        .unwrap();
    let bob = Join::new("road").url(&server.url()).module(&toys).connect().unwrap();
    alice.subscribe_objects("Car", &[]).and_then(|()| alice.rti().flush()).unwrap();
    bob.register("Car", Some("red")).unwrap();
    expect(&alice, &["found red"]);

    assert_eq!(alice.register("Truck", None).unwrap().class().name(), "Car.Truck");
    let toy = alice.register("HLAobjectRoot.Truck", None).unwrap();
    assert!(alice.owned(&toy).unwrap().contains(&"Wheels".into()));
    alice.release(&toy, &["Wheels"]).unwrap();
}

#[test]
fn a_misspelt_federation_gets_a_suggestion() {
    let server = server();
    let _alice = road(&server, "alice").connect().unwrap();
    assert!(refusal(Join::new("Raod").url(&server.url()).connect()).ends_with(r#"did you mean "road"?"#));
}

#[test]
fn a_federate_has_the_modules_of_the_federation_and_gets_the_standard_fdd_if_it_subscribes() {
    let server = server();
    let alice = road(&server, "alice").connect().unwrap();
    alice.subscribe_objects("HLAmanager.HLAfederation", &["HLAcurrentFDD"]).unwrap();
    let next_fdd = || loop {
        if let Event::Updated { object, .. } = next(&alice) {
            break object.get::<String>("HLAcurrentFDD").unwrap().unwrap();
        }
    };
    assert!(!next_fdd().contains("Truck"));
    let bob = Join::new("road").url(&server.url()).module(TRUCKS).connect().unwrap();
    assert_eq!(next_fdd(), bob.fom().to_fdd(client::Edition::Hla4));
    for fom in [alice.fom(), bob.fom()] {
        assert_eq!(Vec::from_iter(fom.modules().iter().map(|module| module.name())), ["road.xml", "trucks.xml"]);
    }
}

#[test]
fn many_names_are_registered_all_or_none() {
    let server = server();
    let [alice, bob] = ["alice", "bob"].map(|name| road(&server, name).connect().unwrap());
    bob.register("Car", Some("c7")).unwrap();
    let names = Vec::from_iter((0..200).map(|number| format!("c{number}")));
    assert!(refusal(alice.register_all("Car", &names)).contains(r#"the name "c7" is in use or reserved;"#));
    assert!(refusal(alice.register_all("Car", &["x", "y", "x"])).contains(r#"the name "x" is given twice"#));
    assert!(refusal(alice.register_all("Car", &["x", "HLAy"])).starts_with("IllegalName"));
    assert_eq!(alice.objects(), []);

    // Alice has kept none of the names.
    let cars = bob.register_all("Car", &names[8..]).unwrap();
    assert_eq!(Vec::from_iter(cars.iter().map(Object::name)), names[8..]);
    assert_eq!(bob.rti().get_object_instance_name(cars[2].handle()).unwrap(), "c10");
    let unnamed = bob.register("Car", None).unwrap();
    assert_eq!(bob.rti().get_object_instance_name(unnamed.handle()).unwrap(), unnamed.name());
}
