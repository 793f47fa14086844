//! The tables of data types.

use foldhash::HashSet;
use wshla_api::Edition;

use super::Writer;
use crate::{Alternative, DataType, Shape};

/// Each table and its rows, in the schemas' order.
const TABLES: [(&str, &str); 7] = [
    ("basicDataRepresentations", "basicData"),
    ("simpleDataTypes", "simpleData"),
    ("referenceDataTypes", "referenceDataType"),
    ("enumeratedDataTypes", "enumeratedData"),
    ("arrayDataTypes", "arrayData"),
    ("fixedRecordDataTypes", "fixedRecordData"),
    ("variantRecordDataTypes", "variantRecordData"),
];

impl<'a> Writer<'a> {
    pub(super) fn data_types(&mut self) {
        let types = self.needed_types();
        for (table, row) in TABLES {
            let rows: Vec<_> = types.iter().filter(|data_type| self.row_tag(data_type) == row).collect();
            if !rows.is_empty() {
                self.table(table, |this| {
                    for data_type in rows {
                        this.row(row, data_type.source.node(), |this| this.data_type(data_type));
                    }
                });
            }
        }
    }

    /// This edition's types, and those of the other MIM that they or the classes use.
    fn needed_types(&self) -> Vec<&'a DataType> {
        let mut types: Vec<_> = self.fom.data_types(self.edition).collect();
        let mut seen: HashSet<_> = types.iter().map(|data_type| &*data_type.name).collect();
        let mut pending = self.used_types.clone();
        pending.extend(types.iter().flat_map(|data_type| data_type.parts()));
        while let Some(name) = pending.pop() {
            if let Some(data_type) = self.fom.data_type(name, self.edition).filter(|_| seen.insert(name)) {
                types.push(data_type);
                pending.extend(data_type.parts());
            }
        }
        types
    }

    /// 2010 has no references. A simple type with the same representation has the same bytes.
    fn row_tag(&self, data_type: &'a DataType) -> &'a str {
        match (&data_type.shape, self.edition) {
            (Shape::Simple { .. }, _) | (Shape::Reference { .. }, Edition::Evolved) => "simpleData",
            _ => data_type.source.node().tag(),
        }
    }

    fn data_type(&mut self, data_type: &'a DataType) {
        let source = data_type.source.node();
        self.leaf("name", &*data_type.name);
        match &data_type.shape {
            Shape::Basic { size, endian } => {
                self.leaf("size", size.as_deref().filter(|size| size.parse::<u64>().is_ok()));
                self.leaf("interpretation", source.get("interpretation"));
                self.leaf("endian", endian.as_deref().filter(|endian| matches!(*endian, "Big" | "Little")));
                self.leaf("encoding", source.get("encoding"));
            }
            Shape::Simple { representation } | Shape::Reference { representation } => {
                self.leaf("representation", representation.as_deref());
                if self.row_tag(data_type) == "simpleData" {
                    ["units", "resolution", "accuracy"].into_iter().for_each(|tag| self.leaf(tag, source.get(tag)));
                } else {
                    for tag in ["referenceClass", "referencedAttribute"] {
                        self.leaf(tag, source.get(tag).unwrap_or("NA"));
                    }
                }
                self.prose("semantics", source);
            }
            Shape::Enumerated { representation, enumerators } => {
                self.leaf("representation", representation.as_deref());
                self.prose("semantics", source);
                for enumerator in enumerators {
                    self.row("enumerator", enumerator.source.node(), |this| {
                        this.leaf("name", &*enumerator.name);
                        enumerator.values.split_terminator(',').for_each(|value| this.leaf("value", value));
                    });
                }
            }
            Shape::Array { element, cardinality, encoding } => {
                self.leaf("dataType", element.as_deref());
                self.leaf("cardinality", cardinality.as_deref());
                self.leaf("encoding", encoding.as_deref());
                self.prose("semantics", source);
            }
            Shape::FixedRecord { encoding, fields } => {
                self.leaf("encoding", encoding.as_deref());
                self.prose("semantics", source);
                for field in fields {
                    self.row("field", field.source.node(), |this| {
                        this.leaf("name", &*field.name);
                        this.leaf("dataType", field.data_type.as_deref());
                        this.prose("semantics", field.source.node());
                    });
                }
            }
            Shape::VariantRecord { discriminant, discriminant_type, encoding, alternatives } => {
                self.leaf("discriminant", discriminant.as_deref());
                self.leaf("dataType", discriminant_type.as_deref());
                for alternative in alternatives {
                    self.row("alternative", alternative.source.node(), |this| this.alternative(alternative));
                }
                self.leaf("encoding", encoding.as_deref());
                self.prose("semantics", source);
            }
        }
    }

    fn alternative(&mut self, alternative: &'a Alternative) {
        let enumerators = alternative.enumerators.join(", ");
        self.leaf("enumerator", Some(&*enumerators).filter(|list| !list.is_empty()));
        self.leaf("name", alternative.name.as_deref());
        self.leaf("dataType", alternative.data_type.as_deref());
        self.prose("semantics", alternative.source.node());
    }
}
