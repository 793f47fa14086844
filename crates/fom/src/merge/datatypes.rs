//! Data types, which merge by name.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashMap;

use super::same_word;
use crate::tree::{Name, Node};
use crate::{Alternative, DataType, Enumerator, Error, Field, Fom, Shape, limits};

impl Fom {
    /// `repeated` is the running total that [`limits::REPEATED_PARTS`] bounds.
    pub(super) fn merge_data_types(&mut self, root: Node<'_>, repeated: &mut usize) -> Result<(), Error> {
        for row in root.all("dataTypes").flat_map(Node::children).flat_map(Node::children) {
            let Some(shape) = shape(row).filter(|_| row.is_named(&mut self.warnings)) else { continue };
            let new = DataType { name: row.name()?.into(), shape, source: row.source(), is_contradictory: false };
            let index = self.data_types.ensure(&new.name, |_, _| [None, None]);
            let editions = &mut self.data_types.rows[index];
            let known = editions.iter().flatten().next().cloned();
            *repeated += known.as_ref().map_or(0, |known| size(&known.shape));
            if *repeated > limits::REPEATED_PARTS {
                let most = limits::REPEATED_PARTS;
                return Err(row.invalid(format!("the data types that are repeated have more than {most} parts")));
            }
            match known {
                _ if row.module.is_built_in() => editions[row.module.edition() as usize] = Some(Arc::new(new)),
                None => *editions = for_both_editions(new),
                Some(known) if known.source.module.is_built_in() => {
                    if editions.iter().flatten().all(|standard| merged(standard, &new).is_err()) {
                        self.warnings.push(row.warning(format!("{} keeps its standard definition", new.name)));
                    }
                }
                Some(known) if known.is_contradictory && known.source.module == *row.module => {}
                Some(known) if known.is_contradictory => {
                    let cause = format!("the data type {} has two definitions in another module", new.name);
                    return Err(row.conflict(&known.source, cause));
                }
                Some(known) => match merged(&known, &new) {
                    // Raw bytes are safe unless another module defines the type too, which is an error in either order.
                    Err(conflict) if known.source.module == *row.module => {
                        self.warnings.push(row.warning(conflict.cause));
                        let shape = Shape::Simple { representation: None };
                        *editions = for_both_editions(DataType { shape, is_contradictory: true, ..new });
                    }
                    all => *editions = for_both_editions(all?),
                },
            }
        }
        Ok(())
    }
}

fn size(shape: &Shape) -> usize {
    match shape {
        Shape::Enumerated { enumerators, .. } => enumerators.len(),
        Shape::FixedRecord { fields, .. } => fields.len(),
        Shape::VariantRecord { alternatives, .. } => alternatives.iter().map(|a| a.enumerators.len().max(1)).sum(),
        _ => 0,
    }
}

fn for_both_editions(data_type: DataType) -> [Option<Arc<DataType>>; 2] {
    let shared = Some(Arc::new(data_type));
    [shared.clone(), shared]
}

/// Each encoding's name, and its other names in drafts of RPR 2, without their prefixes.
const ENCODINGS: [(&str, &[&str]); 10] = [
    ("HLAfixedArray", &[]),
    ("HLAvariableArray", &[]),
    ("HLAfixedRecord", &[]),
    ("HLAvariantRecord", &[]),
    ("HLAextendableVariantRecord", &[]),
    ("RPRnullTerminatedArray", &[]),
    ("RPRlengthlessArray", &["LengthlessVarArray", "UnpaddedLengthlessVarArray"]),
    ("RPRpaddingTo32Array", &[]),
    ("RPRpaddingTo64Array", &[]),
    ("RPRextendedVariantRecord", &["ExtHLAvariantRecord"]),
];

/// The usual spelling of an encoding, which FOMs write in any case, and with either prefix or none.
fn encoding(text: &str) -> &str {
    let bare = text.strip_prefix("HLA").or(text.strip_prefix("RPR")).unwrap_or(text);
    let is_it = |(name, others): &&(&str, &[&str])| {
        same_word(name, text) || same_word(&name[3..], bare) || others.iter().any(|other| same_word(other, bare))
    };
    ENCODINGS.iter().find(is_it).map_or(text, |(name, _)| name)
}

fn shape(row: Node<'_>) -> Option<Shape> {
    let cell = |tag| row.given(tag).map(Name::from);
    let encoding = || row.given("encoding").map(encoding).map(Name::from);
    Some(match row.tag() {
        "basicData" => {
            let standard = |text| ["Big", "Little"].into_iter().find(|word| same_word(word, text)).unwrap_or(text);
            Shape::Basic { size: cell("size"), endian: row.given("endian").map(standard).map(Name::from) }
        }
        "simpleData" => Shape::Simple { representation: cell("representation") },
        "referenceDataType" => Shape::Reference { representation: cell("representation") },
        "enumeratedData" => Shape::Enumerated {
            representation: cell("representation"),
            enumerators: row.all("enumerator").map(enumerator).collect(),
        },
        "arrayData" => Shape::Array {
            element: cell("dataType"),
            cardinality: row.given("cardinality").map(|text| {
                let text = text.replace(char::is_whitespace, "");
                if text.eq_ignore_ascii_case("Dynamic") { "Dynamic".into() } else { text.into() }
            }),
            encoding: encoding(),
        },
        "fixedRecordData" => Shape::FixedRecord { encoding: encoding(), fields: row.all("field").map(field).collect() },
        "variantRecordData" => Shape::VariantRecord {
            discriminant: cell("discriminant"),
            discriminant_type: cell("dataType"),
            encoding: encoding(),
            alternatives: row.all("alternative").map(alternative).collect(),
        },
        _ => return None,
    })
}

/// The items of a cell that lists them with commas between.
fn items(cell: Node<'_>) -> impl Iterator<Item = &str> {
    cell.text().split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The name of an enumerator or a field, on one line. It may be blank, or as long as a description.
fn part_name(row: Node<'_>) -> Cow<'_, str> {
    let name = row.get("name").unwrap_or_default();
    let lines = || name.split(char::is_control).map(str::trim).filter(|line| !line.is_empty());
    if name.contains(char::is_control) { lines().collect::<Vec<_>>().join(" ").into() } else { name.into() }
}

fn enumerator(row: Node<'_>) -> Enumerator {
    let cells = row.children().filter(|cell| matches!(cell.tag(), "value" | "values"));
    let values: Vec<_> = cells.flat_map(items).collect();
    Enumerator { name: part_name(row).into(), values: values.join(",").into(), source: row.source() }
}

fn field(row: Node<'_>) -> Field {
    Field { name: part_name(row).into(), data_type: row.given("dataType").map(Name::from), source: row.source() }
}

fn alternative(row: Node<'_>) -> Alternative {
    let tidy =
        |item: &str| if item.starts_with('[') { item.replace(char::is_whitespace, "").into() } else { item.into() };
    Alternative {
        enumerators: row.all("enumerator").flat_map(items).map(tidy).collect(),
        name: row.given("name").map(Name::from),
        data_type: row.given("dataType").map(Name::from),
        source: row.source(),
    }
}

fn merged(old: &DataType, new: &DataType) -> Result<DataType, Error> {
    let (mut all, name, node) = (old.clone(), &new.name, new.source.node());
    let conflict = |cause: String| node.conflict(&old.source, format!("the data type {name} {cause}"));
    let agree = |what, old: &mut Option<Name>, new: &Option<Name>| match (&*old, new) {
        (Some(old), Some(new)) if old != new => {
            Err(conflict(format!("has the {what} {new} here, but {old} elsewhere")))
        }
        _ => {
            *old = old.take().or(new.clone());
            Ok(())
        }
    };
    match (&mut all.shape, &new.shape) {
        (Shape::Basic { size, endian }, Shape::Basic { size: new_size, endian: new_endian }) => {
            agree("size", size, new_size)?;
            if size.as_deref() != Some("8") {
                agree("byte order", endian, new_endian)?;
            }
        }
        (Shape::Simple { representation }, Shape::Simple { representation: new })
        | (Shape::Reference { representation }, Shape::Reference { representation: new }) => {
            agree("representation", representation, new)?;
        }
        (
            Shape::Enumerated { representation, enumerators },
            Shape::Enumerated { representation: new, enumerators: more },
        ) => {
            agree("representation", representation, new)?;
            add_enumerators(name, enumerators, more)?;
        }
        (
            Shape::Array { element, cardinality, encoding },
            Shape::Array { element: new_element, cardinality: new_cardinality, encoding: new_encoding },
        ) => {
            agree("element type", element, new_element)?;
            agree("cardinality", cardinality, new_cardinality)?;
            agree("encoding", encoding, new_encoding)?;
        }
        (Shape::FixedRecord { encoding, fields }, Shape::FixedRecord { encoding: new_encoding, fields: new }) => {
            agree("encoding", encoding, new_encoding)?;
            if fields.is_empty() {
                fields.clone_from(new);
            } else if !new.is_empty() && fields != new {
                let at = fields.iter().zip(new).take_while(|(old, new)| old == new).count();
                return Err(conflict(format!("differs from another definition at field {}", at + 1)));
            }
        }
        (
            Shape::VariantRecord { discriminant, discriminant_type, encoding, alternatives },
            Shape::VariantRecord { discriminant: a, discriminant_type: b, encoding: c, alternatives: more },
        ) => {
            agree("discriminant", discriminant, a)?;
            agree("discriminant type", discriminant_type, b)?;
            agree("encoding", encoding, c)?;
            let before = alternatives.len();
            add_alternatives(name, alternatives, more)?;
            let differs = before > 0 && !more.is_empty() && alternatives.len() > before.min(more.len());
            if differs && encoding.as_deref().is_some_and(|encoding| encoding != "HLAextendableVariantRecord") {
                return Err(conflict("has other alternatives elsewhere, and is no HLAextendableVariantRecord".into()));
            }
        }
        _ => return Err(conflict(format!("is {} here, but {} elsewhere", node.tag(), old.source.node().tag()))),
    }
    if old.semantics().is_none() && new.semantics().is_some() {
        all.source = new.source.clone();
    }
    Ok(all)
}

fn add_enumerators(name: &str, known: &mut Vec<Enumerator>, more: &[Enumerator]) -> Result<(), Error> {
    if **known == *more {
        return Ok(());
    }
    let by_name: HashMap<_, _> = known.iter().map(|old| (&old.name, old)).collect();
    let by_number: HashMap<_, _> =
        known.iter().flat_map(|old| old.numbers().flatten().map(move |n| (n, old))).collect();
    let mut added = Vec::new();
    for new in more {
        let clash = match by_name.get(&new.name) {
            Some(old) if old.values == new.values || new.values.is_empty() => continue,
            Some(old) if old.numbers().eq(new.numbers()) && !new.numbers().any(|number| number.is_none()) => continue,
            Some(old) if !old.values.is_empty() => Some(old),
            _ => new.numbers().flatten().find_map(|number| by_number.get(&number)),
        };
        if let Some(Enumerator { name: old_name, values, source }) = clash {
            let cause = format!("{name} has {} = {} here, but {old_name} = {values} elsewhere", new.name, new.values);
            return Err(new.source.node().conflict(source, cause));
        }
        added.push(new);
    }
    // An enumerator that only now gets a value keeps its position, since a range `[A..B]` depends on the order.
    let blank: HashMap<_, _> = known
        .iter()
        .enumerate()
        .filter(|(_, old)| old.values.is_empty())
        .map(|(at, old)| (old.name.clone(), at))
        .collect();
    for new in added {
        match blank.get(&new.name) {
            Some(&at) => known[at] = new.clone(),
            None => known.push(new.clone()),
        }
    }
    Ok(())
}

fn add_alternatives(name: &str, known: &mut Vec<Alternative>, more: &[Alternative]) -> Result<(), Error> {
    let chosen: HashMap<_, _> = known.iter().flat_map(|old| old.enumerators.iter().map(move |e| (e, old))).collect();
    let mut added = Vec::new();
    for new in more {
        match new.enumerators.iter().find_map(|enumerator| chosen.get_key_value(enumerator)) {
            None => added.push(new.clone()),
            Some((_, &old)) if old == new => {}
            Some((enumerator, old)) => {
                let cause = format!("{name} has two alternatives for {enumerator}");
                return Err(new.source.node().conflict(&old.source, cause));
            }
        }
    }
    known.extend(added);
    Ok(())
}
