//! Serves a folder on loopback.

use std::fs::File;
use std::path::{Component, Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!("Serving on http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let response = match open(site, request.url()) {
            Some((file, kind)) => Response::from_file(file).with_header(kind).boxed(),
            None => Response::from_string("There is no such file.").with_status_code(404).boxed(),
        };
        // A browser that has gone away needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn open(site: &Path, url: &str) -> Option<(File, Header)> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let path = Path::new(if name.is_empty() { "index.html" } else { name });
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let file = Some(site.join(path)).filter(|path| is_inside && path.is_file())?;
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    Some((File::open(file).ok()?, Header::from_bytes("Content-Type", kind.as_ref()).ok()?))
}
