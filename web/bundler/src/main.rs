//! The last step of `web/build`.
//!
//! ```text
//! pinball-bundler build WASM SOURCES SITE
//! pinball-bundler serve SITE PORT
//! ```

mod build;
mod serve;

use std::path::Path;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["build", wasm, sources, site] => {
            build::run(wasm.as_ref(), sources.as_ref(), site.as_ref())
        }
        ["serve", site, port] => serve::run(Path::new(site), port.parse()?),
        _ => anyhow::bail!("this is run by web/build"),
    }
}
