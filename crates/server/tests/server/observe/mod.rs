//! The operator's part of the JSON API.

mod admin;
mod looking;
mod streams;
mod why;

use serde_json::{Value, json};
use wshla_client::*;

use crate::harness::*;

#[track_caller]
fn look(world: &World, path: &str) -> Value {
    let (status, answer) = Json::new(&world.url).get(&format!("/v1/federations/road/{path}"));
    assert_eq!(status, 200, "{answer}");
    answer
}

fn order(world: &World, path: &str, body: Value) -> (u16, Value) {
    Json::new(&world.url).request("POST", &format!("/v1/federations/road/{path}"), body.to_string())
}

fn point(lane: u8, metres: u8) -> [u8; 8] {
    [lane, 0, 0, 0, 0, 0, 0, metres]
}

impl Federate {
    fn register(&self, name: &str) -> ObjectInstanceHandle {
        self.reserve_object_instance_name(name).unwrap();
        self.until("objectInstanceNameReservationSucceeded");
        self.register_object_instance(self.car, name).unwrap()
    }

    fn drive(&self, car: ObjectInstanceHandle, metres: u8) {
        self.update_attribute_values(car, [(self.place, point(1, metres))], "", None).unwrap();
        self.flush().unwrap();
    }

    fn ask(&self, time: f64) {
        self.time_advance_request(time).unwrap();
        self.flush().unwrap();
    }

    fn region(&self, lower: u32, upper: u32) -> Vec<AttributeRegions> {
        let x = self.get_dimension_handle("X").unwrap();
        let region = self.create_region([x]).unwrap();
        self.set_range_bounds(region, x, RangeBounds { lower, upper }).unwrap();
        self.commit_region_modifications([region]).unwrap();
        vec![AttributeRegions { attributes: vec![self.place], regions: vec![region] }]
    }

    fn save(&self) {
        self.until("initiateFederateSave");
        self.federate_save_begun().unwrap();
        self.federate_save_complete().unwrap();
    }
}

#[test]
fn every_path_is_bound_by_the_role_and_the_federations_of_the_token() {
    let world = World::new();
    let open = Json::new(&world.url);
    let issue = |role: &str, federation: &str| {
        let grant = json!({ "role": role, "federations": [federation] }).to_string();
        let token = open.request("POST", "/v1/tokens", grant).1["token"].take();
        open.with("authorization", format!("Bearer {}", token.as_str().unwrap()))
    };
    let (stranger, elsewhere) = (open.with("x-forwarded-for", "192.0.2.1"), issue("admin", "sea"));
    let (observer, federate) = (issue("observer", "road"), issue("federate", "road"));
    let document = open.get("/openapi.json").1;
    let mut checked = 0;
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let (method, path) = (method.to_uppercase(), path.replace("{federation}", "road"));
            let status = |client: &Json| client.send(&method, &path, "{}").status().as_u16();
            match operation["tags"][0].as_str().unwrap_or_default() {
                "Observing" => assert_eq!([&stranger, &elsewhere].map(status), [401, 403], "{path}"),
                "Steering" => {
                    assert_eq!(
                        [&stranger, &elsewhere, &observer, &federate].map(status),
                        [401, 403, 403, 403],
                        "{path}"
                    );
                }
                _ => continue,
            }
            assert!(method != "GET" || [200, 400].contains(&status(&observer)), "{path}");
            checked += 1;
        }
    }
    assert_eq!(checked, 14);
    let suspend = |client: &Json| client.request("POST", "/v1/suspend", "").0;
    assert_eq!([&stranger, &elsewhere, &observer, &federate, &open].map(suspend), [401, 403, 403, 403, 409]);
    assert_eq!(observer.get("/v1/me").1, json!({ "name": "", "role": "observer", "federations": ["road"] }));
}
