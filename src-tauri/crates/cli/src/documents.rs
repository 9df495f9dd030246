//! Shell completions and man pages, made from the arguments.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use filewright_base::Result;

use crate::arguments::Arguments;
use crate::output;

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "filewright", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}

pub fn man_pages(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    Ok(clap_mangen::generate_to(Arguments::command(), folder)?)
}
