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
    assert!(client::module(&folder).unwrap_err().message().ends_with("holds 2 modules; name one, or use `modules`"));
}

#[test]
fn a_misspelt_federation_gets_a_suggestion() {
    let server = server();
    let _alice = road(&server, "alice").connect().unwrap();
    assert!(refusal(Join::new("Raod").url(&server.url()).connect()).ends_with(r#"did you mean "road"?"#));
}
