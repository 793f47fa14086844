//! The classes that the operator has selected, and the direction of each.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use wshla_fom::Fom;

#[derive(Clone, clap::Args)]
pub struct ClassSelection {
    /// Mirror this object or interaction class and its subclasses both ways [default: all that both FOMs have]
    #[arg(long = "class", value_name = "CLASS")]
    both: Vec<String>,
    /// Mirror this class and its subclasses only to the other federation
    #[arg(long, value_name = "CLASS")]
    forward: Vec<String>,
    /// Mirror this class and its subclasses only from the other federation
    #[arg(long, value_name = "CLASS")]
    back: Vec<String>,
    /// Mirror nothing from the other federation
    #[arg(long, conflicts_with = "back")]
    one_way: bool,
    /// The path that each name stood for when it was first checked. Later modules may make a last name ambiguous.
    #[arg(skip)]
    paths: Rc<RefCell<HashMap<String, String>>>,
}

/// The full names of the object class and the interaction class at a path.
fn full_names<'a>(fom: &'a Fom, path: &str) -> [Option<&'a str>; 2] {
    let (object, interaction) = fom.classes_at(path);
    let (object, interaction) = (object.filter(|class| !class.is_mom()), interaction.filter(|class| !class.is_mom()));
    [object.map(|class| class.full_name()), interaction.map(|class| class.full_name())]
}

impl ClassSelection {
    fn all(&self) -> impl Iterator<Item = &String> {
        self.both.iter().chain(&self.forward).chain(&self.back)
    }

    /// Fails if either FOM lacks a selected class. Each FOM comes with the title of its federation.
    pub fn check(&self, foms: [(&Fom, &str); 2]) -> Result<(), String> {
        for name in self.all() {
            let mut paths = self.paths.borrow_mut();
            let path = paths.entry(name.clone()).or_insert_with(|| foms[0].0.expand_last_name(name).into());
            let [ours, theirs] = foms.map(|(fom, _)| full_names(fom, path));
            if ours.iter().zip(theirs).any(|(ours, theirs)| ours.and(theirs).is_some()) {
                continue;
            }
            let (fom, title) = foms[usize::from(ours != [None; 2])];
            return Err(match (fom.classes_named(name), full_names(fom, fom.expand_last_name(name))) {
                (Err(unknown), _) => format!("in {title}, {}", unknown.message()),
                (_, [None, None]) => format!("{name:?} is of the MOM, which is not mirrored"),
                (_, [Some(other), _] | [_, Some(other)]) => {
                    format!("{name:?} is {other} in {title}, and another class on the other side")
                }
            });
        }
        Ok(())
    }

    /// Whether the class with this full name is mirrored from the first federation, or else from the second.
    /// Call [`Self::check`] first.
    pub fn includes(&self, fom: &Fom, class: &str, from_first: bool) -> bool {
        let is_above = |above| class.strip_prefix(above).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let (names, paths) = (if from_first { &self.forward } else { &self.back }, self.paths.borrow());
        let mut chosen = self.both.iter().chain(names).filter_map(|name| paths.get(name));
        (from_first || !self.one_way)
            && (self.all().next().is_none()
                || chosen.any(|path| full_names(fom, path).into_iter().flatten().any(is_above)))
    }
}
