//! HLA 1.3 FED files: nested lists, with keywords in any case.
//!
//! IEEE 1516 has no routing spaces. Each dimension of a space becomes a dimension, and an attribute or interaction in
//! the space gets them all. A name that two spaces share becomes `Space_Dimension`.

use foldhash::HashMap;

use super::SyntaxError;
use crate::limits::{self, Bounds};
use crate::tree::Tree;

#[derive(Default)]
struct List<'a> {
    offset: usize,
    keyword: String,
    words: Vec<&'a str>,
    lists: Vec<List<'a>>,
}

impl List<'_> {
    fn all(&self, keyword: &str) -> impl Iterator<Item = &Self> {
        self.lists.iter().filter(move |list| list.keyword == keyword)
    }

    fn word(&self, index: usize) -> &str {
        self.words.get(index).unwrap_or(&"")
    }
}

pub(super) fn parse(text: &str, bounds: Bounds) -> Result<Tree, SyntaxError> {
    if let Some(offset) = start_of_omt(text) {
        return Err((offset, "this is an HLA 1.3 OMT file, which no RTI reads; give the federation's FED file".into()));
    }
    let file = lists(text, bounds.nesting)?;
    let fed = match &file.lists[..] {
        [fed] if fed.keyword == "fed" => fed,
        [fed, next, ..] if fed.keyword == "fed" => {
            return Err((next.offset, "this lies outside (FED ...); there is a ) too many before it".into()));
        }
        _ => return Err((0, "a FED file is one list that starts with (FED".into())),
    };
    let mut translator = Translator { tree: Tree::within(bounds), spaces: HashMap::default(), offset: 0 };
    translator.model(fed).map_err(|cause| (translator.offset, cause))?;
    Ok(translator.tree)
}

/// An OMT file is made of lists too, but its quotations follow other rules, so it is told by its first keyword.
fn start_of_omt(text: &str) -> Option<usize> {
    let mut rest = text.trim_start();
    while rest.starts_with(';') {
        rest = rest[rest.find(['\n', '\r'])?..].trim_start();
    }
    let keyword = rest.strip_prefix('(')?.trim_start().split(|c: char| !c.is_alphanumeric()).next()?;
    ["DIF", "OMDT", "ObjectModel"].iter().any(|omt| omt.eq_ignore_ascii_case(keyword)).then(|| text.len() - rest.len())
}

fn lists(text: &str, nesting: usize) -> Result<List<'_>, SyntaxError> {
    let (mut outer, mut list, mut rest, mut items) = (Vec::new(), List::default(), text.trim_start(), 0);
    while let Some(first) = rest.chars().next() {
        let offset = text.len() - rest.len();
        items += 1;
        if items > limits::MODULE_ELEMENTS {
            return Err((offset, format!("the module has more than {} elements", limits::MODULE_ELEMENTS)));
        }
        let length = match first {
            ';' => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            '(' if outer.len() >= nesting => {
                return Err((offset, format!("lists are nested more than {nesting} deep")));
            }
            '(' => {
                outer.push(std::mem::replace(&mut list, List { offset, ..List::default() }));
                1
            }
            ')' => {
                let parent = outer.pop().ok_or((offset, "this ) closes nothing".into()))?;
                let done = std::mem::replace(&mut list, parent);
                list.lists.push(done);
                1
            }
            '"' => {
                let (word, _) = rest[1..].split_once('"').ok_or((offset, "this quotation never ends".into()))?;
                list.words.push(word);
                word.len() + 2
            }
            _ => {
                let word = rest.split(|c: char| c.is_whitespace() || "();".contains(c)).next().unwrap_or(rest);
                if list.keyword.is_empty() {
                    list.keyword = word.to_ascii_lowercase()
                } else {
                    list.words.push(word)
                }
                word.len()
            }
        };
        rest = rest[length..].trim_start();
    }
    if outer.is_empty() { Ok(list) } else { Err((list.offset, format!("this ({} is never closed", list.keyword))) }
}

struct Translator {
    tree: Tree,
    /// The dimensions of each space.
    spaces: HashMap<String, Vec<String>>,
    offset: usize,
}

impl Translator {
    fn model(&mut self, fed: &List<'_>) -> Result<(), String> {
        self.tree.open("objectModel", fed.offset)?;
        self.leaf("FEDversion", "1.3")?;
        self.spaces(fed)?;
        for list in &fed.lists {
            match &*list.keyword {
                "objects" => self.section(list, "objectClass")?,
                "interactions" => self.section(list, "interactionClass")?,
                "class" | "attribute" | "parameter" => return Err(self.misplaced(list)),
                _ => {}
            }
        }
        self.tree.close();
        Ok(())
    }

    fn spaces(&mut self, fed: &List<'_>) -> Result<(), String> {
        let spaces = || fed.all("spaces").flat_map(|spaces| spaces.all("space"));
        let mut uses = HashMap::<&str, usize>::default();
        for dimension in spaces().flat_map(|space| space.all("dimension")) {
            *uses.entry(dimension.word(0)).or_default() += 1;
        }
        self.tree.open("dimensions", fed.offset)?;
        for space in spaces() {
            let mut names = Vec::new();
            for dimension in space.all("dimension") {
                let name = dimension.word(0);
                let name = if uses[name] > 1 { format!("{:.257}_{name}", space.word(0)) } else { name.into() };
                self.open("dimension", dimension, &name)?;
                self.tree.close();
                names.push(name);
            }
            self.spaces.insert(space.word(0).into(), names);
        }
        self.tree.close();
        Ok(())
    }

    fn section(&mut self, section: &List<'_>, class_tag: &str) -> Result<(), String> {
        self.tree.open(&section.keyword, section.offset)?;
        self.contents(section, class_tag)
    }

    /// Translates what is inside a section or a class, and closes it.
    fn contents(&mut self, parent: &List<'_>, class_tag: &str) -> Result<(), String> {
        for list in &parent.lists {
            match (&*parent.keyword, &*list.keyword, class_tag) {
                ("objects" | "interactions" | "class", "class", _) => self.entry(class_tag, list)?,
                ("class", "attribute", "objectClass") | ("class", "parameter", "interactionClass") => {
                    self.entry(&list.keyword, list)?;
                }
                (_, "class" | "attribute" | "parameter" | "objects" | "interactions", _) => {
                    return Err(self.misplaced(list));
                }
                _ => continue,
            }
            self.contents(list, class_tag)?;
        }
        self.tree.close();
        Ok(())
    }

    /// Opens `(keyword name transportation order space)`.
    fn entry(&mut self, tag: &str, list: &List<'_>) -> Result<(), String> {
        self.open(tag, list, list.word(0))?;
        self.leaf("transportation", list.word(1))?;
        self.leaf("order", list.word(2))?;
        if let Some(space) = list.words.get(3) {
            // A space that the file lacks is left to the merger, as a dimension that no module defines.
            let undefined = [space.to_string()];
            let dimensions = self.spaces.get(*space).map_or(&undefined[..], Vec::as_slice);
            self.tree.open("dimensions", list.offset)?;
            dimensions.iter().try_for_each(|name| self.tree.leaf("dimension", name, list.offset))?;
            self.tree.close();
        }
        Ok(())
    }

    fn open(&mut self, tag: &str, list: &List<'_>, name: &str) -> Result<(), String> {
        self.offset = list.offset;
        if name.len() > limits::NAME_BYTES {
            return Err(format!("the name of this {} is over {} bytes", list.keyword, limits::NAME_BYTES));
        }
        self.tree.open(tag, list.offset)?;
        self.leaf("name", name)
    }

    fn leaf(&mut self, tag: &str, text: &str) -> Result<(), String> {
        self.tree.leaf(tag, text, self.offset)
    }

    fn misplaced(&mut self, list: &List<'_>) -> String {
        self.offset = list.offset;
        format!("({} {}) does not belong here; check the parentheses before it", list.keyword, list.word(0))
    }
}
