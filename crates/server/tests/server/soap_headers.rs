//! SOAP headers and the HTTP challenge. No call may get the answer of another.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use base64::Engine;

use crate::harness::*;

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;

fn with_headers(soap: &Soap, header: &str) -> Soap {
    Soap { header: header.into(), ..soap.clone() }
}

fn class_name(soap: &Soap, operation: &str, element: &str, class: &str) -> (u16, String) {
    soap.post(soap.envelope(operation, &format!("<{element}>{class}</{element}>")))
}

fn ask_for_car(soap: &Soap) -> (u16, String) {
    class_name(soap, "getObjectClassName", "objectClassDesignator", "Car")
}

#[test]
fn a_header_that_is_foreign_nil_or_for_another_actor_is_ignored() {
    let world = World::new();
    let soap = Soap::join(&world.url, "soap");
    for name in ["session", "sequence", "wait"] {
        for header in [
            format!(r#"<{name} xmlns="urn:other">1</{name}>"#),
            format!(r#"<o:{name} xmlns:o="urn:other" xmlns="urn:wshla:soap">x</o:{name}>"#),
            format!("<{name}>1</{name}>"),
            format!(r#"<{name} xmlns="urn:wshla:soap" {XSI} xsi:nil="true" e:mustUnderstand="1"/>"#),
            format!(r#"<{name} xmlns="urn:wshla:soap" e:actor="urn:firewall">1</{name}>"#),
            format!(r#"<o:Trace xmlns:o="urn:other"><{name} xmlns="urn:wshla:soap">1</{name}></o:Trace>"#),
        ] {
            let soap = with_headers(&soap, &header);
            assert!(soap.ok("queryLogicalTime", "").contains("<queryLogicalTimeResponse"), "{header}");
            assert!(ask_for_car(&soap).1.contains("HLAobjectRoot.Car"), "{header}");
        }
    }
    soap.with("session", "").ok("queryLogicalTime", "");
}

#[test]
fn only_an_unknown_header_that_this_server_must_understand_is_a_fault() {
    let world = World::new();
    let soap = Soap::join(&world.url, "soap");
    for (attributes, is_fault) in [
        (r#"e:mustUnderstand="1""#, true),
        (r#"e:mustUnderstand="true" e:actor="http://schemas.xmlsoap.org/soap/actor/next""#, true),
        (r#"e:mustUnderstand="1" o:actor="urn:firewall""#, true),
        (r#"e:mustUnderstand="1" e:actor="urn:firewall""#, false),
        (r#"e:mustUnderstand="0""#, false),
        (r#"o:mustUnderstand="1""#, false),
    ] {
        let header = format!(r#"<o:session xmlns:o="urn:other" {attributes}/>"#);
        let (status, answer) = ask_for_car(&with_headers(&soap, &header));
        assert_eq!((status == 500, answer.contains("s:MustUnderstand")), (is_fault, is_fault), "{attributes}");
    }
}

#[test]
fn an_envelope_that_could_be_read_in_two_ways_is_refused() {
    let world = World::new();
    let soap = Soap::join(&world.url, "soap");
    let query = soap.envelope("queryLogicalTime", "");
    for (body, cause) in [
        (soap.with("sequence", 1).with("sequence", 2).envelope("queryLogicalTime", ""), "sequence is given twice"),
        (query.replace("</e:Body>", "</e:Body><e:Body><disconnect/></e:Body>"), "and nothing else"),
        (query.replace("<e:Header>", "<e:Header/><e:Header>"), "an optional Header"),
        (query.replace("e:Header", "Header"), "both are in the namespace"),
        (soap.envelope("queryLogicalTime", r#"<a xsi:nil="true"/>"#), "the prefix xsi is not declared"),
    ] {
        let (status, fault) = soap.post(body);
        assert!(status == 500 && fault.contains(cause), "{cause}: {fault}");
    }
    let not_nil = r#"<objectClassDesignator xmlns:o="urn:other" o:nil="true">Car</objectClassDesignator>"#;
    soap.ok("getObjectClassName", not_nil);
}

#[test]
fn another_call_with_a_used_sequence_number_is_refused() {
    let world = World::new();
    let soap = Soap::join(&world.url, "soap").with("sequence", 1);
    let first = ask_for_car(&soap);
    assert_eq!(first.0, 200);
    for (status, fault) in [
        class_name(&soap, "getObjectClassName", "objectClassDesignator", "HLAobjectRoot"),
        class_name(&soap, "unsubscribeObjectClass", "objectClassDesignator", "Car"),
    ] {
        assert!(status == 500 && fault.contains("another call has had the sequence number 1"), "{fault}");
    }
    let indented = soap.ok("getObjectClassName", "\n  <objectClassDesignator>Car</objectClassDesignator>\n");
    assert_eq!(indented, first.1);
}

#[test]
fn the_retry_of_an_evoke_whose_connection_closed_gets_callbacks() {
    let world = World::new();
    let (rust, soap) = (world.join("rust"), Soap::join(&world.url, "soap").with("sequence", 1).with("wait", 60));
    let body = soap.envelope("evokeMultipleCallbacks", "<maximumCallbackCount>9</maximumCallbackCount>");
    let mut stream = TcpStream::connect(world.server.address()).unwrap();
    let head = format!("POST /soap HTTP/1.1\r\ncookie: {}\r\nexpect: 100-continue\r\n", soap.http.headers[0].1);
    write!(stream, "{head}content-length: {}\r\n\r\n", body.len()).unwrap();
    stream.peek(&mut [0]).unwrap();
    stream.write_all(body.as_bytes()).unwrap();
    // The round trips give the server time to start the evoke, and then to see the close.
    with_headers(&soap, "").ok("queryLogicalTime", "");
    stream.shutdown(Shutdown::Write).unwrap();
    _ = stream.read_to_end(&mut Vec::new());
    with_headers(&soap, "").ok("queryLogicalTime", "");
    rust.say("precious");
    assert!(soap.evoke(9).contains("<receiveInteraction>"));
}

#[test]
fn a_connect_that_shows_no_token_is_challenged() {
    let world = World::with(|config| config.tokens = true);
    let connect = |client: Json, settings: &str| {
        let settings = format!("<localSettingsDesignator>{settings}</localSettingsDesignator>");
        let response = client.send("POST", "/soap", Soap::new("").envelope("connect", &settings));
        let challenge = response.headers().get("www-authenticate").map(|value| value.to_str().unwrap().to_owned());
        (response.status().as_u16(), challenge)
    };
    let stranger = Json::new(&world.url);
    let basic = |password: &str| {
        let pair = base64::engine::general_purpose::STANDARD.encode(format!("anyone:{password}"));
        stranger.with("authorization", format!("Basic {pair}"))
    };
    let challenged = (401, Some(r#"Basic realm="wshla""#.to_owned()));
    assert_eq!(connect(stranger.clone(), ""), challenged);
    assert_eq!(connect(basic("wrong"), ""), challenged);
    assert_eq!(connect(basic(world.token.as_ref().unwrap()), ""), (200, None));
    // A password could not replace this token.
    assert_eq!(connect(stranger.clone(), "wshla.token=wrong"), (500, None));
    assert_eq!(stranger.send("GET", "/v1/federations/soap", "").headers()["www-authenticate"], "Bearer");
}
