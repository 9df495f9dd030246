//! The one window. It exists only while it is needed, since its web view takes most of the studio's memory.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use filewright_engine::has_tray;
use tauri::{AppHandle, Emitter, Manager, WebviewWindowBuilder, Window, WindowEvent};

/// Given by the entry that starts the studio at login.
pub const AT_LOGIN: &str = "--at-login";

/// A page that is still loading hears no event, so it asks.
static RUN_TO_OPEN: Mutex<Option<i64>> = Mutex::new(None);
static IS_RELEASED: AtomicBool = AtomicBool::new(false);

pub fn show_at_launch(app: &AppHandle) {
    if !(std::env::args().any(|argument| argument == AT_LOGIN) && has_tray()) {
        raise(app);
    }
}

/// On another thread, since making a window inside an event handler hangs on Windows.
pub fn raise(app: &AppHandle) {
    static TURN: Mutex<()> = Mutex::new(());
    let app = app.clone();
    std::thread::spawn(move || {
        let _turn = TURN.lock();
        let make = || WebviewWindowBuilder::from_config(&app, &app.config().app.windows[0])?.build();
        let window = app.get_webview_window("main").map_or_else(make, Ok);
        if let Err(error) = window.and_then(|window| window.show().and(window.unminimize()).and(window.set_focus())) {
            eprintln!("error: the window cannot be opened: {error}");
        }
    });
}

pub fn open_run(app: &AppHandle, run: i64) {
    let _ = RUN_TO_OPEN.lock().map(|mut wanted| *wanted = Some(run));
    raise(app);
    let _ = app.emit("open-run", ());
}

pub fn take_run_to_open() -> Option<i64> {
    RUN_TO_OPEN.lock().ok()?.take()
}

pub fn release(window: &Window) {
    if window.is_visible().is_ok_and(|is_visible| !is_visible) {
        IS_RELEASED.store(true, Ordering::Relaxed);
        let _ = window.destroy();
    }
}

/// Whether the window has gone only to save memory, and the program is to stay.
pub fn was_released() -> bool {
    IS_RELEASED.swap(false, Ordering::Relaxed)
}

/// With no tray to come back from, closing the window quits.
pub fn on_event(window: &Window, event: &WindowEvent) {
    if let WindowEvent::CloseRequested { api, .. } = event
        && has_tray()
    {
        api.prevent_close();
        let _ = window.hide().and_then(|()| window.emit("hidden", ()));
    }
}
