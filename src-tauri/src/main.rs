//! The desktop shell: a window, a tray and notifications on the engine's API, with no rules of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod badge;
mod commands;
mod notifications;
mod tray;
mod window;

use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Clock, Result};
use filewright_engine::api::{Event, RaiseStudio};
use filewright_engine::{Client, Home};
use tauri::{AppHandle, Emitter, RunEvent, async_runtime};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BETWEEN_ATTACHES: Duration = Duration::from_secs(2);

/// A data folder that cannot be used is the answer to every call, so that the window can say so.
type Engine = Result<Arc<Client>>;

async fn follow_engine(client: Arc<Client>, app: AppHandle) {
    let (changes, notices) = (tray::start(&app, &client), notifications::start(&app));
    let on_event = |event: Event| {
        match &event {
            Event::Changed => changes.notify_one(),
            Event::Notice(notice) => drop(notices.send(notice.clone())),
            Event::RaiseStudio => window::raise(&app),
            Event::Lost { .. } => {}
        }
        let _ = app.emit("engine", event);
    };
    loop {
        let Err(error) = client.attach(None, on_event).await;
        on_event(Event::Lost { message: error.message });
        tokio::time::sleep(BETWEEN_ATTACHES).await;
    }
}

fn main() -> tauri::Result<()> {
    filewright_base::hush_caught_panics();
    let home = Home::locate();
    let studio_lock = home.as_ref().map(Home::try_lock_studio);
    let engine: Engine = home.clone().map(|home| Arc::new(Client::new(home, Clock::default())));
    if let (Ok(Ok(None)), Ok(client)) = (&studio_lock, &engine) {
        async_runtime::block_on(async {
            let _ = client.call(RaiseStudio {}).await;
            client.close().await;
        });
        return Ok(());
    }

    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(engine.clone())
        .invoke_handler(tauri::generate_handler![
            commands::call,
            commands::release_window,
            commands::take_run_to_open,
            commands::pick_folder,
            commands::save_file,
            commands::starts_at_login,
            commands::set_start_at_login
        ])
        .on_window_event(window::on_event);
    let Some(app) = filewright_base::catch_panic(|| builder.build(tauri::generate_context!())) else {
        eprintln!("error: no window can be opened on this display; without one, use `filewright serve`");
        std::process::exit(1);
    };
    app?.run(move |app, event| match (event, &engine) {
        (RunEvent::Ready, _) => {
            window::show_at_launch(app);
            engine.iter().for_each(|client| drop(async_runtime::spawn(follow_engine(client.clone(), app.clone()))));
        }
        (RunEvent::ExitRequested { code: None, api, .. }, _) if window::was_released() => api.prevent_exit(),
        (RunEvent::Exit, Ok(client)) => async_runtime::block_on(client.close()),
        _ => {}
    });
    Ok(())
}
