//! Tokens and roles.

use base64::Engine;
use serde_json::json;
use wshla_client::ExceptionKind::*;
use wshla_client::*;

use crate::harness::*;

fn guarded() -> World {
    World::with(|config| config.tokens = true)
}

fn connect_as(world: &World, token: &str) -> Result<Ambassador> {
    connect_with(&world.url, &Options { token: Some(token.into()), ..Options::default() })
}

#[test]
fn without_a_token_only_the_descriptions_are_open() {
    let world = guarded();
    let error = connect_with(&world.url, &Options { token: None, ..Options::default() }).err().unwrap();
    assert!(error.kind() == Unauthorized && error.to_string().contains("wshla.token="), "{error}");
    let stranger = Json::new(&world.url);
    assert_eq!(stranger.call("connect", json!({})).1["exception"], "Unauthorized");
    assert!(Soap::new(&world.url).post(Soap::new("").envelope("connect", "")).1.contains("needs a token"));
    for path in ["/metrics", "/v1/tokens", "/v1/foms", "/v1/foms/a", "/v1/federations", "/v1/federations/road/fom"] {
        assert_eq!(stranger.get(path).0, 401, "{path}");
    }
    for path in ["/healthz", "/openapi.json", "/soap?wsdl"] {
        assert_eq!(stranger.get(path).0, 200, "{path}");
    }
}

#[test]
fn a_token_travels_as_credentials_in_the_settings_or_in_a_header() {
    let world = guarded();
    let token = world.issue(json!({ "role": "federate" }));
    connect_as(&world, &token).unwrap();
    let settings = format!("a=b,wshla.token={token}");
    let configuration = Some(RtiConfiguration { settings: settings.clone(), ..Default::default() });
    Raw::open(world.server.address()).call(Call::Connect { configuration, credentials: None }).unwrap();
    Soap::new(&world.url).ok("connect", &format!("<localSettingsDesignator>{settings}</localSettingsDesignator>"));
    Json::new(&world.url).bearing(&token).connected("");
    let basic = base64::engine::general_purpose::STANDARD.encode(format!("anyone:{token}"));
    Json::new(&world.url).with("authorization", format!("Basic {basic}")).connected("");

    let wrong = format!("{token}0");
    let error = connect_as(&world, &wrong).err().unwrap();
    assert!(error.kind() == InvalidCredentials && !error.to_string().contains(&token), "{error}");
    let (status, refusal) = Json::new(&world.url).bearing(&wrong).get("/v1/federations");
    assert!(status == 401 && !refusal.to_string().contains(&token), "{refusal}");
}

#[test]
fn a_request_that_was_forwarded_needs_a_token_even_from_loopback() {
    let world = World::new();
    for header in ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip"] {
        let forwarded = Json::new(&world.url).with(header, "a");
        assert_eq!((forwarded.get("/v1/federations").0, forwarded.call("connect", json!({})).0), (401, 403));
    }
    let token = world.issue(json!({ "role": "observer" }));
    assert_eq!(Json::new(&world.url).with("via", "a").bearing(&token).get("/v1/federations").0, 200);
}

#[test]
fn a_token_sees_and_joins_only_its_federations() {
    let world = guarded();
    world.connect().create_federation_execution("secret", [fom()], None, None).unwrap();
    let token = world.issue(json!({ "role": "admin", "federations": ["road"] }));
    let rti = connect_as(&world, &token).unwrap();
    for name in ["secret", "absent"] {
        assert_eq!(refusal(rti.join_federation_execution("a", "test", name, [])), Unauthorized);
        assert_eq!(refusal(rti.create_federation_execution(name, [fom()], None, None)), Unauthorized);
        assert_eq!(refusal(rti.destroy_federation_execution(name)), Unauthorized);
    }
    let member = Federate::join(rti, "a");
    member.list_federation_executions().unwrap();
    assert!(matches!(member.next(), Callback::ReportFederationExecutions { federations } if federations.len() == 1));
    member.list_federation_execution_members("secret").unwrap();
    assert_eq!(member.next().kind(), CallbackKind::ReportFederationExecutionDoesNotExist);
    let client = Json::new(&world.url).bearing(&token);
    assert_eq!(client.get("/v1/federations").1.as_array().unwrap().len(), 1);
    for path in ["/v1/federations/secret", "/v1/federations/absent", "/v1/tokens", "/metrics"] {
        assert_eq!(client.get(path).0, 403, "{path}");
    }
}

#[test]
fn an_observer_looks_and_a_federate_takes_part_but_neither_administers() {
    let world = guarded();
    let [observer, federate] = ["observer", "federate"].map(|role| world.issue(json!({ "role": role })));
    let onlooker = connect_as(&world, &observer).unwrap();
    assert_eq!(refusal(onlooker.join_federation_execution("a", "test", "road", [])), Unauthorized);
    assert_eq!(refusal(onlooker.create_federation_execution("x", [fom()], None, None)), Unauthorized);
    for token in [&observer, &federate] {
        let client = Json::new(&world.url).bearing(token);
        assert_eq!([client.get("/v1/federations/road").0, client.get("/v1/foms").0], [200; 2]);
        let refused = [
            client.get("/metrics"),
            client.request("PUT", "/v1/foms/a.xml", FOM),
            client.request("DELETE", "/v1/foms/a.xml", ""),
            client.request("POST", "/v1/tokens", r#"{"role":"admin"}"#),
        ];
        assert_eq!(refused.map(|(status, _)| status), [403; 4]);
    }
    let member = Federate::join(connect_as(&world, &federate).unwrap(), "a");
    assert_eq!(undeclared_refusal(member.request_federation_save("s", None)), Unauthorized);
    assert_eq!(undeclared_refusal(member.request_federation_restore("s")), Unauthorized);
    assert_eq!(refusal(member.destroy_federation_execution("road")), Unauthorized);
    assert!(world.json().get("/metrics").1.as_str().unwrap().contains(r#"wshla_federates{federation="road"} 1"#));
}

#[test]
fn a_federate_saves_and_destroys_what_its_own_token_created() {
    let world = guarded();
    let rti = connect_as(&world, &world.issue(json!({ "role": "federate" }))).unwrap();
    rti.create_federation_execution("mine", [fom()], None, None).unwrap();
    rti.join_federation_execution("a", "test", "mine", []).unwrap();
    rti.request_federation_save("s", None).unwrap();
    rti.resign_federation_execution(ResignAction::NoAction).unwrap();
    rti.destroy_federation_execution("mine").unwrap();
}

#[test]
fn only_an_admin_controls_others_through_the_mom() {
    let world = guarded();
    let victim = world.join("victim");
    let try_resigning = |member: &Federate| {
        let path = "HLAmanager.HLAfederate.HLAservice.HLAresignFederationExecution";
        let class = member.get_interaction_class_handle(path).unwrap();
        let [who, how] =
            ["HLAfederate", "HLAresignAction"].map(|name| member.get_parameter_handle(class, name).unwrap());
        let handle = victim.get_federate_handle("victim").unwrap();
        member.publish_interaction_class(class).unwrap();
        member.send_interaction(class, [(who, handle.as_bytes()), (how, &[0, 0, 0, 1][..])], "", None)?;
        member.flush()
    };
    let rival = Federate::join(connect_as(&world, &world.issue(json!({ "role": "federate" }))).unwrap(), "rival");
    assert_eq!(undeclared_refusal(try_resigning(&rival)), Unauthorized);
    assert_eq!(world.members(), ["victim", "rival"]);
    try_resigning(&world.join("admin")).unwrap();
    assert_eq!(victim.next().kind(), CallbackKind::FederateResigned);
}

#[test]
fn revoking_a_token_ends_its_sessions_on_every_binding() {
    let world = guarded();
    let (token, bystander) = (world.issue(json!({ "role": "federate" })), world.join("bystander"));
    let member = Federate::join(connect_as(&world, &token).unwrap(), "frames");
    let session = Json::new(&world.url).bearing(&token).connected("");
    let mut polling = Json::new(&world.url).with("wshla-session", session.session());
    polling.ok("joinFederationExecution", json!({ "federateType": "test", "federation": "road" }));
    let path = format!("/v1/tokens/{}", token.split('_').nth(1).unwrap());
    assert_eq!([0; 2].map(|_| world.json().request("DELETE", &path, "").0), [204, 404]);
    assert_eq!(world.members(), ["bystander"]);
    assert_eq!(member.next(), Callback::ConnectionLost { reason: "its token was revoked".into() });
    assert_eq!(polling.next()["reason"], "its token was revoked");
    assert_eq!(polling.call("listFederationExecutions", json!({})).1["exception"], "NotConnected");
    assert_eq!(refusal(connect_as(&world, &token).map(drop)), InvalidCredentials);
    bystander.query_logical_time().unwrap();
}

#[test]
fn tokens_outlive_the_server_as_hashes_alone() {
    let data = tempfile::tempdir().unwrap();
    let start = || World::empty(|config| (config.tokens, config.data_dir) = (true, Some(data.path().into())));
    let admin = start().token.unwrap();
    let stored = std::fs::read_to_string(data.path().join("tokens.json")).unwrap();
    assert!(!stored.contains(admin.rsplit('_').next().unwrap()), "{stored}");
    let world = start();
    assert_eq!(world.token, None);
    let (_, listed) = Json::new(&world.url).bearing(&admin).get("/v1/tokens");
    assert_eq!(
        listed,
        json!([{ "id": admin.split('_').nth(1), "name": "admin", "role": "admin", "federations": null }])
    );
}

#[test]
fn tokens_of_format_1_open() {
    let data = tempfile::tempdir().unwrap();
    let stored = r#"{"version": 1, "tokens": [{"id": "01", "grant": {"name": "a", "role": "federate", "federations": ["x"]},
        "sha256": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]}"#;
    std::fs::write(data.path().join("tokens.json"), stored).unwrap();
    let world = World::empty(|config| (config.tokens, config.data_dir) = (true, Some(data.path().into())));
    let rti = connect_as(&world, "abc").unwrap();
    rti.create_federation_execution("x", [fom()], None, None).unwrap();
    assert_eq!(refusal(rti.create_federation_execution("y", [fom()], None, None)), Unauthorized);
}

#[test]
fn a_listed_origin_gets_through_and_the_refusal_of_another_says_how() {
    let world = World::with(|config| config.allow_origins = vec!["https://sim.example/".into()]);
    let page = Json::new(&world.url).with("origin", "https://sim.example");
    for (method, path) in [("OPTIONS", "/v1/rpc"), ("GET", "/v1/federations")] {
        let response = page.send(method, path, "");
        assert!(response.status().is_success());
        assert_eq!(response.headers()["access-control-allow-origin"], "https://sim.example");
    }
    let (status, refusal) = Json::new(&world.url).with("origin", "https://sim.example.org").get("/v1/federations");
    assert!(status == 403 && refusal["message"].as_str().unwrap().contains("--allow-origin"), "{refusal}");
}

#[test]
fn a_token_in_the_wrong_place_is_not_repeated() {
    let world = guarded();
    let token = world.token.as_deref().unwrap();
    for arguments in [
        json!({ "credentials": token }),
        json!({ "configuration": format!("wshla.token={token}") }),
        json!({ token: 1 }),
    ] {
        let (status, refusal) = world.json().call("connect", arguments);
        assert!(status == 400 && !refusal.to_string().contains(&token[6..]), "{refusal}");
    }
}

#[test]
fn another_site_can_link_to_the_server_but_not_embed_it() {
    let world = World::new();
    let status =
        |kind| world.json().with("sec-fetch-site", "cross-site").with("sec-fetch-dest", kind).get("/healthz").0;
    assert_eq!(["document", "image", "iframe"].map(status), [200, 403, 403]);
}
