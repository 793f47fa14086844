//! Which classes go which way, and FOMs that differ.

use super::*;

/// A module with a subclass of `Car` that has one attribute.
fn subclass(name: &str) -> FomModule {
    let class = format!("<objectClass><name>{name}</name><attribute><name>Axles</name></attribute></objectClass>");
    file(&format!(
        "<objectModel xmlns=\"http://standards.ieee.org/IEEE1516-2025\"><objects><objectClass><name>HLAobjectRoot</name>\
         <objectClass><name>Car</name>{class}</objectClass></objectClass></objects></objectModel>"
    ))
}

#[test]
fn only_chosen_classes_cross_and_only_the_chosen_way() {
    for flags in ["--forward Car --class Chat", "--class HLAobjectRoot --one-way --class Chat"] {
        let world = World::divided();
        let bridge = world.bridge(flags).ready();
        let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
        let _ = (west.add("two", 2), west.say("back", None), east.add("one", 1));
        west.callbacks_before_word_from(&east);
        assert_eq!(west.cars, east.fleet());
        let is_one_way = flags.contains("--one-way");
        run_until(&mut east, &mut west, |east, _| is_one_way || east.chats == ["back"]);
        let back = &bridge.stop()["back"];
        assert_eq!((&back["objects"], &back["interactions"]), (&0.into(), &u8::from(!is_one_way).into()));
    }
}

#[test]
fn what_cannot_be_bridged_is_refused_with_its_cause() {
    let world = World::divided();
    for (arguments, cause) in [
        ("east west --class Tree", r#"in "east", the FOM has no object or interaction class "Tree""#),
        ("east west --back Carr", r#"did you mean "Car""#),
        ("east west --class HLAmanager.HLAfederate", "is of the MOM"),
        ("east east", "both sides are the federation"),
        ("east west --other-url ftp://127.0.0.1", "the URL must be"),
        ("east west --lookahead NaN", "must be greater than 0"),
    ] {
        let said = world.run(&format!("bridge {arguments}")).unwrap_err();
        assert!(said.contains(cause), "{arguments}: {said}");
    }
    let rti = connect(&world.server.url()).unwrap();
    ["east", "west"].into_iter().for_each(|left| rti.destroy_federation_execution(left).unwrap());
}

#[test]
fn members_that_one_side_lacks_or_reads_otherwise_are_named_and_left_out() {
    let world = World::new();
    world.create("east", ROAD, "");
    let changed = ROAD.replace("HLAinteger32BE", "HLAfloat32BE").replace("Noise", "Smell").replace("64BE", "64LE");
    world.create("west", &changed, "");
    let bridge = world.bridge("").ready();
    for warning in [
        "Car.Place is not mirrored: the two FOMs define Point differently",
        "Chat.Count is not mirrored: it is HLAinteger64BE on one side and HLAinteger64LE on the other",
        r#"Car.Noise is not mirrored: only "east" has it"#,
        r#"Car.Smell is not mirrored: only "west" has it"#,
    ] {
        assert_eq!(bridge.said.matches(warning).count(), 1, "{}", bridge.said);
    }
    let (east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    let car = east.register_object_instance(east.car, None).unwrap();
    east.update_attribute_values(car, [(east.place, &[1; 8][..]), (east.cargo, &[2; 4])], "", None).unwrap();
    let Callback::ReflectAttributeValues { values, .. } = west.next("reflectAttributeValues") else { panic!() };
    assert_eq!(values, [(west.cargo, [2; 4])].into());
    let count = east.get_parameter_handle(east.chat, "Count").unwrap();
    east.send_interaction(east.chat, [(count, &[1; 8][..]), (east.text, &[0; 4])], "", None).unwrap();
    let Callback::ReceiveInteraction { values, .. } = west.next("receiveInteraction") else { panic!() };
    assert_eq!(values, [(west.text, [0; 4])].into());
}

#[test]
fn subclasses_that_join_later_cross_as_the_nearest_class_that_both_have() {
    let world = World::divided();
    let mut bridge = world.bridge("--class Car").ready();
    let join = |federation: &str, modules: &[FomModule]| {
        let rti = connect(&world.server.url()).unwrap();
        rti.join_federation_execution(None, "test", federation, modules).unwrap();
        rti
    };
    let (east, west) = (join("east", &[subclass("Van"), subclass("Truck")]), join("west", &[subclass("Truck")]));
    bridge.until_it_says("Mirroring 2 object", 2);
    let attribute = |rti: &Ambassador, class: &str, name: &str| {
        let class = rti.get_object_class_handle(class).unwrap();
        (class, rti.get_attribute_handle(class, name).unwrap())
    };
    for (sent, seen, name) in [("Car.Van", "Car", "Cargo"), ("Car.Truck", "Car.Truck", "Axles")] {
        let ((sent, given), (seen, wanted)) = (attribute(&east, sent, name), attribute(&west, seen, name));
        west.subscribe_object_class_attributes(seen, [wanted], None, false).unwrap();
        east.publish_object_class_attributes(sent, [given]).unwrap();
        east.update_attribute_values(east.register_object_instance(sent, None).unwrap(), [(given, "3")], "", None)
            .unwrap();
        let mut callbacks = std::iter::repeat_with(|| west.next_callback(LONG).unwrap().unwrap());
        assert!(matches!(callbacks.next(), Some(Callback::DiscoverObjectInstance { class, .. }) if class == seen));
        let Some(Callback::ReflectAttributeValues { values, .. }) = callbacks.next() else { panic!() };
        assert_eq!(values, [(wanted, "3")].into());
    }
}

#[test]
fn a_last_name_selects_one_class_on_both_sides_and_keeps_to_it() {
    let world = World::divided();
    let join = |federation: &str, module| {
        let rti = connect(&world.server.url()).unwrap();
        rti.join_federation_execution(None, "test", federation, [module]).unwrap();
        rti
    };
    let bus = |name| file(&format!("(FED (objects (class ObjectRoot (class Bus (class {name})))))"));
    let _owners =
        [("east", subclass("Van")), ("west", bus("Van")), ("east", subclass("Taxi")), ("west", subclass("Taxi"))]
            .map(|(federation, module)| join(federation, module));
    assert!(world.run("bridge east west --class Van").unwrap_err().contains("and another class on the other side"));
    let mut bridge = world.bridge("--class Taxi").ready();
    let _rivals = ["east", "west"].map(|federation| join(federation, bus("Taxi")));
    let _more = ["east", "west"].map(|federation| {
        join(federation, file("(FED (objects (class ObjectRoot (class Car (class Taxi (class Cab))))))"))
    });
    bridge.until_it_says("Mirroring 2 object", 2);
}

#[test]
fn an_attribute_that_both_foms_gain_is_mirrored_for_earlier_objects_too() {
    let world = World::divided();
    let mut bridge = world.bridge("").ready();
    let (mut east, mut west) = (world.enter("east", "e"), world.enter("west", "w"));
    let one = east.add("one", 1);
    agree(&mut east, &mut west);
    let _joiners = ["east", "west"].map(|federation| {
        let rti = connect(&world.server.url()).unwrap();
        rti.join_federation_execution(None, "test", federation, [file(&ROAD.replace("Noise", "Smell"))]).unwrap();
        rti
    });
    bridge.until_it_says("Mirroring", 4);
    let [given, wanted] = [&east, &west].map(|peer| peer.get_attribute_handle(peer.car, "Smell").unwrap());
    west.subscribe_object_class_attributes(west.car, [wanted], None, false).unwrap();
    east.publish_object_class_attributes(east.car, [given]).unwrap();
    east.attribute_ownership_acquisition_if_available(one, [given], "").unwrap();
    east.next("attributeOwnershipAcquisitionNotification");
    east.update_attribute_values(one, [(given, "fresh")], "", None).unwrap();
    let smell = AttributeValues::from([(wanted, "fresh")]);
    while !matches!(west.next("reflectAttributeValues"), Callback::ReflectAttributeValues { values, .. } if values == smell)
    {
    }
    agree(&mut east, &mut west);
}
