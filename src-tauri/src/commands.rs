//! What the window may ask for.

use std::fs::File;
use std::io::{ErrorKind, Write};

use auto_launch::{AutoLaunch, AutoLaunchBuilder};
use filewright_base::{Error, Result};
use filewright_engine::api::{Answer, Request};
use tauri::{AppHandle, Manager, State};
use tauri_plugin_dialog::DialogExt;

use crate::{Engine, window};

#[tauri::command]
pub async fn call(request: Request, engine: State<'_, Engine>) -> Result<Answer> {
    engine.inner().clone()?.send(request).await
}

/// Into the Downloads folder, under a name that is free. Answers with the path.
#[tauri::command]
pub async fn save_file(name: String, text: String, app: AppHandle) -> Result<String> {
    let folder = app.path().download_dir().or_else(|_| app.path().home_dir()).map_err(failed)?;
    let name = name.replace(|char: char| char.is_control() || r#"/\:*?"<>|"#.contains(char), "_");
    let (stem, extension) = name.trim_start_matches('.').rsplit_once('.').unwrap_or(("export", "txt"));
    std::fs::create_dir_all(&folder)?;
    let mut number = 1;
    loop {
        let path = folder.join(if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem} ({number}).{extension}")
        });
        match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(Error::from(error).during(format!("cannot write {}", path.display()))),
            Ok(()) => return Ok(path.display().to_string()),
        }
    }
}

/// With the system's own dialog. `None` if that was cancelled.
#[tauri::command]
pub async fn pick_folder(window: tauri::Window) -> Option<String> {
    let (chosen, answer) = tokio::sync::oneshot::channel();
    let dialog = window.dialog().file().set_parent(&window).set_title("Choose a folder");
    dialog.set_directory(std::env::home_dir().unwrap_or_default()).pick_folder(|path| drop(chosen.send(path)));
    answer.await.ok()?.map(|path| path.to_string())
}

/// The page asks for this once it is hidden and has nothing in hand.
#[tauri::command]
pub async fn release_window(window: tauri::Window) {
    window::release(&window);
}

/// The run that was chosen in the tray or a notification, once.
#[tauri::command]
pub fn take_run_to_open() -> Option<i64> {
    window::take_run_to_open()
}

#[tauri::command]
pub async fn starts_at_login() -> Result<bool> {
    login_entry()?.is_enabled().map_err(failed)
}

#[tauri::command]
pub async fn set_start_at_login(on: bool) -> Result<()> {
    if on { login_entry()?.enable() } else { login_entry()?.disable() }.map_err(failed)
}

fn login_entry() -> Result<AutoLaunch> {
    let program = std::env::current_exe()?.display().to_string();
    // The library writes the path into a command line as it is, except on macOS.
    let program = if cfg!(target_os = "macos") { program } else { format!("\"{program}\"") };
    AutoLaunchBuilder::new()
        .set_app_name("Filewright")
        .set_app_path(&program)
        .set_args(&[window::AT_LOGIN])
        .build()
        .map_err(failed)
}

fn failed(error: impl ToString) -> Error {
    Error::failed(error.to_string())
}
