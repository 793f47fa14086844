//! Derives the properties that a layout gets from its parts: its alignment boundary, whether its end can be found, and
//! whether it must stay raw bytes. Each changes in one direction only, so this ends even if types form a cycle.

use super::layout::{Form, Framing, Id, Layout, Length};

/// One use of a layout as a part of another.
#[derive(Clone, Copy)]
struct Use {
    container: Id,
    /// A length comes before it, so a decoder can skip it.
    framed: bool,
    /// It is the container's last part.
    last: bool,
    /// Earlier fields say how many elements it has.
    counted: bool,
}

pub(super) fn derive_properties(all: &mut [Layout]) {
    let uses = uses(all);
    for layout in all.iter_mut() {
        layout.boundary = match &layout.form {
            Form::Integer(scalar) | Form::Float(scalar) | Form::Character(scalar) => scalar.size,
            Form::Enumeration(enumeration) => enumeration.scalar.size,
            Form::Array(array) if array.length == Length::Counted => 4,
            Form::Variant(variant) if variant.framing == Framing::Extendable => 8,
            _ => 1,
        };
    }
    propagate(&uses, |part, Use { container, .. }| {
        let grows = all[part].boundary > all[container].boundary;
        all[container].boundary = all[container].boundary.max(all[part].boundary);
        grows
    });
    let boundaries: Vec<_> = all.iter().map(|layout| layout.boundary).collect();
    for layout in all.iter_mut() {
        if let Form::Variant(variant) = &mut layout.form {
            variant.boundary = variant.alternatives.iter().map(|part| boundaries[part.layout]).max().unwrap_or(1);
        }
    }

    let is_lengthless =
        |layout: &Layout| matches!(&layout.form, Form::Array(array) if array.length == Length::Unstated);
    let mut open_ended: Vec<_> = all.iter().map(is_lengthless).collect();
    propagate(&uses, |part, Use { container, framed, last, counted }| {
        if !open_ended[part] || framed || counted && is_lengthless(&all[part]) {
            return false;
        }
        if !last {
            let why = format!("nothing says where {} ends within {}", all[part].name, all[container].name);
            all[container].form = Form::Raw(why.into());
        }
        !std::mem::replace(&mut open_ended[container], true)
    });

    propagate(&uses, |part, Use { container, framed, .. }| match (&all[part].form, &all[container].form) {
        (_, Form::Raw(_)) => false,
        (Form::Raw(why), _) if !framed => {
            all[container].form = Form::Raw(why.clone());
            true
        }
        _ => false,
    });
}

/// Calls `update` for each use of each layout. It returns whether the container changed and needs another visit.
fn propagate(uses: &[Vec<Use>], mut update: impl FnMut(Id, Use) -> bool) {
    let mut pending: Vec<Id> = (0..uses.len()).collect();
    while let Some(part) = pending.pop() {
        pending.extend(uses[part].iter().filter(|&&usage| update(part, usage)).map(|usage| usage.container));
    }
}

fn uses(all: &[Layout]) -> Vec<Vec<Use>> {
    let mut uses = vec![Vec::new(); all.len()];
    for (container, layout) in all.iter().enumerate() {
        let inner = Use { container, framed: false, last: false, counted: false };
        match &layout.form {
            Form::Alias(other) => uses[*other].push(Use { last: true, ..inner }),
            Form::Array(array) => uses[array.element].push(inner),
            Form::Record(fields) => {
                for (number, field) in (1..).zip(fields) {
                    uses[field.layout].push(Use {
                        last: number == fields.len(),
                        counted: field.count.is_some(),
                        ..inner
                    });
                }
            }
            Form::Variant(variant) => {
                uses[variant.discriminant.layout].push(inner);
                for alternative in &variant.alternatives {
                    uses[alternative.layout].push(Use {
                        framed: variant.framing != Framing::Plain,
                        last: true,
                        ..inner
                    });
                }
            }
            _ => {}
        }
    }
    uses
}
