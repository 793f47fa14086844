//! The codec agrees with `clients/encodings/vectors.txt`, which the tests of the C++ and Java encoders read too.

use std::iter::Peekable;
use std::str::SplitWhitespace;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use wshla_api::Edition::Hla4;

use crate::encodings::bytes;
use crate::samples::{merge, types};

type Words<'a> = Peekable<SplitWhitespace<'a>>;

/// Reads items up to the closing bracket.
fn list<'a, T>(words: &mut Words<'a>, mut item: impl FnMut(&mut Words<'a>, usize) -> T) -> Vec<T> {
    assert!(matches!(words.next(), Some("(" | "[")));
    let mut items = Vec::new();
    while words.next_if(|word| matches!(*word, ")" | "]")).is_none() {
        items.push(item(words, items.len()));
    }
    items
}

enum Shape {
    Basic,
    Array(Box<Type>),
    Record(Vec<Type>),
    Variant(Vec<(String, Type)>),
}

struct Type {
    name: String,
    shape: Shape,
}

impl Type {
    /// Adds a row to `rows` for each constructed type.
    fn read(words: &mut Words<'_>, rows: &mut Vec<String>) -> Self {
        let encoding = words.next().unwrap();
        let (shape, tag, cells) = match encoding {
            "HLAfixedArray" | "HLAvariableArray" => {
                let count = if encoding == "HLAfixedArray" { words.next().unwrap() } else { "Dynamic" };
                let element = Self::read(words, rows);
                let cells = format!("dataType='{}' cardinality='{count}'>", element.name);
                (Shape::Array(element.into()), "arrayData", cells)
            }
            "HLAfixedRecord" => {
                let mut cells = String::from(">");
                let fields = list(words, |words, index| {
                    let field = Self::read(words, rows);
                    cells += &format!("<field name='F{index}' dataType='{}'/>", field.name);
                    field
                });
                (Shape::Record(fields), "fixedRecordData", cells)
            }
            "HLAvariantRecord" | "HLAextendableVariantRecord" => {
                let mut cells = format!("discriminant='D' dataType='{}'>", words.next().unwrap());
                let alternatives = list(words, |words, index| {
                    let (number, choice) = (words.next().unwrap(), Self::read(words, rows));
                    cells +=
                        &format!("<alternative enumerator='{number}' name='F{index}' dataType='{}'/>", choice.name);
                    (number.into(), choice)
                });
                (Shape::Variant(alternatives), "variantRecordData", cells)
            }
            _ => return Self { name: encoding.into(), shape: Shape::Basic },
        };
        let name = format!("T{}", rows.len());
        rows.push(format!("<{tag} name='{name}' encoding='{encoding}' {cells}</{tag}>"));
        Self { name, shape }
    }

    /// Reads a value of this type, and gives it as typed JSON.
    fn json(&self, words: &mut Words<'_>) -> String {
        match &self.shape {
            Shape::Basic => match words.next().unwrap() {
                word if word.starts_with('x') => format!("\"{}\"", BASE64_STANDARD.encode(bytes(&word[1..]))),
                word if word.parse::<i128>().is_ok_and(|number| number.abs() >= 1 << 53) => format!("\"{word}\""),
                word => word.into(),
            },
            Shape::Array(element) => format!("[{}]", list(words, |words, _| element.json(words)).join(",")),
            Shape::Record(fields) => {
                let entries = list(words, |words, index| format!("\"F{index}\":{}", fields[index].json(words)));
                format!("{{{}}}", entries.join(","))
            }
            Shape::Variant(alternatives) => {
                let entries = list(words, |words, _| {
                    let number = words.next().unwrap();
                    match alternatives.iter().position(|(known, _)| known == number) {
                        Some(index) => format!("\"D\":{number},\"F{index}\":{}", alternatives[index].1.json(words)),
                        None => format!("\"D\":{number}"),
                    }
                });
                format!("{{{}}}", entries[0])
            }
        }
    }
}

#[test]
fn the_codec_agrees_with_the_vectors_of_the_cpp_and_java_encoders() {
    let file = include_str!("../../../../clients/encodings/vectors.txt");
    let lines: Vec<_> = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(!lines.is_empty());
    let parse = |json: &str| serde_json::from_str::<Value>(json).unwrap();
    for line in lines {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let mut rows = Vec::new();
        let data_type = Type::read(&mut cells[0].split_whitespace().peekable(), &mut rows);
        let fom = merge(Hla4, &[types(&rows.concat())]).unwrap();
        let (codec, encoded) = (fom.codec(&data_type.name, Hla4).unwrap(), bytes(cells[2]));
        assert_eq!(codec.why_raw(), None, "{line}");
        if cells[1] == "refused" {
            assert!(codec.to_json(&encoded).is_err(), "{line}");
            continue;
        }
        let json = data_type.json(&mut cells[1].split_whitespace().peekable());
        assert_eq!(codec.to_json(&encoded).map(|json| parse(&json)), Ok(parse(&json)), "{line}");
        assert_eq!(codec.to_bytes(&json).unwrap() == encoded, cells.get(3) != Some(&"read"), "{line}");
    }
}
