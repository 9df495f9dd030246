//! Every example in the README, the manual and `--help` is one that Filewright takes.

use std::path::{Path, PathBuf};
use std::process::Command;

use filewright_rig::output;
use serde_json::json;

use crate::app::App;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([root.join("README.md")]).filter(|path| path.extension().is_some_and(|own| own == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let of_page = |(_, text): (_, String)| {
        let blocks =
            text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
        blocks.map(str::to_owned).collect::<Vec<_>>()
    };
    pages().into_iter().flat_map(of_page).collect()
}

fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}\n", "")).collect()
}

/// A block may show a part of a file: its top fields, steps, a trigger on each line, or fields of a file trigger.
fn as_workspaces(block: &str) -> Vec<String> {
    let automation = |fields: String| format!("version: 1\nautomations:\n  - name: Example\n{}", indented(&fields, 4));
    let (trigger, steps) = ("trigger:\n  type: file\n  folder: disk:/in\n", "steps: [{type: notify}]\n");
    match block.split([':', ' ']).next().unwrap() {
        "version" => vec![block.to_owned()],
        "locations" | "automations" | "scripts" | "settings" => vec![format!("version: 1\n{block}")],
        "-" => vec![automation(format!("{trigger}steps:\n{block}"))],
        "trigger" if block.lines().all(|line| line.starts_with("trigger")) => {
            block.lines().map(|line| automation(format!("{line}\n{steps}"))).collect()
        }
        "trigger" => vec![automation(block.to_owned() + if block.contains("\nsteps:") { "" } else { steps })],
        _ => vec![automation(format!("{trigger}{}{steps}", indented(block, 2)))],
    }
}

#[test]
fn every_piece_of_yaml_and_javascript_is_valid() {
    let mut app = App::new();
    app.locations["partner"] = app.locations["disk"].clone();
    app.locations["mail"] = json!({"type": "smtp", "host": "smtp.example.com", "from": "a@example.com"});
    app.locations["mailbox"] = json!({"type": "imap", "host": "imap.example.com", "user": "a", "password": "b"});
    app.apply(0, json!([]));
    let scripts =
        blocks("js").into_iter().map(|code| json!({"version": 1, "scripts": {"a": {"code": code}}}).to_string());
    let workspaces: Vec<String> = blocks("yaml").iter().flat_map(|block| as_workspaces(block)).chain(scripts).collect();
    assert!(workspaces.len() > 8);
    for workspace in workspaces {
        let (status, said) = app.attempt(&["check", "-"], &workspace);
        assert_eq!(status, Some(0), "{}\n{workspace}", said.err);
    }
    blocks("json").iter().for_each(|block| drop(serde_json::from_str::<serde_json::Value>(block).expect(block)));
}

#[test]
fn every_command_line_is_one_that_the_program_takes() {
    let app = App::new();
    let usage = app.call(0, &["--help"]).out;
    let listed = usage.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    let manual: String =
        pages().into_iter().filter(|(path, _)| path.ends_with("command-line.md")).map(|(_, text)| text).collect();
    commands.iter().for_each(|name| assert!(manual.contains(&format!("`{name}")), "`{name}` is not in the manual"));

    let helps = commands.iter().map(|name| app.call(0, &[name, "--help"]).out).chain([usage.clone()]);
    let examples = helps.filter_map(|help| Some(help.split_once("Examples:")?.1.to_owned()));
    let texts: String = blocks("sh").into_iter().chain(examples).collect();
    let calls: Vec<&str> = texts
        .lines()
        .flat_map(|line| line.split("filewright ").skip(1).zip(line.split("filewright ")))
        .filter(|(_, before)| before.trim().is_empty() || before.ends_with("| ") || before.ends_with("$("))
        .map(|(call, _)| call.split(['|', '<', '>', '#', ')']).next().unwrap())
        .collect();
    assert!(calls.len() > 20);
    for call in calls {
        // Arguments are judged in order, so a wrong one is refused before `--help` is reached.
        let call = if call.matches('\'').count() % 2 == 1 { format!("{call}'") } else { call.to_owned() };
        output(Command::new("sh").args(["-c", &format!("\"$0\" {call} --help"), env!("CARGO_BIN_EXE_filewright")]));
    }
}

#[test]
fn every_link_within_the_manual_leads_somewhere() {
    let anchor = |heading: &str| {
        let plain = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        plain.replace(|char: char| !char.is_alphanumeric() && !"-_".contains(char), "")
    };
    for (page, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http") && !link.contains([' ', '"'])) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{link} in {}", page.display());
        }
    }
}
