//! TypeScript: types for what `JSON.parse` returns. A variant record is a union that its discriminant narrows.

use super::plan::{Body, Case, Definition, Field, Plan, Type};
use crate::codec::RAW;
use crate::codec::layout::quoted;

const PRELUDE: &str = r#"
/** Bytes, as base64 text. */
export type Base64 = string;
export type JsonFloat = number | "NaN" | "Infinity" | "-Infinity";
/** Beyond 53 bits it is its digits in a string; BigInt() reads both. */
export type JsonInteger64 = number | `${bigint}`;
/** Bytes that have no known type, or that did not decode. */
export type Raw = { "$base64": Base64; "$error"?: string };
"#;

pub(super) fn source(plan: &Plan<'_>) -> String {
    let mut out = format!("// {}\n{PRELUDE}", plan.header);
    out.extend(plan.definitions.iter().map(|item| format!("\n{}", definition(item))));
    for (table, classes) in [("ObjectClasses", &plan.objects), ("InteractionClasses", &plan.interactions)] {
        for class in classes {
            out += &format!(
                "\n{}export type {} = {};\n",
                comment(&class.doc, ""),
                class.name,
                object(&class.members, " | Raw")
            );
        }
        let rows: String = classes.iter().map(|class| format!("  {}: {};\n", quoted(class.path), class.name)).collect();
        out += &format!("\nexport type {table} = {{\n{rows}}};\n");
    }
    out
}

/// Escaped, so that it neither ends the comment nor holds a tag or a directive.
fn comment(doc: &str, indent: &str) -> String {
    if doc.is_empty() {
        String::new()
    } else {
        format!("{indent}/** {} */\n", doc.replace("*/", "*\\/").replace('@', "\\@"))
    }
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Boolean => "boolean".into(),
        Type::Integer(scalar) if scalar.size == 8 => "JsonInteger64".into(),
        Type::Integer(_) => "number".into(),
        Type::Float(_) => "JsonFloat".into(),
        Type::Text => "string".into(),
        Type::Base64 => "Base64".into(),
        Type::Raw => "Raw".into(),
        Type::List(element) => type_name(element) + "[]",
        Type::Named(name) => name.clone(),
    }
}

fn property(field: &Field<'_>, of: &str) -> String {
    format!("{}{}: {of}", quoted(field.key), if field.is_optional { "?" } else { "" })
}

fn object(fields: &[Field<'_>], or: &str) -> String {
    let line =
        |field: &Field<'_>| format!("{}  {}{or};\n", comment(&field.doc, "  "), property(field, &type_name(&field.of)));
    format!("{{\n{}}}", fields.iter().map(line).collect::<String>())
}

fn definition(Definition { name, doc, body }: &Definition<'_>) -> String {
    let union = |members: Vec<String>| members.iter().flat_map(|member| ["\n  | ", member]).collect::<String>();
    let body = match body {
        Body::Alias(of) | Body::RecursiveArray(of) => format!(" {}", type_name(of)),
        Body::Record(fields) => format!(" {}", object(fields, "")),
        Body::Enumeration(scalar, enumerators) => union(
            enumerators.iter().map(|(name, _)| quoted(name)).chain([type_name(&Type::Integer(*scalar))]).collect(),
        ),
        Body::Variant { discriminant, cases, raw_case } => {
            let empty = |_| format!("{{ {}; \"{RAW}\": \"\" }}", property(discriminant, &type_name(&discriminant.of)));
            let cases = cases.iter().map(|each| case(discriminant, each, raw_case.is_some()));
            union(cases.chain(raw_case.as_ref().map(empty)).collect())
        }
    };
    format!("{}export type {name} ={body};\n", comment(doc, ""))
}

fn case(discriminant: &Field<'_>, case: &Case<'_>, is_extendable: bool) -> String {
    let selectors: Vec<_> =
        case.selectors.iter().map(ToString::to_string).chain(case.rest.as_ref().map(type_name)).collect();
    let content = match &case.alternative {
        Some(field) => format!("; {}", property(field, &type_name(&field.of))),
        None if is_extendable => format!("; \"{RAW}\"?: Base64"),
        None => String::new(),
    };
    format!("{{ {}{content} }}", property(discriminant, &selectors.join(" | ")))
}
