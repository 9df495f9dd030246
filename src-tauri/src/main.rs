//! The desktop shell: a window on the engine's API, with no rules of its own.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::sync::Arc;
use std::time::Duration;

use filewright_base::{Clock, Result};
use filewright_engine::api::Request;
use filewright_engine::{Client, Home};
use tauri::{AppHandle, Emitter, RunEvent, State, async_runtime};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BETWEEN_ATTACHES: Duration = Duration::from_secs(2);

/// A data folder that cannot be used is the answer to every call, so that the window can say so.
type Engine = Result<Arc<Client>>;

#[tauri::command]
async fn call(request: Request, engine: State<'_, Engine>) -> Result<serde_json::Value> {
    engine.inner().clone()?.send(request).await
}

async fn forward_events(client: Arc<Client>, app: AppHandle) {
    loop {
        // Calls fail for the same cause, and show it.
        let _ = client.attach(|event| drop(app.emit("engine", event))).await;
        tokio::time::sleep(BETWEEN_ATTACHES).await;
    }
}

fn main() -> tauri::Result<()> {
    let engine: Engine = Home::locate().map(|home| Arc::new(Client::new(home, Clock::default())));
    let app = tauri::Builder::default()
        .manage(engine.clone())
        .invoke_handler(tauri::generate_handler![call])
        .build(tauri::generate_context!())?;
    if let Ok(client) = &engine {
        async_runtime::spawn(forward_events(client.clone(), app.handle().clone()));
    }
    app.run(move |_, event| {
        if let (RunEvent::Exit, Ok(client)) = (event, &engine) {
            async_runtime::block_on(client.close());
        }
    });
    Ok(())
}
