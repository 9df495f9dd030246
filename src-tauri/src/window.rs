//! Showing and hiding the one window.

use tauri::{AppHandle, Emitter, Manager, Window, WindowEvent};

use crate::tray;

/// Given by the entry that starts the studio at login.
pub const AT_LOGIN: &str = "--at-login";

pub fn show_at_launch(app: &AppHandle) {
    if !(std::env::args().any(|argument| argument == AT_LOGIN) && tray::is_shown()) {
        raise(app);
    }
}

pub fn raise(app: &AppHandle) {
    if let Some(window) = app.get_webview_window("main") {
        let _ = window.show().and(window.unminimize()).and(window.set_focus());
    }
}

pub fn open_run(app: &AppHandle, run: i64) {
    raise(app);
    let _ = app.emit("open-run", run);
}

/// With no tray to come back from, closing the window quits.
pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event
        && tray::is_shown()
    {
        api.prevent_close();
        let _ = window.hide();
    }
}
