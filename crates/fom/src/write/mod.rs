//! A merged model as one document that follows the DIF schema of either edition.

mod classes;
mod datatypes;
mod xml;

use foldhash::{HashMap, HashSet};
use quick_xml::events::{BytesComment, BytesDecl, Event};
use wshla_api::{DimensionHandle, Edition, Enumeration, RangeBounds};

use crate::merge::same_word;
use crate::tree::{Node, Source};
use crate::{Dimension, Fom, Switch};

/// Starts a processing instruction that stands for an element of the other edition, such as
/// `<?wshla-directedInteraction name="Fire"?>` in a 2010 document. Other tools skip it; the reader here does not.
pub(crate) const OTHER_EDITION_PREFIX: &str = "wshla-";

/// Starts a note in which the RPR FOM says how long an array is.
pub(crate) const LENGTH_NOTE: &str = "RPRlengthlessArrayLength=";

const TAGS: [&str; 7] = [
    "updateReflectTag",
    "sendReceiveTag",
    "deleteRemoveTag",
    "divestitureRequestTag",
    "divestitureCompletionTag",
    "acquisitionRequestTag",
    "requestUpdateTag",
];

impl Fom {
    /// The whole model, with this edition's MIM and the modules' descriptions and notes.
    ///
    /// Reading it gives the same model by name. The handles may differ.
    pub fn to_xml(&self, edition: Edition) -> String {
        Writer::new(self, edition, true).document()
    }

    /// Like [`Self::to_xml`], without the prose. This is the value of the MOM's `HLAcurrentFDD`.
    pub fn to_fdd(&self, edition: Edition) -> String {
        Writer::new(self, edition, false).document()
    }

    /// The text of the MIM that was given, or else the standard MIM of this edition.
    pub fn mim_text(&self, edition: Edition) -> String {
        self.mim().map_or_else(|| Self::standard().to_xml(edition), |mim| mim.text().into())
    }
}

struct Writer<'a> {
    fom: &'a Fom,
    edition: Edition,
    with_prose: bool,
    out: quick_xml::Writer<Vec<u8>>,
    /// The types and dimensions referred to so far. A user's class may need a part of the other edition's MIM.
    used_types: Vec<&'a str>,
    used_dimensions: HashSet<DimensionHandle>,
    /// The label of each note that has been referred to, by its text. Modules' own labels may collide.
    notes: HashMap<&'a str, usize>,
}

impl<'a> Writer<'a> {
    fn new(fom: &'a Fom, edition: Edition, with_prose: bool) -> Self {
        let out = quick_xml::Writer::new_with_indent(Vec::new(), ' ', 2);
        let (used_types, used_dimensions, notes) = Default::default();
        Self { fom, edition, with_prose, out, used_types, used_dimensions, notes }
    }

    /// The first in 2010, the second in 2025.
    fn pick<T>(&self, evolved: T, hla4: T) -> T {
        if self.edition == Edition::Evolved { evolved } else { hla4 }
    }

    fn document(mut self) -> String {
        let year = self.pick("2010", "2025");
        let credit = format!(" The MIM's names and types: Reprinted with permission from IEEE 1516.1(TM)-{year} ");
        self.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        self.write(Event::Comment(BytesComment::new(&credit).expect("the credit has no `--`")));
        self.element("objectModel", Some(("xmlns", &format!("http://standards.ieee.org/IEEE1516-{year}"))), |this| {
            this.table("modelIdentification", Self::identification);
            this.table("objects", |this| this.object_class(&this.fom.object_classes()[0]));
            this.table("interactions", |this| this.interaction_class(&this.fom.interaction_classes()[0]));
            this.table("dimensions", Self::dimensions);
            this.table("time", Self::time);
            this.table("tags", |this| TAGS.into_iter().for_each(|tag| this.description(tag, tag)));
            this.table("synchronizations", Self::synchronizations);
            this.table("transportations", Self::transportations);
            this.table("switches", Self::switches);
            this.table("updateRates", Self::update_rates);
            this.table("dataTypes", Self::data_types);
            this.table("notes", Self::notes);
        });
        String::from_utf8(self.out.into_inner()).expect("only text was written") + "\n"
    }

    fn table(&mut self, tag: &str, rows: impl FnOnce(&mut Self)) {
        self.element(tag, None, rows);
    }

    /// Writes a row with the notes of the element that defined it.
    fn row(&mut self, tag: &str, source: Node<'a>, cells: impl FnOnce(&mut Self)) {
        let mut labels = Vec::new();
        for text in source.notes().filter_map(|note| note.get("semantics")) {
            if self.with_prose || text.starts_with(LENGTH_NOTE) {
                let next = self.notes.len() + 1;
                labels.push(format!("note{}", self.notes.entry(text).or_insert(next)));
            }
        }
        let labels = labels.join(" ");
        self.element(tag, (!labels.is_empty()).then_some((self.pick("notes", "noteReferences"), &labels)), cells);
    }

    fn prose(&mut self, tag: &str, source: Node<'a>) {
        self.leaf(tag, source.get(tag).filter(|_| self.with_prose));
    }

    /// Copies a cell that is only documentation, if its text is one of the `words` that the schema allows.
    fn one_of(&mut self, tag: &str, source: Node<'a>, words: &[&str]) {
        self.leaf(tag, source.get(tag).and_then(|text| words.iter().copied().find(|word| same_word(word, text))));
    }

    fn type_name(&mut self, tag: &str, name: Option<&'a str>) {
        self.used_types.extend(name);
        self.leaf(tag, name);
    }

    fn identification(&mut self) {
        let fom = self.fom;
        self.leaf("name", if fom.modules.is_empty() { fom.mim_designator() } else { "Merged FOM" });
        self.leaf("type", "FOM");
        // Keep each module's copyright and terms of use.
        let mut other = Vec::new();
        for module in fom.mim.iter().chain(&fom.modules).filter(|_| self.with_prose) {
            let header = module.root().all("modelIdentification").next().unwrap_or(module.root());
            let cells = ["name", "version", "securityClassification", "copyright", "releaseRestriction"];
            let cells = cells.into_iter().chain(["useLimitation", "other"]).filter_map(|tag| header.given(tag));
            other.push([module.name()].into_iter().chain(cells).collect::<Vec<_>>().join("\n"));
        }
        self.leaf("other", (!other.is_empty()).then_some(&*other.join("\n\n")));
    }

    fn dimensions(&mut self) {
        for dimension in self.fom.dimensions() {
            if dimension.in_edition(self.edition) || self.used_dimensions.contains(&dimension.handle) {
                self.row("dimension", dimension.source.node(), |this| this.dimension(dimension));
            }
        }
    }

    fn dimension(&mut self, dimension: &'a Dimension) {
        let source = dimension.source.node();
        let inputs = source.rows("inputDataTypes", "dataType").map(Node::text).filter(|name| !name.is_empty());
        let mut inputs = inputs.chain(source.given("dataType"));
        let required = |tag| source.get(tag).unwrap_or("NA");
        self.leaf("name", dimension.name());
        if self.edition == Edition::Evolved {
            self.type_name("dataType", inputs.next());
        } else {
            self.table("inputDataTypes", |this| inputs.for_each(|name| this.type_name("dataType", Some(name))));
            self.leaf("inputDataDescription", required("inputDataDescription"));
        }
        self.leaf("upperBound", dimension.upper_bound.get().map(|bound| bound.to_string()).as_deref());
        self.leaf("normalization", required("normalization"));
        self.leaf("outputDataSemantics", self.pick(None, Some(required("outputDataSemantics"))));
        let range = dimension.default_range().map(|RangeBounds { lower, upper }| format!("[{lower}..{upper})"));
        self.leaf("value", range.as_deref().unwrap_or("Excluded"));
    }

    /// Writes the row of the time or tags table that has this key, if a module gave one.
    fn description(&mut self, key: &str, tag: &str) {
        let Some(source) = self.fom.descriptions.named(key).map(Source::node) else { return };
        self.row(tag, source, |this| {
            this.type_name("dataType", source.get("dataType"));
            this.prose("semantics", source);
        });
    }

    fn time(&mut self) {
        self.description("logicalTime", self.pick("timeStamp", "logicalTime"));
        self.description("logicalTimeInterval", self.pick("lookahead", "logicalTimeInterval"));
    }

    fn synchronizations(&mut self) {
        for source in self.fom.descriptions.rows.iter().map(Source::node).filter(|row| row.get("label").is_some()) {
            self.row("synchronizationPoint", source, |this| {
                this.leaf("label", source.get("label"));
                this.type_name("dataType", source.get("dataType").or(source.get("tagDataType")));
                this.one_of("capability", source, &["Register", "Achieve", "RegisterAchieve", "NoSynch", "NA"]);
                this.prose("semantics", source);
            });
        }
    }

    fn transportations(&mut self) {
        for transportation in self.fom.transportations() {
            self.row("transportation", transportation.source.node(), |this| {
                this.leaf("name", transportation.name());
                this.leaf("reliable", if transportation.is_reliable() { "Yes" } else { "No" });
                this.prose("semantics", transportation.source.node());
            });
        }
    }

    fn switches(&mut self) {
        for &switch in Switch::ALL {
            if let (Switch::AllowRelaxedDdm, Some(action)) = (switch, self.fom.resign_action.get()) {
                self.empty("automaticResignAction", ("resignAction", action.name()));
            }
            let Some(on) = self.fom.switch(switch) else { continue };
            let setting = ("isEnabled", if on { "true" } else { "false" });
            if switch.in_edition(self.edition) {
                self.empty(switch.name(), setting);
            } else {
                self.other_edition_element(switch.name(), &[setting]);
            }
        }
    }

    fn update_rates(&mut self) {
        for rate in self.fom.update_rates() {
            self.row("updateRate", rate.source.node(), |this| {
                this.leaf("name", rate.name());
                this.leaf("rate", rate.rate.get().map(|rate| rate.to_string()).as_deref());
                this.prose("semantics", rate.source.node());
            });
        }
    }

    fn notes(&mut self) {
        let mut notes: Vec<_> = self.notes.drain().map(|(text, number)| (number, text)).collect();
        notes.sort_unstable();
        for (number, text) in notes {
            self.table("note", |this| {
                this.leaf("label", &*format!("note{number}"));
                this.leaf("semantics", text);
            });
        }
    }
}
