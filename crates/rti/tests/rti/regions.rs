//! Data distribution management.

use crate::story::*;

type Ranges<'a> = &'a [(&'a str, u32, u32)];

/// Whether an update in some regions reaches a subscriber with others.
fn reaches((class, attribute): (&str, &str), sent: &[Ranges], subscribed: &[Ranges]) -> bool {
    let [a, b] = World::new().federates();
    let regions =
        |federate: &Federate, all: &[Ranges]| all.iter().map(|ranges| federate.region(ranges)).collect::<Vec<_>>();
    a.publish(class, attribute);
    _ = if subscribed.is_empty() {
        b.subscribe(class, attribute)
    } else {
        b.subscribe_in(class, attribute, &regions(&b, subscribed))
    };
    let regions = a.pairs(attribute, &regions(&a, sent));
    let object = a.call(RegisterObjectInstanceWithRegions { class: a.class(class), regions, name: None }).get();
    a.update(object, &format!("{attribute}=1"));
    let heard = b.take().len();
    assert!(heard == 0 || heard == 2, "a discovery and one reflection, or nothing");
    heard == 2
}

const CAR: (&str, &str) = ("Car", "speed");

#[test]
fn ddm_1_a_range_lies_within_a_dimension_of_its_region() {
    let [a] = World::new().federates();
    let region = a.region(&[("x", 0, 100)]);
    for range in [("x", 5, 5), ("x", 6, 5), ("x", 0, 101)] {
        a.set_range(region, range).fails(InvalidRangeBound);
    }
    a.set_range(region, ("y", 0, 1)).fails(RegionDoesNotContainSpecifiedDimension);
    let bounds: RangeBounds = a.call(GetRangeBounds { region, dimension: a.dimension("x") }).get();
    assert_eq!((bounds.lower, bounds.upper), (0, 100));
    assert_eq!(a.call(GetDimensionHandleSet { region }).get::<Vec<DimensionHandle>>(), [a.dimension("x")]);
}

#[test]
fn ddm_2_ddm_3_regions_overlap_in_every_dimension_that_they_share() {
    assert!(!reaches(CAR, &[&[("x", 0, 5)]], &[&[("x", 5, 10)]]));
    assert!(reaches(CAR, &[&[("x", 0, 6)]], &[&[("x", 5, 10)]]));
    assert!(!reaches(CAR, &[&[("x", 0, 6)]], &[&[("y", 0, 6)]]));
    assert!(reaches(CAR, &[&[("x", 0, 6), ("y", 0, 1)]], &[&[("x", 5, 10)]]));
    assert!(!reaches(CAR, &[&[("x", 0, 6), ("y", 0, 1)]], &[&[("x", 5, 10), ("y", 1, 2)]]));
    assert!(reaches(CAR, &[&[("x", 0, 6)], &[("x", 1, 7)], &[("x", 50, 51)]], &[&[("x", 5, 10)], &[("x", 0, 2)]]));
}

#[test]
fn ddm_4_ddm_5_what_is_left_out_takes_its_default() {
    let radio = ("Radio", "signal");
    assert!(reaches(radio, &[&[("x", 0, 5)]], &[&[("band", 9, 20)]]));
    assert!(!reaches(radio, &[&[("x", 0, 5)]], &[&[("x", 0, 5), ("band", 10, 20)]]));
    assert!(reaches(CAR, &[], &[&[("x", 98, 99)]]));
    assert!(reaches(CAR, &[&[("y", 98, 99)]], &[]));
}

#[test]
fn ddm_6_ddm_14_routing_changes_at_the_commit_and_discovery_happens_once() {
    let [a, b] = World::switched("attributeScopeAdvisory attributeRelevanceAdvisory").federates();
    let car = share_a_car(&[&a], "speed");
    let (sent, wanted) = (a.region(&[("x", 0, 5)]), b.region(&[("x", 10, 15)]));
    a.associate(car, "speed", &[sent]);
    b.subscribe_in("Car", "speed", &[wanted]);
    b.set_range(wanted, ("x", 0, 15));
    a.update(car, "speed=1");
    b.hears(&[]);
    b.move_region(wanted, &[]);
    a.update(car, "speed=2");
    b.hears(&["discoverObjectInstance car Car", "attributesInScope car speed", "reflectAttributeValues car speed=2"]);
    a.move_region(sent, &[("x", 15, 20)]);
    a.update(car, "speed=3");
    a.move_region(sent, &[("x", 14, 20)]);
    b.hears(&["attributesOutOfScope car speed", "attributesInScope car speed"]);
    let (on, off) = ("turnUpdatesOnForObjectInstance car speed", "turnUpdatesOffForObjectInstance car speed");
    a.hears(&[on, off, on]);
}

#[test]
fn ddm_6_a_commit_that_concerns_thousands_of_objects_reaches_them_all() {
    let world = World::new();
    let [a, b] = world.federates();
    a.publish("Car", "speed");
    let (sent, wanted) = (a.region(&[("x", 0, 5)]), b.region(&[("x", 10, 15)]));
    b.subscribe_in("Car", "speed", &[wanted]);
    let register =
        RegisterObjectInstanceWithRegions { class: a.class("Car"), regions: a.pairs("speed", &[sent]), name: None };
    let cars: Vec<ObjectInstanceHandle> = (0..5000).map(|_| a.call(register.clone()).get()).collect();
    b.move_region(wanted, &[("x", 4, 15)]);
    // The slices go on from a checkpoint.
    world.host().reloads_every = Some(9);
    world.finish_slices();
    world.host().reloads_every = None;
    assert_eq!(b.take().len(), cars.len());
    a.move_region(sent, &[("x", 0, 4)]);
    cars.iter().for_each(|car| _ = a.update(*car, "speed=1"));
    b.hears(&[]);
}

#[test]
fn ddm_7_ddm_8_ddm_9_a_region_must_be_complete_ones_own_and_fit_its_use() {
    let [a, b] = with_roles(&World::new(), [(None, false); 2]);
    let car = share_a_car(&[&a, &b], "speed");
    let region = a.call(CreateRegion { dimensions: vec![a.dimension("x"), a.dimension("y")] }).get();
    a.move_region(region, &[("x", 0, 1)]).fails(InvalidRegion);
    a.associate(car, "speed", &[region]).fails(InvalidRegion);
    a.move_region(region, &[("y", 0, 1)]);
    for foreign in
        [b.set_range(region, ("x", 0, 2)), b.move_region(region, &[]), b.subscribe_in("Car", "speed", &[region])]
    {
        foreign.fails(RegionNotCreatedByThisFederate);
    }
    b.call(DeleteRegion { region }).fails(RegionNotCreatedByThisFederate);
    a.associate(car, "speed", &[a.region(&[("band", 0, 1)])]).fails(InvalidRegionContext);
    a.send_in("Chat", &[region], "").fails(InvalidRegionContext);

    a.associate(car, "speed", &[region]);
    a.call(DeleteRegion { region }).fails(RegionInUseForUpdateOrSubscription);
    a.subscribe_in("Car", "speed", &[region]);
    b.lag();
    a.delete(car, "");
    a.call(DeleteRegion { region }).fails(RegionInUseForUpdateOrSubscription);
    a.unsubscribe_in("Car", "speed", &[region]);
    a.call(DeleteRegion { region });
    a.call(DeleteRegion { region }).fails(InvalidRegion);
    b.catch_up();
}

#[test]
fn ddm_10_dimensions_belong_to_attributes_in_2010_and_to_classes_in_2025() {
    let old = r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><objects><objectClass><name>HLAobjectRoot</name>
        <objectClass><name>Buoy</name><attribute><name>drift</name><dimensions><dimension>x</dimension></dimensions></attribute>
        <attribute><name>lamp</name></attribute></objectClass></objectClass></objects></objectModel>"#;
    let [a] = World::of(vec![town(), wshla_fom::Module::parse("old.xml", old.as_bytes()).unwrap()]).federates();
    let region = a.region(&[("x", 0, 1)]);
    a.subscribe_in("Buoy", "drift", &[region]);
    a.subscribe_in("Buoy", "lamp", &[region]).fails(InvalidRegionContext);
    a.subscribe_in("Car", "doors", &[region]);
    let available: Vec<DimensionHandle> = a.call(GetAvailableDimensionsForObjectClass { class: a.class("Car") }).get();
    assert_eq!(available, ["x", "y"].map(|name| a.dimension(name)));
}

#[test]
fn ddm_11_ddm_13_associations_and_subscriptions_add_up() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a, &b], "speed");
    let arrives = || (a.update(car, "speed=1"), b.take().len() == 1).1;
    let [near, far] = [0, 50].map(|x| a.region(&[("x", x, x + 5)]));
    let [here, elsewhere] = [0, 90].map(|x| b.region(&[("x", x, x + 5)]));
    b.subscribe_in("Car", "speed", &[here]);
    b.subscribe_in("Car", "speed", &[elsewhere]);
    a.associate(car, "speed", &[far]);
    assert!(arrives(), "the plain subscription still matches everything");
    b.unsubscribe("Car", "*");
    a.associate(car, "speed", &[]);
    assert!(!arrives());
    a.associate(car, "speed", &[near]);
    assert!(arrives());
    b.unsubscribe_in("Car", "speed", &[here]);
    assert!(!arrives());
    a.unassociate(car, "speed", &[near, far]);
    assert!(arrives(), "the default region is back");
}

#[test]
fn ddm_15_ddm_16_ddm_18_an_interaction_keeps_the_regions_that_it_was_sent_in() {
    let [a, b, plain] = with_roles(&World::new(), [(Some(1), false), (None, true), (None, false)]);
    b.unsubscribe_interaction("Event");
    b.subscribe_interaction_in("Event", &[b.region(&[("x", 0, 5)])]);
    b.call(SetConveyRegionDesignatorSetsSwitch { value: true });
    let region = a.region(&[("x", 4, 6), ("y", 1, 2)]);
    a.send_in("Event", &[], "@1");
    a.send_in("Event", &[region], "@2");
    a.move_region(region, &[("x", 50, 60)]);
    a.send_in("Event", &[region], "@3");
    b.unsubscribe_interaction("Chat");
    a.tar(9);
    b.tar(9);
    b.hears(&["receiveInteraction Event x[4,6)y[1,2) @2 TSO", "timeAdvanceGrant 9"]);
    plain.hears(&["receiveInteraction Event @2 sent-TSO", "receiveInteraction Event @3 sent-TSO"]);
}

#[test]
fn ddm_17_a_request_with_regions_asks_only_where_they_overlap() {
    let [a, b] = World::new().federates();
    let car = share_a_car(&[&a], "position speed smoke");
    a.associate(car, "position", &[a.region(&[("x", 0, 5)])]);
    a.associate(car, "speed", &[a.region(&[("x", 5, 9)])]);
    let regions = b.pairs("position speed smoke", &[b.region(&[("x", 4, 5)])]);
    b.call(RequestAttributeValueUpdateWithRegions { class: b.class("Vehicle"), regions, tag: "now".into() });
    a.hears(&["provideAttributeValueUpdate car position,smoke 'now'"]);
}

#[test]
fn ddm_19_filtering_is_exact_even_where_it_may_be_relaxed() {
    let [a, b] = World::switched("allowRelaxedDDM").federates();
    assert!(a.call(GetAllowRelaxedDdmSwitch {}).get::<bool>());
    a.publish_interaction("Event");
    b.subscribe_interaction_in("Event", &[b.region(&[("x", 0, 5)])]);
    [4, 5].iter().for_each(|&x| _ = a.send_in("Event", &[a.region(&[("x", x, 9)])], &format!("note={x}")));
    b.hears(&["receiveInteraction Event note=4"]);
}

#[test]
fn a_region_that_moves_over_many_objects_takes_slices_for_those_alone_and_misses_no_update() {
    let world = World::new();
    let [a, b] = world.federates();
    a.publish("Car", "speed");
    let [near, far] = [0, 50].map(|x| a.pairs("speed", &[a.region(&[("x", x, x + 10)])]));
    let register = |regions: &Vec<_>| {
        a.call(RegisterObjectInstanceWithRegions { class: a.class("Car"), regions: regions.clone(), name: None }).get()
    };
    (0..40_000).for_each(|_| _ = register(&far));
    let cars: Vec<ObjectInstanceHandle> = (0..3_000).map(|_| register(&near)).collect();
    let region = b.region(&[("x", 20, 30)]);
    b.subscribe_in("Car", "speed", &[region]);
    world.finish_slices();
    b.move_region(region, &[("x", 5, 30)]);
    let first = b.take().len();
    a.update(a.label(cars[2_999], "last"), "speed=1");
    b.hears(&["discoverObjectInstance last Car", "reflectAttributeValues last speed=1"]);
    a.delete(cars[2_998], "");
    assert_eq!(world.finish_slices(), 2, "a sweep of all would take 20");
    assert_eq!(first + 1 + b.take().len(), cars.len() - 1);
}
