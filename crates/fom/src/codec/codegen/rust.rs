//! Rust: structs, and the two macros of `rust.txt` for enumerations and variant records.

use heck::ToSnakeCase;
use serde_json::Value;

use super::names::Scope;
use super::plan::{Body, Case, Definition, Field, Plan, Type};
use crate::codec::layout::Scalar;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";

const DERIVES: &str = "Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize";

pub(super) fn source(plan: &Plan<'_>) -> String {
    let mut out = format!("// {}\n{}", plan.header, include_str!("rust.txt"));
    out.extend(plan.definitions.iter().map(|item| format!("\n{}\n", definition(item))));
    for class in plan.objects.iter().chain(&plan.interactions) {
        let (doc, name, path) = (comment(&class.doc, ""), &class.name, class.path);
        let fields = fields(&class.members, |of| format!("json::OrRaw<{of}>"));
        out += &format!("\n{doc}#[derive(Default, {DERIVES})]\npub struct {name} {{\n{fields}}}\n");
        out += &format!("\nimpl {name} {{\n    pub const CLASS: &'static str = {path:?};\n}}\n");
    }
    out
}

/// Escaped, so that rustdoc finds no code, link or HTML in it.
fn comment(doc: &str, indent: &str) -> String {
    let escaped = doc.chars().flat_map(|c| "\\`~<[".contains(c).then_some('\\').into_iter().chain([c]));
    if doc.is_empty() { String::new() } else { format!("{indent}/// {}\n", escaped.collect::<String>()) }
}

fn primitive(scalar: Scalar) -> String {
    format!("{}{}", if scalar.signed { 'i' } else { 'u' }, 8 * scalar.size)
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Boolean => "bool".into(),
        Type::Integer(scalar) if scalar.size == 8 => format!("json::{}", primitive(*scalar).to_uppercase()),
        Type::Integer(scalar) => primitive(*scalar),
        Type::Float(size) => format!("json::F{}", 8 * size),
        Type::Text => "String".into(),
        Type::Base64 => "json::Base64".into(),
        Type::Raw => "json::Raw".into(),
        Type::List(element) => format!("Vec<{}>", type_name(element)),
        Type::Named(name) => name.clone(),
    }
}

fn field_type(field: &Field<'_>) -> String {
    if field.is_recursive { format!("Box<{}>", type_name(&field.of)) } else { type_name(&field.of) }
}

fn fields(fields: &[Field<'_>], wrap: fn(String) -> String) -> String {
    let mut scope = Scope::new("");
    let line = |field: &Field<'_>| {
        let mut name = scope.claim(&field.key.to_snake_case());
        if KEYWORDS.split(' ').any(|keyword| keyword == name) {
            name.push('_');
        }
        let (options, of) = match (field.is_optional, wrap(field_type(field))) {
            (true, of) => (", skip_serializing_if = \"Option::is_none\"", format!("Option<{of}>")),
            (false, of) => ("", of),
        };
        format!(
            "{}    #[serde(rename = {:?}{options})]\n    pub {name}: {of},\n",
            comment(&field.doc, "    "),
            field.key
        )
    };
    fields.iter().map(line).collect()
}

fn definition(Definition { name, doc, body }: &Definition<'_>) -> String {
    let (outer, inner) = (comment(doc, ""), comment(doc, "    "));
    match body {
        Body::Alias(of) => format!("{outer}pub type {name} = {};", type_name(of)),
        Body::RecursiveArray(of) => {
            format!("{outer}#[derive({DERIVES})]\n#[serde(transparent)]\npub struct {name}(pub {});", type_name(of))
        }
        Body::Record(parts) => {
            format!("{outer}#[derive({DERIVES})]\npub struct {name} {{\n{}}}", fields(parts, |of| of))
        }
        Body::Enumeration(scalar, enumerators) => {
            let (mut scope, mut sorted) = (Scope::new("Self NAMES"), enumerators.clone());
            sorted.sort_by_key(|&(_, number)| number);
            let line =
                |(text, number): (&str, _)| format!("        {} = ({number}, {text:?}),\n", scope.claim_capital(text));
            let lines: String = sorted.into_iter().map(line).collect();
            format!("enumeration! {{\n{inner}    {name}({}) {{\n{lines}    }}\n}}", primitive(*scalar))
        }
        Body::Variant { discriminant, cases, raw_case } => {
            let (one, many) = alternatives(cases);
            let unknown = if raw_case.is_some() { " or UnknownAlternative" } else { "" };
            let (key, of) = (discriminant.key, type_name(&discriminant.of));
            format!(
                "variant_record! {{\n{inner}    {name}({key:?}: {of}) {{\n{one}    }} {{\n{many}    }}{unknown}\n}}"
            )
        }
    }
}

/// Returns the lines for the alternatives that exactly one discriminant selects, and the lines for the rest.
fn alternatives(cases: &[Case<'_>]) -> (String, String) {
    let literal = |selector: &Value| match selector {
        Value::String(text) => format!("{text:?}"),
        Value::Number(number) => format!("{number}i64"),
        other => other.to_string(),
    };
    let (mut one, mut many) = (String::new(), String::new());
    let mut scope = Scope::new("Self NoAlternative UnknownAlternative");
    for case in cases {
        let Some(field) = &case.alternative else { continue };
        let start = format!("        {}({:?}: {})", scope.claim_capital(field.key), field.key, field_type(field));
        match &case.selectors[..] {
            _ if case.is_default => many += &format!("{start} = [],\n"),
            [selector] => one += &format!("{start} = {},\n", literal(selector)),
            all => many += &format!("{start} = [{}],\n", all.iter().map(literal).collect::<Vec<_>>().join(", ")),
        }
    }
    (one, many)
}
