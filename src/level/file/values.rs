//! The values that are not numbers: text, colours, ids and choices.

use bevy::color::Srgba;
use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::reader::{At, Node, Reader, Value, wrong_kind};
use crate::{
    level::{
        error::{Mistake, suggest},
        literal::read_color,
        materials,
        parts::{Fill, LampShape},
        rules::{Jingle, Lasts, Moment},
    },
    physics::Button,
};

impl Value for bool {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Mistake> {
        let wrong = || wrong_kind(node, key, "true or false", "true, with no quotes");
        node.get_ref().as_bool().ok_or_else(wrong)
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

impl Value for String {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Mistake> {
        let wrong = || wrong_kind(node, key, "text", "\"this\", in quotes");
        node.get_ref().as_str().map(Self::from).ok_or_else(wrong)
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

#[derive(Debug, Default)]
pub(in crate::level) struct MaterialName(pub String);

impl Value for MaterialName {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        String::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": materials::BUILT_IN.map(|(name, _)| name) })
    }
}

/// An SVG path's commands.
#[derive(Debug, Default)]
pub(in crate::level) struct PathData(pub String);

impl Value for PathData {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        String::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "x-role": "path" })
    }
}

impl Value for Srgba {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Mistake> {
        let example = "\"#ff8800\", with two more digits for opacity if you wish";
        let text =
            node.get_ref().as_str().ok_or_else(|| wrong_kind(node, key, "a colour", example))?;
        read_color(text).ok_or_else(|| {
            Mistake::new(node.span(), format!("`{text}` is not a colour"))
                .help(format!("write it like {example}"))
        })
    }

    fn schema() -> Json {
        let pattern = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
        json!({ "type": "string", "format": "color", "pattern": pattern })
    }
}

/// One value, or a list of at least one.
#[derive(Debug, Default)]
pub(in crate::level) struct Several<T>(pub Vec<T>);

impl<T: Value> Value for Several<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        match node.get_ref() {
            DeValue::Array(list) if list.is_empty() => {
                Err(Mistake::new(node.span(), format!("`{key}` is empty"))
                    .help("add something to the list, or remove the key"))
            }
            DeValue::Array(list) => list
                .iter()
                .map(|item| T::read(item, key, reader))
                .collect::<Result<_, _>>()
                .map(Self),
            _ => Ok(Self(vec![T::read(node, key, reader)?])),
        }
    }

    fn schema() -> Json {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema(), "minItems": 1 }] })
    }
}

impl Value for Fill {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        Several::read(node, key, reader).map(|Several(colors)| Self(colors))
    }

    fn schema() -> Json {
        Several::<Srgba>::schema()
    }
}

pub(in crate::level) type Id = At<String>;

/// The ids that a key names, if it is given.
pub(in crate::level) type Ids = Option<Several<Id>>;

/// A number for each of some counters, as in `{ locks = 2 }`.
#[derive(Debug, Default)]
pub(in crate::level) struct ByCounter<T>(pub Vec<(Id, T)>);

impl<T: Value> Value for ByCounter<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        let wrong = || wrong_kind(node, key, "counters and their numbers", "{ locks = 2 }");
        let pairs = node.get_ref().as_table().ok_or_else(wrong)?.iter().map(|(id, value)| {
            let id = At { value: id.get_ref().to_string(), span: id.span() };
            let value = reader.read(value, &id);
            (id, value)
        });
        Ok(Self(pairs.collect()))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}

/// A type whose values a level gives by name.
pub(in crate::level) trait Named: Copy + 'static {
    const NAMES: &[(&str, Self)];
}

#[derive(Clone, Copy, Debug)]
pub(in crate::level) struct Choice<T>(pub T);

impl<T: Named> Default for Choice<T> {
    fn default() -> Self {
        Self(T::NAMES[0].1)
    }
}

impl<T: Named> Value for Choice<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        let name = String::read(node, key, reader)?;
        let found = T::NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| Self(value)).ok_or_else(|| {
            Mistake::new(node.span(), format!("unknown {key} `{name}`"))
                .help(suggest(&name, T::NAMES.iter().map(|(name, _)| *name)))
        })
    }

    fn schema() -> Json {
        json!({ "type": "string", "enum": T::NAMES.iter().map(|(name, _)| name).collect::<Vec<_>>() })
    }
}

impl Named for Button {
    const NAMES: &[(&str, Self)] = &[("left", Self::Left), ("right", Self::Right)];
}

impl Named for LampShape {
    const NAMES: &[(&str, Self)] = &[
        ("round", Self::Round),
        ("arrow", Self::Arrow),
        ("diamond", Self::Diamond),
        ("star", Self::Star),
        ("bar", Self::Bar),
    ];
}

impl Named for Lasts {
    const NAMES: &[(&str, Self)] =
        &[("game", Self::Game), ("ball", Self::Ball), ("multiball", Self::Multiball)];
}

impl Named for Moment {
    const NAMES: &[(&str, Self)] = &[
        ("game_start", Self::GameStart),
        ("ball_start", Self::BallStart),
        ("skill_shot", Self::SkillShot),
        ("multiball_end", Self::MultiballEnd),
        ("tilt", Self::Tilt),
        ("drain", Self::Drain),
    ];
}

impl Named for Jingle {
    const NAMES: &[(&str, Self)] = &[
        ("chime", Self::Chime),
        ("award", Self::Award),
        ("jackpot", Self::Jackpot),
        ("fanfare", Self::Fanfare),
        ("alarm", Self::Alarm),
        ("lament", Self::Lament),
    ];
}
