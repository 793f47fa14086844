//! The built-in MIMs against IEEE's files, which are read here with no help from the crate.

use std::collections::BTreeSet;

use quick_xml::Reader;
use quick_xml::events::Event;
use wshla_api::Edition;
use wshla_fom::Fom;

use crate::samples::test_data;

/// The cells that an RTI or an encoder acts on.
const CELLS: &str = "name dataType order transportation dimension upperBound reliable size endian representation \
    value cardinality encoding referenceClass referencedAttribute";

#[derive(Default)]
struct Element {
    tag: String,
    text: String,
    children: Vec<Element>,
}

fn parse(xml: &str) -> Element {
    let (mut reader, mut open) = (Reader::from_str(xml), vec![Element::default()]);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start) => open.push(Element { tag: start.name().0.into(), ..Element::default() }),
            Event::Text(text) => open.last_mut().unwrap().text += text.trim(),
            Event::End(_) => {
                let done = open.pop().unwrap();
                open.last_mut().unwrap().children.push(done);
            }
            Event::Eof => return open.remove(0),
            _ => {}
        }
    }
}

/// One line for each cell, with the names of its ancestors. Fields are numbered, since their order counts.
fn facts(element: &Element, path: &str, lines: &mut BTreeSet<String>) {
    let is_prose = |child: &Element| (&*element.tag, &*child.tag) == ("basicData", "encoding");
    let mut fields = 0;
    for child in element.children.iter().filter(|child| child.tag != "modelIdentification" && !is_prose(child)) {
        if !child.children.is_empty() {
            let name = child.children.iter().find(|cell| cell.tag == "name").map_or("", |cell| &cell.text);
            fields += usize::from(child.tag == "field");
            facts(child, &format!("{path}/{}{fields}:{name}", child.tag), lines);
        } else if CELLS.split(' ').any(|cell| cell == child.tag) && !["", "NA"].contains(&&*child.text) {
            lines.insert(format!("{path} {}={}", child.tag, child.text));
        }
    }
}

#[test]
#[ignore = "needs WSHLA_TEST_DATA"]
fn the_built_in_mims_state_the_facts_of_ieees_files_and_no_others() {
    let data = test_data();
    for (edition, file) in
        [(Edition::Evolved, "2010/HLAstandardMIM.xml"), (Edition::Hla4, "2025/HLAstandardMIM-2025.xml")]
    {
        let theirs = std::fs::read_to_string(data.join("standard").join(file)).unwrap();
        let [theirs, ours] = [theirs, Fom::standard().mim_text(edition)].map(|xml| {
            let mut lines = BTreeSet::new();
            facts(&parse(&xml), "", &mut lines);
            lines
        });
        assert!(theirs.len() > 800, "{}", theirs.len());
        let (missing, extra): (Vec<_>, Vec<_>) =
            (theirs.difference(&ours).collect(), ours.difference(&theirs).collect());
        assert!(missing.is_empty() && extra.is_empty(), "{file}: missing {missing:#?}, extra {extra:#?}");
    }
}
