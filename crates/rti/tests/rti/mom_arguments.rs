//! The MOM's parameters, as other RTIs' encoders write them.

use serde_json::json;

use crate::manager::Manager;
use crate::story::*;

#[test]
fn a_string_may_start_with_a_byte_order_mark_and_zeros_may_follow_all_but_a_number() {
    let world = World::new();
    let (a, m) = (world.join("a"), Manager::with_reports(&world, Hla4));
    a.call(RegisterFederationSynchronizationPoint { label: "Hi".into(), tag: Tag::default(), federates: None });
    let _ = (a.take(), m.take());
    // 00000003 FEFF 0048 0069, and eight zeros.
    m.command(
        "HLArequestSynchronizationPointStatus",
        None,
        json!({"HLAsyncPointName": {"$base64": "AAAAA/7/AEgAaQAAAAAAAAAA"}}),
    );
    assert_eq!(m.all("HLAreportSynchronizationPointStatus")[0]["HLAsyncPointName"], "Hi");
    // Eight zeros, where an HLAswitch has four.
    m.command("HLAsetSwitches", Some(&a), json!({"HLAserviceReporting": {"$base64": "AAAAAAAAAAA="}}));
    assert_eq!(m.all("HLAreportMOMexception")[0]["HLAparameterError"], true);
}
