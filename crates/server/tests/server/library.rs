//! The FOM library, and what the registry says of a federation.

use std::path::PathBuf;

use serde_json::json;
use wshla_client::*;

use crate::harness::*;

pub fn create(world: &World, designator: &str) -> Result<()> {
    let rti = world.connect();
    rti.create_federation_execution("f", [FomModule::Designator(designator.into())], None, None)?;
    rti.destroy_federation_execution("f")
}

#[test]
fn the_library_keeps_modules_across_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let start = || World::empty(|config| config.data_dir = Some(data.path().into()));
    let (world, path) = (start(), "/v1/foms/my%20road..xml");
    assert_eq!(Json::new(&world.url).request("PUT", path, FOM).0, 200);
    let (status, failure) = Json::new(&world.url).request("PUT", path, "<objectModel>");
    assert_eq!((status, &failure["exception"]), (409, &json!("ErrorReadingFOM")));
    assert_eq!(Json::new(&world.url).request("PUT", "/v1/foms/..%2Fescape.xml", FOM).0, 400);
    drop(world);
    let world = start();
    let web = Json::new(&world.url);
    assert_eq!((web.get("/v1/foms").1, web.get(path).1), (json!(["my road..xml"]), json!(FOM)));
    create(&world, "my road..xml").unwrap();
    assert_eq!([0; 2].map(|_| web.request("DELETE", path, "").0), [204, 404]);
    assert_eq!(refusal(create(&world, "my road..xml")), ExceptionKind::CouldNotOpenFom);
}

#[test]
fn a_library_of_format_1_opens() {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("foms")).unwrap();
    let file = "foms/56987b563a744ac7b1bd156aedfaf5876a4daad132d7af959dab5eb1028f2bcd.module";
    std::fs::write(data.path().join(file), format!("{{\"version\":1,\"name\":\"road.xml\"}}\n{FOM}")).unwrap();
    let world = World::empty(|config| config.data_dir = Some(data.path().into()));
    assert_eq!(Json::new(&world.url).get("/v1/foms/road.xml").1, FOM);
}

#[test]
fn a_federation_serves_its_fom_and_the_schemas_of_its_classes() {
    let world = World::new();
    let web = Json::new(&world.url);
    assert!(web.get("/v1/federations/road/objectClasses/Car").1["properties"]["Place"].is_object());
    assert!(web.get("/v1/federations/road/interactionClasses/Chat").1["properties"]["Text"].is_object());
    assert!(web.get("/v1/federations/road/fom?edition=2010").1.as_str().unwrap().contains("IEEE1516-2010"));
    assert_eq!((web.get("/v1/federations/road/objectClasses/Bus").0, web.get("/v1/federations/rail").0), (404, 404));
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn every_real_set_gives_its_counts_in_a_running_federation() {
    let data = std::env::var_os("WSHLA_TEST_DATA").expect("WSHLA_TEST_DATA must name the folder of test data");
    let (foms, world) = (PathBuf::from(data).join("foms"), World::empty(|_| {}));
    let (rti, table) = (world.connect(), std::fs::read_to_string(foms.join("expected.tsv")).unwrap());
    assert!(table.lines().count() > 1, "foms/expected.tsv lists no set of modules");
    for row in table.lines().skip(1) {
        let [set, files, ref counts @ ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let modules: Vec<_> = files.split(' ').map(|file| module(foms.join(file)).unwrap()).collect();
        rti.create_federation_execution(set, modules, None, None).unwrap();
        rti.join_federation_execution(None, "test", set, []).unwrap();
        let found = Json::new(&world.url).get(&format!("/v1/federations/{set}")).1["counts"].take();
        let found =
            ["objectClasses", "attributes", "interactionClasses", "parameters"].map(|name| found[name].to_string());
        assert_eq!(found, counts, "{set}");
        rti.resign_federation_execution(ResignAction::NoAction).unwrap();
    }
}
