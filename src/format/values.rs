//! The values that are not numbers: text, colours, ids and choices.

use bevy::{color::Srgba, prelude::Deref};
use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::reader::{At, Node, Reader, Value, wrong_kind};
use super::{
    error::{Problem, suggest},
    ids::Span,
    literal::read_color,
};

impl Value for bool {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Problem> {
        let wrong = || wrong_kind(node, key, "true or false", "true, with no quotes");
        node.get_ref().as_bool().ok_or_else(wrong)
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

impl Value for String {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Problem> {
        let wrong = || wrong_kind(node, key, "text", "\"this\", in quotes");
        node.get_ref().as_str().map(Self::from).ok_or_else(wrong)
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

/// An SVG path's commands.
#[derive(Debug, Default)]
pub(crate) struct PathData(pub String);

impl Value for PathData {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        String::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "x-role": "path" })
    }
}

/// The name of a file in the level's folder, or in a folder inside that.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileName {
    pub name: String,
    pub span: Span,
}

impl Value for FileName {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let text = String::read(node, key, reader)?;
        let name = text.strip_prefix("./").unwrap_or(&text);
        // Windows drops the dots and spaces at the end of a name.
        let is_plain = |part: &str| {
            !part.trim_matches(['.', ' ']).is_empty()
                && !part
                    .contains(|letter: char| letter.is_control() || letter == '\\' || letter == ':')
        };
        if !name.split('/').all(is_plain) {
            let cause = format!("`{text}` is not the name of a file inside the level's folder");
            let help = "put the file there, and name it like \"ship.png\" or \"art/ship.png\"";
            return Err(Problem::at(node.span(), cause).with_help(help));
        }
        Ok(Self { name: name.into(), span: Span(node.span()) })
    }

    fn schema() -> Json {
        json!({ "type": "string", "x-role": "file" })
    }
}

impl Value for Srgba {
    fn read(node: &Node, key: &str, _: &mut Reader) -> Result<Self, Problem> {
        let example = "\"#ff8800\", with two more digits for opacity if you wish";
        let text =
            node.get_ref().as_str().ok_or_else(|| wrong_kind(node, key, "a colour", example))?;
        read_color(text).ok_or_else(|| {
            Problem::at(node.span(), format!("`{text}` is not a colour"))
                .with_help(format!("write it like {example}"))
        })
    }

    fn schema() -> Json {
        let pattern = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
        json!({ "type": "string", "format": "color", "pattern": pattern })
    }
}

/// One value, or a list of at least one.
#[derive(Debug, Default)]
pub(crate) struct Several<T>(pub Vec<T>);

impl<T: Value> Value for Several<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        match node.get_ref() {
            DeValue::Array(list) if list.is_empty() => {
                Err(Problem::at(node.span(), format!("`{key}` is empty"))
                    .with_help("add something to the list, or remove the key"))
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

/// An id, where it is given or where it is referred to.
#[derive(Clone, Debug, Default, Deref)]
pub(crate) struct Id(pub At<String>);

impl Value for Id {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        At::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "x-role": "id" })
    }
}

/// A message, in which an id in braces stands for a number.
#[derive(Debug, Default)]
pub(crate) struct Words(pub At<String>);

impl Value for Words {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        At::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "x-role": "message" })
    }
}

/// The ids that a key names, if it is given.
pub(crate) type Ids = Option<Several<Id>>;

/// A value for each of some ids, as in `{ locks = 2 }`.
#[derive(Debug, Default)]
pub(crate) struct ById<T>(pub Vec<(Id, T)>);

impl<T: Value> Value for ById<T> {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let wrong = || wrong_kind(node, key, "ids and their values", "{ locks = 2 }");
        let pairs = node.get_ref().as_table().ok_or_else(wrong)?.iter().map(|(id, value)| {
            let id = Id(At { value: id.get_ref().to_string(), span: id.span() });
            let value = reader.read(value, &id);
            (id, value)
        });
        Ok(Self(pairs.collect()))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": T::schema(), "x-role": "by-id" })
    }
}

/// A type whose values a level gives by name.
pub(crate) trait Named: Copy + 'static {
    const NAMES: &[(&str, Self)];

    fn name(self) -> &'static str
    where
        Self: PartialEq,
    {
        Self::NAMES.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<T>(pub T);

impl<T: Named> Default for Choice<T> {
    fn default() -> Self {
        Self(T::NAMES[0].1)
    }
}

impl<T: Named> Value for Choice<T> {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let name = String::read(node, key, reader)?;
        let found = T::NAMES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| Self(value)).ok_or_else(|| {
            Problem::at(node.span(), format!("unknown {key} `{name}`"))
                .with_help(suggest(&name, T::NAMES.iter().map(|(name, _)| *name)))
        })
    }

    fn schema() -> Json {
        json!({ "type": "string", "enum": T::NAMES.iter().map(|(name, _)| name).collect::<Vec<_>>() })
    }
}
