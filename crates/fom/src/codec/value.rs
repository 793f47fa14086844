//! A value that is held in memory between a program's own types and HLA's bytes.
//!
//! It has the forms of typed JSON, and also byte strings and arrays of numbers. All its parts lie in one vector, so
//! building it takes no allocation for each.

use std::fmt;

use bytes::Bytes;
use smallvec::SmallVec;

use super::SAFE_INTEGER;
use super::layout::quoted;
use super::number::{NumberType, Numbers, float_word};

/// One value, which is built from its parts in order.
#[derive(Default)]
pub struct ValueTree {
    /// Each container is followed by its items.
    nodes: SmallVec<[Node; 8]>,
    text: String,
    buffers: SmallVec<[Bytes; 1]>,
    /// The positions of the containers that have not been closed.
    open: SmallVec<[usize; 4]>,
}

#[derive(Clone, Copy)]
enum Node {
    Null,
    Boolean(bool),
    /// In bytes, which keeps a node from being aligned to 16.
    Integer([u8; 16]),
    Single(f32),
    Double(f64),
    /// Its start and end in the tree's text.
    Text(usize, usize),
    /// These three have the position of their buffer.
    Bytes(usize),
    Raw(usize),
    Numbers(NumberType, usize),
    /// With the number of nodes inside it.
    Container(Container, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    List,
    /// Its items are a key, that key's value, the next key, and so on.
    Record,
    /// A record that an array takes too, without the keys.
    NamedTuple,
}

/// A value in a [`ValueTree`], or a part of one.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    Integer(i128),
    Single(f32),
    Double(f64),
    Text(&'a str),
    /// Any array of octets takes them.
    Bytes(&'a [u8]),
    /// A whole value as HLA encodes it. Inside another value it counts as [`Self::Bytes`].
    Raw(&'a [u8]),
    /// An array takes them, and so does a fixed record with as many fields.
    Numbers(Numbers<'a>),
    Container(Container, Items<'a>),
}

/// The items of a container.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    tree: &'a ValueTree,
    nodes: &'a [Node],
}

impl ValueTree {
    /// The value, once all its containers are closed.
    #[inline]
    pub fn root(&self) -> Value<'_> {
        Items { tree: self, nodes: &self.nodes }.next().unwrap_or(Value::Null)
    }

    /// Adds a copy of a value.
    #[inline(always)]
    pub fn push(&mut self, value: Value<'_>) {
        let node = match value {
            Value::Null => Node::Null,
            Value::Boolean(truth) => Node::Boolean(truth),
            Value::Integer(number) => Node::Integer(number.to_ne_bytes()),
            Value::Single(number) => Node::Single(number),
            Value::Double(number) => Node::Double(number),
            Value::Text(text) => {
                self.text.push_str(text);
                Node::Text(self.text.len() - text.len(), self.text.len())
            }
            Value::Bytes(bytes) => return self.push_bytes(Bytes::copy_from_slice(bytes)),
            Value::Raw(bytes) => return self.push_raw(Bytes::copy_from_slice(bytes)),
            Value::Numbers(Numbers { of, bytes }) => return self.push_numbers(of, Bytes::copy_from_slice(bytes)),
            Value::Container(container, items) => return self.push_container(container, items),
        };
        self.nodes.push(node);
    }

    fn push_container(&mut self, container: Container, items: Items<'_>) {
        self.open(container);
        items.for_each(|item| self.push(item));
        self.close();
    }

    /// Adds [`Value::Bytes`] without copying them.
    #[inline]
    pub fn push_bytes(&mut self, bytes: Bytes) {
        self.nodes.push(Node::Bytes(self.buffers.len()));
        self.buffers.push(bytes);
    }

    /// Adds a [`Value::Raw`] without copying it.
    #[inline]
    pub fn push_raw(&mut self, bytes: Bytes) {
        self.nodes.push(Node::Raw(self.buffers.len()));
        self.buffers.push(bytes);
    }

    /// Adds [`Value::Numbers`] without copying them. Panics if the bytes end inside a number.
    #[inline]
    pub fn push_numbers(&mut self, of: NumberType, bytes: Bytes) {
        assert!(bytes.len().is_multiple_of(of.size()), "the bytes end inside a number");
        self.nodes.push(Node::Numbers(of, self.buffers.len()));
        self.buffers.push(bytes);
    }

    /// Makes room for this many more parts.
    #[inline]
    pub fn reserve(&mut self, parts: usize) {
        self.nodes.reserve(parts);
    }

    /// Starts a container, which holds all that is added until [`Self::close`].
    #[inline]
    pub fn open(&mut self, container: Container) {
        self.open.push(self.nodes.len());
        self.nodes.push(Node::Container(container, 0));
    }

    #[inline]
    pub fn close(&mut self) {
        let (start, end) = (self.open.pop().expect("a container is open"), self.nodes.len());
        if let Node::Container(_, length) = &mut self.nodes[start] {
            *length = end - start - 1;
        }
    }

    /// The position of the next part.
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.nodes.len()
    }

    /// The value at a position.
    #[inline]
    pub(super) fn at(&self, position: usize) -> Value<'_> {
        Items { tree: self, nodes: &self.nodes[position..] }.next().unwrap_or(Value::Null)
    }

    /// Removes the parts from a position on.
    pub(super) fn truncate(&mut self, position: usize) {
        self.nodes.truncate(position);
        self.open.retain(|start| *start < position);
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        let tree = self.tree;
        Some(match *self.nodes.split_off_first()? {
            Node::Null => Value::Null,
            Node::Boolean(truth) => Value::Boolean(truth),
            Node::Integer(bytes) => Value::Integer(i128::from_ne_bytes(bytes)),
            Node::Single(number) => Value::Single(number),
            Node::Double(number) => Value::Double(number),
            Node::Text(start, end) => Value::Text(&tree.text[start..end]),
            Node::Bytes(buffer) => Value::Bytes(&tree.buffers[buffer]),
            Node::Raw(buffer) => Value::Raw(&tree.buffers[buffer]),
            Node::Numbers(of, buffer) => Value::Numbers(Numbers { of, bytes: &tree.buffers[buffer] }),
            Node::Container(container, length) => {
                Value::Container(container, Items { tree, nodes: self.nodes.split_off(..length)? })
            }
        })
    }
}

impl<'a> Items<'a> {
    /// The next key of a record, and its value.
    #[inline]
    pub fn next_entry(&mut self) -> Option<(&'a str, Value<'a>)> {
        let Value::Text(key) = self.next()? else { return None };
        Some((key, self.next()?))
    }

    /// The keys of a record, and their values.
    #[inline]
    pub fn entries(mut self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        std::iter::from_fn(move || self.next_entry())
    }

    /// At least the number of items that are left.
    #[inline]
    pub(super) fn most(&self) -> usize {
        self.nodes.len()
    }
}

/// As JSON text, with a byte string as its length. The alternate form puts large integers in quotes, as typed JSON does.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index| if index == 0 { "" } else { "," };
        let is_typed_json = f.alternate();
        let mut list = |items: &mut dyn Iterator<Item = Value<'_>>| {
            f.write_str("[")?;
            items.enumerate().try_for_each(|(index, item)| f.write_str(comma(index)).and_then(|()| item.fmt(f)))?;
            f.write_str("]")
        };
        match *self {
            Self::Null => f.write_str("null"),
            Self::Boolean(truth) => write!(f, "{truth}"),
            Self::Integer(number) if is_typed_json && number.unsigned_abs() > SAFE_INTEGER as u128 => {
                write!(f, "\"{number}\"")
            }
            Self::Integer(number) => write!(f, "{number}"),
            Self::Single(number) if number.is_finite() => f.write_str(zmij::Buffer::new().format(number)),
            Self::Single(number) => Self::Double(number.into()).fmt(f),
            Self::Double(number) => match float_word(number) {
                Some(word) => Self::Text(word).fmt(f),
                None => f.write_str(zmij::Buffer::new().format(number)),
            },
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Bytes(bytes) | Self::Raw(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Numbers(numbers) => list(&mut { numbers }),
            Self::Container(Container::List, items) => list(&mut { items }),
            Self::Container(_, items) => {
                f.write_str("{")?;
                for (index, (key, value)) in items.entries().enumerate() {
                    write!(f, "{}{}:", comma(index), quoted(key))?;
                    value.fmt(f)?;
                }
                f.write_str("}")
            }
        }
    }
}
