//! A node on NATS as others run it: clustered, as a leaf node, and with limits and credentials.

use std::time::Duration;

use async_nats::jetstream::{self, object_store};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nkeys::KeyPair;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use wshla_client::*;
use wshla_server::{Config, Server};

use crate::harness::*;

const STREAMS: [&str; 4] = ["KV_wshla-state", "KV_wshla-board", "KV_wshla-leases", "OBJ_wshla-objects"];

fn node(nats: &Nats, configure: impl FnOnce(&mut Config)) -> World {
    let mut config = Config { cluster: Some(nats.url.clone()), ..Config::on_any_port() };
    configure(&mut config);
    let server = Server::start(config).unwrap();
    World { url: server.url(), server, token: None, behind: Default::default() }
}

/// Asks NATS as another program would.
fn ask<T>(nats: &Nats, asking: impl AsyncFnOnce(jetstream::Context) -> T) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let mut context = jetstream::new(async_nats::connect(&nats.url).await.unwrap());
        context.set_timeout(Duration::from_secs(1));
        asking(context).await
    })
}

fn stream_info(nats: &Nats, stream: &str) -> Value {
    ask(nats, async |context| context.request(format!("STREAM.INFO.{stream}"), &()).await.unwrap_or_default())
}

/// A module of about this size that differs for each number.
fn module(number: usize, bytes: usize) -> String {
    format!("{FOM}<!-- {number} {} -->", "x".repeat(bytes))
}

fn check_library(world: &World, modules: std::ops::Range<usize>, bytes: usize) {
    let client = world.json();
    for module in modules.map(|number| module(number, bytes)) {
        let (status, answer) = client.request("PUT", "/v1/foms/road.xml", &module);
        assert_eq!(status, 200, "{answer}");
        let (status, read) = client.get("/v1/foms/road.xml");
        assert!(read == module, "{status} {:.200}", read.to_string());
    }
}

/// The library, a federation, a save and a restore, with objects of several chunks.
fn check_works(world: &World) {
    check_library(world, 0..2, 300_000);
    world
        .connect()
        .create_federation_execution("road", [FomModule::Designator("road.xml".into())], None, None)
        .unwrap();
    let federate = world.join("a");
    federate.request_federation_save("s", None).unwrap();
    federate.until("initiateFederateSave");
    federate.federate_save_begun().and_then(|()| federate.federate_save_complete()).unwrap();
    assert_eq!(federate.next(), Callback::FederationSaved {});
    federate.request_federation_restore("s").unwrap();
    assert_eq!(federate.next().kind(), CallbackKind::RequestFederationRestoreSucceeded);
}

#[test]
#[ignore = "needs nats-server"]
fn no_read_goes_to_a_stale_or_dead_replica_of_the_first_releases_store() {
    let first = Nats::clustered(0, None);
    let [second, third] = [1, 2].map(|number| Nats::clustered(number, Some(&first)));
    // The first release made its store with this call, which lets any replica answer.
    let store = || object_store::Config { bucket: "wshla-objects".into(), num_replicas: 3, ..Default::default() };
    eventually(|| ask(&first, async |context| context.create_object_store(store()).await.is_ok()));
    let world = node(&first, |config| config.lease = Duration::from_secs(120));
    assert_eq!(stream_info(&first, "OBJ_wshla-objects")["config"]["allow_direct"], true);
    check_library(&world, 0..100, 0);

    let leader = stream_info(&first, "OBJ_wshla-objects")["cluster"]["leader"].take();
    let (dead, _alive) = if leader == "s1" { ("s2", (drop(third), second).1) } else { ("s1", (drop(second), third).1) };
    eventually(|| {
        let has_leader =
            |stream| stream_info(&first, stream)["cluster"]["leader"].as_str().is_some_and(|it| it != dead);
        STREAMS.into_iter().all(has_leader)
    });
    check_library(&world, 0..30, 0);
    check_works(&world);
}

#[test]
#[ignore = "needs nats-server"]
fn objects_are_in_the_format_that_the_first_release_reads_and_writes() {
    let nats = Nats::start(Nats::JETSTREAM);
    let world = node(&nats, |_| {});
    check_library(&world, 0..1, 300_000);
    let theirs = module(1, 400_000);
    ask(&nats, async |context| {
        let (store, state) = (context.get_object_store("wshla-objects").await, context.get_stream(STREAMS[0]).await);
        let (store, mut ours) = (store.unwrap(), String::new());
        let key = state.unwrap().get_last_raw_message_by_subject("$KV.wshla-state.modules.*").await.unwrap();
        let stored: Value = serde_json::from_slice(&key.payload).unwrap();
        let name = stored["object"].as_str().unwrap();
        store.get(name).await.unwrap().read_to_string(&mut ours).await.unwrap();
        assert!(ours == module(0, 300_000));
        store.put(name, &mut theirs.as_bytes()).await.unwrap();
    });
    assert!(world.json().get("/v1/foms/road.xml").1 == theirs);
    assert_eq!(world.json().request("DELETE", "/v1/foms/road.xml", "").0, 204);
    assert_eq!(stream_info(&nats, "OBJ_wshla-objects")["state"]["messages"], 0);
}

#[test]
#[ignore = "needs nats-server"]
fn two_servers_hold_two_replicas_until_a_third_comes() {
    let first = Nats::clustered(0, None);
    let _second = Nats::clustered(1, Some(&first));
    let world = node(&first, |_| {});
    let replicas = || STREAMS.map(|stream| stream_info(&first, stream)["config"]["num_replicas"].take());
    check_works(&world);
    assert_eq!(replicas(), [2; 4]);
    let _third = Nats::clustered(2, Some(&first));
    eventually(|| replicas() == [3; 4]);
    eventually(|| world.json().get("/v1/foms/road.xml").1 == module(1, 300_000));
    assert_eq!(world.json().get("/v1/federations").1[0]["name"], "road");
}

#[test]
#[ignore = "needs nats-server"]
fn a_leaf_node_works_with_its_own_jetstream_or_its_hubs() {
    let small = "max_payload: 64KB";
    let hub =
        format!(r#"jetstream {{ store_dir: store, domain: hub }}, leafnodes {{ listen: "127.0.0.1:-1" }}, {small}"#);
    let hub = Nats::start(&hub);
    let leaf =
        |more| Nats::start(&format!(r#"leafnodes {{ remotes: [{{ url: "{}" }}] }}, {small}, {more}"#, hub.peer_url));
    let (own, bare) = (leaf(Nats::JETSTREAM), leaf(""));
    check_works(&node(&own, |_| {}));
    let refusal = Server::start(Config { cluster: Some(bare.url.clone()), ..Config::on_any_port() }).err().unwrap();
    assert!(refusal.to_string().contains("--cluster-domain"), "{refusal}");
    check_works(&node(&bare, |config| config.cluster_domain = Some("hub".into())));
    assert!(stream_info(&hub, "OBJ_wshla-objects")["state"]["bytes"].as_u64() > Some(300_000));
}

#[test]
#[ignore = "needs nats-server"]
fn an_account_that_requires_sizes_works_and_a_full_store_refuses_only_what_does_not_fit() {
    for (server, account) in [("", "max_file: 10MB"), ("max_file_store: 128MB", ""), ("", "disk_max_stream_bytes: 2MB")]
    {
        let account =
            format!("jetstream {{ max_bytes_required: true\n {account} }}, users: [{{ user: ann, password: a }}]");
        let nats = Nats::start(&format!(
            "jetstream {{ store_dir: store\n {server} }}, no_auth_user: ann, accounts {{ A {{ {account} }} }}"
        ));
        let world = node(&nats, |_| {});
        let size = stream_info(&nats, "OBJ_wshla-objects")["config"]["max_bytes"].as_u64().unwrap() as usize;
        if size < 6 << 20 {
            let (status, refusal) = world.json().request("PUT", "/v1/foms/large.xml", module(0, size));
            assert!(status >= 400 && refusal.to_string().contains("exceeded"), "{refusal}");
            // Together these are more than the account may hold at once.
            check_library(&world, 0..20, 600_000);
        }
        check_works(&world);
    }
}

fn jwt(issuer: &KeyPair, subject: &KeyPair, claims: Value) -> String {
    let encode = |part: Value| URL_SAFE_NO_PAD.encode(part.to_string());
    let claims =
        json!({ "jti": "test", "iat": 1, "iss": issuer.public_key(), "sub": subject.public_key(), "nats": claims });
    let signed = format!("{}.{}", encode(json!({ "typ": "JWT", "alg": "ed25519-nkey" })), encode(claims));
    format!("{signed}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
}

#[test]
#[ignore = "needs nats-server"]
fn a_creds_file_is_taken_and_a_wrong_one_is_named() {
    let (operator, user) = (KeyPair::new_operator(), KeyPair::new_user());
    let [system, account] = [(); 2].map(|()| KeyPair::new_account());
    let preload = [(&system, 0), (&account, 100 << 20)].map(|(account, storage)| {
        let limits = json!({ "conn": -1, "subs": -1, "data": -1, "payload": -1, "disk_storage": storage,
            "max_bytes_required": storage > 0 });
        let claims = json!({ "type": "account", "version": 2, "limits": limits });
        format!("{}: {:?}", account.public_key(), jwt(&operator, account, claims))
    });
    let nats = Nats::start(&format!(
        "operator: {:?}, system_account: {}, resolver: MEMORY, resolver_preload: {{ {} }}, {}",
        jwt(&operator, &operator, json!({ "type": "operator", "version": 2 })),
        system.public_key(),
        preload.join(", "),
        Nats::JETSTREAM
    ));
    let user_jwt = jwt(&account, &user, json!({ "type": "user", "version": 2, "subs": -1, "data": -1, "payload": -1 }));
    let creds = [("NATS USER JWT", user_jwt), ("USER NKEY SEED", user.seed().unwrap())]
        .map(|(label, text)| format!("-----BEGIN {label}-----\r\n{text}\r\n------END {label}------\r\n"));
    let folder = tempfile::tempdir().unwrap();
    let [right, wrong] = [("ann.creds", creds.join("\r\n")), ("wrong.creds", creds[0].clone())].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        Some(folder.path().join(name))
    });
    for (cluster_creds, cause) in [(wrong, "wrong.creds"), (None, "authorization")] {
        let config = Config { cluster: Some(nats.url.clone()), cluster_creds, ..Config::on_any_port() };
        let refusal = Server::start(config).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    check_works(&node(&nats, |config| config.cluster_creds = right));
}
