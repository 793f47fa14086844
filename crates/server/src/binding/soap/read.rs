//! From the elements of a request to its arguments.

use std::borrow::Cow;

use wshla_api::FomModule;

use super::operation::Part;
use super::tree::Element;
use crate::binding::named::{Datum, Payload, Shape, from_base64};
use crate::http::excerpt;

/// A nillable element may be left out, and so may a tag, a set of values or a list of modules.
pub fn parts<'a>(parts: &[Part], parent: &'a Element<'a>) -> Result<Vec<Datum<'a>>, String> {
    check_children(parent, &parts.iter().map(|part| &*part.name).collect::<Vec<_>>())?;
    let one = |Part { name, shape, is_nillable }: &Part| match (parent.child(name).filter(|child| !child.is_nil), shape)
    {
        (Some(child), _) => datum(shape, child).map_err(|cause| format!("<{name}>: {cause}")),
        (None, _) if *is_nillable || name == "federateName" && parts.len() > 1 => Ok(Datum::Nil),
        (None, Shape::Text) if name == "localSettingsDesignator" => Ok(Datum::text("")),
        (None, _) => shape.default(name).ok_or_else(|| format!("<{name}> is missing")),
    };
    parts.iter().map(one).collect()
}

/// A misspelt element must not pass for one that was left out.
fn check_children(parent: &Element<'_>, names: &[&str]) -> Result<(), String> {
    for (index, Element { name, .. }) in parent.children.iter().enumerate() {
        if !names.contains(name) {
            let takes = if names.is_empty() { "nothing".into() } else { names.join(", ") };
            return Err(format!("there is no <{}>; it takes {takes}", excerpt(name)));
        }
        if parent.children[..index].iter().any(|earlier| earlier.name == *name) {
            return Err(format!("<{name}> is given twice"));
        }
    }
    Ok(())
}

fn required<'a>(parent: &'a Element<'a>, name: &str) -> Result<&'a Element<'a>, String> {
    parent.child(name).ok_or_else(|| format!("<{name}> is missing"))
}

fn items<'a>(list: &'a Element<'a>, item: &str) -> Result<&'a [Element<'a>], String> {
    match list.children.iter().find(|child| child.name != item) {
        None if list.text.trim().is_empty() => Ok(&list.children),
        _ => Err(format!("it holds only <{item}> elements")),
    }
}

fn text<'a>(element: &'a Element<'a>) -> Result<&'a str, String> {
    element
        .children
        .first()
        .map_or(Ok(&element.text), |child| Err(format!("it holds text, not <{}>", excerpt(child.name))))
}

fn bytes<'a>(element: &Element<'_>) -> Result<Cow<'a, [u8]>, String> {
    match text(element)? {
        // XML Schema allows white space, and some toolkits break lines.
        spaced if spaced.contains([' ', '\n', '\t']) => {
            from_base64(&spaced.split_ascii_whitespace().collect::<String>())
        }
        text => from_base64(text),
    }
}

fn datum<'a>(shape: &Shape, element: &'a Element<'a>) -> Result<Datum<'a>, String> {
    let word = || text(element).map(str::trim);
    let expected = |what| format!("expected {what}, got {:?}", excerpt(&element.text));
    Ok(match shape {
        Shape::Nothing | Shape::Region => Datum::Nil,
        Shape::Flag => match word()? {
            "true" | "1" => Datum::Flag(true),
            "false" | "0" => Datum::Flag(false),
            _ => return Err(expected("true or false")),
        },
        Shape::Number => Datum::Number(word()?.parse().map_err(|_| expected("a whole number"))?),
        Shape::Real => Datum::Real(word()?.parse().map_err(|_| expected("a number"))?),
        Shape::Text => Datum::text(text(element)?),
        Shape::Class | Shape::Choice(..) => Datum::text(word()?),
        Shape::Handle | Shape::Tag | Shape::Time => Datum::Bytes(bytes(element)?),
        Shape::Module => Datum::Module(FomModule::Designator(word()?.into())),
        Shape::Optional(shape) => datum(shape, element)?,
        Shape::List(list) => Datum::List(
            items(element, list.soap.1)?.iter().map(|item| datum(list.item, item)).collect::<Result<_, _>>()?,
        ),
        Shape::Record(record) => {
            let fields: Vec<_> = record.fields.iter().map(|field| Part::new(field.soap, field.shape)).collect();
            Datum::List(parts(&fields, element)?)
        }
        Shape::Values(pairs) => {
            let pair = |pair: &'a Element<'a>| {
                let name = text(required(pair, pairs.name)?)?;
                let value =
                    bytes(required(pair, pairs.value)?).map_err(|cause| format!("{}: {cause}", excerpt(name)))?;
                Ok((name.into(), Payload::Bytes(value, None)))
            };
            Datum::Values(items(element, pairs.pair)?.iter().map(pair).collect::<Result<_, String>>()?)
        }
    })
}
