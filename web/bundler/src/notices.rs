//! The third-party notices of one build of the game, from the crates that are linked into it.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spdx::{Expression, Licensee, ParseMode};

/// The licences that a crate may be used under. Where it offers a choice, the earliest is taken.
const ACCEPTED: &[&str] = &[
    "MIT",
    "Apache-2.0",
    "Zlib",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT-0",
    "BSL-1.0",
    "CC0-1.0",
    "Unicode-3.0",
    "MPL-2.0",
    "OFL-1.1",
    "Ubuntu-font-1.0",
];

const HEADING: &str = "Third-party notices

Pinball includes the Rust standard library, which is copyright The Rust Project Developers and is
used under the MIT licence, and the crates and fonts below. The source code of each is at
https://crates.io/crates/NAME/VERSION, and is used unchanged.
";

/// The notices for the program as it is built for a `target`.
pub fn of(target: &str) -> Result<String> {
    let accepted =
        ACCEPTED.iter().map(|name| Licensee::parse(name)).collect::<Result<Vec<_>, _>>()?;
    let mut crates = BTreeMap::<_, Vec<_>>::new();
    let (mut licences, mut verbatim) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for package in linked_packages(target)? {
        let name = format!("{} {}", text(&package["name"]), text(&package["version"]));
        let offered = Expression::parse_mode(text(&package["license"]), ParseMode::LAX);
        let chosen = offered?.minimized_requirements(&accepted);
        let chosen = chosen.with_context(|| format!("{name} has no licence that is accepted"))?;
        let ids = Vec::from_iter(chosen.iter().filter_map(|required| required.license.id()));
        licences.extend(ids.iter().map(|id| (id.name, id.text())));

        let folder = Path::new(text(&package["manifest_path"])).with_file_name("");
        let mut holders = BTreeSet::new();
        for path in legal_files(&folder)? {
            let contents = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            if is_for_more_than_the_crate(path.strip_prefix(&folder)?) {
                verbatim.entry(contents).or_default().push(name.clone());
            } else {
                holders.extend(contents.lines().filter_map(copyright));
            }
        }
        if holders.is_empty() {
            holders.insert(authors(&package));
        }
        let ids = Vec::from_iter(ids.iter().map(|id| id.name)).join(" and ");
        crates.entry((ids, holders)).or_default().push(name);
    }

    let mut notices = HEADING.to_owned();
    for ((ids, holders), names) in crates {
        write!(notices, "\n{} ({ids})\n", names.join(", "))?;
        holders.iter().try_for_each(|holder| writeln!(notices, "  {holder}"))?;
    }
    for (id, licence) in licences {
        write!(notices, "\n\n==== {id} ====\n\n{licence}")?;
    }
    for (contents, names) in verbatim {
        write!(notices, "\n\n==== Included with {} ====\n\n{contents}", names.join(", "))?;
    }
    Ok(notices)
}

/// The metadata of each third-party package whose code is in the program.
fn linked_packages(target: &str) -> Result<Vec<Value>> {
    // The metadata alone would also list the dependencies of features that are off.
    let tree =
        cargo(&format!("tree -p pinball -e normal,no-proc-macro --prefix none --target {target}"))?;
    let linked = BTreeSet::from_iter(tree.lines().map(|line| line.split(" (").next()));
    let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {target}"))?;
    let mut packages: Vec<Value> =
        serde_json::from_value(metadata.parse::<Value>()?["packages"].take())?;
    packages.retain(|package| {
        let name = format!("{} v{}", text(&package["name"]), text(&package["version"]));
        !package["source"].is_null() && linked.contains(&Some(&name))
    });
    Ok(packages)
}

fn cargo(arguments: &str) -> Result<String> {
    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    let output = Command::new(cargo).args(arguments.split(' ')).arg("--locked").output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The files under a crate's folder that hold its licences and notices, or those of its fonts.
fn legal_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let name = name.to_string_lossy().to_lowercase();
        let is_legal = ["license", "licence", "copyright", "notice"]
            .iter()
            .any(|start| name.starts_with(start));
        if path.is_dir() && !["tests", "assets", "examples"].contains(&&name[..]) {
            files.extend(legal_files(&path)?);
        } else if path.is_file() && !name.ends_with(".rs") && (is_legal || name == "copying")
            || folder.ends_with("fonts") && name.ends_with(".txt")
        {
            files.push(path);
        }
    }
    Ok(files)
}

/// Whether a file has terms that the crate's own licence does not cover, and so is given whole.
fn is_for_more_than_the_crate(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    path.components().count() > 1 || name.starts_with("notice")
}

/// A line of a licence, if it names a holder of the copyright. The licences' own templates do not.
fn copyright(line: &str) -> Option<String> {
    let rest = line.trim().strip_prefix("Copyright")?;
    let is_template = ["yyyy", "and Related", "<year>", "Free Software Foundation"]
        .iter()
        .any(|words| rest.contains(words));
    (rest.starts_with([' ', ':']) && !is_template).then(|| line.trim().to_owned())
}

fn authors(package: &Value) -> String {
    let authors = package["authors"].as_array().into_iter().flatten().map(text);
    match Vec::from_iter(authors).join(", ") {
        authors if authors.is_empty() => "Copyright their authors".into(),
        authors => format!("Copyright {authors}"),
    }
}
