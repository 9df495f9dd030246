//! Builds the window's pages first, so that plain `cargo run` and `cargo install` work.

use std::error::Error;
use std::path::Path;
use std::process::Command;

const INPUTS: [&str; 5] = ["ui/src", "ui/index.html", "ui/vite.config.ts", "icons/icon.svg", "package-lock.json"];

fn main() -> Result<(), Box<dyn Error>> {
    if cfg!(feature = "custom-protocol") {
        INPUTS.iter().for_each(|input| println!("cargo::rerun-if-changed=../{input}"));
        let modified = |path: &str| Path::new(path).metadata().and_then(|metadata| metadata.modified()).ok();
        if modified("../node_modules/.package-lock.json") < modified("../package-lock.json") {
            npm(&["ci"])?;
        }
        npm(&["run", "build"])?;
    }
    tauri_build::build();
    Ok(())
}

fn npm(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" }).args(arguments).current_dir("..").status();
    match status.map_err(|error| format!("the window is built with Node.js, and npm cannot be run: {error}"))?.success()
    {
        true => Ok(()),
        false => Err(format!("npm {} failed", arguments.join(" ")).into()),
    }
}
