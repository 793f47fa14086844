//! JSON Schema (2020-12) for the JSON form of values.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde_json::{Map, Value, json};
use wshla_api::{Edition, InteractionClassHandle, ObjectClassHandle};

use super::layout::{Array, Form, Framing, Id, JsonForm, Layouts, Length, Part, Scalar, Variant};
use super::{Codec, RAW, REASON, SAFE_INTEGER};
use crate::Fom;
use crate::class::Hierarchy;
use crate::table::Numbered;

impl Fom {
    /// The schema of an object that holds any of the class's attributes by name.
    pub fn object_schema(&self, class: ObjectClassHandle, edition: Edition) -> Option<Value> {
        let layouts = self.layouts(edition);
        class_schema(&self.objects, class, edition, layouts, &layouts.attributes)
    }

    /// The schema of an object that holds any of the class's parameters by name.
    pub fn interaction_schema(&self, class: InteractionClassHandle, edition: Edition) -> Option<Value> {
        let layouts = self.layouts(edition);
        class_schema(&self.interactions, class, edition, layouts, &layouts.parameters)
    }
}

impl Codec<'_> {
    /// The schema of the type's values.
    pub fn schema(self) -> Value {
        let mut schemas = Schemas::new(self.layouts);
        let root = schemas.reference(self.id);
        schemas.document(root)
    }
}

fn class_schema<C: Numbered, M: Numbered>(
    tree: &Hierarchy<C, M>,
    class: C,
    edition: Edition,
    layouts: &Layouts,
    ids: &[Id],
) -> Option<Value> {
    let class = tree.classes.rows.get(class.index())?;
    let (mut schemas, mut properties) = (Schemas::new(layouts), Map::new());
    for member in tree.members_of(class, edition) {
        let either = json!({ "anyOf": [schemas.reference(ids[member.handle.index()]), { "$ref": "#/$defs/_raw" }] });
        properties.insert(member.name().into(), described(either, member.semantics()));
    }
    let mut root = described(object(properties, []), class.semantics());
    root["title"] = class.full_name().into();
    let mut document = schemas.document(root);
    document["$defs"]["_raw"] = raw();
    Some(document)
}

fn described(mut schema: Value, semantics: Option<&str>) -> Value {
    if let Some(semantics) = semantics {
        schema["description"] = semantics.into();
    }
    schema
}

fn object<'a>(properties: Map<String, Value>, required: impl IntoIterator<Item = &'a str>) -> Value {
    let required: Vec<_> = required.into_iter().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

fn base64() -> Value {
    json!({ "type": "string", "contentEncoding": "base64" })
}

fn raw() -> Value {
    object(Map::from_iter([(RAW.into(), base64()), (REASON.into(), json!({ "type": "string" }))]), [RAW])
}

fn integer(scalar: Scalar) -> Value {
    let (least, most) = scalar.range().into_inner();
    let number = json!({ "type": "integer", "minimum": least.max(-SAFE_INTEGER), "maximum": most.min(SAFE_INTEGER) });
    let pattern = if scalar.signed { "^-?[0-9]+$" } else { "^[0-9]+$" };
    if scalar.size == 8 { json!({ "anyOf": [number, { "type": "string", "pattern": pattern }] }) } else { number }
}

fn text(unit: Scalar, least: usize, most: usize) -> Value {
    let mut schema = json!({ "type": "string", "minLength": least, "maxLength": most });
    if unit.size == 1 {
        schema["pattern"] = r"^[\u0000-\u00ff]*$".into();
    }
    schema
}

/// Collects the definitions that a schema refers to.
struct Schemas<'a> {
    layouts: &'a Layouts,
    seen: HashSet<Id>,
    pending: Vec<(Id, String)>,
}

impl<'a> Schemas<'a> {
    fn new(layouts: &'a Layouts) -> Self {
        Self { layouts, seen: HashSet::default(), pending: Vec::new() }
    }

    fn reference(&mut self, id: Id) -> Value {
        let name = &self.layouts.all[id].name;
        // Any other name would need escaping in a URI, or could clash with the keys that start with `_`.
        let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
        let key = if is_plain { name.to_string() } else { format!("_{id}") };
        let reference = json!({ "$ref": format!("#/$defs/{key}") });
        if self.seen.insert(id) {
            self.pending.push((id, key));
        }
        reference
    }

    fn document(mut self, mut root: Value) -> Value {
        let mut definitions = Map::new();
        while let Some((id, key)) = self.pending.pop() {
            definitions.insert(key, self.definition(id));
        }
        root["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        root["$defs"] = definitions.into();
        root
    }

    fn definition(&mut self, id: Id) -> Value {
        match &self.layouts.all[id].form {
            Form::Raw(why) => described(raw(), Some(&format!("Raw bytes, because {why}."))),
            Form::Alias(other) => self.reference(*other),
            Form::Integer(scalar) => integer(*scalar),
            Form::Float(scalar) => {
                let format = if scalar.size == 4 { "float" } else { "double" };
                json!({ "anyOf": [{ "type": "number", "format": format }, { "enum": ["NaN", "Infinity", "-Infinity"] }] })
            }
            Form::Character(unit) => text(*unit, 1, 1),
            Form::Enumeration(enumeration) if enumeration.is_boolean => json!({ "type": "boolean" }),
            Form::Enumeration(enumeration) => {
                let names: Vec<_> = enumeration.names.iter().map(|name| &**name).collect();
                json!({ "anyOf": [{ "enum": names }, integer(enumeration.scalar)] })
            }
            Form::Array(array) => self.array(array),
            Form::Padding(_) => json!({ "const": [] }),
            Form::Record(fields) => {
                let shown: Vec<_> = fields.iter().filter(|field| !self.layouts.is_padding(field)).collect();
                let required = shown.iter().filter(|field| field.filler.is_none()).map(|field| &*field.key.name);
                object(shown.iter().map(|field| self.property(field)).collect(), required)
            }
            Form::Variant(variant) => self.variant(variant),
        }
    }

    fn property(&mut self, part: &Part) -> (String, Value) {
        let count = part.count.as_ref().map(|formula| format!("Has {} elements.", formula.text));
        (part.key.name.to_string(), described(self.reference(part.layout), count.as_deref()))
    }

    fn array(&mut self, array: &Array) -> Value {
        let (least, most) = array.allowed.clone().into_inner();
        match (array.json_form, array.length) {
            (JsonForm::Base64, _) => base64(),
            (JsonForm::Uuid, _) => json!({ "type": "string", "format": "uuid" }),
            (JsonForm::Text(unit), Length::Fixed(_)) => text(unit, 0, most),
            // JSON Schema counts characters, and one may be two code units.
            (JsonForm::Text(unit), _) => text(unit, least.div_ceil(unit.size), most),
            (JsonForm::List, _) => {
                json!({ "type": "array", "items": self.reference(array.element), "minItems": least, "maxItems": most })
            }
        }
    }

    /// One case for each alternative, and one for the discriminants that select none.
    fn variant(&mut self, variant: &Variant) -> Value {
        let form = self.layouts.form(variant.discriminant.layout);
        let takes_numbers = matches!(form, Form::Enumeration(enumeration) if !enumeration.is_boolean);
        let json_forms = |(json, number): (Value, i128)| {
            let number = (takes_numbers && !json.is_number()).then(|| json!(number));
            [json].into_iter().chain(number)
        };
        let selectors: BTreeMap<_, Vec<_>> = (self.layouts.selectors(variant).into_iter())
            .map(|(choice, values)| (choice, values.into_iter().flat_map(json_forms).collect()))
            .collect();
        let listed: Vec<_> = selectors.values().flatten().cloned().collect();
        let mut unlisted = self.reference(variant.discriminant.layout);
        unlisted["not"] = json!({ "enum": listed });
        let cases = selectors.into_iter().map(|(choice, values)| (choice, json!({ "enum": values })));
        let case = |(choice, selector): (Option<usize>, Value)| {
            let alternative = choice.map(|index| &variant.alternatives[index]);
            let mut properties = Map::from_iter([(variant.discriminant.key.name.to_string(), selector)]);
            properties.extend(alternative.map(|part| self.property(part)));
            if alternative.is_none() && variant.framing != Framing::Plain {
                properties.insert(RAW.into(), base64());
            }
            object(properties, [&variant.discriminant].into_iter().chain(alternative).map(|part| &*part.key.name))
        };
        let mut cases: Vec<_> = cases.chain([(variant.other, unlisted)]).map(case).collect();
        if variant.framing != Framing::Plain {
            // Without `allOf`, an input form that is generated from this schema would offer each discriminant twice.
            let (key, any) = (&*variant.discriminant.key.name, self.reference(variant.discriminant.layout));
            let properties = [(key.into(), json!({ "allOf": [any] })), (RAW.into(), json!({ "const": "" }))];
            cases.push(described(
                object(Map::from_iter(properties), [key, RAW]),
                Some("The sender lacks the alternative."),
            ));
        }
        json!({ "anyOf": cases })
    }
}
