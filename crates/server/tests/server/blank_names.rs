//! Empty and blank names.

use serde_json::json;
use wshla_client::*;

use crate::harness::*;

pub fn check_blank_names_are_refused(world: &World) {
    let (rti, web, soap) = (world.connect(), Json::new(&world.url).connected(""), Soap::join(&world.url, "soap"));
    for name in ["", " ", "\t\n", "\u{A0}\u{3000}"] {
        let error = rti.create_federation_execution(name, [fom()], None, None).unwrap_err();
        assert!(error.kind() == ExceptionKind::RtiInternalError && error.to_string().contains("empty or blank"));
        assert_eq!(web.call("createFederationExecution", json!({ "federation": name })).0, 409);
        let element = format!("<federationExecutionName>{name}</federationExecutionName>");
        assert_eq!(soap.fault("createFederationExecution", &element), "RTIinternalErrorException");
    }
    assert_eq!(web.get("/v1/federations").1.as_array().unwrap().len(), 1);
}

#[test]
fn a_federation_needs_a_name_that_is_not_blank() {
    check_blank_names_are_refused(&World::new());
}

#[test]
fn a_save_that_the_first_release_made_of_an_unnamed_federation_is_restored() {
    let data = tempfile::tempdir().unwrap();
    // The hashes of the empty name and of the label.
    let folder = data.path().join("saves/e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    std::fs::create_dir_all(&folder).unwrap();
    let file = folder.join("b198f3cd8e7048e4a523671b589864cf91401cc04a889a0e42215b3750edb6ff.save");
    std::fs::write(file, include_bytes!("unnamed-by-0.1.0.save")).unwrap();
    let world = World::behind(Front::Nothing, |config| config.data_dir = Some(data.path().into()));
    let rti = world.connect();
    rti.create_federation_execution("", [], None, None).unwrap();
    rti.join_federation_execution("a", "test", "", []).unwrap();
    rti.request_federation_restore("noon").unwrap();
    let mut callbacks = std::iter::repeat_with(|| rti.next_callback(LONG).unwrap().unwrap().kind());
    assert_eq!(callbacks.next(), Some(CallbackKind::RequestFederationRestoreSucceeded));
    callbacks.find(|kind| *kind == CallbackKind::InitiateFederateRestore);
    rti.federate_restore_complete().unwrap();
    assert_eq!(callbacks.next(), Some(CallbackKind::FederationRestored));
    assert_eq!(rti.query_logical_time(), Ok(7.0.into()));
    assert_eq!(refusal(rti.create_federation_execution(" ", [], None, None)), ExceptionKind::RtiInternalError);
}
