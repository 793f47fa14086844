//! The classes that the operator has selected, and the direction of each.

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
}

/// The full names of the object class and the interaction class that a name stands for.
fn full_names<'a>(fom: &'a Fom, name: &str) -> [Option<&'a str>; 2] {
    let object = fom.object_class_named(name).ok().filter(|class| !class.is_mom());
    let interaction = fom.interaction_class_named(name).ok().filter(|class| !class.is_mom());
    [object.map(|class| class.full_name()), interaction.map(|class| class.full_name())]
}

impl ClassSelection {
    fn all(&self) -> impl Iterator<Item = &String> {
        self.both.iter().chain(&self.forward).chain(&self.back)
    }

    /// Fails if either FOM lacks a selected class. Each FOM comes with the title of its federation.
    pub fn check(&self, foms: [(&Fom, &str); 2]) -> Result<(), String> {
        for name in self.all() {
            let [ours, theirs] = foms.map(|(fom, _)| full_names(fom, name));
            if ours.iter().zip(theirs).any(|(ours, theirs)| ours.and(theirs).is_some()) {
                continue;
            }
            let (fom, title) = foms[usize::from(ours != [None; 2])];
            return Err(match fom.classes_named(name) {
                Err(unknown) => format!("in {title}, {}", unknown.message()),
                _ if full_names(fom, name) == [None; 2] => format!("{name:?} is of the MOM, which is not mirrored"),
                _ => format!("{name:?} is an object class on one side and an interaction class on the other"),
            });
        }
        Ok(())
    }

    /// Whether the class with this full name is mirrored from the first federation, or else from the second.
    pub fn includes(&self, fom: &Fom, class: &str, from_first: bool) -> bool {
        let is_above = |above| class.strip_prefix(above).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let mut chosen = self.both.iter().chain(if from_first { &self.forward } else { &self.back });
        (from_first || !self.one_way)
            && (self.all().next().is_none()
                || chosen.any(|name| full_names(fom, name).into_iter().flatten().any(is_above)))
    }
}
