//! TLS, path prefixes, and networks that refuse WebSocket.

use std::sync::atomic::Ordering;

use wshla_client::*;
use wshla_server::{Config, Server};

use crate::harness::*;

/// A small and a large message go each way between a federate at this URL and one that is connected directly.
fn converse(world: &World, url: &str, options: &Options) {
    let pair =
        [Federate::join(connect_with(url, options).unwrap(), "far"), world.join("near")].map(Federate::subscribed);
    for text in ["hello".into(), "long".repeat(1 << 20)] {
        for (speaker, listener) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
            speaker.say(&text);
            assert!(listener.hear() == text);
        }
    }
    pair.iter().for_each(|federate| federate.resign_federation_execution(ResignAction::NoAction).unwrap());
}

#[test]
fn one_port_takes_every_transport() {
    let world = World::new();
    for scheme in ["tcp", "tls", "ws", "wss"] {
        converse(&world, &world.url.replace("http", scheme), &world.options());
    }
}

#[test]
fn another_authoritys_certificate_is_refused_with_the_remedy() {
    let (world, other) = (World::new(), World::new());
    let error = connect_with(&world.url.replace("http", "wss"), &other.options()).err().unwrap();
    assert!(error.kind() == ExceptionKind::ConnectionFailed && error.to_string().contains("WSHLA_CA"), "{error}");
}

#[test]
fn the_servers_own_authority_outlives_a_restart() {
    let data = tempfile::tempdir().unwrap();
    let start = || World::empty(|config| config.data_dir = Some(data.path().into()));
    let copy = data.path().join("copy.pem");
    std::fs::copy(start().server.certificate_authority().unwrap(), &copy).unwrap();
    let world = start();
    connect_with(&world.url.replace("http", "tls"), &Options { ca: Some(copy), ..Options::default() }).unwrap();
}

#[test]
fn the_operators_certificate_is_served_and_a_wrong_key_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let [(certificate, key), (_, other_key)] = ["a", "b"].map(|name| {
        let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        let (certificate, key) = (folder.path().join(format!("{name}.pem")), folder.path().join(format!("{name}.key")));
        std::fs::write(&certificate, format!("\u{FEFF}{}", made.cert.pem().replace('\n', "\r\n"))).unwrap();
        std::fs::write(&key, format!("\u{FEFF}{}", made.signing_key.serialize_pem())).unwrap();
        (certificate, key)
    });
    let world = World::empty(|config| (config.tls_cert, config.tls_key) = (Some(certificate.clone()), Some(key)));
    let (options, port) =
        (Options { ca: Some(certificate.clone()), ..Options::default() }, world.server.address().port());
    connect_with(&format!("wss://localhost:{port}"), &options).unwrap();
    assert!(connect_with(&format!("wss://127.0.0.1:{port}"), &options).is_err());
    let config = Config { tls_cert: Some(certificate), tls_key: Some(other_key), ..Config::on_any_port() };
    assert!(Server::start(config).err().unwrap().to_string().contains("a.pem"));
}

#[test]
fn only_a_loopback_address_may_leave_out_its_scheme() {
    let route = |url| wshla_net::Route::new(url, &Default::default()).map(drop).map_err(|cause| cause.to_string());
    assert!(route("rti.test:15164").unwrap_err().contains("needs a scheme"));
    assert_eq!(["localhost:15164", "[::1]:15164", "tcp://rti.test"].map(route), [Ok(()), Ok(()), Ok(())]);
}

#[test]
fn a_public_url_turns_tokens_on_and_its_path_is_a_prefix() {
    let world = World::with(|config| config.public_url = Some("https://sim.example/hla/".parse().unwrap()));
    assert_eq!(Json::new(&world.url).get("/hla/v1/federations").0, 401);
    assert_eq!(
        ["/hla/v1/federations", "/v1/federations", "/hlav1/federations"].map(|path| world.json().get(path).0),
        [200, 200, 404]
    );
    assert!(world.json().get("/hla/soap?wsdl").1.as_str().unwrap().contains(r#""https://sim.example/hla/soap""#));
    converse(&world, &format!("{}/hla", world.url), &world.options());
}

#[test]
fn where_websocket_is_refused_the_client_goes_by_plain_requests() {
    let world = World::with(|config| config.tokens = true);
    let relay = Relay::to(world.server.address());
    relay.state.refuses_upgrades.store(true, Ordering::Relaxed);
    converse(&world, &relay.url("ws"), &world.options());
}

#[test]
fn a_tunnel_closes_when_a_request_is_repeated() {
    let world = World::new();
    let id = world.json().request("POST", "/v1/tunnel/open", "").1;
    let at_start = world.json().with("wshla-tunnel", id.as_str().unwrap()).with("wshla-offset", 0);
    assert_eq!([0; 2].map(|_| at_start.request("POST", "/v1/tunnel/send", [0]).0), [204, 410]);
    assert_eq!(at_start.request("POST", "/v1/tunnel/receive", "").0, 410);
}
