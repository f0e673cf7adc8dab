//! Serves the site to this computer alone.

use std::{
    fs::File,
    path::{Component, Path},
};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn run(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("port {port} cannot be used: {error}; try `--serve PORT`"))?;
    println!("Play at http://localhost:{port}/ and stop with Ctrl+C");
    for request in server.incoming_requests() {
        let name = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        let path = Path::new(if name.is_empty() { "index.html" } else { name });
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        let file = Some(site.join(path)).filter(|file| is_inside && file.is_file()).map(File::open);
        let kind = mime_guess::from_path(path).first_or_octet_stream();
        // A browser that has gone needs no answer.
        let _ = match (file, Header::from_bytes("Content-Type", kind.as_ref())) {
            (Some(Ok(file)), Ok(kind)) => {
                request.respond(Response::from_file(file).with_header(kind))
            }
            _ => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}
