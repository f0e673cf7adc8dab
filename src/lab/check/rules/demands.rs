//! What a rule's conditions demand together.

use std::collections::HashMap;

use crate::{
    format::ids::ModeId,
    level::rules::{Comparison, Condition, Operand, Quantity},
};

/// A reason, and what to do about it.
pub(super) type Reason = (String, String);

/// What all of a rule's conditions demand together.
#[derive(Default)]
pub(super) struct Demands<'a> {
    pub modes: HashMap<&'a ModeId, bool>,
    pub is_multiball: Option<bool>,
    /// The least and the most that each number may be.
    numbers: HashMap<&'a Quantity, [u64; 2]>,
    /// Why they cannot all hold, if they cannot.
    pub clash: Option<Reason>,
}

impl<'a> Demands<'a> {
    pub fn of(conditions: &'a [Condition]) -> Self {
        let (mut demands, mut parts) = (Self::default(), HashMap::new());
        for condition in conditions {
            let (id, clashes) = match condition {
                Condition::Running(id, is) => {
                    (&id.0[..], demands.modes.insert(id, *is) == Some(!is))
                }
                Condition::Inside(_) | Condition::Any(_) => continue,
                Condition::On(id, is) => (&id.0[..], parts.insert(id, *is) == Some(!is)),
                Condition::Compare(quantity, Comparison::Below, number)
                    if number.fixed() == Some(0) =>
                {
                    let reason = format!("the counter `{}` is never below 0", quantity.name());
                    demands.clash = Some((reason, "raise the number".into()));
                    continue;
                }
                Condition::Compare(quantity, Comparison::Below, Operand::Of(other))
                    if other == quantity =>
                {
                    let reason = format!("`{}` is never below itself", quantity.name());
                    demands.clash = Some((reason, "compare it with another".into()));
                    continue;
                }
                Condition::Compare(quantity, comparison, number) => {
                    let Some(number) = number.fixed() else { continue };
                    (quantity.name(), demands.narrow(quantity, comparison.range(number as u64)))
                }
                Condition::Multiball(is) => {
                    demands.is_multiball = Some(*is);
                    continue;
                }
            };
            if clashes {
                demands.clash = Some((
                    format!("its conditions on `{id}` cannot both hold"),
                    "change one of them".into(),
                ));
            }
        }
        demands
    }

    /// The least and the most that a number may be.
    pub fn range(&self, quantity: &Quantity) -> [u64; 2] {
        self.numbers.get(quantity).copied().unwrap_or([0, u64::MAX])
    }

    /// Returns whether no number is left.
    fn narrow(&mut self, quantity: &'a Quantity, [least, most]: [u64; 2]) -> bool {
        let [low, high] = self.range(quantity);
        self.numbers.insert(quantity, [low.max(least), high.min(most)]);
        low.max(least) > high.min(most)
    }
}
