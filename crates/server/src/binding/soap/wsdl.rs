//! The WSDL, made from the operations. On the wire it describes the same API as IEEE's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use wshla_api::CallbackKind;

use super::NAMESPACE;
use super::operation::{OPERATIONS, Operation, Part};
use super::write::{CALLBACKS, escaped};
use crate::binding::named::Shape;

const MANY: &str = r#" minOccurs="0" maxOccurs="unbounded""#;

/// The whole document except its `service` element, which depends on the server's URL.
static DEFINITIONS: LazyLock<String> = LazyLock::new(|| {
    let operations = || OPERATIONS.values();
    let faults: BTreeSet<_> = operations().flat_map(|operation| &operation.faults).collect();
    let message = |name: &str, part: &str, element: &str| {
        format!("<wsdl:message name=\"{name}\"><wsdl:part name=\"{part}\" element=\"h:{element}\"/></wsdl:message>\n")
    };
    let messages = operations().flat_map(|Operation { name, .. }| {
        let response = format!("{name}Response");
        [message(&format!("{name}Request"), "parameters", name), message(&response, "parameters", &response)]
    });
    let messages: String =
        messages.chain(faults.iter().map(|name| message(name, "fault", &format!("{name}Exception")))).collect();
    let exceptions: String =
        faults.iter().map(|name| element(&format!("{name}Exception"), "xsd:string", "") + "\n").collect();
    let (schema, ports, bindings) =
        (schema(), String::from_iter(operations().map(port)), String::from_iter(operations().map(binding)));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- The names and types are those of the IEEE 1516.1-2010 Web Services API.
     Reprinted with permission from IEEE 1516.1(TM)-2010. -->
<wsdl:definitions xmlns:wsdl="http://schemas.xmlsoap.org/wsdl/" xmlns:soap="http://schemas.xmlsoap.org/wsdl/soap/"
 xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns:h="{NAMESPACE}" targetNamespace="{NAMESPACE}">
<wsdl:types><xsd:schema elementFormDefault="qualified" targetNamespace="{NAMESPACE}">
{schema}{exceptions}</xsd:schema></wsdl:types>
{messages}<wsdl:portType name="WSAmbassadorServicePortTypes">
{ports}</wsdl:portType>
<wsdl:binding name="WSAmbassadorServiceBinding" type="h:WSAmbassadorServicePortTypes">
<soap:binding style="document" transport="http://schemas.xmlsoap.org/soap/http"/>
{bindings}</wsdl:binding>
"#
    )
});

pub fn document(address: &str) -> String {
    format!(
        r#"{}<wsdl:service name="WSAmbassadorService"><wsdl:port name="WSAmbassador" binding="h:WSAmbassadorServiceBinding">
<soap:address location="{}"/></wsdl:port></wsdl:service>
</wsdl:definitions>
"#,
        *DEFINITIONS,
        escaped(address)
    )
}

fn port(Operation { name, faults, .. }: &Operation) -> String {
    let message = |kind: &str, name: &str| format!(r#"<wsdl:{kind} name="{name}" message="h:{name}"/>"#);
    let (input, output) = (message("input", &format!("{name}Request")), message("output", &format!("{name}Response")));
    let faults: String = faults.iter().map(|fault| message("fault", fault)).collect();
    format!("<wsdl:operation name=\"{name}\">{input}{output}{faults}</wsdl:operation>\n")
}

fn binding(Operation { name, faults, .. }: &Operation) -> String {
    let fault =
        |name: &&str| format!(r#"<wsdl:fault name="{name}"><soap:fault name="{name}" use="literal"/></wsdl:fault>"#);
    let (faults, body) = (String::from_iter(faults.iter().map(fault)), r#"<soap:body use="literal"/>"#);
    format!(
        "<wsdl:operation name=\"{name}\"><soap:operation soapAction=\"{name}\"/>\
         <wsdl:input>{body}</wsdl:input><wsdl:output>{body}</wsdl:output>{faults}</wsdl:operation>\n"
    )
}

fn element(name: &str, type_name: &str, occurrence: &str) -> String {
    format!(r#"<xsd:element name="{name}" type="{type_name}"{occurrence}/>"#)
}

fn schema() -> String {
    let mut types = Types::default();
    let mut elements = String::new();
    for Operation { name, elements: request, result, .. } in OPERATIONS.values() {
        for (name, parts) in [(name.clone(), &request[..]), (format!("{name}Response"), result.as_slice())] {
            let content = types.sequence(parts);
            elements +=
                &format!("<xsd:element name=\"{name}\"><xsd:complexType>{content}</xsd:complexType></xsd:element>\n");
        }
    }
    types.0.into_values().chain([elements]).collect()
}

/// The named types, each declared when it is first used.
#[derive(Default)]
struct Types(BTreeMap<String, String>);

impl Types {
    fn sequence(&mut self, parts: &[Part]) -> String {
        let one = |part: &Part| {
            element(&part.name, &self.of(part.shape), if part.is_nillable { r#" nillable="true""# } else { "" })
        };
        sequence(&parts.iter().map(one).collect::<String>())
    }

    fn complex(&mut self, name: &str, content: &str) -> String {
        self.0.insert(name.into(), format!("<xsd:complexType name=\"{name}\">{content}</xsd:complexType>\n"));
        format!("h:{name}")
    }

    fn list(&mut self, name: &str, item: &str, item_type: &str) -> String {
        self.complex(name, &sequence(&element(item, item_type, MANY)))
    }

    fn of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Flag => "xsd:boolean".into(),
            Shape::Number => "xsd:long".into(),
            Shape::Real => "xsd:double".into(),
            Shape::Text | Shape::Class => "xsd:string".into(),
            Shape::Handle | Shape::Tag | Shape::Time | Shape::Region => "xsd:base64Binary".into(),
            Shape::Module => "xsd:anyURI".into(),
            Shape::Optional(shape) => self.of(shape),
            Shape::Choice(name, values) => {
                let values: String =
                    values().iter().map(|value| format!(r#"<xsd:enumeration value="{value}"/>"#)).collect();
                let restriction = format!(r#"<xsd:restriction base="xsd:string">{values}</xsd:restriction>"#);
                self.0.insert(
                    (*name).into(),
                    format!("<xsd:simpleType name=\"{name}\">{restriction}</xsd:simpleType>\n"),
                );
                format!("h:{name}")
            }
            Shape::List(list) => {
                let item_type = self.of(list.item);
                self.list(list.soap.0, list.soap.1, &item_type)
            }
            Shape::Record(record) => {
                let content = self
                    .sequence(&Vec::from_iter(record.fields.iter().map(|field| Part::new(field.soap, field.shape))));
                self.complex(record.name, &content)
            }
            Shape::Values(pairs) => {
                let content =
                    self.sequence(&[Part::new(pairs.name, &Shape::Text), Part::new(pairs.value, &Shape::Tag)]);
                let pair_type = self.complex(pairs.pair_type, &content);
                self.list(pairs.set_type, pairs.pair, &pair_type)
            }
            Shape::Nothing => self.evoked(),
        }
    }

    /// The result of `evokeMultipleCallbacks`.
    fn evoked(&mut self) -> String {
        let mut choices = String::new();
        for (kind, parts) in CallbackKind::ALL.iter().zip(CALLBACKS.iter()) {
            let (Some(form), Some(parts)) = (kind.signature().soap.first(), parts) else { continue };
            let content = self.sequence(parts);
            choices += &element(form.name, &self.complex(form.name, &content), r#" minOccurs="0""#);
        }
        let callback = self.complex("Callback", &sequence(&format!("<xsd:choice>{choices}</xsd:choice>")));
        let array = element("callbackArray", &self.list("CallbackArray", "callback", &callback), "");
        self.complex("CallbackReturn", &sequence(&(array + &element("pendingIndicator", "xsd:long", ""))))
    }
}

fn sequence(elements: &str) -> String {
    format!("<xsd:sequence>{elements}</xsd:sequence>")
}
