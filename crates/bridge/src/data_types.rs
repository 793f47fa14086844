//! Whether the bytes of a data type mean the same in two FOMs.

use foldhash::HashSet;
use wshla_client::Edition;
use wshla_fom::{Alternative, Enumerator, Field, Fom, Shape};

/// How a field's data types in the two FOMs differ, if they do. Names count, since only they tell metres from feet.
pub fn difference(foms: [&Fom; 2], names: [Option<&str>; 2]) -> Option<String> {
    if names[0] != names[1] {
        let [one, other] = names.map(|name| name.unwrap_or("untyped"));
        return Some(format!("it is {one} on one side and {other} on the other"));
    }
    let (mut unchecked, mut seen) = (vec![names[0]?], HashSet::default());
    while let Some(name) = unchecked.pop() {
        match foms.map(|fom| fom.data_type(name, Edition::Hla4)) {
            _ if !seen.insert(name) => {}
            [None, None] => {}
            [Some(one), Some(other)] if agree(&one.shape, &other.shape) => unchecked.extend(one.parts()),
            _ => return Some(format!("the two FOMs define {name} differently")),
        }
    }
    None
}

fn agree(one: &Shape, other: &Shape) -> bool {
    use Shape::*;
    match (one, other) {
        (Enumerated { representation, enumerators }, Enumerated { representation: r, enumerators: e }) => {
            representation == r && enumerators_agree(enumerators, e)
        }
        (FixedRecord { encoding, fields }, FixedRecord { encoding: e, fields: f }) => {
            let key = |field: &Field| (field.name.clone(), field.data_type.clone());
            encoding == e && fields.iter().map(key).eq(f.iter().map(key))
        }
        (
            VariantRecord { discriminant_type, encoding, alternatives, .. },
            VariantRecord { discriminant_type: d, encoding: e, alternatives: a, .. },
        ) => {
            let key = |one: &Alternative| (one.enumerators.clone(), one.data_type.clone());
            let keys = |all: &[Alternative]| all.iter().map(key).collect::<HashSet<_>>();
            discriminant_type == d && encoding == e && keys(alternatives) == keys(a)
        }
        _ => one == other,
    }
}

/// Either side may have more, as long as no name or number that both have stands for something else.
fn enumerators_agree(one: &[Enumerator], other: &[Enumerator]) -> bool {
    let pairs = |all: &[Enumerator]| -> HashSet<_> {
        all.iter().map(|one| (one.name.clone(), one.numbers().collect::<Vec<_>>())).collect()
    };
    let (one, other) = (pairs(one), pairs(other));
    let (names, numbers): (HashSet<_>, HashSet<_>) = one.difference(&other).cloned().unzip();
    other.difference(&one).all(|(name, number)| !names.contains(name) && !numbers.contains(number))
}
