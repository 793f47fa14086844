//! Dimensions, transportations, update rates and switches.

use wshla_api::{Edition, Enumeration, RangeBounds, ResignAction};

use super::{keyword, same_word};
use crate::table::Numbered;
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
        let name = row.name()?;
        let index = self.dimensions.ensure(name, |index, name| Dimension {
            handle: Numbered::at(index),
            name,
            upper_bound: Stated::default(),
            default_range: Stated::default(),
            editions: Default::default(),
            source: row.source(),
        });
        if index >= limits::DIMENSIONS {
            return Err(row.invalid(format!("the model has more than {} dimensions", limits::DIMENSIONS)));
        }
        let dimension = &mut self.dimensions.rows[index];
        dimension.editions.add_definition(row.module);
        if dimension.source.module.is_built_in() && !row.module.is_built_in() && dimension.upper_bound.0.is_none() {
            // The RTI normalizes handles into these dimensions, so a module cannot set their bounds.
            return Ok(());
        }
        let bound = row.given("upperBound").map(|text| match text.parse::<u64>() {
            Ok(bound @ 1..) => Ok(u32::try_from(bound).unwrap_or(u32::MAX)),
            _ => Err(row.invalid(format!("the upper bound of {name} is {text:?}, not a whole number above 0"))),
        });
        dimension.upper_bound.set_or_check(bound.transpose()?, row, |bound| format!("has the upper bound {bound}"))?;
        let range = row.given("value").map(|text| {
            default_range(text).ok_or_else(|| {
                row.invalid(format!("the default range of {name} is {text:?}; write it as [0..10), 3 or Excluded"))
            })
        });
        dimension.default_range.set_or_check(range.transpose()?, row, |range| match range {
            Some(RangeBounds { lower, upper }) => format!("has the default range [{lower}..{upper})"),
            None => "is Excluded by default".into(),
        })
    }

    fn merge_transportation(&mut self, row: Node<'_>) -> Result<(), Error> {
        let index = self.transportations.ensure(row.name()?, |index, name| Transportation {
            handle: Numbered::at(index),
            name,
            reliable: Stated::default(),
            source: row.source(),
        });
        let reliable = keyword(row, row.given("reliable"), "value for reliable", YES_OR_NO)?;
        let show = |&reliable: &bool| if reliable { "is reliable" } else { "is not reliable" }.into();
        self.transportations.rows[index].reliable.set_or_check(reliable, row, show)
    }

    fn merge_update_rate(&mut self, row: Node<'_>) -> Result<(), Error> {
        let name = row.name()?;
        let rate = row.given("rate").map(|text| match text.parse::<f64>() {
            Ok(rate) if rate.is_finite() && rate >= 0.0 => Ok(rate),
            _ => Err(row.invalid(format!("the update rate {name} is {text:?}; write it in hertz, like 2.5"))),
        });
        let new = |_, name| UpdateRate { name, rate: Stated::default(), source: row.source() };
        let index = self.update_rates.ensure(name, new);
        self.update_rates.rows[index].rate.set_or_check(rate.transpose()?, row, |rate| format!("is {rate} Hz"))
    }

    fn merge_switch(&mut self, row: Node<'_>) -> Result<(), Error> {
        let setting = |attribute| row.get(attribute).or(Some(row.text()).filter(|text| !text.is_empty()));
        if row.tag() == "automaticResignAction" {
            let actions: Vec<_> = ResignAction::ALL.iter().map(|&action| (action.name(), action)).collect();
            let action = keyword(row, setting("resignAction"), "resign action", &actions)?;
            let action = action.unwrap_or(ResignAction::NoAction);
            set(&mut self.resign_action, action, row, &mut self.warnings, |action| format!("is {}", action.name()))
        } else if let Some(&switch) = Switch::ALL.iter().find(|switch| same_word(switch.name(), row.tag())) {
            let on = keyword(row, setting("isEnabled"), "setting of a switch", YES_OR_NO)?.unwrap_or(false);
            let show = |&on: &bool| if on { "is on" } else { "is off" }.into();
            set(&mut self.switches[switch as usize], on, row, &mut self.warnings, show)
        } else {
            if setting("isEnabled").is_some() && row.text().is_empty() {
                self.warnings.push(row.warning(format!("there is no switch {}; it is ignored", row.tag())));
            }
            Ok(())
        }
    }
}

/// Between two modules of 2010, settings must agree. If either is of 2025, the first setting is kept.
fn set<T: PartialEq>(
    switch: &mut Stated<T>,
    value: T,
    row: Node<'_>,
    warnings: &mut Vec<Warning>,
    show: impl Fn(&T) -> String,
) -> Result<(), Error> {
    let Err(conflict) = switch.set_or_check(Some(value), row, show) else { return Ok(()) };
    match &switch.0 {
        Some((_, first)) if first.module.edition().max(row.module.edition()) == Edition::Hla4 => {
            warnings.push(row.warning(format!("{}; the setting at {} holds", conflict.cause, first.node().place())));
            Ok(())
        }
        _ => Err(conflict),
    }
}

/// Reads `Excluded`, `[2..5)`, or a point, `[2)` or `2`.
fn default_range(text: &str) -> Option<Option<RangeBounds>> {
    if same_word(text, "Excluded") {
        return Some(None);
    }
    let number = |text: &str| text.trim().parse::<u64>().ok().map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(')')).unwrap_or(text);
    let (lower, upper) = match inner.split_once("..") {
        Some((lower, upper)) => (number(lower)?, number(upper)?),
        None => (number(inner)?, number(inner)?.checked_add(1)?),
    };
    (lower < upper).then_some(Some(RangeBounds { lower, upper }))
}
