//! The two standard MIMs, from the table in `mim.txt`.

use wshla_api::Edition;

use crate::tree::Tree;
use crate::{Module, STANDARD_MIM};

/// What the cells after a line's name mean.
fn columns(tag: &str) -> &'static [&'static str] {
    match tag {
        "attribute" | "parameter" | "dimension" | "field" => &["dataType"],
        "transportation" => &["reliable"],
        "basicData" => &["size", "endian"],
        "simpleData" | "enumeratedData" => &["representation"],
        "referenceDataType" => &["representation", "referenceClass", "referencedAttribute"],
        "enumerator" => &["value"],
        "arrayData" => &["dataType", "cardinality", "encoding"],
        "fixedRecordData" => &["encoding"],
        _ => &[],
    }
}

pub(crate) fn standard(edition: Edition) -> Module {
    Module::new(STANDARD_MIM, String::new(), tree(edition).expect("the table is within the limits"))
}

fn tree(edition: Edition) -> Result<Tree, String> {
    let (namespace, other_edition) = match edition {
        Edition::Evolved => ("IEEE1516-2010", "@2025"),
        Edition::Hla4 => ("IEEE1516-2025", "@2010"),
    };
    let mut tree = Tree::default();
    tree.open("objectModel", 0)?;
    tree.leaf("xmlns", namespace, 0)?;
    for line in include_str!("mim.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let depth = (line.len() - line.trim_start().len()) / 2 + 1;
        while tree.depth() > depth {
            tree.close();
        }
        // A line that is indented too far is a child of a line that was skipped.
        if tree.depth() < depth || line.ends_with(other_edition) {
            continue;
        }
        let mut cells = line.split_whitespace().filter(|cell| !cell.starts_with('@'));
        let tag = cells.next().unwrap_or_default();
        let mut columns = ["name"].iter().chain(columns(tag));
        tree.open(tag, 0)?;
        for cell in cells {
            let (column, text) = cell.split_once('=').unwrap_or_else(|| (columns.next().unwrap_or(&""), cell));
            tree.leaf(column, text.split_once('|').map_or(text, |(old, new)| [old, new][edition as usize]), 0)?;
        }
    }
    while tree.depth() > 0 {
        tree.close();
    }
    Ok(tree)
}
