//! Classes by their last names, and misspelt federations, on each binding.

use serde_json::json;
use wshla_client::*;

use crate::harness::*;

const SUBCLASSES: &str =
    "(FED (objects (class ObjectRoot (class Car (class Taxi) (class Old)) (class Bus (class Old))))
    (interactions (class InteractionRoot reliable receive
        (class Chat reliable timestamp (class Alarm reliable receive)))))";
const AMBIGUOUS: &str = r#"give one of "Car.Old", "Bus.Old""#;
const SUGGESTION: &str = r#"there is no federation "raod"; did you mean "road"?"#;

#[test]
fn every_binding_takes_a_last_name_and_lists_the_classes_that_share_one() {
    let (world, subclasses) = (World::new(), FomModule::File { name: "more.fed".into(), content: SUBCLASSES.into() });
    let rti = world.connect();
    rti.join_federation_execution("rust", "test", "road", [subclasses]).unwrap();
    assert_eq!(rti.get_object_class_handle("Taxi").unwrap(), rti.get_object_class_handle("Car.Taxi").unwrap());
    let alarm = rti.get_interaction_class_handle("Alarm").unwrap();
    assert_eq!(rti.get_interaction_class_name(alarm).unwrap(), "HLAinteractionRoot.Chat.Alarm");
    assert!(rti.get_object_class_handle("Old").unwrap_err().to_string().contains(AMBIGUOUS));

    let (mut web, soap) = (Json::join(&world.url, "json"), Soap::join(&world.url, "soap"));
    web.ok("subscribeInteractionClass", json!({ "class": "Alarm" }));
    let class = "<interactionClassDesignator>Alarm</interactionClassDesignator>";
    soap.ok("publishInteractionClass", class);
    assert!(
        soap.ok("getObjectClassHandle", "<objectClassName>Taxi</objectClassName>").contains("HLAobjectRoot.Car.Taxi")
    );
    assert!(
        soap.post(soap.envelope("getObjectClassHandle", "<objectClassName>Old</objectClassName>"))
            .1
            .contains("Bus.Old")
    );
    rti.publish_interaction_class(alarm).unwrap();
    rti.send_interaction(alarm, ParameterValues::default(), "", None).and_then(|_| rti.flush()).unwrap();
    assert_eq!(web.until("receiveInteraction")["class"], "Chat.Alarm");
    let (_, refusal) = web.call("registerObjectInstance", json!({ "class": "Old" }));
    assert!(refusal["message"].as_str().unwrap().ends_with(AMBIGUOUS), "{refusal}");
    assert_eq!(web.get("/v1/federations/road/objectClasses/Taxi").1["title"], "HLAobjectRoot.Car.Taxi");
}

/// The messages of a join, a destroy and a look-up of "raod", with a token for these federations.
fn refusals(world: &World, federations: &[&str]) -> [String; 3] {
    let token = world.issue(json!({ "role": "admin", "federations": federations }));
    let rti = connect_with(&world.url, &Options { token: Some(token.clone()), ..Options::default() }).unwrap();
    [
        rti.join_federation_execution(None, "test", "raod", []).unwrap_err().to_string(),
        rti.destroy_federation_execution("raod").unwrap_err().to_string(),
        Json::new(&world.url).bearing(&token).get("/v1/federations/raod").1["message"].as_str().unwrap().into(),
    ]
}

fn suggests_only_what_the_token_may_see(front: Front) {
    let world = World::behind(front, |config| config.tokens = true);
    let home = world.behind.server.as_ref().filter(|_| front == Front::Node).unwrap_or(&world.server);
    connect_with(&home.url(), &world.options())
        .unwrap()
        .create_federation_execution("road", [fom()], None, None)
        .unwrap();
    for message in refusals(&world, &["road", "raod"]) {
        assert!(message.ends_with(SUGGESTION), "{message}");
    }
    for message in refusals(&world, &["raod"]).into_iter().chain(refusals(&world, &["sea"])) {
        assert!(!message.contains("road"), "{message}");
    }
    for message in refusals(&world, &["road"]) {
        assert!(message.ends_with(r#"it is not for the federation "raod"; did you mean "road"?"#), "{message}");
    }
}

#[test]
fn a_misspelt_federation_gets_the_nearest_name_that_the_token_may_see() {
    suggests_only_what_the_token_may_see(Front::of_run());
}

#[test]
fn a_gateway_passes_on_no_suggestion_that_the_token_may_not_see() {
    suggests_only_what_the_token_may_see(Front::Gateway);
}

#[test]
#[ignore = "needs nats-server"]
fn a_node_suggests_a_federation_of_another_node() {
    suggests_only_what_the_token_may_see(Front::Node);
}

#[test]
fn json_and_soap_suggest_a_federation_too() {
    let world = World::new();
    let web = Json::new(&world.url);
    for resource in ["", "/fom", "/status", "/objectClasses/Car"] {
        let (status, refusal) = web.get(&format!("/v1/federations/raod{resource}"));
        assert_eq!((status, &refusal["message"]), (404, &json!(SUGGESTION)), "{resource}");
    }
    let join = json!({ "federateType": "test", "federation": "raod" });
    assert_eq!(web.connected("").call("joinFederationExecution", join).1["message"], SUGGESTION);
    let soap = Soap::join(&world.url, "soap");
    let destroy =
        soap.envelope("destroyFederationExecution", "<federationExecutionName>raod</federationExecutionName>");
    assert!(soap.post(destroy).1.contains("did you mean"));
}
