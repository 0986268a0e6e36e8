//! Serves a folder on loopback.

use std::path::Path;

use anyhow::{Context, Result};
use axum::Router;
use tokio::net::TcpListener;
use tower_http::services::ServeDir;

pub fn serve(site: &Path, port: u16) -> Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind(("127.0.0.1", port))
            .await
            .with_context(|| format!("cannot listen on port {port}"))?;
        println!("Serving on http://{}/", listener.local_addr()?);
        Ok(axum::serve(listener, Router::new().fallback_service(ServeDir::new(site))).await?)
    })
}
