//! Dimensions, transportations, update rates and switches.

use wshla_api::{Edition, Enumeration, RangeBounds, ResignAction};

use super::{keyword, same_word};
use crate::table::{Numbered, Table};
use crate::tables::Stated;
use crate::tree::Node;
use crate::{Dimension, Error, Fom, Switch, Transportation, UpdateRate, Warning, limits};

/// Keeps the labels of synchronization points apart from the names of tags.
const SYNCHRONIZATION: &str = "synchronization point ";

const YES_OR_NO: &[(&str, bool)] = &[
    ("true", true),
    ("false", false),
    ("Yes", true),
    ("No", false),
    ("Enabled", true),
    ("Disabled", false),
    ("On", true),
    ("Off", false),
    ("1", true),
    ("0", false),
];

impl Fom {
    pub(super) fn merge_tables(&mut self, root: Node<'_>) -> Result<(), Error> {
        root.rows("dimensions", "dimension").try_for_each(|row| self.merge_dimension(row))?;
        root.rows("transportations", "transportation").try_for_each(|row| self.merge_transportation(row))?;
        root.rows("updateRates", "updateRate").try_for_each(|row| self.merge_update_rate(row))?;
        root.all("switches").flat_map(Node::children).try_for_each(|row| self.merge_switch(row))
    }

    /// The RTI does not act on these tables, so a disagreement is only a warning.
    pub(super) fn merge_descriptions(&mut self, root: Node<'_>) {
        for row in
            ["time", "tags", "synchronizations"].into_iter().flat_map(|tag| root.all(tag)).flat_map(Node::children)
        {
            let key = match (row.tag(), row.get("label")) {
                ("synchronizationPoint" | "synchronization", Some(label)) => format!("{SYNCHRONIZATION}{label}"),
                _ if row.given("dataType").is_none() => continue,
                ("timeStamp", _) => "logicalTime".into(),
                ("lookahead", _) => "logicalTimeInterval".into(),
                (tag, _) => tag.into(),
            };
            let index = self.descriptions.ensure(&key, |_, _| row.source());
            let first = self.descriptions.rows[index].node();
            if let (Some(old), Some(new)) = (first.given("dataType"), row.given("dataType"))
                && old != new
            {
                self.warnings.push(row.warning(format!("{key} is {new} here; {old}, from {}, holds", first.place())));
            }
        }
    }

    pub(super) fn check_tags(&mut self, root: Node<'_>) {
        let empty = root.all("tags").find(|tags| tags.children().all(|row| row.given("dataType").is_none()));
        let filled = empty.and_then(|_| self.descriptions.rows.iter().find(|row| row.node().tag().ends_with("Tag")));
        if let (Some(empty), Some(filled)) = (empty, filled) {
            let message = format!("the tags table is empty here; the one at {} holds", filled.node().place());
            self.warnings.push(empty.warning(message));
        }
    }

    fn merge_dimension(&mut self, row: Node<'_>) -> Result<(), Error> {
        if !row.is_named(&mut self.warnings) {
            return Ok(());
        }
        let name = row.name()?;
        let (dimension, warnings) = (self.dimensions.define(name, row)?, &mut self.warnings);
        if dimension.source.module.is_built_in() && !row.module.is_built_in() && dimension.upper_bound.0.is_none() {
            // The RTI normalizes handles into these dimensions, so a module cannot set their bounds.
            return Ok(());
        }
        let bound = row.given("upperBound").map(|text| match text.parse::<u64>() {
            Ok(bound @ 1..) => Ok(u32::try_from(bound).unwrap_or(u32::MAX)),
            _ => Err(format!("the upper bound of {name} is {text:?}, not a whole number above 0")),
        });
        set_cell(&mut dimension.upper_bound, bound, row, warnings, |bound| format!("has the upper bound {bound}"))?;
        let range = row.given("value").map(|text| {
            default_range(text)
                .ok_or_else(|| format!("the default range of {name} is {text:?}, not [0..10), 3 or Excluded"))
        });
        set_cell(&mut dimension.default_range, range, row, warnings, |range| match range {
            Some(RangeBounds { lower, upper }) => format!("has the default range [{lower}..{upper})"),
            None => "is Excluded by default".into(),
        })
    }

    fn merge_transportation(&mut self, row: Node<'_>) -> Result<(), Error> {
        if !row.is_named(&mut self.warnings) {
            return Ok(());
        }
        let index = self.transportations.ensure(row.name()?, |index, name| Transportation {
            handle: Numbered::at(index),
            name,
            reliable: Stated::default(),
            source: row.source(),
        });
        let transportation = &mut self.transportations.rows[index];
        let reliable = row.given("reliable").map(|text| keyword(text, "value for reliable", YES_OR_NO));
        let show = |&reliable: &bool| if reliable { "is reliable" } else { "is not reliable" }.into();
        set_cell(&mut transportation.reliable, reliable, row, &mut self.warnings, show)
    }

    fn merge_update_rate(&mut self, row: Node<'_>) -> Result<(), Error> {
        if !row.is_named(&mut self.warnings) {
            return Ok(());
        }
        let name = row.name()?;
        let rate = row.given("rate").map(|text| match text.parse::<f64>() {
            Ok(rate) if rate.is_finite() && rate >= 0.0 => Ok(rate),
            _ => Err(format!("the update rate {name} is {text:?}, not a number of hertz such as 2.5")),
        });
        let new = |_, name| UpdateRate { name, rate: Stated::default(), source: row.source() };
        let index = self.update_rates.ensure(name, new);
        set_cell(&mut self.update_rates.rows[index].rate, rate, row, &mut self.warnings, |rate| format!("is {rate} Hz"))
    }

    fn merge_switch(&mut self, row: Node<'_>) -> Result<(), Error> {
        let setting = |attribute| row.get(attribute).or(Some(row.text()).filter(|text| !text.is_empty()));
        let warnings = &mut self.warnings;
        if row.tag() == "automaticResignAction" {
            let actions: Vec<_> = ResignAction::ALL.iter().map(|&action| (action.name(), action)).collect();
            let action = setting("resignAction")
                .map_or(Ok(ResignAction::NoAction), |text| keyword(text, "resign action", &actions));
            set_switch(&mut self.resign_action, action, row, warnings, |action| format!("is {}", action.name()))
        } else if let Some(&switch) = Switch::ALL.iter().find(|switch| same_word(switch.name(), row.tag())) {
            let on = setting("isEnabled").map_or(Ok(false), |text| keyword(text, "setting of a switch", YES_OR_NO));
            let show = |&on: &bool| if on { "is on" } else { "is off" }.into();
            set_switch(&mut self.switches[switch as usize], on, row, warnings, show)
        } else {
            if setting("isEnabled").is_some() && row.text().is_empty() {
                warnings.push(row.warning(format!("there is no switch {}; it is ignored", row.tag())));
            }
            Ok(())
        }
    }
}

impl Table<Dimension> {
    /// Finds a dimension, or adds it with no properties.
    pub(super) fn define(&mut self, name: &str, node: Node<'_>) -> Result<&mut Dimension, Error> {
        let index = self.ensure(name, |index, name| Dimension {
            handle: Numbered::at(index),
            name,
            upper_bound: Stated::default(),
            default_range: Stated::default(),
            editions: Default::default(),
            source: node.source(),
        });
        if index >= limits::DIMENSIONS {
            return Err(node.invalid(format!("the model has more than {} dimensions", limits::DIMENSIONS)));
        }
        self.rows[index].editions.add_definition(node.module);
        Ok(&mut self.rows[index])
    }
}

/// Like [`Stated::set_or_check`]. A cell that cannot be read is an error, and the standard MIM always holds.
fn set_cell<T: PartialEq>(
    property: &mut Stated<T>,
    cell: Option<Result<T, String>>,
    row: Node<'_>,
    warnings: &mut Vec<Warning>,
    show: impl Fn(&T) -> String,
) -> Result<(), Error> {
    match property.set_or_check(cell.transpose().map_err(|why| row.invalid(why))?, row, show) {
        Err(conflict) if property.0.as_ref().is_some_and(|(_, first)| first.module.is_built_in()) => {
            warnings.push(row.warning(format!("{}; the standard MIM holds", conflict.cause)));
            Ok(())
        }
        result => result,
    }
}

/// Two modules of 2010 must agree, since clients send them in any order. If either is of 2025, whose standard says so,
/// the first setting holds.
fn set_switch<T: PartialEq>(
    switch: &mut Stated<T>,
    setting: Result<T, String>,
    row: Node<'_>,
    warnings: &mut Vec<Warning>,
    show: impl Fn(&T) -> String,
) -> Result<(), Error> {
    let setting = setting.map_err(|why| row.invalid(why))?;
    let Err(conflict) = switch.set_or_check(Some(setting), row, show) else { return Ok(()) };
    match &switch.0 {
        Some((_, first)) if first.module.edition().max(row.module.edition()) == Edition::Hla4 => {
            warnings.push(row.warning(format!("{}; the setting at {} holds", conflict.cause, first.node().place())));
            Ok(())
        }
        _ => Err(conflict),
    }
}

/// Reads `Excluded`, `[2..5)` or `[2,5)`, or a point, `[2)` or `2`.
fn default_range(text: &str) -> Option<Option<RangeBounds>> {
    if same_word(text, "Excluded") {
        return Some(None);
    }
    let number = |text: &str| text.trim().parse::<u64>().ok().map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
    let (lower, upper) = match inner.split_once("..").or(inner.split_once(',').filter(|_| inner != text)) {
        Some((lower, upper)) => (number(lower)?, number(upper)?),
        None => (number(inner)?, number(inner)?.checked_add(1)?),
    };
    (lower < upper).then_some(Some(RangeBounds { lower, upper }))
}
