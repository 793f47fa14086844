//! The traffic that a watcher wants: by name as it asks, and by handle for checking each message.

use serde::{Deserialize, Serialize};
use wshla_api::*;
use wshla_fom::Fom;
use wshla_rti::inspect::Window;

/// The default lets everything through.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Filter {
    /// Object and interaction classes, each with its subclasses.
    pub classes: Vec<String>,
    pub attributes: Vec<String>,
    pub object: Option<String>,
    pub only: Option<Only>,
    pub region: Vec<(String, RangeBounds)>,
    /// How often a second the latest update of each object is let through.
    pub max_rate: Option<f64>,
    /// How many interactions a second are let through. The others are counted.
    pub max_interaction_rate: Option<f64>,
    /// The traffic starts with a recording's header and the FOM's modules.
    pub is_recording: bool,
    /// Makes the tap keep what has been read until it is [confirmed](crate::Input::ConfirmTap), and stay open through a
    /// recovery. The text is the server's, for finding its recorder again.
    pub resumable: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    Objects,
    Interactions,
}

/// Each list is in the order of the FOM's handles.
#[derive(Default, Serialize, Deserialize)]
pub struct CompiledFilter {
    object_classes: Vec<bool>,
    attributes: Vec<bool>,
    interaction_classes: Vec<bool>,
    pub window: Option<Window>,
}

#[inline]
fn passes(list: &[bool], number: Option<u32>) -> bool {
    number.is_some_and(|number| list.get((number as usize).wrapping_sub(1)) == Some(&true))
}

impl Filter {
    /// Refuses a name that the FOM lacks.
    pub(super) fn compile(&self, fom: &Fom) -> Result<CompiledFilter> {
        let (mut objects, mut interactions) = (Vec::new(), Vec::new());
        for name in &self.classes {
            let (object, interaction) = fom.classes_named(name)?;
            objects.extend(object.map(|class| class.handle()));
            interactions.extend(interaction.map(|class| class.handle()));
        }
        let is_wanted = |name: &str| self.attributes.is_empty() || self.attributes.iter().any(|wanted| wanted == name);
        let attributes: Vec<_> = fom.attributes().iter().map(|attribute| is_wanted(attribute.name())).collect();
        let named = fom.object_classes().iter().filter(|class| {
            self.classes.is_empty() || fom.object_lineage(class.handle()).any(|above| objects.contains(&above.handle()))
        });
        let named: Vec<_> = named.collect();
        for name in &self.attributes {
            if !named.iter().any(|class| class.attribute_named(name).is_ok()) {
                let nowhere = exception!(NameNotFound, "no object class that is asked for has an attribute {name:?}");
                let only = named.first().filter(|_| objects.len() == 1);
                return Err(only.and_then(|class| class.attribute_named(name).err()).unwrap_or(nowhere));
            }
        }
        let mut object_classes = vec![false; fom.object_classes().len()];
        for class in named.iter().filter(|_| self.only != Some(Only::Interactions)) {
            let index = class.handle().number().map_or(0, |number| number as usize - 1);
            object_classes[index] = class.attributes().iter().any(|attribute| passes(&attributes, attribute.number()));
        }
        // A filter that names attributes lets through only the interaction classes that it also names.
        let takes_all = self.classes.is_empty() && self.attributes.is_empty();
        let interaction_classes = fom.interaction_classes().iter().map(|class| {
            let mut lineage = fom.interaction_lineage(class.handle());
            self.only != Some(Only::Objects)
                && (takes_all || lineage.any(|above| interactions.contains(&above.handle())))
        });
        let range = |(name, bounds): &(String, RangeBounds)| {
            Ok(DimensionRange { dimension: fom.dimension_named(name)?.handle(), bounds: *bounds })
        };
        let region = self.region.iter().map(range).collect::<Result<Vec<_>>>()?;
        let window = (!region.is_empty()).then(|| Window::new(&region));
        Ok(CompiledFilter { object_classes, attributes, interaction_classes: interaction_classes.collect(), window })
    }
}

impl CompiledFilter {
    pub fn follows_objects(&self) -> bool {
        self.object_classes.contains(&true)
    }

    pub fn takes_object(&self, class: ObjectClassHandle) -> bool {
        passes(&self.object_classes, class.number())
    }

    #[inline]
    pub fn takes_attribute(&self, number: u32) -> bool {
        passes(&self.attributes, Some(number))
    }

    #[inline]
    pub fn takes_interaction(&self, class: InteractionClassHandle) -> bool {
        passes(&self.interaction_classes, class.number())
    }

    #[inline]
    pub fn takes_regions(&self, regions: &[ConveyedRegion], fom: &Fom) -> bool {
        self.window.as_ref().is_none_or(|window| window.overlaps(regions, fom))
    }
}
