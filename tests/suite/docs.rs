//! The manual's levels are real, and its reference is the schema's.

use std::{fmt::Write, fs};

use pinball::{
    lab::{Simulation, examine, run_tests},
    level::{Level, schema},
};
use serde_json::Value;

fn examples(page: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("docs/{page}.md")).unwrap();
    text.split("```toml")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .map(String::from)
        .collect()
}

fn level(examples: &[String]) -> Level {
    Level::parse(examples.concat()).unwrap_or_else(|error| panic!("{error}"))
}

/// Each table of the schema, by its header. One that appears in several places is given at the first. A
/// prize is given without the keys of `do`, and an alternative without those of `if`.
fn tables(name: String, table: &Value) -> Vec<(String, Value)> {
    let (mut all, mut seen) = (Vec::<(String, Value)>::new(), Vec::new());
    for (name, mut table) in nested_tables(name, table) {
        if seen.contains(&table["properties"]) {
            continue;
        }
        seen.push(table["properties"].clone());
        for (_, shared) in
            all.iter().filter(|(header, _)| ["[[rule]] do", "[[rule]] if"].contains(&&header[..]))
        {
            let keys = table["properties"].as_object_mut().unwrap();
            keys.retain(|key, schema| shared["properties"][key] != *schema);
        }
        all.push((name, table));
    }
    all
}

fn nested_tables(name: String, table: &Value) -> Vec<(String, Value)> {
    let inner = keys(table).flat_map(|(key, schema)| {
        let (header, table) = match schema.get("items") {
            _ if !name.is_empty() => {
                (format!("{name} {key}"), schema.get("items").unwrap_or(schema))
            }
            Some(items) => (format!("[[{key}]]"), items),
            None => (format!("[{key}]"), schema),
        };
        if table["properties"].is_object() { nested_tables(header, table) } else { Vec::new() }
    });
    [(name.clone(), table.clone())].into_iter().chain(inner).collect()
}

/// A table's keys, in the order in which they are declared.
fn keys(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let order = table["x-order"].as_array().unwrap().iter().filter_map(Value::as_str);
    order.filter_map(|key| Some((key, table["properties"].get(key)?)))
}

fn plain_keys(table: &Value) -> impl Iterator<Item = (&str, &Value)> {
    keys(table).filter(|(_, schema)| {
        !schema["properties"].is_object() && !schema["items"]["properties"].is_object()
    })
}

fn reference() -> String {
    let mut page = String::from(
        "# Every key\n\nThis page is made from `pinball schema`. [Levels](levels.md) and [Rules](rules.md) \
         explain the format,\nwith examples. A key that takes ids takes one, or a list.\n",
    );
    for (name, table) in tables(String::new(), &schema().parse().unwrap()) {
        let heading =
            if name.is_empty() { "The top of the file".into() } else { format!("`{name}`") };
        write!(page, "\n## {heading}\n\n{}\n", table["description"].as_str().unwrap()).unwrap();
        for (row, (key, schema)) in plain_keys(&table).enumerate() {
            let is_required =
                table["required"].as_array().is_some_and(|all| all.contains(&key.into()));
            let default = schema
                .get("default")
                .map_or(if is_required { "required" } else { "" }.into(), |default| {
                    format!("`{default}`")
                });
            let choice = schema["anyOf"].get(0).unwrap_or(schema);
            let number = if schema["x-role"] == "operand" {
                choice
            } else {
                schema.get("items").unwrap_or(schema)
            };
            let range = match (choice["enum"].as_array(), number.get("minimum")) {
                (Some(names), _) => {
                    Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ")
                }
                (_, Some(least)) => format!("{least} to {}", number["maximum"]),
                _ => String::new(),
            };
            page += if row == 0 {
                "\n| Key | Default | Range | Meaning |\n|---|---|---|---|\n"
            } else {
                ""
            };
            writeln!(
                page,
                "| `{key}` | {default} | {range} | {} |",
                schema["description"].as_str().unwrap()
            )
            .unwrap();
        }
    }
    page
}

#[test]
fn the_reference_and_the_stored_schema_are_up_to_date() {
    for (path, text) in [("docs/keys.md", reference()), ("assets/level.schema.json", schema())] {
        if std::env::var_os("PINBALL_UPDATE").is_some() {
            fs::write(path, &text).unwrap();
        }
        let stored = fs::read_to_string(path).unwrap();
        assert!(
            stored.lines().eq(text.lines()),
            "run this test with PINBALL_UPDATE=1 to rewrite {path}"
        );
    }
}

/// The tables of a level that have this header.
fn written<'a>(level: &'a Value, header: &str) -> Vec<&'a Value> {
    let keys = header.split_whitespace().map(|key| key.trim_matches(['[', ']']));
    keys.fold(vec![level], |tables, key| {
        let inner = tables.into_iter().filter_map(|table| table.get(key));
        inner
            .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
            .collect()
    })
}

#[test]
fn every_key_of_every_table_has_a_description_and_a_use() {
    let text = include_str!("../levels/every-key.toml");
    assert!(Level::parse(text).is_ok());
    let (mut level, mut unused) = (toml::from_str::<Value>(text).unwrap(), Vec::new());
    // A level cannot have both this and `gravity`.
    level["physics"]["slope"] = 6.5.into();
    for (name, table) in tables(String::new(), &schema().parse().unwrap()) {
        for (key, schema) in plain_keys(&table) {
            assert!(schema["description"].as_str().unwrap().ends_with('.'), "{name} {key}");
            if written(&level, &name).iter().all(|table| table.get(key).is_none()) {
                unused.push(format!("{name} {key}"));
            }
        }
    }
    assert!(unused.is_empty(), "add these to tests/levels/every-key.toml: {unused:?}");
}

#[test]
fn the_examples_in_the_reference_make_one_game() {
    assert!(level(&[examples("levels"), examples("rules")].concat()).is_game());
}

#[test]
fn the_example_of_shows_loads() {
    assert!(level(&examples("shows")).is_game());
}

#[test]
fn the_example_of_media_loads() {
    assert_eq!(examine(&level(&examples("media"))).len(), 5);
}

#[test]
fn every_recipe_in_the_cookbook_passes_its_test() {
    let recipes = examples("cookbook");
    let outcomes = run_tests(&level(&recipes));
    assert_eq!(outcomes.len(), recipes.len() - 1);
    assert!(outcomes.iter().all(|outcome| outcome.failure.is_none()), "{outcomes:#?}");
}

#[test]
fn the_tutorial_loads_at_every_step_and_ends_in_a_sound_table() {
    let steps = examples("tutorial");
    for step in 1..=steps.len() {
        let findings = examine(&level(&steps[..step]));
        assert!(findings.is_empty(), "step {step}: {findings:#?}");
    }
    let report = Simulation::new(4).run(&level(&steps), || {}).unwrap();
    assert_eq!((report.escapes, report.stuck_balls, report.never_hit), (0, 0, vec![]));
}
