//! The forms in which clients name a module in `--fom-dir`.

use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use wshla_client::*;

use crate::harness::*;
use crate::library::create;

/// A server whose FOM folder has modules with one class each, and the path of a module outside that folder.
fn world() -> (World, PathBuf, TempDir) {
    let root = tempfile::tempdir().unwrap();
    let (folder, secret) = (root.path().join("foms"), root.path().join("secret.xml"));
    std::fs::create_dir_all(folder.join("gui")).unwrap();
    for (path, class) in [
        ("road.xml", "Road"),
        ("my röad.xml", "Spaced"),
        ("100%25 #1.xml", "Literal"),
        ("gui/road.xml", "Nested"),
        ("gui/deep.xml", "Deep"),
        ("../secret.xml", "Secret"),
    ] {
        std::fs::write(folder.join(path), format!("(FED (objects (class ObjectRoot (class {class}))))")).unwrap();
    }
    #[cfg(unix)]
    for link in ["link.xml", "gui/link.xml"] {
        std::os::unix::fs::symlink(&secret, folder.join(link)).unwrap();
    }
    (World::empty(|config| config.fom_dir = Some(folder)), secret, root)
}

/// The classes, other than the root and the MOM, of a federation that is created from a designator.
#[track_caller]
fn classes(world: &World, designator: &str) -> Value {
    let rti = world.connect();
    rti.create_federation_execution("f", [FomModule::Designator(designator.into())], None, None).expect(designator);
    let mut classes = world.json().get("/v1/federations/f").1["objectClasses"].take();
    rti.destroy_federation_execution("f").unwrap();
    classes.as_array_mut().unwrap().retain(|class| !class.as_str().unwrap().starts_with("HLA"));
    classes
}

#[test]
fn a_path_or_url_of_the_clients_machine_finds_its_file() {
    let (world, _, root) = world();
    let absolute = format!("file:{}", root.path().join("foms/road.xml").display());
    for (designator, class) in [
        ("road.xml", "Road"),
        ("file:road.xml", "Road"),
        ("FILE:./road.xml", "Road"),
        ("file:../foms/road.xml", "Road"),
        ("file:/home/me/road.xml", "Road"),
        ("file:///home/me/road.xml", "Road"),
        ("file://host/share/road.xml", "Road"),
        (&absolute, "Road"),
        ("jar:file:/opt/app.jar!/road.xml", "Road"),
        ("classpath:road.xml", "Road"),
        ("https://example.org/foms/road.xml?raw=true#top", "Road"),
        (r"C:\Users\me\road.xml", "Road"),
        (r"C:road.xml", "Road"),
        (r"\\host\share\road.xml", "Road"),
        ("file:/C:/My%20Models/my%20r%C3%B6ad.xml", "Spaced"),
        ("file:/C:/My Models/my röad.xml", "Spaced"),
        ("file:/C#/road.xml", "Road"),
        ("file:100%25 #1.xml", "Literal"),
        ("file:100%2525%20%231.xml", "Literal"),
        (r"gui\deep.xml", "Deep"),
        ("file:gui/road.xml", "Nested"),
        ("jar:file:app.jar!/gui/road.xml", "Nested"),
        ("file:/C:%5Cwork%5Cgui%5Croad.xml", "Nested"),
    ] {
        assert_eq!(classes(&world, designator), json!([class]), "{designator}");
    }
}

#[test]
fn a_folder_gives_its_modules_and_a_url_finds_a_module_in_the_library() {
    let (world, ..) = &world();
    for designator in ["gui", "file:/home/me/gui/"] {
        assert_eq!(classes(world, designator), json!(["Deep", "Nested"]));
    }
    let mim = world.connect().create_federation_execution("f", [fom()], FomModule::Designator("gui".into()), None);
    assert_eq!(refusal(mim), ExceptionKind::ErrorReadingMim);
    for (name, designator) in [("gui", "gui"), ("my%20cars.xml", "file:my%20cars.xml")] {
        assert_eq!(world.json().request("PUT", &format!("/v1/foms/{name}"), FOM).0, 200);
        assert_eq!(classes(world, designator), json!(["Car"]));
    }
}

#[test]
fn a_designator_reaches_no_file_outside_the_fom_folder() {
    let (world, secret, root) = world();
    let (secret, root) = (secret.to_str().unwrap(), root.path().to_str().unwrap());
    for path in ["../secret.xml", "gui/../../secret.xml", "%2E%2E%2Fsecret.xml", r"..\secret.xml", secret, "link.xml"]
        .into_iter()
        .chain([root, "..", ".", "/", "", "\0", "%00"])
    {
        for designator in [path.into(), format!("file:{path}"), format!("jar:file://{path}")] {
            assert_eq!(refusal(create(&world, &designator)), ExceptionKind::CouldNotOpenFom, "{designator}");
        }
    }
    // That this leads back inside would show that the folder which it passes through exists.
    let detour = format!("{root}/foms/../foms");
    assert_eq!(refusal(create(&world, &detour)), ExceptionKind::CouldNotOpenFom);
    let error = create(&world, "file:My%20Rail.xml").unwrap_err().to_string();
    assert!(error.contains(r#"no such module; put "My Rail.xml" in --fom-dir"#), "{error}");
}
