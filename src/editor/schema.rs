//! What the editor knows of a level's keys. It all comes from the JSON Schema, so a new key or
//! kind of part is edited with no code here.

use std::{ops::RangeInclusive, sync::LazyLock};

use serde_json::Value as Json;

use crate::format::literal::Literal;

pub(super) static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let json: Json = crate::level::schema().parse().expect("the schema is JSON");
    let is_list = |field: &Field| matches!(field.sort, Sort::Tables(_));
    let (kinds, settings) = fields(&json).into_iter().partition(is_list);
    Schema { settings, kinds, json }
});

pub(super) struct Schema {
    /// The keys of the table as a whole.
    pub settings: Vec<Field>,
    kinds: Vec<Field>,
    pub json: Json,
}

/// An array of tables, such as `wall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Kind(usize);

pub(super) struct Field {
    pub key: String,
    pub help: String,
    pub sort: Sort,
    pub role: Option<Role>,
    pub default: Option<Literal>,
    pub is_required: bool,
    /// How it is read out. It is empty unless the key is a clause of a sentence.
    pub phrase: Vec<Word>,
    /// What its ids may name.
    pub names: Vec<String>,
}

/// A piece of a key's phrase.
#[derive(PartialEq)]
pub(super) enum Word {
    Plain(String),
    Ids,
    Value,
}

#[derive(PartialEq)]
pub(super) struct Scale {
    pub limits: RangeInclusive<f64>,
    pub is_whole: bool,
    pub unit: String,
}

pub(super) enum Sort {
    Flag,
    Number(Scale),
    Pair(Scale),
    Pairs(Scale),
    Color,
    /// One colour, or a list.
    Colors,
    /// Free text, with some suggestions.
    Text(Vec<String>),
    Choice(Vec<String>),
    /// One of these names, or a list of them.
    Choices(Vec<String>),
    /// One number, or a list.
    Numbers(Scale),
    /// One text, or a list.
    Texts,
    /// The name of a picture or a sound.
    File,
    /// A reference to something in the level.
    Id,
    /// One reference, or a list.
    Ids,
    /// A number, or the id of one.
    Operand(Scale),
    /// A value for each of some ids.
    ById(Box<Sort>),
    Table(Vec<Field>),
    Tables(Vec<Field>),
}

/// How a key changes when its part is moved or mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A place on the table, or a list of them.
    Place,
    /// An SVG path.
    Path,
    Vector,
    /// The way that something points.
    Heading,
    /// One end of a swing, for which 270 degrees is not -90.
    Stop,
    /// How far something is turned.
    Turn,
}

impl Schema {
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        (0..self.kinds.len()).map(Kind)
    }
}

impl Field {
    /// The keys of its table, or of each of its tables.
    pub fn inner(&self) -> &[Self] {
        if let Sort::Table(fields) | Sort::Tables(fields) = &self.sort { fields } else { &[] }
    }

    pub fn is_clause(&self) -> bool {
        !self.phrase.is_empty()
    }

    /// Whether it is a table of clauses, as `when` is.
    pub fn is_sentence(&self) -> bool {
        matches!(&self.sort, Sort::Table(fields) if fields.iter().all(Self::is_clause))
    }
}

impl Kind {
    pub(super) fn named(name: &str) -> Option<Self> {
        SCHEMA.kinds().find(|kind| kind.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        &SCHEMA.kinds[self.0].key
    }

    pub(super) fn help(self) -> &'static str {
        &SCHEMA.kinds[self.0].help
    }

    pub(super) fn fields(self) -> &'static [Field] {
        SCHEMA.kinds[self.0].inner()
    }

    pub(super) fn field(self, key: &str) -> Option<&'static Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    /// Whether items of this kind have a place on the table. Rules have none.
    pub(super) fn is_placed(self) -> bool {
        self.fields().iter().any(|field| field.role == Some(Role::Place))
    }

    pub(super) fn needs_file(self) -> bool {
        self.field("file").is_some_and(|field| field.is_required)
    }

    /// Whether this kind's line may be of any length, and curved.
    pub(super) fn is_drawn(self) -> bool {
        self.fields().iter().any(|field| field.role == Some(Role::Path))
    }

    /// Whether this kind's points are always the corners of a closed shape.
    pub(super) fn is_loop(self) -> bool {
        matches!(self.name(), "rubber" | "slingshot" | "deck" | "sensor")
    }
}

fn fields(table: &Json) -> Vec<Field> {
    let field = |(key, json): (&str, &Json)| Field {
        key: key.into(),
        help: json["description"].as_str().unwrap_or_default().into(),
        sort: match sort(json) {
            Sort::Id if key == "id" => Sort::Text(Vec::new()),
            sort => sort,
        },
        phrase: phrase(json),
        names: names(json),
        role: role(json).or(role(&json["items"])),
        default: json.get("default").map(literal),
        is_required: table["required"].as_array().is_some_and(|keys| keys.contains(&key.into())),
    };
    let keys = table["x-order"].as_array().into_iter().flatten().filter_map(Json::as_str);
    keys.map(|key| (key, &table["properties"][key])).map(field).collect()
}

fn sort(json: &Json) -> Sort {
    let words = |list: &Json| {
        let list = list.as_array().into_iter().flatten();
        list.filter_map(Json::as_str).map(String::from).collect()
    };
    let scale = |number: &Json, whole: &Json| Scale {
        limits: number["minimum"].as_f64().unwrap_or(f64::MIN)
            ..=number["maximum"].as_f64().unwrap_or(f64::MAX),
        is_whole: number["type"] == "integer",
        unit: whole["x-unit"].as_str().unwrap_or_default().into(),
    };
    let (items, first) = (&json["items"], &json["anyOf"][0]);
    match json["type"].as_str().unwrap_or_default() {
        "boolean" => Sort::Flag,
        "number" | "integer" => Sort::Number(scale(json, json)),
        "array" if json["maxItems"] == 2 => Sort::Pair(scale(items, json)),
        "array" if items["maxItems"] == 2 => Sort::Pairs(scale(&items["items"], items)),
        "string" if json["format"] == "color" => Sort::Color,
        "string" if json["enum"].is_array() => Sort::Choice(words(&json["enum"])),
        "string" if json["x-role"] == "id" => Sort::Id,
        "string" if json["x-role"] == "file" => Sort::File,
        "string" => Sort::Text(words(&json["examples"])),
        "object" if json["properties"].is_object() => Sort::Table(fields(json)),
        "object" => Sort::ById(Box::new(sort(&json["additionalProperties"]))),
        "array" => Sort::Tables(fields(items)),
        _ if json["x-role"] == "operand" => Sort::Operand(scale(first, json)),
        _ if first["format"] == "color" => Sort::Colors,
        _ if first["x-role"] == "id" => Sort::Ids,
        _ if first["enum"].is_array() => Sort::Choices(words(&first["enum"])),
        _ if first["type"] == "number" => Sort::Numbers(scale(first, first)),
        _ => Sort::Texts,
    }
}

/// A key's phrase as what is before its braces, in them, and after them.
fn cut_phrase(json: &Json) -> [&str; 3] {
    let text = json["x-phrase"].as_str().unwrap_or_default();
    let (before, rest) = text.split_once('{').unwrap_or((text, ""));
    let (names, after) = rest.split_once('}').unwrap_or_default();
    [before, names, after]
}

fn names(json: &Json) -> Vec<String> {
    cut_phrase(json)[1].split_whitespace().map(String::from).collect()
}

fn phrase(json: &Json) -> Vec<Word> {
    let [before, names, after] = cut_phrase(json);
    let words = |text: &str| {
        let pieces =
            text.split('#').flat_map(|piece| [Word::Value, Word::Plain(piece.trim().into())]);
        Vec::from_iter(pieces.skip(1).filter(|word| *word != Word::Plain(String::new())))
    };
    let ids = (!names.is_empty()).then_some(Word::Ids);
    let all = Vec::from_iter(words(before).into_iter().chain(ids).chain(words(after)));
    if all == [Word::Ids] { Vec::new() } else { all }
}

fn role(json: &Json) -> Option<Role> {
    Some(match json["x-role"].as_str()? {
        "place" => Role::Place,
        "path" => Role::Path,
        "vector" => Role::Vector,
        "heading" => Role::Heading,
        "stop" => Role::Stop,
        "turn" => Role::Turn,
        _ => return None,
    })
}

fn literal(json: &Json) -> Literal {
    match json {
        Json::Bool(flag) => Literal::Flag(*flag),
        Json::Number(number) => Literal::Number(number.as_f64().unwrap_or_default()),
        Json::String(text) => Literal::Text(text.clone()),
        Json::Array(items) => items.iter().map(literal).collect(),
        Json::Null | Json::Object(_) => Literal::Table(Vec::new()),
    }
}
