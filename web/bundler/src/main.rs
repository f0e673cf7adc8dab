//! The last step of `web/build`, and the notices of `.ci/package`. `web/bundler/run` runs it.
//!
//! ```text
//! run build WASM SOURCES SITE [--quick]
//! run serve SITE PORT
//! run notices TARGET
//! ```

mod build;
mod notices;
mod serve;

use std::path::Path;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["build", wasm, sources, site, ref options @ ..] => {
            build::run(wasm.as_ref(), sources.as_ref(), site.as_ref(), options == ["--quick"])
        }
        ["serve", site, port] => serve::run(Path::new(site), port.parse()?),
        ["notices", target] => notices::of(target).map(|text| print!("{text}")),
        _ => anyhow::bail!("this is run by web/build and .ci/package"),
    }
}
