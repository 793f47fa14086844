//! The charsets and codings of request bodies, on each path that takes one.

use serde_json::json;

use crate::harness::*;

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn soap_is_read_in_the_charset_that_the_request_names_and_json_as_utf8() {
    let world = World::new();
    let (soap, web) = (Soap::join(&world.url, "soap"), Json::join(&world.url, "web"));
    let encodings: [(_, fn(&str) -> _); 5] = [
        ("charset=ISO-8859-1", latin1),
        (r#"CHARSET="windows-1252"; action=x"#, latin1),
        ("charset=UTF-16BE", utf16),
        ("charset=utf-16", |text| utf16(&format!("\u{FEFF}{text}"))),
        ("other=1", |text| format!("\u{FEFF}{text}").into()),
    ];
    for (index, (parameters, encode)) in encodings.into_iter().enumerate() {
        // In Latin-1, these two letters are also valid UTF-8.
        let name = |way| format!("Ã¼ {way} {index}");
        let soap_name = format!("<federationExecutionName>{}</federationExecutionName>", name("soap"));
        let rpc = json!({ "id": 1, "method": "createFederationExecution", "params": { "federation": name("rpc") } });
        for (client, path, body, way) in [
            (&soap.http, "/soap", soap.envelope("createFederationExecution", &soap_name), "soap"),
            (&web, "/v1/rti/createFederationExecution", json!({ "federation": name("json") }).to_string(), "json"),
            (&web, "/v1/rpc", rpc.to_string(), "rpc"),
        ] {
            let client = client.with("content-type", format!("text/plain; {parameters}"));
            let (status, answer) =
                client.request("POST", path, if way == "soap" { encode(&body) } else { body.into() });
            let federations = web.get("/v1/federations").1;
            assert_eq!(status, 200, "{parameters}: {answer}");
            assert!(federations.as_array().unwrap().iter().any(|found| found["name"] == name(way)), "{federations}");
        }
    }
}

#[test]
fn a_compressed_or_multipart_body_is_refused_with_415_and_the_cause() {
    let world = World::new();
    let client = Json::join(&world.url, "web");
    let text_paths =
        [("POST", "/soap"), ("POST", "/v1/rpc"), ("POST", "/v1/rti/queryLogicalTime"), ("POST", "/v1/tokens")];
    let check = |(method, path), header, value, cause| {
        let (status, answer) = client.with(header, value).request(method, path, vec![0x8B; 400 << 10]);
        assert!(status == 415 && answer.to_string().contains(cause), "{path} {value}: {status} {answer}");
    };
    for route in text_paths.into_iter().chain([("PUT", "/v1/foms/road.xml")]) {
        check(route, "content-encoding", "gzip", "gzip");
        check(route, "content-encoding", "identity, BR", "send it uncompressed");
        check(route, "content-type", r#"Multipart/Related; type="application/xop+xml"; boundary=b"#, "MTOM");
    }
    check(("POST", "/soap"), "content-type", "text/xml; charset=IBM037", "IBM037");
    assert_eq!(client.with("content-encoding", "identity").call("queryLogicalTime", json!({})).0, 200);
}
