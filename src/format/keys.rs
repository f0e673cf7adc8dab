//! Tables with fixed keys, and the macro that declares them.

use serde_json::{Map, Value as Json, json};
use toml::de::{DeTable, DeValue};

use super::literal::Literal;
use super::reader::{Node, Reader, Value, wrong_kind};
use crate::format::error::{Problem, nearest, suggest};

/// Declares tables. A field is a key, its doc comment is the key's description, and `= …` is its
/// default: any expression that converts to a [`Literal`]. The tables in brackets add their keys to
/// this one's.
///
/// `=> "…"` is how the editor reads the key out, as in `"add # to {counter}"`. `#` stands for its value,
/// and the braces for an id. They hold the kinds that this may name, or `part`, `scoring`, `timed` for
/// a mode with a clock, or `number` for anything that a condition can test.
macro_rules! keys {
    ($(
        $(#[doc = $about:literal])*
        struct $name:ident $(($($group:ident: $shared:ty),*))? {
            $($(#[doc = $meaning:literal])* $key:ident: $kind:ty $(= $default:expr)? $(=> $phrase:literal)?,)*
        }
    )*) => {$(
        $(#[doc = $about])*
        #[derive(Debug, Default)]
        pub(crate) struct $name {
            $($(#[doc = $meaning])* pub $key: $kind,)*
            $($(pub $group: $shared,)*)?
        }

        impl $crate::format::keys::Keys for $name {
            const ABOUT: &str = concat!($($about),*);

            fn take(table: &mut $crate::format::keys::TableReader) -> Self {
                Self {
                    $($key: table.take(stringify!($key), $crate::format::keys::default!($($default)?)),)*
                    $($($group: $crate::format::keys::Keys::take(table),)*)?
                }
            }

            fn describe(keys: &mut $crate::format::keys::Descriptions) {
                $(keys.add::<$kind>(
                    stringify!($key),
                    [concat!($($meaning),*), concat!($($phrase)?)],
                    $crate::format::keys::default!($($default)?),
                );)*
                $($(<$shared as $crate::format::keys::Keys>::describe(keys);)*)?
            }
        }
    )*};
}
pub(crate) use keys;

/// A key's default as a function, so that it is made only when it is needed.
macro_rules! default {
    () => {
        None
    };
    ($value:expr) => {
        Some(|| {
            #[allow(unused_braces, clippy::let_unit_value, reason = "`{}` is an empty table")]
            let value = $value;
            value.into()
        })
    };
}
pub(crate) use default;

type DefaultValue = Option<fn() -> Literal>;

pub(crate) trait Keys: Default {
    const ABOUT: &str;

    fn take(table: &mut TableReader) -> Self;

    fn describe(keys: &mut Descriptions);
}

/// A table whose keys are being read.
pub(crate) struct TableReader<'a, 'text> {
    table: &'a DeTable<'text>,
    reader: &'a mut Reader,
    known: Vec<&'static str>,
    missing: Vec<&'static str>,
}

// The generic functions here are compiled once for every type of key, so they hand most of their
// work to plain ones.
impl<'a, 'text> TableReader<'a, 'text> {
    #[inline(never)]
    pub fn take<T: Value>(&mut self, key: &'static str, default: DefaultValue) -> T {
        let key = key.trim_start_matches("r#");
        match (self.find(key, T::REQUIRED && default.is_none()), default) {
            (Some(node), _) => self.reader.read(node, key),
            (None, None) => T::default(),
            (None, Some(default)) => {
                let text = default().to_string();
                Reader::default().read(&DeValue::parse(&text).expect("a default is TOML"), key)
            }
        }
    }

    fn new(node: &'a Node<'text>, key: &str, reader: &'a mut Reader) -> Result<Self, Problem> {
        let wrong = || wrong_kind(node, key, "a table", "{ key = value }");
        let table = node.get_ref().as_table().ok_or_else(wrong)?;
        Ok(Self { table, reader, known: Vec::new(), missing: Vec::new() })
    }

    fn find(&mut self, key: &'static str, is_required: bool) -> Option<&'a Node<'text>> {
        let node = self.table.get(key);
        self.known.push(key);
        self.missing.extend((is_required && node.is_none()).then_some(key));
        node
    }

    /// Notes the keys that are unknown, and those that are missing.
    #[inline(never)]
    fn finish(self, node: &Node, describe: fn(&mut Descriptions)) {
        let Self { table, reader, known, mut missing } = self;
        for stray in table.keys().filter(|stray| !known.contains(&stray.get_ref().as_ref())) {
            let name = stray.get_ref();
            if reader.is_full() {
                return;
            }
            let help = suggest(name, known.iter().copied());
            reader.note(Problem::at(stray.span(), format!("unknown key `{name}`")).with_help(help));
            // A misspelt key is one mistake, not two.
            if !missing.is_empty()
                && let Some(meant) = nearest(name, known.iter().copied())
            {
                missing.retain(|&key| key != meant);
            }
        }
        missing.retain(|_| !reader.is_full());
        for key in missing {
            let about = Descriptions::of(describe).properties[key]["description"].take();
            let help = format!("add `{key} = …`. {}", about.as_str().unwrap_or_default());
            let cause = format!("the key `{key}` is missing");
            reader.note(Problem::at(node.span(), cause).with_help(help));
        }
    }
}

impl<T: Keys> Value for T {
    const REQUIRED: bool = false;

    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        let mut table = TableReader::new(node, key, reader)?;
        let keys = T::take(&mut table);
        table.finish(node, T::describe);
        Ok(keys)
    }

    fn schema() -> Json {
        Descriptions::of(T::describe).into_schema(T::ABOUT)
    }
}

/// The schemas of a table's keys. JSON's objects have no order, so `x-order` lists the keys in theirs.
#[derive(Default)]
pub(crate) struct Descriptions {
    properties: Map<String, Json>,
    order: Vec<&'static str>,
    required: Vec<&'static str>,
}

impl Descriptions {
    fn of(describe: fn(&mut Self)) -> Self {
        let mut described = Self::default();
        describe(&mut described);
        described
    }

    #[inline(never)]
    fn into_schema(self, about: &str) -> Json {
        let Self { properties, order, required } = self;
        let mut schema = json!({ "type": "object", "description": about.trim(), "x-order": order });
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        extend(&mut schema, json!({ "additionalProperties": false, "properties": properties }));
        schema
    }

    pub fn add<T: Value>(&mut self, key: &'static str, words: [&str; 2], default: DefaultValue) {
        self.add_key(key, words, default, T::schema, T::REQUIRED);
    }

    #[inline(never)]
    fn add_key(
        &mut self,
        key: &'static str,
        [meaning, phrase]: [&str; 2],
        default: DefaultValue,
        schema: fn() -> Json,
        is_required: bool,
    ) {
        let (key, mut schema) = (key.trim_start_matches("r#"), schema());
        let own = [&schema["description"], &schema["items"]["description"]].map(Json::as_str);
        let meaning = Some(meaning.trim()).filter(|text| !text.is_empty()).or(own[0]).or(own[1]);
        let unit = schema["x-unit"].as_str().map(|unit| format!(" In {unit}.")).unwrap_or_default();
        schema["description"] = format!("{}{unit}", meaning.unwrap_or_default()).into();
        if !phrase.is_empty() {
            schema["x-phrase"] = phrase.into();
        }
        if let Some(default) = default {
            schema["default"] = default().to_string().parse().expect("a default is JSON too");
        } else if is_required {
            self.required.push(key);
        }
        self.order.push(key);
        self.properties.insert(key.into(), schema);
    }
}

/// Adds the members of one JSON object to another.
pub(crate) fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}
