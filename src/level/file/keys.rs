//! Tables with fixed keys, and the macro that declares them.

use serde_json::{Map, Value as Json, json};
use toml::de::{DeTable, DeValue};

use super::reader::{Node, Reader, Value, wrong_kind};
use crate::level::error::{Mistake, nearest, suggest};

/// Declares tables. A field is a key, its doc comment is the key's description, and `= …` is its
/// default as a level would write it. The tables in brackets add their keys to this one's.
macro_rules! keys {
    ($(
        $(#[doc = $about:literal])*
        struct $name:ident $(($($group:ident: $shared:ty),*))? {
            $($(#[doc = $meaning:literal])* $key:ident: $kind:ty $(= $default:expr)?,)*
        }
    )*) => {$(
        $(#[doc = $about])*
        #[derive(Debug, Default)]
        pub(in crate::level) struct $name {
            $($(#[doc = $meaning])* pub $key: $kind,)*
            $($(pub $group: $shared,)*)?
        }

        impl super::keys::Keys for $name {
            const ABOUT: &str = concat!($($about),*);

            fn take(table: &mut super::keys::Taking) -> Self {
                Self {
                    $($key: table.take(stringify!($key), concat!($(stringify!($default))?)),)*
                    $($($group: super::keys::Keys::take(table),)*)?
                }
            }

            fn describe(keys: &mut super::keys::Descriptions) {
                $(keys.add::<$kind>(
                    stringify!($key),
                    concat!($($meaning),*),
                    concat!($(stringify!($default))?),
                );)*
                $($(<$shared as super::keys::Keys>::describe(keys);)*)?
            }
        }
    )*};
}
pub(super) use keys;

pub(super) trait Keys: Default {
    const ABOUT: &str;

    fn take(table: &mut Taking) -> Self;

    fn describe(keys: &mut Descriptions);
}

/// A table whose keys are being read.
pub(super) struct Taking<'a, 'text> {
    table: &'a DeTable<'text>,
    reader: &'a mut Reader,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

impl Taking<'_, '_> {
    pub fn take<T: Value>(&mut self, key: &'static str, default: &str) -> T {
        let key = key.trim_start_matches("r#");
        self.known.push(key);
        if let Some(node) = self.table.get(key) {
            return self.reader.read(node, key);
        }
        if default.is_empty() {
            self.missing.extend(T::REQUIRED.then_some(key));
            return T::default();
        }
        Reader::default().read(&DeValue::parse(default).expect("a default is TOML"), key)
    }
}

impl<T: Keys> Value for T {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Mistake> {
        let Some(table) = node.get_ref().as_table() else {
            return Err(wrong_kind(node, key, "a table", "{ key = value }"));
        };
        let mut taking = Taking { table, reader, known: Vec::new(), missing: Vec::new() };
        let keys = T::take(&mut taking);
        let Taking { known, mut missing, .. } = taking;
        for stray in table.keys().filter(|stray| !known.contains(&stray.get_ref().as_ref())) {
            let name = stray.get_ref();
            if reader.is_full() {
                return Ok(keys);
            }
            let help = suggest(name, known.iter().copied());
            reader.note(Mistake::new(stray.span(), format!("unknown key `{name}`")).help(help));
            // A misspelt key is one mistake, not two.
            if !missing.is_empty()
                && let Some(meant) = nearest(name, known.iter().copied())
            {
                missing.retain(|&key| key != meant);
            }
        }
        missing.retain(|_| !reader.is_full());
        for key in missing {
            let mut described = Descriptions::of::<T>();
            let about = described.properties[key]["description"].take();
            let help = format!("add `{key} = …`. {}", about.as_str().unwrap_or_default());
            reader
                .note(Mistake::new(node.span(), format!("the key `{key}` is missing")).help(help));
        }
        Ok(keys)
    }

    fn schema() -> Json {
        let Descriptions { properties, required } = Descriptions::of::<T>();
        let mut schema = json!({ "type": "object", "description": T::ABOUT.trim() });
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        extend(&mut schema, json!({ "additionalProperties": false, "properties": properties }));
        schema
    }
}

/// The schemas of a table's keys.
#[derive(Default)]
pub(super) struct Descriptions {
    properties: Map<String, Json>,
    required: Vec<&'static str>,
}

impl Descriptions {
    fn of<T: Keys>() -> Self {
        let mut described = Self::default();
        T::describe(&mut described);
        described
    }

    pub fn add<T: Value>(&mut self, key: &'static str, meaning: &str, default: &str) {
        let (key, mut schema) = (key.trim_start_matches("r#"), T::schema());
        let own = [&schema["description"], &schema["items"]["description"]].map(Json::as_str);
        let meaning = Some(meaning.trim()).filter(|it| !it.is_empty()).or(own[0]).or(own[1]);
        let unit = schema["x-unit"].as_str().map(|unit| format!(" In {unit}.")).unwrap_or_default();
        schema["description"] = format!("{}{unit}", meaning.unwrap_or_default()).into();
        if !default.is_empty() {
            schema["default"] = default.parse().expect("a default is JSON too");
        } else if T::REQUIRED {
            self.required.push(key);
        }
        self.properties.insert(key.into(), schema);
    }
}

/// Adds the members of one JSON object to another.
pub(super) fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}
