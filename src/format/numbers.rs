//! The kinds of number that a level holds, each with its unit and its limits. The physics keeps
//! its promises up to all of these at once.

use std::ops::RangeInclusive;

use bevy::math::DVec2;
use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::reader::{Node, Reader, Value, wrong_kind};
use crate::format::{error::Problem, limits::COORDINATE, values::Id};

/// Declares kinds of number. Each line gives a name, the Rust type, the unit and the limits. A
/// number that changes as its part is moved or mirrored also has a role, which tells the editor how
/// to change it.
macro_rules! numbers {
    ($($name:ident($holder:ty) $unit:literal $limits:expr $(, $role:literal)?;)*) => {$(
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name(pub $holder);

        impl Value for $name {
            fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Problem> {
                Holder::read(node, key, &$limits).map(Self)
            }

            fn schema() -> Json {
                let mut schema = <$holder>::schema(&$limits);
                if !$unit.is_empty() {
                    schema["x-unit"] = $unit.into();
                }
                $(schema["x-role"] = $role.into();)?
                schema
            }
        }
    )*};
}

numbers! {
    Point(DVec2) "mm" -COORDINATE..=COORDINATE, "place";
    Offset(DVec2) "mm" -COORDINATE..=COORDINATE, "vector";
    Coordinate(f64) "mm" -COORDINATE..=COORDINATE;
    Size(DVec2) "mm" 1.0..=2.0 * COORDINATE;
    Thickness(f64) "mm" 0.0..=10_000.0;
    Length(f64) "mm" 1.0..=10_000.0;
    Radius(f64) "mm" 0.1..=1_000.0;
    Heading(f64) "degrees" -720.0..=720.0, "heading";
    Stop(f64) "degrees" -720.0..=720.0, "stop";
    Turn(f64) "degrees" -720.0..=720.0, "turn";
    Slope(f64) "degrees" 0.0..=90.0;
    TurnRate(f64) "degrees a second" -7200.0..=7200.0, "turn";
    Speed(f64) "mm/s" 0.0..=100_000.0;
    SpeedLimit(f64) "mm/s" 1.0..=100_000.0;
    StartVelocity(DVec2) "mm/s" -100_000.0..=100_000.0, "vector";
    Gravity(DVec2) "mm/s²" -100_000.0..=100_000.0;
    Pull(f64) "mm/s²" 0.0..=100_000.0;
    TickRate(f64) "ticks a second" 30.0..=10_000.0;
    Share(f64) "" 0.0..=1.0;
    Loss(f64) "" 0.0..=100.0;
    Factor(f64) "" 0.1..=10.0;
    Moment(f64) "seconds" 0.01..=60.0;
    // A light that flashes three times a second can bring on a seizure.
    Period(f64) "seconds" 0.4..=60.0;
    Tempo(f64) "beats a minute" 30.0..=300.0;
    Balance(f64) "" -1.0..=1.0;
    Seconds(f64) "seconds" 0.0..=3600.0;
    MoreSeconds(f64) "seconds" -3600.0..=3600.0;
    Milliseconds(u64) "ms" 0.0..=10_000.0;
    Score(u64) "points" 0.0..=1e12;
    Amount(u64) "" 0.0..=1e12;
    Change(i64) "" -1e12..=1e12;
    Few(u64) "" 0.0..=9.0;
    Count(u64) "" 1.0..=99.0;
    Weight(u64) "" 0.0..=1e6;
    Version(u64) "" 1.0..=crate::format::limits::FORMAT as f64;
}

type Limits = RangeInclusive<f64>;

trait Holder: Sized {
    fn read(node: &Node, key: &str, limits: &Limits) -> Result<Self, Problem>;

    fn schema(limits: &Limits) -> Json;
}

/// The value of an integer or a float. A level may write either for any number.
pub(crate) fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().parse().ok(),
        DeValue::Integer(number) => {
            u128::from_str_radix(number.as_str(), number.radix()).ok().map(|whole| whole as f64)
        }
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    }
}

impl Holder for f64 {
    fn read(node: &Node, key: &str, limits: &Limits) -> Result<Self, Problem> {
        let value = number(node.get_ref()).ok_or_else(|| {
            wrong_kind(node, key, "a number", "12 or 0.5, with no quotes or unit")
        })?;
        if limits.contains(&value) {
            // Adding zero turns -0 into 0.
            return Ok(value + 0.0);
        }
        let (low, high) = (limits.start(), limits.end());
        let cause = if !value.is_finite() {
            format!("`{key}` must be a finite number, not {value}")
        } else if (1e-6..1e15).contains(&value.abs()) || value == 0.0 {
            format!("`{key}` must be from {low} to {high}, not {value}")
        } else {
            format!("`{key}` must be from {low} to {high}, not {value:e}")
        };
        let help = match value {
            _ if !value.is_finite() => format!("write a number from {low} to {high}"),
            _ if value < *low => format!("raise it to {low} or more"),
            _ => format!("lower it to {high} or less"),
        };
        Err(Problem::at(node.span(), cause).with_help(help))
    }

    fn schema(limits: &Limits) -> Json {
        let short =
            |limit: f64| if limit.fract() == 0.0 { json!(limit as i64) } else { json!(limit) };
        json!({ "type": "number", "minimum": short(*limits.start()), "maximum": short(*limits.end()) })
    }
}

impl Holder for i64 {
    fn read(node: &Node, key: &str, limits: &Limits) -> Result<Self, Problem> {
        let value = f64::read(node, key, limits)?;
        if value.fract() != 0.0 {
            let cause = format!("`{key}` must be a whole number, not {value}");
            return Err(
                Problem::at(node.span(), cause).with_help(format!("write {}", value.round()))
            );
        }
        Ok(value as Self)
    }

    fn schema(limits: &Limits) -> Json {
        let mut schema = f64::schema(limits);
        schema["type"] = "integer".into();
        schema
    }
}

impl Holder for u64 {
    fn read(node: &Node, key: &str, limits: &Limits) -> Result<Self, Problem> {
        i64::read(node, key, limits).map(i64::unsigned_abs)
    }

    fn schema(limits: &Limits) -> Json {
        i64::schema(limits)
    }
}

impl Holder for DVec2 {
    fn read(node: &Node, key: &str, limits: &Limits) -> Result<Self, Problem> {
        match node.get_ref().as_array().map(|list| &list[..]) {
            Some([x, y]) => Ok(Self::new(f64::read(x, key, limits)?, f64::read(y, key, limits)?)),
            Some(list) => {
                let cause = format!("expected two numbers for `{key}`, found {}", list.len());
                let help = match list.len() {
                    3 | 4 => "write `[x, y]`, and decimals with a point, as in 0.5",
                    _ => "write `[x, y]`",
                };
                Err(Problem::at(node.span(), cause).with_help(help))
            }
            None => Err(wrong_kind(node, key, "a pair of numbers", "[x, y]")),
        }
    }

    fn schema(limits: &Limits) -> Json {
        json!({ "type": "array", "items": f64::schema(limits), "minItems": 2, "maxItems": 2 })
    }
}

/// A number, or the id of a counter that stands for it.
#[derive(Debug)]
pub(crate) enum OrCounter<T> {
    Number(T),
    Counter(Id),
}

/// Lets each kind of number that a counter can stand for be read as an `f64`, which holds it exactly.
macro_rules! operands {
    ($($name:ident),*) => {$(
        impl From<$name> for f64 {
            fn from(number: $name) -> Self {
                number.0 as Self
            }
        }
    )*};
}

operands!(Score, Amount, Change, Few, Count, Seconds, MoreSeconds);

impl<T: Default> Default for OrCounter<T> {
    fn default() -> Self {
        Self::Number(T::default())
    }
}

impl<T: Value> Value for OrCounter<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        // A number in quotes is a mistake, and not an id.
        let is_id = |text: &str| text.contains(|letter: char| !"0123456789,._-+ ".contains(letter));
        if node.get_ref().as_str().is_some_and(is_id) {
            return Id::read(node, key, reader).map(Self::Counter);
        }
        T::read(node, key, reader).map(Self::Number)
    }

    fn schema() -> Json {
        let number = T::schema();
        let mut schema = json!({ "anyOf": [number, Id::schema()], "x-role": "operand" });
        if let Some(unit) = number.get("x-unit") {
            schema["x-unit"] = unit.clone();
        }
        schema
    }
}
