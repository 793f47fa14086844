//! The MOM's requests and reports.

use serde_json::{Value as Json, json};

use crate::manager::{Manager, fields};
use crate::story::*;

/// Some fields of each report with a name.
fn rows(news: &[(String, Json)], report: &str, names: &str) -> Json {
    news.iter().filter(|(name, _)| name == report).map(|(_, values)| fields(values, names)).collect()
}

#[test]
fn mom_8_publications_are_reported_by_class() {
    let world = World::new();
    let (a, m) = (world.join("a"), Manager::with_reports(&world, Hla4));
    let columns = "HLAnumberOfClasses HLAobjectClass HLAattributeList";
    m.command("HLArequestPublications", Some(&a), json!({}));
    assert_eq!(rows(&m.news(), "HLAreportObjectClassPublication", columns), json!([[0, null, null]]));

    a.publish("Vehicle", "speed");
    a.publish("Car", "doors");
    a.publish_interaction("Chat");
    m.command("HLArequestPublications", Some(&a), json!({}));
    let news = m.news();
    let row =
        |class, own| json!([2, m.json(a.class(class)), [m.json(a.attribute(PRIVILEGE)), m.json(a.attribute(own))]]);
    assert_eq!(
        rows(&news, "HLAreportObjectClassPublication", columns),
        json!([row("Vehicle", "speed"), row("Car", "doors")])
    );
    assert_eq!(
        rows(&news, "HLAreportInteractionPublication", "HLAinteractionClassList"),
        json!([[[m.json(a.interaction("Chat"))]]])
    );
}

#[test]
fn mom_9_subscriptions_are_reported_by_class_and_whether_they_are_active() {
    let world = World::new();
    let (a, m) = (world.join("a"), Manager::with_reports(&world, Hla4));
    a.subscribe("Car", "speed");
    a.subscribe_on_terms("Car", "smoke", Some("Slow"), true);
    a.subscribe_interaction("Chat");
    a.subscribe_directed("Car", "Order", false);
    m.command("HLArequestSubscriptions", Some(&a), json!({}));
    let (news, list) = (m.news(), "HLAinteractionClassList");
    let expected =
        json!([[true, "HLAdefault", [m.json(a.attribute("speed"))]], [false, "Slow", [m.json(a.attribute("smoke"))]]]);
    assert_eq!(
        rows(&news, "HLAreportObjectClassSubscription", "HLAactive HLAmaxUpdateRate HLAattributeList"),
        expected
    );
    let chat = json!({"HLAinteractionClass": m.json(a.interaction("Chat")), "HLAactive": true});
    assert_eq!(rows(&news, "HLAreportInteractionSubscription", list), json!([[[chat]]]));
    assert_eq!(
        rows(&news, "HLAreportDirectedInteractionSubscription", list),
        json!([[[m.json(a.interaction("Order"))]]])
    );
}

#[test]
fn mom_10_mom_20_traffic_is_reported_for_each_transportation() {
    for edition in [Evolved, Hla4] {
        let world = World::new();
        let ([a, b], m) = (world.federates(), Manager::with_reports(&world, edition));
        let car = share_a_car(&[&a], "speed");
        b.subscribe("Vehicle", "speed");
        (0..2).for_each(|_| _ = a.update(car, "speed=1"));
        let [reliable, best_effort] = match edition {
            Evolved => [json!("HLAreliable"), json!("HLAbestEffort")],
            Hla4 => {
                [TransportationTypeHandle::RELIABLE, TransportationTypeHandle::BEST_EFFORT].map(|kind| m.json(kind))
            }
        };
        let expected =
            json!([[reliable, [{"HLAobjectClass": m.json(a.class("Car")), "HLAcount": 2}]], [best_effort, []]]);
        for (about, subject, counts) in
            [(&a, "UpdatesSent", "HLAupdateCounts"), (&b, "ReflectionsReceived", "HLAreflectCounts")]
        {
            m.command(&format!("HLArequest{subject}"), Some(about), json!({}));
            assert_eq!(
                rows(&m.news(), &format!("HLAreport{subject}"), &format!("HLAtransportation {counts}")),
                expected
            );
        }
    }
}

#[test]
fn mom_10_each_count_has_its_report() {
    let world = World::new();
    let ([a, b], m) = (with_roles(&world, [(None, false); 2]), Manager::with_reports(&world, Hla4));
    let car = share_a_car(&[&a, &b], "speed");
    a.publish_interaction("Crash");
    a.publish_directed("Car", "Order");
    b.subscribe_directed("Car", "Order", true);
    a.send("Crash", "");
    a.direct("Order", car, "");
    a.update(car, "speed=1");
    let one = |class| {
        (
            "HLAinteractionCounts",
            json!([{"HLAinteractionClass": m.json(a.interaction(class)), "HLAinteractionCount": 1}]),
        )
    };
    let one_car = || ("HLAobjectInstanceCounts", json!([{"HLAobjectClass": m.json(a.class("Car")), "HLAcount": 1}]));
    for (about, subject, (parameter, counts)) in [
        (&a, "InteractionsSent", one("Crash")),
        (&b, "InteractionsReceived", one("Crash")),
        (&a, "DirectedInteractionsSent", one("Order")),
        (&b, "DirectedInteractionsReceived", one("Order")),
        (&a, "ObjectInstancesThatCanBeDeleted", one_car()),
        (&a, "ObjectInstancesUpdated", one_car()),
        (&b, "ObjectInstancesReflected", one_car()),
    ] {
        m.command(&format!("HLArequest{subject}"), Some(about), json!({}));
        assert_eq!(m.all(&format!("HLAreport{subject}"))[0][parameter], counts, "{subject}");
    }
}

#[test]
fn mom_11_an_object_is_reported_as_a_federate_knows_it() {
    let world = World::new();
    let ([a, b], m) = (world.federates(), Manager::with_reports(&world, Evolved));
    let car = share_a_car(&[&a], "speed");
    let information = || {
        m.command("HLArequestObjectInstanceInformation", Some(&b), json!({"HLAobjectInstance": m.json(car)}));
        rows(
            &m.news(),
            "HLAreportObjectInstanceInformation",
            "HLAownedInstanceAttributeList HLAregisteredClass HLAknownClass",
        )
    };
    assert_eq!(information(), json!([[[], null, null]]));
    b.subscribe("Vehicle", "speed");
    b.publish("Vehicle", "smoke");
    b.acquire(car, "smoke");
    assert_eq!(
        information(),
        json!([[[m.json(b.attribute("smoke"))], m.json(b.class("Car")), m.json(b.class("Vehicle"))]])
    );
}

#[test]
fn mom_13_a_points_status_shows_who_has_not_achieved_it() {
    for (edition, request, field, moving) in [
        (Evolved, json!({}), "HLAfederateSynchStatus", "MovingToSynchPoint"),
        (Hla4, json!({"HLAsyncPointName": "start"}), "HLAfederateSyncStatus", "MovingToSyncPoint"),
    ] {
        let world = World::new();
        let ([a, b], m) = (world.federates(), Manager::with_reports(&world, edition));
        a.register_point("start", Some(&[&a, &b]));
        a.achieve("start");
        m.command("HLArequestSynchronizationPoints", None, json!({}));
        assert_eq!(m.all("HLAreportSynchronizationPoints"), [json!({"HLAsyncPoints": ["start"]})]);
        m.command("HLArequestSynchronizationPointStatus", None, request);
        let status = |federate: &Federate, status| json!({"HLAfederate": m.json(federate.handle), field: status});
        let statuses = [status(&a, "WaitingForRestOfFederation"), status(&b, moving)];
        assert_eq!(
            m.all("HLAreportSynchronizationPointStatus"),
            [json!({"HLAsyncPointName": "start", "HLAsyncPointFederates": statuses})]
        );
    }
}

#[test]
fn mom_16_mom_18_mom_20_calls_callbacks_and_exceptions_are_reported_in_both_editions() {
    let world = World::new();
    let (a, new, old) = (world.join("a"), Manager::with_reports(&world, Hla4), Manager::with_reports(&world, Evolved));
    new.command("HLAsetSwitches", Some(&a), json!({"HLAserviceReporting": "Enabled"}));
    old.command("HLAsetExceptionReporting", Some(&a), json!({"HLAreportingState": true}));
    a.tar(5);
    a.tar(4).fails(LogicalTimeAlreadyPassed);
    a.call(QueryLogicalTime {});

    let (news, olds, report) = (new.news(), old.news(), "HLAreportServiceInvocation");
    let calls = json!([
        [0, "TimeAdvanceRequest", true],
        [1, "TimeAdvanceGrant", true],
        [2, "TimeAdvanceRequest", false],
        [3, "QueryLogicalTime", true]
    ]);
    for news in [&news, &olds] {
        assert_eq!(rows(news, report, "HLAserialNumber HLAservice HLAsuccessIndicator"), calls);
        assert!(
            rows(news, "HLAreportException", "HLAexception")[0][0]
                .as_str()
                .unwrap()
                .starts_with("LogicalTimeAlreadyPassed: ")
        );
    }
    let time = |name| json!({"HLAargumentType": "LogicalTime", "HLAargumentName": name, "HLAargumentValue": "\"5\""});
    let shown = rows(&news, report, "HLAsuppliedArguments HLAserviceType HLAreturnedArgument");
    assert_eq!((&shown[0][0], &shown[3]), (&json!([time("time")]), &json!([[], "TimeManagement", time("result")])));
    let shown = rows(&olds, report, "HLAsuppliedArguments HLAreturnedArguments");
    assert_eq!((&shown[0], &shown[3]), (&json!([["\"5\""], []]), &json!([[], ["\"5\""]])));
}

#[test]
fn mom_17_nobody_is_both_reported_on_and_sent_the_reports() {
    let world = World::new();
    let (a, m) = (world.join("a"), Manager::with_reports(&world, Evolved));
    m.call(SetServiceReportingSwitch { value: true }).fails(ReportServiceInvocationsAreSubscribed);
    m.command("HLAsetServiceReporting", Some(&m), json!({"HLAreportingState": true}));
    assert_eq!(m.all("HLAreportMOMexception").len(), 1);
    m.command("HLAsetServiceReporting", Some(&a), json!({"HLAreportingState": true}));
    a.subscribe_interaction("HLAreportServiceInvocation").fails(FederateServiceInvocationsAreBeingReportedViaMom);
    a.subscribe_interaction("HLAinteractionRoot");
    a.tar(1);
    a.hears(&["timeAdvanceGrant 1"]);
}

#[test]
fn fm_15_a_lost_federate_is_reported_and_its_object_removed() {
    let world = World::new();
    let (a, m) = (world.join("a"), Manager::with_reports(&world, Hla4));
    m.watch("HLAfederate", "HLAfederateName");
    a.tar(7);
    a.is_lost();
    let news = m.news();
    let lost = json!([[m.json(a.handle), "a", m.time(7), "the link broke"]]);
    assert_eq!(
        rows(&news, "HLAreportFederateLost", "HLAfederate HLAfederateName HLAtimeStamp HLAfaultDescription"),
        lost
    );
    assert_eq!(news[1].0, "removeObjectInstance");
}
