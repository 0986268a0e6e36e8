//! `cargo xtask web` builds the web page, and `cargo xtask serve` also serves it.

mod front;
mod manual;
mod serve;
mod site;
mod sources;

use clap::Parser;

/// Builds and serves the web page.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the site in target/web
    Web,
    /// Build the site, and serve it on this machine alone
    Serve {
        /// 0 takes any port that is free
        #[arg(long, default_value_t = 8000)]
        port: u16,
    },
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let site = site::build()?;
    match task {
        Task::Web => println!("The site is in {}", site.display()),
        Task::Serve { port } => serve::serve(&site, port)?,
    }
    Ok(())
}
