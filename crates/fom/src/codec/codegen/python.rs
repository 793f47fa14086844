//! Python: `TypedDict`s and aliases for the values of the `wshla` package. Names are quoted, so any order works.

use super::plan::{Body, Case, Definition, Field, Plan, Type};
use crate::codec::RAW;
use crate::codec::layout::quoted;

const PRELUDE: &str = r#"
from typing import Final, Literal, NotRequired, TypeAlias, TypedDict, Union

from wshla import Raw as Raw
"#;

pub(super) fn source(plan: &Plan<'_>) -> String {
    // The header names files, and Python would obey a `coding:` in the first two lines.
    let mut out =
        format!("\"\"\"The typed values of a FOM. Needs Python 3.11 or later.\"\"\"\n\n#: {}\n{PRELUDE}", plan.header);
    out.extend(plan.definitions.iter().map(|item| format!("\n{}", definition(item))));
    for (table, classes) in [("OBJECT_CLASSES", &plan.objects), ("INTERACTION_CLASSES", &plan.interactions)] {
        for class in classes {
            let members =
                class.members.iter().map(|member| entry(member, format!("Union[{}, Raw]", type_name(&member.of))));
            out += &format!("\n{}{}", comment(&class.doc, ""), dictionary(&class.name, members));
        }
        let rows: String =
            classes.iter().map(|class| format!("    {}: {},\n", quoted(class.path), class.name)).collect();
        out += &format!("\n{table}: Final[dict[str, object]] = {{\n{rows}}}\n");
    }
    out
}

/// The colon keeps a tool from taking the text for a directive.
fn comment(doc: &str, indent: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}#: {doc}\n") }
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Boolean => "bool".into(),
        Type::Integer(_) => "int".into(),
        Type::Float(_) => "float".into(),
        Type::Text => "str".into(),
        Type::Base64 => "bytes".into(),
        Type::Raw => "Raw".into(),
        Type::List(element) => format!("list[{}]", type_name(element)),
        Type::Named(name) => quoted(name),
    }
}

fn entry(field: &Field<'_>, of: String) -> String {
    let of = if field.is_optional { format!("NotRequired[{of}]") } else { of };
    format!("{}    {}: {of},\n", comment(&field.doc, "    "), quoted(field.key))
}

fn dictionary(name: &str, entries: impl IntoIterator<Item = String>) -> String {
    format!("{name} = TypedDict(\"{name}\", {{\n{}}})\n", entries.into_iter().collect::<String>())
}

/// One of some values, or any of a type.
fn choice(values: Vec<String>, rest: Option<&Type>) -> String {
    let literal = format!("Literal[{}]", values.join(", "));
    match rest {
        Some(rest) if values.is_empty() => type_name(rest),
        Some(rest) => format!("Union[{literal}, {}]", type_name(rest)),
        None => literal,
    }
}

fn definition(Definition { name, doc, body }: &Definition<'_>) -> String {
    let doc = comment(doc, "");
    let alias = |of: String| format!("{doc}{name}: TypeAlias = {of}\n");
    match body {
        Body::Alias(of) | Body::RecursiveArray(of) => alias(type_name(of)),
        Body::Enumeration(scalar, enumerators) => {
            alias(choice(enumerators.iter().map(|(name, _)| quoted(name)).collect(), Some(&Type::Integer(*scalar))))
        }
        Body::Record(fields) => doc + &dictionary(name, fields.iter().map(|field| entry(field, type_name(&field.of)))),
        Body::Variant { discriminant, cases, raw_case } => {
            let mut names: Vec<_> = cases.iter().map(|case| &*case.name).collect();
            let mut cases: String = cases.iter().map(|each| case(discriminant, each, raw_case.is_some())).collect();
            if let Some(name) = raw_case {
                let entries = [entry(discriminant, type_name(&discriminant.of)), format!("    \"{RAW}\": bytes,\n")];
                cases += &dictionary(name, entries);
                names.push(name);
            }
            cases + &alias(format!("Union[{}]", names.join(", ")))
        }
    }
}

fn case(discriminant: &Field<'_>, case: &Case<'_>, is_extendable: bool) -> String {
    let selectors = case.selectors.iter().map(|selector| match selector.as_bool() {
        Some(truth) => if truth { "True" } else { "False" }.into(),
        None => selector.to_string(),
    });
    let content = match &case.alternative {
        Some(field) => Some(entry(field, type_name(&field.of))),
        None => is_extendable.then(|| format!("    \"{RAW}\": NotRequired[bytes],\n")),
    };
    dictionary(
        &case.name,
        [entry(discriminant, choice(selectors.collect(), case.rest.as_ref()))].into_iter().chain(content),
    )
}
